"""This benchmark plays two versions of a player in the same seat, on the same deals, against the same rivals.

A version is a level, `network` or `FILE.py:function`, and `@FOLDER` after it takes it from another checkout.
Each deal is a round by itself. Every decision has its own seed, so the two rounds of a deal are the same
until the versions first differ, and the rivals are asked for that part only once.
"""

import hashlib
import json
import math
import os
import signal
import statistics
import subprocess
import sys
from collections.abc import Iterator
from contextlib import ExitStack, closing, suppress
from dataclasses import asdict, dataclass
from functools import partial
from multiprocessing import get_context
from pathlib import Path
from random import Random
from typing import Annotated, NamedTuple, Protocol

import typer

import engine
from benchmarks import paired_player
from benchmarks.paired_player import BadSetup
from engine.moves import PASS, Move, parse_move
from engine.options import PRESETS
from engine.round import Round, apply
from engine.scoring import points_by_place
from engine.views import seat_view

_DEALS_A_REPORT = 100


class Player(Protocol):
    def move(self, round_: Round, seat: int, seed: int) -> tuple[Move, float]:
        """Return the seat's move, and the CPU seconds that it took."""

    def close(self) -> None:
        """Stop any process that the player started."""


class LocalPlayer:
    """This is a player of this checkout, which thinks in this process."""

    def __init__(self, name: str) -> None:
        self._choose = paired_player.player_named(name)

    def move(self, round_: Round, seat: int, seed: int) -> tuple[Move, float]:
        return paired_player.timed_move(self._choose, round_, seat, seed)

    def close(self) -> None:
        pass


class CheckoutPlayer:
    """This is a player of another checkout. It thinks in a process of its own, which is sent records."""

    def __init__(self, name: str, folder: Path, preset: str) -> None:
        self._label, self._preset = f"{name}@{folder}", preset
        self._process = subprocess.Popen(
            [sys.executable, "-P", paired_player.__file__, name],
            cwd=folder,
            env=os.environ | {"PYTHONPATH": str(folder.resolve())},
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
        )

    def move(self, round_: Round, seat: int, seed: int) -> tuple[Move, float]:
        assert self._process.stdin
        assert self._process.stdout
        # The record names its preset, since an older checkout would refuse an option that it lacks.
        record = engine.record_of(round_) | {"preset": self._preset, "options": {}}
        with suppress(BrokenPipeError):
            print(json.dumps([record, seat, seed]), file=self._process.stdin, flush=True)
        if not (line := self._process.stdout.readline()):
            raise BadSetup(f"{self._label} stopped without a move.")
        move, seconds = json.loads(line)
        return parse_move(move), seconds

    def close(self) -> None:
        self._process.kill()
        self._process.communicate()


@dataclass(frozen=True)
class Setup:
    """A set-up is all that decides the result of each deal."""

    version: str
    baseline: str
    rivals: str
    preset: str
    seats: int
    seed: int

    @property
    def names(self) -> list[str]:
        return list(dict.fromkeys((self.version, self.baseline, self.rivals)))

    def fingerprint(self) -> str:
        """Hash every player's engine and file, so that a run is not resumed after one of them has changed."""
        digest = hashlib.sha256()
        for name, folder in map(split_version, self.names):
            source = folder / "engine" if folder else Path(engine.__file__).parent
            files = [file for file in sorted(source.rglob("*")) if "__pycache__" not in file.parts]
            for file in filter(Path.is_file, (*files, (folder or Path()) / name.rpartition(":")[0])):
                digest.update(file.read_bytes())
        return digest.hexdigest()[:16]


def split_version(version: str) -> tuple[str, Path | None]:
    """Return a version's player, and the folder of its checkout if it names one."""
    name, at, folder = version.partition("@")
    if at and not (Path(folder) / "engine").is_dir():
        raise BadSetup(f"{folder} is not a checkout of this project.")
    return name, Path(folder) if at else None


class Pair(NamedTuple):
    """A pair is the result of one deal. Each list has the version's figure, and then the baseline's."""

    points: list[int]
    seconds: list[float]
    differed: bool


class Table:
    """A table holds a set-up's players, and plays its deals."""

    def __init__(self, setup: Setup) -> None:
        self._setup = setup
        self._match = engine.new_match(setup.preset, setup.seats)
        options = self._match.options
        scored = options.changed({"points": "places"}) if options.points == "none" else options
        self._points = points_by_place(scored, setup.seats)
        self._players: dict[str, Player] = {}
        self._answers: dict[tuple[str, int, tuple[str, ...]], tuple[Move, float]] = {}

    def close(self) -> None:
        for player in self._players.values():
            player.close()

    def play(self, number: int) -> Pair:
        """Play one deal with each version. The seat goes round the table from deal to deal."""
        setup, seat = self._setup, number % self._setup.seats
        dealt = engine.deal(self._match, Random(f"{setup.seed} {number}"))
        points, seconds, lines = [], [], set()
        self._answers.clear()
        for version in setup.version, setup.baseline:
            round_, spent = dealt, 0.0
            # Once the seat has gone out, the rest of the round cannot change its points.
            while seat not in round_.position.out:
                for asked in _seats_to_ask(round_):
                    move, took = self._ask(version if asked == seat else setup.rivals, round_, asked, number)
                    spent += took if asked == seat else 0
                    if move != PASS or asked in round_.position.to_act():
                        round_, _ = apply(round_, asked, move)
                        break
            points.append(self._points[round_.position.out.index(seat)])
            seconds.append(round(spent, 4))
            lines.add(round_.moves)
        return Pair(points, seconds, len(lines) > 1)

    def _ask(self, version: str, round_: Round, seat: int, number: int) -> tuple[Move, float]:
        key = version, seat, round_.moves
        if key not in self._answers:
            view = seat_view(round_, seat)
            if view.to_act and not view.debt and not any(view.plays()):
                return PASS, 0
            if version not in self._players:
                name, folder = split_version(version)
                self._players[version] = (
                    CheckoutPlayer(name, folder, self._setup.preset) if folder else LocalPlayer(name)
                )
            seed = Random(f"{self._setup.seed} {number} {len(round_.moves)} {seat}").getrandbits(32)
            self._answers[key] = self._players[version].move(round_, seat, seed)
        return self._answers[key]


def _seats_to_ask(round_: Round) -> list[int]:
    """List the seats that could play out of turn, and then the seat that is due to move."""
    position = round_.position
    seats = range(position.rules.seats) if position.rules.out_of_turn else ()
    return [*(seat for seat in seats if seat_view(round_, seat).plays_out_of_turn()), position.to_act()[0]]


_worker_tables: dict[Setup, Table] = {}


def _play_in_worker(setup: Setup, number: int) -> Pair:
    if setup not in _worker_tables:
        _worker_tables[setup] = Table(setup)
    return _worker_tables[setup].play(number)


def _saved_pairs(path: Path, heading: str) -> list[Pair]:
    """Read the pairs that a file holds, or begin the file. A last line that was cut short is removed."""
    text = path.read_text() if path.exists() else ""
    if not text:
        path.write_text(f"{heading}\n")
        return []
    first, *lines = text.split("\n")
    if first != heading or not lines:
        raise BadSetup(f"{path} holds another set-up, or a player has changed since. Name a new file.")
    os.truncate(path, path.stat().st_size - len(lines.pop()))
    return [Pair(**json.loads(line)) for line in lines]


def pairs_of(setup: Setup, deals: int, save: Path | None = None, processes: int = 1) -> Iterator[Pair]:
    """Yield each deal's pair in order. Those in `save` are not played again, and the rest are added to it."""
    heading = json.dumps(asdict(setup) | {"fingerprint": setup.fingerprint()})
    with ExitStack() as stack:
        table = stack.enter_context(closing(Table(setup)))
        saved = _saved_pairs(save, heading) if save else []
        yield from saved[:deals]
        numbers = range(len(saved), deals)
        played: Iterator[Pair] = map(table.play, numbers)
        if processes > 1:
            pool = get_context("spawn").Pool(processes, signal.signal, (signal.SIGINT, signal.SIG_IGN))
            played = stack.enter_context(pool).imap(partial(_play_in_worker, setup), numbers)
        for pair in played:
            if save:
                with save.open("a") as file:
                    print(json.dumps(pair._asdict()), file=file)
            yield pair


def difference(pairs: list[Pair]) -> str:
    """Describe the version's mean gain over the baseline, with its 95% interval."""
    gains = [pair.points[0] - pair.points[1] for pair in pairs]
    interval = f"{1.96 * statistics.stdev(gains) / math.sqrt(len(gains)):.3f}" if len(gains) > 1 else "?"
    return f"{statistics.fmean(gains):+.3f} ± {interval} points a round over {len(gains):,} deals"


def report(setup: Setup, pairs: list[Pair]) -> str:
    lines = [f"{setup.preset}, seed {setup.seed}, against {setup.seats - 1} of {setup.rivals}."]
    for side, name in enumerate((setup.version, setup.baseline)):
        points = statistics.fmean(pair.points[side] for pair in pairs)
        seconds = statistics.fmean(pair.seconds[side] for pair in pairs)
        lines.append(f"{name}: {points:.3f} points and {seconds:.3f} CPU seconds a round")
    differed = statistics.fmean(pair.differed for pair in pairs)
    lines.append(f"Difference: {difference(pairs)} (95% interval). Play differed in {differed:.0%} of them.")
    return "\n".join(lines)


def main(
    version: Annotated[str, typer.Argument(help="The player to measure.")],
    baseline: Annotated[str, typer.Argument(help="The player to compare it with.")] = paired_player.NETWORK,
    rivals: Annotated[str, typer.Option(help="The player in every other seat.")] = paired_player.NETWORK,
    preset: str = "uecda",
    seats: Annotated[int | None, typer.Option(help="The default is 5 under uecda, and otherwise 4.")] = None,
    deals: Annotated[int, typer.Option(min=1)] = 1000,
    seed: int = 1,
    save: Annotated[Path | None, typer.Option(help="Keep each result here, and resume from it.")] = None,
    processes: Annotated[int, typer.Option(min=1)] = 1,
) -> None:
    """Compare two players: each a level, network or FILE.py:function, with @FOLDER for another checkout."""
    if preset not in PRESETS:
        raise typer.BadParameter(f"The preset must be one of {', '.join(PRESETS)}.")
    setup = Setup(version, baseline, rivals, preset, seats or (5 if preset == "uecda" else 4), seed)
    pairs = []
    try:
        with suppress(KeyboardInterrupt):
            for pair in pairs_of(setup, deals, save, processes):
                pairs.append(pair)
                if len(pairs) % _DEALS_A_REPORT == 0:
                    print(difference(pairs), file=sys.stderr)
    except BadSetup as error:
        sys.exit(str(error))
    if pairs:
        print(report(setup, pairs))


if __name__ == "__main__":
    typer.run(main)
