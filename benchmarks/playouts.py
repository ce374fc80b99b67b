"""This benchmark times random playouts of Daifugo in our engine, beside two engines for Dou Dizhu.

Each step lists the moves, picks one and makes it. Only this benchmark needs the other two engines:
`pip install rlcard==1.2.0 open_spiel==2.0.2 setuptools`
"""

import importlib
import time
from collections.abc import Callable
from random import Random

from engine.dealing import opening
from engine.legality import legal_plays
from engine.match import deal_cards
from engine.options import PRESETS
from engine.turns import make_move

SECONDS, LAPS = 0.25, 40
"""The engines take turns in short laps, so that all three meet the same load on the machine."""

Playout = Callable[[Random], int]
"""A playout deals and plays one round, and returns its number of decisions."""


def president() -> Playout:
    def playout(rng: Random) -> int:
        position, decisions = opening(deal_cards(PRESETS["daifugo"], 4, 0, (), rng)), 0
        while (seat := position.turn) is not None:
            plays = list(legal_plays(position, position.hands[seat], every=True))
            make_move(position, seat, rng.choice([*plays, None] if position.pile else plays))
            decisions += 1
        return decisions

    return playout


def rlcard() -> Playout:
    game = importlib.import_module("rlcard.games.doudizhu.game").DoudizhuGame()

    def playout(rng: Random) -> int:
        (state, _), decisions = game.init_game(), 0
        while not game.is_over():
            state, _ = game.step(rng.choice(list(state["actions"])))
            decisions += 1
        return decisions

    return playout


def open_spiel() -> Playout:
    game = importlib.import_module("pyspiel").load_game("dou_dizhu")

    def playout(rng: Random) -> int:
        state, decisions = game.new_initial_state(), 0
        while not state.is_terminal():
            decisions += not state.is_chance_node()
            state.apply_action(rng.choice(state.legal_actions()))
        return decisions

    return playout


def main() -> None:
    engines = {}
    for make in (president, rlcard, open_spiel):
        try:
            engines[make.__name__] = make()
        except ImportError as error:
            print(f"{make.__name__} is left out: {error}")
    rng, decisions, seconds = Random(1), dict.fromkeys(engines, 0), dict.fromkeys(engines, 0.0)
    for _ in range(LAPS):
        for name, playout in engines.items():
            began = time.process_time()
            while (took := time.process_time() - began) < SECONDS:
                decisions[name] += playout(rng)
            seconds[name] += took
    rates = {name: decisions[name] / seconds[name] for name in engines}
    for name, rate in rates.items():
        print(f"{name:11}{rate:9,.0f} decisions a second; ours is {rates['president'] / rate:.2f} times that")


if __name__ == "__main__":
    main()
