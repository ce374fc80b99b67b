"""This is the `normal` player. It scores each move with a linear model, and then avoids plain blunders.

A blunder is a move that an onlooker would call foolish. `tools.train_normal` learns the model's weights.
"""

import json
from collections.abc import Sequence
from functools import cache
from importlib.resources import files
from itertools import combinations

from engine.cards import ONE, Card, Hand, cards_in, mask_of, size
from engine.events import Kind
from engine.moves import Move, move_of
from engine.players import Candidate, best_first
from engine.players.endgame import WaysOut, answers, goes_out, next_turn
from engine.players.fouls import is_foul, payment_without_foul, plays_without_foul
from engine.players.normal_features import SURE, Situation
from engine.players.planning import LONE_JOKER, TRUMP, planner
from engine.players.special_moves import pick_completion, purge_scores
from engine.plays import Play
from engine.position import Position
from engine.views import SeatView

Moves = Sequence[Play | None]

_NEARLY_OUT = 2
_SEVERAL = 3
_LIKELY = 0.5
_RUINOUS = 3
"""A revolution ruins a hand if it costs the average group this many tiers."""


def _chance_given(situation: Situation, move: Play | None) -> float:
    """Return the share of the unseen cards on which the next seat would go out, if it holds only one."""
    after = next_turn(situation.position, situation.seat, situation.hand, move)
    if after.turn is None or situation.held.get(after.turn) != 1:
        return 0
    singles = (single for single in answers(after, situation.others, 1) if not is_foul(after, single))
    return size(situation.others & mask_of(single.faces[0].card for single in singles)) / size(
        situation.others
    )


def _leaves_rival_the_lead(situation: Situation, move: Play | None, moves: Moves) -> bool:
    """Say whether a pass leaves the lead to a rival who is nearly out, when it could be stopped."""
    if move:
        return False
    position = situation.position
    leader = position.owner
    if not position.still_in >> leader & 1:
        leader = position.next_seat(leader, position.still_in)
    cards = situation.held.get(leader)
    if cards is None or cards > _NEARLY_OUT:
        return False
    winners = (play for play in filter(None, moves) if situation.hold(play) == SURE)
    return len(situation.rivals) == 1 or any(cards == 1 or situation.sheds(play) for play in winners)


def _feeds_last_card(situation: Situation, move: Play | None, moves: Moves) -> bool:
    """Say whether a move lets the next seat play its last card, when another play would make that harder."""
    if (
        1 not in situation.rivals
        or (move and move.size > 1)
        or not (chance := _chance_given(situation, move))
    ):
        return False
    position, plays = situation.position, list(filter(None, moves))
    last_rival = len(situation.rivals) == 1
    if position.pile or not move:
        # A high card spent on a mere chance would only help the other rivals.
        return (last_rival or chance > _LIKELY) and any(not _chance_given(situation, play) for play in plays)
    strength = position.strength
    if not last_rival and chance <= _LIKELY and strength(move) > min(map(strength, plays)):
        return False
    return any(
        (_chance_given(situation, play), -strength(play)) < (chance, -strength(move)) for play in plays
    )


def _passes_up_completion(situation: Situation, move: Play | None, moves: Moves) -> bool:
    """Say whether a move fails to complete a four that the seat would complete out of turn."""
    if not situation.position.rules.out_of_turn:
        return False
    completion = pick_completion(situation.position, situation.seat, situation.hand, plans=True)
    return completion is not None and completion != move and completion in moves


def _passes_up_match(situation: Situation, move: Play | None, moves: Moves) -> bool:
    """Say whether a move passes, or plays higher with no sure lead, when a match would stop the next seat."""
    pile = situation.position.pile
    if not pile or situation.position.rules.options.matching not in ("match_skips", "match_or_pass"):
        return False
    if move and (move.ranks == pile.ranks or situation.hold(move) == SURE):
        return False
    matches = (play for play in filter(None, moves) if play.ranks == pile.ranks and not play.stand_ins)
    return situation.position.owner != situation.seat and any(
        len(situation.left_by(play)) <= len(situation.groups) and not play.has_joker for play in matches
    )


def _ruins_own_hand(situation: Situation, move: Play | None, moves: Moves) -> bool:
    """Say whether a move starts a revolution that turns the rest of the hand from strong to weak."""
    if move is None or not situation.flips(move):
        return False
    left = situation.left_by(move)
    return len(left) > 1 and situation.tiers_lost_by_revolution(left) >= _RUINOUS * len(left)


def _wastes_wild(situation: Situation, move: Play | None, moves: Moves) -> bool:
    """Say whether a move uses a stand-in where natural cards make the same set."""
    if move is None or not move.stand_ins or move.is_run:
        return False
    return any(play.ranks == move.ranks and play.stand_ins < move.stand_ins for play in filter(None, moves))


def _wastes_trump(situation: Situation, move: Play | None, moves: Moves) -> bool:
    """Say whether a move spends a joker or a trump on a pile that a whole natural group is as sure to win."""
    position = situation.position
    if move is None or not position.pile or is_foul(position, move):
        return False
    group_of = planner(position.rules).group_of
    if group_of(move).kind not in (LONE_JOKER, TRUMP):
        return False
    plain = (play for play in filter(None, moves) if not play.has_joker and group_of(play).kind != TRUMP)
    return any(
        not play.stand_ins and situation.sheds(play) and situation.hold(play) == SURE for play in plain
    )


def _wastes_winner(situation: Situation, move: Play | None, moves: Moves) -> bool:
    """Say whether a move spends a winning card on a lead that it has already, while weak groups wait."""
    position = situation.position
    if move is None or move.size > 1 or (position.pile and position.owner != situation.seat):
        return False
    if min(situation.rivals) <= _NEARLY_OUT or situation.hold(move) != SURE:
        return False
    return situation.beatable([*filter(situation.is_weak, situation.left_by(move))]) >= _SEVERAL


def _passes_idly(situation: Situation, move: Play | None, moves: Moves) -> bool:
    """Say whether the seat passes when a whole weak group could go for nothing."""
    if move or len(situation.groups) < _SEVERAL:
        return False
    weak = [group.cards for group in situation.groups if situation.is_weak(group)]
    return any(
        play.cards in weak and not (play.stand_ins or situation.flips(play)) for play in filter(None, moves)
    )


_BLUNDERS = (
    _leaves_rival_the_lead,
    _feeds_last_card,
    _passes_up_completion,
    _ruins_own_hand,
    _wastes_wild,
    _wastes_trump,
    _wastes_winner,
    _passes_up_match,
    _passes_idly,
)
"""These are the checks for each kind of blunder, with the worst kind first."""


def least_foolish(situation: Situation, moves: Moves) -> Play | None:
    """Return the first move that is no blunder, or else the first of the mildest blunders."""
    worst = []
    for move in moves:
        found = (place for place, blunder in enumerate(_BLUNDERS) if blunder(situation, move, moves))
        if (place := next(found, None)) is None:
            return move
        worst.append(place)
    return moves[worst.index(max(worst))]


def spare_cards(situation: Situation, owed: int) -> list[Card]:
    """List the cards that it is no blunder to give away. None is above the weakest group that could go whole.

    Where the order can reverse, any weak single will do. Winners, wild cards and the cards of a run go last.
    """
    rules, hand, groups = situation.position.rules, situation.hand, situation.groups
    plan = planner(rules).plan
    cards = rules.weakest_first(hand, situation.position.revolution)
    cards = [card for card in cards if not rules.shapes.is_wild(card)] or cards
    cards = [card for card in cards if situation.hold_of(plan(ONE[card])[0]) != SURE] or cards
    cards = [card for card in cards if len(plan(hand - ONE[card])) <= len(groups)] or cards
    whole = cards_in(sum(group.cards for group in groups if group.size <= owed))
    singles = [group for group in groups if group.size == 1] if rules.reverses else []
    weak = cards_in(sum(group.cards for group in singles if situation.is_weak(group)))
    first = next((place for place, card in enumerate(cards) if card in whole), len(cards))
    return [card for place, card in enumerate(cards) if place <= first or card in weak]


WEIGHTS_FILE = "weights.json"
_MOST_PLAYS = 60
_JOINED_BY_WILD = 3


def read_weights(name: str) -> list[float]:
    """Read a list of weights that a training script left in this package."""
    weights: list[float] = json.loads((files("engine.players") / name).read_text(encoding="utf-8"))
    return weights


@cache
def weights() -> list[float]:
    return read_weights(WEIGHTS_FILE)


def candidate_moves(position: Position, hand: Hand, plays: list[Play]) -> list[Play | None]:
    """List the moves to choose among, with None for a pass. A fair finish is returned alone."""
    rules, seat = position.rules, position.turn or 0
    last = sorted(plays, key=lambda play: -play.size) if rules.owes else [p for p in plays if p.cards == hand]
    for play in last:
        if goes_out(position, seat, hand, play):
            return [play]
    if rules.foul:
        plays = plays_without_foul(position, hand, plays)
    if len(plays) > _MOST_PLAYS:
        plays = sorted(plays, key=lambda play: play.stand_ins)[:_MOST_PLAYS]
    return [*plays, None] if position.pile else [*plays]


def way_out(position: Position, situation: Situation, moves: Sequence[Play | None]) -> Play | None:
    """Return a play that is sure to keep the lead, and leaves only more such plays and a fair finish."""
    rules, hand = position.rules, situation.hand
    # The last play may be beatable. A gift or a skip gets rid of one more group, and a wild card can join
    # several.
    most = 1 + bool(rules.owes) + bool(rules.skips) + size(hand & rules.shapes.wilds) * _JOINED_BY_WILD
    if situation.beatable(situation.groups) > most + 1:
        return None
    plays = [play for play in moves if play and situation.beatable_after(play) <= most]
    plays.sort(key=lambda play: (play.stand_ins, play.has_joker, -play.size))
    return WaysOut(position, situation.seat, situation.others, situation.held).first_play(hand, plays)


def scores(situation: Situation, moves: Sequence[Play | None]) -> list[float]:
    """Score each move with the model. If the best is a blunder, the best sound move is raised above it."""
    weight = weights().__getitem__
    scored = [sum(map(weight, situation.of_play(move) if move else situation.of_pass())) for move in moves]
    liked = [moves[index] for index in sorted(range(len(moves)), key=scored.__getitem__, reverse=True)]
    if (sound := least_foolish(situation, liked)) is not liked[0]:
        scored[moves.index(sound)] = max(scored) + 1
    return scored


def pick(position: Position, seat: int, hand: Hand, rivals: Sequence[int], plays: list[Play]) -> Play | None:
    moves = candidate_moves(position, hand, plays)
    if len(moves) == 1:
        return moves[0]
    situation = Situation(position, seat, hand, rivals)
    if sure := way_out(position, situation, moves):
        return sure
    scored = scores(situation, moves)
    return moves[scored.index(max(scored))]


def gift_scores(position: Position, seat: int, hand: Hand, rivals: Sequence[int]) -> dict[Card, float]:
    cards = position.rules.weakest_first(hand, position.reversed)
    return _scored_gifts(Situation(position, seat, hand, rivals), cards)


def _scored_gifts(situation: Situation, cards: Sequence[Card]) -> dict[Card, float]:
    weight = weights().__getitem__
    return {card: sum(map(weight, situation.of_gift(card))) for card in cards}


def gift(position: Position, seat: int, hand: Hand, rivals: Sequence[int], count: int) -> list[Card]:
    """Choose the `count` cards that the hand will miss least."""
    given = []
    for owed in range(count, 0, -1):
        situation = Situation(position, seat, hand, rivals)
        scored = _scored_gifts(situation, sorted(spare_cards(situation, owed)))
        given.append(max(scored, key=scored.__getitem__))
        hand -= ONE[given[-1]]
    return given


def candidate_payments(view: SeatView, count: int) -> dict[tuple[Card, ...], float]:
    """Score a few ways to pay a debt of `count` cards or ranks.

    The one that `choose` makes scores highest.
    """
    board = view.public.board
    if view.debt and view.debt.kind is Kind.NAMED:
        gifts = purge_scores(board, view.hand, view.rivals, count)
    else:
        scored = gift_scores(board, view.seat, view.hand, view.rivals)
        spare = sorted(view.cards(), key=lambda card: -scored[card])[: count + 2]
        gifts = {
            tuple(sorted(cards)): sum(map(scored.__getitem__, cards)) for cards in combinations(spare, count)
        }
    gifts[tuple(sorted(_payment(view, count)))] = max(gifts.values()) + 1
    return gifts


def _payment(view: SeatView, count: int) -> Sequence[Card]:
    board, debt = view.public.board, view.debt
    cards: Sequence[Card]
    if debt and debt.kind is Kind.NAMED:
        scored = purge_scores(board, view.hand, view.rivals, count)
        cards = max(scored, key=scored.__getitem__)
    else:
        cards = gift(board, view.seat, view.hand, view.rivals, count)
    return payment_without_foul(board, view.hand, debt, cards) if debt else cards


def choose(view: SeatView) -> Move:
    board = view.public.board
    if debt := view.debt:
        return view.payment(_payment(view, debt.cards))
    return move_of(pick(board, view.seat, view.hand, view.rivals, list(view.plays())))


def analyse(view: SeatView) -> list[Candidate]:
    """List the moves by the model's scores. A sure way out comes before them all."""
    board = view.public.board
    if debt := view.debt:
        gifts = candidate_payments(view, debt.cards)
        best, *rest = best_first(Candidate(view.payment(cards), score) for cards, score in gifts.items())
        # `choose` has the same cards as the best candidate, in the order in which it gives them.
        return [best._replace(move=choose(view)), *rest]
    moves = candidate_moves(board, view.hand, list(view.plays()))
    if len(moves) == 1:
        return [Candidate(move_of(moves[0]), 0)]
    situation = Situation(board, view.seat, view.hand, view.rivals)
    scored = scores(situation, moves)
    if sure := way_out(board, situation, moves):
        scored[moves.index(sure)] = max(scored) + 1
    return best_first(map(Candidate, map(move_of, moves), scored))
