"""The state of a round between two moves."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

from engine.cards import Hand
from engine.events import Kind
from engine.plays import Play

if TYPE_CHECKING:
    from engine.rulebook import Rulebook


class Lock(NamedTuple):
    """A limit on answers that holds until the pile clears."""

    rule: str
    allows: Callable[["Position", Play, int], bool]
    value: int = 0


class OneTurnLock(Lock):
    """A lock that binds only the next seat to act, and does not lock it out for passing."""

    __slots__ = ()


class Debt(NamedTuple):
    """Cards, or ranks, that a seat must choose before play goes on."""

    kind: Kind
    """The event that paying it makes: `RETURNED`, `GAVE`, `DISCARDED` or `NAMED`."""
    seat: int
    cards: int
    to: int | None = None


@dataclass(slots=True)
class Position:
    """Everything needed to play on. Only `engine.turns` changes one, and callers hand it a copy.

    Sets of seats are bit masks.
    """

    rules: "Rulebook"
    hands: list[Hand]
    dealer: int
    previous: tuple[int, ...]
    """Last round's finishing order; empty in round 1."""
    unseen: Hand
    """The whole deck, less what was played or discarded face up."""
    still_in: int
    turn: int | None = None
    leader: int | None = None
    """Who leads after the exchange, where a record overrides the rules."""
    pile: Play | None = None
    beaten: Play | None = None
    """The play that the pile answered."""
    owner: int = 0
    in_a_row: int = 0
    """Cards in the consecutive sets of one rank that end with the pile."""
    locks: tuple[Lock, ...] = ()
    passed: int = 0
    locked_out: int = 0
    revolution: bool = False
    reversed: bool = False
    """The rank order in force: `revolution`, and any reversal that lasts only for this pile."""
    direction: int = 1
    debts: tuple[Debt, ...] = ()
    out: tuple[int, ...] = ()
    """Seats that went out fairly, best first; the whole finishing order once the round is over."""
    demoted: tuple[int, ...] = ()
    """Seats sent to the bottom, in finishing order."""
    opening_card: Hand = 0
    """Until the round's first play, a mask of the card that it must hold."""

    def copy(self) -> "Position":
        """Every field but `hands` must be immutable, since the copy shares it."""
        # Spelt out, because any generic way takes twice as long.
        return Position(
            self.rules,
            self.hands.copy(),
            self.dealer,
            self.previous,
            self.unseen,
            self.still_in,
            self.turn,
            self.leader,
            self.pile,
            self.beaten,
            self.owner,
            self.in_a_row,
            self.locks,
            self.passed,
            self.locked_out,
            self.revolution,
            self.reversed,
            self.direction,
            self.debts,
            self.out,
            self.demoted,
            self.opening_card,
        )

    def strength(self, play: Play) -> int:
        """How strong a play's weakest card is, in the order in force."""
        return self.rules.strengths[self.reversed][play.weakest[self.reversed]]

    def next_seat(self, seat: int, among: int) -> int:
        """The first of the seats `among` that comes after `seat`, in the direction of play."""
        return self.rules.next_seats[self.direction][seat][among]

    def lasting_locks(self) -> tuple[Lock, ...]:
        """The locks but for any duty: the very same tuple if there is none."""
        for lock in self.locks:
            if isinstance(lock, OneTurnLock):
                return tuple(other for other in self.locks if not isinstance(other, OneTurnLock))
        return self.locks

    def debt_of(self, seat: int) -> Debt | None:
        return next((debt for debt in self.debts if debt.seat == seat), None)

    def to_act(self) -> tuple[int, ...]:
        """The seats that must move: several while returns are owed, none once the round is over."""
        if self.debts:
            return tuple(dict.fromkeys(debt.seat for debt in self.debts))
        return () if self.turn is None else (self.turn,)

    def __str__(self) -> str:
        """Say who must do what next. It shows no hand."""
        if self.turn is None:
            return f"Finishing order: {', '.join(map(str, self.out))}"
        if self.debts:
            debt = self.debts[0]
            if debt.kind is Kind.NAMED:
                return f"Seat {debt.seat} to name {debt.cards}"
            if debt.to is None:
                return f"Seat {debt.seat} to discard {debt.cards}"
            return f"Seat {debt.seat} to give {debt.cards} to seat {debt.to}"
        task = f"Seat {self.turn} to beat {self.pile}" if self.pile else f"Seat {self.turn} to lead"
        notes = [lock.rule for lock in self.locks]
        if self.reversed:
            notes.append("reversed")
        return f"{task} ({', '.join(notes)})" if notes else task

    def __repr__(self) -> str:
        return f"Position(turn={self.turn}, pile={self.pile})"
