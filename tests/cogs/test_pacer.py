"""The order in which waiting requests are let through."""

import asyncio
import time

from bot.tables.timers import Background
from cogs.delivery.pacer import Pacer, Priority
from cogs.delivery.trickle import Trickle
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


async def test_requests_that_bunch_up_on_their_way_stay_under_the_limit():
    outlet, done = Outlet(None, Pacer(20), Background(), None, 0, False), asyncio.Queue()
    unjammed, arrivals = asyncio.Event(), []

    class Delayed(Errand):
        async def write(self):
            await unjammed.wait()
            arrivals.append(time.monotonic())
            await super().write()

    for _ in range(24):
        Delayed(outlet, Priority.EDIT, done).wake()
    await asyncio.sleep(0.5)
    unjammed.set()
    for _ in range(24):
        await done.get()
    assert all(later - earlier >= 1 for earlier, later in zip(arrivals, arrivals[20:], strict=False))


async def test_other_work_runs_between_one_hand_and_the_next():
    trickle, order = Trickle(), []

    def redraw():
        order.append("hand")
        asyncio.get_running_loop().call_soon(order.append, "answer")

    for _ in range(4):
        trickle.submit(redraw)
    for _ in range(8):
        await asyncio.sleep(0)
    assert order.index("answer") <= 2
