"""This module follows a round of the contest from the referee's tables, as one seat sees it.

The contest allows two moves that `uecda` lacks: a pass on a lead, and a joker beyond the end of a run. After
either, or any other disagreement, the board is set to what the referee shows, and play goes on.
"""

from benchmarks.contest_tables import SEATS, Table
from engine.cards import Hand, hand_of
from engine.events import Event, Kind, Log, Transfer
from engine.moves import PASS, IllegalMove, Move, Verb
from engine.options import PRESETS
from engine.players.endgame import BLANK
from engine.plays import Play
from engine.position import Debt, Position
from engine.printed_cards import Cards
from engine.round import step
from engine.rulebook import rulebook
from engine.sets_and_runs import readings
from engine.views import PublicView, SeatView


class ContestRound:
    """This is what one seat knows of a round. It never guesses at a hidden card."""

    def __init__(self, dealt: Table, player: int) -> None:
        """Begin with the round's first table. It has any tribute to this seat, and any that it must pay."""
        rules, previous = rulebook(PRESETS["uecda"], SEATS), dealt.previous
        self.board = Position(rules, [], 0, previous, rules.deck, (1 << SEATS) - 1)
        self.seat, self._hand, self._counts = dealt.seat_of(player), dealt.cards, dealt.counts
        self.lost_track = False
        """The board has had to be set right at least once."""
        self._log = Log()
        self._pile: Play | None = None
        """This is the last play that the referee showed, or None if our rules cannot read it."""
        self._passed = 0
        """By the referee's rules, these seats have passed since the pile cleared."""
        self._returns = [
            Debt(Kind.RETURNED, previous[place], 2 - place, previous[-1 - place])
            for place in range(2 if previous else 0)
        ]
        for debt in self._returns:
            assert debt.to is not None
            # The referee does not say which of a seat's cards came as tribute.
            paid = rules.weakest_first(self._hand)[-debt.cards :] if debt.to == self.seat else []
            self._hand -= hand_of(paid)
            self._hand_over(Transfer(Kind.PAID_TRIBUTE, debt.to, debt.seat, hand_of(paid)), debt.cards)
        self.board.debts = tuple(self._returns)
        self.board.turn = previous[0] if previous else None

    def view(self) -> SeatView:
        public = PublicView(self.board.copy(), tuple(self._counts), tuple(self._log.events))
        return SeatView(public, self.seat, Cards(self._hand), tuple(self._log.transfers))

    def _hand_over(self, transfer: Transfer, count: int) -> None:
        self._counts[transfer.giver] -= count
        self._counts[transfer.taker] += count
        self._log.events.append(Event(transfer.kind, transfer.giver, number=count, to=transfer.taker))
        if self.seat in (transfer.giver, transfer.taker):
            self._log.transfers.append(transfer)

    def _end_exchange(self, hand: Hand) -> None:
        """Note the returns. Those of this seat are the difference between its hand before and after them."""
        for debt in self.board.debts:
            assert debt.to is not None
            self._hand_over(Transfer(Kind.RETURNED, debt.seat, debt.to, hand ^ self._hand), debt.cards)
        self.board.debts = ()

    def see_turn(self, table: Table) -> None:
        """Take in the table that comes before each move, and set the board right if it disagrees."""
        board = self.board
        if board.debts or not self._log.events:
            self._end_exchange(table.cards)
            board.turn = table.turn
        self._hand, self._counts = table.cards, table.counts
        if table.leads and (self._pile or self._passed >> table.turn & 1):
            self._pile, self._passed = None, 0
        # The referee lifts a lock under a lone joker. We keep it, but the same answers are legal either way.
        locked = bool(board.locks and board.pile and not board.pile.jokers_alone)
        ours = board.turn, board.pile is None, board.revolution, locked
        if ours != (table.turn, table.leads, table.revolution, table.locked):
            self._set_right(table)

    def _set_right(self, table: Table) -> None:
        board, self.lost_track = self.board, True
        if table.leads and board.pile:
            self._log.events.append(Event(Kind.CLEARED, table.turn))
        board.turn, board.locks = table.turn, ()
        board.revolution = board.reversed = table.revolution
        board.pile = board.beaten = None if table.leads else self._pile
        board.passed, board.locked_out = 0, self._passed & ~(1 << table.turn)
        if table.locked and (pile := board.pile):
            board.locks = tuple(lock for _, starts in board.rules.lock if (lock := starts(board, pile)))

    def see_move(self, table: Table) -> None:
        """Take in the table that comes after each move, which shows the pile."""
        board, seat = self.board, table.turn
        left = table.counts[seat]
        cards = table.cards if left < self._counts[seat] else 0
        if cards:
            self._pile = (
                next(iter(readings(board.rules.shapes, faces)), None) if (faces := table.faces()) else None
            )
        else:
            self._passed |= 1 << seat
        # No rule looks at the cards that a seat keeps, so any one card can stand for them.
        board.hands = [BLANK if count else 0 for count in table.counts]
        board.hands[seat] += cards
        try:
            step(board, seat, Move(Verb.PLAY, tuple(table.faces())) if cards else PASS, self._log)
        except IllegalMove:
            self.lost_track = True
            if cards:
                board.unseen -= cards
                board.owner, board.pile = seat, self._pile
            if not left:
                board.still_in &= ~(1 << seat)
                board.out += (seat,)
        board.hands, self._counts = [], table.counts

    def points(self) -> float:
        """Return the seat's points. If the referee ends a stalled round, those still in share the rest."""
        if self.seat in self.board.out:
            return SEATS - self.board.out.index(self.seat)
        return (self.board.still_in.bit_count() + 1) / 2
