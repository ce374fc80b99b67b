"""This package is the `president` command.

Each subcommand imports its heavy parts only when it runs, so that all start quickly.
"""

import io
import sys
from typing import Annotated

import typer

from bot import __version__
from bot.cli import backup, demo, doctor, rebuild, replay, run, setup, simulate

app = typer.Typer(
    help="President and Daifugo for Discord.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)
# Typer's own complaint about a stray argument would repeat it, and here it is likely to be the token.
app.command(context_settings={"allow_extra_args": True})(setup.setup)
for command in (
    run.run,
    doctor.doctor,
    backup.backup,
    rebuild.rebuild,
    demo.demo,
    replay.replay,
    simulate.simulate,
):
    app.command()(command)


def _print_version(asked: bool) -> None:
    if asked:
        typer.echo(f"President {__version__}")
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[
        bool, typer.Option("--version", help="Print the version.", callback=_print_version, is_eager=True)
    ] = False,
) -> None:
    """Declare the options that come before any subcommand."""


def main() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        # Windows redirects output in a code page that has no suit signs.
        sys.stdout.reconfigure(errors="backslashreplace")
    app()
