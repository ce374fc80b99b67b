"""A round is an immutable value. `start` makes one from a deal, and `apply` checks and makes a move in it."""

from dataclasses import dataclass

from engine.cards import JOKER_RANK, Card, Hand, card_of, hand_of, holds, rank_of, size
from engine.dealing import Deal, make_return, opening
from engine.events import Event, Kind, Log, Transfer
from engine.legality import judge, plays_out_of_turn
from engine.moves import Fault, IllegalMove, Move, Verb, move_of
from engine.plays import Play
from engine.position import Debt, Position
from engine.printed_cards import Cards
from engine.sets_and_runs import readings
from engine.turns import make_pass, make_play, pay


@dataclass(frozen=True, slots=True, repr=False)
class Round:
    """A round holds its deal, its moves so far, and the position and events that came of them."""

    deal: Deal
    position: Position
    moves: tuple[str, ...]
    """These are the moves as a record writes them, each with its seat."""
    events: tuple[Event, ...]
    transfers: tuple[Transfer, ...]

    @property
    def over(self) -> bool:
        """Say whether every seat has its place."""
        return self.position.turn is None

    @property
    def turn(self) -> int | None:
        """Return the seat that moves next, or None once the round is over."""
        return self.position.turn

    @property
    def hands(self) -> tuple[Cards, ...]:
        """Return the cards that each seat holds now."""
        return tuple(map(Cards, self.position.hands))

    def __str__(self) -> str:
        hands = (f"Seat {seat}: {hand or 'out'}" for seat, hand in enumerate(self.hands))
        return "\n".join([*hands, str(self.position)])

    def __repr__(self) -> str:
        """Show only what is public, because a value's repr can end up in a log."""
        return f"<Round with {tuple(map(size, self.position.hands))} cards. {self.position}>"


def start(deal: Deal) -> Round:
    """Begin a round, with any tribute paid."""
    log = Log()
    position = opening(deal, log)
    return Round(deal, position, (), tuple(log.events), tuple(log.transfers))


def apply(before: Round, seat: int, move: Move) -> tuple[Round, tuple[Event, ...]]:
    """Return the round after a seat's move, and the events that the move caused.

    It raises `IllegalMove` if the rules refuse the move. `before` is never changed.
    """
    position, log = before.position.copy(), Log()
    made = step(position, seat, move, log)
    events = tuple(log.events)
    moves = (*before.moves, f"{seat} {made}")
    return Round(
        before.deal, position, moves, before.events + events, (*before.transfers, *log.transfers)
    ), events


def verb_for(debt: Debt) -> Verb:
    """Return the kind of move that pays a debt."""
    if debt.kind is Kind.NAMED:
        return Verb.NAME
    return Verb.DISCARD if debt.to is None else Verb.GIVE


def weakest_payment(position: Position, hand: Hand, debt: Debt) -> list[Card]:
    """Choose a hand's weakest cards to pay a debt.

    Where ranks are owed, it gives one card for each of the hand's weakest ranks. If those are too few, it
    adds the strongest of the other ranks.
    """
    rules = position.rules
    cards = rules.weakest_first(hand, position.reversed)
    if debt.kind is Kind.NAMED:
        ranks = dict.fromkeys((*map(rank_of, cards), *rules.orders[position.reversed][::-1]))
        cards = [card_of(rank, 0) for rank in ranks if rank != JOKER_RANK]
    return cards[: debt.cards]


def step(position: Position, seat: int, move: Move, log: Log | None = None) -> Move:
    """Check a move and make it, changing `position` in place.

    It returns the move with every stand-in spelt out.
    """
    if position.turn is None:
        raise IllegalMove(Fault.ROUND_OVER)
    if seat not in position.to_act():
        play = _out_of_turn(position, seat, move)
        make_play(position, seat, play, log)
        return move_of(play)
    if debt := position.debt_of(seat):
        cards = [face.card for face in move.faces]
        if move.verb is not verb_for(debt) or len(cards) != debt.cards:
            raise IllegalMove(Fault.BAD_CHOICE)
        if debt.kind is Kind.NAMED:
            if len({*map(rank_of, cards)} & {*position.rules.shapes.order}) != debt.cards:
                raise IllegalMove(Fault.BAD_CHOICE)
        elif not holds(position.hands[seat], cards):
            raise IllegalMove(Fault.NOT_IN_HAND)
        settle = make_return if debt.kind is Kind.RETURNED else pay
        settle(position, debt, hand_of(cards), log)
    elif move.verb is Verb.PLAY:
        play = judge(position, position.hands[seat], move.faces)
        make_play(position, seat, play, log)
        return move_of(play)
    elif move.verb is not Verb.PASS:
        raise IllegalMove(Fault.BAD_CHOICE)
    elif position.pile is None:
        raise IllegalMove(Fault.MUST_LEAD)
    else:
        make_pass(position, seat, log)
    return move


def _out_of_turn(position: Position, seat: int, move: Move) -> Play:
    if move.verb is Verb.PLAY and seat in range(position.rules.seats):
        for play in plays_out_of_turn(position, seat, position.hands[seat]):
            if play.size == len(move.faces) and play in readings(position.rules.shapes, move.faces):
                return play
    raise IllegalMove(Fault.NOT_YOUR_TURN)
