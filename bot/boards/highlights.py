"""This module finds a match's highlights, such as its biggest comeback, in the placings of its rounds.

A highlight is a record that one player holds alone. A round from which they were absent does not count.
"""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from enum import Enum, auto
from itertools import groupby, pairwise
from typing import NamedTuple, TypeAlias

from engine.feats import Feat


class Finish(NamedTuple):
    """This is how one player ended a round."""

    player: int
    total: int
    absent: bool = False
    feats: str = ""


Rounds: TypeAlias = Sequence[Sequence[Finish]]
"""These are a match's rounds in the order that they were played, each in its finishing order."""


class Story(Enum):
    COMEBACK = auto()
    REIGN = auto()
    RISE = auto()
    FALL = auto()
    REVOLUTIONS = auto()
    SLUMP = auto()
    RUNNER_UP = auto()

    @property
    def teases(self) -> bool:
        return self in (Story.FALL, Story.SLUMP, Story.RUNNER_UP)


class Highlight(NamedTuple):
    story: Story
    player: int
    figure: int
    """This counts rivals for a comeback, and otherwise rounds or times."""


def _at(rounds: Rounds, place: int) -> list[int | None]:
    """Return who took a place in each round, or None where that player was absent."""
    return [None if each[place].absent else each[place].player for each in rounds]


def _overtaken(rounds: Rounds) -> Mapping[int, int]:
    """Count the most rivals who were ahead of each player at one time, and ended the match behind them."""
    final = {each.player: each.total for each in rounds[-1] if not each.absent}
    most: dict[int, int] = {}
    for finishes in rounds[:-1]:
        then = {each.player: each.total for each in finishes if each.player in final}
        for player, total in then.items():
            passed = sum(then[rival] > total and final[rival] < final[player] for rival in then)
            most[player] = max(most.get(player, 0), passed)
    return most


def _longest_runs(players: Sequence[int | None]) -> Mapping[int, int]:
    longest: dict[int, int] = {}
    for player, run in groupby(players):
        if player is not None:
            longest[player] = max(longest.get(player, 0), len(list(run)))
    return longest


def _leaps(rounds: Rounds, start: int, end: int) -> Mapping[int, int]:
    """Count how often each player went from one place to another in a single round."""
    pairs = ((_at(pair, start)[0], _at(pair, end)[1]) for pair in pairwise(rounds))
    return Counter(player for player, same in pairs if player is not None and player == same)


def _revolutions(rounds: Rounds) -> Mapping[int, int]:
    present = (each for finishes in rounds for each in finishes if not each.absent)
    return Counter(each.player for each in present for feat in each.feats.split() if feat == Feat.REVOLUTION)


def _seconds_without_a_first(rounds: Rounds) -> Mapping[int, int]:
    winners = {finishes[0].player for finishes in rounds}
    return Counter(player for player in _at(rounds, 1) if player is not None and player not in winners)


_MEASURES: Mapping[Story, tuple[Callable[[Rounds], Mapping[int, int]], int]] = {
    Story.COMEBACK: (_overtaken, 2),
    Story.REIGN: (lambda rounds: _longest_runs(_at(rounds, 0)), 2),
    Story.RISE: (lambda rounds: _leaps(rounds, -1, 0), 1),
    Story.FALL: (lambda rounds: _leaps(rounds, 0, -1), 1),
    Story.REVOLUTIONS: (_revolutions, 1),
    Story.SLUMP: (lambda rounds: _longest_runs(_at(rounds, -1)), 2),
    Story.RUNNER_UP: (_seconds_without_a_first, 2),
}
"""Each story has a way to measure every player, and the least figure that is worth telling."""


def _records(rounds: Rounds) -> Iterator[Highlight]:
    for story, (measure, least) in _MEASURES.items():
        figures = measure(rounds)
        best = max(figures.values(), default=0)
        holders = [player for player, figure in figures.items() if figure == best]
        if best >= least and len(holders) == 1:
            yield Highlight(story, holders[0], best)


def highlights(rounds: Rounds) -> tuple[Highlight, ...]:
    """Return all the highlights of a match, with the most remarkable first."""
    return tuple(_records(rounds)) if rounds else ()
