"""The `expert` player: it tries its best few moves in many guessed deals, and keeps the one that ends best.

Every move is tried in the same deals, so that luck cancels, and one that falls clearly behind is dropped.
"""

import math
from collections.abc import Callable, Sequence
from itertools import combinations
from random import Random
from typing import TypeVar

from engine.cards import Card, hand_of
from engine.moves import Move, move_of
from engine.players import normal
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


def choose(view: SeatView, rng: Random, out_of_time: Callable[[], bool] = lambda: False) -> Move:
    """The same view and generator give the same move, unless `out_of_time` cuts the search short."""
    board, seat = view.public.board, view.seat
    if view.debt:
        scored = normal.gift_scores(board, seat, view.hand, view.rivals)
        spare = sorted(view.cards(), key=lambda card: -scored[card])[: view.debt.cards + 2]
        gifts = {
            tuple(sorted(gift)): sum(map(scored.__getitem__, gift))
            for gift in combinations(spare, view.debt.cards)
        }
        gifts[tuple(sorted(normal.gift(board, seat, view.hand, view.rivals, view.debt.cards)))] = (
            max(gifts.values()) + 1
        )

        def give(position: Position, gift: tuple[Card, ...]) -> None:
            settle(position, hand_of(gift), seat)

        return view.payment(_search(view, Guesser(view), gifts, give, rng, out_of_time))

    moves = normal.worth_weighing(board, view.hand, list(view.plays()))
    if len(moves) == 1:
        return move_of(moves[0])
    guesser, outlook = Guesser(view), Outlook(board, seat, view.hand, view.rivals)
    scores = dict(zip(moves, normal.scores(outlook, moves), strict=True))
    if guesser.certain and (
        wins := winning_moves(view.public.position_with(guesser.hands(0, rng)), seat, moves)
    ):
        return move_of(max(wins, key=scores.__getitem__))
    if sure := normal.way_out(board, outlook, moves):
        scores[sure] = max(scores.values()) + 1

    def make(position: Position, move: Play | None) -> None:
        make_move(position, seat, move)

    return move_of(_search(view, guesser, scores, make, rng, out_of_time))


def _search(
    view: SeatView,
    guesser: Guesser,
    scores: dict[T, float],
    make: Callable[[Position, T], None],
    rng: Random,
    out_of_time: Callable[[], bool],
) -> T:
    ranked = sorted(scores, key=lambda move: -scores[move])[:_MOST_MOVES]
    rewards: dict[T, list[float]] = {
        m: [] for m in ranked if scores[m] > scores[ranked[0]] - _OUT_OF_THE_QUESTION
    }
    rules = view.public.board.rules
    worth, best, spent = worths(rules.options, rules.seats), ranked[0], 0
    while len(rewards) > 1 and spent < PLAYOUTS:
        for _ in range(_DEALS_A_BATCH):
            if out_of_time():
                return best
            planners = guesser.planners(rng)
            hands = guesser.hands(planners, rng)
            for move, won in rewards.items():
                position = view.public.position_with(hands)
                make(position, move)
                won.append(worth[play_on(position, view.seat, planners | 1 << view.seat)])
        spent += _DEALS_A_BATCH * len(rewards)
        best = max(rewards, key=lambda move: sum(rewards[move]) + _PRIOR * scores[move])
        rewards = {
            move: won
            for move, won in rewards.items()
            if move == best or not _is_behind(won, rewards[best], _PRIOR * (scores[best] - scores[move]))
        }
    return best


def _is_behind(rewards: Sequence[float], leaders: Sequence[float], handicap: float) -> bool:
    gaps = [leader - reward for reward, leader in zip(rewards, leaders, strict=True)]
    total, squares = sum(gaps), sum(gap * gap for gap in gaps)
    if not squares:
        return len(gaps) >= 3 * _DEALS_A_BATCH  # The two never differ.
    # The added square stands for the surprises that a few deals may not have shown.
    return total + handicap > _CLEARLY * math.sqrt(squares - total * total / len(gaps) + 0.25)
