"""This benchmark measures when timed matches really end, with the table's own clock in simulated time.

Four players choose as `normal` does. Each table has a median thinking time between 2.5 and 7 seconds, each
player is up to half as slow again or as quick, and each turn is log-normal about that. One turn in a hundred
is a distraction of 20 to 70 seconds, which may time out. A result is read for 3 to 20 seconds.
"""

import argparse
import math
from random import Random
from statistics import mean, quantiles

from bot.people.people import Person
from bot.servers.settings import DecreeRights
from bot.tables import lobby, rounds, timed_matches, turns, waits
from bot.tables.match_length import Length
from bot.tables.states import Phase
from bot.tables.table import Table
from engine.options import PRESETS
from engine.players import Level
from engine.players.levels import choose_at_once
from engine.views import seat_view

PLAYERS, TURN_SECONDS, TOLERANCE_MINUTES = 4, 60, 4
MEDIAN_THOUGHTS = ((2.5, 4.0), (4.0, 5.5), (5.5, 7.0))
PLAYER_SPREAD, THOUGHT_SPREAD = 1.5, 0.8
DISTRACTED, DISTRACTION, READING = 0.01, (20, 70), (3, 20)


def step(table: Table, medians: list[float], rng: Random) -> tuple[Table, float]:
    """Return the table after the next press or timeout, and the seconds that it took to come."""
    wait = waits.wait_of(table)
    assert wait is not None
    if table.phase is Phase.BETWEEN:
        return rounds.deal(table, rng), min(rng.uniform(*READING), wait.seconds)
    round_ = turns.running(table)
    seat = round_.position.to_act()[0]
    player = table.at_seat(seat)
    seconds = rng.lognormvariate(math.log(medians[player.number]), THOUGHT_SPREAD)
    if rng.random() < DISTRACTED:
        seconds = rng.uniform(*DISTRACTION)
    if seconds >= wait.seconds:
        return waits.time_up(table, wait, rng), wait.seconds
    assert player.person is not None
    move = choose_at_once(Level.NORMAL, seat_view(round_, seat))
    return turns.play(table, player.person.id, move, table.decision), seconds


def play(preset: str, minutes: int, tables_median: float, rng: Random) -> tuple[float, int]:
    """Play a timed match, and return its minutes from the deal to the podium and its number of rounds."""
    people = [Person(number, number, "") for number in range(1, PLAYERS + 1)]
    setup = lobby.Setup(preset, "", PRESETS[preset], TURN_SECONDS, DecreeRights())
    table = lobby.seated_table(1, 1, people, setup.of_length(Length(minutes=minutes)), rng)
    medians = [tables_median * PLAYER_SPREAD ** rng.uniform(-1, 1) for _ in people]
    now = 0.0
    table = timed_matches.resumed(table, now)
    while table.phase is not Phase.CLOSED:
        after, seconds = step(table, medians, rng)
        now += seconds
        table = timed_matches.advanced(table, waits.without_waiting(after, rng), now)
    return now / 60, table.match.rounds_played


def report(title: str, matches: list[tuple[float, int]], minutes: int) -> None:
    took, played = zip(*matches, strict=True)
    near = mean(abs(each - minutes) <= TOLERANCE_MINUTES for each in took)
    cuts = quantiles(took, n=20)
    print(f"{title:22} {near:16.1%} {cuts[0]:5.1f} {cuts[9]:7.1f} {cuts[-1]:5.1f} {mean(played):7.1f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--minutes", type=int, default=15)
    parser.add_argument("--matches", type=int, default=150, help="for each game and pace")
    parser.add_argument("--seed", type=int, default=0)
    given = parser.parse_args()
    print(f"rules, median thought  within {TOLERANCE_MINUTES} minutes    p5  median   p95  rounds")
    for preset in ("president", "daifugo"):
        rng, every = Random(given.seed), []
        for least, most in MEDIAN_THOUGHTS:
            matches = [
                play(preset, given.minutes, rng.uniform(least, most), rng) for _ in range(given.matches)
            ]
            report(f"{preset}, {least} to {most}", matches, given.minutes)
            every += matches
        report(f"{preset}, all", every, given.minutes)


if __name__ == "__main__":
    main()
