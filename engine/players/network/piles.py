"""Many piles at once, and how well a hand could answer each."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from engine.cards import JOKER_RANK, mask_of
from engine.players.network import Array, at_least, stacked
from engine.players.network.effects import Effects
from engine.players.network.hands import COUNTS, STEPS, Cards
from engine.plays import QUAD, suits_in
from engine.position import Duty, Position

_FREE, _BY_SUIT, _BY_STEP, _BY_DUTY = range(4)
_LOCKS = np.array([[_BY_SUIT], [_BY_STEP], [_BY_DUTY]], np.uint8)
_ANY_SUIT, _ONE = np.uint8(255), np.uint8(1)
_FROM_ONE = STEPS[:, None, None] + _ONE
_NO_PILE = bytes(7)


@lru_cache(maxsize=256)
def _suit_mask(suits: int) -> int:
    return mask_of(suits_in(suits)) or 255


def _row(position: Position, steps: list[list[int]]) -> bytes:
    if (pile := position.pile) is None:
        return _NO_PILE
    flipped, lock, suits = position.reversed, _FREE, pile.suits
    if position.locks:
        last = position.locks[-1]
        lock = _BY_DUTY if isinstance(last, Duty) else _BY_SUIT if last.value else _BY_STEP
        suits = last.value or suits
    step = steps[flipped][pile.weakest[flipped]]
    return bytes(
        (pile.size, pile.is_run, step, _suit_mask(suits), lock, flipped, min(position.in_a_row, QUAD))
    )


class Answers(NamedTuple):
    """By hand and pile. The first two come twice: as things are, and under a lock to the pile's suits."""

    ways: Array
    best: Array
    """One more than the highest step that answers."""
    completes: Array
    """Whether the hand would make up the four of the pile's rank."""


class Piles:
    def __init__(self, positions: Sequence[Position], effects: Effects) -> None:
        joined = b"".join([_row(position, effects.steps) for position in positions])
        rows = np.frombuffer(joined, np.uint8).reshape(-1, len(_NO_PILE)).T.copy()
        self.size, is_run, self._step, self._suits, self._lock, flipped, self._in_a_row = rows
        self._effects, self._is_run, self.flipped = effects, is_run > 0, flipped > 0
        self.lies = self.size > 0
        """Whether there is a pile at all."""
        (self._runs,) = is_run.nonzero()
        lowest = self._step + np.uint8(not effects.matches)
        if not effects.runs_overlap:
            lowest = np.where(self._is_run, self._step + self.size, lowest)
        highest = np.where(self._lock == _BY_DUTY, self._step, self._step + 1)
        self._beat = (lowest <= STEPS) & ((self._lock < _BY_STEP) | (highest >= STEPS)) & self.lies

    def facts(self) -> Array:
        return stacked(
            at_least(self.size, 1, 2, 3, 4),
            self._is_run,
            self._step > STEPS,
            self._lock == _LOCKS,
            self._in_a_row - np.minimum(self.size, self._in_a_row),
        )

    def answers(self, cards: Cards) -> Answers:
        """`cards` has several hands for each pile."""
        size, runs, by_step = self.size, self._runs, cards.by_step(self._effects, self.flipped)
        suits = np.array([np.where(self._lock == _BY_SUIT, self._suits, _ANY_SUIT), self._suits])
        held, wild = by_step[:, None] & suits[:, None], cards.wilds > 0
        spare = COUNTS.take(held) + _ONE
        ways = np.maximum(spare, size) - size
        ways += (spare >= np.maximum(size, 2)) & (wild & (size > 1))
        if len(runs):
            low, middle, high = (held[first : first - 2 or None, ..., runs] for first in range(3))
            nearly = (low & middle | low & high | middle & high) * wild[:, runs]
            ways[..., runs] = 0
            ways[:-2, ..., runs] = COUNTS.take(low & middle & high) + (nearly > 0)
        ways *= self._beat[:, None, None]
        others = np.where(self._step == JOKER_RANK, cards.singled_out, cards.jokers) * (size == 1)
        others += cards.trumps * self.lies
        best = np.maximum(((ways > 0) * _FROM_ONE).max(0), (others > 0) * np.uint8(JOKER_RANK + 1))
        same = COUNTS.take((by_step * (self._step == STEPS)[:, None]).max(0))
        completes = (same + self._in_a_row >= QUAD) & (same > 0) & (self.lies & ~self._is_run)
        return Answers(ways.sum(0, np.uint8) + others, best, completes)
