"""Random Daifugo playouts: list every move, pick one, apply it."""

import time
from random import Random

from engine.legality import legal_plays
from engine.match import deal_cards
from engine.opening import opening
from engine.options import PRESETS
from engine.turns import make_pass, make_play

SECONDS = 5


def playout(rng: Random) -> int:
    """Deal and play one four-seat round, and count its decisions."""
    position = opening(deal_cards(PRESETS["daifugo"], 4, 0, (), rng))
    decisions = 0
    while (seat := position.turn) is not None:
        plays = list(legal_plays(position, position.hands[seat], every=True))
        choice = rng.randrange(len(plays) + (position.pile is not None))
        if choice < len(plays):
            make_play(position, seat, plays[choice])
        else:
            make_pass(position, seat)
        decisions += 1
    return decisions


def main() -> None:
    rng, decisions, start = Random(1), 0, time.process_time()
    while (spent := time.process_time() - start) < SECONDS:
        decisions += playout(rng)
    print(f"{decisions / spent:,.0f} decisions a second")


if __name__ == "__main__":
    main()
