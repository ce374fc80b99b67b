"""Facts about many hands at once: their groups, and how each stands against the cards held by others."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from engine.cards import JOKER_RANK, RANKS, SUITS, Hand, size
from engine.players.network import Array, at_least, stacked
from engine.players.network.effects import CLEARER, FOULS, KINDS, NO_GROUP, Effects
from engine.plays import QUAD, SHORTEST_RUN

STEPS = np.arange(len(RANKS), dtype=np.uint8)[:, None]
COUNTS = np.array([size(holding) for holding in range(256)], np.uint8)
"""By a rank's holding."""
TIER_FLOORS = (1, 2, 3, 4, 6, 9, 15, 23)
"""A group's tier is how many of these its threats reach. Nothing beats tier 0."""

_TIERS = len(TIER_FLOORS) + 1
_TIER = np.searchsorted(TIER_FLOORS, range(256), "right").astype(np.uint8)
_CODES = len(KINDS) * _TIERS
_EVERY_LANE = np.array(sum(1 << 16 * suit for suit in SUITS), np.uint64)
_ONE, _TWO, _THREE = (np.array(bits, np.uint64) for bits in (1, 2, 3))
"""numpy shifts by these twice as fast as by Python's own numbers."""
_LANES = np.array([sum(1 << 16 * s for s in SUITS if held >> 2 * s & 3) for held in range(256)], np.uint64)
"""By holding: a bit in a 16-bit lane for each suit."""


def _threats(held: int, wild: int) -> int:
    """A byte for each size of set: roughly, the ways in which cards of one rank could answer it."""
    ways = held, 2 * max(held - 1, 0), max(held - 2, 0), held // QUAD
    return sum(way + (wild and 0 < cards <= held) << 8 * cards for cards, way in enumerate(ways))


_THREATS = np.array([_threats(held, wild) for wild in (0, 1) for held in range(QUAD + 1)], np.uint32)
_TALLIES = np.array(
    [
        sum((kind < CLEARER and tier >= least) << 8 * byte for byte, least in enumerate((1, 3, 6), 1))
        + (kind != NO_GROUP)
        for kind in KINDS
        for tier in range(_TIERS)
    ],
    np.uint32,
)
"""By code, a byte each: it is a group, it can be beaten, it probably will be, and it is weak."""


class Cards(NamedTuple):
    """Many hands. The last axis of each array is the hand."""

    holdings: Array
    """By rank, without the jokers."""
    jokers: Array
    wilds: Array
    trumps: Array
    singled_out: Array

    @classmethod
    def of(cls, holdings: Array, effects: Effects) -> "Cards":
        special = [count_among(holdings, ranks) for ranks in effects.special]
        return cls(holdings[:JOKER_RANK], holdings[JOKER_RANK], *special)

    def by_step(self, effects: Effects, flipped: Array) -> Array:
        plain: Array = self.holdings.take(effects.ranks[0], 0)
        if not np.count_nonzero(flipped):
            return plain
        return np.where(flipped, self.holdings.take(effects.ranks[1], 0), plain)


def count_among(holdings: Array, ranks: list[tuple[int, np.uint8]]) -> Array:
    counts = np.zeros(holdings.shape[1:], np.uint8)
    for rank, mask in ranks:
        counts += holdings[rank] if rank == JOKER_RANK else COUNTS.take(holdings[rank] & mask)
    return counts


def holdings_of(hands: Iterable[Hand]) -> Array:
    """A row for each rank and a column for each hand."""
    joined = b"".join([hand.to_bytes(JOKER_RANK + 1, "little") for hand in hands])
    return np.frombuffer(joined, np.uint8).reshape(-1, JOKER_RANK + 1).T.copy()


def sizes_of(holdings: Array) -> Array:
    sizes: Array = COUNTS.take(holdings[:JOKER_RANK]).sum(0, np.uint8) + holdings[JOKER_RANK]
    return sizes


def hand_facts(own: Cards, others: Cards, flipped: Array, longest: Array, effects: Effects) -> Array:
    """`longest` is the most cards that any one rival holds."""
    held, unseen = own.by_step(effects, flipped), others.by_step(effects, flipped)
    counts, hands = COUNTS.take(held), held.shape[1]
    cards = counts.sum(0, np.uint8) + own.jokers
    in_runs, runs, suit_facts = _runs(held, unseen, counts, effects)
    sets = np.minimum(counts - in_runs, QUAD)

    each = _THREATS.take(np.minimum(COUNTS.take(unseen), QUAD) + (others.wilds > 0) * np.uint8(QUAD + 1))
    above = each[::-1].cumsum(0, np.uint32)[::-1] + (others.jokers + others.trumps * np.uint32(0x01010101))
    if not effects.matches:
        above -= each
    threats = (above >> (sets - 1 << 3 & 31)).astype(np.uint8) * (sets <= longest)

    groups_at = (flipped * np.uint8(len(RANKS)) + STEPS) * np.uint8(QUAD + 1) + sets
    codes = effects.kinds.take(groups_at) * np.uint8(_TIERS) + _TIER.take(threats)
    spread = np.bincount((codes * np.intp(hands) + np.arange(hands)).ravel(), minlength=_CODES * hands)
    groups, beatable, doubtful, weak = _bytes_of(_TALLIES.take(codes).sum(0, np.uint32))
    powers = _bytes_of(effects.powers.take(groups_at).sum(0))
    only_fouls = (powers[FOULS] == groups) & (runs == 0) & ((own.jokers == 0) | effects.joker_fouls)
    return stacked(
        at_least(sets, 1, 2, 3),
        in_runs,
        spread.reshape(_CODES, hands)[: NO_GROUP * _TIERS],
        at_least(groups + runs, 1, 2, 3, 4, 5, 6, 7, 9),
        at_least(beatable, 1, 2, 3, 4),
        at_least(doubtful, 1, 2, 3, 4, 6),
        at_least(weak, 1, 2, 3),
        at_least(cards, 2, 3, 4, 6, 8, 11, 15),
        powers,
        only_fouls,
        runs,
        suit_facts,
        *own[1:],
    )


def _bytes_of(numbers: Array) -> Array:
    return numbers.view(np.uint8).reshape(len(numbers), -1).T


def _runs(held: Array, unseen: Array, counts: Array, effects: Effects) -> tuple[Array, Array, Array]:
    """The cards at each step that are best kept for runs, the number of those runs, and facts about suits."""
    ours, theirs = ((_LANES.take(holdings) << STEPS).sum(0) for holdings in (held, unseen))
    tops = (ours.view(np.uint16) > theirs.view(np.uint16)).view(np.uint32)
    suit_facts = np.zeros((6, len(ours)), np.uint8)
    suit_facts[0] = np.bitwise_count(tops)
    if not effects.runs:
        return np.zeros_like(counts), np.zeros_like(counts[0]), suit_facts

    lone = ((counts == 1).astype(np.uint64) << STEPS).sum(0) * _EVERY_LANE
    starts = _stretches(ours, 3)
    every = kept = starts | starts << _ONE | starts << _TWO
    # A long run gives up an end card that has a set to join.
    shared = ~lone
    kept = kept & ~(_stretches(kept, 4) & ~(kept << _ONE) & shared)
    kept = kept & ~(_stretches(kept, 4) << _THREE & ~(kept >> _ONE) & shared)
    saved, spent = (np.bitwise_count(bits.view(np.uint16)) for bits in (kept & lone, kept & ~(kept << _ONE)))
    kept = (kept.view(np.uint16) * (saved > spent)).view(np.uint64)
    spare, fours = ours & ~kept, _stretches(kept, 4)
    firsts, loose = kept & ~(kept << _ONE), spare & lone
    near = loose & (loose >> _ONE | loose >> _TWO)  # A wild would make a run of these.
    suit_facts[1:] = np.bitwise_count(
        [every & spare, near, fours, fours & fours >> _ONE, _stretches(theirs, 3)]
    )
    np.minimum(suit_facts[-1], QUAD, out=suit_facts[-1])
    return np.bitwise_count(kept >> STEPS & _EVERY_LANE), np.bitwise_count(firsts), suit_facts


def _stretches(lanes: Array, length: int) -> Array:
    """The lowest card of each stretch of three or four."""
    pairs = lanes & lanes >> _ONE
    stretches: Array = pairs & pairs >> (_ONE if length == SHORTEST_RUN else _TWO)
    return stretches
