"""This module finds variables and files that look like misspelt settings."""

import re
from collections.abc import Collection, Iterator
from difflib import SequenceMatcher
from pathlib import Path

from bot.config import VARIABLES, Reading
from bot.env_file import ENV_FILE, OUR_PREFIX

_NAME = re.compile(r"[A-Z_ -]{1,40}")
"""Only names of this form are shown. Anything else could be a token pasted in the wrong place."""


def misspellings(given: Collection[str]) -> Iterator[str]:
    """Yield a warning for each name that looks like a misspelt setting, and for a misnamed `.env` file."""
    yield from _misnamed_files()
    for name in sorted(given):
        if meant := _meant(name):
            yield _did_you_mean(name, meant)
        elif _is_unknown(name) and name.startswith("PRESIDENT_"):
            yield f"{name} is not a setting, and is ignored. Remove it, or see docs/settings.md."


def lost_settings(reading: Reading) -> Iterator[str]:
    """Yield a warning for each misspelling in a file that leaves a setting at its default.

    The environment is not checked, because a hosting platform may add names of its own to it.
    """
    yield from _misnamed_files()
    for name in sorted(reading.names_in_file):
        if (meant := _meant(name)) and meant not in reading.names:
            yield _did_you_mean(name, meant)


def _misnamed_files() -> Iterator[str]:
    for name in (".env.txt", "env.txt"):
        if not ENV_FILE.is_file() and Path(name).is_file():
            yield f"{name} is not read. Rename it to {ENV_FILE}."


def _did_you_mean(name: str, meant: str) -> str:
    return f"{name} is not a setting, and is ignored. Did you mean {meant}?"


def _is_unknown(name: str) -> bool:
    return bool(_NAME.fullmatch(name)) and name not in VARIABLES.values()


def _meant(name: str) -> str | None:
    if not _is_unknown(name):
        return None
    likeness, meant = max((_likeness(name, setting), setting) for setting in VARIABLES.values())
    # Other programs have DISCORD_ variables too, so those must come closer.
    return meant if likeness >= (0.5 if name.startswith("PRESIDENT_") else 0.7) else None


def _likeness(name: str, setting: str) -> float:
    if OUR_PREFIX.match(name):
        return SequenceMatcher(None, name.partition("_")[2], setting.partition("_")[2]).ratio()
    whole = SequenceMatcher(None, name, setting).ratio()
    return whole if whole >= 0.88 else 0
