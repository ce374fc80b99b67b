"""This benchmark measures how long one person can hold up the event loop, with the largest inputs and hands.

The real bot runs on SimCord. Times are the CPU time of the loop's own thread, so other programs and the bot's
other threads do not count. SimCord's share of each request runs on that thread too, and does count.
"""

import asyncio
import gc
import logging
import tempfile
import time
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from functools import partial
from pathlib import Path
from typing import Any

from cogs.house_rules.rule_set_files import LARGEST_FILE
from tests import inputs
from tests.club import open_club

BURST = 90
"""A burst has this many presses. A user may send 100 at once, and setting the table up takes a few."""
MOST_MILLISECONDS = 100

Times = dict[str, list[float]]


@asynccontextmanager
async def new_club() -> AsyncIterator[Any]:
    with tempfile.TemporaryDirectory() as folder:
        async with open_club(Path(folder) / "president.db", workers=0) as club:
            gc.collect()
            gc.freeze()  # The real process treats its garbage in the same way.
            gc.set_threshold(10_000)
            yield club


async def whole_request(club: Any, send: Callable[[], Any]) -> float:
    """Give the loop's time for one request, from its arrival to the last edit that it causes."""
    began = time.thread_time()
    result = send()
    await club.settle()
    assert result.acknowledged
    return time.thread_time() - began


async def longest_turn(club: Any, send: Callable[[], Any], count: int = 1) -> float:
    """Give the longest turn of the loop while it deals with `count` requests that arrive together."""
    longest = 0.0

    async def watch() -> None:
        nonlocal longest
        while True:
            began = time.thread_time()
            await asyncio.sleep(0)
            longest = max(longest, time.thread_time() - began)

    watcher = asyncio.create_task(watch())
    await asyncio.sleep(0)
    results = [send() for _ in range(count)]
    await club.settle()
    watcher.cancel()
    assert all(result.acknowledged for result in results)
    return longest


async def time_options() -> Times:
    times: Times = {}
    async with new_club() as club:
        boss = await inputs.wild_table(club)
        for option in inputs.options(club):
            kinds = {inputs.COMMAND: option.name}
            if option.declared.get("autocomplete"):
                kinds[inputs.AUTOCOMPLETE] = f"{option.name}, autocomplete"
            for kind, name in kinds.items():
                times[name] = [
                    await whole_request(club, partial(inputs.send_option, boss, option, value, kind))
                    for value in (*option.within(), *option.beyond())
                ]
    return times


async def time_forms() -> Times:
    times: Times = {}
    async with new_club() as club:
        boss, forms = await inputs.opened_forms(club)
        for form in forms:
            times[form.custom_id[:30]] = [
                await whole_request(club, partial(inputs.send_form, boss, form, typed))
                for typed in (*inputs.texts(form.field["max_length"]), *inputs.texts(inputs.LONGEST_FIELD))
            ]
        typed = "9" * inputs.LONGEST_FIELD
        times["any other id, as a form"] = [
            await whole_request(club, partial(inputs.send_form, boss, inputs.Form(name, {}), typed))
            for name in inputs.every_id()
        ]
        times["an imported file"] = []
        for piece in (b"9", b'"\\', b'"a",', b"1,", b"[", b" "):
            await boss.press_id("ask_file")
            began = time.thread_time()
            await boss.submit(file=("rules.json", (b"[" + piece * LARGEST_FILE)[:LARGEST_FILE]))
            times["an imported file"].append(time.thread_time() - began)
    return times


async def time_bursts() -> Times:
    times: Times = {}
    for name in ("Hint", "My hand", "a typed play", "a keystroke"):
        async with new_club() as club:
            boss = await inputs.wild_table(club)
            cards = next(option for option in inputs.options(club) if option.name == "play cards")
            sends: dict[str, Callable[[], Any]] = {
                "Hint": partial(boss.send_press, "Hint", boss.hand),
                "My hand": partial(boss.send_press, "", boss.hand, "hand:1"),
                "a typed play": partial(inputs.send_option, boss, cards, "twos aces"),
                "a keystroke": partial(inputs.send_option, boss, cards, "twos aces", inputs.AUTOCOMPLETE),
            }
            times[f"{BURST} of {name}, with ten wilds"] = [await longest_turn(club, sends[name], BURST)]
    for computers, hands in ((2, ["3H", inputs.WILD_HAND, "3D"]), (15, ["3H 3C 3D 3S 3H 3C 3D", *[""] * 15])):
        async with new_club() as club:
            await club.house(max_players=16, **inputs.WILD_RULES)
            (ann,) = await club.dealt("Ann", computers=computers, hands=hands)
            cards = next(option for option in inputs.options(club) if option.name == "play cards")
            name = "a computer with ten wilds" if computers == 2 else "15 computers play a round out"
            times[name] = [await longest_turn(club, partial(inputs.send_option, ann, cards, hands[0]))]
            assert "Next round" in club.table.labels or computers == 2
    return times


def main() -> None:
    logging.disable(logging.WARNING)
    worst = 0.0
    parts = {
        "Command options: a whole request": time_options,
        "Form fields: a whole request": time_forms,
        "Heavy work: the loop's longest turn": time_bursts,
    }
    for heading, measure in parts.items():
        times = asyncio.run(measure())
        print(f"{heading} ({sum(map(len, times.values()))} tried)")
        for name, each in times.items():
            worst = max(worst, *each)
            print(f"  {name:40} {1000 * max(each):6.1f} ms")
    print(f"The slowest took {1000 * worst:.0f} ms, and the limit is {MOST_MILLISECONDS}.")
    raise SystemExit(1000 * worst >= MOST_MILLISECONDS)


if __name__ == "__main__":
    main()
