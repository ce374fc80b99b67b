"""This benchmark measures the ladder: that each rung beats the one below, and that none plays foolishly.

Each step is a run of the paired benchmark under the ladder's own rules. It exits with 1 if any rung fails.
"""

import argparse
import math
import statistics
import sys
from random import Random

from benchmarks import blunders, paired
from bot.tables.ladder import OPTIONS, PRESET, SEATS
from engine.players.rungs import RUNGS, Rung

DEALS = 600
DEALS_WITH_SEARCH = 200
"""The top rung searches, which costs about fifty times as much, so its step has fewer deals."""
MOVES, MOVES_WITH_SEARCH = 4000, 1100
MOST_FOOLISH = 1 / 1000


def beats(upper: Rung, lower: Rung, seed: int, processes: int) -> bool:
    """Say whether a rung clearly outscores a lower one on the same deals, against the lower one's level."""
    setup = paired.Setup(f"rung{upper.number}", f"rung{lower.number}", lower.level, PRESET, SEATS, seed)
    pairs = list(paired.pairs_of(setup, DEALS if upper.noise else DEALS_WITH_SEARCH, processes=processes))
    gains = [pair.points[0] - pair.points[1] for pair in pairs]
    above, below = (statistics.fmean(pair.points[side] for pair in pairs) for side in (0, 1))
    print(f"Rung {upper.number} over {lower.number}: {paired.difference(pairs)}", end=" ")
    print(f"({above:.2f} and {below:.2f} against {lower.level})", flush=True)
    return statistics.fmean(gains) > 1.96 * statistics.stdev(gains) / math.sqrt(len(gains))


def is_sensible(rung: Rung, seed: int) -> bool:
    """Seat a rung in every seat, under the ladder's rules and then others in turn, and count its blunders."""
    rule_sets, rng = list(blunders.rule_sets().values()), Random(f"{seed} {rung.number}")
    rng.shuffle(rule_sets)
    moves = foolish = rounds = 0
    while moves < (MOVES if rung.noise else MOVES_WITH_SEARCH):
        other = rule_sets[rounds // 2 % len(rule_sets)], rng.choice(blunders.SEATS)
        options, seats = other if rounds % 2 else (OPTIONS, SEATS)
        for kind, _turn in blunders.blunders_in_round(options, seats, rng, rung=rung):
            moves, foolish = moves + (kind is None), foolish + (kind is not None)
        rounds += 1
    print(f"Rung {rung.number}: {foolish} foolish in {moves:,} moves", flush=True)
    return foolish < MOST_FOOLISH * moves


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rungs", type=int, nargs="*", help="measure only these rungs")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--processes", type=int, default=1)
    args, failed = parser.parse_args(), []
    for lower, rung in zip((None, *RUNGS), RUNGS, strict=False):
        if rung.number in args.rungs or not args.rungs:
            is_stronger = lower is None or beats(rung, lower, args.seed, args.processes)
            if not (is_sensible(rung, args.seed) and is_stronger):
                failed.append(str(rung.number))
    if failed:
        sys.exit(f"These rungs fail: {', '.join(failed)}.")


if __name__ == "__main__":
    main()
