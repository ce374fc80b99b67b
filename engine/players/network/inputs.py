"""What the network is told of many decisions at once: for each choice, the position that it would leave."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import chain

import numpy as np

from engine.cards import JOKER_RANK
from engine.events import Kind
from engine.players.decisions import Decision
from engine.players.network import Array, at_least, stacked
from engine.players.network.effects import effects_of
from engine.players.network.hands import (
    COUNTS,
    TIER_FLOORS,
    Cards,
    count_among,
    hand_facts,
    holdings_of,
    sizes_of,
)
from engine.players.network.piles import Piles
from engine.position import Position

RIVALS = 4
"""The network looks at so many rivals: those who come next, and the one who comes last."""
_NOBODY = 16
_DEBTS = {Kind.RETURNED: 1, Kind.GAVE: 2, Kind.DISCARDED: 3, Kind.NAMED: 4}
_EVERY_DEBT = np.array([[code] for code in _DEBTS.values()])
_PRESIDENT, _LAST = 5, 1


@lru_cache(maxsize=1 << 12)
def _rivals(seats: int, still_in: int, seat: int, direction: int) -> tuple[int, ...]:
    order = [(seat + step * direction) % seats for step in range(1, seats)]
    rivals = [other for other in order if still_in >> other & 1]
    return (*rivals[: RIVALS - 1], *rivals[RIVALS - 1 :][-1:], *[_NOBODY] * RIVALS)[:RIVALS]


@lru_cache(maxsize=1 << 10)
def _titles(previous: tuple[int, ...]) -> bytes:
    """By seat: 5 for last round's President and 4 for the next, 3 in the middle, then 2 and 1. Else 0."""
    titles = bytearray(_NOBODY + 1)
    for place, seat in enumerate(previous):
        from_last = len(previous) - 1 - place
        titles[seat] = 3 + max(2 - place, 0) - max(2 - from_last, 0)
    return bytes(titles)


def _state(position: Position) -> tuple[int, ...]:
    debts = position.debts
    return (
        _NOBODY if position.turn is None else position.turn,
        position.owner,
        position.passed,
        position.locked_out,
        position.revolution,
        position.direction,
        len(position.locks),
        _DEBTS[debts[0].kind] if debts else 0,
    )


def _columns(rows: list[int], count: int) -> Array:
    return np.array(rows, np.int32).reshape(count, -1).T.copy()


class Inputs:
    """The decisions share one rulebook. Of the rivals' hands, `known` reads nothing but their sizes."""

    def __init__(self, decisions: Sequence[Decision]) -> None:
        self._effects = effects = effects_of(decisions[0].position.rules)
        seats = len(effects.worths)
        befores: list[int] = []
        hands, left, titles, shown = [], [], [], []
        for position, seat, choices, outcomes in decisions:
            rivals = _rivals(seats, position.still_in, seat, position.direction)
            held = position.hands
            hands += [position.unseen, held[seat], *[0 if r == _NOBODY else held[r] for r in rivals]]
            titles.append(_titles(position.previous))
            befores += (*rivals, seat, len(choices), len(position.out), position.still_in.bit_count())
            befores += (position.pile is None, *_state(position))
            left += [after.hands[seat] for after in outcomes]
            # Who leads after the exchange may depend on a hidden card.
            returning = position.debts and position.debts[0].kind is Kind.RETURNED
            shown += [position] * len(outcomes) if returning else outcomes

        before = _columns(befores, len(decisions))
        self._rivals, self._state = before[:RIVALS], before[RIVALS + 5 :]
        self._seat, self.choices, self.gone, self.still_in, self._leads = before[RIVALS : RIVALS + 5]
        self.owners = np.repeat(np.arange(len(decisions)), self.choices)
        """By choice, its decision."""
        self.firsts = np.cumsum(self.choices) - self.choices
        """By decision, its first choice."""
        self._after = _columns([*chain.from_iterable(map(_state, shown))], len(shown))
        by_decision = holdings_of(hands).reshape(JOKER_RANK + 1, len(decisions), -1).transpose(0, 2, 1)
        self._unseen, self._hand, self._hidden = by_decision[:, 0], by_decision[:, 1], by_decision[:, 2:]
        self._sizes = sizes_of(self._hidden)
        self._left = holdings_of(left)
        by_seat = np.frombuffer(b"".join(titles), np.uint8).reshape(len(decisions), -1)
        self._titles = by_seat[np.arange(len(decisions)), before[: RIVALS + 1]]
        self._piles = Piles(shown, effects)
        _, owner, passed, locked_out, revolution, _, _, debt = self._after
        self._flipped, self._returning = revolution > 0, debt == _DEBTS[Kind.RETURNED]
        rivals_by_choice = self._by_choice(self._rivals)
        self._waiting = (~(passed | locked_out | 1 << owner) >> rivals_by_choice & 1 > 0) & (
            (rivals_by_choice != _NOBODY) & self._piles.lies
        )

    def _by_choice(self, by_decision: Array) -> Array:
        return by_decision.take(self.owners, -1)

    def known(self) -> Array:
        """By choice, all that its seat may know."""
        effects, piles = self._effects, self._piles
        hand, flipped = self._by_choice(self._hand), self._flipped
        both = Cards.of(np.stack([self._left, self._by_choice(self._unseen) - hand], 1), effects)
        own, others = (Cards(*(part[..., side, :] for part in both)) for side in range(2))
        parted = Cards.of(hand - self._left, effects)
        sizes = self._by_choice(self._sizes)
        able = (self._waiting & (sizes >= piles.size)).any(0)
        ((answers, threats), (_, threats_in_suit)), best, completes = piles.answers(both)
        unseen = COUNTS.take(others.by_step(effects, flipped))
        return stacked(
            hand_facts(own, others, flipped, sizes.max(0), effects),
            (count_among(self._left, effects.opener) > 0) & self._returning,
            at_least(unseen, 1, 3),
            unseen[-6:] >= 2,
            *others[1:],
            parted.by_step(effects, flipped) > 0,
            parted.jokers,
            parted.wilds,
            piles.facts(),
            piles.flipped != flipped,
            at_least(threats * able, *TIER_FLOORS),
            at_least(threats_in_suit, 1, 2, 4),
            at_least(answers, 1, 2, 4),
            best[:, 0] > best[:, 1],
            completes[::-1],
            self._move_facts(sizes),
            self._by_choice(self._table_facts()),
        )

    def _move_facts(self, sizes: Array) -> Array:
        turn, owner, passed, locked_out, revolution, direction, locks, debt = self._after
        *_, was_revolution, was_direction, had_locks, owed = self._by_choice(self._state)
        seat, rivals, piles = self._by_choice(self._seat), self._by_choice(self._rivals), self._piles
        return stacked(
            turn == seat,
            (owner == seat) & piles.lies,
            locked_out >> seat & 1,
            revolution,
            revolution != was_revolution,
            direction != was_direction,
            locks > had_locks,
            (passed != 0) & (owner == seat),
            debt == _EVERY_DEBT[1:],
            owed == _EVERY_DEBT[:-1],
            turn == rivals,
            (owner == rivals) & piles.lies,
            locked_out >> rivals & 1,
            self._waiting,
            at_least(self._waiting.sum(0, np.uint8), 1, 2),
            (sizes == piles.size) & self._waiting,
        )

    def _table_facts(self) -> Array:
        effects, sizes, titles = self._effects, self._sizes, self._titles
        nobody_out = self.gone == 0
        falls = (titles == _PRESIDENT) & (nobody_out & effects.president_falls)
        rises = (titles == _LAST) & (nobody_out & effects.last_rises)
        return stacked(
            at_least(sizes, 1, 2, 3, 4, 6, 8, 11),
            at_least((sizes - 1).min(0), 1, 2, 3, 5),
            at_least(self.still_in, 6, 8, 11),
            np.maximum(titles, 3) - 3,
            (3 - np.minimum(titles, 3)) * (titles > 0),
            falls[-1],
            falls[:-1].any(0),
            rises[-1],
            rises[:-1].any(0),
            effects.stakes[:, self.gone, self.gone + self.still_in - 1],
            self._leads,
            effects.stages.repeat(len(nobody_out), 1),
        )

    def hidden(self) -> tuple[Array, Array]:
        """What only a guess can tell: each rival's hand by decision, and their answers by choice."""
        effects, decisions = self._effects, len(self.firsts)
        hands = self._hidden.transpose(0, 2, 1).reshape(JOKER_RANK + 1, -1)
        others = np.repeat(self._unseen, RIVALS, 1) - hands
        *_, revolution, _, _, _ = self._state
        flipped, longest = np.repeat(revolution > 0, RIVALS), np.full(hands.shape[1], 255, np.uint8)
        facts = hand_facts(Cards.of(hands, effects), Cards.of(others, effects), flipped, longest, effects)
        (ways, _), (best, _), _ = self._piles.answers(Cards.of(self._by_choice(self._hidden), effects))
        goes_out = (ways > 0) & (self._by_choice(self._sizes) == self._piles.size)
        answers = np.concatenate([at_least(ways, 1, 2, 4), [best >= JOKER_RANK, goes_out]]) & self._waiting
        return facts.T.reshape(decisions, RIVALS, -1), stacked(answers.swapaxes(0, 1))
