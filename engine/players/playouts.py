"""Playing a guessed position on, to see how one seat ends."""

from engine.cards import Hand, hand_of
from engine.events import Kind
from engine.legality import legal_plays
from engine.opening import make_return
from engine.players import easy, normal
from engine.players.features import rivals_of
from engine.position import Position
from engine.turns import make_move, pay

_PRESIDENCY = 0.08
"""First place is worth more than its points, because it makes the next round easier."""


def reward(position: Position, seat: int) -> float:
    """How well a seat that holds no more cards has done: 0 for last, and just over 1 for first."""
    seats = position.rules.seats
    if seat in position.out:
        place = position.out.index(seat)
    else:
        place = seats - len(position.demoted) + position.demoted.index(seat)
    return 1 - place / (seats - 1) + _PRESIDENCY * (place == 0)


def settle(position: Position, cards: Hand, seat: int | None = None) -> None:
    """Pay a seat's debt, or the first that is owed."""
    debt = position.debts[0] if seat is None else next(debt for debt in position.debts if debt.seat == seat)
    (make_return if debt.kind is Kind.RETURNED else pay)(position, debt, cards)


def play_on(position: Position, seat: int, planners: int) -> float:
    """The seat's reward when the seats in the mask `planners` play as `normal`, and the rest as `easy`."""
    while (turn := position.turn) is not None and position.still_in >> seat & 1:
        hand = position.hands[turn]
        if position.debts:
            settle(
                position,
                hand_of(position.rules.weakest_first(hand, position.reversed)[: position.debts[0].cards]),
            )
            continue
        plays = list(legal_plays(position, hand))
        if not plays:
            play = None
        elif planners >> turn & 1:
            play = normal.pick(position, turn, hand, rivals_of(position, turn), plays)
        else:
            play = easy.pick(position, plays)
        make_move(position, turn, play)
    return reward(position, seat)
