"""This module finds certain wins near the end of a round.

`WaysOut` looks for a sure way out: plays that each keep the lead however the unseen cards lie, and then a
fair finish. It reads no rival's hand. `winning_moves` solves a round exactly once only two hands are left.
"""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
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
from engine.players.decisions import equivalence_key
from engine.players.fouls import is_foul, leads_to_foul
from engine.plays import Play
from engine.position import Position
from engine.round import weakest_payment
from engine.turns import make_move, pay

BLANK = ONE[JOKER]
"""This card stands in for a hand whose cards do not matter. It is a joker, so no purge can take it."""


def after_move(position: Position, seat: int, hand: Hand, move: Play | None) -> Position:
    """Return the position just after a play or a pass. Any debt that it causes is still owed."""
    after = position.copy()
    after.hands = [BLANK] * position.rules.seats
    if not position.still_in >> position.owner & 1:
        after.hands[position.owner] = 0
    after.hands[seat] = hand
    make_move(after, seat, move)
    return after


def next_turn(position: Position, seat: int, hand: Hand, move: Play | None) -> Position:
    """Return the position in which the next seat acts, if any debt is paid with the weakest cards."""
    after = after_move(position, seat, hand, move)
    while after.debts:
        debt = after.debts[0]
        pay(after, debt, hand_of(weakest_payment(after, after.hands[seat], debt)))
    return after


def cards_held(position: Position, seat: int, rivals: Sequence[int]) -> dict[int, int]:
    """Map each rival's seat to the number of cards that they hold."""
    seats = (other for other in range(position.rules.seats) if position.still_in >> other & 1)
    return dict(zip((other for other in seats if other != seat), rivals, strict=True))


def answers(position: Position, cards: Hand, most: int) -> Iterator[Play]:
    """Yield the plays from `cards` that could go on the pile and have at most `most` cards."""
    if position.pile and position.pile.size > most:
        plays = (play for _, find in position.rules.privileged for play in find(position, cards))
        return (play for play in plays if play.size <= most)
    return (play for play in legal_plays(position, cards) if play.size <= most)


def keeps_lead(after: Position, seat: int, others: Hand, held: dict[int, int]) -> bool:
    """Say whether a seat that has just played will lead next, however the cards `others` lie.

    It may change the position `after`.
    """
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
"""The search gives up after this many hands, since wild cards can split one in thousands of ways."""


def goes_out(position: Position, seat: int, hand: Hand, play: Play) -> bool:
    """Say whether a play is a fair finish, by itself or with the gift, discard or purge that it causes."""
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
    """This searches for one seat's sure way out. Only its first play and its last may start a revolution."""

    def __init__(self, position: Position, seat: int, others: Hand, held: dict[int, int]) -> None:
        self._position, self._seat, self._others, self._held = position, seat, others, held
        self._boards: dict[bool, Position] = {}
        self._sure: dict[tuple[str, bool], bool] = {}
        self._known: dict[tuple[Hand, int, bool], bool] = {}

    def first_play(self, hand: Hand, plays: Iterable[Play]) -> Play | None:
        """Return the first of the plays that begins a sure way out, or None if none does."""
        for play in plays:
            after = after_move(self._position, self._seat, hand, play)
            if keeps_lead(after, self._seat, self._others, self._held) and self._from_lead(
                hand - play.cards, after.revolution
            ):
                return play
        return None

    def _from_lead(self, hand: Hand, revolution: bool) -> bool:
        """Say whether a hand that has the lead is sure to go out."""
        board = self._board(revolution)
        for last in self._leads(hand):
            if not is_foul(board, last) and self._clears(hand - last.cards, _shed(board, last), revolution):
                return True
        return False

    def _clears(self, hand: Hand, spare: int, revolution: bool) -> bool:
        """Say whether leads that nobody can beat can use up a hand, apart from `spare` cards."""
        if size(hand) <= spare:
            return True
        key = hand, spare, revolution
        if key not in self._known and len(self._known) < _MOST_HANDS:
            # The lowest card has to go in some play, so only the plays that hold it are tried.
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
        """Return the position once the pile has cleared, with no hands in it."""
        if revolution not in self._boards:
            now = self._position
            board = self._boards[revolution] = Position(now.rules, [], 0, (), now.unseen, now.still_in)
            board.revolution = board.reversed = revolution
        return self._boards[revolution]


def _shed(position: Position, play: Play) -> int:
    """Count the further cards that a play is sure to let its seat give or discard."""
    owed = (owes(position, play) for _, owes in position.rules.owes)
    return sum(cards for kind, cards in owed if kind is not Kind.NAMED)


MOST_CARDS = 22
"""A round is solved only if the last two hands hold at most this many cards together."""
_MOST_POSITIONS = 8000


class _TooBig(Exception):
    """The solver has met more positions than it may try."""


def winning_moves(position: Position, seat: int, moves: list[Play | None]) -> Iterator[Play | None]:
    """Yield the moves that beat the one rival left, whatever the rival does.

    It stops early if the position is too large to solve.
    """
    if (
        position.still_in.bit_count() != 2
        or sum(map(size, position.hands)) > MOST_CARDS
        or position.rules.owes
        or size(position.unseen & position.rules.shapes.wilds) > 2
    ):
        return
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
            replies: list[Play | None] = [*_distinct_plays(now, now.hands[turn])]
            if now.pile:
                replies.append(None)
            other = rival if turn == seat else seat
            completions = plays_out_of_turn(now, other, now.hands[other])
            # The waiting seat is assumed to complete a four first, if that wins for it.
            if any(wins_after(now, other, play) == (other == seat) for play in completions):
                solved[key] = other == seat
            else:
                wins = (wins_after(now, turn, reply) for reply in replies)
                solved[key] = any(wins) if turn == seat else all(wins)
        return solved[key]

    with suppress(_TooBig):
        yield from (move for move in moves if wins_after(position, seat, move))


def _distinct_plays(position: Position, hand: Hand) -> list[Play]:
    """List a hand's plays, with one for all that differ only in unused suits. The largest come first."""
    plays = {equivalence_key(position.rules, play): play for play in legal_plays(position, hand, every=True)}
    return sorted(plays.values(), key=lambda play: -play.size)
