"""`president simulate`, and suggestions from `president replay`."""

import json

from typer.testing import CliRunner

from bot.cli import app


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
