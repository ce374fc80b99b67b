"""Playing a guessed position on, to see how one seat ends."""

from engine.cards import Hand, hand_of
from engine.events import Kind
from engine.legality import legal_plays
from engine.opening import make_return
from engine.options import Options
from engine.players import completing, easy, normal
from engine.players.features import rivals_of
from engine.players.fouls import fair_payment, fair_plays
from engine.position import Position
from engine.round import weakest_payment
from engine.standing import points_by_place
from engine.turns import make_move, make_play, pay

PRESIDENCY = 0.08
"""First place is worth more than its points, because it makes the next round easier."""
_PRESIDENCY_THAT_FALLS = -0.15
"""But less where a President who does not win again comes last."""
_STANDING = 0.15
"""The share of a place's worth that is the place itself, whatever it scores."""


def worths(options: Options, seats: int) -> list[float]:
    """What each place is worth: about 1 for the first, and 0 for the last."""
    points = points_by_place(options, seats)
    spread = max(points) - min(points)
    share = _STANDING if spread else 1
    worth = [
        share * (1 - place / (seats - 1)) + (1 - share) * (won - min(points)) / (spread or 1)
        for place, won in enumerate(points)
    ]
    first = worth[0] + (_PRESIDENCY_THAT_FALLS if options.capital_fall else PRESIDENCY)
    # It never throws a round.
    return [max(first, worth[1] + PRESIDENCY), *worth[1:]]


def place_of(position: Position, seat: int) -> int:
    """The place, from 0, of a seat that holds no more cards."""
    if seat in position.out:
        return position.out.index(seat)
    return position.rules.seats - len(position.demoted) + position.demoted.index(seat)


def settle(position: Position, cards: Hand, seat: int | None = None) -> None:
    """Pay a seat's debt, or the first that is owed."""
    debt = position.debts[0] if seat is None else next(debt for debt in position.debts if debt.seat == seat)
    (make_return if debt.kind is Kind.RETURNED else pay)(position, debt, cards)


def settle_with_weakest(position: Position, turn: int) -> None:
    """The seat to act pays the first debt with its weakest cards."""
    hand, debt = position.hands[turn], position.debts[0]
    settle(position, hand_of(fair_payment(position, hand, debt, weakest_payment(position, hand, debt))))


def _complete(position: Position, planners: int) -> bool:
    """Let the first seat that would complete a four out of turn do so."""
    for seat, hand in enumerate(position.hands):
        if seat != position.turn and (
            play := completing.pick(position, seat, hand, bool(planners >> seat & 1))
        ):
            make_play(position, seat, play)
            return True
    return False


def play_on(position: Position, seat: int, planners: int) -> int:
    """The seat's place when the seats in the mask `planners` play as `normal`, and the rest as `easy`."""
    while (turn := position.turn) is not None and position.still_in >> seat & 1:
        if position.debts:
            settle_with_weakest(position, turn)
            continue
        if position.rules.out_of_turn and position.pile and _complete(position, planners):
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
