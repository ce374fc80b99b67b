"""This module finds a player by name, in whichever checkout of the project `engine` is imported from.

Run as a program, it answers each line of `[record, seat, seed]` with a line of `[move, CPU seconds]`. That is
how the paired benchmark seats a player of another checkout, so it may use only what commit 83e8226 has too.
"""

import json
import runpy
import signal
import sys
import time
from collections.abc import Callable
from pathlib import Path
from random import Random
from typing import Any, TypeAlias

from engine.moves import PASS, Move, parse_move
from engine.players import Level, levels
from engine.records import Record
from engine.round import Round, apply
from engine.views import SeatView, seat_view

NETWORK = "network"
"""This is the name of the network when it plays with no search."""

Choose: TypeAlias = Callable[[SeatView, Random], Move | None]


class BadSetup(Exception):
    """A benchmark cannot run as it was asked to. The text says why."""


def player_named(name: str) -> Choose:
    """Return a level, the bare network, a rung such as `rung3` or `FILE.py:function`, or raise `BadSetup`.

    The player may also be asked when it is not due to move, and then None or a pass lets the chance go.
    """
    path, _, function = name.rpartition(":")
    if Path(path).is_file():
        sys.path.append(str(Path(path).resolve().parent))
        own: Choose | None = runpy.run_path(path).get(function)
        if not callable(own):
            raise BadSetup(f"{path} has no function called {function}.")
        return own
    if name.startswith("rung") and name[4:].isdecimal():
        return _rung(int(name[4:]))
    if name not in (*Level, NETWORK):
        raise BadSetup(f"{name} is not one of {', '.join(Level)}, {NETWORK} or FILE.py:function.")
    level = Level.EXPERT if name == NETWORK else Level(name)

    def choose(view: SeatView, rng: Random) -> Move | None:
        if not view.to_act:
            return levels.completion(level, view)
        return levels.choose_at_once(level, view) if name == NETWORK else levels.choose(level, view, rng)

    return choose


def _rung(number: int) -> Choose:
    # Only a checkout that has the ladder can import this.
    from engine.players import rungs

    if not 1 <= number <= len(rungs.RUNGS):
        raise BadSetup(f"The ladder has no rung {number}.")
    rung = rungs.RUNGS[number - 1]
    return lambda view, rng: (
        rungs.choose(rung, view, rng) if view.to_act else levels.completion(rung.level, view)
    )


def timed_move(choose: Choose, round_: Round, seat: int, seed: int) -> tuple[Move, float]:
    """Show a player its seat's view, and return its move with the CPU seconds that it took."""
    view, rng = seat_view(round_, seat), Random(seed)
    began = time.process_time()
    return choose(view, rng) or PASS, time.process_time() - began


def serve(name: str) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is for the benchmark, which then ends this process.
    answers, sys.stdout = sys.stdout, sys.stderr  # What a player prints must not be taken for an answer.
    choose = player_named(name)
    dealt: dict[str, Any] = {}
    rounds: dict[tuple[str, ...], Round] = {}
    for line in sys.stdin:
        record, seat, seed = json.loads(line)
        moves = tuple(record.pop("moves"))
        if record != dealt:
            dealt, rounds = record, {(): Record(**record).round()}
        # Every position of this deal is kept, so that only the new moves are replayed.
        known = next(count for count in range(len(moves), -1, -1) if moves[:count] in rounds)
        for count in range(known, len(moves)):
            mover, text = moves[count].split(" ", 1)
            rounds[moves[: count + 1]], _ = apply(rounds[moves[:count]], int(mover), parse_move(text))
        move, seconds = timed_move(choose, rounds[moves], seat, seed)
        print(json.dumps([str(move), seconds]), file=answers, flush=True)


if __name__ == "__main__":
    serve(sys.argv[1])
