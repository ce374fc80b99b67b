"""The paired benchmark gives both versions the same deals, and resumes where it stopped."""

import shutil
from dataclasses import replace
from pathlib import Path

import pytest

import engine
from benchmarks.paired import Pair, Setup, difference, pairs_of
from benchmarks.paired_player import BadSetup

SETUP = Setup("normal", "easy", "easy", "uecda", 5, 1)
AT_RANDOM = "def choose(view, rng):\n    return rng.choice(view.legal_moves())\n"


def points(setup, deals=6, **more):
    return [pair.points for pair in pairs_of(setup, deals, **more)]


@pytest.mark.parametrize("preset", ["uecda", "american", "federation"])
def test_two_copies_of_a_random_player_never_differ(tmp_path, preset):
    for name in "ab":
        (tmp_path / f"{name}.py").write_text(AT_RANDOM)
    first, second = (f"{tmp_path / name}.py:choose" for name in "ab")
    pairs = list(pairs_of(Setup(first, second, first, preset, 4, 1), 8))
    assert not any(pair.differed for pair in pairs)
    assert difference(pairs) == "+0.000 ± 0.000 points a round over 8 deals"
    assert len({pair.points[0] for pair in pairs}) > 1


def test_a_version_scores_the_same_whatever_it_is_paired_with():
    paired = points(SETUP)
    assert any(ours != theirs for ours, theirs in paired)
    assert points(replace(SETUP, baseline="normal")) == [[ours, ours] for ours, _ in paired]
    assert points(replace(SETUP, version="easy")) == [[theirs, theirs] for _, theirs in paired]
    assert points(replace(SETUP, seed=2)) != paired


def test_the_interval_comes_from_the_differences():
    pairs = [Pair(won, [0, 0], True) for won in ([5, 4], [2, 1], [3, 4], [4, 1])]
    assert difference(pairs) == "+1.000 ± 1.600 points a round over 4 deals"


def test_a_stopped_run_resumes_in_any_number_of_processes(tmp_path):
    save = tmp_path / "run.jsonl"
    before = list(pairs_of(SETUP, 3, save))
    save.write_text(save.read_text() + '{"points": [')
    after = list(pairs_of(SETUP, 6, save, processes=2))
    assert after[:3] == before
    assert [pair.points for pair in after] == points(SETUP)
    assert list(pairs_of(SETUP, 6, save)) == after


def test_a_run_is_not_resumed_with_another_seed_or_a_changed_player(tmp_path):
    save, file = tmp_path / "run.jsonl", tmp_path / "mine.py"
    file.write_text(AT_RANDOM)
    setup = replace(SETUP, version=f"{file}:choose")
    points(setup, 1, save=save)
    kept = save.read_text()
    with pytest.raises(BadSetup, match="another set-up"):
        points(replace(setup, seed=2), save=save)
    file.write_text(AT_RANDOM.replace("rng.choice(view.legal_moves())", "view.legal_moves()[0]"))
    with pytest.raises(BadSetup, match="has changed"):
        points(setup, save=save)
    assert save.read_text() == kept


def test_a_player_of_another_checkout_runs_that_checkouts_code(tmp_path):
    shutil.copytree(Path(engine.__file__).parent, tmp_path / "engine")
    with (tmp_path / "engine/players/levels.py").open("a") as levels:
        levels.write("COMPUTERS[Level.EASY] = COMPUTERS[Level.NORMAL]\n")
    assert points(replace(SETUP, version=f"easy@{tmp_path}")) == points(SETUP)


@pytest.mark.parametrize("version", ["grandmaster", "missing.py:choose", "easy@nowhere"])
def test_an_unknown_version_is_refused(version):
    with pytest.raises(BadSetup):
        points(replace(SETUP, version=version))
