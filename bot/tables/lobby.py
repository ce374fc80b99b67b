"""Setting the evening up, before the first deal."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import starmap
from random import Random

from bot.model.people import Person
from bot.model.server_settings import DecreeRights
from bot.tables import rounds, seats
from bot.tables.policy import Policy
from bot.tables.refusals import Reason, Refusal
from bot.tables.states import Phase, Venue
from bot.tables.table import Player, Table
from engine.match import Match
from engine.options import FEWEST_SEATS, Options
from engine.players import Level


@dataclass(frozen=True, slots=True)
class Setup:
    """What a table opens with."""

    preset: str
    rules_name: str
    options: Options
    turn_seconds: int
    rights: DecreeRights
    computers: tuple[Level, ...] = ()
    hints: bool = True
    language: str = "en"
    venue: Venue = Venue.CHANNEL
    policy: Policy = Policy.CASUAL


def new_table(guild_id: int, channel_id: int, host: Person, setup: Setup) -> Table:
    """A lobby that has yet to be saved, and so has no id."""
    return replace(_gathered(guild_id, channel_id, [host], setup), opener=host.id)


def seated_table(
    guild_id: int, channel_id: int, people: Sequence[Person], setup: Setup, rng: Random
) -> Table:
    """A table with no lobby and no opener: these people are dealt in at once, with computers up to three."""
    table = _gathered(guild_id, channel_id, people, setup)
    return rounds.deal(replace(table, host=None), rng)


def _gathered(guild_id: int, channel_id: int, people: Sequence[Person], setup: Setup) -> Table:
    if len(people) + len(setup.computers) > setup.options.max_players:
        raise Refusal(Reason.TOO_MANY_PLAYERS, setup.options.max_players)
    match, players = Match(setup.options), tuple(starmap(Player, enumerate(people)))
    table = Table(0, guild_id, channel_id, setup.preset, setup.rules_name, match, setup.turn_seconds, players)
    table = replace(
        table,
        next_number=len(players),
        venue=setup.venue,
        policy=setup.policy,
        rights=setup.rights,
        hints=setup.hints,
        language=setup.language,
        level=next(iter(setup.computers), table.level),
    )
    for level in setup.computers:
        table = seats.with_computer(table, level)
    return table


def setup_of(table: Table) -> Setup:
    """The same evening again, for a rematch."""
    computers = tuple(player.level for player in table.players if player.person is None)
    room = table.options.max_players - 1
    return Setup(
        table.preset, table.rules_name, table.options, table.turn_seconds, table.rights, computers[:room]
    )


def add_computer(table: Table, person_id: int) -> Table:
    _require_lobby(table)
    table.member(person_id)
    if len(table.players) >= table.options.max_players:
        raise Refusal(Reason.TABLE_FULL, table.options.max_players)
    return seats.with_computer(table, table.level)


def remove_computer(table: Table, person_id: int) -> Table:
    _require_lobby(table)
    table.member(person_id)
    return seats.without_computer(table)


def set_level(table: Table, person_id: int, level: Level) -> Table:
    _require_lobby(table)
    table.member(person_id)
    players = tuple(player if player.person else replace(player, level=level) for player in table.players)
    return replace(table, players=players, level=level)


def choose_rules(table: Table, host_id: int, preset: str, rules_name: str, options: Options) -> Table:
    _require_lobby(table)
    table.require_host(host_id)
    if len(table.players) > options.max_players:
        raise Refusal(Reason.TOO_MANY_PLAYERS, options.max_players)
    return replace(table, preset=preset, rules_name=rules_name, match=Match(options))


def change_options(table: Table, host_id: int, changes: Mapping[str, object]) -> Table:
    return choose_rules(table, host_id, table.preset, table.rules_name, table.options.changed(changes))


def edit_rules(table: Table, host_id: int, changes: Mapping[str, object]) -> Table:
    """Change the play itself, after which the rules are not the saved set that they began as."""
    return replace(change_options(table, host_id, changes), rules_name="")


def set_pace(table: Table, host_id: int, turn_seconds: int) -> Table:
    _require_lobby(table)
    table.require_host(host_id)
    return replace(table, turn_seconds=turn_seconds)


def deal(table: Table, host_id: int, rng: Random) -> Table:
    _require_lobby(table)
    if table.resting:  # The host has wandered off, so whoever deals takes over.
        table = replace(table, host=table.member(host_id).number, resting=False)
    table.require_host(host_id)
    if len(table.players) < FEWEST_SEATS:
        raise Refusal(Reason.TOO_FEW_PLAYERS, FEWEST_SEATS - len(table.players))
    return rounds.deal(table, rng)


def _require_lobby(table: Table) -> None:
    if table.phase is not Phase.LOBBY:
        raise Refusal(Reason.ALREADY_DEALT)
