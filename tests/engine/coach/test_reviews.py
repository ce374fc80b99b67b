"""Summing verdicts up."""

import pytest

from engine.coach.reviews import Verdict, summarise


def verdict(place=2.0, cost=0.0, **more):
    return Verdict("3C", "4C" if cost else "3C", place, cost, mistake=cost > 0.2, **more)


def accuracy(*verdicts):
    return summarise(verdicts, 4, 2).accuracy


def test_accuracy_falls_with_cost_and_ignores_moves_that_were_no_choice():
    idle = verdict(forced=True), verdict(mattered=False)
    assert accuracy(verdict()) == 100 > accuracy(verdict(cost=0.1)) > accuracy(verdict(cost=0.5)) > 0
    assert accuracy(verdict(cost=0.5), *idle) == accuracy(verdict(cost=0.5))
    assert accuracy(*idle) is None


def test_the_three_costliest_mistakes_come_in_the_order_of_play():
    verdicts = [verdict(cost=cost) for cost in (0.4, 0.1, 0.3, 0.9, 0.5)] + [
        verdict(gain=0.4),
        verdict(gain=0.7),
    ]
    review = summarise(verdicts, 4, 2)
    assert (review.turning_points, review.best_move) == ((0, 3, 4), 6)


def test_the_chart_evens_out_noise_but_keeps_a_mistake_and_a_certainty():
    noisy = [verdict(place, error=0.3) for place in (2.0, 2.6, 1.9)]
    places = summarise([*noisy, verdict(3.2, 1.0, error=0.1), verdict(4.0)], 4, 4).places
    assert max(places[:4]) - min(places[:4]) < 0.25
    assert places[4] - places[3] == pytest.approx(1, abs=0.15)
    assert places[-1] == 4


@pytest.mark.parametrize(
    ("first", "finish", "bad"),
    [
        (verdict(3.4), 4, True),
        (verdict(3.4), 1, False),
        (verdict(2.0), 4, False),
        (verdict(3.4, 1.2), 4, False),
    ],
)
def test_cards_are_bad_when_even_the_best_play_was_to_end_low_and_the_round_did(first, finish, bad):
    assert summarise([first], 4, finish).bad_cards is bad


def test_a_seat_that_never_moved_has_an_empty_review():
    review = summarise([], 4, 4)
    assert (review.accuracy, review.places, review.bad_cards) == (None, (), False)
