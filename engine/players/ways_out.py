"""A sure way out: plays that each keep the lead however the unseen cards lie, and then a fair finish."""

from collections.abc import Iterable
from itertools import islice

from engine.cards import JOKER_RANK, ONE, Card, Hand, by_rank, cards_in, mask_of, rank_of, size
from engine.events import Kind
from engine.players.foresight import BLANK, after_move, keeps_lead
from engine.players.fouls import is_foul, leads_to_foul
from engine.plays import Play
from engine.position import Position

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
