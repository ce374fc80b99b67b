"""Playing one position on with `normal` and `easy`, which needs no network."""

from engine.cards import Hand, hand_of
from engine.legality import legal_plays
from engine.players import easy, normal
from engine.players.decisions import complete_a_four, make_choice, place_of
from engine.players.features import rivals_of
from engine.players.fouls import fair_payment, fair_plays
from engine.players.worth import PRESIDENCY, worths
from engine.position import Position
from engine.round import weakest_payment
from engine.turns import make_move

__all__ = ["PRESIDENCY", "place_of", "play_on", "settle", "settle_with_weakest", "worths"]


def settle(position: Position, cards: Hand, seat: int | None = None) -> None:
    """Pay a seat's debt, or the first that is owed."""
    make_choice(position, position.debts[0].seat if seat is None else seat, cards)


def settle_with_weakest(position: Position, turn: int) -> None:
    """The seat to act pays the first debt with its weakest cards."""
    hand, debt = position.hands[turn], position.debts[0]
    settle(position, hand_of(fair_payment(position, hand, debt, weakest_payment(position, hand, debt))))


def play_on(position: Position, seat: int, planners: int) -> int:
    """The seat's place when the seats in the mask `planners` play as `normal`, and the rest as `easy`."""
    while (turn := position.turn) is not None and position.still_in >> seat & 1:
        if position.debts:
            settle_with_weakest(position, turn)
            continue
        if position.rules.out_of_turn and position.pile and complete_a_four(position, planners):
            continue
        hand = position.hands[turn]
        plays = list(legal_plays(position, hand))
        if not plays:
            play = None
        elif planners >> turn & 1:
            play = normal.pick(position, turn, hand, rivals_of(position, turn), plays)
        else:
            play = easy.pick(position, fair_plays(position, hand, plays))
        make_move(position, turn, play)
    return place_of(position, seat)
