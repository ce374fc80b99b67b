import json

import pytest

from engine.records import Record, record_of, replay

GOOD = {"hands": ["3S 9S", "4S", "5S"], "moves": ["0 3S"]}


@pytest.mark.parametrize(
    ("field", "value"),
    [
        ("preset", "poker"),
        ("preset", 1),
        ("options", []),
        ("options", {"jokers": 3}),
        ("options", {"eight_cut": True}),
        ("hands", "3S 4S 5S"),
        ("hands", ["3S", "4S"]),
        ("hands", ["3S"] * 17),
        ("hands", ["3S", "4S", 5]),
        ("hands", ["3S", "4S", ""]),
        ("hands", ["3S", "4S", "1X"]),
        ("hands", ["3S", "4S", "4S"]),
        ("hands", ["3S", "4S", "JK"]),
        ("hands", ["3S 3S 3S 3S", *(f"{rank}C" for rank in range(3, 11))]),
        ("previous", []),
        ("previous", [0, 1]),
        ("previous", [0, 1, 1]),
        ("previous", [1, 2, 3]),
        ("dealer", 3),
        ("dealer", -1),
        ("dealer", True),
        ("leader", 3),
        ("leader", "0"),
        ("moves", "0 3S"),
        ("moves", [0]),
        ("moves", [""]),
        ("moves", ["0"]),
        ("moves", ["3S"]),
        ("moves", ["3 3S"]),
        ("moves", ["0 1X"]),
        ("moves", ["0 3S="]),
        ("moves", ["0 pass 3S"]),
        ("moves", ["0 give 3S=4"]),
        ("moves", ["1 4S", "nonsense"]),
    ],
)
def test_bad_record_names_its_field(field, value):
    answer = replay(json.dumps(GOOD | {field: value}))
    assert answer["error"] == "bad_record"
    assert answer["message"].startswith(field)


def test_bad_option_is_named_too():
    assert "jokers" in replay(json.dumps(GOOD | {"options": {"jokers": 3}}))["message"]


def test_record_needs_hands():
    assert replay("{}")["message"].startswith("hands")


@pytest.mark.parametrize("line", ["", "{", "[]", "null", "3", "[" * 5000], ids=lambda line: line[:4])
def test_line_that_is_no_object_is_a_bad_record(line):
    assert replay(line)["error"] == "bad_record"


def test_other_keys_are_ignored():
    answer = replay(json.dumps(GOOD | {"name": "a lead", "players": ["Ann", "Ben", "Cat"]}))
    assert answer == {
        "turn": 1,
        "pile": "3S",
        "reversed": False,
        "hands": ["9S", "4S", "5S"],
        "finish": [],
        "points": None,
        "legal": ["4S", "pass"],
    }


def test_written_record_spells_out_options_and_stand_ins():
    round_ = Record(preset="daifugo", hands=["9S JK 3C", "4S", "5S"], leader=0, moves=["0 JK 9S"]).round()
    written = record_of(round_)
    assert "preset" not in written
    assert written["moves"] == ["0 9S JK=9"]
    assert Record.parse(json.dumps(written)).round() == round_
