"""One user's requests wait for each other, so that a burst of them cannot crowd out everybody else's."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from weakref import WeakValueDictionary


class OneAtATime:
    """Holds a lock for each user, for as long as somebody has it or waits for it."""

    def __init__(self) -> None:
        self._locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    @asynccontextmanager
    async def turn(self, user_id: int) -> AsyncIterator[None]:
        """Wait for the user's earlier requests. No two of them go on in the same turn of the event loop."""
        async with self._locks.setdefault(user_id, asyncio.Lock()):
            await asyncio.sleep(0)
            yield
