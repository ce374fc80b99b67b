"""Which sets and runs a hand can make, whatever lies on the pile.

Listings are lazy, because a lead with ten wilds has half a million runs. Unless `every` is asked for, wilds
are collapsed: a play takes the cheapest ones, and in a run only where the natural card is missing.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import chain, combinations
from typing import Self

from engine.cards import (
    JOKER_RANK,
    ONE,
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

_FEW_WILDS = 2
"""Up to this many wilds, a holding's plays are few enough to keep."""
_SUIT_LANES = tuple(sum(1 << 16 * suit for suit in SUITS if byte >> 2 * suit & 3) for byte in range(256))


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
        wilds, quads = hand & self.wilds, self.wilds_in_quads
        found: list[Iterable[Play]] = [
            sets(rank, holding, wilds, 0, quads, every)
            for rank, holding in enumerate(by_rank(hand))
            if holding
        ]
        if self.runs:
            found.append(self.runs_in(hand, 0, every))
        return chain.from_iterable(found)

    def runs_in(self, hand: Hand, length: int, every: bool) -> Iterator[Play]:
        """The runs of this length, or of any if it is 0."""
        holdings = by_rank(hand)
        lanes = 0
        for place, rank in enumerate(self.order):
            if holding := holdings[rank]:
                lanes |= _SUIT_LANES[holding] << place
        wilds = hand & self.wilds
        if not wilds and not lanes & lanes >> 1 & lanes >> 2:
            return
        spare = size(wilds) if wilds else 0
        fill = _few_runs if spare <= _FEW_WILDS else _runs
        for suit in SUITS:
            held = lanes >> 16 * suit & 0x1FFF
            for start, span in _windows(held, spare):
                if length in (0, span):
                    ranks = self.order[start : start + span]
                    yield from fill(ranks, suit, held >> start & (1 << span) - 1, wilds, every)


@lru_cache(maxsize=1 << 12)
def sets(rank: Rank, holding: int, wilds: Hand, length: int, quads: bool, every: bool) -> tuple[Play, ...]:
    """The sets of this length (0: any) around one rank's holding; `quads` lets wilds into big sets."""
    naturals = holding << 8 * rank
    # A wild is itself in a set of its own rank, and nothing stands in for a joker.
    spare = 0 if rank == JOKER_RANK else wilds & ~(255 << 8 * rank)
    plays = []
    for count in range(1, size(naturals) + 1):
        for extra in range(size(spare) + 1):
            if length in (0, count + extra) and (quads or not extra or count + extra < QUAD):
                plays += [
                    _set(rank, own, stand_ins)
                    for own in _groups(naturals, count, True)
                    for stand_ins in _groups(spare, extra, every)
                ]
    return tuple(plays)


def natural_sets(hand: Hand) -> Iterator[Play]:
    """Every set with no stand-in."""
    for rank, holding in enumerate(by_rank(hand)):
        if holding:
            yield from sets(rank, holding, 0, 0, False, True)


def _set(rank: Rank, naturals: tuple[Card, ...], stand_ins: tuple[Card, ...]) -> Play:
    return play_of([*map(Face, naturals), *(Face(card, rank) for card in stand_ins)])


def _groups(cards: Hand, count: int, every: bool) -> list[tuple[Card, ...]]:
    """The distinct ways to take `count` of the cards, or only the cheapest, which keeps jokers back."""
    pool = cards_in(cards)
    if count > len(pool):
        return []
    return list(dict.fromkeys(combinations(pool, count))) if every else [tuple(pool[:count])]


@lru_cache(maxsize=1 << 12)
def _windows(held: int, spare: int) -> tuple[tuple[int, int], ...]:
    """The start and length of each stretch of a suit that `spare` wilds could complete."""
    windows = []
    for start in range(13):
        for span in range(SHORTEST_RUN, 14 - start):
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
