"""Which sets and runs a hand can make, whatever lies on the pile.

Listings are lazy, because a lead with ten wilds has half a million runs. Unless `every` is asked for, wilds
are collapsed: a play takes the cheapest ones, and in a run only where the natural card is missing.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import chain, combinations
from operator import getitem
from typing import Self

from engine.cards import (
    CARDS,
    JOKER_RANK,
    ONE,
    RANKS,
    SUITS,
    Card,
    Hand,
    Rank,
    Suit,
    by_rank,
    card_of,
    cards_in,
    hand_of,
    mask_of,
    rank_of,
    size,
)
from engine.options import Options
from engine.plays import QUAD, SHORTEST_RUN, Face, Play, play_of

_ALL_RANKS = (*RANKS, JOKER_RANK)
_FEW_WILDS = 2
"""Up to this many wilds, a holding's plays are few enough to keep."""


@dataclass(frozen=True, slots=True)
class Shapes:
    """The options that decide what counts as a set or a run."""

    order: tuple[Rank, ...]
    wilds: int
    runs: bool
    wilds_in_quads: bool
    named_suits: bool

    @classmethod
    def of(cls, options: Options) -> Self:
        wilds = mask_of(options.wilds)
        return cls(options.order, wilds, options.runs, options.wilds_in_quads, options.wilds_start_lock)

    def is_wild(self, card: Card) -> bool:
        return bool(self.wilds & ONE[card])

    def leads(self, hand: Hand, every: bool) -> Iterator[Play]:
        sets = self.sets_in(hand, _ALL_RANKS, 0, every)
        return chain(sets, self.runs_in(hand, 0, every)) if self.runs else sets

    def sets_in(self, hand: Hand, ranks: Iterable[Rank], length: int, every: bool) -> Iterator[Play]:
        """The sets of these ranks and this length, or of any length if it is 0."""
        wilds = 0 if length == 1 else hand & self.wilds
        known = _sets(wilds, length, self.wilds_in_quads, every) if wilds else _NATURAL_SETS[length]
        holdings = by_rank(hand)
        for rank in ranks:
            if holding := holdings[rank]:
                yield from known[rank][holding]

    def runs_in(self, hand: Hand, length: int, every: bool) -> Iterator[Play]:
        """The runs of this length, or of any if it is 0."""
        lanes = sum(map(getitem, _lanes(self.order), by_rank(hand)))
        wilds = hand & self.wilds
        if not wilds and not lanes & lanes >> 1 & lanes >> 2:
            return
        spare = size(wilds) if wilds else 0
        fill = _few_runs if spare <= _FEW_WILDS else _runs
        in_deck = len(self.order)
        for suit in SUITS:
            held = lanes >> 16 * suit & 0x1FFF
            if held.bit_count() + spare < (length or SHORTEST_RUN):
                continue
            for start, span in _windows(held, spare, in_deck):
                if length in (0, span):
                    ranks = self.order[start : start + span]
                    yield from fill(ranks, suit, held >> start & (1 << span) - 1, wilds, every)


class _Sets(dict[int, tuple[Play, ...]]):
    """The sets around each holding of one rank, worked out when first asked for."""

    def __init__(self, rank: Rank, wilds: Hand, length: int, wilds_in_quads: bool, every: bool) -> None:
        self._terms = rank, wilds, length, wilds_in_quads, every

    def __missing__(self, holding: int) -> tuple[Play, ...]:
        rank, wilds, length, wilds_in_quads, every = self._terms
        naturals = holding << 8 * rank
        # A wild is itself in a set of its own rank, and nothing stands in for a joker.
        spare = 0 if rank == JOKER_RANK else wilds & ~(255 << 8 * rank)
        plays = self[holding] = tuple(
            _set(rank, own, stand_ins)
            for count in range(1, size(naturals) + 1)
            for extra in range(size(spare) + 1)
            if length in (0, count + extra) and (wilds_in_quads or not extra or count + extra < QUAD)
            for own in _groups(naturals, count, True)
            for stand_ins in _groups(spare, extra, every)
        )
        return plays


@lru_cache(maxsize=64)
def _sets(wilds: Hand, length: int, wilds_in_quads: bool, every: bool) -> list[_Sets]:
    return [_Sets(rank, wilds, length, wilds_in_quads, every) for rank in _ALL_RANKS]


_NATURAL_SETS = [_sets(0, length, False, True) for length in range(len(CARDS))]
"""By length."""


def natural_sets(hand: Hand) -> Iterator[Play]:
    """Every set with no stand-in."""
    return chain.from_iterable(map(getitem, _NATURAL_SETS[0], by_rank(hand)))


def _set(rank: Rank, naturals: tuple[Card, ...], stand_ins: tuple[Card, ...]) -> Play:
    return play_of([*map(Face, naturals), *(Face(card, rank) for card in stand_ins)])


def _groups(cards: Hand, count: int, every: bool) -> list[tuple[Card, ...]]:
    """The distinct ways to take `count` of the cards, or only the cheapest, which keeps jokers back."""
    pool = cards_in(cards)
    if count > len(pool):
        return []
    return list(dict.fromkeys(combinations(pool, count))) if every else [tuple(pool[:count])]


@lru_cache(maxsize=8)
def _lanes(order: tuple[Rank, ...]) -> list[list[int]]:
    """By rank and holding: a bit for each card, at its place in the order, in a 16-bit lane for its suit."""
    suits = [sum(1 << 16 * suit for suit in SUITS if holding >> 2 * suit & 3) for holding in range(256)]
    return [[lanes << order.index(rank) if rank in order else 0 for lanes in suits] for rank in RANKS]


@lru_cache(maxsize=1 << 12)
def _windows(held: int, spare: int, ranks: int) -> tuple[tuple[int, int], ...]:
    """The start and length of each stretch of a suit that `spare` wilds could complete."""
    windows = []
    for start in range(ranks):
        for span in range(SHORTEST_RUN, ranks + 1 - start):
            own = (held >> start & (1 << span) - 1).bit_count()
            if span - own > spare:
                break
            if own:
                windows.append((start, span))
    return tuple(windows)


def _runs(ranks: tuple[Rank, ...], suit: Suit, held: int, wilds: Hand, every: bool) -> Iterator[Play]:
    """The ways to make one run; `held` has a bit for each of its cards that the hand holds."""
    wanted = [card_of(rank, suit) for rank in ranks]
    own = [card for place, card in enumerate(wanted) if held >> place & 1]
    fewest = max(1, len(wanted) - size(wilds)) if every else len(own)
    for count in range(len(own), fewest - 1, -1):
        for naturals in combinations(own, count):
            gaps = [card for card in wanted if card not in naturals]
            # A wild that is one of the missing cards would be played as itself.
            spare = (wilds - (hand_of(naturals) & mask_of(cards_in(wilds)))) & ~mask_of(gaps)
            for stand_ins in _groups(spare, len(gaps), every):
                filler = dict(zip(gaps, stand_ins, strict=True))
                yield play_of(
                    Face(filler[card], rank_of(card)) if card in filler else Face(card) for card in wanted
                )


@lru_cache(maxsize=1 << 11)
def _few_runs(ranks: tuple[Rank, ...], suit: Suit, held: int, wilds: Hand, every: bool) -> tuple[Play, ...]:
    return tuple(_runs(ranks, suit, held, wilds, every))
