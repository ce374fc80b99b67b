"""This module draws each stage's tables, records their results and decides when a tournament ends."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import combinations, cycle, product
from math import ceil
from typing import TypeAlias

from bot.refusals import Reason, Refusal
from bot.tournaments.bracket import (
    FEWEST_ENTRANTS,
    Bracket,
    Fixture,
    Format,
    Outcome,
    Progress,
    Stage,
    Status,
)
from bot.tournaments.entries import require_open
from bot.tournaments.standings import going_on, places_going_on, standings

Tables: TypeAlias = list[list[int]]

_REACH = 2
"""A person may be moved this many tables up or down, so as to meet new opponents."""


def table_sizes(people: int, largest: int) -> list[int]:
    """Split a number of people into table sizes, largest first.

    It uses as few tables as it can, but prefers all fours to uneven sizes.
    """
    if people % largest and largest > 4 and not people % 4:
        return [4] * (people // 4)
    tables = ceil(people / largest)
    return [people // tables + (number < people % tables) for number in range(tables)]


def seeded(best_first: Sequence[int], sizes: Sequence[int]) -> Tables:
    """Seat people in snake order of seed, so that the best are kept apart and the tables are even."""
    tables: Tables = [[] for _ in sizes]
    # The smaller tables come first, since they are the easier to go on from.
    smallest_first = range(len(sizes))[::-1]
    with_room = (n for n in cycle([*smallest_first, *smallest_first[::-1]]) if len(tables[n]) < sizes[n])
    for person in best_first:
        tables[next(with_room)].append(person)
    return tables


def by_standing(best_first: Sequence[int], sizes: Sequence[int], earlier: Iterable[Sequence[int]]) -> Tables:
    """Seat neighbours in the standings together, and then swap people where that avoids a repeat meeting."""
    queue = iter(best_first)
    tables = [[next(queue) for _ in range(size)] for size in sizes]
    home = {person: number for number, table in enumerate(tables) for person in table}
    met = Counter(frozenset(pair) for table in earlier for pair in combinations(table, 2))

    def repeats(person: int, table: list[int], leaving: int) -> int:
        return sum(met[frozenset((person, other))] for other in table if other != leaving)

    def swap(upper: int, lower: int) -> bool:
        above, below = tables[upper], tables[lower]
        for down, up in product(above[::-1], below):
            if max(abs(home[down] - lower), abs(home[up] - upper)) > _REACH:
                continue
            staying = repeats(down, above, down) + repeats(up, below, up)
            if staying and repeats(down, below, up) + repeats(up, above, down) < staying:
                above[above.index(down)], below[below.index(up)] = up, down
                return True
        return False

    near = [(upper, upper + gap) for gap in range(1, _REACH + 1) for upper in range(len(tables) - gap)]
    while sum(swap(*pair) for pair in near):
        pass
    return tables


_SMALL_FIELD, _LARGE_FIELD = 12, 64


def stages_for(format_: Format, people: int, largest_table: int) -> int:
    """Return how many stages a tournament of this size needs, including its final."""
    if format_ is not Format.KNOCKOUT:
        return 3 + (people > _SMALL_FIELD) + (people > _LARGE_FIELD)
    sizes = table_sizes(max(people, FEWEST_ENTRANTS), largest_table)
    return 1 if len(sizes) == 1 else 1 + stages_for(format_, sum(map(places_going_on, sizes)), largest_table)


def begin(bracket: Bracket) -> Bracket:
    """Close the sign-up and draw the first stage."""
    require_open(bracket)
    if bracket.progress is not Progress.SIGN_UP:
        raise Refusal(Reason.ALREADY_BEGUN)
    entrants = [entrant for entrant in bracket.entrants if entrant.status is Status.IN]
    if len(entrants) < FEWEST_ENTRANTS:
        raise Refusal(Reason.TOO_FEW_ENTRANTS, FEWEST_ENTRANTS - len(entrants))
    planned = stages_for(bracket.format, len(entrants), bracket.largest_table)
    people = [entrant.person_id for entrant in sorted(entrants, key=lambda entrant: -entrant.rating)]
    return _seeded_stage(replace(bracket, progress=Progress.RUNNING, planned_stages=planned), people)


def draw_next(bracket: Bracket) -> Bracket:
    """Draw the next stage, or finish the tournament if too few are left. During a stage this does nothing."""
    if not bracket.between_stages:
        return bracket
    people = due_to_sit(bracket)
    if len(people) < 2:
        return replace(bracket, progress=Progress.FINISHED)
    if bracket.format is Format.KNOCKOUT:
        return _seeded_stage(bracket, people)
    sizes = table_sizes(len(people), bracket.largest_table)
    earlier = [fixture.people for stage in bracket.stages for fixture in stage.fixtures]
    is_last = len(bracket.stages) + 1 == bracket.planned_stages
    # Where everyone sits at one table, a final would make the earlier stages worthless.
    if is_last and bracket.format is Format.NIGHT and len(sizes) > 1:
        others = by_standing(people[sizes[0] :], sizes[1:], earlier)
        return _with_stage(bracket, [people[: sizes[0]], *others], is_final=True)
    return _with_stage(bracket, by_standing(people, sizes, earlier), is_final=False)


def due_to_sit(bracket: Bracket) -> list[int]:
    """Return the people who would be seated in another stage, best first."""
    people = [standing.person_id for standing in standings(bracket) if standing.status is Status.IN]
    if bracket.format is not Format.KNOCKOUT:
        return people
    through = {person for fixture in bracket.stages[-1].fixtures for person in going_on(bracket, fixture)}
    return [person for person in people if person in through]


def is_knocked_out(bracket: Bracket, person_id: int) -> bool:
    if bracket.format is not Format.KNOCKOUT or not bracket.stages:
        return False
    stage = bracket.stages[-1]
    if (number := stage.fixture_of(person_id)) is None:
        return True
    fixture = stage.fixtures[number]
    return bool(fixture.outcomes) and not stage.is_final and person_id not in going_on(bracket, fixture)


def record(bracket: Bracket, stage: int, number: int, replays: int, outcomes: Sequence[Outcome]) -> Bracket:
    """Record a table's result, unless it is already recorded or the table has since been replayed."""
    if bracket.progress is not Progress.RUNNING or stage != len(bracket.stages) - 1:
        return bracket
    fixture = bracket.stages[stage].fixtures[number]
    if fixture.outcomes or fixture.replays != replays:
        return bracket
    assert sorted(outcome.person_id for outcome in outcomes) == sorted(fixture.people)
    bracket = bracket.with_fixture(number, replace(fixture, outcomes=tuple(outcomes)))
    for outcome in outcomes:
        if outcome.absent and not outcome.stayed and bracket.entrant(outcome.person_id).status is Status.IN:
            bracket = bracket.with_dropped(outcome.person_id, True)
    latest, knockout = bracket.stages[stage], bracket.format is Format.KNOCKOUT
    is_last = latest.is_final if knockout else stage + 1 == bracket.planned_stages
    return replace(bracket, progress=Progress.FINISHED) if latest.over and is_last else bracket


def replay(bracket: Bracket, number: int) -> Bracket:
    """Annul a table of the latest stage, so that the same people play it again."""
    require_open(bracket)
    if not bracket.stages:
        raise Refusal(Reason.NOT_BEGUN)
    if not 0 <= number < len(bracket.stages[-1].fixtures):
        raise Refusal(Reason.NO_SUCH_TABLE)
    fixture = bracket.stages[-1].fixtures[number]
    for outcome in fixture.outcomes:
        if outcome.absent:
            bracket = bracket.with_dropped(outcome.person_id, False)
    return bracket.with_fixture(number, Fixture(fixture.people, replays=fixture.replays + 1))


def cancel(bracket: Bracket) -> Bracket:
    require_open(bracket)
    return replace(bracket, progress=Progress.CANCELLED)


def _seeded_stage(bracket: Bracket, best_first: Sequence[int]) -> Bracket:
    tables = seeded(best_first, table_sizes(len(best_first), bracket.largest_table))
    return _with_stage(bracket, tables, is_final=bracket.format is Format.KNOCKOUT and len(tables) == 1)


def _with_stage(bracket: Bracket, tables: Tables, is_final: bool) -> Bracket:
    stage = Stage(tuple(Fixture(tuple(table)) for table in tables), is_final)
    return replace(bracket, stages=(*bracket.stages, stage))
