"""This module scores a tournament's matches, and ranks its entrants."""

from collections import defaultdict
from fractions import Fraction
from typing import NamedTuple

from bot.tournaments.bracket import Bracket, Fixture, Format, Outcome, Progress, Status
from engine.options import FEWEST_SEATS

FIRST_POINTS, LAST_POINTS = 14, 2
"""First and last place score these points.

The places between are evenly spaced, which gives whole numbers and the same mean at three to five seats.
"""
AVERAGE_POINTS = (FIRST_POINTS + LAST_POINTS) // 2
GOING_ON = 2


class Standing(NamedTuple):
    person_id: int
    status: Status
    points: int
    wins: int
    opposition: Fraction
    """This is the mean of the points of everyone whom the entrant has played against."""
    stages: int
    """This counts the stages in which the entrant has been seated."""


def points_for(outcome: Outcome, fixture: Fixture) -> int:
    if outcome.absent:
        return 0
    if outcome.place is None:
        return AVERAGE_POINTS
    seats = max(len(fixture.people), FEWEST_SEATS)
    return FIRST_POINTS - outcome.place * (FIRST_POINTS - LAST_POINTS) // (seats - 1)


def finishers(bracket: Bracket, fixture: Fixture) -> list[int]:
    """Return the people who played a fixture's match to its end and may still win, best first."""
    present = sorted((o for o in fixture.counted if not o.absent), key=lambda o: o.place or 0)
    return [o.person_id for o in present if bracket.entrant(o.person_id).status is not Status.DISQUALIFIED]


def going_on(bracket: Bracket, fixture: Fixture) -> list[int]:
    """Return the people who advance from a knockout table. At least one is always knocked out."""
    staying = [p for p in finishers(bracket, fixture) if bracket.entrant(p).status is Status.IN]
    return staying[: places_going_on(len(fixture.people))]


def places_going_on(people: int) -> int:
    return min(GOING_ON, max(people - 1, 1))


def standings(bracket: Bracket) -> list[Standing]:
    """Rank a tournament's entrants, best first, with those who cannot win last.

    The final's order comes first, and in a knockout how far each got. Then it goes by points, tables won, the
    opponents' points, and who signed up first.
    """
    lines = _lines(bracket)
    last = bracket.stages[-1] if bracket.stages else None
    finalists = final_order(bracket)
    knockout = bracket.format is Format.KNOCKOUT
    through = {p for f in last.fixtures for p in going_on(bracket, f)} if last and knockout else set()

    def order(line: Standing) -> tuple[int | Fraction, ...]:
        return (
            line.status is Status.DISQUALIFIED,
            line.person_id in bracket.conceded,
            finalists.index(line.person_id) if line.person_id in finalists else len(finalists),
            -(line.stages + (line.person_id in through)) if knockout else 0,
            *(-line.points, -line.wins, -line.opposition),
        )

    return sorted(lines, key=order)


def final_order(bracket: Bracket) -> list[int]:
    """Return the people whom the final ranks, best first. There are none until it has a result."""
    last = bracket.stages[-1] if bracket.stages else None
    return (
        finishers(bracket, last.fixtures[0]) if last and last.is_final and not last.fixtures[0].void else []
    )


def podium(bracket: Bracket) -> list[int]:
    """Return a finished tournament's podium, champion first.

    It holds only people who may win and have played a match that counts.
    """
    if bracket.progress is not Progress.FINISHED or final_is_void(bracket):
        return []
    outcomes = (outcome for stage in bracket.stages for f in stage.fixtures for outcome in f.counted)
    played = {outcome.person_id for outcome in outcomes if outcome.place is not None and not outcome.absent}
    placed = (s.person_id for s in standings(bracket) if s.status is not Status.DISQUALIFIED)
    return [person for person in placed if person in played and person not in bracket.conceded][:3]


def final_is_void(bracket: Bracket) -> bool:
    return any(stage.is_final and stage.fixtures[0].void for stage in bracket.stages)


def _lines(bracket: Bracket) -> list[Standing]:
    points, wins, stages = (defaultdict[int, int](int) for _ in range(3))
    rivals: dict[int, list[int]] = defaultdict(list)
    for fixture in (fixture for stage in bracket.stages for fixture in stage.fixtures):
        for person in fixture.people:
            stages[person] += 1
        for outcome in fixture.counted:
            person = outcome.person_id
            points[person] += points_for(outcome, fixture)
            if not outcome.absent and outcome.place is not None:
                wins[person] += outcome.place == 0
                rivals[person] += (other for other in fixture.people if other != person)

    def opposition(person: int) -> Fraction:
        return Fraction(sum(points[rival] for rival in rivals[person]), len(rivals[person]) or 1)

    people = ((entrant.person_id, entrant.status) for entrant in bracket.entrants)
    return [Standing(p, status, points[p], wins[p], opposition(p), stages[p]) for p, status in people]
