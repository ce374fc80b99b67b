"""What a place is worth, in a round alone and near the end of a match."""

from dataclasses import replace
from itertools import pairwise

import pytest

from engine.options import PRESETS
from engine.players.payoffs import payoffs, payoffs_for
from engine.views import Score, seat_view
from tests.engine.rounds import round_of


def worths_with(totals, rounds_left, **options):
    view = seat_view(round_of(["3S", "4S", "5S", "6S"], **options), 0)
    return payoffs_for(replace(view, score=Score(totals, rounds_left)))


@pytest.mark.parametrize("seats", [3, 4, 6])
@pytest.mark.parametrize("preset", PRESETS)
def test_a_higher_place_is_always_worth_more(preset, seats):
    assert all(higher > lower for higher, lower in pairwise(payoffs(PRESETS[preset], seats)))


def test_places_that_score_the_same_are_worth_nearly_the_same():
    assert payoffs(PRESETS["president"], 4) == pytest.approx([1.08, 0.525, 0.05, 0])


def test_far_from_the_end_only_the_round_counts():
    assert worths_with((2, 0, 1, 0), None) == pytest.approx(payoffs(PRESETS["president"], 4))
    assert worths_with((2, 0, 1, 0), 9, target_points=0) == pytest.approx(payoffs(PRESETS["president"], 4))


def test_a_leader_one_point_short_is_as_glad_to_come_second():
    first, second, third, _ = worths_with((10, 7, 7, 7), None)
    assert first - second < (second - third) / 2


def test_in_the_last_round_a_seat_that_only_a_win_can_lift_plays_for_it():
    first, second, _, last = worths_with((0, 2, 2, 2), 1, target_points=0)
    assert first - second > 5 * (second - last)


@pytest.mark.parametrize("totals", [(0, 9, 9, 9), (9, 0, 0, 0), (10, 10, 10, 10)])
@pytest.mark.parametrize("rounds_left", [1, 3, None])
def test_no_score_makes_a_seat_throw_a_round(totals, rounds_left):
    assert all(higher > lower for higher, lower in pairwise(worths_with(totals, rounds_left)))
