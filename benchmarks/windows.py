"""A window is a stretch of time in which a process's work against the stand-in is measured."""

import asyncio
import gc
import os
import time
from pathlib import Path
from typing import NamedTuple

from benchmarks.floor import ANSWERS, BY_TOKEN, IN_CHANNEL
from tests.standin import BotProcess, StandIn
from tests.standin.payloads import Json
from tests.standin.tally import Tally, percentile

KINDS = (*ANSWERS, *BY_TOKEN, *IN_CHANNEL)


class Window(NamedTuple):
    tally: Tally
    seconds: float
    cpu: float
    standin_cpu: float
    others_cpu: float
    resident: int

    def sent(self, kind: str) -> int:
        """Count the requests of one of `KINDS`."""
        seen, _, tallied = kind.partition(" ")
        if kind not in BY_TOKEN:
            return self.tally.requests[kind]
        public = self.tally.public[tallied]
        return public if seen == "public" else self.tally.requests[tallied] - public

    def bodies(self, kind: str) -> list[Json]:
        """List the bodies of the latest requests of one of `KINDS`."""
        seen, _, tallied = kind.partition(" ")
        key = (tallied, seen == "public") if kind in BY_TOKEN else (kind, kind in IN_CHANNEL)
        return list(self.tally.bodies[key])

    @property
    def requests(self) -> int:
        return sum(map(self.sent, KINDS))


def _machine_cpu() -> float:
    user, nice, system = map(int, Path("/proc/stat").read_text().split()[1:4])
    return (user + nice + system) / os.sysconf("SC_CLK_TCK")


async def measure(discord: StandIn, bot: BotProcess, seconds: float) -> Window:
    # The collector is off here, because a pause in the stand-in would be counted against the bot.
    gc.disable()
    tally = discord.world.tally = Tally()
    machine = _machine_cpu()
    began, cpu, own = time.monotonic(), bot.cpu_seconds(), time.process_time()
    await asyncio.sleep(seconds)
    discord.world.tally = Tally()
    took, cpu, own = time.monotonic() - began, bot.cpu_seconds() - cpu, time.process_time() - own
    gc.enable()
    return Window(tally, took, cpu, own, max(_machine_cpu() - machine - cpu - own, 0), bot.resident_bytes())


def report(name: str, window: Window, moves: float) -> None:
    tally, seconds, each = window.tally, window.seconds, max(moves, 1)
    middle, tail = (percentile(tally.answers_beyond, share) * 1000 for share in (0.5, 0.99))
    kinds = ", ".join(f"{kind} {window.sent(kind) / each:.2f}" for kind in KINDS if window.sent(kind))
    print(f"{name}: {moves / seconds:.1f} moves and {tally.presses / seconds:.1f} presses a second")
    print(f"  latest answer {percentile(tally.answers, 1) * 1000:.0f} ms; {tally.unanswered} later than 3 s")
    print(f"  beyond the injected latency: p50 {middle:.1f} ms, p99 {tail:.1f} ms")
    print(f"  429s: {tally.limited['global']} global, {tally.limited.total()} in all")
    print(f"  {window.requests / each:.2f} requests a move: {kinds}")
    print(f"  refused, by code: {dict(tally.errors)}")
    print(f"  CPU a move {window.cpu / each * 1000:.2f} ms; resident {window.resident / 1e6:.0f} MB")
    shares = (cpu / seconds for cpu in (window.cpu, window.standin_cpu, window.others_cpu))
    print("  of a core: bot {:.0%}, stand-in {:.0%}, the rest of the machine {:.0%}".format(*shares))
