"""This benchmark plays `expert` against three `normal`, under more powers than it was trained with."""

import typer

from bot.cli.simulate.simulation import play_rounds, report
from engine.players import Level

POWERS = [
    {"rank": "4", "effect": "transparent"},
    {"rank": "6", "effect": "skip"},
    {"rank": "7", "count": 2, "effect": "sweep"},
    {"rank": "9", "effect": "discard"},
    {"rank": "Q", "effect": "back"},
]


def main(rounds: int = 200, seed: int = 1) -> None:
    levels = [Level.EXPERT, *[Level.NORMAL] * 3]
    print(report(play_rounds("classic", levels, rounds, seed, lambda _: None, {"powers": POWERS})))


if __name__ == "__main__":
    typer.run(main)
