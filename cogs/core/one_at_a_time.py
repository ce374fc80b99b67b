"""One user's requests wait for each other, so that a burst of them cannot crowd out everybody else's."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from weakref import WeakValueDictionary


class OneAtATime:
    """This makes each user's requests run one at a time, so that a burst cannot crowd out other users."""

    def __init__(self) -> None:
        self._locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    @asynccontextmanager
    async def turn(self, user_id: int) -> AsyncIterator[None]:
        """Wait for the user's earlier requests to finish, and then let the event loop run once."""
        async with self._locks.setdefault(user_id, asyncio.Lock()):
            await asyncio.sleep(0)
            yield
