"""The `president` command. Each subcommand imports what it needs, so that all of them start quickly."""

import io
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, NoReturn

import typer

if TYPE_CHECKING:
    from bot.config import Settings

app = typer.Typer(
    help="President and Daifugo for Discord.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)


def _fail(message: str) -> NoReturn:
    typer.echo(message, err=True)
    raise typer.Exit(1)


def _settings() -> "Settings":
    from pydantic import ValidationError

    from bot.config import Settings

    try:
        return Settings()
    except ValidationError as error:
        _fail("\n".join(f"Bad setting {problem['loc'][0]}: {problem['msg']}" for problem in error.errors()))


@app.command()
def run() -> None:
    """Connect to Discord with DISCORD_TOKEN and host tables."""
    from bot import running

    try:
        running.run(_settings())
    except running.CannotRun as error:
        _fail(str(error))


@app.command()
def demo(
    port: Annotated[int | None, typer.Option(min=1, max=65535, help="The local port to serve on.")] = None,
    browser: Annotated[bool, typer.Option(help="Open the page in a browser.")] = True,
) -> None:
    """Play in a browser, on a simulated Discord. Needs no token."""
    try:
        from bot.demo import run_demo
    except ImportError:
        _fail("The demo needs the `demo` extra. In the project's folder, run: pip install '.[demo]'")
    run_demo(port, browser)


@app.command()
def replay(
    file: Annotated[Path, typer.Argument(help="Round records, one a line; - for standard input.")],
    as_json: Annotated[bool, typer.Option("--json", help="Print one line of JSON for each record.")] = False,
) -> None:
    """Replay round records."""
    from bot import replaying

    narrator = replaying.Narrator()
    for line in (replaying.answers if as_json else narrator.tell)(_lines(file)):
        typer.echo(line)
    raise typer.Exit(int(narrator.faulty))


def _lines(file: Path) -> Iterator[str]:
    try:
        raw = sys.stdin.buffer if str(file) == "-" else file.open("rb")
        with io.TextIOWrapper(raw, encoding="utf-8-sig", errors="replace") as lines:
            yield from lines
    except OSError as error:
        _fail(f"Cannot read {file}: {error.strerror}")


def main() -> None:
    app()
