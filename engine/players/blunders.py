"""Moves that an onlooker would call foolish. `normal` makes none by choice, whatever they score."""

from collections.abc import Sequence

from engine.cards import ONE, Card, cards_in, mask_of, size
from engine.players import completing
from engine.players.features import SURE, Outlook
from engine.players.foresight import answers, next_turn
from engine.players.fouls import is_foul
from engine.players.planning import LONE_JOKER, TRUMP, planner
from engine.plays import Play

Moves = Sequence[Play | None]

_NEARLY_OUT = 2
_SEVERAL = 3
_LIKELY = 0.5
_RUINOUS = 3
"""A revolution ruins a hand if it costs the average group this many tiers."""


def _chance_given(outlook: Outlook, move: Play | None) -> float:
    """The share of the unseen cards on which the next seat would go out, if it holds only one."""
    after = next_turn(outlook.position, outlook.seat, outlook.hand, move)
    if after.turn is None or outlook.held.get(after.turn) != 1:
        return 0
    singles = (single for single in answers(after, outlook.others, 1) if not is_foul(after, single))
    return size(outlook.others & mask_of(single.faces[0].card for single in singles)) / size(outlook.others)


def _leaves_rival_the_lead(outlook: Outlook, move: Play | None, moves: Moves) -> bool:
    """Leaving the lead to a rival who is nearly out, with a winner in hand or last place at stake."""
    if move:
        return False
    position = outlook.position
    leader = position.owner
    if not position.still_in >> leader & 1:
        leader = position.next_seat(leader, position.still_in)
    cards = outlook.held.get(leader)
    if cards is None or cards > _NEARLY_OUT:
        return False
    winners = (play for play in filter(None, moves) if outlook.hold(play) == SURE)
    return len(outlook.rivals) == 1 or any(cards == 1 or outlook.sheds(play) for play in winners)


def _feeds_last_card(outlook: Outlook, move: Play | None, moves: Moves) -> bool:
    """Letting the next seat play its last card, when another play would make that harder."""
    if 1 not in outlook.rivals or (move and move.size > 1) or not (chance := _chance_given(outlook, move)):
        return False
    position, plays = outlook.position, list(filter(None, moves))
    last_rival = len(outlook.rivals) == 1
    if position.pile or not move:
        # A high card spent on a mere chance would only help the other rivals.
        return (last_rival or chance > _LIKELY) and any(not _chance_given(outlook, play) for play in plays)
    strength = position.strength
    if not last_rival and chance <= _LIKELY and strength(move) > min(map(strength, plays)):
        return False
    return any((_chance_given(outlook, play), -strength(play)) < (chance, -strength(move)) for play in plays)


def _passes_up_completion(outlook: Outlook, move: Play | None, moves: Moves) -> bool:
    """Not completing a four that it would complete at once if the turn were another's."""
    if not outlook.position.rules.out_of_turn:
        return False
    completion = completing.pick(outlook.position, outlook.seat, outlook.hand, plans=True)
    return completion is not None and completion != move and completion in moves


def _passes_up_match(outlook: Outlook, move: Play | None, moves: Moves) -> bool:
    """Passing, or playing higher with no certainty of the lead, when a match would hold up the next seat."""
    pile = outlook.position.pile
    if not pile or outlook.position.rules.options.matching not in ("match_skips", "match_or_pass"):
        return False
    if move and (move.ranks == pile.ranks or outlook.hold(move) == SURE):
        return False
    matches = (play for play in filter(None, moves) if play.ranks == pile.ranks and not play.stand_ins)
    return outlook.position.owner != outlook.seat and any(
        len(outlook.left_by(play)) <= len(outlook.groups) and not play.has_joker for play in matches
    )


def _ruins_own_hand(outlook: Outlook, move: Play | None, moves: Moves) -> bool:
    """A revolution that turns what is left from strong to weak."""
    if move is None or not outlook.flips(move):
        return False
    left = outlook.left_by(move)
    return len(left) > 1 and outlook.tiers_lost_by_revolution(left) >= _RUINOUS * len(left)


def _wastes_wild(outlook: Outlook, move: Play | None, moves: Moves) -> bool:
    """A stand-in where plain cards make the same set."""
    if move is None or not move.stand_ins or move.is_run:
        return False
    return any(play.ranks == move.ranks and play.stand_ins < move.stand_ins for play in filter(None, moves))


def _wastes_trump(outlook: Outlook, move: Play | None, moves: Moves) -> bool:
    """A joker or trump on a pile that a whole plain group is as sure to win."""
    position = outlook.position
    if move is None or not position.pile or is_foul(position, move):
        return False
    group_of = planner(position.rules).group_of
    if group_of(move).kind not in (LONE_JOKER, TRUMP):
        return False
    plain = (play for play in filter(None, moves) if not play.has_joker and group_of(play).kind != TRUMP)
    return any(not play.stand_ins and outlook.sheds(play) and outlook.hold(play) == SURE for play in plain)


def _wastes_winner(outlook: Outlook, move: Play | None, moves: Moves) -> bool:
    """A winner spent alone on a lead that is already ours, while several weak groups wait for one."""
    position = outlook.position
    if move is None or move.size > 1 or (position.pile and position.owner != outlook.seat):
        return False
    if min(outlook.rivals) <= _NEARLY_OUT or outlook.hold(move) != SURE:
        return False
    return outlook.beatable([*filter(outlook.is_weak, outlook.left_by(move))]) >= _SEVERAL


def _passes_idly(outlook: Outlook, move: Play | None, moves: Moves) -> bool:
    """A pass, when a whole weak group could go for nothing."""
    if move or len(outlook.groups) < _SEVERAL:
        return False
    weak = [group.cards for group in outlook.groups if outlook.is_weak(group)]
    return any(
        play.cards in weak and not (play.stand_ins or outlook.flips(play)) for play in filter(None, moves)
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
"""The worst first."""


def soundest(outlook: Outlook, moves: Moves) -> Play | None:
    """The first move that is no blunder, or else the first of the mildest."""
    worst = []
    for move in moves:
        found = (place for place, blunder in enumerate(_BLUNDERS) if blunder(outlook, move, moves))
        if (place := next(found, None)) is None:
            return move
        worst.append(place)
    return moves[worst.index(max(worst))]


def spare_cards(outlook: Outlook, owed: int) -> list[Card]:
    """The cards that it is no blunder to part with: none above the weakest group that could go whole.

    Where the order can turn, any weak single will do. Winners, wilds and the cards of a run go last.
    """
    rules, hand, groups = outlook.position.rules, outlook.hand, outlook.groups
    plan = planner(rules).plan
    cards = rules.weakest_first(hand, outlook.position.revolution)
    cards = [card for card in cards if not rules.shapes.is_wild(card)] or cards
    cards = [card for card in cards if outlook.hold_of(plan(ONE[card])[0]) != SURE] or cards
    cards = [card for card in cards if len(plan(hand - ONE[card])) <= len(groups)] or cards
    whole = cards_in(sum(group.cards for group in groups if group.size <= owed))
    singles = [group for group in groups if group.size == 1] if rules.reverses else []
    weak = cards_in(sum(group.cards for group in singles if outlook.is_weak(group)))
    first = next((place for place, card in enumerate(cards) if card in whole), len(cards))
    return [card for place, card in enumerate(cards) if place <= first or card in weak]
