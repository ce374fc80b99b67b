"""This module is the `president backup` command, which copies the database."""

from pathlib import Path
from typing import Annotated

import typer

from bot.cli.common import fail, settings_or_fail


def backup(file: Annotated[Path, typer.Argument(help="The new file to write.")]) -> None:
    """Copy the database, even while games run."""
    from bot.db.backups import back_up
    from bot.db.database import StorageError

    database = settings_or_fail().database
    try:
        back_up(database, file)
    except StorageError as error:
        fail(str(error))
    typer.echo(f"Copied {database} to {file}")
