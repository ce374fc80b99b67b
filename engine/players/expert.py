"""The `expert` player: it tries its best few moves in many guessed deals, and keeps the one that ends best.

Every move is tried in the same deals, so that luck cancels, and one that falls clearly behind is dropped.
"""

import math
from collections.abc import Callable, Sequence
from random import Random
from typing import TypeVar

from engine.cards import Card, hand_of
from engine.moves import Move, move_of
from engine.players import normal
from engine.players.computer import Candidate, OutOfTime, best_first, never
from engine.players.endgame import winning_moves
from engine.players.features import Outlook
from engine.players.guessing import Guesser
from engine.players.playouts import play_on, settle, worths
from engine.plays import Play
from engine.position import Position
from engine.turns import make_move
from engine.views import SeatView

T = TypeVar("T")

PLAYOUTS = 240
_MOST_MOVES = 5
_OUT_OF_THE_QUESTION = 9
"""A move that the policy scores this far below its best is not tried."""
_DEALS_A_BATCH = 8
_PRIOR = 0.3
"""How much total reward one point of the policy's score is worth, against the evidence of the playouts."""
_CLEARLY = 1.9


def choose(view: SeatView, rng: Random, out_of_time: OutOfTime = never) -> Move:
    """The same view and generator give the same move, unless `out_of_time` cuts the search short."""
    return analyse(view, rng, out_of_time)[0].move


def analyse(view: SeatView, rng: Random, out_of_time: OutOfTime = never) -> list[Candidate]:
    """The best move scores 0, and each other one is as far below as it fell behind."""
    board, seat = view.public.board, view.seat
    if view.debt:
        gifts = normal.gifts_worth_weighing(view, view.debt.cards)

        def give(position: Position, gift: tuple[Card, ...]) -> None:
            settle(position, hand_of(gift), seat)

        tried_gifts = _search(view, Guesser(view), gifts, give, rng, out_of_time)
        return [Candidate(view.payment(gift), score) for gift, score in tried_gifts]

    moves = normal.worth_weighing(board, view.hand, list(view.plays()))
    if len(moves) == 1:
        return [Candidate(move_of(moves[0]), 0)]
    guesser, outlook = Guesser(view), Outlook(board, seat, view.hand, view.rivals)
    scores = dict(zip(moves, normal.scores(outlook, moves), strict=True))
    if guesser.certain and (
        wins := winning_moves(view.public.position_with(guesser.hands(0, rng)), seat, moves)
    ):
        liked = sorted(moves, key=lambda move: -scores[move])
        return best_first(Candidate(move_of(move), 0 if move in wins else -1) for move in liked)
    if sure := normal.way_out(board, outlook, moves):
        scores[sure] = max(scores.values()) + 1

    def make(position: Position, move: Play | None) -> None:
        make_move(position, seat, move)

    tried = _search(view, guesser, scores, make, rng, out_of_time)
    return [Candidate(move_of(move), score) for move, score in tried]


def _search(
    view: SeatView,
    guesser: Guesser,
    scores: dict[T, float],
    make: Callable[[Position, T], None],
    rng: Random,
    out_of_time: OutOfTime,
) -> list[tuple[T, float]]:
    """The moves tried, best first, each with its reward a deal less the leader's when last compared."""
    ranked = sorted(scores, key=lambda move: -scores[move])[:_MOST_MOVES]
    rewards: dict[T, list[float]] = {
        m: [] for m in ranked if scores[m] > scores[ranked[0]] - _OUT_OF_THE_QUESTION
    }
    rules = view.public.board.rules
    worth, best, spent = worths(rules.options, rules.seats), ranked[0], 0
    margins = {move: _PRIOR * (scores[move] - scores[best]) for move in rewards}

    def standings() -> list[tuple[T, float]]:
        return sorted(margins.items(), key=lambda item: (item[0] != best, -item[1]))

    while len(rewards) > 1 and spent < PLAYOUTS:
        for _ in range(_DEALS_A_BATCH):
            if out_of_time():
                return standings()
            planners = guesser.planners(rng)
            hands = guesser.hands(planners, rng)
            for move, won in rewards.items():
                position = view.public.position_with(hands)
                make(position, move)
                won.append(worth[play_on(position, view.seat, planners | 1 << view.seat)])
        spent += _DEALS_A_BATCH * len(rewards)
        totals = {move: sum(won) + _PRIOR * scores[move] for move, won in rewards.items()}
        best = max(totals, key=totals.__getitem__)
        margins |= {move: (total - totals[best]) / len(rewards[move]) for move, total in totals.items()}
        rewards = {
            move: won
            for move, won in rewards.items()
            if move == best or not _is_behind(won, rewards[best], _PRIOR * (scores[best] - scores[move]))
        }
    return standings()


def _is_behind(rewards: Sequence[float], leaders: Sequence[float], handicap: float) -> bool:
    gaps = [leader - reward for reward, leader in zip(rewards, leaders, strict=True)]
    total, squares = sum(gaps), sum(gap * gap for gap in gaps)
    if not squares:
        return len(gaps) >= 3 * _DEALS_A_BATCH  # The two never differ.
    # The added square stands for the surprises that a few deals may not have shown.
    return total + handicap > _CLEARLY * math.sqrt(squares - total * total / len(gaps) + 0.25)
