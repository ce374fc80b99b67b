"""A round as a value: its deal, its moves so far and all that came of them."""

from dataclasses import dataclass

from engine.cards import hand_of, holds
from engine.events import Event, Kind, Log, Transfer
from engine.legality import judge
from engine.moves import Fault, IllegalMove, Move, Verb, move_of
from engine.opening import Deal, make_return, opening
from engine.position import Debt, Position
from engine.turns import make_pass, make_play, pay


@dataclass(frozen=True, slots=True, repr=False)
class Round:
    deal: Deal
    position: Position
    moves: tuple[str, ...]
    """In record form, each with its seat."""
    events: tuple[Event, ...]
    transfers: tuple[Transfer, ...]

    @property
    def over(self) -> bool:
        return self.position.turn is None


def start(deal: Deal) -> Round:
    log = Log()
    position = opening(deal, log)
    return Round(deal, position, (), tuple(log.events), tuple(log.transfers))


def apply(before: Round, seat: int, move: Move) -> tuple[Round, tuple[Event, ...]]:
    """The round after a move, and what the move did; or `IllegalMove`."""
    position, log = before.position.copy(), Log()
    made = step(position, seat, move, log)
    events = tuple(log.events)
    moves = (*before.moves, f"{seat} {made}")
    return Round(
        before.deal, position, moves, before.events + events, (*before.transfers, *log.transfers)
    ), events


def verb_for(debt: Debt) -> Verb:
    return Verb.DISCARD if debt.to is None else Verb.GIVE


def step(position: Position, seat: int, move: Move, log: Log | None = None) -> Move:
    """Check a move and make it in place. Gives it back with every stand-in spelt out."""
    if position.turn is None:
        raise IllegalMove(Fault.ROUND_OVER)
    if seat not in position.to_act():
        raise IllegalMove(Fault.NOT_YOUR_TURN)
    if debt := position.debt_of(seat):
        cards = [face.card for face in move.faces]
        if move.verb is not verb_for(debt) or len(cards) != debt.cards:
            raise IllegalMove(Fault.BAD_CHOICE)
        if not holds(position.hands[seat], cards):
            raise IllegalMove(Fault.NOT_IN_HAND)
        (make_return if debt.kind is Kind.RETURNED else pay)(position, debt, hand_of(cards), log)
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
