"""CPU time a move for `normal` and `expert`, as one player against four `easy` under `uecda`."""

import statistics
import time
from random import Random

from engine.match import Match, next_deal, score_round, seat_players
from engine.options import PRESETS
from engine.players import Level
from engine.players.levels import choose
from engine.round import apply, start
from engine.views import seat_view

ROUNDS = {Level.NORMAL: 500, Level.EXPERT: 15}


def main() -> None:
    for level, rounds in ROUNDS.items():
        match, rng, times = Match(PRESETS["uecda"]), Random(1), []
        for _ in range(rounds):
            match = seat_players(match, range(5))
            round_ = start(next_deal(match, rng)[0])
            while (seat := round_.position.turn) is not None:
                view, began = seat_view(round_, seat), time.process_time()
                move = choose(level if match.seating[seat] == 0 else Level.EASY, view, rng)
                times += [1000 * (time.process_time() - began)] * (match.seating[seat] == 0)
                round_, _ = apply(round_, seat, move)
            match = score_round(match, round_.position.out)
        median, a_round = statistics.median(times), sum(times) / rounds
        print(f"{level:7} median {median:.2f} ms, slowest {max(times):.0f} ms, {a_round:.0f} ms a round")


if __name__ == "__main__":
    main()
