"""`president run`."""

from bot.cli.common import fail, settings_or_fail


def run() -> None:
    """Connect to Discord with DISCORD_TOKEN and host tables."""
    settings = settings_or_fail()

    from bot.cli.run.connecting import connect
    from bot.client import CannotRun

    try:
        connect(settings)
    except CannotRun as error:
        fail(str(error))
