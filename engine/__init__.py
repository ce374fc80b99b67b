"""This library plays President and Daifugo: it deals a round, lists a seat's legal moves and applies them.

    >>> from random import Random
    >>> import engine
    >>> rng = Random(1)
    >>> round_ = engine.deal(engine.new_match("daifugo", players=4), rng)
    >>> while not round_.over:
    ...     view = engine.view(round_, round_.turn)
    ...     round_, events = engine.apply(round_, view.seat, rng.choice(view.legal_moves()))
    >>> sum(engine.result(round_).points)
    0

The names in `__all__` keep working from release to release, and docs/library.md describes them. The engine is
pure and synchronous: it has no Discord, SQL, clock, global randomness or text for players.
"""

from importlib import import_module
from typing import TYPE_CHECKING

__all__ = [
    "COMPUTERS",
    "PASS",
    "PRESETS",
    "Cards",
    "Event",
    "IllegalMove",
    "Match",
    "Move",
    "Options",
    "Record",
    "Result",
    "Round",
    "SeatView",
    "apply",
    "deal",
    "new_match",
    "parse_move",
    "record_of",
    "result",
    "score",
    "view",
]

if TYPE_CHECKING:
    from collections.abc import Mapping

    from engine.events import Event
    from engine.library import Result, deal, new_match, result, score, view
    from engine.match import Match
    from engine.moves import PASS, IllegalMove, Move, parse_move
    from engine.options import PRESETS, Options
    from engine.players import Computer
    from engine.printed_cards import Cards
    from engine.records import Record, record_of
    from engine.round import Round, apply
    from engine.views import SeatView

    COMPUTERS: Mapping[str, Computer]
else:
    # Each name is imported when it is first used. Importing any module of the engine runs this file, and
    # `president --help` should not wait for pydantic or numpy to load.
    _MODULES = {
        "printed_cards": ["Cards"],
        "events": ["Event"],
        "library": ["Result", "deal", "new_match", "result", "score", "view"],
        "match": ["Match"],
        "moves": ["PASS", "IllegalMove", "Move", "parse_move"],
        "options": ["PRESETS", "Options"],
        "players.levels": ["COMPUTERS"],
        "records": ["Record", "record_of"],
        "round": ["Round", "apply"],
        "views": ["SeatView"],
    }

    def __getattr__(name: str) -> object:
        for module, names in _MODULES.items():
            if name in names:
                globals()[name] = getattr(import_module(f"engine.{module}"), name)
                return globals()[name]
        raise AttributeError(f"module 'engine' has no attribute {name!r}")

    def __dir__() -> list[str]:
        return __all__
