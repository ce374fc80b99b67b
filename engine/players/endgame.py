"""Solving the last two hands exactly."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

from engine.cards import (
    JOKER,
    JOKER_RANK,
    ONE,
    Card,
    Hand,
    by_rank,
    cards_in,
    hand_of,
    mask_of,
    rank_of,
    size,
)
from engine.events import Kind
from engine.legality import legal_plays, plays_out_of_turn
from engine.players.fouls import is_foul, leads_to_foul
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


_MOST_LEADS = 60
_MOST_HANDS = 150
"""The search gives up after so many, since wilds can split a hand in thousands of ways."""


def goes_out(position: Position, seat: int, hand: Hand, play: Play) -> bool:
    """Whether a play is a fair finish, by itself or with the gift, discard or purge that it calls for."""
    rules, left = position.rules, hand - play.cards
    if not left:
        return not rules.foul or not leads_to_foul(position, hand, play)
    if not any(owes(position, play)[1] for _, owes in rules.owes):
        return False
    debts, holdings = after_move(position, seat, hand, play).debts, by_rank(left)
    shed = sum(debt.cards for debt in debts if debt.kind is not Kind.NAMED)
    named = sum(debt.cards for debt in debts) - shed
    return shed == size(left) or (not holdings[JOKER_RANK] and sum(map(bool, holdings)) <= named)


class WaysOut:
    """The search for one seat at one moment. Only the first play and the last may start a revolution."""

    def __init__(self, position: Position, seat: int, others: Hand, held: dict[int, int]) -> None:
        self._position, self._seat, self._others, self._held = position, seat, others, held
        self._boards: dict[bool, Position] = {}
        self._sure: dict[tuple[str, bool], bool] = {}
        self._known: dict[tuple[Hand, int, bool], bool] = {}

    def first_play(self, hand: Hand, plays: Iterable[Play]) -> Play | None:
        """The first of the plays that starts one."""
        for play in plays:
            after = after_move(self._position, self._seat, hand, play)
            if keeps_lead(after, self._seat, self._others, self._held) and self._from_lead(
                hand - play.cards, after.revolution
            ):
                return play
        return None

    def _from_lead(self, hand: Hand, revolution: bool) -> bool:
        board = self._board(revolution)
        for last in self._leads(hand):
            if not is_foul(board, last) and self._clears(hand - last.cards, _shed(board, last), revolution):
                return True
        return False

    def _clears(self, hand: Hand, spare: int, revolution: bool) -> bool:
        """Whether sure leads can take all of a hand but `spare` cards."""
        if size(hand) <= spare:
            return True
        key = hand, spare, revolution
        if key not in self._known and len(self._known) < _MOST_HANDS:
            # One card must go somehow, so only the plays that hold it are tried.
            card = cards_in(hand)[0]
            self._known[key] = any(
                self._is_sure(play, revolution) and self._clears(hand - play.cards, spare, revolution)
                for play in self._leads_with(hand, card)
            ) or (spare > 0 and self._clears(hand - ONE[card], spare - 1, revolution))
        return self._known.get(key, False)

    def _is_sure(self, lead: Play, revolution: bool) -> bool:
        key = lead.text, revolution
        if key not in self._sure:
            after = after_move(self._board(revolution), self._seat, lead.cards + BLANK, lead)
            self._sure[key] = after.revolution == revolution and keeps_lead(
                after, self._seat, self._others, self._held
            )
        return self._sure[key]

    def _leads(self, hand: Hand) -> Iterable[Play]:
        return islice(self._position.rules.shapes.leads(hand, False), _MOST_LEADS)

    def _leads_with(self, hand: Hand, card: Card) -> Iterable[Play]:
        shapes, holding = self._position.rules.shapes, mask_of([card])
        if shapes.runs or shapes.is_wild(card):
            leads = self._leads(hand)
        else:
            leads = shapes.sets_in(hand, [rank_of(card)], 0, False)
        return (play for play in leads if play.cards & holding)

    def _board(self, revolution: bool) -> Position:
        """The table once the pile has cleared."""
        if revolution not in self._boards:
            now = self._position
            board = self._boards[revolution] = Position(now.rules, [], 0, (), now.unseen, now.still_in)
            board.revolution = board.reversed = revolution
        return self._boards[revolution]


def _shed(position: Position, play: Play) -> int:
    """How many more cards a play rids its hand of, at the least."""
    owed = (owes(position, play) for _, owes in position.rules.owes)
    return sum(cards for kind, cards in owed if kind is not Kind.NAMED)


MOST_CARDS = 14
_MOST_POSITIONS = 4000


class _TooBig(Exception):
    pass


def winning_moves(position: Position, seat: int, moves: list[Play | None]) -> list[Play | None]:
    """The moves that beat the one rival left, whatever they do. Empty if there is too much to try."""
    if (
        position.still_in.bit_count() != 2
        or sum(map(size, position.hands)) > MOST_CARDS
        or position.rules.owes
    ):
        return []
    rival = (position.still_in & ~(1 << seat)).bit_length() - 1
    solved: dict[object, bool] = {}

    def wins_after(before: Position, mover: int, move: Play | None) -> bool:
        now = before.copy()
        make_move(now, mover, move)
        if (turn := now.turn) is None:
            return now.out.index(seat) < now.out.index(rival)
        key = (*now.hands, turn, now.pile, now.owner, now.in_a_row, now.locks, now.locked_out, now.passed)
        key += (now.reversed, now.revolution)
        if key not in solved:
            if len(solved) > _MOST_POSITIONS:
                raise _TooBig
            replies = [*legal_plays(now, now.hands[turn], every=True), *[None] * bool(now.pile)]
            other = rival if turn == seat else seat
            completions = plays_out_of_turn(now, other, now.hands[other])
            # A completion that suits the seat that waits is taken to come first.
            if any(wins_after(now, other, play) == (other == seat) for play in completions):
                solved[key] = other == seat
            else:
                solved[key] = (any if turn == seat else all)(
                    wins_after(now, turn, reply) for reply in replies
                )
        return solved[key]

    if size(position.unseen & position.rules.shapes.wilds) > 2:
        return []
    try:
        return [move for move in moves if wins_after(position, seat, move)]
    except _TooBig:
        return []
