"""A belief says where the cards that a seat cannot see probably lie, and guesses whole deals.

What is certain comes from the cards that the seat gave and took. The rest comes from the network, which deals
the hidden cards one at a time. Each goes to a hand with odds that are its free room times a learned factor.
"""

from dataclasses import dataclass, field
from functools import cached_property
from random import Random

import numpy as np

from engine.cards import (
    CARDS,
    JOKER,
    ONE,
    SUITS,
    Card,
    Hand,
    cards_in,
    holds,
    rank_of,
    size,
    suit_of,
    whole_ranks,
)
from engine.events import Event, Kind
from engine.players.network import Array, at_least
from engine.players.network.history import History
from engine.players.network.inputs import title
from engine.players.network.layers import belief_shift, belief_start, floats, shipped_weights
from engine.players.network.rule_effects import CLEARER, effects_of
from engine.rulebook import Rulebook
from engine.views import SeatView

RULED_OUT = -40.0
"""This is added to a rival's logit for a card that they cannot hold."""


@dataclass
class Rival:
    """This is what is certain about one hidden hand. `room` counts its cards that are not known."""

    room: int
    known: Hand = 0
    ruled_out: set[Card] = field(default_factory=set)


class Belief:
    """This is one seat's belief about the hidden hands."""

    def __init__(self, view: SeatView) -> None:
        self._view, board = view, view.public.board
        self._rules = board.rules
        rivals = {seat: Rival(count) for seat, count in enumerate(view.counts) if seat != view.seat}
        _follow_handovers(view, rivals)
        hidden = board.unseen - view.hand
        for event in view.events:
            if event.kind is Kind.NAMED:  # No hand can hold a card of a purged rank.
                hidden &= ~whole_ranks(cards_in(event.cards))
        for rival in rivals.values():
            if size(rival.known) > rival.room or not holds(hidden, cards_in(rival.known)):
                rival.known = 0
            hidden -= rival.known
            rival.room -= size(rival.known)
        self._known = [
            rivals[seat].known if seat in rivals else view.hand for seat in range(len(view.counts))
        ]
        self.rivals = {seat: rival for seat, rival in rivals.items() if rival.room}
        """These are the rivals who hold a card that is not known."""
        ruled_out = {card for rival in self.rivals.values() for card in rival.ruled_out}
        strongest_first = self._rules.weakest_first(hidden, board.revolution)[::-1]
        self.cards = sorted(strongest_first, key=lambda card: card not in ruled_out)
        """These are the hidden cards in the order in which they are dealt.

        Those that a rival cannot hold come first, while the other hands still have room for them.
        """
        rooms = [rival.room for rival in self.rivals.values()]
        self.rooms = np.array([*rooms, len(self.cards) - sum(rooms)])
        """This has each rival's room, and last the number of cards set aside or dropped face down."""

    @property
    def certain(self) -> bool:
        """Say whether there is only one way that the cards can lie."""
        return not self.rivals or int(self.rooms[0]) == len(self.cards)

    def deals(self, count: int, rng: Random) -> list[tuple[Hand, ...]]:
        """Guess some deals, each with a hand for every seat."""
        holders = self._holders(count, rng).tolist() if not self.certain else [[0] * len(self.cards)] * count
        deals = []
        for by_card in holders:
            dealt = [0] * len(self.rooms)
            for card, holder in zip(self.cards, by_card, strict=True):
                dealt[holder] += ONE[card]
            guessed = dict(zip(self.rivals, dealt, strict=False))
            deals.append(tuple(known + guessed.get(seat, 0) for seat, known in enumerate(self._known)))
        return deals

    def _holders(self, count: int, rng: Random) -> Array:
        """Deal the hidden cards `count` times side by side. Return each card's index in `rooms`, by deal."""
        weights, (start, logits) = shipped_weights(), self._start
        noise = np.random.default_rng(rng.getrandbits(64)).exponential(
            size=(len(self.cards), count, 1 + len(start))
        )
        rooms, deals = np.tile(self.rooms, (count, 1)), np.arange(count)
        states = np.zeros((count, len(self.rooms), start.shape[1]), np.float32)
        states[:, :-1] = start
        holders = []
        for slot, waits in zip(self.slots_of(self.cards), noise, strict=True):
            odds = rooms.astype(float)
            odds[:, :-1] *= np.exp(logits[:, slot] + belief_shift(weights, states[:, :-1], slot), dtype=float)
            # The first of several exponential waits to end is a sample in proportion to their rates.
            holders.append(holder := (odds / waits).argmax(1))
            rooms[deals, holder] -= 1
            states[deals, holder] += weights["belief_dealt"][slot]
        return np.array(holders).T

    @cached_property
    def _start(self) -> tuple[Array, Array]:
        features, shares = (
            self.features(History(self._rules, self._view.events)),
            self.rooms / self.rooms.sum(),
        )
        states, logits = belief_start(shipped_weights(), floats(features), floats(shares[:-1]))
        return states, logits + RULED_OUT * self.ruled_out()

    @cached_property
    def _slots(self) -> Array:
        steps = effects_of(self._rules).steps[self._view.public.board.revolution]
        return np.array([steps[rank_of(card)] * len(SUITS) + suit_of(card) for card in CARDS])

    def slots_of(self, cards: list[Card]) -> Array:
        """Number cards as the network does: by their strength in the lasting order, and then by suit."""
        slots: Array = self._slots[cards]
        return slots

    def _counted(self, cards: list[Card]) -> Array:
        return np.bincount(self.slots_of(cards), minlength=len(CARDS))

    def ruled_out(self) -> Array:
        """Return a row for each rival, which says for each slot whether they cannot hold its card."""
        return np.array([self._counted(list(rival.ruled_out)) for rival in self.rivals.values()])

    def features(self, history: History) -> Array:
        """Return the network's inputs, with a row for each rival."""
        board, effects = self._view.public.board, effects_of(self._rules)
        seats, rooms, order = list(self.rivals), self.rooms[:-1], int(board.revolution)
        ranks = np.append(effects.ranks[order], rank_of(JOKER)).astype(np.uint16)
        titles = np.array([title(board.previous, seat) for seat in seats]) * (
            self._rules.options.exchange != "off"
        )
        distances = (np.array(seats) - self._view.seat) * board.direction % self._rules.seats
        table = np.concatenate([
            self._counted(self.cards),
            effects.kinds[order, :, 1] >= CLEARER,
            effects.stages[:, 0],
            at_least(np.array(len(seats)), 2, 3, 4, 6),
            at_least(np.array(len(self.cards)), 6, 10, 15, 22, 30, 50),
            [order, board.pile is None, bool(board.debts), self.rooms[-1] > 0],
        ])  # fmt: skip
        features = (
            (history.of_seats(seats)[..., None] >> ranks & 1).reshape(len(seats), -1),
            [self._counted(cards_in(rival.known)) for rival in self.rivals.values()],
            self.ruled_out(),
            at_least(rooms, 2, 3, 4, 5, 6, 7, 8, 10, 12, 15).T,
            at_least(titles, 1, 2, 3, 4, 5).T,
            at_least(distances, 2, 3, 4).T,
            np.tile(table, (len(seats), 1)),
        )
        return np.concatenate(features, 1, dtype=np.uint8, casting="unsafe")


def _follow_handovers(view: SeatView, rivals: dict[int, Rival]) -> None:
    """Note which cards each rival must hold, and cannot hold, from those that this seat gave and took."""
    transfers = iter(view.transfers)
    for event in view.events if view.transfers else ():
        if event.to is not None:
            cards = next(transfers).cards if view.seat in (event.seat, event.to) else 0
            _see_handover(view.public.board.rules, event, cards, rivals.get(event.seat), rivals.get(event.to))
        elif event.kind in (Kind.PLAYED, Kind.DISCARDED, Kind.PURGED) and event.seat in rivals:
            _see_cards_go(rivals[event.seat], event.play.cards if event.play else event.cards)


def _see_handover(
    rules: Rulebook, event: Event, cards: Hand, giver: Rival | None, taker: Rival | None
) -> None:
    """Note that cards changed hands. `cards` is empty unless this seat saw them."""
    if taker:
        taker.known += cards
        if not cards:
            taker.ruled_out.clear()
    if giver and cards:
        _see_cards_go(giver, cards)
        giver.ruled_out |= _ruled_out(rules, event.kind, cards)
    elif giver:
        # The known cards may have gone. Any that stayed are then hidden again, so they are not ruled out.
        giver.ruled_out -= set(cards_in(giver.known))
        giver.known = 0


def _ruled_out(rules: Rulebook, kind: Kind, handed: Hand) -> set[Card]:
    """Return the cards that a seat cannot hold, because it would have had to hand them over instead."""
    order, cards = rules.weakest_first(rules.deck), rules.weakest_first(handed)
    if kind is Kind.PAID_TRIBUTE:
        return set(order[order.index(cards[0]) :]) - {cards[0]}
    if kind is Kind.RETURNED and rules.options.exchange == "weakest":
        return set(order[: order.index(cards[-1])])
    return set()


def _see_cards_go(rival: Rival, cards: Hand) -> None:
    for card in cards_in(cards):
        if holds(rival.known, [card]):
            rival.known -= ONE[card]
