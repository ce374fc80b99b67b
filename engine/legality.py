"""This module decides whether a play may go on the pile.

One check serves three uses: `judge` rules on one play, `legal_plays` lists a hand's plays, and `can_answer`
says whether a hand has any.
"""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, filterfalse
from typing import TYPE_CHECKING

from engine.cards import Hand, card_of, holds, mask_of, parse_card
from engine.moves import Fault, IllegalMove
from engine.plays import SINGLES, Face, Play
from engine.position import Lock, Position
from engine.sets_and_runs import NO_PLAYS, most_natural, readings, singles_in

if TYPE_CHECKING:
    from engine.rulebook import Rulebook

_FAULT_ORDER = list(Fault)
_TOO_WEAK, _LOCKED = Fault.TOO_WEAK, Fault.LOCKED  # Python 3.11 looks up an enum's members slowly.


def tie_break_margin(position: Position, play: Play, pile: Play) -> int:
    """Compare two plays of equal rank.

    The result is positive if `play` wins, negative if it loses, and 0 if the two match.
    """
    for _, tie_break in position.rules.tie_break:
        if result := tie_break(play, pile):
            return result
    return 0


def fault_as_answer(position: Position, play: Play, pile: Play) -> Fault | None:
    """Return why a play does not beat the pile, or None if it does. Privileges are not considered."""
    if play.size != pile.size or play.is_run != pile.is_run:
        return _fault_in_shape(position, play, pile)
    rules, flipped = position.rules, position.reversed
    strengths = rules.strengths[flipped]
    steps = strengths[play.weakest[flipped]] - strengths[pile.weakest[flipped]]
    if steps < 0:
        return _TOO_WEAK
    if play.is_run:
        for _, reaches in rules.reaches:
            if not reaches(play, steps):
                return _TOO_WEAK
    if steps == 0 and not _wins_tie(position, play, pile):
        return _TOO_WEAK
    for lock in position.locks:
        if not lock.allows(position, play, lock.value):
            return _LOCKED
    return None


def _wins_tie(position: Position, play: Play, pile: Play) -> bool:
    if margin := tie_break_margin(position, play, pile):
        return margin > 0
    return any(allows(position, play) for _, allows in position.rules.allows_match)


def _fault_in_shape(position: Position, play: Play, pile: Play) -> Fault | None:
    """Return the fault of a play whose shape is not the pile's, or None if a bigger set is allowed."""
    outnumbers = position.rules.outnumbers
    if not outnumbers or play.is_run or pile.is_run or play.size < pile.size:
        return Fault.WRONG_SHAPE
    if not all(strong_enough(position, play) for _, strong_enough in outnumbers):
        return _TOO_WEAK
    return _LOCKED if position.locks else None


def fault_in(position: Position, play: Play) -> Fault | None:
    """Return why a play may not be made now, or None if it may."""
    if position.pile is None:
        return _LOCKED if position.opening_card and not play.cards & position.opening_card else None
    if any(privilege(position, play) for _, privilege in position.rules.privilege):
        return None
    return fault_as_answer(position, play, position.pile)


class SingleAnswers(dict[tuple[str, bool, tuple[Lock, ...]], int]):
    """This cache holds a mask of the cards that beat a single card.

    Its key is that card's text, whether the order is reversed, and the locks. Most piles are a single card,
    so each rulebook keeps one of these, and most forced passes cost one lookup.
    """

    def __init__(self, rules: "Rulebook") -> None:
        self._rules = rules

    def __missing__(self, key: tuple[str, bool, tuple[Lock, ...]]) -> int:
        text, flipped, locks = key
        pile = SINGLES[parse_card(text)]
        board = Position(
            self._rules, [], 0, (), self._rules.deck, 0, pile=pile, reversed=flipped, locks=locks
        )
        answers = _without_faults(board, SINGLES, pile)
        mask = self[key] = mask_of(play.faces[0].card for play in answers)
        return mask


def judge(position: Position, hand: Hand, faces: Sequence[Face]) -> Play:
    """Return the one legal play that the cards make, or raise `IllegalMove`."""
    if not holds(hand, (face.card for face in faces)):
        raise IllegalMove(Fault.NOT_IN_HAND)
    faults = {play: fault_in(position, play) for play in readings(position.rules.shapes, faces)}
    if not faults:
        raise IllegalMove(Fault.NOT_A_COMBINATION, faces=tuple(faces))
    legal = most_natural([play for play, fault in faults.items() if fault is None], faces)
    if len(legal) > 1:
        raise IllegalMove(Fault.AMBIGUOUS, tuple(legal))
    if legal:
        return legal[0]
    furthest = max((fault for fault in faults.values() if fault), key=_FAULT_ORDER.index)
    nearest = most_natural([play for play in faults if faults[play] is furthest], faces)
    raise IllegalMove(furthest, tuple(nearest[:1]))


def legal_plays(position: Position, hand: Hand, every: bool = False) -> Iterator[Play]:
    """Yield the plays that a hand could make now.

    Of the plays that differ only in which wild cards they use, it yields one, unless `every` is set.
    """
    pile, rules = position.pile, position.rules
    if pile is None:
        leads = rules.shapes.leads(hand, every)
        return _holding(leads, position.opening_card) if position.opening_card else leads
    if pile.size > 1 or rules.outnumbers:
        answers = _answers(position, hand, pile, every)
    elif not (cards := hand & rules.single_answers[pile.text, position.reversed, position.locks]):
        answers = NO_PLAYS
    elif rules.shapes.plain_order and not position.reversed:
        answers = iter(singles_in(cards))
    else:
        answers = iter(sorted(singles_in(cards), key=position.strength))
    if pile.traits & rules.privileged_on and (privileged := _privileged(position, hand)):
        return chain(privileged, filterfalse(privileged.__contains__, answers))
    return answers


def can_answer(position: Position, hand: Hand) -> bool:
    """Say whether a hand has any legal play now."""
    pile, rules = position.pile, position.rules
    if pile is None:
        return any(legal_plays(position, hand))
    if pile.size > 1 or rules.outnumbers:
        if any(_answers(position, hand, pile, False)):
            return True
    elif hand & rules.single_answers[pile.text, position.reversed, position.locks]:
        return True
    return bool(pile.traits & rules.privileged_on and _privileged(position, hand))


def plays_out_of_turn(position: Position, seat: int, hand: Hand) -> list[Play]:
    """List the plays that a seat could make now without waiting for its turn."""
    plays: list[Play] = []
    if not (position.debts or position.turn is None or seat == position.owner):
        for _, find in position.rules.out_of_turn:
            plays += find(position, hand)
    return plays


def _holding(plays: Iterator[Play], card: Hand) -> Iterator[Play]:
    for play in plays:
        if play.cards & card:
            yield play


def _privileged(position: Position, hand: Hand) -> list[Play]:
    """List the plays in a hand that go on the pile whatever its shape, strength or lock."""
    plays: list[Play] = []
    for _, find in position.rules.privileged:
        for play in find(position, hand):
            if play not in plays:
                plays.append(play)
    return plays


def _answers(position: Position, hand: Hand, pile: Play, every: bool) -> Iterator[Play]:
    """Yield the plays that beat the pile without the help of a privilege."""
    rules = position.rules
    if pile.is_run:
        runs = rules.shapes.runs_in(hand, pile.size, every)
        return runs if runs is NO_PLAYS else _without_faults(position, runs, pile)
    rank = pile.ranks[0]
    sets = rules.shapes.sets_in(hand, rules.answering_ranks[position.reversed][rank], pile.size, every)
    if rules.outnumbers and not position.locks:  # Any lock stops every bigger set, so none need be listed.
        return _without_faults(position, chain(sets, _bigger_sets(position, hand, pile, every)), pile)
    # Only a lock can stop a set of the pile's size and a higher rank, so other sets skip the check.
    if position.locks or (rules.equal_rank_may_answer and hand >> 8 * rank & 255):
        return _without_faults(position, sets, pile)
    return sets


def _bigger_sets(position: Position, hand: Hand, pile: Play, every: bool) -> Iterator[Play]:
    """Yield the sets that have more cards than the pile, in the ranks that are strong enough.

    The ranks are checked first, because two decks with many wild cards make thousands of sets in each rank.
    """
    rules = position.rules
    ranks = [
        rank
        for rank in rules.orders[position.reversed]
        if all(strong_enough(position, SINGLES[card_of(rank, 0)]) for _, strong_enough in rules.outnumbers)
    ]
    for play in rules.shapes.sets_in(hand, ranks, 0, every):
        if play.size > pile.size:
            yield play


def _without_faults(position: Position, plays: Iterable[Play], pile: Play) -> Iterator[Play]:
    for play in plays:
        if fault_as_answer(position, play, pile) is None:
            yield play
