"""This package is the `president replay` command, which checks and narrates round records."""

import io
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, cast

import typer

from bot.cli.common import fail, seed_number
from engine.players import Level

if TYPE_CHECKING:
    from bot.cli.replay.record_files import Entry


def replay(
    file: Annotated[Path, typer.Argument(help="A file of round records; - for standard input.")],
    as_json: Annotated[bool, typer.Option("--json", help="Print one line of JSON for each record.")] = False,
    suggest: Annotated[Level | None, typer.Option(help="Add this level's move for the seat to act.")] = None,
    seed: Annotated[
        int, typer.Option(parser=seed_number, help="The same view and seed give the same suggestion.")
    ] = 0,
) -> None:
    """Replay round records."""
    from bot.cli.replay.replayer import Replayer

    replayer = Replayer(suggest, seed)
    for line in (replayer.answer if as_json else replayer.narrate)(_entries(file)):
        typer.echo(line)
    raise typer.Exit(int(replayer.faulty))


def _entries(file: Path) -> Iterator["Entry"]:
    from bot.cli.replay.record_files import Endless, entries

    try:
        found = entries(cast(io.BufferedReader, sys.stdin.buffer) if str(file) == "-" else file.open("rb"))
        if first := next(found, None):
            yield first
            yield from found
        else:
            typer.echo("The input is empty.", err=True)
    except OSError as error:
        fail(f"Cannot read {file}: {error.strerror}")
    except Endless as error:
        fail(f"Stopped reading {file}: {error}.")
