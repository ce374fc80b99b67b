"""This module seats a function from a Python file, named as `mine.py:choose`, and reports its faults."""

import json
import sys
import traceback
from collections.abc import Callable
from contextlib import redirect_stdout
from dataclasses import dataclass
from functools import cache
from importlib.util import module_from_spec, spec_from_file_location
from pathlib import Path
from random import Random

from engine.moves import PASS, IllegalMove, Move
from engine.records import record_of
from engine.round import Round, apply
from engine.views import SeatView, seat_view


class PlayerFault(Exception):
    """A player could not be loaded, raised an exception or chose an illegal move. The text says which."""


@dataclass(frozen=True)
class OwnPlayer:
    """This names a function `choose(view, rng)` in a file. Each worker process loads the file once."""

    path: str
    function: str

    def __str__(self) -> str:
        return f"{self.path}:{self.function}"

    def load(self) -> Callable[[SeatView, Random], object]:
        choose: object = _names_in(self.path).get(self.function)
        if not callable(choose):
            raise PlayerFault(f"{self.path} has no function called {self.function}.")
        return choose

    def move(self, round_: Round, seat: int, seed: int) -> Move | None:
        """Ask for a legal move. A seat that is not due to move may let its chance go, which gives None.

        The player gets a view and a generator of its own, so it can learn nothing of the deal from either.
        """
        choose, view = self.load(), seat_view(round_, seat)
        try:
            with redirect_stdout(sys.stderr):  # What it prints must not spoil the JSON of the result.
                move = choose(view, Random(seed))
        except (Exception, SystemExit) as error:
            raise self._fault(f"raised an exception.\n{_own_traceback(error)}", round_, seat, seed) from None
        if seat not in round_.position.to_act() and move in (None, PASS):
            return None
        if not isinstance(move, Move):
            raise self._fault(f"returned {move!r:.200}, which is not a move.", round_, seat, seed)
        try:
            apply(round_, seat, move)
        except IllegalMove as error:
            raise self._fault(
                f"chose {move}, which is illegal ({error.fault}).", round_, seat, seed
            ) from None
        return move

    def _fault(self, what: str, round_: Round, seat: int, seed: int) -> PlayerFault:
        view = f"engine.view(engine.Record.parse(record).round(), {seat})"
        return PlayerFault(
            f"{self} {what}\nTo repeat it, call {self.function}({view}, Random({seed})) with this record:\n"
            + json.dumps(record_of(round_))
        )


@cache
def _names_in(path: str) -> dict[str, object]:
    """Run a file as a module, which may import its neighbours as a script could."""
    file = Path(path).expanduser().resolve()
    # The module's name is its whole path, so that two files of one name, or a `random.py`, replace nothing.
    spec = spec_from_file_location(str(file), file)
    if not file.is_file() or spec is None or spec.loader is None:
        raise PlayerFault(f"There is no Python file {path}.")
    module = sys.modules[spec.name] = module_from_spec(spec)
    sys.path.append(str(file.parent))
    try:
        with redirect_stdout(sys.stderr):
            spec.loader.exec_module(module)
    except (Exception, SystemExit) as error:
        raise PlayerFault(f"{path} could not be loaded.\n{_own_traceback(error)}") from None
    return vars(module)


def _own_traceback(error: BaseException) -> str:
    """Format an exception, without the frame in this module that caught it."""
    frames = error.__traceback__ and error.__traceback__.tb_next
    return "".join(traceback.format_exception(type(error), error, frames)).rstrip()
