"""This benchmark voids the first match of a server with 100,000 rounds and 5,000 players, during play.

A move is due every 20 ms, and every fiftieth ends a round. Its delay runs from when it is due until it is on
the disk, so it holds the waits for the event loop and for the write lock. The boards are then compared with
those that are worked out afresh once the match is deleted.
"""

import asyncio
import json
import statistics
import tempfile
import time
from collections.abc import Awaitable
from itertools import count
from pathlib import Path
from random import Random

from benchmarks.boards import fill
from bot.boards.results import FinishedRound, Placing
from bot.boards.scores import rebuild_every_board
from bot.cli.run.connecting import tune_garbage_collector
from bot.moderation.acts import Act, Kind
from bot.store import Store
from bot.tables.store import Place, Save
from tests.bot.boards.recounting import boards, recount

SERVER, ROUNDS, PLAYERS = 1, 100_000, 5000
GAP_SECONDS, MOVES_A_ROUND, QUIET_SECONDS = 0.02, 50, 10
STATE = json.dumps({"padding": "x" * 4000})


async def move_delays(
    store: Store, people: list[int], channel_id: int, work: Awaitable[object]
) -> list[float]:
    """Save moves for as long as `work` takes, and return each move's delay in milliseconds."""
    table_id = await store.matches.create(Place(SERVER, channel_id), 1, STATE, 0)
    rng, delays, running = Random(channel_id), [], asyncio.ensure_future(work)
    for move in count(1):
        if running.done():
            break
        placings = (
            Placing(n, n, p, None, 0, n, 2 - n, 0, False) for n, p in enumerate(rng.sample(people, 4))
        )
        finished = None if move % MOVES_A_ROUND else FinishedRound(move, "daifugo", {}, tuple(placings))
        due = time.perf_counter() + GAP_SECONDS
        await asyncio.sleep(GAP_SECONDS)
        await store.matches.save(Save(table_id, SERVER, 1, f"{STATE} {move}", 0, finished))
        delays.append(1000 * (time.perf_counter() - due))
    await running
    return delays


async def _void(store: Store, moderator_id: int) -> None:
    await store.moderation.record(Act(SERVER, Kind.VOID, moderator_id, 0, "", match_id=1))
    await recount(store)


def report(name: str, delays: list[float]) -> None:
    median, p99 = (statistics.quantiles(delays, n=100)[at] for at in (49, 98))
    print(f"{name:18}{len(delays):6} moves  median {median:.1f} ms  p99 {p99:.1f}  slowest {max(delays):.1f}")


async def main() -> None:
    tune_garbage_collector()  # The bot's own process tunes its garbage collector in this way.
    with tempfile.TemporaryDirectory() as folder:
        store = Store(Path(folder) / "president.db")
        await store.database.open()
        people = await fill(store, SERVER, ROUNDS, PLAYERS)
        await store.database.empty_log()
        report("before the void", await move_delays(store, people, 2, asyncio.sleep(QUIET_SECONDS)))
        began = time.perf_counter()
        report("during it", await move_delays(store, people, 3, _void(store, people[0])))
        print(f"The recount took {time.perf_counter() - began:.0f} s")
        voided = await boards(store)
        await store.database.write("DELETE FROM matches WHERE id = 1")
        await rebuild_every_board(store.database)
        same = voided == await boards(store)
        print(f"Its {sum(map(len, voided)):,} rows are those of never playing the match: {same}")
        await store.database.close()


if __name__ == "__main__":
    asyncio.run(main())
