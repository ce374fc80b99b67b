"""The `president` command. Each subcommand imports what it needs, so that all of them start quickly."""

import io
import json
import sys
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, NoReturn, cast

import typer

from engine.players import Level

if TYPE_CHECKING:
    from bot.cli.record_files import Entry
    from bot.config import Settings

_MOST_ROUNDS = 1_000_000
_SEED_DIGITS = 40

app = typer.Typer(
    help="President and Daifugo for Discord.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)


def _fail(message: str) -> NoReturn:
    typer.echo(message, err=True)
    raise typer.Exit(1)


def _whole_number(least: int, most: int, limit: str = "") -> Callable[[str], int]:
    """Typer's own range repeats a huge value in full, and names no limit once `int` refuses it."""

    def number(written: str) -> int:
        with suppress(ValueError):
            if least <= (value := int(written)) <= most:
                return value
        raise typer.BadParameter(f"it takes a whole number {limit or f'from {least:,} to {most:,}'}.")

    return number


_port = _whole_number(1, 65535)
_rounds = _whole_number(1, _MOST_ROUNDS)
_seed = _whole_number(1 - 10**_SEED_DIGITS, 10**_SEED_DIGITS - 1, f"of at most {_SEED_DIGITS} digits")


def _settings() -> "Settings":
    from bot.config import BadSettings, read_settings

    reading = read_settings()
    for doubt in reading.doubts:
        typer.echo(doubt, err=True)
    try:
        return reading.settings()
    except BadSettings as error:
        _fail(str(error))


@app.command("run")
def _run() -> None:
    """Connect to Discord with DISCORD_TOKEN and host tables."""
    settings = _settings()

    from bot.cli.run import run
    from bot.client import CannotRun

    try:
        run(settings)
    except CannotRun as error:
        _fail(str(error))


@app.command("doctor")
def _doctor() -> None:
    """Check the settings, the database and the application, and print the invite link. Changes nothing."""
    from bot.cli.doctor import findings
    from bot.config import read_settings

    failed = False
    for finding in findings(read_settings()):
        typer.echo(finding)
        failed |= finding.verdict == "FAIL"
    raise typer.Exit(int(failed))


@app.command("backup")
def _backup(file: Annotated[Path, typer.Argument(help="The new file to write.")]) -> None:
    """Copy the database, even while games run."""
    from bot.storage.backup import back_up
    from bot.storage.database import StorageError

    database = _settings().database
    try:
        back_up(database, file)
    except StorageError as error:
        _fail(str(error))
    typer.echo(f"Copied {database} to {file}")


@app.command("rebuild")
def _rebuild() -> None:
    """Work out every server's boards, ratings and stats again from its rounds. Stop the bot first."""
    import asyncio

    from bot.cli.rebuild import rebuild
    from bot.storage.database import StorageError

    database = _settings().database
    try:
        servers = asyncio.run(rebuild(database))
    except StorageError as error:
        _fail(str(error))
    typer.echo(f"Rebuilt the boards of {servers} {'server' if servers == 1 else 'servers'} in {database}")


@app.command("demo")
def _demo(
    port: Annotated[int | None, typer.Option(parser=_port, help="The local port to serve on.")] = None,
    browser: Annotated[bool, typer.Option(help="Open the page in a browser.")] = True,
) -> None:
    """Play in a browser, on a simulated Discord. Needs no token."""
    try:
        from bot.cli.demo import run_demo
    except ImportError:
        _fail(f'The demo needs the `demo` extra. Run: {sys.executable} -m pip install "president-bot[demo]"')
    run_demo(port, browser, _settings().computer_delay)


@app.command("replay")
def _replay(
    file: Annotated[Path, typer.Argument(help="A file of round records; - for standard input.")],
    as_json: Annotated[bool, typer.Option("--json", help="Print one line of JSON for each record.")] = False,
    suggest: Annotated[Level | None, typer.Option(help="Add this level's move for the seat to act.")] = None,
    seed: Annotated[
        int, typer.Option(parser=_seed, help="The same view and seed give the same suggestion.")
    ] = 0,
) -> None:
    """Replay round records."""
    from bot.cli.replay import Replayer

    replayer = Replayer(suggest, seed)
    for line in (replayer.answer if as_json else replayer.narrator)(_entries(file)):
        typer.echo(line)
    raise typer.Exit(int(replayer.faulty))


@app.command("simulate")
def _simulate(
    preset: Annotated[str, typer.Option(help="president, daifugo, party, tycoon or uecda.")] = "uecda",
    players: Annotated[str, typer.Option(help="One level a seat.")] = "normal,easy,easy,easy,easy",
    rounds: Annotated[int, typer.Option(parser=_rounds, help=f"From 1 to {_MOST_ROUNDS:,}.")] = 200,
    seed: Annotated[int, typer.Option(parser=_seed, help="The same seed gives the same result.")] = 0,
    as_json: Annotated[bool, typer.Option("--json", help="Print the result as JSON.")] = False,
) -> None:
    """Have computers play each other, and report their points a round."""
    from rich.console import Console
    from rich.progress import Progress

    from bot.cli.simulate import report, simulate
    from engine.options import FEWEST_SEATS, PRESETS

    if preset not in PRESETS:
        _fail(f"--preset must be one of: {', '.join(PRESETS)}")
    names, most = players.lower().replace(",", " ").split(), PRESETS[preset].max_players
    if not FEWEST_SEATS <= len(names) <= most or not set(names) <= set(Level):
        _fail(
            f"--players takes {FEWEST_SEATS} to {most} levels under {preset}, each one of: {', '.join(Level)}"
        )
    with Progress(console=Console(stderr=True), transient=True, auto_refresh=False) as bar:
        task = bar.add_task("Playing", total=rounds)
        levels = [Level(name) for name in names]
        result = simulate(
            preset, levels, rounds, seed, lambda done: bar.update(task, completed=done, refresh=True)
        )
    typer.echo(json.dumps(result) if as_json else report(result))


def _entries(file: Path) -> Iterator["Entry"]:
    from bot.cli.record_files import Endless, entries

    try:
        found = entries(cast(io.BufferedReader, sys.stdin.buffer) if str(file) == "-" else file.open("rb"))
        if first := next(found, None):
            yield first
            yield from found
        else:
            typer.echo("The input is empty.", err=True)
    except OSError as error:
        _fail(f"Cannot read {file}: {error.strerror}")
    except Endless as error:
        _fail(f"Stopped reading {file}: {error}.")


def main() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        # Windows redirects output in a code page that has no suit signs.
        sys.stdout.reconfigure(errors="backslashreplace")
    app()
