"""The library that `import engine` offers, and the examples in its page of the docs."""

import doctest
import re
import subprocess
import sys
from pathlib import Path
from random import Random

import pytest

import engine
from engine.players import expert
from tests.engine.rounds import round_of
from tests.engine.variants import mix, options_of

PAGE = (Path(__file__).parents[2] / "docs/library.md").read_text(encoding="utf-8")
OWN_PLAYER, WHOLE_MATCH = re.findall(r"```python\n(.*?)```", PAGE, re.DOTALL)


def moves_of(round_, seat):
    return [str(move) for move in engine.view(round_, seat).legal_moves()]


def test_the_pages_program_plays_a_whole_match(capsys, monkeypatch):
    monkeypatch.setattr(expert, "ROLLOUTS", 0)  # The check of the wheel runs it with the whole search.
    names = {}
    exec(WHOLE_MATCH, names)
    totals = [int(points) for points in re.findall(r"Player \d: (-?\d+) points", capsys.readouterr().out)]
    assert (names["match"].rounds_played, len(totals), sum(totals)) == (3, 4, 0)
    assert totals == sorted(totals, reverse=True)


@pytest.mark.parametrize("text", [PAGE, engine.__doc__], ids=["page", "docstring"])
def test_each_session_prints_what_it_shows(text):
    results = doctest.DocTestRunner().run(doctest.DocTestParser().get_doctest(text, {}, "library", None, 0))
    assert results.attempted
    assert not results.failed


def test_every_name_is_there_and_on_the_page():
    for name in engine.__all__:
        assert getattr(engine, name)
        assert re.search(rf"`{name}\b", PAGE), name
    assert not hasattr(engine, "shuffle")


def test_only_the_computers_load_numpy():
    program = """
import sys, engine
assert "pydantic" not in sys.modules
[getattr(engine, name) for name in engine.__all__ if name != "COMPUTERS"]
assert "numpy" not in sys.modules
"""
    subprocess.run([sys.executable, "-c", program], check=True)


@pytest.mark.parametrize("rules", [*engine.PRESETS, *range(6)])
def test_legal_moves_are_accepted_and_hold_what_the_computers_choose(rules):
    rng = Random(rules)
    match = engine.new_match(rules if rules in engine.PRESETS else options_of(mix(rules)), players=5)
    # The second round has an exchange.
    for _ in range(2):
        round_ = engine.deal(match, rng)
        while not round_.over:
            view = engine.view(round_, round_.turn)
            moves = view.legal_moves()
            assert len(set(moves)) == len(moves)
            if view.debt or rng.random() < 0.1:
                assert all(
                    computer.choose(view, rng, lambda: True) in moves
                    for computer in engine.COMPUTERS.values()
                )
            round_, _ = engine.apply(round_, view.seat, rng.choice(moves))
        assert moves_of(round_, 0) == []
        finish, points = engine.result(round_)
        before, match = match, engine.score(match, round_)
        assert match.order == tuple(before.seating[seat] for seat in finish)
        assert [match.totals[player] - before.totals[player] for player in before.seating] == points


PURGE = [{"rank": "Q", "effect": "purge"}]


@pytest.mark.parametrize(
    ("hand", "moves", "options", "expected"),
    [
        ("7S 7H 3C 4C 5C", ["0 7S 7H"], {"seven_pass": True}, "give 3C 4C, give 3C 5C, give 4C 5C"),
        (
            "QS 3C",
            ["0 QS"],
            {"powers": PURGE, "removed_ranks": ["4", "5", "6", "7", "8"]},
            "name 3, name 9, name 10, name J, name Q, name K, name A, name 2",
        ),
        (
            "9S JK",
            [],
            {"jokers": 1, "jokers_wild": True, "suit_lock": True, "wilds_start_lock": True},
            "9S, 9S JK=9, 9S JK=9C, 9S JK=9D, 9S JK=9H, JK",
        ),
    ],
)
def test_every_choice_is_listed(hand, moves, options, expected):
    assert ", ".join(moves_of(round_of([hand, "KC", "KD"], moves, **options), 0)) == expected


def test_a_waiting_seat_may_only_complete_a_four():
    round_ = round_of(["5S 5H 3C", "4C", "5D 5C 9S"], ["0 5S 5H"], complete_four=True)
    assert [moves_of(round_, seat) for seat in range(3)] == [[], ["pass"], ["5C 5D"]]


def test_strength_follows_a_revolution():
    round_ = round_of(["5S 5H 5D 5C 3C", "4C KC", "4D"], revolution="ranks")
    after, _ = engine.apply(round_, 0, engine.parse_move("5S 5H 5D 5C"))
    moves = [engine.parse_move(text) for text in ("4C", "KC", "pass")]
    assert [[*map(engine.view(at, 1).strength, moves)] for at in (round_, after)] == [
        [1, 10, -1],
        [11, 2, -1],
    ]


def test_cards_go_by_their_names():
    hand = engine.view(round_of(["JK 10H 3C", "4C", "4D"], jokers=1), 0).hand
    assert (list(hand), len(hand), "10H" in hand, "10S" in hand) == (["3C", "10H", "JK"], 3, True, False)
    assert f"{hand.without(engine.parse_move('10H').cards)}" == "3C JK"
    with pytest.raises(ValueError, match="not all held"):
        hand.without(engine.parse_move("4C").cards)


def test_moves_are_equal_in_any_order():
    assert {engine.parse_move("give 3C 4C")} == {engine.parse_move("give 4C 3C")}
    assert engine.parse_move("give 3C 4C") != engine.parse_move("discard 3C 4C")


def test_values_print_as_cards_but_no_repr_shows_a_hand():
    round_ = round_of(["10S 9D KH", "4C", "4D"], ["0 10S", "0 discard 9D"], ten_discard=True)
    view = engine.view(round_, 0)
    assert repr(view.events[-1]) == "<Event seat 0 discarded 9D>"
    for value in (round_, view):
        assert "KH" in str(value)
        assert "KH" not in repr(value)
    assert "4C" not in str(view)
    values = [round_, view, view.hand, view.unseen, view.pile, round_.hands, round_.events]
    assert not re.search(r"\d{3}", f"{values} {[*map(str, values)]}")


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda round_: engine.new_match("poker"), "rules must be one of president, daifugo"),
        (lambda round_: engine.new_match("uecda", players=6), "players must be a number from 3 to 5"),
        (lambda round_: engine.new_match(jokers=3), "jokers must be"),
        (lambda round_: engine.view(round_, -1), "seat must be a number from 0 to 2"),
        (engine.result, "not over"),
    ],
)
def test_a_bad_argument_is_named(call, message):
    with pytest.raises(ValueError, match=message):
        call(round_of(["3C", "4C", "5C"]))


@pytest.mark.parametrize("seat", [-1, 3])
def test_a_seat_that_the_table_lacks_cannot_move(seat):
    round_ = round_of(["5S 5H 3C", "4C", "5D 5C"], ["0 5S 5H"], complete_four=True)
    with pytest.raises(engine.IllegalMove, match="not_your_turn"):
        engine.apply(round_, seat, engine.parse_move("5D 5C"))
