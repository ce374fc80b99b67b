"""How much a `.env` file may hold, so that no file can use up memory or time."""

import os
from collections import ChainMap
from collections.abc import Sequence
from pathlib import Path

from dotenv.variables import parse_variables

LARGEST_FILE = 64 * 1024
LONGEST_LINE = 8192
"""The parser takes quadratic time over a line or a value."""
MOST_VARIABLES = 1000


class Oversized(Exception):
    """The message completes "Cannot read .env: ...", and quotes nothing from the file."""


def small_file(path: Path) -> bytes:
    with path.open("rb") as file:
        content = file.read(LARGEST_FILE + 1)
    if len(content) > LARGEST_FILE:
        raise Oversized(f"it is over the limit of {LARGEST_FILE // 1024} KB")
    return content


def short_lines(text: str) -> list[str]:
    lines = text.splitlines()
    for number, line in enumerate(lines, 1):
        if len(line) > LONGEST_LINE:
            raise Oversized(f"line {number} is over the limit of {LONGEST_LINE:,} characters")
    return lines


def filled_in(written: Sequence[tuple[str, str]]) -> dict[str, str]:
    """The values with each `${NAME}` replaced. They are measured first, since each can double the last."""
    if len(written) > MOST_VARIABLES:
        raise Oversized(f"it is over the limit of {MOST_VARIABLES:,} variables")
    if sum(value.count("${") for _, value in written) > MOST_VARIABLES:
        raise Oversized(f"it is over the limit of {MOST_VARIABLES:,} uses of ${{NAME}}")
    values: dict[str, str] = {}
    known, room = ChainMap(values, os.environ), LARGEST_FILE
    for name, value in written:
        if len(value) > LONGEST_LINE:
            raise Oversized(f"a value is over the limit of {LONGEST_LINE:,} characters")
        pieces = []
        for atom in parse_variables(value):
            pieces.append(atom.resolve(known))
            if (room := room - len(pieces[-1])) < 0:
                raise Oversized(
                    f"with each ${{NAME}} filled in, it is over the limit of {LARGEST_FILE // 1024} KB"
                )
        values[name] = "".join(pieces)
    return values
