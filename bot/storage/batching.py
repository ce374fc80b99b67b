"""Updates made during one commit share the next, so that a slow disk or a busy loop builds no queue."""

import asyncio
from dataclasses import dataclass

from bot.storage.database import Database


@dataclass(slots=True)
class _Batch:
    rows: dict[int, tuple[object, ...]]
    committed: asyncio.Task[None]


class BatchedUpdate:
    """Sets the same columns of rows, by id. A batch is one statement: all of it is stored, or none."""

    def __init__(self, database: Database, table: str, *columns: str) -> None:
        changes = ", ".join(f"{column} = column{number}" for number, column in enumerate(columns, 2))
        self._sql = f"UPDATE {table} SET {changes} FROM (VALUES {{}}) WHERE id = column1"
        self._row = f"(?{', ?' * len(columns)})"
        self._database = database
        self._open: _Batch | None = None
        self._one_at_a_time = asyncio.Lock()

    async def write(self, row_id: int, *values: object) -> None:
        if self._open is None:
            rows: dict[int, tuple[object, ...]] = {}
            self._open = _Batch(rows, asyncio.create_task(self._commit(rows)))
        self._open.rows[row_id] = (row_id, *values)
        await asyncio.shield(self._open.committed)

    async def _commit(self, rows: dict[int, tuple[object, ...]]) -> None:
        async with self._one_at_a_time:
            self._open = None
            sql = self._sql.format(", ".join([self._row] * len(rows)))
            await self._database.write(sql, *(value for row in rows.values() for value in row))
