"""This module plans a hand, by splitting it into the sets and runs that empty it in the fewest turns."""

from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from engine.cards import JOKER, JOKER_RANK, ONE, SUITS, Hand, Rank, by_rank, card_of, mask_of, size
from engine.plays import QUAD, Face, Play, play_of
from engine.position import Position
from engine.rulebook import Rulebook
from engine.rules import rules_in
from engine.rules.rule import Privilege, Reversal

SINGLE, PAIR, TRIPLE, BIG_SET, RUN, CLEARER, BIG_CLEARER, LONE_JOKER, TRUMP = range(9)
"""These are the kinds of group. A clearer clears a pile that it beats, as an 8 does in Daifugo."""

COUNTS = [size(holding) for holding in range(256)]
"""`COUNTS[holding]` is the number of cards in one rank's byte of a hand."""
_JOKERS = mask_of([JOKER])
_MOST_RUNS_TRIED = 12
_LARGE = QUAD + 1
"""The rules treat every set of this size or larger alike."""


class Group(NamedTuple):
    """A group is a set or a run that a hand plans to play in one turn."""

    kind: int
    size: int
    weakest: tuple[Rank, Rank]
    cards: Hand
    flips: bool = False
    """The group reverses the rank order for the rest of the round."""
    transparent: bool = False
    """The group goes on any set of its size, and leaves that set to be beaten."""
    turns_pile: bool = False
    """The group reverses the rank order until the pile clears."""


class Planner:
    """A planner splits hands into groups under one rulebook.

    It finds out what plays do by calling the rulebook's stages, so a new rule needs no code here.
    """

    def __init__(self, rules: Rulebook) -> None:
        self._rules = rules
        # Only jokers are planned as wild, because more wild cards would make hundreds of runs to compare.
        self._shapes = replace(rules.shapes, wilds=rules.shapes.wilds & _JOKERS)
        self._blank = Position(rules, [], 0, (), rules.deck, 0)
        sets = {
            (rank, count): play_of(Face(card_of(rank, suit)) for suit in [*SUITS, *SUITS][:count])
            for rank in rules.shapes.order
            for count in range(1, _LARGE + 1)
        }
        self._clearing = {key for key, play in sets.items() if self._clears(play)}
        self.sweeps = self._granted(sets, Privilege.SWEEPS)
        """These are the rank and size of each natural set that a power lets go on any pile and clear it."""
        self.transparent = self._granted(sets, Privilege.LEAVES) - self.sweeps
        self._trumps = rules.trumps | sum(255 << 8 * rank for rank, count in self.sweeps if count == 1)
        self.plan = lru_cache(maxsize=1 << 12)(self._plan)
        self._whole_set = lru_cache(maxsize=None)(self._set_of)
        self.group_of = lru_cache(maxsize=1 << 10)(self._group_of)

    def takes_lead(self, rank: Rank) -> bool:
        """Say whether one card of a rank clears the pile."""
        return (rank, 1) in self._clearing or (rank, 1) in self.sweeps

    def _granted(self, sets: dict[tuple[Rank, int], Play], privilege: Privilege) -> set[tuple[Rank, int]]:
        powers = [rule.privilege for rule in rules_in(self._rules.options) if rule.power and rule.privilege]
        return {
            key
            for grants in powers
            for key, play in sets.items()
            if grants(replace(self._blank, pile=play), play) is privilege
        }

    def _clears(self, play: Play) -> bool:
        return any(clears(self._blank, play) for _, clears in self._rules.clears)

    def _group_of(self, play: Play) -> Group:
        if not (play.is_run or play.stand_ins or play.cards & ~self._rules.trumps):
            return Group(TRUMP, play.size, play.weakest, play.cards)
        turns = [reverses(self._blank, play) for _, reverses in self._rules.reverses]
        flips = turns.count(Reversal.ORDER) % 2 == 1
        turns_pile = turns.count(Reversal.ORDER_FOR_PILE) % 2 == 1
        if play.is_run:
            group = Group(BIG_CLEARER if self._clears(play) else RUN, play.size, play.weakest, play.cards)
        else:
            group = self._set(play.ranks[0], play.size, play.cards, natural=not play.stand_ins)
        return group if group.kind == TRUMP else group._replace(flips=flips, turns_pile=turns_pile)

    def _set(self, rank: Rank, count: int, cards: Hand, natural: bool = True) -> Group:
        key = rank, min(count, _LARGE)
        if natural and key in self.sweeps:
            kind = TRUMP
        elif key in self._clearing:
            kind = CLEARER if count == 1 else BIG_CLEARER
        else:
            kind = LONE_JOKER if key == (JOKER_RANK, 1) else min(count, QUAD) - 1
        return Group(kind, count, (rank, rank), cards, False, natural and key in self.transparent)

    def _set_of(self, rank: Rank, holding: int) -> Group:
        return self._set(rank, COUNTS[holding], holding << 8 * rank)

    def _plan(self, hand: Hand) -> tuple[Group, ...]:
        """Split a hand into the fewest groups.

        Each trump, sweep and joker is a group of its own, because each can win the lead once.
        """
        trumps, jokers = hand & self._trumps, hand & _JOKERS & ~self._trumps
        plain, top = hand - trumps - jokers, (JOKER_RANK, JOKER_RANK)
        groups = self._fewest(plain, self._runs(plain))
        if jokers and self._shapes.wilds:
            for run in self._runs(plain + ONE[JOKER]):
                # A joker can win a turn by itself, so it joins a run only if that saves more.
                if run.has_joker and _turns(rest := plain + ONE[JOKER] - run.cards) + 2 < len(groups):
                    groups, jokers = [self.group_of(run), *self._fewest(rest, [])], jokers - ONE[JOKER]
                    break
        if not jokers | trumps:
            return tuple(groups)
        groups += [Group(LONE_JOKER, 1, top, ONE[JOKER])] * size(jokers)
        return (*groups, *[Group(TRUMP, 1, top, 0)] * size(trumps))

    def _runs(self, hand: Hand) -> list[Play]:
        if not self._shapes.runs:
            return []
        return sorted(self._shapes.runs_in(hand, 0, False), key=lambda run: -run.size)[:_MOST_RUNS_TRIED]

    def _fewest(self, hand: Hand, runs: list[Play]) -> list[Group]:
        """Return the fewest groups that a hand makes from whole sets and some of these runs."""
        whole_set = self._whole_set
        best = [whole_set(rank, holding) for rank, holding in enumerate(by_rank(hand)) if holding]
        ranks = len(best)
        for index, run in enumerate(runs):
            if _turns(hand - run.cards) < ranks - 1:
                apart = [other for other in runs[index + 1 :] if not other.cards & run.cards]
                rest = self._fewest(hand - run.cards, apart)
                if len(rest) + 1 < len(best):
                    best = [self.group_of(run), *rest]
        return best


def _turns(hand: Hand) -> int:
    """Count the ranks in a hand, which is how many turns it takes if it is played as sets."""
    return JOKER_RANK + 1 - by_rank(hand).count(0)


@lru_cache(maxsize=4)
def planner(rules: Rulebook) -> Planner:
    return Planner(rules)
