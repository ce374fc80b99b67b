"""The order in which waiting requests are let through."""

import asyncio
import time

import discord

from bot.runtime.scheduler import Scheduler
from bot.runtime.timers import BackgroundTasks
from cogs.delivery.edit_queue import PRESSES_AT_ONCE, URGENT_A_TURN, EditQueue
from cogs.delivery.rate_limiter import Priority, RateLimiter
from cogs.delivery.services import DeliveryServices
from cogs.delivery.writer import Writer


class Errand(Writer):
    def __init__(self, services, priority, done):
        super().__init__(services)
        self.priority, self._done = priority, done

    def due(self):
        return self.priority

    async def write(self):
        self.priority = None
        self._done.put_nowait(self)

    def recover(self, failure):
        return False


async def test_a_waiting_writer_moves_up_when_something_more_urgent_is_due():
    services, done = (
        DeliveryServices(
            discord.Client(intents=discord.Intents.none()),
            RateLimiter(20),
            Scheduler(BackgroundTasks(), time.time),
            None,
            0,
            False,
        ),
        asyncio.Queue(),
    )
    first, edit, tidy = (Errand(services, p, done) for p in (Priority.EDIT, Priority.EDIT, Priority.DELETE))
    for writer in (first, edit, tidy):
        writer.wake()
    tidy.priority = Priority.MENTION
    tidy.wake()
    assert [await done.get() for _ in range(3)] == [first, tidy, edit]


async def test_requests_that_bunch_up_on_their_way_stay_under_the_limit():
    services, done = (
        DeliveryServices(
            discord.Client(intents=discord.Intents.none()),
            RateLimiter(20),
            Scheduler(BackgroundTasks(), time.time),
            None,
            0,
            False,
        ),
        asyncio.Queue(),
    )
    unjammed, arrivals = asyncio.Event(), []

    class Delayed(Errand):
        async def write(self):
            await unjammed.wait()
            arrivals.append(time.monotonic())
            await super().write()

    for _ in range(24):
        Delayed(services, Priority.EDIT, done).wake()
    await asyncio.sleep(0.5)
    unjammed.set()
    for _ in range(24):
        await done.get()
    assert all(later - earlier >= 1 for earlier, later in zip(arrivals, arrivals[20:], strict=False))


async def test_other_work_runs_between_one_hand_and_the_next():
    edit_queue, order = EditQueue(), []

    def redraw():
        order.append("hand")
        asyncio.get_running_loop().call_soon(order.append, "answer")

    for _ in range(4):
        edit_queue.submit(Priority.EDIT, redraw)
    for _ in range(8):
        await asyncio.sleep(0)
    assert order.index("answer") <= 2


async def test_a_flood_of_urgent_hands_lets_answers_through_and_still_goes_before_edits():
    edit_queue, order = EditQueue(), []
    edit_queue.submit(Priority.EDIT, lambda: order.append("edit"))
    for number in range(100):
        edit_queue.submit(Priority.POST, lambda number=number: order.append(number))
    assert order == list(range(URGENT_A_TURN))
    await asyncio.sleep(0)
    assert len(order) == 2 * URGENT_A_TURN
    for _ in range(100):
        await asyncio.sleep(0)
    assert order == [*range(100), "edit"]


async def test_a_crowd_of_presses_is_let_in_by_turns_and_goes_before_catching_up():
    edit_queue, order, most_a_turn = EditQueue(), [], 0

    async def press(number):
        await edit_queue.admit_press()
        order.append(number)

    crowd = asyncio.gather(*map(press, range(400)))
    for _ in range(400):
        edit_queue.submit(Priority.POST, lambda: order.append("hand"))
    while not crowd.done():
        before = len(order)
        await asyncio.sleep(0)
        most_a_turn = max(most_a_turn, len(order) - before)
    assert [each for each in order if each != "hand"] == list(range(400))
    assert most_a_turn <= PRESSES_AT_ONCE + URGENT_A_TURN
    assert 0 < order[: order.index(399)].count("hand") < 100
