"""`president simulate`, and suggestions from `president replay`."""

import json
import re
from random import Random

import pytest
from typer.testing import CliRunner

from bot.cli import app
from bot.servers.settings import RuleSet
from cogs.house_rules.rule_set_files import export_rule_set
from engine.options import PRESETS
from tests.engine.test_library import OWN_PLAYER


def run(*arguments, given=None):
    return CliRunner().invoke(app, arguments, input=given)


def simulated(players, rounds):
    told = run("simulate", "--preset", "president", "--players", players, "--rounds", str(rounds), "--json")
    return json.loads(told.stdout)


def test_simulate_repeats_for_a_seed():
    # Sixty rounds make two chains, which workers may finish in either order.
    assert simulated("easy,easy,easy", 60) == simulated("easy,easy,easy", 60)


def test_normal_beats_easy():
    result = simulated("normal,easy,easy", 100)
    best, *rest = result["players"]
    assert best["points"] - best["ci95"] > result["par"] == 1
    assert abs(best["points"] + sum(player["points"] for player in rest) - 3) < 0.001


def test_simulate_names_a_bad_argument():
    assert "--preset must be one of" in run("simulate", "--preset", "poker").stderr
    assert "easy, normal, expert" in run("simulate", "--players", "easy,easy,wizard").stderr
    assert "3 to 5 levels" in run("simulate", "--players", "easy,easy").stderr


def test_a_suggestion_is_a_move_in_record_form(tmp_path):
    record = {"preset": "daifugo", "hands": ["3D 9S JK", "4H 10S 10H", "5C 6C"], "moves": ["0 9S JK=9"]}
    path = tmp_path / "round.jsonl"
    path.write_text(json.dumps(record) + "\n")
    for level in ("easy", "normal", "expert"):
        answer = json.loads(run("replay", "--json", "--suggest", level, "--seed", "3", str(path)).stdout)
        assert answer["suggestion"] in answer["legal"] == ["10H 10S", "pass"]


def with_own(tmp_path, source, *arguments, rivals="easy,easy", name="mine.py"):
    (tmp_path / name).write_text(source)
    return run("simulate", "--players", f"{tmp_path / name}:choose,{rivals}", *arguments)


def test_the_player_in_the_docs_beats_easy(tmp_path):
    arguments = "--preset", "president", "--rounds", "300", "--json"
    result = json.loads(with_own(tmp_path, OWN_PLAYER, *arguments, rivals="easy,easy,easy").stdout)
    own = result["players"][0]
    assert own["level"].endswith("mine.py:choose")
    assert own["points"] - own["ci95"] > result["par"]


@pytest.mark.parametrize("preset", ["american", "tycoon", "daifugo"])
def test_a_random_player_that_prints_plays_every_kind_of_move_and_repeats_for_a_seed(tmp_path, preset):
    source = (
        "print('hello')\ndef choose(view, rng):\n    print(view)\n    return rng.choice(view.legal_moves())"
    )
    arguments = "--preset", preset, "--rounds", "4", "--json"
    first, again = (with_own(tmp_path, source, *arguments, name="My Player.py").stdout for _ in range(2))
    assert json.loads(first) == json.loads(again)


def test_an_own_player_is_shown_no_other_hand_and_not_the_generator_that_dealt(tmp_path):
    source = """
def choose(view, rng):
    assert not any(view.public.board.hands)
    assert rng.getstate()[1][-1] == 624, "this generator has been used"
    return view.legal_moves()[0]
"""
    assert with_own(tmp_path, source, "--rounds", "2").exit_code == 0


@pytest.mark.parametrize(
    ("fault", "named"),
    [
        ("1 / 0", "ZeroDivisionError"),
        ("exit(3)", "SystemExit"),
        ("'pass'", "not a move"),
        ("None", "not a move"),
        ("engine.parse_move('JK')", "illegal"),
    ],
)
def test_a_fault_is_reported_with_the_record_that_repeats_it(tmp_path, fault, named):
    source = f"""import engine
def is_wrong(view, rng):
    return len(view.hand) < 15 and rng.random() < 0.3
def choose(view, rng):
    return ({fault}) if is_wrong(view, rng) else view.legal_moves()[0]
"""
    told = with_own(tmp_path, source, "--preset", "president")
    *_, how, record = told.stderr.strip().splitlines()
    assert (told.exit_code, named in told.stderr) == (1, True)
    names = {"record": record, "Random": Random}
    exec(source, names)
    assert eval(re.search(r"call choose(.*) with", how).expand(r"is_wrong\1"), names)


@pytest.mark.parametrize(
    ("source", "named"),
    [
        ("def choose(:", "SyntaxError"),
        ("choose = 3", "no function"),
        ("import os\ndef choose(*_): os._exit(1)", "died"),
    ],
)
def test_a_file_that_cannot_play_is_named(tmp_path, source, named):
    told = with_own(tmp_path, source)
    assert (told.exit_code, named in told.stderr) == (1, True)
    assert "no Python file" in run("simulate", "--players", "nobody.py:choose,easy,easy").stderr


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_an_exported_rule_set_is_played(tmp_path, encoding):
    rules = RuleSet(name="Ours").playing("german", PRESETS["german"].changed({"points": (9, 0, 0)}))
    path = tmp_path / "rules.json"
    path.write_text(export_rule_set(rules).decode(), encoding)
    told = run("simulate", "--rules", str(path), "--players", "easy,easy,easy", "--rounds", "3", "--json")
    result = json.loads(told.stdout)
    assert (result["preset"], result["par"]) == ("german", 3)


def test_a_bad_rule_set_is_refused_with_its_cause(tmp_path):
    path = tmp_path / "rules.json"
    assert "cannot be read" in run("simulate", "--rules", str(path)).stderr
    path.write_text('{"preset": "poker"}')
    assert "`preset` must be" in run("simulate", "--rules", str(path)).stderr
    assert "not both" in run("simulate", "--rules", str(path), "--preset", "german").stderr
