"""This benchmark counts how often each reason is given for a hint, while every seat follows the hints."""

from collections import Counter
from random import Random

from engine.coach.advice import advise
from engine.coach.reasons import Fact
from engine.match import deal_cards
from engine.options import PRESETS
from engine.round import apply, start
from engine.views import seat_view

ROUNDS_A_PRESET, SEATS = 10, 4


def main() -> None:
    rng, given = Random(1), Counter[Fact]()
    for options in [*PRESETS.values()] * ROUNDS_A_PRESET:
        previous = tuple(rng.sample(range(SEATS), SEATS))
        round_ = start(deal_cards(options, SEATS, previous[-1], previous, rng))
        while (seat := round_.position.turn) is not None:
            move, reason, _ = advise(seat_view(round_, seat))
            given[reason.fact] += 1
            round_, _ = apply(round_, seat, move)
    del given[Fact.NO_ANSWER]
    print(f"{given.total()} hints, leaving out forced passes, gave {len(given)} kinds of reason")
    for fact, count in given.most_common():
        print(f"{fact:22} {count / given.total():5.1%}")


if __name__ == "__main__":
    main()
