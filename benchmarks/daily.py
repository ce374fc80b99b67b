"""This benchmark asks whether play matters more in daily deals than in plain shuffles, and at what cost.

Run it as `python -m benchmarks.daily [DAYS]`. Each deal is played again by fair players who took no part in
choosing it.
"""

import argparse
import statistics
import time
from collections.abc import Sequence
from itertools import combinations
from random import Random

from bot.daily.dealing import deal_for, noisy_player, place_with, rules_for, shuffles
from bot.daily.scores import DEALS_A_DAY
from bot.servers.settings import ServerSettings
from engine.dealing import Deal

_PLAYERS = 4
_FIRST_DAY = 740_000


def share_apart(deal: Deal, rng: Random) -> float:
    """Let several players play a deal, and return the share of their pairs who finish in different places."""
    places = [place_with(deal, noisy_player(rng)) for _ in range(_PLAYERS)]
    return statistics.mean(one != other for one, other in combinations(places, 2))


def report(name: str, shares: Sequence[float]) -> None:
    margin = 1.96 * statistics.stdev(shares) / len(shares) ** 0.5
    apart, settled = statistics.mean(shares), shares.count(0) / len(shares)
    print(
        f"{name}: two players finish apart in {apart:.0%} ± {margin:.0%}, and all four alike in {settled:.0%}"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("days", type=int, nargs="?", default=70)
    rng, chosen, plain, seconds = Random(1000), list[Deal](), list[Deal](), []
    for day in range(_FIRST_DAY, _FIRST_DAY + parser.parse_args().days):
        options, began = rules_for(ServerSettings(), day).options, time.process_time()
        deals = [deal_for("benchmark", 1, day, options, number) for number in range(DEALS_A_DAY)]
        seconds.append(time.process_time() - began)
        chosen += deals
        plain += (next(shuffles("plain", f"{day} {number}", options)) for number in range(len(deals)))
    report(f"{len(chosen)} daily deals", [share_apart(deal, rng) for deal in chosen])
    report(f"{len(plain)} plain shuffles", [share_apart(deal, rng) for deal in plain])
    print(
        f"CPU to choose a day's deals: median {statistics.median(seconds):.2f} s, most {max(seconds):.2f} s"
    )


if __name__ == "__main__":
    main()
