import pytest

from engine.options import PRESETS, BadOption, Options, choices, written
from engine.rules import CATALOGUE, acts
from tests.engine import referee_options

TITLES = ["King", "Duke", "", "Yeoman", "Serf", "Fool"]


@pytest.mark.parametrize("preset", referee_options.PRESETS)
def test_preset_has_the_values_of_the_rules(preset):
    assert {
        key: written(value) for key, value in PRESETS[preset]
    } == referee_options.DEFAULTS | referee_options.PRESETS[preset]


def test_catalogue_has_one_rule_for_each_option():
    assert sorted(CATALOGUE) == sorted(Options.model_fields)


def test_max_players_fits_the_table():
    assert choices("max_players") == tuple(range(3, 17))


def test_decree_limit_runs_from_none_to_ten():
    assert choices("decree_limit") == tuple(range(11))


@pytest.mark.parametrize(
    "key", ["max_players", "reseat", "points", "target_points", "rounds", "decree_limit"]
)
def test_seats_points_length_and_decree_rights_cannot_be_decreed(key):
    assert not CATALOGUE[key].decreeable


@pytest.mark.parametrize("key", Options.model_fields)
def test_every_choice_is_accepted(key):
    values = choices(key) or [()]
    assert [Options().changed({key: value})[key] for value in values] == list(values)


@pytest.mark.parametrize(
    ("key", "value"),
    [
        ("wild_cards", ["2", "7"]),
        ("wild_cards", ["2", "7", "2S"]),
        ("trumps", referee_options.DECK[:8]),
        ("rank_order", referee_options.RANKS[::-1]),
        ("points", [5, 0, -5]),
        ("removed_ranks", ["2", "3", "4", "5", "6"]),
        ("exchange_sizes", [3, 2, 1]),
        ("titles", TITLES),
        ("titles", ["x" * 24, *TITLES[1:]]),
    ],
)
def test_list_is_accepted(key, value):
    assert Options().changed({key: value})[key] == tuple(value)


@pytest.mark.parametrize(
    ("key", "value"),
    [
        ("max_players", 2),
        ("max_players", 17),
        ("jokers", 3),
        ("jokers", True),
        ("jokers", "1"),
        ("jokers", 1.0),
        ("runs", 1),
        ("runs", "true"),
        ("runs", None),
        ("matching", "equal"),
        ("revolution", True),
        ("revolution_run", 3),
        ("revolution_run", False),
        ("revolution_run", 4.0),
        ("clear_after", 2),
        ("target_points", 100),
        ("rounds", -1),
        ("rounds", 51),
        ("decree_limit", 11),
        ("wild_cards", "2"),
        ("wild_cards", [2]),
        ("wild_cards", ["1X"]),
        ("wild_cards", ["2", "7", "JS"]),
        ("trumps", ["J"]),
        ("trumps", referee_options.DECK[:9]),
        ("rank_order", "king_high"),
        ("rank_order", referee_options.RANKS[1:]),
        ("rank_order", ["4", *referee_options.RANKS[1:]]),
        ("points", []),
        ("points", [1.5]),
        ("points", [True]),
        ("points", [[1]]),
        ("first_lead", "JK"),
        ("later_lead", "3"),
        ("removed_ranks", ["JK"]),
        ("removed_ranks", ["2", "2"]),
        ("removed_ranks", ["2", "3", "4", "5", "6", "7"]),
        ("exchange_sizes", [0]),
        ("exchange_sizes", [4]),
        ("exchange_sizes", [1, 1, 1, 1]),
        ("powers", [{"rank": "JK", "effect": "clear"}]),
        ("powers", [{"rank": "any", "count": 1, "effect": "clear"}]),
        ("powers", [{"rank": "9", "count": 5, "effect": "clear"}]),
        ("powers", [{"rank": "9", "effect": "win"}]),
        ("powers", [{"rank": "9", "effect": "clear", "name": "x" * 25}]),
        ("powers", [{"rank": "9", "effect": "clear", "name": "\ud800"}]),
        ("powers", [{"rank": "9", "effect": "clear"}] * 9),
        ("titles", TITLES[:5]),
        ("titles", ["", *TITLES[1:]]),
        ("titles", ["x" * 25, *TITLES[1:]]),
    ],
)
def test_bad_value_is_refused_by_name(key, value):
    with pytest.raises(BadOption, match=f"^{key} must be "):
        Options().changed({key: value})


def test_refusal_gives_the_valid_values():
    with pytest.raises(BadOption, match='"exceed" or "match" or "match_skips"'):
        Options().changed({"matching": "equal"})


def test_unknown_key_is_refused_by_name():
    with pytest.raises(BadOption, match="eight_cut is not an option"):
        Options().changed({"eight_cut": True})


def test_differences_name_only_what_changed():
    daifugo = PRESETS["daifugo"]
    assert daifugo.changed({"jack_back": True, "runs": True}).differences(daifugo) == {"jack_back": True}


def test_rule_acts_only_with_what_it_needs():
    assert not acts("spade_three", Options(spade_three=True))
    assert acts("spade_three", Options(spade_three=True, jokers=1))
