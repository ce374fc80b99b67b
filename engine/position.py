"""A position is the state of a round between two moves."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

from engine.cards import Hand
from engine.events import Kind
from engine.plays import Play

if TYPE_CHECKING:
    from engine.rulebook import Rulebook


class Lock(NamedTuple):
    """A lock limits the answers to a pile until it clears."""

    rule: str
    allows: Callable[["Position", Play, int], bool]
    """This says whether a play keeps to the lock. Its last argument is `value`."""
    value: int = 0
    one_turn: bool = False
    """The lock binds only the next seat to act, and a pass does not lock that seat out."""


class Debt(NamedTuple):
    """A debt is a number of cards, or of ranks, that a seat must choose before play goes on."""

    kind: Kind
    """Paying the debt makes an event of this kind: `RETURNED`, `GAVE`, `DISCARDED` or `NAMED`."""
    seat: int
    cards: int
    to: int | None = None


@dataclass(slots=True)
class Position:
    """A position holds everything that is needed to play on.

    `engine.turns` changes a position in place, so its callers hand it a copy. Each set of seats is a bit
    mask. A position with no hands in it is called a board.
    """

    rules: "Rulebook"
    hands: list[Hand]
    dealer: int
    previous: tuple[int, ...]
    """These are the seats in last round's finishing order. It is empty in round 1."""
    unseen: Hand
    """This is the whole deck, less the cards that were played or discarded face up."""
    still_in: int
    """These seats still hold cards."""
    turn: int | None = None
    leader: int | None = None
    """This seat leads after the exchange, if a record overrides the rules."""
    pile: Play | None = None
    beaten: Play | None = None
    """This is the play that the pile was played on."""
    owner: int = 0
    """This seat made the last play."""
    in_a_row: int = 0
    """This many cards of one rank were played in consecutive sets, ending with the pile."""
    locks: tuple[Lock, ...] = ()
    passed: int = 0
    """These seats have passed or been skipped since the last play."""
    locked_out: int = 0
    """These seats may not play again until the pile clears."""
    revolution: bool = False
    reversed: bool = False
    """Low beats high just now. This differs from `revolution` under a reversal that lasts for one pile."""
    direction: int = 1
    debts: tuple[Debt, ...] = ()
    out: tuple[int, ...] = ()
    """These seats went out fairly, best first. Once the round is over, it is the whole finishing order."""
    demoted: tuple[int, ...] = ()
    """These seats were sent to the bottom places. They are in finishing order."""
    opening_card: Hand = 0
    """This is a mask of the card that the round's first play must hold, until that play is made."""

    def copy(self) -> "Position":
        """Return a copy with its own list of hands.

        It shares every other field, so those must be immutable.
        """
        # The fields are set by hand because any generic way to copy takes twice as long, or more if compiled.
        copy = Position.__new__(Position)
        copy.rules = self.rules
        copy.hands = self.hands.copy()
        copy.dealer = self.dealer
        copy.previous = self.previous
        copy.unseen = self.unseen
        copy.still_in = self.still_in
        copy.turn = self.turn
        copy.leader = self.leader
        copy.pile = self.pile
        copy.beaten = self.beaten
        copy.owner = self.owner
        copy.in_a_row = self.in_a_row
        copy.locks = self.locks
        copy.passed = self.passed
        copy.locked_out = self.locked_out
        copy.revolution = self.revolution
        copy.reversed = self.reversed
        copy.direction = self.direction
        copy.debts = self.debts
        copy.out = self.out
        copy.demoted = self.demoted
        copy.opening_card = self.opening_card
        return copy

    def strength(self, play: Play) -> int:
        """Return how strong a play's weakest card is, in the order in force."""
        return self.rules.strengths[self.reversed][play.weakest[self.reversed]]

    def next_seat(self, seat: int, among: int) -> int:
        """Return the first of the seats `among` that comes after `seat`, in the direction of play."""
        return self.rules.next_seats[self.direction][seat][among]

    def lasting_locks(self) -> tuple[Lock, ...]:
        """Return the locks that outlast one turn. If all of them do, it returns the same tuple."""
        for lock in self.locks:
            if lock.one_turn:
                return tuple(other for other in self.locks if not other.one_turn)
        return self.locks

    def debt_of(self, seat: int) -> Debt | None:
        return next((debt for debt in self.debts if debt.seat == seat), None)

    def to_act(self) -> tuple[int, ...]:
        """Return the seats that must move. There are several while returns are owed, and none at the end."""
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
