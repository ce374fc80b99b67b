"""The one check of whether a play may go on the pile, and its three uses: judge, list, and ask if any can."""

from collections.abc import Iterator, Sequence
from itertools import chain, filterfalse

from engine.cards import Hand, holds
from engine.moves import Fault, IllegalMove
from engine.plays import Face, Play
from engine.position import Position
from engine.readings import plainest, readings

_FAULT_ORDER = list(Fault)


def edge(position: Position, play: Play, pile: Play) -> int:
    """Between plays of equal rank: positive if `play` wins, negative if it loses, and 0 for a match."""
    for _, tie_break in position.rules.tie_break:
        if result := tie_break(play, pile):
            return result
    return 0


def fault_as_answer(position: Position, play: Play, pile: Play) -> Fault | None:
    """Why a play does not answer the pile on its own strength."""
    if play.size != pile.size or play.is_run != pile.is_run:
        return _fault_in_shape(position, play, pile)
    rules, flipped = position.rules, position.reversed
    strengths = rules.strengths[flipped]
    steps = strengths[play.weakest[flipped]] - strengths[pile.weakest[flipped]]
    if steps < 0:
        return Fault.TOO_WEAK
    for _, reaches in rules.reaches:
        if not reaches(play, steps):
            return Fault.TOO_WEAK
    if steps == 0:
        margin = edge(position, play, pile)
        if margin < 0 or (
            margin == 0 and not any(allows(position, play) for _, allows in rules.allows_match)
        ):
            return Fault.TOO_WEAK
    for lock in position.locks:
        if not lock.allows(position, play, lock.value):
            return Fault.LOCKED
    return None


def _fault_in_shape(position: Position, play: Play, pile: Play) -> Fault | None:
    outnumbers = position.rules.outnumbers
    if not outnumbers or play.is_run or pile.is_run or play.size < pile.size:
        return Fault.WRONG_SHAPE
    if not all(strong_enough(position, play) for _, strong_enough in outnumbers):
        return Fault.TOO_WEAK
    return Fault.LOCKED if position.locks else None


def fault_in(position: Position, play: Play) -> Fault | None:
    """Why a play may not be made now, or None if it may."""
    if position.pile is None:
        return Fault.LOCKED if position.opening_card and not play.cards & position.opening_card else None
    if any(privilege(position, play) for _, privilege in position.rules.privilege):
        return None
    return fault_as_answer(position, play, position.pile)


def judge(position: Position, hand: Hand, faces: Sequence[Face]) -> Play:
    """The one legal play that the cards make, or `IllegalMove`."""
    if not holds(hand, (face.card for face in faces)):
        raise IllegalMove(Fault.NOT_IN_HAND)
    faults = {play: fault_in(position, play) for play in readings(position.rules.shapes, faces)}
    if not faults:
        raise IllegalMove(Fault.NOT_A_COMBINATION, faces=tuple(faces))
    legal = plainest([play for play, fault in faults.items() if fault is None], faces)
    if len(legal) > 1:
        raise IllegalMove(Fault.AMBIGUOUS, tuple(legal))
    if legal:
        return legal[0]
    furthest = max((fault for fault in faults.values() if fault), key=_FAULT_ORDER.index)
    nearest = plainest([play for play in faults if faults[play] is furthest], faces)
    raise IllegalMove(furthest, tuple(nearest[:1]))


def legal_plays(position: Position, hand: Hand, every: bool = False) -> Iterator[Play]:
    """The plays that a hand could make now, lazily. Wilds are collapsed unless `every` is set."""
    pile, rules = position.pile, position.rules
    if pile is None:
        leads = rules.shapes.leads(hand, every)
        return _holding(leads, position.opening_card) if position.opening_card else leads
    if pile.is_run:
        answers = rules.shapes.runs_in(hand, pile.size, every)
    else:
        ranks = rules.contenders[position.reversed][pile.ranks[0]]
        answers = rules.shapes.sets_in(hand, ranks, pile.size, every)
    # A set of the pile's size and a higher rank needs no check, unless some rule has a say.
    if pile.is_run or position.locks or rules.weighs_answers:
        if rules.outnumbers and not pile.is_run:
            answers = chain(answers, _bigger_sets(position, hand, pile, every))
        answers = _without_faults(position, answers, pile)
    privileged: tuple[Play, ...] = ()
    for _, find in rules.privileged:
        if found := find(position, hand):
            privileged += tuple(filterfalse(privileged.__contains__, found))
    return chain(privileged, filterfalse(privileged.__contains__, answers)) if privileged else answers


def can_answer(position: Position, hand: Hand) -> bool:
    return any(legal_plays(position, hand))


def plays_out_of_turn(position: Position, seat: int, hand: Hand) -> list[Play]:
    """The plays that a seat could make now without waiting for its turn."""
    if position.debts or position.turn is None or seat == position.owner:
        return []
    return [play for _, find in position.rules.out_of_turn for play in find(position, hand)]


def _holding(plays: Iterator[Play], card: Hand) -> Iterator[Play]:
    return (play for play in plays if play.cards & card)


def _bigger_sets(position: Position, hand: Hand, pile: Play, every: bool) -> Iterator[Play]:
    rules = position.rules
    sets = rules.shapes.sets_in(hand, rules.orders[position.reversed], 0, every)
    return (play for play in sets if play.size > pile.size)


def _without_faults(position: Position, plays: Iterator[Play], pile: Play) -> Iterator[Play]:
    for play in plays:
        if fault_as_answer(position, play, pile) is None:
            yield play
