"""On Linux, this module holds the real process and its workers to one core, and measures their memory."""

import asyncio
import os
import sys
from contextlib import suppress
from pathlib import Path

from tests.standin import BotProcess, StandIn


def on_one_core(discord: StandIn, folder: Path) -> BotProcess:
    """Give a bot that has one core, which its threads and workers inherit. The stand-in moves to the rest."""
    *others, core = sorted(os.sched_getaffinity(0))
    os.sched_setaffinity(0, others or [core])
    start = f"import os; os.sched_setaffinity(0, [{core}]); from bot.cli import main; main()"
    # One worker is the default on a machine of one core.
    return BotProcess(
        discord, folder, {"PRESIDENT_WORKERS": "1"}, command=(sys.executable, "-c", start, "run")
    )


def process_tree(pid: int) -> list[int]:
    """List a process and all that descend from it."""
    children = []
    for listing in Path(f"/proc/{pid}/task").glob("*/children"):
        with suppress(OSError):
            children += listing.read_text().split()
    return [pid, *(each for child in children for each in process_tree(int(child)))]


def status_bytes(pid: int, field: str) -> int:
    """Read a size from a process's status, such as `VmRSS`, or give 0 if the process has ended."""
    with suppress(OSError):
        for line in Path(f"/proc/{pid}/status").read_text().splitlines():
            if line.startswith(f"{field}:"):
                return int(line.split()[1]) * 1024
    return 0


class PeakMemory:
    """This follows the sum of each running process's own peak, which is at least their peak together."""

    def __init__(self, bot: BotProcess) -> None:
        self.most = 0
        self._task = asyncio.create_task(self._follow(bot.process.pid))

    def stop(self) -> None:
        self._task.cancel()

    async def _follow(self, pid: int) -> None:
        while True:
            self.most = max(self.most, sum(status_bytes(each, "VmHWM") for each in process_tree(pid)))
            await asyncio.sleep(0.1)
