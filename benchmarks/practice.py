"""This benchmark measures a practice round: the presses that it needs, and how long the replies take.

The player chooses as `normal` does, against three computers. Experts think in one worker.
"""

import argparse
import asyncio
import time
from random import Random
from statistics import mean, quantiles

from bot.people.people import Person, Preferences
from bot.runtime.workers import SearchPool
from bot.servers.settings import DecreeRights
from bot.tables import lobby, practice, practice_tables, rounds, turns
from bot.tables.match_length import HUMAN_SECONDS, Length
from bot.tables.states import Phase, Policy
from engine.options import PRESETS
from engine.players import Level
from engine.players.levels import choose_at_once
from engine.views import seat_view


async def waits_of(preset: str, level: Level, count: int, auto_pass: bool, pool: SearchPool) -> list[float]:
    """Play a match of `count` rounds, and return the seconds that the replies to each press took."""
    rng, person = Random(1), Person(1, 1, "", Preferences(auto_pass=auto_pass))
    computers = (level,) * practice.USUAL_COMPUTERS
    setup = lobby.Setup(preset, "", PRESETS[preset], 60, DecreeRights(), computers, policy=Policy.PRACTICE)
    table, waits = practice.new_table(1, 1, person, setup.of_length(Length(count)), None, rng), []
    while table.phase is not Phase.CLOSED:
        began = time.perf_counter()
        table = await practice_tables.replied(table, practice_tables.usual_reply(pool, rng))
        waits.append(time.perf_counter() - began)
        if table.phase is Phase.BETWEEN:
            table = rounds.deal(table, rng)
        elif practice.offers_completion(table):
            table = practice.decline(table, table.decision)
        elif table.phase is Phase.PLAYING:
            move = choose_at_once(Level.NORMAL, seat_view(turns.running(table), practice.own_seat(table)))
            table = turns.play(table, person.id, move, None)
    return waits


async def report(level: Level, count: int) -> None:
    pool = SearchPool(1)
    try:
        for preset in ("president", "daifugo"):
            for auto_pass in (False, True):
                waits = await waits_of(preset, level, count, auto_pass, pool)
                presses, cuts = len(waits) / count, quantiles(waits, n=100, method="inclusive")
                print(
                    f"{preset}, {'automatic' if auto_pass else 'own'} forced passes: {presses:.1f} presses, "
                    f"{presses * (HUMAN_SECONDS + mean(waits)):.0f} s a round; "
                    f"replies {1000 * cuts[49]:.0f} ms at the median, {1000 * cuts[98]:.0f} ms at the 99th"
                )
    finally:
        pool.close()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--level", type=Level, choices=list(Level), default=Level.NORMAL)
    parser.add_argument("--rounds", type=int, default=50, help="for each line, from 1 to 50")
    arguments = parser.parse_args()
    asyncio.run(report(arguments.level, arguments.rounds))


if __name__ == "__main__":
    main()
