"""This module computes the network's features of many hands and piles at once.

It finds each hand's sets and runs, how they stand against the unseen cards, and how well a hand could answer
a pile. A lane is one suit of a hand, with a bit for each step. There are so few lanes that each can be looked
up.
"""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import product
from typing import NamedTuple

import numpy as np

from engine.cards import JOKER_RANK, RANKS, SUITS, Hand, mask_of, size
from engine.players.network import Array, at_least, columns_of, stacked
from engine.players.network.rule_effects import CLEARER, FOULS, KINDS, NO_GROUP, RuleEffects
from engine.plays import QUAD, SHORTEST_RUN, suits_in
from engine.position import Position

_LANES = np.arange(1 << len(RANKS))
_BITS = 1 << np.array(RANKS)
_SUITS_HELD = np.array(
    [[*(held >> 2 * suit & 3 > 0 for suit in SUITS), size(held) == 1] for held in range(256)]
)
"""For each holding, this says whether it has each suit, and then whether it is a lone card."""
_SUITS_HELD = _SUITS_HELD.T.astype(np.intp, order="C")


def _stretches(length: int) -> Array:
    """For each lane, mark the lowest card of every stretch of `length` consecutive cards."""
    lowest: Array = np.bitwise_and.reduce([_LANES >> step for step in range(length)])
    return lowest


_THREES, _FOURS, _FIVES = (_stretches(SHORTEST_RUN + more) for more in range(3))
_IN_RUNS = _THREES | _THREES << 1 | _THREES << 2
_FIRSTS = _LANES & ~(_LANES << 1)
_LOW_ENDS, _HIGH_ENDS = _FOURS & _FIRSTS, _FOURS << 3 & ~(_LANES >> 1)
"""For each lane, these mark the end cards that a long run could do without."""
_RUN_COUNTS, _THREE_COUNTS = np.bitwise_count([_FIRSTS, _THREES])
_NEAR_COUNTS = np.bitwise_count(_LANES & (_LANES >> 1 | _LANES >> 2))
"""For each lane, this counts the cards that one wild card would extend into a run."""
_KEPT = np.bitwise_count([*(_LANES & _BITS[:, None]), _FIRSTS, _FOURS, _FIVES]).T.copy()
"""For a lane of runs, this has its card at each step, then counts its runs and its stretches of 4 and 5."""


def suit_features(held: Array, unseen: Array, runs_count: bool) -> tuple[Array, Array, tuple[Array, ...]]:
    """Return the cards at each step that are best kept for runs, the number of runs, and suit features."""
    lanes, theirs = _BITS @ _SUITS_HELD.take(held, 1), _BITS @ _SUITS_HELD[:-1].take(unseen, 1)
    ours, lone = lanes[:-1], lanes[-1]
    if not runs_count:
        none = np.zeros_like(held)
        return none, none[0], ((ours > theirs).sum(0, np.uint8), none[:5])

    every, shared = _IN_RUNS[ours], ~lone
    # A long run gives up an end card if that card can join a set.
    kept = every ^ _LOW_ENDS[every] & shared
    kept ^= _HIGH_ENDS[kept] & shared
    kept *= np.bitwise_count(kept & lone) > _RUN_COUNTS[kept]
    by_suit = (
        ours > theirs,
        np.bitwise_count(every ^ kept),
        _NEAR_COUNTS[(ours ^ kept) & lone],
        _THREE_COUNTS[theirs],
    )
    counts = np.array(by_suit).sum(1, np.uint8)
    in_runs = _KEPT.take(kept, 0).sum(0, np.uint8).T.copy()
    return in_runs[:-3], in_runs[-3], (counts[:-1], in_runs[-2:], np.minimum(counts[-1], QUAD))


STEPS = np.arange(len(RANKS), dtype=np.uint8)[:, None]
COUNTS = np.array([size(holding) for holding in range(256)], np.uint8)
"""`COUNTS[holding]` is the number of cards in one rank's byte of a hand."""
TIER_FLOORS = (1, 2, 3, 4, 6, 9, 15, 23)
"""A group's tier is how many of these thresholds its number of threats reaches. Nothing beats tier 0."""

_TIERS = len(TIER_FLOORS) + 1
_TIER = np.searchsorted(TIER_FLOORS, range(256), "right").astype(np.uint8)
_WITH_WILDS = (np.arange(256) > 0) * len(COUNTS)
_SHIFTS = np.array([0, 0, 8, 16, 24], np.uint32)
"""For each size of set, this is the shift that finds its byte in a value of `_THREATS`."""
_GROUPS_AT = np.arange(2 * len(RANKS)).reshape(2, -1).T * (QUAD + 1)
"""For each step and order, this is where its sets start in the flattened tables of `RuleEffects`."""


def _threats(held: int, wild: int) -> int:
    """Estimate in how many ways the cards of one rank could answer a set.

    It gives a byte for each size of set.
    """
    ways = held, 2 * max(held - 1, 0), max(held - 2, 0), held // QUAD
    return sum(way + (wild and 0 < cards <= held) << 8 * cards for cards, way in enumerate(ways))


def _tallies(kind: int, tier: int) -> list[bool]:
    """Encode a group's kind and tier as one-hot flags.

    Four more flags say that it is a group at all, that it can be beaten, that it probably will be, and that
    it is weak.
    """
    which = [(kind, tier) == other for other in product(range(NO_GROUP), range(_TIERS))]
    return [*which, kind != NO_GROUP, *(kind < CLEARER and tier >= least for least in (1, 3, 6))]


_THREATS = np.array(
    [[_threats(min(held, QUAD), wild) for held in COUNTS.tolist()] for wild in (0, 1)], np.uint32
)
"""This holds `_threats` for each holding, first without a wild card and then with one."""
_TALLIES = np.array([_tallies(kind, tier) for kind in KINDS for tier in range(_TIERS)], np.uint8)


class HandArrays(NamedTuple):
    """This holds many hands as arrays. The last axis of each array is the hand."""

    holdings: Array
    """This has a row for each rank but the jokers."""
    jokers: Array
    wilds: Array
    trumps: Array
    singled_out: Array

    @classmethod
    def of(cls, holdings: Array, effects: RuleEffects) -> "HandArrays":
        special = [count_among(holdings, ranks) for ranks in effects.special]
        return cls(holdings[:JOKER_RANK], holdings[JOKER_RANK], *special)

    def by_step(self, effects: RuleEffects, flipped: Array) -> Array:
        """Return the holdings with a row for each step, in the order that is in force for each hand."""
        plain: Array = self.holdings.take(effects.ranks[0], 0)
        if not np.count_nonzero(flipped):
            return plain
        return np.where(flipped, self.holdings.take(effects.ranks[1], 0), plain)


def count_among(holdings: Array, ranks: list[tuple[int, np.uint8]]) -> Array:
    counts = np.zeros(holdings.shape[1:], np.uint8)
    for rank, mask in ranks:
        counts += holdings[rank] if rank == JOKER_RANK else COUNTS.take(holdings[rank] & mask)
    return counts


def with_wilds(cards: HandArrays) -> Array:
    """Return each hand's offset into a table whose second row of holdings is for hands with a wild card."""
    return _WITH_WILDS.take(cards.wilds)


def holdings_of(hands: Iterable[Hand]) -> Array:
    """Convert hands to an array that has a row for each rank and a column for each hand."""
    return columns_of([hand.to_bytes(JOKER_RANK + 1, "little") for hand in hands])


def sizes_of(holdings: Array) -> Array:
    sizes: Array = COUNTS.take(holdings[:JOKER_RANK]).sum(0, np.uint8) + holdings[JOKER_RANK]
    return sizes


def hand_features(
    own: HandArrays, others: HandArrays, flipped: Array, longest: Array, effects: RuleEffects
) -> Array:
    """Return the features of each hand in `own`. `longest` is the most cards that any one rival holds."""
    held, unseen = own.by_step(effects, flipped), others.by_step(effects, flipped)
    counts = COUNTS.take(held)
    cards = counts.sum(0, np.uint8) + own.jokers
    in_runs, runs, suits = suit_features(held, unseen, effects.runs)
    sets = np.minimum(counts - in_runs, QUAD)

    each = _THREATS.take(unseen + with_wilds(others))
    above: Array = each[::-1].cumsum(0, np.uint32)[::-1]
    above = above + (others.jokers + others.trumps * np.uint32(0x01010101))
    if not effects.matches:
        above -= each
    threats = (above >> _SHIFTS.take(sets)).astype(np.uint8) * (sets <= longest)

    groups_at = _GROUPS_AT.take(flipped, 1) + sets
    codes = effects.kinds.take(groups_at) * np.uint8(_TIERS) + _TIER.take(threats)
    tallies = _TALLIES.take(codes, 0).sum(0, np.uint8).T.copy()
    groups, beatable, doubtful, weak = tallies[-4:]
    powers = effects.powers.take(groups_at).sum(0)[:, None].view(np.uint8).T.copy()
    only_fouls = (powers[FOULS] == groups) & (runs == 0) & ((own.jokers == 0) | effects.joker_fouls)
    return stacked(
        at_least(sets, 1, 2, 3),
        in_runs,
        tallies[:-4],
        at_least(groups + runs, 1, 2, 3, 4, 5, 6, 7, 9),
        at_least(beatable, 1, 2, 3, 4),
        at_least(doubtful, 1, 2, 3, 4, 6),
        at_least(weak, 1, 2, 3),
        at_least(cards, 2, 3, 4, 6, 8, 11, 15),
        powers,
        only_fouls,
        runs,
        *suits,
        *own[1:],
    )


_FREE, _BY_SUIT, _BY_STEP, _BY_MATCH = range(4)
_ANY_SUIT = _NEVER = 255
_FROM_ONE = STEPS[:, None, None] + np.uint8(1)
_TOO_BIG = int(COUNTS.max()) + 2


def _ways(size: int, wild: bool) -> Array:
    """Estimate, for each holding, in how many ways it could answer a set of this size."""
    spare = COUNTS.astype(int) + 1 - size
    ways: Array = np.maximum(spare, 0) + ((spare >= 0) & (wild and size > 1))
    return ways


_WAYS = np.array([[_ways(size, wild) for wild in (False, True)] for size in range(_TOO_BIG + 1)], np.uint8)
_WAYS_AT = np.minimum(np.arange(256), _TOO_BIG) * _WAYS[0].size
"""For each size of pile, this is where its part of the flattened `_WAYS` starts."""


_NUMBERS, _BEATING, _TO_COMPLETE, _FEATURES = slice(8), slice(8, 21), slice(21, 34), slice(34, None)
"""These are the parts of the bytes that describe a pile. `Piles` says what each holds."""


def _pile_in(position: Position, effects: RuleEffects) -> bytes:
    if (pile := position.pile) is None:
        return _pile(effects, 0, False, 0, 0, _FREE, False, 0)
    flipped, lock, suits = position.reversed, _FREE, pile.suits
    if position.locks:
        last = position.locks[-1]
        if last.one_turn:
            lock = _BY_MATCH
        elif last.value:
            lock = _BY_SUIT
        else:
            lock = _BY_STEP
        suits = last.value or suits
    step = effects.steps[flipped][pile.weakest[flipped]]
    return _pile(effects, pile.size, pile.is_run, step, suits, lock, flipped, position.in_a_row)


@lru_cache(maxsize=1 << 12)
def _pile(
    effects: RuleEffects,
    size: int,
    is_run: bool,
    step: int,
    suits: int,
    lock: int,
    flipped: bool,
    in_a_row: int,
) -> bytes:
    in_a_row, in_suit = min(in_a_row, QUAD), mask_of(suits_in(suits)) or _ANY_SUIT
    if is_run and not effects.runs_overlap:
        lowest = step + size
    elif effects.matches:
        lowest = step
    else:
        lowest = step + 1
    highest = {_BY_MATCH: step, _BY_STEP: step + 1}.get(lock, JOKER_RANK)
    beating = [size > 0 and lowest <= other <= highest for other in RANKS]
    lacking = max(QUAD - in_a_row, 1) if size and not is_run else _NEVER
    to_complete = [lacking if other == step else _NEVER for other in RANKS]
    lone_joker = size == 1 and step == JOKER_RANK
    masks = in_suit if lock == _BY_SUIT else _ANY_SUIT, in_suit
    flags = is_run, flipped, size > 0, lone_joker, size == 1 and not lone_joker
    features = (
        *(size >= cards for cards in (1, 2, 3, 4)),
        is_run,
        *(step > other for other in RANKS),
        *(lock == kind for kind in (_BY_SUIT, _BY_STEP, _BY_MATCH)),
        max(in_a_row - size, 0),
    )
    return bytes((size, *masks, *flags, *beating, *to_complete, *features))


class Answers(NamedTuple):
    """This says how well each hand could answer each pile.

    `ways` and `best` come twice: as things are, and as if the pile were locked to its suits.
    """

    ways: Array
    best: Array
    """This is one more than the highest step that answers, or 0 if none does."""
    completes: Array
    """This says whether the hand could complete a four of the pile's rank."""


class Piles:
    """This holds many piles as arrays, with a column for each. `has_pile` is False on a lead."""

    def __init__(self, positions: Sequence[Position], effects: RuleEffects) -> None:
        piles = columns_of([_pile_in(position, effects) for position in positions])
        self.features = piles[_FEATURES]
        self._beating = piles[_BEATING]
        """This says for each step whether it beats the pile."""
        self._to_complete = piles[_TO_COMPLETE]
        """This says for each step how many cards would complete a four of the pile's rank."""
        numbers = piles[_NUMBERS]
        self._effects, self.size, self._masks = effects, numbers[0], numbers[1:3]
        is_run, self.flipped, self.has_pile, self._lone_joker, self._other_single = numbers[3:].view(bool)
        (self._runs,) = is_run.nonzero()

    def answers(self, cards: HandArrays) -> Answers:
        """Work out how well some hands could answer the piles. `cards` has several hands for each pile."""
        runs, by_step = self._runs, cards.by_step(self._effects, self.flipped)
        held = by_step[:, None] & self._masks[:, None]
        ways = _WAYS.take(held + (_WAYS_AT.take(self.size) + with_wilds(cards)))
        if len(runs):
            in_runs = held.take(runs, -1)
            low, middle, high = in_runs[:-2], in_runs[1:-1], in_runs[2:]
            nearly = np.logical_and(low & middle | (low | middle) & high, cards.wilds.take(runs, -1))
            ways[-2:, ..., runs] = 0
            ways[:-2, ..., runs] = COUNTS.take(low & middle & high) + nearly
        ways *= self._beating[:, None, None]
        others = cards.singled_out * self._lone_joker + cards.jokers * self._other_single
        others += cards.trumps * self.has_pile
        best = np.maximum(((ways > 0) * _FROM_ONE).max(0), (others > 0) * np.uint8(JOKER_RANK + 1))
        completes = np.logical_or.reduce(COUNTS.take(by_step) >= self._to_complete[:, None])
        return Answers(ways.sum(0, np.uint8) + others, best, completes)
