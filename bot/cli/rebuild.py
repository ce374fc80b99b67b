"""This module is the `president rebuild` command, which recalculates the boards from the stored rounds."""

from contextlib import AsyncExitStack
from pathlib import Path

import typer

from bot.cli.common import fail, settings_or_fail


def rebuild() -> None:
    """Work out every server's boards, ratings and stats again from its rounds. Stop the bot first."""
    import asyncio

    from bot.db.database import StorageError

    database = settings_or_fail().database
    try:
        servers = asyncio.run(_rebuild(database))
    except StorageError as error:
        fail(str(error))
    typer.echo(f"Rebuilt the boards of {servers} {'server' if servers == 1 else 'servers'} in {database}")


async def _rebuild(path: Path) -> int:
    from bot.boards.scores import rebuild_every_board
    from bot.db.backups import require_data
    from bot.db.database import Database, StorageError
    from bot.db.process_locks import claim, starting

    require_data(path)
    database = Database(path)
    async with AsyncExitStack() as held:
        with starting(path):
            try:
                # Claiming shard 0 of 1 conflicts with every running bot, however it is sharded.
                held.enter_context(claim(path, [0], 1))
            except StorageError:
                raise StorageError(f"President is running on {path}. Stop it, then rebuild.") from None
            held.push_async_callback(database.close)
            await database.open()
        try:
            return await rebuild_every_board(database)
        except StorageError as error:
            raise StorageError(f"Cannot rebuild {path}: {error}. Its boards are as they were.") from error
