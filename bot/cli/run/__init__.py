"""This package is the `president run` command, which starts the bot."""

import typer

from bot.cli.common import fail, on_a_terminal, reading_or_fail

_NO_TOKEN = "The bot has no token yet. To try the game without one, run `make demo` (or `president demo`)."


def run() -> None:
    """Connect to Discord with DISCORD_TOKEN and host tables. With no token, it asks for one."""
    from bot.cli.misspellings import misspellings

    reading = reading_or_fail()
    for doubt in misspellings(reading.names):
        typer.echo(doubt, err=True)

    if reading.usable.token is None and on_a_terminal():
        from bot.cli.setup.steps import Answers, set_up

        # No other question may come before the hidden one, or a token pasted there would be shown.
        typer.echo(f"{_NO_TOKEN}\n")
        set_up(reading.usable, Answers(asks=True))
        typer.echo(
            "\nStarting the bot. Open the invite link below, then type /president start. Ctrl+C stops it.\n"
        )
        reading = reading_or_fail()

    from bot.cli.run.connecting import connect
    from bot.runtime.client import CannotRun

    try:
        connect(reading.usable)
    except CannotRun as error:
        fail(str(error))
