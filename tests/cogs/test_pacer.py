"""The order in which waiting requests are let through."""

import asyncio

from bot.tables.timers import Background
from cogs.delivery.pacer import Pacer, Priority
from cogs.delivery.writer import Outlet, Writer


class Errand(Writer):
    def __init__(self, outlet, priority, done):
        super().__init__(outlet)
        self.priority, self._done = priority, done

    def due(self):
        return self.priority

    async def write(self):
        self.priority = None
        self._done.put_nowait(self)

    def recover(self, failure):
        return False


async def test_a_waiting_writer_moves_up_when_something_more_urgent_is_due():
    outlet, done = Outlet(None, Pacer(20), Background(), None, 0, False), asyncio.Queue()
    first, edit, tidy = (Errand(outlet, p, done) for p in (Priority.EDIT, Priority.EDIT, Priority.DELETE))
    for writer in (first, edit, tidy):
        writer.wake()
    tidy.priority = Priority.MENTION
    tidy.wake()
    assert [await done.get() for _ in range(3)] == [first, tidy, edit]
