"""What a move does, worked out by the referee, which shares no code with the engine."""

from copy import copy
from functools import cached_property

from tests.engine.referee import Referee
from tests.engine.referee_plays import itself, less, rank_of, spell

_LOCKS = ("suit_lock", "number_lock")


def copied(referee):
    twin = copy(referee)
    twin.__dict__ = {
        key: copy(value) if isinstance(value, list) else value for key, value in vars(twin).items()
    }
    twin.hands, twin.effects = [*map(list, referee.hands)], copy(referee.effects)
    if twin.effects:
        twin.effects.choices = [*twin.effects.choices]
    return twin


def refereed(record):
    referee = Referee(record)
    for move in record["moves"]:
        referee.move(move)
    return referee


def cards_of(play):
    return sorted(part.card for part in play)


class Made:
    """A seat's move, made on a copy of the referee. A play may be given as the referee's own."""

    def __init__(self, before, seat, move):
        self.before, self.seat, self.after = before, seat, copied(before)
        self.move = move if isinstance(move, str) else spell(move)
        self.verb, *self.words = self.move.split()
        if self.verb in ("pass", "give", "discard", "name"):
            self.play = ()
            self.after.move(f"{seat} {self.move}")
        else:
            self.play = before.judge(move.split()) if isinstance(move, str) else move
            self.after.play(seat, self.play)
        self.hand = before.hands[seat]
        named = [card for card in self.hand if rank_of(card) in self.words]
        self.gone = cards_of(self.play) or sorted(named if self.verb == "name" else self.words)
        self.left = sorted(less(self.hand, self.gone))
        self.unseen = less(before.unseen, self.hand)
        self.rivals = {other: len(hand) for other, hand in enumerate(before.hands) if hand and other != seat}

    def facing(self, turn):
        table = copied(self.after)
        table.turn, table.must_match = turn, False
        return table

    @cached_property
    def answers(self):
        plays = (
            self.facing(None).legal_plays(self.unseen, one_choice_of_wilds=True) if self.after.pile else ()
        )
        return [play for play in plays if len(play) <= max(self.rivals.values())]

    @cached_property
    def answering(self):
        assert all(len(play) == 1 for play in self.answers)
        return [card for card in self.unseen if (itself(card),) in self.answers]

    @property
    def clears(self):
        return not self.after.pile and self.after.turn == self.seat

    @property
    def wins(self):
        return not self.after.owed and (self.clears or not self.answers)

    @property
    def fouls(self):
        return self.seat in self.after.bottom

    @property
    def locks(self):
        return any(getattr(self.after, lock) and not getattr(self.before, lock) for lock in _LOCKS)

    @property
    def waiting(self):
        return [self.rivals[seat] for seat in self.after.waiting() if seat != self.seat]

    @cached_property
    def leading(self):
        """The table if this seat led next, and the others kept their cards."""
        table = copied(self.before)
        table.empty_pile()
        table.turn, table.owed, table.must_hold, table.revolution = self.seat, [], None, self.after.revolution
        table.hands[self.seat], table.unseen = self.left, self.after.unseen
        if self.verb == "give":
            table.hands = [hand or mine for hand, mine in zip(self.after.hands, table.hands, strict=True)]
        return table

    def moves(self, table, cards=None):
        plays = table.legal_plays(table.hands[self.seat] if cards is None else cards)
        return [Made(table, self.seat, play) for play in plays if cards is None or len(play) == len(cards)]

    def leads(self, cards=None):
        assert not less(cards or [], self.left)
        return self.moves(self.leading, cards)

    def follow_ups(self, cards=None):
        assert not less(cards or [], self.left)
        return self.moves(self.facing(self.seat), cards)

    @cached_property
    def choices(self):
        return self.moves(self.before)

    def strength(self, card):
        return self.leading.strength(rank_of(card))

    def is_group(self, cards):
        return len(cards) > 1 and not less(cards, self.hand) and any(self.before.plays(cards, len(cards)))

    def splits(self, group):
        return self.is_group(group) and bool(less(group, self.left)) and less(group, self.left) != group

    def splits_any(self):
        sizes = range(2, len(self.hand) + 1)
        return any(
            self.splits(cards_of(play)) for size in sizes for play in self.before.plays(self.hand, size)
        )

    def beats_nothing(self, card):
        table = copied(self.leading)
        purged = self.words if self.verb == "name" else []  # Any that are still unseen were set aside.
        for other in [card for card in less(self.after.unseen, self.left) if rank_of(card) not in purged]:
            table.pile, table.in_row = (itself(other),), 1
            if not table.fault((itself(card),)):
                return False
        return True

    def empties_in(self, most, cards=None):
        cards = self.left if cards is None else cards
        if not cards or most < 1:
            return not cards
        first = min(cards, key=self.strength)
        plays = {tuple(cards_of(play)) for play in self.leading.legal_plays(cards) if first in cards_of(play)}
        return any(self.empties_in(most - 1, less(cards, play)) for play in sorted(plays, key=len)[::-1])

    def runs_out(self, plays):
        if not plays:
            return not self.left and not self.fouls
        return self.wins and any(lead.runs_out(plays[1:]) for lead in self.leads(plays[0]))

    def gains(self):
        """For each card that is left, whether a revolution moved it up or down from the middle."""
        assert self.after.revolution != self.before.revolution
        order = self.before.order[:: -1 if self.after.revolution else 1]
        return [2 * order.index(rank_of(card)) + 1 - len(order) for card in self.left if card != "JK"]
