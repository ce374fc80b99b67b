import pytest

from engine.events import Kind
from tests.engine.rounds import round_of

HANDS = ["5S KS 4S JK 3C", "4H 4D 6C", "6D", "6H"]


def payers(moves, hands=HANDS, **options):
    events = round_of(hands, moves, jokers=1, jokers_wild=True, **options).events
    return [event.seat for event in events if event.kind is Kind.FORFEIT]


def test_pass_forfeit_charges_each_pass():
    assert payers(["0 KS", "1 pass", "2 pass"], pass_forfeit=True) == [1, 2]


def test_passes_and_socials_are_free_by_default():
    assert payers(["0 4S", "1 pass"]) == []


def test_skipped_player_owes_nothing():
    assert payers(["0 5S", "2 pass"], pass_forfeit=True, five_skip=True) == [2]


@pytest.mark.parametrize(
    ("social", "moves"),
    [
        ("toast", ["0 4S"]),
        ("toast", ["0 4S JK"]),
        ("toast", ["0 3C", "1 4H"]),
        ("playable", ["0 4S"]),
        ("playable", ["0 KS", "1 4H 4D"]),
    ],
)
def test_social_charges_everyone_once(social, moves):
    assert payers(moves, social=social) == [0, 1, 2, 3]


def test_other_ranks_and_runs_are_no_social():
    assert payers(["0 5S"], social="toast") == []
    assert payers(["0 4S 5S JK=6"], social="toast", runs=True) == []


def test_trump_is_no_social():
    assert payers(["0 4S"], social="toast", trumps=["4S"]) == []


def test_forfeit_power_charges_everyone_unless_the_play_is_privileged():
    powers = [{"rank": "K", "effect": "forfeit"}]
    assert payers(["0 KS"], powers=powers) == [0, 1, 2, 3]
    assert payers(["0 KS"], powers=[*powers, {"rank": "K", "effect": "sweep"}]) == []


def test_transparent_set_is_no_social():
    assert payers(["0 KS", "1 4H"], social="playable", powers=[{"rank": "4", "effect": "transparent"}]) == []
