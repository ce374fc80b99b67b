"""This module sets a table up before its first deal, and applies changed server settings to it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import starmap
from random import Random
from typing import Self

from bot.people.people import Person
from bot.refusals import Reason, Refusal
from bot.servers.settings import DecreeRights, RuleSet, ServerSettings
from bot.tables import ladder, play_on, rounds, seats, time_banks
from bot.tables.match_length import Length, plays_differently
from bot.tables.states import Phase, Policy, Presence, Vacancy, Venue
from bot.tables.table import SLOW_TURN_SECONDS, PeckingOrder, Player, Table
from engine.match import Match
from engine.options import FEWEST_SEATS, PRESETS, Options
from engine.players import Level
from engine.players.rungs import Rung
from engine.rules import lasting, length_of

TIMED_TURN_SECONDS = 60
"""This turn limit replaces a slow pace in a match that must be played in one sitting: a timed match, or one
that is shown through interaction tokens.
"""


@dataclass(frozen=True, slots=True)
class Setup:
    """A setup holds the rules, pace, computers and other choices with which a table opens."""

    preset: str
    rules_name: str
    options: Options
    turn_seconds: int
    rights: DecreeRights
    computers: tuple[Level | Rung, ...] = ()
    hints: bool = True
    teasing: bool = True
    language: str = "en"
    policy: Policy = Policy.CASUAL
    minutes: int = 0
    """If this is not zero the match is timed. The rounds or points in `options` can still end it sooner."""
    length_chosen: bool = False
    instant_passes: bool = False
    rematch_of: int | None = None
    plays_on_from: PeckingOrder | None = None
    invited: tuple[Person, ...] = ()
    venue: Venue = Venue.CHANNEL
    time_bank: tuple[float, float] | None = None
    """Each turn adds the first of these seconds to a time bank, which starts with the second."""

    def of_length(self, length: Length) -> Self:
        options = self.options.changed(lasting(length.rounds, length.target_points))
        return replace(self, options=options, minutes=length.minutes, length_chosen=True)


@dataclass(frozen=True, slots=True)
class LastRules:
    """These are the rules and the length of the last match that a host opened."""

    preset: str
    rules_name: str
    options: Options
    minutes: int
    instant_passes: bool


def new_table(guild_id: int, channel_id: int, host: Person, setup: Setup) -> Table:
    """Return a new lobby. It has no id until it is saved."""
    return replace(table_with(guild_id, channel_id, [host], setup), opener=host.id)


def seated_table(
    guild_id: int, channel_id: int, people: Sequence[Person], setup: Setup, rng: Random
) -> Table:
    """Return a table at which these people are dealt in at once, with no lobby.

    Computers are added if there are fewer than three players.
    """
    table = table_with(guild_id, channel_id, people, setup)
    players = tuple(replace(player, arrived=player.person is None) for player in table.players)
    table = replace(table, host=None, players=players)
    return rounds.deal(time_banks.opened(table, *setup.time_bank) if setup.time_bank else table, rng)


def table_with(guild_id: int, channel_id: int, people: Sequence[Person], setup: Setup) -> Table:
    if len(people) + len(setup.computers) > setup.options.max_players:
        raise Refusal(Reason.TOO_MANY_PLAYERS, setup.options.max_players)
    match, players = Match(setup.options), tuple(starmap(Player, enumerate(people)))
    table = Table(0, guild_id, channel_id, setup.preset, setup.rules_name, match, setup.turn_seconds, players)
    invited = tuple(
        Player(number, person, presence=Presence.VACATED, vacancy=Vacancy.INVITED)
        for number, person in enumerate(setup.invited, len(players))
    )
    table = replace(
        _with_minutes(replace(table, venue=setup.venue), setup.minutes),
        departed=invited,
        next_number=len(players) + len(invited),
        length_chosen=setup.length_chosen,
        instant_passes=setup.instant_passes,
        rematch_of=setup.rematch_of,
        plays_on_from=setup.plays_on_from,
        policy=setup.policy,
        rights=setup.rights,
        hints=setup.hints,
        teasing=setup.teasing,
        language=setup.language,
        level=next((each for each in setup.computers if isinstance(each, Level)), table.level),
    )
    characters = [ladder.character_of(each.number) for each in setup.computers if isinstance(each, Rung)]
    for strength in setup.computers:
        table = seats.with_computer(table, strength, reserved=characters)
    return table


def _with_minutes(table: Table, minutes: int) -> Table:
    one_sitting = minutes or table.venue is Venue.TOKENS
    turn_seconds = TIMED_TURN_SECONDS if one_sitting and table.is_slow else table.turn_seconds
    return replace(table, minutes=minutes, turn_seconds=turn_seconds)


def stayed_to_the_end(table: Table, person_id: int) -> bool:
    """Return whether a person was still at a table when it closed, after at least one round."""
    player = table.find(person_id)
    return bool(player and player.is_member and not table.is_removed(player) and table.match.rounds_played)


def rematch_setup(table: Table, person_id: int) -> Setup:
    """Return the setup for a rematch of a table.

    The other players are invited only if the person who asks stayed to the end of the match.
    """
    if table.policy is not Policy.CASUAL:
        raise Refusal(Reason.TABLE_CLOSED)
    computers = tuple(player.strength for player in table.players if player.person is None)
    room = table.options.max_players - 1
    stayed = [p.person for p in table.members if p.person and p.person.user_id and not table.is_removed(p)]
    others = tuple(person for person in stayed if person.id != person_id)
    return Setup(
        *(table.preset, table.rules_name, table.options, table.turn_seconds, table.rights, computers[:room]),
        minutes=table.minutes,
        length_chosen=table.length_chosen,
        instant_passes=table.instant_passes,
        rematch_of=table.id,
        invited=others if stayed_to_the_end(table, person_id) else (),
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


def set_computers(table: Table, host_id: int, count: int) -> Table:
    _require_lobby(table)
    table.require_host(host_id)
    change = count - (len(table.players) - len(table.members))
    for _ in range(abs(change)):
        table = add_computer(table, host_id) if change > 0 else remove_computer(table, host_id)
    return table


def fill_with_computers(table: Table, host_id: int) -> Table:
    """Seat as many computers as the table needs for a deal."""
    _require_lobby(table)
    table.require_host(host_id)
    while len(table.players) < FEWEST_SEATS:
        table = seats.with_computer(table, table.level)
    return table


def set_level(table: Table, person_id: int, level: Level) -> Table:
    _require_lobby(table)
    table.member(person_id)
    players = tuple(
        player if player.person else replace(player, level=level, rung=0) for player in table.players
    )
    return replace(table, players=players, level=level)


def seat_character(table: Table, person_id: int, rung: Rung) -> Table:
    """Seat one of the ladder's characters in place of an ordinary computer, or else in a new seat."""
    _require_lobby(table)
    table.member(person_id)
    nickname = ladder.character_of(rung.number)
    computers = [player for player in table.players if player.person is None]
    # A computer that already has the character's name becomes it, so that no name is at the table twice.
    stand_ins = [p for p in computers if p.nickname == nickname] or [p for p in computers if not p.rung]
    if stand_ins:
        return table.with_player(stand_ins[-1].number, level=rung.level, rung=rung.number, nickname=nickname)
    if len(table.players) >= table.options.max_players:
        raise Refusal(Reason.TABLE_FULL, table.options.max_players)
    return seats.with_computer(table, rung)


def choose_rules(table: Table, host_id: int, preset: str, rules_name: str, options: Options) -> Table:
    """Change a lobby's rules.

    The new rules set the match's length too, unless the host has chosen a length that works with them.
    """
    if table.length_chosen and not (table.options.target_points and options.points == "none"):
        options = options.changed(length_of(table.options))
    return _with_rules(table, host_id, preset, rules_name, options)


def play_again(table: Table, host_id: int, last: LastRules) -> Table:
    table = _with_rules(table, host_id, last.preset, last.rules_name, last.options)
    chosen = bool(last.minutes) or length_of(last.options) != length_of(PRESETS[last.preset])
    return replace(
        _with_minutes(table, last.minutes), length_chosen=chosen, instant_passes=last.instant_passes
    )


def named_after(table: Table, saved: RuleSet) -> Table:
    """Give a table the name under which its rules were saved, unless they have changed since."""
    return table if plays_differently(table.options, saved.options) else replace(table, rules_name=saved.name)


def _with_rules(table: Table, host_id: int, preset: str, rules_name: str, options: Options) -> Table:
    _require_lobby(table)
    table.require_host(host_id)
    if len(table.players) > options.max_players:
        raise Refusal(Reason.TOO_MANY_PLAYERS, options.max_players)
    return replace(table, preset=preset, rules_name=rules_name, match=Match(options))


def change_options(table: Table, host_id: int, changes: Mapping[str, object]) -> Table:
    changed = _with_rules(table, host_id, table.preset, table.rules_name, table.options.changed(changes))
    chosen = table.length_chosen or length_of(changed.options) != length_of(table.options)
    return replace(changed, length_chosen=chosen)


def set_length(table: Table, host_id: int, length: Length) -> Table:
    table = change_options(table, host_id, lasting(length.rounds, length.target_points))
    return replace(_with_minutes(table, length.minutes), length_chosen=True)


def edit_rules(table: Table, host_id: int, changes: Mapping[str, object]) -> Table:
    """Change a lobby's options, and drop the name of the saved rule set that they no longer match."""
    return replace(change_options(table, host_id, changes), rules_name="")


def set_pace(table: Table, host_id: int, turn_seconds: int) -> Table:
    _require_lobby(table)
    table.require_host(host_id)
    if table.venue is Venue.TOKENS and turn_seconds >= SLOW_TURN_SECONDS:
        raise Refusal(Reason.NO_SLOW_GAME)
    # A slow game cannot fit in a timed match, so the time limit is dropped.
    if table.minutes and turn_seconds >= SLOW_TURN_SECONDS:
        table = replace(table, minutes=0)
        if not (table.options.rounds or table.options.target_points):
            table = replace(
                change_options(table, host_id, length_of(PRESETS[table.preset])), length_chosen=False
            )
    return replace(table, turn_seconds=turn_seconds)


def set_instant_passes(table: Table, host_id: int, on: bool) -> Table:
    _require_lobby(table)
    table.require_host(host_id)
    return replace(table, instant_passes=on)


def deal(table: Table, host_id: int, rng: Random) -> Table:
    _require_lobby(table)
    if table.resting:  # The host has been idle, so whoever deals becomes the host.
        table = replace(table, host=table.member(host_id).number, resting=False)
    table.require_host(host_id)
    if len(table.players) < FEWEST_SEATS:
        raise Refusal(Reason.TOO_FEW_PLAYERS, FEWEST_SEATS - len(table.players))
    return rounds.deal(play_on.with_titles(table), rng)


def deal_if_all_are_back(table: Table, rng: Random) -> Table:
    """Deal at a lobby that is playing on and has nobody left to wait for. Any other table is unchanged."""
    is_due = table.plays_on_from and table.phase is Phase.LOBBY and not table.invited
    if not is_due or len(table.players) < FEWEST_SEATS:
        return table
    return rounds.deal(play_on.with_titles(replace(table, resting=False)), rng)


def join(table: Table, person: Person, rng: Random) -> Table:
    """Seat a person, and deal if they are the last one back at a lobby that is playing on."""
    joined = seats.join(table, person)
    return deal_if_all_are_back(joined, rng) if table.invited else joined


def _require_lobby(table: Table) -> None:
    if table.phase is not Phase.LOBBY:
        raise Refusal(Reason.ALREADY_DEALT)


def with_server_settings(table: Table, settings: ServerSettings, language: str) -> Table:
    """Apply a server's changed settings to a table.

    Hints and language change at once, but rules and decree rights change only in the lobby.
    """
    new = replace(table, hints=settings.hints, teasing=settings.teasing, language=language)
    if table.phase is Phase.LOBBY:
        new = _with_saved_rules(replace(new, rights=settings.rights), settings)
    return table if new == table else new


def _with_saved_rules(table: Table, settings: ServerSettings) -> Table:
    """Update a lobby to the current version of its saved rule set, keeping the lobby's match length.

    If the set is gone or has too few seats, the lobby keeps its rules and drops the set's name.
    """
    saved = next((each for each in settings.named if each.name == table.rules_name), None)
    if saved is None or len(table.players) > saved.options.max_players:
        return replace(table, rules_name="")
    if not plays_differently(table.options, saved.options):
        return table
    return replace(table, preset=saved.preset, match=Match(saved.options.changed(length_of(table.options))))
