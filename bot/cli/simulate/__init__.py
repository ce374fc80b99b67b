"""This package is the `president simulate` command, which has computers play each other."""

import json
import re
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from bot.cli.common import fail, seed_number, whole_number
from engine.players import Level

if TYPE_CHECKING:
    from bot.cli.simulate.simulation import Player

_MOST_ROUNDS = 1_000_000
_rounds = whole_number(1, _MOST_ROUNDS)
_PLAYERS = "One player a seat: a level, or a function of your own as FILE.py:FUNCTION."


def simulate(
    *,
    preset: Annotated[
        str | None, typer.Option(help="A preset, such as president or daifugo. It is uecda unless you say.")
    ] = None,
    rules: Annotated[
        Path | None, typer.Option(metavar="FILE", help="An exported rule set, in place of a preset.")
    ] = None,
    players: Annotated[str, typer.Option(help=_PLAYERS)] = "normal,easy,easy,easy,easy",
    rounds: Annotated[int, typer.Option(parser=_rounds, help=f"From 1 to {_MOST_ROUNDS:,}.")] = 200,
    seed: Annotated[int, typer.Option(parser=seed_number, help="The same seed gives the same result.")] = 0,
    as_json: Annotated[bool, typer.Option("--json", help="Print the result as JSON.")] = False,
) -> None:
    """Have computers play each other, and report their points a round."""
    from concurrent.futures.process import BrokenProcessPool

    from rich.console import Console
    from rich.progress import Progress

    from bot.cli.simulate.own_player import PlayerFault
    from bot.cli.simulate.simulation import play_rounds, report
    from engine.options import PRESETS

    if rules and preset:
        fail("Give --preset or --rules, and not both. A rule set names its own preset.")
    preset, changes = _read_rules(rules) if rules else (preset or "uecda", {})
    if preset not in PRESETS:
        fail(f"--preset must be one of: {', '.join(PRESETS)}")
    try:
        seated = _read_players(players, preset, PRESETS[preset].changed(changes).max_players)
        with Progress(console=Console(stderr=True), transient=True, auto_refresh=False) as bar:
            task = bar.add_task("Playing", total=rounds)
            result = play_rounds(
                preset,
                seated,
                rounds,
                seed,
                lambda done: bar.update(task, completed=done, refresh=True),
                changes,
            )
    except PlayerFault as fault:
        fail(str(fault))
    except BrokenProcessPool:
        fail(
            "A process that was playing died. A player of your own may have crashed it or run out of memory."
        )
    typer.echo(json.dumps(result) if as_json else report(result))


def _read_rules(path: Path) -> tuple[str, dict[str, Any]]:
    """Read a rule set as the bot's Import does, and return its preset and its changes."""
    from bot.text.refusals import UserError
    from cogs.house_rules.rule_set_files import LARGEST_FILE, import_rule_set

    try:
        with path.expanduser().open("rb") as file:
            rule_set = import_rule_set(file.read(LARGEST_FILE + 1))
    except OSError as error:
        fail(f"{path} cannot be read: {error.strerror}.")
    except UserError as error:
        fail(f"{path}: {error}")
    return rule_set.preset, rule_set.changes


def _read_players(written: str, preset: str, most: int) -> list["Player"]:
    """Read the players. Commas part them, and so do spaces between levels, since a path may hold a space."""
    from bot.cli.simulate.own_player import OwnPlayer
    from engine.options import FEWEST_SEATS

    usage = (
        f"--players takes {FEWEST_SEATS} to {most} levels under {preset}, each one of: {', '.join(Level)}. "
        "A function of your own, as in mine.py:choose, may stand for any of them."
    )
    seated: list[Player] = []
    for part in map(str.strip, written.split(",")):
        if own := re.fullmatch(r"(.+\.py):(\w+)", part, re.IGNORECASE):
            seated.append(OwnPlayer(*own.groups()))
        elif set(names := part.lower().split()) <= set(Level):
            seated += map(Level, names)
        else:
            fail(usage)
    if not FEWEST_SEATS <= len(seated) <= most:
        fail(usage)
    for player in seated:
        if isinstance(player, OwnPlayer):
            player.load()
    return seated
