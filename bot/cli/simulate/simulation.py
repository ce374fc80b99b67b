"""This module plays rounds between computers on every core, and reports their average points."""

import math
import statistics
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import FIRST_COMPLETED, ProcessPoolExecutor, wait
from contextlib import ExitStack
from dataclasses import dataclass, field, replace
from random import Random
from typing import Any, TypeAlias

from bot.cli.simulate.own_player import OwnPlayer
from engine.match import Match, next_deal, score_round, seat_players
from engine.moves import Move
from engine.options import PRESETS
from engine.players import Level
from engine.players.levels import choose, completion
from engine.round import Round, apply, start
from engine.views import public_view, seat_view

Player: TypeAlias = Level | OwnPlayer

_BATCH = 10
"""Confidence intervals use the means of batches of this many rounds, because ranks carry over and so
single rounds are not independent.
"""
_SHORTEST_CHAIN, _CHAINS = 50, 16
_T_95 = {1: 12.71, 2: 4.3, 3: 3.18, 4: 2.78, 5: 2.57}


@dataclass(frozen=True)
class _Chain:
    """A chain is a series of rounds in which ranks carry over.

    The chains do not depend on the number of cores, so neither do the results.
    """

    seed: str
    players: tuple[Player, ...]
    match: Match
    rounds: int
    points: list[list[int]] = field(default_factory=list)
    firsts: list[int] = field(default_factory=list)

    def without_results(self) -> "_Chain":
        """Return a copy to send to a worker, without the results so far, which would be slow to send."""
        return replace(self, points=[], firsts=[])


def next_move(round_: Round, seated: Sequence[Player], rng: Random, seed: str = "") -> tuple[int, Move]:
    """Return the next seat to move and its move, given each seat's player. A play out of turn comes first.

    Our computers draw on `rng`. It has shuffled the cards, so anyone's own player draws on `seed` instead.
    """
    public, due = public_view(round_), round_.position.to_act()[0]

    def ask(player: OwnPlayer, seat: int) -> Move | None:
        return player.move(round_, seat, Random(f"{seed} {len(round_.moves)} {seat}").getrandbits(32))

    if round_.position.rules.out_of_turn:
        for seat, player in enumerate(seated):
            view = seat_view(round_, seat, public)
            if isinstance(player, Level):
                move = completion(player, view)
            else:
                move = ask(player, seat) if not view.to_act and view.plays_out_of_turn() else None
            if move:
                return seat, move
    player = seated[due]
    move = (
        choose(player, seat_view(round_, due, public), rng) if isinstance(player, Level) else ask(player, due)
    )
    assert move is not None
    return due, move


def _play_batch(chain: _Chain) -> _Chain:
    match, players = chain.match, range(len(chain.players))
    for number in range(match.rounds_played, min(match.rounds_played + _BATCH, chain.rounds)):
        seed = f"{chain.seed} {number}"
        rng, before = Random(seed), seat_players(match, players)
        round_ = start(next_deal(before, rng)[0])
        seated = [chain.players[player] for player in before.seating]
        while not round_.over:
            round_, _ = apply(round_, *next_move(round_, seated, rng, seed))
        match = score_round(before, round_.position.out)
        chain.points.append([match.totals[player] - before.totals[player] for player in players])
        chain.firsts.append(match.order[0])
    return replace(chain, match=match)


def play_rounds(
    preset: str,
    seated: Sequence[Player],
    rounds: int,
    seed: int,
    progress: Callable[[int], None],
    changes: Mapping[str, object] | None = None,
) -> dict[str, Any]:
    """Play rounds under a preset with any changes, and return the result that `--json` prints."""
    options = PRESETS[preset].changed(changes or {})
    match = Match(options.changed({"points": "places"}) if options.points == "none" else options)
    length = max(_SHORTEST_CHAIN, _BATCH * math.ceil(rounds / _CHAINS / _BATCH))
    chains = [
        _Chain(f"{seed} {first}", tuple(seated), match, min(length, rounds - first))
        for first in range(0, rounds, length)
    ]
    with ProcessPoolExecutor() as pool, ExitStack() as on_exit:
        on_exit.callback(pool.shutdown, cancel_futures=True)  # A player's fault ends the other chains too.
        running = {
            pool.submit(_play_batch, chain.without_results()): index for index, chain in enumerate(chains)
        }
        while running:
            for future in wait(running, return_when=FIRST_COMPLETED).done:
                index = running.pop(future)
                played, before = future.result(), chains[index]
                before.points.extend(played.points)
                before.firsts.extend(played.firsts)
                chain = chains[index] = replace(before, match=played.match)
                progress(sum(len(other.points) for other in chains))
                if len(chain.points) < chain.rounds:
                    running[pool.submit(_play_batch, chain.without_results())] = index
    points = [row for chain in chains for row in chain.points]
    firsts = [player for chain in chains for player in chain.firsts]
    players = [
        {
            "level": str(name),
            "points": round(statistics.fmean(row[player] for row in points), 4),
            "ci95": interval([row[player] for row in points]),
            "first": round(firsts.count(player) / rounds, 4),
        }
        for player, name in enumerate(seated)
    ]
    par = round(statistics.fmean(points[0]), 4)
    rules = {"preset": preset} | ({"options": dict(changes)} if changes else {})
    return {**rules, "rounds": rounds, "seed": seed, "par": par, "players": players}


def interval(points: Sequence[float]) -> float | None:
    """Return half the width of the mean's 95% confidence interval, using Student's t."""
    size = _BATCH if len(points) >= 5 * _BATCH else 1
    means = [
        statistics.fmean(points[first : first + size]) for first in range(0, len(points) - size + 1, size)
    ]
    if len(means) < 2:
        return None
    freedom = len(means) - 1
    t = _T_95.get(freedom, 1.96 + 2.4 / freedom + 3 / freedom**2)
    return round(t * statistics.stdev(means) / math.sqrt(len(means)), 4)


def report(result: dict[str, Any]) -> str:
    rules = f"{result['preset']} with changes" if "options" in result else result["preset"]
    rounds = "1 round" if result["rounds"] == 1 else f"{result['rounds']} rounds"
    lines = [f"{rules}, {rounds}, seed {result['seed']}. Par is {result['par']:g}; ± is the 95% interval."]
    width = max(7, *(len(player["level"]) + 1 for player in result["players"]))
    for player in result["players"]:
        half = "?" if player["ci95"] is None else f"{player['ci95']:.2f}"
        scored = f"{player['points']:6.2f} ± {half} points a round"
        lines.append(f"{player['level']:{width}}{scored}, first in {player['first']:.0%}")
    return "\n".join(lines)
