"""What a move is sure to do, found by making it on a copy of the position. No rival's hand is read."""

from collections.abc import Iterator, Sequence

from engine.cards import JOKER, ONE, Hand, hand_of
from engine.legality import legal_plays
from engine.plays import Play
from engine.position import Position
from engine.round import weakest_payment
from engine.turns import make_move, pay

BLANK = ONE[JOKER]
"""Stands for cards that do not matter. No purge can take it."""


def after_move(position: Position, seat: int, hand: Hand, move: Play | None) -> Position:
    """The position just after a play or pass, with any choice that it calls for still owed."""
    after = position.copy()
    after.hands = [BLANK] * position.rules.seats
    if not position.still_in >> position.owner & 1:
        after.hands[position.owner] = 0
    after.hands[seat] = hand
    make_move(after, seat, move)
    return after


def next_turn(position: Position, seat: int, hand: Hand, move: Play | None) -> Position:
    """The position in which the next seat acts, if any debt is paid with the weakest cards."""
    after = after_move(position, seat, hand, move)
    while after.debts:
        debt = after.debts[0]
        pay(after, debt, hand_of(weakest_payment(after, after.hands[seat], debt)))
    return after


def cards_held(position: Position, seat: int, rivals: Sequence[int]) -> dict[int, int]:
    """How many cards each rival holds, by seat."""
    seats = (other for other in range(position.rules.seats) if position.still_in >> other & 1)
    return dict(zip((other for other in seats if other != seat), rivals, strict=True))


def answers(position: Position, cards: Hand, most: int) -> Iterator[Play]:
    """The plays of at most so many of these cards that could go on the pile."""
    if position.pile and position.pile.size > most:
        plays = (play for _, find in position.rules.privileged for play in find(position, cards))
        return (play for play in plays if play.size <= most)
    return (play for play in legal_plays(position, cards) if play.size <= most)


def keeps_lead(after: Position, seat: int, others: Hand, held: dict[int, int]) -> bool:
    """Whether a seat that has just played will lead next, however the `others` lie. It may change `after`."""
    if after.debts:
        return False
    if after.pile is None:
        return True
    if after.turn != seat:
        waiting = [cards for rival, cards in held.items() if not after.locked_out >> rival & 1]
        if len(waiting) > 1:
            after.locks = after.lasting_locks()
        if any(answers(after, others, max(waiting, default=0))):
            return False
    longest = max(held.values())
    return not any(
        play.size <= longest for _, find in after.rules.out_of_turn for play in find(after, others)
    )
