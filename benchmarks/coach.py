"""This benchmark tests the coach: whether accuracy ranks players, whether its mistakes hold, and its cost."""

import json
import math
import statistics
import time
from collections.abc import Callable, Sequence
from concurrent.futures import ProcessPoolExecutor
from itertools import pairwise
from pathlib import Path
from random import Random
from typing import Annotated, Any, TypeAlias

import typer

from engine.coach.judging import verdict_on
from engine.coach.reviews import decisions, summarise
from engine.match import deal_cards
from engine.moves import PASS, Move, move_of
from engine.options import PRESETS
from engine.players import Level
from engine.players.levels import choose
from engine.records import Record, record_of
from engine.round import apply, start
from engine.views import SeatView, seat_view

Row: TypeAlias = dict[str, Any]

PLAYERS = ("random", "easy", "normal", "expert")
RULES = ("president", "daifugo")
EFFORT = 10
LEAST_HELD, MOST_FLAGGED, MOST_SECONDS = 0.85, 0.03, 3


def _move(player: str, view: SeatView, rng: Random) -> Move:
    if player != "random":
        return choose(Level(player), view, rng)
    if view.debt:
        return view.payment(rng.sample(view.cards(), view.debt.cards))
    moves = [move_of(play) for play in view.plays()]
    return rng.choice([*moves, PASS] if view.pile else moves)


def review_round(number: int) -> Row:
    """Play one round, and review it for each seat.

    Each seating is played under both rule sets in turn. About half of the rounds have an exchange.
    """
    rng, turn, seats = Random(f"coach {number}"), number // len(RULES) % len(PLAYERS), len(PLAYERS)
    players = PLAYERS[turn:] + PLAYERS[:turn]
    previous = tuple(rng.sample(range(seats), seats)) if rng.random() < 0.5 else ()
    dealer = previous[-1] if previous else rng.randrange(seats)
    round_ = start(deal_cards(PRESETS[RULES[number % len(RULES)]], seats, dealer, previous, rng))
    while (seat := round_.position.turn) is not None:
        round_, _ = apply(round_, seat, _move(players[seat], seat_view(round_, seat), rng))
    row: Row = {"key": f"round {number}", "record": record_of(round_)}
    for seat, player in enumerate(players):
        began, asked = time.process_time(), decisions(round_, seat)
        verdicts = [verdict_on(view, made, after) for after, view, made in asked]
        review = summarise(verdicts, len(players), round_.position.out.index(seat) + 1)
        row[player] = {
            "seat": seat,
            "seconds": time.process_time() - began,
            "accuracy": review.accuracy,
            "praised": review.best_move is not None,
            "choices": sum(not verdict.forced for verdict in verdicts),
            "mistakes": [index for index, verdict in enumerate(verdicts) if verdict.mistake],
        }
    return row


def recheck(key: str, record: Row, seat: int, index: int) -> Row:
    _, view, move = decisions(Record.model_validate(record).round(), seat)[index]
    return {"key": key, "holds": verdict_on(view, move, key, EFFORT).mistake}


def _results(
    job: Callable[..., Row], arguments: dict[str, tuple[Any, ...]], file: Path, workers: int
) -> list[Row]:
    """Run `job` for each key, and return the results.

    Each result is added to the file as it comes, and one that is already there is not worked out again.
    """
    rows = (
        {row["key"]: row for row in map(json.loads, file.read_text().splitlines())} if file.exists() else {}
    )
    with ProcessPoolExecutor(workers) as pool, file.open("a") as saved:
        for future in [pool.submit(job, *given) for key, given in arguments.items() if key not in rows]:
            row = future.result()
            rows[row["key"]] = row
            print(json.dumps(row), file=saved, flush=True)
    return [rows[key] for key in arguments]


def _report_players(rounds: Sequence[Row]) -> bool:
    intervals, flagged = [], {}
    for player in PLAYERS:
        reviews = [row[player] for row in rounds]
        accuracies = [review["accuracy"] for review in reviews if review["accuracy"] is not None]
        mean = statistics.fmean(accuracies)
        margin = 1.96 * statistics.stdev(accuracies) / math.sqrt(len(accuracies))
        intervals.append((mean - margin, mean + margin))
        choices = sum(review["choices"] for review in reviews)
        flagged[player] = sum(len(review["mistakes"]) for review in reviews) / choices
        print(f"{player:7} accuracy {mean:.1f} ± {margin:.1f}, flagged on {flagged[player]:.1%} of {choices}")
        print(
            f"{'':7} a best move in {sum(review['praised'] for review in reviews)} of {len(reviews)} rounds"
        )
    seconds = sorted(row[player]["seconds"] for row in rounds for player in PLAYERS)
    median = statistics.median(seconds)
    print(f"A review takes {median:.2f} CPU seconds at the median, and {seconds[-1]:.2f} at most")
    apart = all(lower[1] < higher[0] for lower, higher in pairwise(intervals))
    return apart and flagged["expert"] < MOST_FLAGGED and median < MOST_SECONDS


def main(
    file: Annotated[Path, typer.Argument(help="Results are added here. A run carries on from those in it.")],
    rounds: Annotated[int, typer.Option(min=4)] = 200,
    rechecks: Annotated[int, typer.Option(min=0, help="Mistakes to analyse again.")] = 100,
    workers: Annotated[int, typer.Option(min=1)] = 2,
) -> None:
    """Measure the coach, and exit with 1 if a target is missed. Use a new file after the engine changes."""
    played = _results(review_round, {f"round {number}": (number,) for number in range(rounds)}, file, workers)
    met = _report_players(played)
    mistakes = {
        f"{row['key']} {player} {index}": (row["record"], row[player]["seat"], index)
        for row in played
        for player in PLAYERS
        for index in row[player]["mistakes"]
    }
    if sample := Random(1).sample(list(mistakes), min(rechecks, len(mistakes))):
        again = _results(recheck, {key: (key, *mistakes[key]) for key in sample}, file, workers)
        held = sum(row["holds"] for row in again)
        print(f"{held} of {len(sample)} mistakes, out of {len(mistakes)}, held at {EFFORT} times the effort")
        met &= held >= LEAST_HELD * len(sample)
    raise typer.Exit(not met)


if __name__ == "__main__":
    typer.run(main)
