"""A play is judged directly, however many others the hand could make."""

import cProfile

import pytest

from engine.moves import IllegalMove, parse_move
from engine.round import apply
from tests.engine.rounds import round_of

WILDS = "2S 2H 2D 2C 7S 7H 7D 7C JK JK"
NATURALS = "3S 4S 5S 6S 8S 9S 10S JS"
# Listing this hand makes half a million plays, at several calls each.
MOST_CALLS = 20_000


def outcome(round_, text):
    try:
        return apply(round_, 0, parse_move(text))[1][0].play.size
    except IllegalMove as refusal:
        return refusal.fault


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("3S", 1),
        (f"3S {WILDS}", 11),
        ("3S 4S 5S 6S 7S 8S 9S 10S JS 2H 2D JK", 12),
        ("8S 9S 2H 2D 2C 7H 7D JK JK", "ambiguous"),
        (f"{NATURALS} {WILDS}", "not_a_combination"),
    ],
)
def test_lead_with_ten_wilds_is_judged_without_listing(text, expected):
    options = {"jokers": 2, "jokers_wild": True, "wild_cards": ["2", "7"], "runs": True}
    round_ = round_of([f"{NATURALS} {WILDS}", "3C", "3D"], **options)
    with cProfile.Profile() as profile:
        result = outcome(round_, text)
    assert result == expected
    assert sum(entry.callcount for entry in profile.getstats()) < MOST_CALLS


def test_weak_bigger_sets_are_not_listed_to_find_that_a_pile_is_unbeatable():
    options = {"jokers": 2, "wild_cards": ["2", "7"], "bigger_sets": "equal_or_higher"}
    rivals = [rank + suit for rank in "45" for suit in "CDHS"]
    round_ = round_of(["JK JK JK 3C", *rivals], **options)
    with cProfile.Profile() as profile:
        after, _ = apply(round_, 0, parse_move("JK JK JK"))
    assert after.position.pile is None
    assert sum(entry.callcount for entry in profile.getstats()) < MOST_CALLS
