"""Splitting a hand into the sets and runs that would empty it soonest."""

from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from engine.cards import JOKER, JOKER_RANK, ONE, RANKS, Hand, Rank, by_rank, card_of, mask_of, size
from engine.plays import QUAD, Face, Play, play_of
from engine.position import Position
from engine.rulebook import Rulebook
from engine.rules.rule import Reversal

SINGLE, PAIR, TRIPLE, BIG_SET, RUN, SWEEPER, BIG_SWEEPER, LONE_JOKER, TRUMP = KINDS = range(9)
"""What a group is good for. A sweeper clears the pile by itself, as an 8 does in Daifugo."""

COUNTS = [size(holding) for holding in range(256)]
_JOKERS = mask_of([JOKER])
_MOST_RUNS_TRIED = 12


class Group(NamedTuple):
    kind: int
    size: int
    weakest: tuple[Rank, Rank]
    cards: Hand
    flips: bool = False
    """It turns the rank order over for the rest of the round."""


class Planner:
    """Learns what a rulebook's plays do by asking its stages, so a new rule needs nothing here."""

    def __init__(self, rules: Rulebook) -> None:
        self._rules = rules
        # Other wilds are planned as themselves: with many, there would be hundreds of runs to weigh.
        self._shapes = replace(rules.shapes, wilds=rules.shapes.wilds & _JOKERS)
        self._blank = Position(rules, [], 0, (), rules.deck, 0)
        singles = [play_of([Face(card_of(rank, 0))]) for rank in RANKS]
        self._sweeps = [*map(self._clears, singles), False]
        self.plan = lru_cache(maxsize=1 << 12)(self._plan)
        self.group_of = lru_cache(maxsize=1 << 10)(self._group_of)

    def _clears(self, play: Play) -> bool:
        return any(clears(self._blank, play) for _, clears in self._rules.clears)

    def _group_of(self, play: Play) -> Group:
        if not (play.is_run or play.stand_ins or play.cards & ~self._rules.trumps):
            return Group(TRUMP, play.size, play.weakest, play.cards)
        flips = any(reverses(self._blank, play) is Reversal.ORDER for _, reverses in self._rules.reverses)
        kind = (
            (BIG_SWEEPER if self._clears(play) else RUN)
            if play.is_run
            else self._kind(play.ranks[0], play.size)
        )
        return Group(kind, play.size, play.weakest, play.cards, flips)

    def _kind(self, rank: Rank, count: int) -> int:
        if rank == JOKER_RANK and count == 1:
            return LONE_JOKER
        if self._sweeps[rank]:
            return SWEEPER if count == 1 else BIG_SWEEPER
        return min(count, QUAD) - 1

    def _plan(self, hand: Hand) -> tuple[Group, ...]:
        """The fewest groups. Trumps and jokers stand alone, since each can take the lead once."""
        trumps, jokers = hand & self._rules.trumps, hand & _JOKERS & ~self._rules.trumps
        plain, top = hand - trumps - jokers, (JOKER_RANK, JOKER_RANK)
        groups = self._fewest(plain, self._runs(plain))
        if jokers and self._shapes.wilds:
            for run in self._runs(plain + ONE[JOKER]):
                # A joker is worth a turn by itself, so a run must save more than that.
                if run.has_joker and _turns(rest := plain + ONE[JOKER] - run.cards) + 2 < len(groups):
                    groups, jokers = [self.group_of(run), *self._fewest(rest, [])], jokers - ONE[JOKER]
                    break
        groups += [Group(LONE_JOKER, 1, top, ONE[JOKER])] * size(jokers)
        return (*groups, *[Group(TRUMP, 1, top, 0)] * size(trumps))

    def _runs(self, hand: Hand) -> list[Play]:
        runs = self._shapes.runs_in(hand, 0, False) if self._shapes.runs else ()
        return sorted(runs, key=lambda run: -run.size)[:_MOST_RUNS_TRIED]

    def _fewest(self, hand: Hand, runs: list[Play]) -> list[Group]:
        best = [
            Group(self._kind(rank, COUNTS[holding]), COUNTS[holding], (rank, rank), holding << 8 * rank)
            for rank, holding in enumerate(by_rank(hand))
            if holding
        ]
        ranks = len(best)
        for index, run in enumerate(runs):
            if _turns(hand - run.cards) < ranks - 1:
                apart = [other for other in runs[index + 1 :] if not other.cards & run.cards]
                rest = self._fewest(hand - run.cards, apart)
                if len(rest) + 1 < len(best):
                    best = [self.group_of(run), *rest]
        return best


def _turns(hand: Hand) -> int:
    """How many ranks a hand holds."""
    return JOKER_RANK + 1 - by_rank(hand).count(0)


@lru_cache(maxsize=4)
def planner(rules: Rulebook) -> Planner:
    return Planner(rules)
