"""`president rebuild`: every server's boards, worked out again from its stored rounds."""

from contextlib import AsyncExitStack
from pathlib import Path

from bot.shard_locks import claim, starting
from bot.storage.database import Database, StorageError
from bot.storage.integrity import require_data
from bot.storage.scores import rebuild_boards

_SERVERS = "SELECT guild_id FROM people UNION SELECT guild_id FROM matches UNION SELECT guild_id FROM boards"


async def rebuild(path: Path) -> int:
    """Gives the number of servers. It is one transaction, so an interruption leaves the old boards."""
    require_data(path)
    database = Database(path)
    async with AsyncExitStack() as held:
        with starting(path):
            try:
                # The only shard of one overlaps every process, however they are sharded.
                held.enter_context(claim(path, [0], 1))
            except StorageError:
                raise StorageError(f"President is running on {path}. Stop it, then rebuild.") from None
            held.push_async_callback(database.close)
            await database.open()
        try:
            async with database.transaction() as writer:
                servers = list(await writer.execute_fetchall(_SERVERS))
                for (guild_id,) in servers:
                    await rebuild_boards(writer, guild_id)
        except StorageError as error:
            raise StorageError(f"Cannot rebuild {path}: {error}. Its boards are as they were.") from error
    return len(servers)
