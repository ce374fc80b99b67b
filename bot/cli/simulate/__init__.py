"""This package is the `president simulate` command, which has computers play each other."""

import json
from typing import Annotated

import typer

from bot.cli.common import fail, seed_number, whole_number
from engine.players import Level

_MOST_ROUNDS = 1_000_000
_rounds = whole_number(1, _MOST_ROUNDS)


def simulate(
    preset: Annotated[str, typer.Option(help="A preset, such as president, daifugo or french.")] = "uecda",
    players: Annotated[str, typer.Option(help="One level a seat.")] = "normal,easy,easy,easy,easy",
    rounds: Annotated[int, typer.Option(parser=_rounds, help=f"From 1 to {_MOST_ROUNDS:,}.")] = 200,
    seed: Annotated[int, typer.Option(parser=seed_number, help="The same seed gives the same result.")] = 0,
    as_json: Annotated[bool, typer.Option("--json", help="Print the result as JSON.")] = False,
) -> None:
    """Have computers play each other, and report their points a round."""
    from rich.console import Console
    from rich.progress import Progress

    from bot.cli.simulate.simulation import play_rounds, report
    from engine.options import FEWEST_SEATS, PRESETS

    if preset not in PRESETS:
        fail(f"--preset must be one of: {', '.join(PRESETS)}")
    names, most = players.lower().replace(",", " ").split(), PRESETS[preset].max_players
    if not FEWEST_SEATS <= len(names) <= most or not set(names) <= set(Level):
        fail(
            f"--players takes {FEWEST_SEATS} to {most} levels under {preset}, each one of: {', '.join(Level)}"
        )
    with Progress(console=Console(stderr=True), transient=True, auto_refresh=False) as bar:
        task = bar.add_task("Playing", total=rounds)
        levels = [Level(name) for name in names]
        result = play_rounds(
            preset, levels, rounds, seed, lambda done: bar.update(task, completed=done, refresh=True)
        )
    typer.echo(json.dumps(result) if as_json else report(result))
