"""This package is the `president run` command, which starts the bot."""

import typer

from bot.cli.common import fail


def run() -> None:
    """Connect to Discord with DISCORD_TOKEN and host tables."""
    from bot.cli.doctor.misspellings import lost_settings, misspellings
    from bot.config import read_settings

    reading = read_settings()
    if problems := [*reading.problems, *lost_settings(reading)]:
        fail("\n".join(problems))
    for doubt in misspellings(reading.names):
        typer.echo(doubt, err=True)

    from bot.cli.run.connecting import connect
    from bot.runtime.client import CannotRun

    try:
        connect(reading.usable)
    except CannotRun as error:
        fail(str(error))
