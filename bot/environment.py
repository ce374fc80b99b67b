"""Variables from the environment and a `.env` file, as people really write them."""

import io
import os
import re
from collections.abc import Collection, Iterator
from difflib import SequenceMatcher
from pathlib import Path

from dotenv.parser import parse_stream

from bot.environment_limits import Oversized, filled_in, short_lines, small_file
from bot.text_files import decoded

_FILE = Path(".env")
_OURS = re.compile(r"\b(PRESIDENT|DISCORD)_", re.IGNORECASE)
_SHELL_WORD = re.compile(r"^[^\S\n]*(set\s+|\$env:)", re.IGNORECASE | re.MULTILINE)
_BACKSLASH = "\ue000"
"""Stands in while parsing, or the `\\n` of a quoted Windows path would become a new line."""
_QUOTES = "\"'“”‘’"
_NAME = re.compile(r"[A-Z_ -]{1,40}")
"""Anything else could be a token that was pasted in the wrong place, so it is never shown."""


def read_variables() -> tuple[dict[str, str], list[str]]:
    """Those that have a value, by upper-case name, and what is wrong with the file. The environment wins."""
    try:
        written, problems = _parsed(short_lines(decoded(small_file(_FILE))) if _FILE.is_file() else [])
        in_file = filled_in(written)
    except OSError as error:
        in_file, problems = {}, [f"Cannot read {_FILE}: {error.strerror}."]
    except Oversized as error:
        in_file, problems = {}, [f"Cannot read {_FILE}: {error}."]
    return _tidied(in_file.items()) | _tidied(os.environ.items()), problems


def _parsed(lines: list[str]) -> tuple[list[tuple[str, str]], list[str]]:
    written, problems = [], []
    text = _SHELL_WORD.sub("", "\n".join(lines)).replace("\\", _BACKSLASH)
    for key, value, (source, start), _error in parse_stream(io.StringIO(text)):
        if key and value:
            written.append((key, value.replace(_BACKSLASH, "\\")))
        elif value is None and _OURS.search(source.partition("#")[0]):
            line = start + source.removesuffix(source.lstrip()).count("\n")
            problems.append(f"Line {line} of {_FILE} must be NAME=value, with any quotes closed.")
    return written, problems


def doubts(given: Collection[str], known: Collection[str]) -> Iterator[str]:
    """What was probably meant as a setting, and is not read as one."""
    if not _FILE.is_file() and (misnamed := Path(f"{_FILE}.txt")).is_file():
        yield f"{misnamed} is not read. Rename it to {_FILE}."
    for name in sorted(filter(_NAME.fullmatch, set(given) - set(known))):
        likeness, meant = max((_likeness(name, setting), setting) for setting in known)
        # Other programs have DISCORD_ variables too, so those must come closer.
        if likeness >= (0.5 if name.startswith("PRESIDENT_") else 0.7):
            yield f"{name} is not a setting, and is ignored. Did you mean {meant}?"
        elif name.startswith("PRESIDENT_"):
            yield f"{name} is not a setting, and is ignored. Remove it, or see docs/settings.md."


def _likeness(name: str, setting: str) -> float:
    if _OURS.match(name):
        return SequenceMatcher(None, name.partition("_")[2], setting.partition("_")[2]).ratio()
    whole = SequenceMatcher(None, name, setting).ratio()
    return whole if whole >= 0.88 else 0


def _tidied(variables: Collection[tuple[str, str | None]]) -> dict[str, str]:
    """`docker run --env-file` and cmd's `set` pass quotes and spaces on as part of a value."""
    tidied = {}
    for name, written in variables:
        value = (written or "").strip()
        if len(value) > 1 and value[0] in _QUOTES and value[-1] in _QUOTES:
            value = value[1:-1].strip()
        if value:
            tidied[name.strip().upper()] = value
    return tidied
