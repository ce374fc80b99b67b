#!/usr/bin/env python
"""This is the `president` command with an expert that does not search, to measure the network by itself.

As it ends, it prints how long its moves took.
"""

import atexit
import statistics
import sys
import time
from random import Random
from unittest.mock import patch

from bot.cli import main
from engine.moves import Move
from engine.players import Level, policy
from engine.players.levels import COMPUTERS
from engine.views import SeatView

every: list[float] = []
unforced: list[float] = []


def choose(view: SeatView, rng: Random) -> Move:
    began = time.process_time()
    move = policy.choose(view)
    every.append(1000 * (time.process_time() - began))
    if view.debt or any(view.plays()):
        unforced.append(every[-1])
    return move


def report() -> None:
    for name, times in ("moves", every), ("that were no forced pass", unforced):
        print(f"{len(times)} {name}: median {statistics.median(times or [0]):.2f} ms", file=sys.stderr)


if __name__ == "__main__":
    atexit.register(report)
    with patch.object(COMPUTERS[Level.EXPERT], "choose", choose):
        main()
