"""This benchmark measures each computer's CPU time for a move, against four `easy` under `uecda`."""

import statistics
import time
from collections.abc import Callable
from functools import partial
from random import Random

from engine.match import Match, next_deal, score_round, seat_players
from engine.moves import Move
from engine.options import PRESETS
from engine.players import easy, expert, normal, policy
from engine.round import apply, start
from engine.views import SeatView, seat_view

PLAYERS: dict[str, tuple[Callable[[SeatView], Move], int]] = {
    "normal": (normal.choose, 300),
    "network": (policy.choose, 300),
    "expert": (partial(expert.choose, rng=Random(1)), 15),
}


def main() -> None:
    for name, (choose, rounds) in PLAYERS.items():
        match, rng, times = Match(PRESETS["uecda"]), Random(1), []
        for _ in range(rounds):
            match = seat_players(match, range(5))
            round_ = start(next_deal(match, rng)[0])
            while (seat := round_.position.turn) is not None:
                view, timed = seat_view(round_, seat), match.seating[seat] == 0
                began = time.process_time()
                move = choose(view) if timed else easy.choose(view)
                took = 1000 * (time.process_time() - began)
                if timed:
                    times.append((took, bool(view.debt or any(view.plays()))))
                round_, _ = apply(round_, seat, move)
            match = score_round(match, round_.position.out)
        every = [took for took, _ in times]
        able = statistics.median(took for took, can_play in times if can_play)
        print(
            f"{name:8}median {statistics.median(every):.2f} ms, or {able:.2f} ms without forced passes;",
            f"slowest {max(every):.0f} ms; {sum(every) / rounds:.0f} ms a round",
        )


if __name__ == "__main__":
    main()
