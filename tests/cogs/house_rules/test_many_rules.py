"""Screens that come from the catalogue hold it however it grows."""

import subprocess
import sys
from pathlib import Path

from cogs.core.components import MOST_OPTIONS
from engine.rules.rule import Group

HERE = Path(__file__).parent


def test_forty_more_rules_leave_every_screen_within_the_limits():
    arguments = ["-q", "-p", f"{__package__}.dummy_rules", str(HERE / "with_dummy_rules.py")]
    run = subprocess.run(
        [sys.executable, "-m", "pytest", *arguments],
        cwd=HERE.parents[2],
        capture_output=True,
        text=True,
        check=False,
    )
    assert run.returncode == 0, run.stdout + run.stderr


def test_the_groups_fit_one_menu():
    assert len(Group) <= MOST_OPTIONS
