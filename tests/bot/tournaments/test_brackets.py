"""Stages, seating and standings, as pure functions."""

from collections import Counter
from contextlib import suppress
from fractions import Fraction
from itertools import combinations
from random import Random

import pytest

from bot.moderation.acts import Rulings
from bot.refusals import Reason, Refusal
from bot.tournaments import entries, stage_draws
from bot.tournaments.bracket import Bracket, Fixture, Format, Outcome, Progress, Status
from bot.tournaments.stage_draws import by_standing, table_sizes
from bot.tournaments.standings import podium, points_for, standings


def begun(format_, people, largest=5):
    """Person 1 has the best rating."""
    bracket = Bracket(format_, largest)
    for person in range(1, people + 1):
        bracket = entries.sign_up(bracket, person, 2000 - person)
    return stage_draws.begin(bracket)


def played(bracket, order=sorted, absent=()):
    for number, fixture in enumerate(bracket.stages[-1].fixtures):
        outcomes = [Outcome(p, place, p in absent) for place, p in enumerate(order(fixture.people))]
        bracket = stage_draws.record(bracket, len(bracket.stages) - 1, number, fixture.replays, outcomes)
    return bracket


def tables(bracket):
    return [sorted(fixture.people) for fixture in bracket.stages[-1].fixtures]


def objection(action, *values):
    with pytest.raises(Refusal) as refused:
        action(*values)
    return refused.value.reason


def test_tables_seat_four_or_five_wherever_the_numbers_allow():
    odd = {people: sizes for people in range(3, 257) if not {*(sizes := table_sizes(people, 5))} <= {4, 5}}
    assert odd == {3: [3], 6: [3, 3], 7: [4, 3], 11: [4, 4, 3]}
    assert table_sizes(22, 5) == [5, 5, 4, 4, 4]
    assert table_sizes(24, 5) == [4] * 6


@pytest.mark.parametrize("points", [[14, 8, 2], [14, 10, 6, 2], [14, 11, 8, 5, 2]])
def test_every_size_of_table_has_the_same_top_bottom_and_mean(points):
    fixture = Fixture(tuple(range(len(points))))
    assert [points_for(Outcome(0, place), fixture) for place in range(len(points))] == points


def test_a_knockout_keeps_its_seeds_apart_and_its_final_decides():
    bracket = begun(Format.KNOCKOUT, 8)
    assert tables(bracket) == [[2, 3, 6, 7], [1, 4, 5, 8]]
    bracket = stage_draws.draw_next(played(bracket, absent=[3]))
    assert tables(bracket) == [[1, 2, 4, 6]]
    assert objection(entries.sign_up, bracket, 3, 0) is Reason.KNOCKOUT_UNDER_WAY
    bracket = played(bracket, lambda people: [6, 1, 2, 4])
    assert [line.person_id for line in standings(bracket)] == [6, 1, 2, 4, 5, 8, 7, 3]
    assert podium(disqualify(bracket, 6)) == [1, 2, 4]


def test_equal_points_go_by_wins_then_opposition_then_signing_up():
    bracket = played(begun(Format.NIGHT, 4), lambda people: [4, 3, 2, 1])
    bracket = played(stage_draws.draw_next(bracket), lambda people: [1, 2, 3, 4])
    assert [(s.person_id, s.points, s.wins) for s in standings(bracket)] == [
        *((1, 16, 1), (4, 16, 1), (2, 16, 0), (3, 16, 0))
    ]
    bracket = played(begun(Format.NIGHT, 8), absent=[8])
    assert [(s.person_id, s.opposition) for s in standings(bracket)[:2]] == [(2, 6), (1, Fraction(16, 3))]


def test_a_result_counts_once_and_a_stage_is_drawn_once():
    bracket = played(begun(Format.NIGHT, 8))
    assert played(bracket, lambda people: people[::-1]) == bracket
    again = stage_draws.replay(bracket, 0)
    assert stage_draws.record(again, 0, 0, 0, bracket.stages[0].fixtures[0].outcomes) == again
    assert stage_draws.draw_next(again) == again
    drawn = stage_draws.draw_next(bracket)
    assert stage_draws.draw_next(drawn) == drawn != bracket


def test_a_no_show_is_dropped_until_they_come_back():
    bracket = stage_draws.draw_next(played(begun(Format.NIGHT, 5), absent=[1]))
    assert tables(bracket) == [[2, 3, 4, 5]]
    bracket = stage_draws.draw_next(played(entries.sign_up(bracket, 1, 0)))
    assert tables(bracket) == [[1, 2, 3, 4, 5]]
    assert objection(entries.sign_up, bracket, 9, 0) is Reason.NO_MORE_STAGES


def test_a_redraw_saves_most_repeat_meetings():
    people = list(range(20))
    first = by_standing(people, [4] * 5, [])
    assert first == [people[start : start + 4] for start in range(0, 20, 4)]
    met = [
        {p for table in draw for p in combinations(sorted(table), 2)}
        for draw in (first, by_standing(people, [4] * 5, first))
    ]
    assert len(met[0]) == 30
    assert len(met[0] & met[1]) <= 4


@pytest.mark.parametrize("format_", Format)
def test_any_field_sits_once_a_stage_at_even_tables_and_ends(format_):
    rng = Random(format_.value)
    for people in [*range(3, 34), *rng.sample(range(34, 255), 6), 255, 256]:
        largest, leaving = rng.choice([3, 4, 5, 5, 5]), rng.choice([0, 0.05, 0.4])
        bracket, due = begun(format_, people, largest), range(1, people + 1)
        while not bracket.over:
            assert len(bracket.stages) <= bracket.planned_stages
            assert Counter(person for table in tables(bracket) for person in table) == Counter(due)
            assert {bracket.entrant(person).status for person in due} == {Status.IN}
            sizes = [len(table) for table in tables(bracket)]
            assert max(sizes) - min(sizes) <= 1
            assert max(sizes) <= largest
            absent = [person for person in due if rng.random() < leaving / 2]
            bracket = played(bracket, lambda seated: rng.sample(seated, len(seated)), absent)
            for person in range(1, people + 3):
                with suppress(Refusal):
                    if rng.random() < leaving:
                        bracket = rng.choice([entries.withdraw, disqualify])(bracket, person)
                    elif rng.random() < 0.2:
                        bracket = entries.sign_up(bracket, person, 0)
            due = [entrant.person_id for entrant in bracket.entrants if entrant.status is Status.IN]
            due = stage_draws.due_to_sit(bracket) if format_ is Format.KNOCKOUT else due
            bracket = stage_draws.draw_next(bracket)
        assert bracket.progress is Progress.FINISHED
        assert len(standings(bracket)) == len(bracket.entrants)


def disqualify(bracket, person):
    out = {entrant.person_id for entrant in bracket.entrants if entrant.disqualified}
    return entries.with_rulings(bracket, Rulings(disqualified=frozenset({*out, person})))
