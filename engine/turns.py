"""This module carries out a legal play, pass or payment, and moves the turn on.

It runs the stages of the rulebook, and knows no rule by name. Its functions change the position in place and
check nothing, which is what a search needs. `engine.round.apply` is the safe way to make a move.
"""

from typing import Final

from engine.cards import Hand, cards_in, size, whole_ranks
from engine.events import Event, Kind, Log, Transfer
from engine.options import MOST_NAMED_RANKS
from engine.plays import Play, size_trait
from engine.position import Debt, Position
from engine.rules.rule import Privilege, Reversal

_SWEEPS: Final = Privilege.SWEEPS  # Python 3.11 looks up an enum's members slowly.
_LEAVES: Final = Privilege.LEAVES
_EMPTY_PILE: Final = size_trait(0)


def make_move(position: Position, seat: int, play: Play | None) -> None:
    """Make a play, or pass if `play` is None."""
    if play:
        make_play(position, seat, play)
    else:
        make_pass(position, seat)


def make_play(position: Position, seat: int, play: Play, log: Log | None = None) -> None:
    """Put a play on the pile and run the rules that it sets off. The turn ends unless a debt is now owed."""
    rules, pile = position.rules, position.pile
    position.turn = seat
    if log:
        log.events.append(Event(Kind.PLAYED, seat, play))
    privilege = None
    if rules.privileged_on & (pile.traits if pile else _EMPTY_PILE):
        privilege = _privilege(position, seat, play, log)
    if log and not privilege:
        _forfeits(position, seat, play, log)

    if position.locks:
        position.locks = position.lasting_locks()
    position.hands[seat] -= play.cards
    position.unseen -= play.cards
    position.owner = seat
    position.passed = position.opening_card = 0
    if privilege is not _LEAVES:
        if not position.hands[seat]:
            _check_finish(position, seat, play, log)
        position.beaten, position.pile = pile, play
        if pile and play.weakest == pile.weakest and not play.is_run:
            position.in_a_row += play.size
        else:
            position.in_a_row = play.size
    if privilege is None:
        if pile:
            for key, starts in rules.lock:
                if (lock := starts(position, play)) and lock not in position.locks:
                    position.locks += (lock,)
                    _note(log, seat, key)
        if play.traits & rules.set_off_by:
            _set_off(position, seat, play, log)
    if not position.debts:
        _end_turn(position, seat, privilege, log)


def make_pass(position: Position, seat: int, log: Log | None = None) -> None:
    """Pass, and move the turn on."""
    position.passed |= 1 << seat
    if log:
        log.events.append(Event(Kind.PASSED, seat))
        _forfeits(position, seat, None, log)
    if position.locks and (lasting := position.lasting_locks()) is not position.locks:
        position.locks = lasting
    else:
        for _, locks_out in position.rules.locks_out:
            if locks_out(position):
                position.locked_out |= 1 << seat
    _move_on(position, log)


def pay(position: Position, debt: Debt, cards: Hand, log: Log | None = None) -> None:
    """Pay the first debt that a play caused. Where ranks are named, `cards` has one card of each."""
    position.debts = position.debts[1:]
    if debt.kind is Kind.NAMED:
        return _purge(position, debt, cards, log)
    if debt.to is None:
        position.hands[debt.seat] -= cards
        position.unseen -= cards
        if log:
            log.events.append(Event(debt.kind, debt.seat, number=debt.cards, cards=cards))
    else:
        hand_over(position, Transfer(debt.kind, debt.seat, debt.to, cards), log)
    if not position.debts:
        _end_turn(position, debt.seat, None, log)
    return None


def _purge(position: Position, debt: Debt, named: Hand, log: Log | None) -> None:
    """Make every seat discard its cards of the named ranks."""
    seats = position.rules.seats
    ranks = whole_ranks(cards_in(named))
    in_order = [(debt.seat + step * position.direction) % seats for step in range(seats)]
    if log:
        log.events.append(Event(Kind.NAMED, debt.seat, number=debt.cards, cards=named))
    for seat in in_order:
        if cards := position.hands[seat] & ranks:
            position.hands[seat] -= cards
            position.unseen -= cards
            if log:
                log.events.append(Event(Kind.PURGED, seat, number=size(cards), cards=cards))
    for seat in in_order:
        if position.still_in >> seat & 1 and not position.hands[seat]:
            _go_out(position, seat, log)
    if position.still_in.bit_count() <= 1:
        _end_round(position)
    else:
        _end_turn(position, debt.seat, None, log)


def hand_over(position: Position, transfer: Transfer, log: Log | None) -> None:
    """Move cards from one hand to another."""
    position.hands[transfer.giver] -= transfer.cards
    position.hands[transfer.taker] += transfer.cards
    if log:
        log.events.append(
            Event(transfer.kind, transfer.giver, number=size(transfer.cards), to=transfer.taker)
        )
        log.transfers.append(transfer)


def _privilege(position: Position, seat: int, play: Play, log: Log | None) -> Privilege | None:
    """Return the privilege that a play has, if any, and log the rule that grants it."""
    for key, grants in position.rules.privilege:
        if privilege := grants(position, play):
            if log:
                _note(log, seat, key)
                _forfeits(position, seat, play, log, only=key)
            return privilege
    return None


def _check_finish(position: Position, seat: int, play: Play, log: Log | None) -> None:
    """Demote a seat if its last play is a forbidden finish."""
    for key, foul in position.rules.foul:
        if foul(position, play):
            return _demote(position, seat, key, log)
    return None


def _set_off(position: Position, seat: int, play: Play, log: Log | None) -> None:
    """Apply the reversals and the debts that a play causes."""
    rules = position.rules
    for key, reverses in rules.reverses:
        if reversal := reverses(position, play):
            if reversal is Reversal.DIRECTION:
                position.direction = -position.direction
            else:
                position.reversed = not position.reversed
                if reversal is Reversal.ORDER:
                    position.revolution = not position.revolution
            _note(log, seat, key)
    if rules.owes:
        _incur_debts(position, seat, play, log)


def _incur_debts(position: Position, seat: int, play: Play, log: Log | None) -> None:
    """Add the debts that a play causes. Rules that call for the same kind of debt add up to one."""
    owed = [(key, *due) for key, owes in position.rules.owes if (due := owes(position, play))[1]]
    if not owed:
        return
    left = size(position.hands[seat])
    for kind in (Kind.GAVE, Kind.DISCARDED, Kind.NAMED):
        calls = [(key, count) for key, called, count in owed if called is kind]
        if count := min(sum(count for _, count in calls), MOST_NAMED_RANKS if kind is Kind.NAMED else left):
            left -= count
            taker = position.next_seat(seat, position.still_in) if kind is Kind.GAVE else None
            position.debts += (Debt(kind, seat, count, taker),)
            for key, _ in calls:
                _note(log, seat, key)


def _end_round(position: Position) -> None:
    last = (position.still_in.bit_length() - 1,) if position.still_in else ()
    position.out += last + position.demoted
    position.demoted = ()
    position.turn = None


def _end_turn(position: Position, seat: int, privilege: Privilege | None, log: Log | None) -> None:
    """Finish a play: let the seat go out, then clear the pile or skip seats, and move the turn on."""
    if not position.hands[seat]:
        if position.still_in >> seat & 1:
            _go_out(position, seat, log)
        if position.still_in.bit_count() <= 1:
            return _end_round(position)
    if privilege is _SWEEPS:
        return _clear(position, log)
    rules, pile = position.rules, position.pile
    play = pile if pile and pile.traits & rules.set_off_by and not privilege else None
    if play:
        for key, clears in rules.clears:
            if clears(position, play):
                _note(log, seat, key)
                return _clear(position, log)
    for key, dead_pile in rules.dead_pile:
        if dead_pile(position):
            _note(log, seat, key)
            return _clear(position, log)
    if play:
        for key, skips in rules.skips:
            for _ in range(skips(position, play)):
                _skip(position, key, log)
    return _move_on(position, log)


def _go_out(position: Position, seat: int, log: Log | None) -> None:
    """Give a seat the best free place. The first seat out may also change the others' places."""
    position.still_in &= ~(1 << seat)
    position.out += (seat,)
    if log:
        log.events.append(Event(Kind.WENT_OUT, seat, number=len(position.out) - 1))
    if len(position.out) > 1:
        return
    for key, first_out in position.rules.first_out:
        if upset := first_out(position, seat):
            if upset.falls is None:
                position.out, position.demoted, position.still_in = upset.order, (), 0
                _note(log, seat, key)
            else:
                _demote(position, upset.falls, key, log)
            return


def _demote(position: Position, seat: int, rule: str, log: Log | None) -> None:
    """Give a seat the worst free place, and drop its cards."""
    position.hands[seat] = 0
    position.still_in &= ~(1 << seat)
    position.demoted = (seat, *position.demoted)
    if log:
        log.events.append(
            Event(Kind.DEMOTED, seat, rule=rule, number=position.rules.seats - len(position.demoted))
        )


def _yet_to_answer(position: Position) -> int:
    return position.still_in & ~(position.passed | position.locked_out | 1 << position.owner)


def _skip(position: Position, rule: str, log: Log | None) -> None:
    if waiting := _yet_to_answer(position):
        seat = position.next_seat(position.owner, waiting)
        position.passed |= 1 << seat
        if log:
            log.events.append(Event(Kind.SKIPPED, seat, rule=rule))


def _move_on(position: Position, log: Log | None) -> None:
    """Give the turn to the next seat that may answer, or clear the pile if there is none."""
    rules, owner = position.rules, position.owner
    if rules.passes_clear and position.passed:
        for _, passes_clear in rules.passes_clear:
            if passes_clear(position):
                return _clear(position, log)
    # Nearly every move of a search comes here, so `_yet_to_answer` and `next_seat` are written out.
    done = position.passed | position.locked_out
    turn = rules.next_seats[position.direction][owner][(position.still_in | done) - done]
    if turn != owner:
        position.turn = turn
        return None
    if (position.still_in & ~position.passed) >> owner & 1:
        for _, owner_answers in rules.owner_answers:
            if owner_answers(position):
                position.turn = owner
                return None
    return _clear(position, log)


def _clear(position: Position, log: Log | None) -> None:
    """Clear the pile. Its owner leads, or the next seat does if the owner has gone out."""
    owner = position.owner
    position.turn = leader = owner if position.hands[owner] else position.next_seat(owner, position.still_in)
    position.pile = position.beaten = None
    position.locks = ()
    position.passed = position.locked_out = position.in_a_row = 0
    position.reversed = position.revolution
    if log:
        log.events.append(Event(Kind.CLEARED, leader))


def _forfeits(position: Position, seat: int, play: Play | None, log: Log, only: str = "") -> None:
    """Log the forfeits that a play or a pass causes, under every rule or under the rule `only`."""
    for key, forfeits in position.rules.forfeits:
        if only in ("", key):
            log.events += [Event(Kind.FORFEIT, payer, rule=key) for payer in forfeits(position, seat, play)]


def _note(log: Log | None, seat: int, rule: str) -> None:
    """Log that a rule acted."""
    if log:
        log.events.append(Event(Kind.FIRED, seat, rule=rule))
