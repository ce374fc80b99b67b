"""This module builds the network's inputs for many decisions at once.

Each choice is described by the position that it would leave. The features of the seats are built as bytes and
cached, because the same few states keep coming up.
"""

from collections.abc import Sequence
from functools import lru_cache
from typing import TypeAlias

import numpy as np

from engine.cards import JOKER_RANK, Hand
from engine.events import Kind
from engine.players.decisions import Decision
from engine.players.network import Array, at_least, columns_of, stacked
from engine.players.network.card_features import (
    COUNTS,
    TIER_FLOORS,
    HandArrays,
    Piles,
    count_among,
    hand_features,
    holdings_of,
    sizes_of,
)
from engine.players.network.rule_effects import RuleEffects, effects_of
from engine.position import Position

NOBODY = 16
"""This seat number stands for a rival that a small table lacks."""
REVOLUTION, RETURNING, WAITING = 3, 11, slice(-6, -2)
"""These rows of `move_features` say that the order is reversed, that a return was owed, and who waits."""
_DEBTS = Kind.RETURNED, Kind.GAVE, Kind.DISCARDED, Kind.NAMED
_PRESIDENT, _LAST = 5, 1

Rivals: TypeAlias = tuple[int, ...]
TableState: TypeAlias = tuple[bool, int, int, Kind | None]
"""These are the revolution, the direction, the number of locks, and the kind of debt that is due."""


def table_state(position: Position) -> TableState:
    debts = position.debts
    return position.revolution, position.direction, len(position.locks), debts[0].kind if debts else None


@lru_cache(maxsize=1 << 12)
def table_features(
    effects: RuleEffects,
    seat: int,
    rivals: Rivals,
    previous: tuple[int, ...],
    gone: int,
    still_in: int,
    leads: bool,
) -> bytes:
    """Return the features of the table before the seat chooses. `gone` and `still_in` count seats."""
    *theirs, ours = titles = [title(previous, other) for other in (*rivals, seat)]
    falls, rises = effects.president_falls and not gone, effects.last_rises and not gone
    features = (
        *(still_in >= seats for seats in (6, 8, 11)),
        *(max(grade - 3, 0) for grade in titles),
        *(max(3 - grade, 0) if grade else 0 for grade in titles),
        falls and ours == _PRESIDENT,
        falls and _PRESIDENT in theirs,
        rises and ours == _LAST,
        rises and _LAST in theirs,
        *effects.stakes[:, gone, gone + still_in - 1].tolist(),
        leads,
    )
    return bytes(features) + effects.stages.tobytes()


def title(previous: tuple[int, ...], seat: int) -> int:
    """Grade a seat's place in the last round: 5 and 4 for the top two, 3 for the middle, then 2 and 1.

    It is 0 in the first round, and for `NOBODY`.
    """
    if seat not in previous:
        return 0
    place = previous.index(seat)
    from_last = len(previous) - 1 - place
    return 3 + max(2 - place, 0) - max(2 - from_last, 0)


def move_features(seat: int, rivals: Rivals, before: TableState, after: Position) -> bytes:
    """Return the features of what a seat's choice did to the turn, the order, the locks and the debts."""
    turn = NOBODY if after.turn is None else after.turn
    has_pile = after.pile is not None
    return _move_features(
        seat, rivals, before, table_state(after), turn, after.owner, has_pile, after.passed, after.locked_out
    )


@lru_cache(maxsize=1 << 12)
def _move_features(
    seat: int,
    rivals: Rivals,
    before: TableState,
    after: TableState,
    turn: int,
    owner: int,
    has_pile: bool,
    passed: int,
    locked_out: int,
) -> bytes:
    (was_revolution, was_direction, had_locks, owed), (revolution, direction, locks, debt) = before, after
    done = passed | locked_out | 1 << owner | 1 << NOBODY
    waiting = [has_pile and not done >> rival & 1 for rival in rivals]
    features = (
        turn == seat,
        has_pile and owner == seat,
        locked_out >> seat & 1,
        revolution,
        revolution != was_revolution,
        direction != was_direction,
        locks > had_locks,
        passed != 0 and owner == seat,
        *[debt is kind for kind in _DEBTS[1:]],
        *[owed is kind for kind in _DEBTS[:-1]],
        *[turn == rival for rival in rivals],
        *[has_pile and owner == rival for rival in rivals],
        *[locked_out >> rival & 1 for rival in rivals],
        *waiting,
        any(waiting),
        sum(waiting) > 1,
    )
    return bytes(features)


RIVALS = 4
"""The network sees this many rivals: those who move next, and the one who moves last."""
_OWN, _OTHERS = range(2)


@lru_cache(maxsize=1 << 12)
def _rivals(seats: int, still_in: int, seat: int, direction: int) -> Rivals:
    order = [(seat + step * direction) % seats for step in range(1, seats)]
    rivals = [other for other in order if still_in >> other & 1]
    return (*rivals[: RIVALS - 1], *rivals[RIVALS - 1 :][-1:], *[NOBODY] * RIVALS)[:RIVALS]


class Inputs:
    """This holds the inputs for some decisions, which must share one rulebook.

    `known` gives the policy's inputs, and reads only the sizes of the rivals' hands. `hidden` gives the
    value's further inputs, which read those hands.
    """

    def __init__(self, decisions: Sequence[Decision]) -> None:
        self._effects = effects = effects_of(decisions[0].position.rules)
        seats = len(effects.payoffs)
        left: list[Hand] = []
        hands, numbers, tables, moves, shown = [], [], [], [], []
        for position, seat, choices, outcomes in decisions:
            rivals = _rivals(seats, position.still_in, seat, position.direction)
            held, gone, still_in = position.hands, len(position.out), position.still_in.bit_count()
            hands += [position.unseen, held[seat], *[0 if r == NOBODY else held[r] for r in rivals]]
            numbers.append((len(left), len(choices), gone, still_in, position.revolution))
            left += [after.hands[seat] for after in outcomes]
            leads, state = position.pile is None, table_state(position)
            tables.append(table_features(effects, seat, rivals, position.previous, gone, still_in, leads))
            # A return is described by the position before it, since who then leads may depend on a hidden
            # card.
            returning = position.debts and position.debts[0].kind is Kind.RETURNED
            afters = [position] * len(outcomes) if returning else outcomes
            moves += [move_features(seat, rivals, state, after) for after in afters]
            shown += afters

        counted = np.array(numbers, np.int32).T
        self.firsts = counted[0].astype(np.intp)
        """For each decision, this is the index of its first choice."""
        self.choices, self.gone, self.still_in, self._revolution = counted[1:]
        self.owners = np.arange(len(decisions)).repeat(self.choices)
        """For each choice, this is the index of its decision."""
        by_decision = holdings_of(hands).reshape(JOKER_RANK + 1, len(decisions), -1).transpose(0, 2, 1)
        self._unseen, self._hand, self._hidden = by_decision[:, 0], by_decision[:, 1], by_decision[:, 2:]
        self._sizes = self._by_choice(sizes_of(self._hidden))
        self._left, self._piles = holdings_of(left), Piles(shown, effects)
        self._tables, self._moves = columns_of(tables), columns_of(moves)
        self._waiting = self._moves[WAITING].view(bool)

    def _by_choice(self, by_decision: Array) -> Array:
        return by_decision.take(self.owners, -1)

    def known(self) -> Array:
        """Return the features that the seat may know, with a column for each choice."""
        effects, piles, sizes, waiting = self._effects, self._piles, self._sizes, self._waiting
        hand, flipped = self._by_choice(self._hand), self._moves[REVOLUTION].view(bool)
        both = HandArrays.of(
            np.array([self._left, self._by_choice(self._unseen) - hand]).swapaxes(0, 1), effects
        )
        own, others = (HandArrays(*[part[..., side, :] for part in both]) for side in (_OWN, _OTHERS))
        parted = HandArrays.of(hand - self._left, effects)
        able = (waiting & (sizes >= piles.size)).any(0)
        (ways, ways_in_suit), best, completes = piles.answers(both)
        unseen = COUNTS.take(others.by_step(effects, flipped))
        return stacked(
            hand_features(own, others, flipped, sizes.max(0), effects),
            np.logical_and(count_among(self._left, effects.opener), self._moves[RETURNING]),
            at_least(unseen, 1, 3),
            unseen[-6:] >= 2,
            *others[1:],
            parted.by_step(effects, flipped) > 0,
            parted.jokers,
            parted.wilds,
            piles.features,
            piles.flipped != flipped,
            at_least(ways[_OTHERS] * able, *TIER_FLOORS),
            at_least(ways_in_suit[_OTHERS], 1, 2, 4),
            at_least(ways[_OWN], 1, 2, 4),
            best[:, _OWN] > best[:, _OTHERS],
            completes[::-1],
            self._moves,
            (sizes == piles.size) & waiting,
            at_least(sizes, 1, 2, 3, 4, 6, 8, 11),
            at_least((sizes - 1).min(0), 1, 2, 3, 5),
            self._by_choice(self._tables),
        )

    def hidden(self) -> tuple[Array, Array]:
        """Return the features of the rivals' hands by decision, and of their answers by choice."""
        effects, decisions = self._effects, len(self.firsts)
        hands = self._hidden.transpose(0, 2, 1).reshape(JOKER_RANK + 1, -1)
        others = np.repeat(self._unseen, RIVALS, 1) - hands
        flipped, longest = np.repeat(self._revolution > 0, RIVALS), np.full(hands.shape[1], 255, np.uint8)
        features = hand_features(
            HandArrays.of(hands, effects), HandArrays.of(others, effects), flipped, longest, effects
        )
        (ways, _), (best, _), _ = self._piles.answers(HandArrays.of(self._by_choice(self._hidden), effects))
        goes_out = (ways > 0) & (self._sizes == self._piles.size)
        answers = np.concatenate([at_least(ways, 1, 2, 4), [best >= JOKER_RANK, goes_out]]) & self._waiting
        return features.T.reshape(decisions, RIVALS, -1), stacked(answers.swapaxes(0, 1))
