"""This benchmark times Activity, and the delay that a download or the weekly post gives to moves.

The server has 100,000 rounds, 5,000 players and 500 daily deals a day. All of them fall in the eight weeks
that the chart shows, which is the worst case. Moves are timed as in `benchmarks.voids`.
"""

import asyncio
import os
import statistics
import tempfile
import time
from pathlib import Path
from random import Random

from benchmarks.boards import fill
from benchmarks.voids import PLAYERS, ROUNDS, SERVER, move_delays, report
from bot.activity.figures import WEEKS
from bot.boards.boards import ALL_TIME, RATING
from bot.boards.history import Visibility
from bot.cli.run.connecting import tune_garbage_collector
from bot.servers.calendar import week_at, zone_named
from bot.store import Store
from bot.text.render_options import RenderOptions
from bot.text.spreadsheets import csv_files
from cogs.servers.activity import ActivityView, activity_chart, activity_screen
from cogs.servers.downloads import LARGEST_FILE
from cogs.servers.sheets import Sheet, board_sheet, results_sheet

ZONE, DEALS_A_DAY, REPEATS, QUIET_SECONDS = "Europe/Berlin", 500, 50, 3
LAST_WEEK = week_at(1_800_000_000, ZONE)
FIRST_WEEK = LAST_WEEK.plus(1 - WEEKS)
VISIBLE = Visibility(SERVER, [1], 1)


async def _seed(store: Store) -> list[int]:
    people = await fill(store, SERVER, ROUNDS, PLAYERS, range(FIRST_WEEK.begins_at, LAST_WEEK.ends_at))
    rng, days = Random(1), range(FIRST_WEEK.monday, LAST_WEEK.monday + 7)
    entries = [(person, SERVER, day) for day in days for person in rng.sample(people, DEALS_A_DAY)]
    async with store.database.transaction() as writer:
        await writer.executemany("INSERT INTO daily_entries VALUES (?, ?, ?, '[]', 5, 1, 1)", entries)
        await writer.execute("UPDATE people SET user_id = user_id + (1 << 60), name = 'Player ' || id")
    await store.database.empty_log()
    return people


async def _answer(store: Store) -> float:
    """Do all that a press of Activity does before its request to Discord, and return the milliseconds."""
    began = time.perf_counter()
    await store.servers.settings(SERVER)
    figures = await store.activity.latest(SERVER, LAST_WEEK.ends_at - 1, ZONE)
    chart = await asyncio.to_thread(activity_chart, figures)
    activity_screen(ActivityView(figures, ZONE, chart), [], RenderOptions())
    assert sum(figures.rounds_by_hour) == ROUNDS
    return 1000 * (time.perf_counter() - began)


async def _download(sheet: Sheet) -> None:
    began, files = time.perf_counter(), csv_files(sheet.heading, sheet.batches, ",", LARGEST_FILE)
    sizes = [len(file.content) async for file in files]
    print(f"  {len(sizes)} files, {sum(sizes) / 1e6:.1f} MB, in {time.perf_counter() - began:.1f} s")


async def _boards(store: Store) -> None:
    """Download the rating board ten times, since once is over before a second move is due."""
    board_id = (await store.boards.names(SERVER, ALL_TIME))[RATING]
    for _ in range(10):
        sheet = board_sheet(RATING, RATING, await store.results.board(board_id, RATING))
        assert [file async for file in csv_files(sheet.heading, sheet.batches, ",", LARGEST_FILE)]


def _print_load() -> None:
    print(f"  load {os.getloadavg()[0]:.1f} on {os.cpu_count()} cores")


async def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        store = Store(Path(folder) / "activity.db")
        await store.database.open()
        people = await _seed(store)
        tune_garbage_collector()
        first, *times = [await _answer(store) for _ in range(REPEATS)]
        print(
            f"Activity: first {first:.0f} ms, median {statistics.median(times):.0f}, slowest {max(times):.0f}"
        )
        _print_load()
        work = {
            "quiet": asyncio.sleep(QUIET_SECONDS),
            "results": _download(results_sheet(store.results, VISIBLE, ALL_TIME, zone_named(ZONE), {})),
            "a board": _boards(store),
            "the weekly post": store.weekly_reviews.of(LAST_WEEK, VISIBLE),
        }
        for channel_id, (name, job) in enumerate(work.items(), 2):
            report(name, await move_delays(store, people, channel_id, job))
            _print_load()
        await store.database.close()


if __name__ == "__main__":
    asyncio.run(main())
