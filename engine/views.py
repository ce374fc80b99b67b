"""What the public, or one seat, may know of a round. Screens and computers get these and nothing more."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from engine.cards import Card, Hand, hand_of, size
from engine.events import Event, Log, Transfer
from engine.legality import fault_in, legal_plays, plays_out_of_turn
from engine.moves import Move
from engine.plays import Face, Play
from engine.position import Debt, Position
from engine.round import Round, verb_for, weakest_payment
from engine.sets_and_runs import readings, with_named_suits
from engine.turns import make_play


@dataclass(frozen=True, slots=True)
class PublicView:
    board: Position
    """The position with no hands in it: all the rest of a position is public."""
    counts: tuple[int, ...]
    events: tuple[Event, ...]

    def position_with(self, hands: Sequence[Hand]) -> Position:
        """A position of the caller's own, with guessed hands, to search from."""
        position = self.board.copy()
        position.hands = list(hands)
        return position


class Score(NamedTuple):
    """How the match stood before this round."""

    totals: tuple[int, ...]
    """By seat."""
    rounds_left: int | None
    """With this one, if their number is known."""


@dataclass(frozen=True, slots=True, repr=False)
class SeatView:
    public: PublicView
    seat: int
    hand: Hand
    transfers: tuple[Transfer, ...]
    """The cards that this seat gave or received."""
    score: Score | None = None

    @property
    def to_act(self) -> bool:
        return self.seat in self.public.board.to_act()

    @property
    def debt(self) -> Debt | None:
        return self.public.board.debt_of(self.seat)

    @property
    def rivals(self) -> list[int]:
        """How many cards each other seat that is still in holds."""
        return [count for seat, count in enumerate(self.public.counts) if count and seat != self.seat]

    def cards(self) -> list[Card]:
        """The hand, weakest first in the order in force."""
        board = self.public.board
        return board.rules.weakest_first(self.hand, board.reversed)

    def plays(self, every: bool = False) -> Iterator[Play]:
        return legal_plays(self.public.board, self.hand, every)

    def plays_out_of_turn(self) -> list[Play]:
        return [] if self.to_act else plays_out_of_turn(self.public.board, self.seat, self.hand)

    def readings(self, cards: Sequence[Card]) -> list[Play]:
        """Every legal play made of exactly these cards."""
        board = self.public.board
        shapes = board.rules.shapes
        found = readings(shapes, [Face(card) for card in cards])
        named = [other for play in found for other in (play, *with_named_suits(shapes, play))]
        return [play for play in named if fault_in(board, play) is None]

    def payment(self, cards: Sequence[Card] | None = None) -> Move:
        """The move that pays this seat's debt with `cards`, or with its weakest."""
        debt = self.debt
        assert debt is not None
        cards = weakest_payment(self.public.board, self.hand, debt) if cards is None else cards
        return Move(verb_for(debt), tuple(map(Face, cards)))

    def foresee(self, play: Play) -> list[Event]:
        """What a legal play would set off. No rule looks into another hand, so blanks serve for them."""
        blank = hand_of([0])
        hands = [blank if count else 0 for count in self.public.counts]
        hands[self.seat] = self.hand
        log = Log()
        make_play(self.public.position_with(hands), self.seat, play, log)
        return log.events[1:]


def public_view(round_: Round) -> PublicView:
    board = round_.position.copy()
    board.hands = []
    return PublicView(board, tuple(map(size, round_.position.hands)), round_.events)


def seat_view(round_: Round, seat: int, public: PublicView | None = None) -> SeatView:
    """One seat's view; pass the round's `public` view to share it between seats."""
    transfers = tuple(transfer for transfer in round_.transfers if seat in (transfer.giver, transfer.taker))
    return SeatView(public or public_view(round_), seat, round_.position.hands[seat], transfers)
