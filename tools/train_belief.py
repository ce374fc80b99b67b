"""This script learns what `normal`'s moves say about its hand, and writes engine/players/tells.json.

It watches `normal` play itself. Each step uses Adagrad to raise the likelihood of where the hidden cards
really were.
"""

import argparse
import math
from collections import defaultdict
from collections.abc import Iterator
from random import Random

from engine.cards import holds
from engine.match import deal_cards
from engine.options import PRESETS
from engine.players import belief, normal
from engine.players.belief import Belief
from engine.round import Round, apply, start
from engine.views import seat_view
from tools.train_normal import FIRST_SEED, write_weights

TABLES = (("president", 4), ("president", 4), ("daifugo", 4), ("daifugo", 3), ("uecda", 5), ("tycoon", 4))
LOOKS = 0.08
"""This share of the turns is learned from, because the turns of one round say much the same."""


def moments(rng: Random) -> Iterator[tuple[Round, int]]:
    """Play one round, and yield some of its turns, each with the seat to act."""
    preset, seats = rng.choice(TABLES)
    previous = tuple(rng.sample(range(seats), seats))
    round_ = start(deal_cards(PRESETS[preset], seats, previous[-1], previous, rng))
    while (seat := round_.position.turn) is not None:
        if rng.random() < LOOKS:
            yield round_, seat
        round_, _ = apply(round_, seat, normal.choose(seat_view(round_, seat)))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=8000)
    rounds = parser.parse_args().rounds
    weights, squares, rng = belief.clue_weights(), [2.0] * belief.CLUES, Random(FIRST_SEED)
    weights[:] = [0.0] * belief.CLUES  # The list is changed in place, because `Belief` reads this same list.
    gained, cards = 0.0, 0
    for number in range(1, rounds + 1):
        for round_, seat in moments(rng):
            guess, gradient = Belief(seat_view(round_, seat)), defaultdict[int, float](float)
            if guess.certain:
                continue
            room = sum(rival.room for rival in guess.rivals.values())
            for card, chances in guess.chances(planners=-1):
                for (other, rival), chance in zip(guess.rivals.items(), chances, strict=False):
                    held = holds(round_.position.hands[other] - rival.known, [card])
                    for clue in rival.clues[card]:
                        gradient[clue] += held - chance
                    if held:
                        gained, cards = gained + math.log2(chance * room / rival.room), cards + 1
            for clue, slope in gradient.items():
                squares[clue] += slope * slope
                weights[clue] += 0.4 * slope / math.sqrt(squares[clue])
        if number % 1000 == 0 or number == rounds:
            print(f"round {number}: {gained / cards:.3f} bits a card better than a blind guess", flush=True)
            gained, cards = 0.0, 0
    write_weights(belief.WEIGHTS_FILE, weights)


if __name__ == "__main__":
    main()
