"""Many piles at once, and how well a hand could answer each.

A lane is one suit of a hand, with a bit for each step. There are few enough lanes to look each one up.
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
from engine.position import OneTurnLock, Position

_LANES = np.arange(1 << len(RANKS))
_BITS = 1 << np.array(RANKS)
_SUITS_HELD = np.array(
    [[*(held >> 2 * suit & 3 > 0 for suit in SUITS), size(held) == 1] for held in range(256)]
)
_SUITS_HELD = _SUITS_HELD.T.astype(np.intp, order="C")
"""By holding: whether it has each suit, and whether it is a lone card."""


def _stretches(length: int) -> Array:
    """By lane, the lowest card of each stretch of so many."""
    lowest: Array = np.bitwise_and.reduce([_LANES >> step for step in range(length)])
    return lowest


_THREES, _FOURS, _FIVES = (_stretches(SHORTEST_RUN + more) for more in range(3))
_IN_RUNS = _THREES | _THREES << 1 | _THREES << 2
_FIRSTS = _LANES & ~(_LANES << 1)
_LOW_ENDS, _HIGH_ENDS = _FOURS & _FIRSTS, _FOURS << 3 & ~(_LANES >> 1)
"""The cards that a long run could do without."""
_RUN_COUNTS, _THREE_COUNTS = np.bitwise_count([_FIRSTS, _THREES])
_NEAR_COUNTS = np.bitwise_count(_LANES & (_LANES >> 1 | _LANES >> 2))
"""The cards that a wild would make a run of."""
_KEPT = np.bitwise_count([*(_LANES & _BITS[:, None]), _FIRSTS, _FOURS, _FIVES]).T.copy()
"""By a lane of runs: its card at each step, its runs, and its stretches of four and of five."""


def suit_facts(held: Array, unseen: Array, runs_count: bool) -> tuple[Array, Array, tuple[Array, ...]]:
    """The cards at each step that are best kept for runs, the number of those runs, and facts about suits."""
    lanes, theirs = _BITS @ _SUITS_HELD.take(held, 1), _BITS @ _SUITS_HELD[:-1].take(unseen, 1)
    ours, lone = lanes[:-1], lanes[-1]
    if not runs_count:
        none = np.zeros_like(held)
        return none, none[0], ((ours > theirs).sum(0, np.uint8), none[:5])

    every, shared = _IN_RUNS[ours], ~lone
    # A long run gives up an end card that has a set to join.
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
"""By a rank's holding."""
TIER_FLOORS = (1, 2, 3, 4, 6, 9, 15, 23)
"""A group's tier is how many of these its threats reach. Nothing beats tier 0."""

_TIERS = len(TIER_FLOORS) + 1
_TIER = np.searchsorted(TIER_FLOORS, range(256), "right").astype(np.uint8)
_WITH_WILDS = (np.arange(256) > 0) * len(COUNTS)
_SHIFTS = np.array([0, 0, 8, 16, 24], np.uint32)
"""By the size of a set, where its byte of the threats is."""
_GROUPS_AT = np.arange(2 * len(RANKS)).reshape(2, -1).T * (QUAD + 1)
"""By step and order, where its sets start in the tables of `RuleEffects`."""


def _threats(held: int, wild: int) -> int:
    """A byte for each size of set: roughly, the ways in which cards of one rank could answer it."""
    ways = held, 2 * max(held - 1, 0), max(held - 2, 0), held // QUAD
    return sum(way + (wild and 0 < cards <= held) << 8 * cards for cards, way in enumerate(ways))


def _tallies(kind: int, tier: int) -> list[bool]:
    """Which kind and tier a group is; then that it is one, can be beaten, probably will be, and is weak."""
    which = [(kind, tier) == other for other in product(range(NO_GROUP), range(_TIERS))]
    return [*which, kind != NO_GROUP, *(kind < CLEARER and tier >= least for least in (1, 3, 6))]


_THREATS = np.array(
    [[_threats(min(held, QUAD), wild) for held in COUNTS.tolist()] for wild in (0, 1)], np.uint32
)
"""By whether they have a wild, and by holding."""
_TALLIES = np.array([_tallies(kind, tier) for kind in KINDS for tier in range(_TIERS)], np.uint8)


class HandArrays(NamedTuple):
    """Many hands. The last axis of each array is the hand."""

    holdings: Array
    """By rank, without the jokers."""
    jokers: Array
    wilds: Array
    trumps: Array
    singled_out: Array

    @classmethod
    def of(cls, holdings: Array, effects: RuleEffects) -> "HandArrays":
        special = [count_among(holdings, ranks) for ranks in effects.special]
        return cls(holdings[:JOKER_RANK], holdings[JOKER_RANK], *special)

    def by_step(self, effects: RuleEffects, flipped: Array) -> Array:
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
    """By hand, what to add to a holding in a table whose second row of holdings is for hands with a wild."""
    return _WITH_WILDS.take(cards.wilds)


def holdings_of(hands: Iterable[Hand]) -> Array:
    """A row for each rank and a column for each hand."""
    return columns_of([hand.to_bytes(JOKER_RANK + 1, "little") for hand in hands])


def sizes_of(holdings: Array) -> Array:
    sizes: Array = COUNTS.take(holdings[:JOKER_RANK]).sum(0, np.uint8) + holdings[JOKER_RANK]
    return sizes


def hand_facts(
    own: HandArrays, others: HandArrays, flipped: Array, longest: Array, effects: RuleEffects
) -> Array:
    """`longest` is the most cards that any one rival holds."""
    held, unseen = own.by_step(effects, flipped), others.by_step(effects, flipped)
    counts = COUNTS.take(held)
    cards = counts.sum(0, np.uint8) + own.jokers
    in_runs, runs, suits = suit_facts(held, unseen, effects.runs)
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


_FREE, _BY_SUIT, _BY_STEP, _BY_DUTY = range(4)
_ANY_SUIT = _NEVER = 255
_FROM_ONE = STEPS[:, None, None] + np.uint8(1)
_TOO_BIG = int(COUNTS.max()) + 2


def _ways(size: int, wild: bool) -> Array:
    """By holding: roughly, the ways in which it could answer a set of that size."""
    spare = COUNTS.astype(int) + 1 - size
    ways: Array = np.maximum(spare, 0) + ((spare >= 0) & (wild and size > 1))
    return ways


_WAYS = np.array([[_ways(size, wild) for wild in (False, True)] for size in range(_TOO_BIG + 1)], np.uint8)
_WAYS_AT = np.minimum(np.arange(256), _TOO_BIG) * _WAYS[0].size
"""By the size of a pile, where its part of `_WAYS` starts."""


class _Pile(NamedTuple):
    numbers: bytes
    """In the order in which `Piles` unpacks them."""
    beating: bytes
    """By step, whether it beats the pile."""
    to_complete: bytes
    """By step, how many cards would make up the four of the pile's rank."""
    facts: bytes


def _pile_in(position: Position, effects: RuleEffects) -> _Pile:
    if (pile := position.pile) is None:
        return _pile(effects, 0, False, 0, 0, _FREE, False, 0)
    flipped, lock, suits = position.reversed, _FREE, pile.suits
    if position.locks:
        last = position.locks[-1]
        lock = _BY_DUTY if isinstance(last, OneTurnLock) else _BY_SUIT if last.value else _BY_STEP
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
) -> _Pile:
    in_a_row, in_suit = min(in_a_row, QUAD), mask_of(suits_in(suits)) or _ANY_SUIT
    lowest = step + (size if is_run and not effects.runs_overlap else not effects.matches)
    highest = {_BY_DUTY: step, _BY_STEP: step + 1}.get(lock, JOKER_RANK)
    beating = [size > 0 and lowest <= other <= highest for other in RANKS]
    lacking = max(QUAD - in_a_row, 1) if size and not is_run else _NEVER
    to_complete = [lacking if other == step else _NEVER for other in RANKS]
    lone_joker = size == 1 and step == JOKER_RANK
    masks = in_suit if lock == _BY_SUIT else _ANY_SUIT, in_suit
    flags = is_run, flipped, size > 0, lone_joker, size == 1 and not lone_joker
    facts = (
        *(size >= cards for cards in (1, 2, 3, 4)),
        is_run,
        *(step > other for other in RANKS),
        *(lock == kind for kind in (_BY_SUIT, _BY_STEP, _BY_DUTY)),
        max(in_a_row - size, 0),
    )
    return _Pile(bytes((size, *masks, *flags)), bytes(beating), bytes(to_complete), bytes(facts))


class Answers(NamedTuple):
    """By hand and pile. The first two come twice: as things are, and under a lock to the pile's suits."""

    ways: Array
    best: Array
    """One more than the highest step that answers."""
    completes: Array
    """Whether the hand would make up the four of the pile's rank."""


class Piles:
    """Each array is by pile. `lies` is whether there is a pile at all."""

    def __init__(self, positions: Sequence[Position], effects: RuleEffects) -> None:
        piles = [_pile_in(position, effects) for position in positions]
        numbers, self._beating, self._to_complete, self._facts = map(columns_of, zip(*piles, strict=True))
        self._effects, self.size, self._masks = effects, numbers[0], numbers[1:3]
        is_run, self.flipped, self.lies, self._lone_joker, self._other_single = numbers[3:].view(bool)
        (self._runs,) = is_run.nonzero()

    def facts(self) -> Array:
        return self._facts

    def answers(self, cards: HandArrays) -> Answers:
        """`cards` has several hands for each pile."""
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
        others += cards.trumps * self.lies
        best = np.maximum(((ways > 0) * _FROM_ONE).max(0), (others > 0) * np.uint8(JOKER_RANK + 1))
        completes = np.logical_or.reduce(COUNTS.take(by_step) >= self._to_complete[:, None])
        return Answers(ways.sum(0, np.uint8) + others, best, completes)
