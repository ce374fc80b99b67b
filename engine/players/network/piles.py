"""Many piles at once, and how well a hand could answer each."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from engine.cards import JOKER_RANK, mask_of
from engine.players.network import Array, at_least, stacked
from engine.players.network.effects import Effects
from engine.players.network.hands import COUNTS, STEPS, Cards
from engine.plays import QUAD, suits_in
from engine.position import Duty, Position

_FREE, _BY_SUIT, _BY_STEP, _BY_DUTY = range(4)
_ANY_SUIT = np.uint8(255)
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


class Piles:
    def __init__(self, positions: Sequence[Position], effects: Effects) -> None:
        joined = b"".join([_row(position, effects.steps) for position in positions])
        rows = np.frombuffer(joined, np.uint8).reshape(-1, len(_NO_PILE)).T.copy()
        self.size, is_run, self._step, self._suits, self._lock, flipped, self._in_a_row = rows
        self._effects, self._is_run, self.flipped = effects, is_run > 0, flipped > 0
        self._runs = np.flatnonzero(is_run)
        lowest = self._step + np.uint8(not effects.matches)
        if not effects.runs_overlap:
            lowest = np.where(self._is_run, self._step + self.size, lowest)
        highest = np.where(self._lock == _BY_DUTY, self._step, self._step + 1)
        self._beat = (lowest <= STEPS) & ((self._lock < _BY_STEP) | (highest >= STEPS)) & (self.size > 0)

    def facts(self) -> Array:
        return stacked(
            at_least(self.size, 1, 2, 3, 4),
            self._is_run,
            (self._step > STEPS),
            self._lock == np.array([[_BY_SUIT], [_BY_STEP], [_BY_DUTY]], np.uint8),
            self._in_a_row - np.minimum(self.size, self._in_a_row),
        )

    def answers(self, cards: Cards, in_suit: bool = False) -> tuple[Array, Array]:
        """Roughly how many ways the cards answer the pile, and one more than the highest step that does."""
        suits = self._suits if in_suit else np.where(self._lock == _BY_SUIT, self._suits, _ANY_SUIT)
        held = cards.by_step(self._effects, self.flipped) & suits
        counts = COUNTS.take(held)
        ways = np.maximum(counts + 1, self.size) - self.size
        ways += (cards.wilds > 0) & (counts > 0) & (counts + 1 >= self.size) & (self.size > 1)
        if len(self._runs):
            low, middle, high = (held[first : first - 2 or None, self._runs] for first in range(3))
            nearly = (low & middle | low & high | middle & high) * (cards.wilds[self._runs] > 0)
            ways[:, self._runs] = 0
            ways[:-2, self._runs] = COUNTS.take(low & middle & high) + (nearly > 0)
        ways *= self._beat
        on_joker = self._step == JOKER_RANK
        others = np.where(on_joker, cards.singled_out, cards.jokers) * (self.size == 1)
        others += cards.trumps * (self.size > 0)
        best = np.maximum(((ways > 0) * (STEPS + 1)).max(0), (others > 0) * np.uint8(JOKER_RANK + 1))
        return ways.sum(0, np.uint8) + others, best

    def completed_by(self, cards: Cards) -> Array:
        """Whether the cards would make up the four of the pile's rank."""
        held = (COUNTS.take(cards.by_step(self._effects, self.flipped)) * (self._step == STEPS)).sum(
            0, np.uint8
        )
        completes: Array = (held + self._in_a_row >= QUAD) & (held > 0) & (self.size > 0) & ~self._is_run
        return completes
