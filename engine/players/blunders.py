"""A blunder is a move that an onlooker would call foolish. `normal` and the ladder's rungs make none.

The network's first choice is seldom one, but those players often take a lesser choice.
"""

from collections.abc import Sequence

from engine.cards import ONE, Card, cards_in, mask_of, rank_of, size, whole_ranks
from engine.players.endgame import answers, next_turn
from engine.players.fouls import is_foul
from engine.players.planning import LONE_JOKER, TRUMP, planner
from engine.players.situation import OPEN, SURE, Situation
from engine.players.special_moves import pick_completion
from engine.plays import QUAD, Play

Moves = Sequence[Play | None]

_NEARLY_OUT = 2
_SEVERAL = 3
_LIKELY = 0.5
_RUINOUS = 3
"""A revolution ruins a hand if it costs the average group this many tiers."""


def _chance_next_out(situation: Situation, move: Play | None) -> float:
    """Return the share of the unseen cards with which the next seat would go out, if it holds only one."""
    after = next_turn(situation.position, situation.seat, situation.hand, move)
    if after.turn is None or situation.held.get(after.turn) != 1:
        return 0
    singles = (single for single in answers(after, situation.others, 1) if not is_foul(after, single))
    return size(situation.others & mask_of(single.faces[0].card for single in singles)) / size(
        situation.others
    )


def _leaves_rival_the_lead(situation: Situation, move: Play | None, moves: Moves) -> bool:
    """Say whether a move leaves the lead to a rival who is nearly out, when it could be stopped.

    That is a pass, or an answer that breaks up a group and is easy to beat.
    """
    position = situation.position
    if move and (not position.pile or situation.sheds(move) or situation.hold(move) != OPEN):
        return False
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
        or not (chance := _chance_next_out(situation, move))
    ):
        return False
    position, plays = situation.position, list(filter(None, moves))
    last_rival = len(situation.rivals) == 1
    if position.pile or not move:
        # A high card spent on a mere chance would only help the other rivals.
        return (last_rival or chance > _LIKELY) and any(
            not _chance_next_out(situation, play) for play in plays
        )
    strength = position.strength
    if not last_rival and chance <= _LIKELY and strength(move) > min(map(strength, plays)):
        return False
    return any(
        (_chance_next_out(situation, play), -strength(play)) < (chance, -strength(move)) for play in plays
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


def _splits_low_set(situation: Situation, move: Play | None, moves: Moves) -> bool:
    """Say whether a move leads part of a set from the weaker half of the cards, when all of it could go."""
    position = situation.position
    if move is None or position.pile or move.is_run or situation.hold(move) == SURE:
        return False
    card, strengths = move.faces[0].card, position.rules.strengths[position.revolution]
    whole = situation.hand & whole_ranks([card])
    if not move.size < size(whole) < QUAD or not any(other and other.cards == whole for other in moves):
        return False
    unseen = position.rules.weakest_first(situation.others, position.revolution)
    return strengths[rank_of(card)] < strengths[rank_of(unseen[len(unseen) // 2])]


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
    _splits_low_set,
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
