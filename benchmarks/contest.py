"""This client seats one of our players at the referee of the UEC Computer Daihinmin Contest.

The referee must be listening on this machine, since the client connects only to loopback.
"""

import socket
import statistics
import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import suppress
from random import Random
from typing import Annotated, NamedTuple

import typer

from benchmarks.contest_round import ContestRound
from benchmarks.contest_tables import NUMBER, TABLE, Table, cells_of_cards, cells_of_play, greeting
from benchmarks.paired_player import BadSetup, Choose, player_named
from bot.cli.simulate.simulation import interval
from engine.legality import judge
from engine.moves import PASS

_REFUSED = 8
"""The referee answers an illegal play with this number, and counts it as a pass. Most passes get it too."""
_PLAY_ON, _LAST_ROUND_OVER = 0, 2


class Referee:
    """This is the connection to the referee."""

    def __init__(self, connection: socket.socket) -> None:
        self._connection = connection
        connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)

    def _read(self, length: int) -> bytes:
        data = b""
        while len(data) < length:
            if not (more := self._connection.recv(length - len(data))):
                raise ConnectionError("The referee hung up.")
            data += more
        return data

    def number(self) -> int:
        return int(NUMBER.unpack(self._read(NUMBER.size))[0])

    def table(self) -> Table:
        return Table(TABLE.unpack(self._read(TABLE.size)))

    def send(self, cells: Sequence[int]) -> None:
        self._connection.sendall(TABLE.pack(*cells))


class Result(NamedTuple):
    """A result says how one round went for our seat."""

    points: float
    seconds: float
    lost_track: bool
    refused: int
    """The referee refused this many of our plays."""


def answer(round_: ContestRound, turn: Table, choose: Choose, rng: Random) -> list[int]:
    """Return our seat's move as a table. It passes on a pile that our rules cannot read."""
    view = round_.view()
    move = (choose(view, rng) if turn.leads or view.pile else None) or PASS
    if move == PASS:
        return cells_of_cards([])
    return cells_of_play(round_.board, judge(round_.board, view.hand, move.faces))


def play_rounds(port: int, choose: Choose, rng: Random) -> Iterator[Result]:
    """Join the referee on a port of this machine, and yield each round's result until it says to stop."""
    with socket.create_connection(("127.0.0.1", port)) as connection:
        referee = Referee(connection)
        referee.send(greeting("President"))
        player, status = referee.number(), _PLAY_ON
        while status != _LAST_ROUND_OVER:
            round_, refused, began = ContestRound(referee.table(), player), 0, time.process_time()
            if (view := round_.view()).debt:
                returned = choose(view, rng) or view.payment()
                referee.send(cells_of_cards(face.card for face in returned.faces))
            status = _PLAY_ON
            while status == _PLAY_ON:
                round_.see_turn(turn := referee.table())
                if turn.turn == round_.seat:
                    referee.send(cells := answer(round_, turn, choose, rng))
                    refused += referee.number() == _REFUSED and any(cells)
                round_.see_move(referee.table())
                status = referee.number()
            yield Result(round_.points(), time.process_time() - began, round_.lost_track, refused)


def report(results: list[Result]) -> str:
    points, seconds, lost_track, refused = zip(*results, strict=True)
    half = interval(points)
    return (
        f"{statistics.fmean(points):.2f} ± {'?' if half is None else f'{half:.2f}'} points and "
        f"{statistics.fmean(seconds):.2f} CPU seconds a round over {len(results):,} rounds. Par is 3.\n"
        f"Rounds in which the board had to be set right: {sum(lost_track)}. Plays refused: {sum(refused)}."
    )


def main(
    player: Annotated[str, typer.Argument(help="A level, network or FILE.py:function.")] = "expert",
    port: Annotated[int, typer.Option(min=1, max=65535)] = 42485,
    seed: int = 1,
) -> None:
    """Play at a contest referee on this machine for as many rounds as it deals, and report the points."""
    results = []
    try:
        with suppress(KeyboardInterrupt):
            for result in play_rounds(port, player_named(player), Random(seed)):
                results.append(result)  # noqa: PERF402 (The rounds so far are reported after any stop.)
    except (BadSetup, ConnectionError) as error:
        sys.exit(str(error))
    finally:
        if results:
            print(report(results))


if __name__ == "__main__":
    typer.run(main)
