"""Work waits for more of its kind only while many tables ask for it."""

import asyncio
import time

from bot.runtime.gathering import BUSY_FROM, Gathering


def test_one_tables_burst_never_waits():
    gathering = Gathering(0.5)
    assert not any(gathering.wait(7) for _ in range(10 * BUSY_FROM))


def test_waiting_begins_with_many_tables_and_ends_when_they_are_quiet(monkeypatch):
    gathering = Gathering(0.5)
    monkeypatch.setattr(time, "monotonic", lambda: 100)
    assert [gathering.wait(table) for table in range(BUSY_FROM)] == [0] * (BUSY_FROM - 1) + [0.5]
    monkeypatch.setattr(time, "monotonic", lambda: 103)
    assert gathering.wait(0) == 0


async def test_presses_that_gather_go_on_together_and_in_order():
    gathering, gone = Gathering(0.01), []

    async def press(channel):
        await gathering.join(channel)
        gone.append(channel)

    presses = [asyncio.create_task(press(channel)) for channel in range(BUSY_FROM + 5)]
    await asyncio.sleep(0)
    assert len(gone) == BUSY_FROM - 1
    await asyncio.gather(*presses)
    assert gone == list(range(BUSY_FROM + 5))
