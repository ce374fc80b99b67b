"""What was probably meant as a setting, and is not read as one."""

import re
from collections.abc import Collection, Iterator
from difflib import SequenceMatcher
from pathlib import Path

from bot.config import VARIABLES
from bot.env_file import ENV_FILE, OUR_PREFIX

_NAME = re.compile(r"[A-Z_ -]{1,40}")
"""Anything else could be a token that was pasted in the wrong place, so it is never shown."""


def misspellings(given: Collection[str]) -> Iterator[str]:
    known = VARIABLES.values()
    if not ENV_FILE.is_file() and (misnamed := Path(f"{ENV_FILE}.txt")).is_file():
        yield f"{misnamed} is not read. Rename it to {ENV_FILE}."
    for name in sorted(filter(_NAME.fullmatch, set(given) - set(known))):
        likeness, meant = max((_likeness(name, setting), setting) for setting in known)
        # Other programs have DISCORD_ variables too, so those must come closer.
        if likeness >= (0.5 if name.startswith("PRESIDENT_") else 0.7):
            yield f"{name} is not a setting, and is ignored. Did you mean {meant}?"
        elif name.startswith("PRESIDENT_"):
            yield f"{name} is not a setting, and is ignored. Remove it, or see docs/settings.md."


def _likeness(name: str, setting: str) -> float:
    if OUR_PREFIX.match(name):
        return SequenceMatcher(None, name.partition("_")[2], setting.partition("_")[2]).ratio()
    whole = SequenceMatcher(None, name, setting).ratio()
    return whole if whole >= 0.88 else 0
