"""Rules and powers that would not do what they say."""

import pytest

from engine.decrees import changes_made
from engine.options import PRESETS, Options
from engine.rule_flaws import Cause, Flaw, option_flaw, power_flaws
from engine.rules import CATALOGUE

WILD = {"jokers": 1, "jokers_wild": True}


def having(*powers, **options):
    parts = (power.split() for power in powers)
    listed = [{"rank": rank, "count": int(count), "effect": effect} for rank, count, effect in parts]
    return Options().changed({**options, "powers": listed})


@pytest.mark.parametrize(
    ("options", "flaws"),
    [
        (having("9 2 clear", "9 3 revolution", "9 0 give"), [None, None, None]),
        (having("3 0 skip", removed_ranks=["3"]), [(Cause.NOT_IN_DECK, "")]),
        (having("3 3 skip", "3 0 sweep"), [(Cause.HIDDEN, "powers:3:0:sweep"), None]),
        (having("3 0 skip", "3 3 sweep"), [None, None]),
        (having("3 4 give", "any 4 sweep", **WILD), [(Cause.HIDDEN_IF_NATURAL, "powers:any:4:sweep"), None]),
        (having("3 1 give", "3 0 sweep", **WILD), [(Cause.HIDDEN, "powers:3:0:sweep"), None]),
        (having("2 0 foul", "2 0 sweep"), [None, None]),
        (having("J 0 skip", trumps=["JS", "JH", "JD", "JC"]), [(Cause.HIDDEN, "trumps")]),
        (having("J 0 skip", trumps=["JS", "JH"]), [None]),
        (having("3 0 skip", "3 0 transparent"), [(Cause.HIDDEN_ON_A_PILE, "powers:3:0:transparent"), None]),
        (having("8 2 skip", "8 0 back", eight_kill=True), [(Cause.CLEARED_FIRST, "eight_kill")] * 2),
        (having("9 2 reverse", nine_reverse=True), [(Cause.CANCELLED, "nine_reverse")]),
        (having("9 4 revolution", revolution="ranks"), [(Cause.CANCELLED, "revolution")]),
        (having("9 4 revolution", revolution="direction"), [None]),
        (having("9 2 reverse", "9 0 reverse", "any 2 reverse"), [None, None, None]),
        (having("8 0 clear", eight_kill=True), [(Cause.REPEATED, "eight_kill")]),
        (having("6 0 clear", "6 0 clear"), [None, (Cause.REPEATED, "powers:6:0:clear")]),
        (having("5 0 skip", five_skip=True), [None]),
    ],
)
def test_a_power_that_cannot_act_names_what_is_in_its_way(options, flaws):
    assert power_flaws(options) == flaws


@pytest.mark.parametrize(
    ("key", "options", "flaw"),
    [
        ("eight_kill", having("8 0 sweep", eight_kill=True), Flaw(Cause.HIDDEN, "powers:8:0:sweep")),
        ("eight_kill", having("8 0 clear", eight_kill=True), None),
        ("five_skip", having(five_skip=True, removed_ranks=["5"]), Flaw(Cause.NOT_IN_DECK)),
        ("first_lead", having(first_lead="diamond_three", removed_ranks=["3"]), Flaw(Cause.NOT_IN_DECK)),
        ("trumps", having(trumps=["3S", "KH"], removed_ranks=["3"]), None),
        ("open_with_card", having(open_with_card=True), Flaw(Cause.NO_LEAD_CARD)),
        ("target_points", having(points=[0, -1]), Flaw(Cause.NO_POINTS)),
    ],
)
def test_so_does_an_option(key, options, flaw):
    assert option_flaw(key, options) == flaw


@pytest.mark.parametrize("options", PRESETS.values(), ids=PRESETS)
def test_no_preset_has_a_flaw(options):
    assert not any([*power_flaws(options), *(option_flaw(key, options) for key in CATALOGUE)])


def test_each_power_added_or_taken_away_is_one_change():
    assert (
        changes_made(having("2 0 foul", "3 0 skip"), having("3 0 skip", "4 0 give", "5 0 give", runs=True))
        == 4
    )
