"""Playing many guessed positions on side by side, with the network in every seat."""

import numpy as np

from engine.players.computer import OutOfTime
from engine.players.decisions import Decision, next_decision, place_of
from engine.players.network import Array
from engine.players.network.inputs import Inputs
from engine.players.network.layers import Opinion, best_of_each, shipped_weights
from engine.position import Position

HORIZON = 6
"""After this many decisions at the table, the value stands in for the rest at the seat's next one."""


def look_ahead(positions: list[Position], seat: int, out_of_time: OutOfTime) -> Array | None:
    """By position, the seat's chance of each place; or None if time ran out. The positions are used up."""
    weights, seats = shipped_weights(), positions[0].rules.seats
    chances = np.zeros((len(positions), seats), np.float32)
    running, depth = dict(enumerate(positions)), 0
    stopped: dict[int, Decision] = {}
    while running:
        if out_of_time():
            return None
        deciding = {}
        for number, position in running.items():
            if (found := next_decision(position, 1 << seat)) is None:
                chances[number, place_of(position, seat)] = 1
            elif depth >= HORIZON and found.seat == seat:
                stopped[number] = found
            else:
                deciding[number] = found
        running, depth = {}, depth + 1
        if deciding:
            inputs = Inputs(list(deciding.values()))
            best = best_of_each(Opinion(weights, inputs).likings, inputs).tolist()
            running = {
                n: found.outcomes[choice] for (n, found), choice in zip(deciding.items(), best, strict=True)
            }
    if stopped:
        inputs = Inputs(list(stopped.values()))
        opinion = Opinion(weights, inputs)
        by_choice = opinion.places(*inputs.hidden())[:, :seats] * opinion.odds()[:, None]
        chances[list(stopped)] = np.add.reduceat(by_choice, inputs.firsts)
    return chances
