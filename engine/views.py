"""A view holds what the public, or one seat, may know of a round. Screens and computers get nothing more."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations
from typing import NamedTuple

from engine.cards import Card, Hand, hand_of, size
from engine.events import Event, Kind, Log, Transfer
from engine.legality import fault_in, legal_plays, plays_out_of_turn
from engine.moves import PASS, Move, move_of, naming
from engine.options import Options
from engine.plays import Face, Play
from engine.position import Debt, Position
from engine.printed_cards import Cards
from engine.round import Round, verb_for, weakest_payment
from engine.sets_and_runs import readings, with_named_suits
from engine.turns import make_play


@dataclass(frozen=True, slots=True)
class PublicView:
    """This is what everyone may know of a round."""

    board: Position
    """This is the position with no hands in it. All the rest of a position is public."""
    counts: tuple[int, ...]
    """Each seat holds this many cards."""
    events: tuple[Event, ...]

    def position_with(self, hands: Sequence[Hand]) -> Position:
        """Return a new position with these guessed hands in it, for a search to play on."""
        position = self.board.copy()
        position.hands = list(hands)
        return position


class Score(NamedTuple):
    """A score says how the match stood before this round."""

    totals: tuple[int, ...]
    """These are the points so far, by seat."""
    rounds_left: int | None
    """This many rounds are left, counting this one. It is None if the match has no fixed length."""


@dataclass(frozen=True, slots=True, repr=False)
class SeatView:
    """This is what one seat may know of a round: all that is public, and its own cards."""

    public: PublicView
    seat: int
    hand: Cards
    transfers: tuple[Transfer, ...]
    """These are the cards that this seat gave or received."""
    score: Score | None = None

    @property
    def to_act(self) -> bool:
        """Say whether this seat is due to move."""
        return self.seat in self.public.board.to_act()

    @property
    def debt(self) -> Debt | None:
        return self.public.board.debt_of(self.seat)

    @property
    def rivals(self) -> list[int]:
        """List how many cards each rival holds, leaving out those who have none."""
        return [count for seat, count in enumerate(self.public.counts) if count and seat != self.seat]

    @property
    def counts(self) -> tuple[int, ...]:
        """Return how many cards each seat holds."""
        return self.public.counts

    @property
    def pile(self) -> Move | None:
        """Return the play to beat, or None if the next play leads."""
        pile = self.public.board.pile
        return move_of(pile) if pile else None

    @property
    def unseen(self) -> Cards:
        """Return the cards that this seat neither holds nor has seen played or discarded."""
        return Cards(self.public.board.unseen - self.hand)

    @property
    def events(self) -> tuple[Event, ...]:
        """Return everything that has happened in public in this round, oldest first."""
        return self.public.events

    @property
    def options(self) -> Options:
        """Return the rules of this round."""
        return self.public.board.rules.options

    def legal_moves(self) -> list[Move]:
        """List every move that this seat may make now, with any pass last.

        A seat that owes cards or ranks gets each way to choose them. A seat that is not due to move gets the
        plays that it may make out of turn, and usually there are none.
        """
        board = self.public.board
        if not self.to_act:
            return [move_of(play) for play in self.plays_out_of_turn()]
        if debt := self.debt:
            if debt.kind is Kind.NAMED:
                return [naming(ranks) for ranks in combinations(board.rules.shapes.order, debt.cards)]
            return [self.payment(cards) for cards in dict.fromkeys(combinations(self.cards(), debt.cards))]
        moves = []
        for play in self.plays(every=True):
            named = with_named_suits(board.rules.shapes, play)
            moves += [move_of(play), *(move_of(other) for other in named if fault_in(board, other) is None)]
        return [*moves, PASS] if board.pile else moves

    def strength(self, move: Move) -> int:
        """Return how strong a move's weakest rank is in the order in force, from 0 upwards. A pass is -1."""
        board = self.public.board
        return min((board.rules.strengths[board.reversed][face.rank] for face in move.faces), default=-1)

    def cards(self) -> list[Card]:
        """List the hand, weakest first in the order in force."""
        board = self.public.board
        return board.rules.weakest_first(self.hand, board.reversed)

    def plays(self, every: bool = False) -> Iterator[Play]:
        """Yield the plays that the hand could make on this pile, as `legal_plays` does."""
        return legal_plays(self.public.board, self.hand, every)

    def plays_out_of_turn(self) -> list[Play]:
        return [] if self.to_act else plays_out_of_turn(self.public.board, self.seat, self.hand)

    def readings(self, cards: Sequence[Card]) -> list[Play]:
        """List every legal play that is made of exactly these cards."""
        board = self.public.board
        shapes = board.rules.shapes
        found = readings(shapes, [Face(card) for card in cards])
        named = [other for play in found for other in (play, *with_named_suits(shapes, play))]
        return [play for play in named if fault_in(board, play) is None]

    def payment(self, cards: Sequence[Card] | None = None) -> Move:
        """Return the move that pays this seat's debt with `cards`, or by default with its weakest."""
        debt = self.debt
        assert debt is not None
        cards = weakest_payment(self.public.board, self.hand, debt) if cards is None else cards
        return Move(verb_for(debt), tuple(map(Face, cards)))

    def foresee(self, play: Play) -> list[Event]:
        """List the events that a legal play would set off.

        No rule looks into another seat's hand, so any one card can stand for each of those.
        """
        blank = hand_of([0])
        hands = [blank if count else 0 for count in self.public.counts]
        hands[self.seat] = self.hand
        log = Log()
        make_play(self.public.position_with(hands), self.seat, play, log)
        return log.events[1:]

    def __str__(self) -> str:
        return f"Seat {self.seat}: {self.hand or 'out'}\nCards held: {self.counts}\n{self.public.board}"

    def __repr__(self) -> str:
        """Show only what is public, because a value's repr can end up in a log."""
        return f"<SeatView of seat {self.seat} with {self.counts} cards. {self.public.board}>"


def public_view(round_: Round) -> PublicView:
    board = round_.position.copy()
    board.hands = []
    return PublicView(board, tuple(map(size, round_.position.hands)), round_.events)


def seat_view(round_: Round, seat: int, public: PublicView | None = None) -> SeatView:
    """Return one seat's view. To share one public view between several seats, pass it as `public`."""
    transfers = tuple(transfer for transfer in round_.transfers if seat in (transfer.giver, transfer.taker))
    return SeatView(public or public_view(round_), seat, Cards(round_.position.hands[seat]), transfers)
