"""This module makes up the largest table, from which each feature draws its samples for the self-test."""

from collections.abc import Mapping
from dataclasses import replace
from functools import lru_cache
from random import Random
from typing import NamedTuple, TypeAlias

from bot.people.people import Person
from bot.servers.settings import LONGEST_NAME
from bot.tables import rounds, turns
from bot.tables.decree import Decree
from bot.tables.states import Ending, Phase, Source
from bot.tables.table import Player, Table
from cogs.core.components import Draw
from engine.match import Match
from engine.options import MOST_SEATS, PRESETS, Options, choices
from engine.players import easy
from engine.rules import CATALOGUE

Samples: TypeAlias = Mapping[str, Draw]
"""This maps a screen's name to a function that draws it at its largest, from made-up data."""

NAMES = tuple(f"{number:02}" + "_" * 30 for number in range(25))
"""These are as long as a member's name can be, and escaping doubles them."""
RULES_NAME = "_" * LONGEST_NAME
PRESET = "president"
SOME_TIME = 1_800_000_000


def every_rule() -> Options:
    """Return options with nearly every rule on, many wild cards and the longest titles."""
    switches = {key: True for key in CATALOGUE if choices(key) == (False, True)}
    return PRESETS[PRESET].changed(
        {
            **switches,
            "jokers": 2,
            "wild_cards": ["2", "3"],
            "run_overlap": False,
            "trumps": ["JS", "JH", "KH", "4S", "4H", "4D", "4C", "QS"],
            "revolution": "ranks",
            "revolution_run": 4,
            "matching": "match_skips",
            "social": "playable",
            "exchange": "choose",
            "titles": ["*" * 24] * 6,
            "decree_limit": 10,
            "max_players": MOST_SEATS,
            "rounds": 3,
        }
    )


def lobby(seats: int) -> Table:
    """Return a table that is never saved. Each player's user id is their number plus one."""
    players = tuple(Player(seat, Person(seat + 1, seat + 1, NAMES[seat])) for seat in range(seats))
    return Table(0, 0, 0, PRESET, RULES_NAME, Match(every_rule()), 60, players, next_number=seats)


class SampleServer(NamedTuple):
    """This is a server with the bot, where the pages of settings have every control."""

    in_dm: bool = False
    has_bot: bool = True
    interaction: None = None


class SampleMatch(NamedTuple):
    """These are moments of one match of sixteen."""

    playing: Table
    between: Table
    exchanging: Table
    closed: Table


@lru_cache(maxsize=1)
def sample_match() -> SampleMatch:
    rng = Random(1)
    table = playing = rounds.deal(lobby(MOST_SEATS), rng)
    while table.phase is Phase.PLAYING:
        seat = turns.running(table).position.to_act()[0]
        table = turns.computer_move(table, seat, easy.choose(turns.computer_view(table, seat)))
        table = replace(table, sources=(Source.PLAYER,) * len(table.sources))
        if len(table.sources) <= 2 * MOST_SEATS:
            playing = table
    decree = Decree(table.match.order[0], table.options.changed({"eight_kill": False}), "*" * 120)
    between = replace(table, next_decree=decree)
    return SampleMatch(playing, between, rounds.deal(between, rng), table.closed(Ending.WON))
