"""The variables in `.env`, within limits, so that no file can use up memory or time.

pydantic-settings' own reader would expand `${NAME}` without end, and unescape Windows paths.
"""

import io
import os
import re
from collections import ChainMap
from collections.abc import Sequence
from pathlib import Path

from dotenv.parser import parse_stream
from dotenv.variables import parse_variables

from bot.text_files import BOM, COMMON_ENCODINGS, decoded

ENV_FILE = Path(".env")
OUR_PREFIX = re.compile(r"\b(PRESIDENT|DISCORD)_", re.IGNORECASE)
_SHELL_WORD = re.compile(r"^[^\S\n]*(set\s+|\$env:)", re.IGNORECASE | re.MULTILINE)
_BACKSLASH = "\ue000"
"""Stands in while parsing, or the `\\n` of a quoted Windows path would become a new line."""
LARGEST_FILE = 64 * 1024
LONGEST_LINE = 8192
"""The parser takes quadratic time over a line or a value."""
MOST_VARIABLES = 1000


class _Oversized(Exception):
    """The message completes "Cannot read .env: ...", and quotes nothing from the file."""


def read_env_file() -> tuple[dict[str, str], list[str]]:
    """The variables that have a value, and what is wrong with the file."""
    if not ENV_FILE.is_file():
        return {}, []
    try:
        written, problems = _parsed(_short_lines(decoded(_small_file(ENV_FILE), COMMON_ENCODINGS)))
        return _filled_in(written), problems
    except OSError as error:
        return {}, [f"Cannot read {ENV_FILE}: {error.strerror}."]
    except _Oversized as error:
        return {}, [f"Cannot read {ENV_FILE}: {error}."]


def _parsed(lines: list[str]) -> tuple[list[tuple[str, str]], list[str]]:
    written, problems = [], []
    text = _SHELL_WORD.sub("", "\n".join(lines)).replace("\\", _BACKSLASH)
    for key, value, (source, start), _error in parse_stream(io.StringIO(text)):
        if key and value:
            written.append((key, value.replace(_BACKSLASH, "\\")))
        elif value is None and OUR_PREFIX.search(source.partition("#")[0]):
            line = start + source.removesuffix(source.lstrip()).count("\n")
            problems.append(f"Line {line} of {ENV_FILE} must be NAME=value, with any quotes closed.")
    return written, problems


def _small_file(path: Path) -> bytes:
    with path.open("rb") as file:
        content = file.read(LARGEST_FILE + 1)
    if len(content) > LARGEST_FILE:
        raise _Oversized(f"it is over the limit of {LARGEST_FILE // 1024} KB")
    return content


def _short_lines(text: str) -> list[str]:
    # Joining files, or PowerShell's >>, leaves these characters, which no variable can hold.
    lines = text.replace("\0", "").replace(BOM, "").splitlines()
    for number, line in enumerate(lines, 1):
        if len(line) > LONGEST_LINE:
            raise _Oversized(f"line {number} is over the limit of {LONGEST_LINE:,} characters")
    return lines


def _filled_in(written: Sequence[tuple[str, str]]) -> dict[str, str]:
    """The values with each `${NAME}` replaced. They are measured first, since each can double the last."""
    if len(written) > MOST_VARIABLES:
        raise _Oversized(f"it is over the limit of {MOST_VARIABLES:,} variables")
    if sum(value.count("${") for _, value in written) > MOST_VARIABLES:
        raise _Oversized(f"it is over the limit of {MOST_VARIABLES:,} uses of ${{NAME}}")
    values: dict[str, str] = {}
    known, room = ChainMap(values, os.environ), LARGEST_FILE
    for name, value in written:
        if len(value) > LONGEST_LINE:
            raise _Oversized(f"a value is over the limit of {LONGEST_LINE:,} characters")
        pieces = []
        for atom in parse_variables(value):
            pieces.append(atom.resolve(known))
            if (room := room - len(pieces[-1])) < 0:
                raise _Oversized(
                    f"with each ${{NAME}} filled in, it is over the limit of {LARGEST_FILE // 1024} KB"
                )
        values[name] = "".join(pieces)
    return values
