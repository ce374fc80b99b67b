"""This module holds what the commands share: exiting with a message, parsing numbers, reading settings."""

import sys
from collections.abc import Callable
from contextlib import suppress
from typing import TYPE_CHECKING, NoReturn

import typer

if TYPE_CHECKING:
    from bot.config import Reading, Settings

_SEED_DIGITS = 40


def fail(message: str) -> NoReturn:
    typer.echo(message, err=True)
    raise typer.Exit(1)


def on_a_terminal() -> bool:
    """Say whether a person is there to see a question and answer it."""
    return all(stream is not None and stream.isatty() for stream in (sys.stdin, sys.stdout))


def whole_number(least: int, most: int, limit: str = "") -> Callable[[str], int]:
    """Return a parser for a whole number within limits.

    Typer's own range check is not used, because its error repeats a huge value in full and may not name the
    limit.
    """

    def number(written: str) -> int:
        with suppress(ValueError):
            if least <= (value := int(written)) <= most:
                return value
        raise typer.BadParameter(f"it takes a whole number {limit or f'from {least:,} to {most:,}'}.")

    return number


seed_number = whole_number(1 - 10**_SEED_DIGITS, 10**_SEED_DIGITS - 1, f"of at most {_SEED_DIGITS} digits")


def reading_or_fail(*, but_for_the_token: bool = False) -> "Reading":
    """Read the settings, and exit if one is bad or lost to a misspelling."""
    from bot.cli.misspellings import lost_settings
    from bot.config import read_settings

    reading = read_settings()
    excused = but_for_the_token and reading.unsure == {"token"}
    if problems := [*([] if excused else reading.problems), *lost_settings(reading)]:
        fail("\n".join(problems))
    return reading


def settings_or_fail() -> "Settings":
    from bot.config import BadSettings, read_settings

    try:
        return read_settings().settings()
    except BadSettings as error:
        fail(str(error))
