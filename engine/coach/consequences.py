"""This module works out what one move would do, as far as its seat can know."""

from dataclasses import replace
from functools import cached_property

from engine.cards import JOKER, ONE, Card, Hand, cards_in, hand_of, holds, mask_of, rank_of, size, whole_ranks
from engine.coach.reasons import Basis
from engine.events import Kind, Log
from engine.legality import can_answer, fault_in, judge, legal_plays
from engine.moves import Move, Verb, move_of
from engine.players.fouls import is_foul
from engine.players.planning import planner
from engine.plays import Face, Play, play_of
from engine.position import Position
from engine.printed_cards import Cards
from engine.turns import make_pass, make_play
from engine.views import PublicView, SeatView

_LONGEST_WAY_OUT = 4


class Consequences:
    """These are the consequences of a legal move of the seat to act. Each is worked out when first needed.

    `gone` holds the cards that leave the hand, and `left` holds those that stay.
    """

    def __init__(self, view: SeatView, move: Move, play: Play | None = None) -> None:
        self.view, self.move, self.board = view, move, view.public.board
        self.rules = self.board.rules
        self.play = play or (judge(self.board, view.hand, move.faces) if move.verb is Verb.PLAY else None)
        cards = [face.card for face in move.faces]
        self._named = whole_ranks(cards) if move.verb is Verb.NAME else 0
        self.gone: Hand = view.hand & self._named if self._named else hand_of(cards)
        self.left: Hand = view.hand - self.gone
        self.unseen: Hand = self.board.unseen - view.hand

    @classmethod
    def of(cls, view: SeatView, play: Play) -> "Consequences":
        return cls(view, move_of(play), play)

    @property
    def still_out(self) -> Hand:
        """Return the cards that rivals may hold afterwards, with any given and without any purged."""
        return self.unseen + self.gone if self.move.verb is Verb.GIVE else self.unseen & ~self._named

    @cached_property
    def _made(self) -> tuple[Position, Log]:
        # No rule looks into another seat's hand, so any one card can stand for each of those.
        hands = [ONE[0] if count else 0 for count in self.view.public.counts]
        hands[self.view.seat] = self.view.hand
        position, log = self.view.public.position_with(hands), Log()
        if self.play:
            make_play(position, self.view.seat, self.play, log)
        elif self.move.verb is Verb.PASS:
            make_pass(position, self.view.seat, log)
        return position, log

    @property
    def after(self) -> Position:
        """Return the position after a play or a pass. For a payment, it is the position before."""
        return self._made[0]

    def seats_that(self, kind: Kind) -> list[int]:
        """List the seats of the events of this kind that the move causes."""
        return [event.seat for event in self._made[1].events if event.kind is kind]

    @property
    def fouls(self) -> bool:
        return self.view.seat in self.seats_that(Kind.DEMOTED)

    @property
    def clears(self) -> bool:
        """Say whether the pile clears at once, and this seat leads."""
        return self.seats_that(Kind.CLEARED) == [self.view.seat]

    @property
    def flips(self) -> bool:
        """Say whether the move starts or ends a revolution."""
        return self.after.revolution != self.board.revolution

    @property
    def locks(self) -> bool:
        return len(self.after.lasting_locks()) > len(self.board.lasting_locks())

    @property
    def stays(self) -> bool:
        """Say whether the play stays on the pile to be answered, with no debt to pay first."""
        return bool(self.play and self.left and self.after.pile == self.play and not self.after.debts)

    @cached_property
    def open_pile(self) -> Position:
        """Return the position after the move, without any lock that binds only the next seat."""
        position = self.after.copy()
        position.locks, position.turn = position.lasting_locks(), None
        return position

    @cached_property
    def answers(self) -> list[Play]:
        """List the answers that the unseen cards could make, and that some rival has enough cards for."""
        if self.after.pile is None:
            return []
        longest = max(self.view.rivals)
        return [play for play in legal_plays(self.open_pile, self.unseen) if play.size <= longest]

    @cached_property
    def answering_cards(self) -> list[Card]:
        """List the unseen cards that answer a single, weakest first. It is empty if any answer is longer."""
        if any(play.size > 1 for play in self.answers):
            return []
        cards = self.unseen & mask_of(play.faces[0].card for play in self.answers)
        return self.rules.weakest_first(cards, self.after.reversed)

    @property
    def wins(self) -> bool:
        """Say whether the play is sure to give this seat the lead."""
        return bool(self.play) and not self.after.debts and (self.clears or not self.answers)

    @cached_property
    def basis(self) -> Basis | None:
        """Return what makes the play harder to answer than its rank suggests, if anything does."""
        if self.after.pile is None:
            return Basis.CLEARS if self.play and self.clears else None
        if locks := self.open_pile.locks:
            unlocked = self.open_pile.copy()
            unlocked.locks = ()
            longest = max(self.view.rivals)
            if any(
                play.size <= longest and fault_in(self.open_pile, play)
                for play in legal_plays(unlocked, self.unseen)
            ):
                return Basis.SUIT_LOCK if [lock.rule for lock in locks] == ["suit_lock"] else Basis.LOCK
        if self.after.reversed != self.board.reversed:
            return Basis.TURNS_ORDER
        if self.answers:
            return None
        if can_answer(self.open_pile, self.unseen):
            return Basis.SHORT_HANDS
        return Basis.BETTER_CARDS_GONE if can_answer(self.open_pile, self.rules.deck - self.gone) else None

    @property
    def play_strength(self) -> int:
        assert self.play is not None
        return self.board.strength(self.play)

    @property
    def spends_strongest(self) -> bool:
        """Say whether every card that goes outranks every card that stays."""
        gone, left = (list(map(self.strength, cards_in(cards))) for cards in (self.gone, self.left))
        return bool(gone and left) and not self.flips and min(gone) > max(left)

    @cached_property
    def follow_ups(self) -> list["Consequences"]:
        """List the seat's own answers to its play, should its turn come round again, weakest first."""
        board = self.open_pile.copy()
        board.turn, board.hands = self.view.seat, []
        view = self._view_of(board)
        return [Consequences.of(view, play) for play in sorted(view.plays(), key=board.strength)]

    @property
    def winning_follow_up(self) -> Hand:
        """Return cards that are left, that go on this play, and that nobody could beat, or else 0."""
        top = max(map(self.after.strength, self.answers), default=0)
        for up in self.follow_ups:
            natural = up.play and not up.play.stand_ins and up.after.pile in (None, up.play)
            if natural and up.play_strength >= top and up.wins and not (up.fouls or up.split):
                return up.gone
        return 0

    @property
    def shortest_to_answer(self) -> int:
        """Return the fewest cards held by a rival who may yet answer, or 0 if none may."""
        waiting = self.after.still_in & ~(self.after.passed | self.after.locked_out | 1 << self.view.seat)
        counts = enumerate(self.view.public.counts)
        return min((count for seat, count in counts if waiting >> seat & 1), default=0)

    @cached_property
    def next_lead(self) -> SeatView:
        """Return the view that this seat would have if it led next with the cards that are left."""
        board, seat = self.after.copy(), self.view.seat
        board.debts = ()
        while board.pile and board.turn is not None:
            make_pass(board, board.turn)
        board.turn, board.opening_card, board.hands = seat, 0, []
        return self._view_of(board)

    def _view_of(self, board: Position) -> SeatView:
        counts = list(self.view.public.counts)
        counts[self.view.seat] = size(self.left)
        board.unseen = self.still_out + self.left
        if (debt := self.view.debt) and debt.to is not None:
            counts[debt.to] += debt.cards
        return replace(self.view, public=PublicView(board, tuple(counts), ()), hand=Cards(self.left))

    @cached_property
    def leads(self) -> list["Consequences"]:
        """List each lead that the remaining cards make, the longest first and then the strongest."""
        view = self.next_lead
        plays = sorted(view.plays(), key=lambda play: (-play.size, -view.public.board.strength(play)))
        return [Consequences.of(view, play) for play in plays]

    @cached_property
    def groups(self) -> list["Consequences"]:
        """List the remaining leads that break up no set or run."""
        plan = planner(self.rules).plan(self.left)
        whole, grouped = {group.cards for group in plan}, sum(group.cards for group in plan)
        alone = {ONE[card] for card in cards_in(self.left - grouped)}
        return [lead for lead in self.leads if lead.gone in whole or lead.gone in alone]

    @cached_property
    def winner(self) -> "Consequences | None":
        """Return a remaining lead that nobody could beat, with as few cards as will do."""
        return next((lead for lead in reversed(self.leads) if lead.wins and not lead.fouls), None)

    @property
    def one_play_left(self) -> bool:
        """Say whether all the remaining cards make one play, which is a fair finish."""
        board = self.next_lead.public.board
        return any(play.cards == self.left and not is_foul(board, play) for play in self.next_lead.plays())

    @property
    def only_fouls_left(self) -> bool:
        board = self.next_lead.public.board
        return bool(self.left) and all(is_foul(board, play) for play in self.next_lead.plays())

    def way_out(self, most: int = _LONGEST_WAY_OUT) -> list[Hand]:
        """List the plays that would then empty the hand with no chance of an answer, if there are any."""
        if not self.wins or not self.left:
            return []
        if self.one_play_left:
            return [self.left]
        if self.plays_left > most:
            return []
        ways = ([lead.gone, *rest] for lead in self.groups if most > 1 and (rest := lead.way_out(most - 1)))
        return next(ways, [])

    @property
    def plays_left(self) -> int:
        return len(planner(self.rules).plan(self.left))

    @cached_property
    def split(self) -> Hand:
        """Return a set or a run that this move breaks up, or 0.

        A play that saves a turn breaks nothing up.
        """
        plan = planner(self.rules).plan(self.view.hand)
        if self.play and self.plays_left < len(plan):
            return 0
        for group in sorted(plan, key=lambda group: -group.size):
            cards = cards_in(group.cards)
            if self.left & mask_of(cards) and not holds(self.left, cards):
                return group.cards
        return 0

    @property
    def wilds(self) -> list[Card]:
        """List the jokers and stand-ins in the play."""
        faces = self.play.faces if self.play else ()
        return [face.card for face in faces if face.as_rank is not None or face.card == JOKER]

    def in_order(self, cards: Hand) -> list[Card]:
        """Sort cards weakest first, in the order that will hold once the pile has cleared."""
        return self.rules.weakest_first(cards, self.after.revolution)

    def strength(self, card: Card) -> int:
        return self.rules.strengths[self.after.revolution][rank_of(card)]

    def stronger_after_flip(self) -> tuple[int, int]:
        """Count the remaining cards that the revolution makes stronger, and those that it makes weaker."""
        before = self.rules.strengths[self.board.revolution]
        gains = [self.strength(card) - before[rank_of(card)] for card in cards_in(self.left)]
        return sum(gain > 0 for gain in gains), sum(gain < 0 for gain in gains)

    def beats_nothing(self, card: Card) -> bool:
        """Say whether a single card beats none of the cards that rivals may hold."""
        board = self.next_lead.public.board.copy()
        board.in_a_row = 1
        for other in self.in_order(self.still_out):
            board.pile = play_of([Face(other)])
            if can_answer(board, ONE[card]):
                return False
        return True
