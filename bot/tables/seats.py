"""This module handles players joining, leaving and being away, and decides who is the host."""

from collections.abc import Collection
from dataclasses import replace
from itertools import chain, count

from bot.people.people import Person
from bot.refusals import Reason, Refusal
from bot.tables import ladder, orders, time_banks
from bot.tables.decree import Decree, without_authors_words
from bot.tables.standings import moves_made
from bot.tables.states import Ending, Phase, Presence, Source, Vacancy
from bot.tables.table import Player, Table
from engine.options import FEWEST_SEATS
from engine.players import Level
from engine.players.rungs import Rung

TIMEOUTS_UNTIL_AWAY = 2


def join(table: Table, person: Person) -> Table:
    """Seat a person, queue them for the next deal, or give them back the seat that they left."""
    table = table.with_person(person)
    player = table.known(person.id)
    if person.id in table.removed + table.barred and not (player and player.is_member):
        raise Refusal(Reason.REMOVED)
    if player and player in table.players:
        return _return(table, player)
    if player is None and not table.policy.takes_newcomers:
        raise Refusal(Reason.SEATS_GIVEN)
    # A lock keeps out only newcomers. Otherwise a host could shut out a rival who had stepped away.
    if table.locked and player is None:
        raise Refusal(Reason.TABLE_LOCKED)
    if len(table.members) >= table.options.max_players:
        raise Refusal(Reason.TABLE_FULL, table.options.max_players)
    if table.phase is Phase.LOBBY:
        table = replace(table, resting=False)
        if len(table.players) >= table.options.max_players:
            table = without_computer(table)
    if player is None:
        return _add(table, Player(table.next_number, person))
    others = tuple(other for other in table.departed if other is not player)
    return _return(replace(table, players=(*table.players, player), departed=others), player)


def attend(table: Table, person_id: int) -> Table:
    """Mark a player as present because they pressed something, which also ends a pause for idleness."""
    return _return(table, table.member(person_id))


def leave(table: Table, person_id: int) -> Table:
    return vacate(table, table.member(person_id), Vacancy.LEFT)


def forget(table: Table, person_id: int) -> Table:
    """Vacate a forgotten person's seat, and remove their name, their orders and the text of their decrees."""
    player = table.known(person_id)
    if player is None or player.person is None:
        return table

    def wordless(decree: Decree | None) -> Decree | None:
        return (
            without_authors_words(decree, table.options) if decree and decree.by == player.number else decree
        )

    table = table.with_player(player.number, person=Person(player.person.id, None, ""))
    decree, upcoming, last = map(wordless, (table.decree, table.next_decree, table.last_decree))
    table = table.without_decreed_names(in_round=decree is not table.decree)
    table = replace(table, decree=decree, next_decree=upcoming, last_decree=last)
    table = orders.without_person(table, player.number)
    return vacate(table, player, Vacancy.LEFT) if player.is_member else table


def set_locked(table: Table, person_id: int, locked: bool, moderator: bool = False) -> Table:
    if not moderator:
        table.require_host(person_id)
    return replace(table, locked=locked)


def set_driver(table: Table, person_id: int, driver: bool) -> Table:
    return attend(table, person_id).with_player(table.member(person_id).number, driver=driver)


def count_timeout(table: Table, player: Player) -> Table:
    """Count a timeout against a player, and mark them away after too many.

    A turn that an empty time bank shortened does not count, since its player is slow and not away.
    """
    if time_banks.shortens_turn(table, player):
        return table
    timeouts = player.timeouts + 1
    away = timeouts >= TIMEOUTS_UNTIL_AWAY or _is_no_show(table, player)
    presence = Presence.AWAY if away else Presence.HERE
    return pass_host(table.with_player(player.number, timeouts=timeouts, presence=presence))


def _is_no_show(table: Table, player: Player) -> bool:
    """Return whether a player has made no move in a tournament match's first round, although others have."""
    if table.policy.waits_for_absent or table.round_number > 1 or Source.PLAYER not in table.sources:
        return False
    return Source.PLAYER not in moves_made(table, table.match.seating.index(player.number))


def with_computer(table: Table, strength: Level | Rung, reserved: Collection[int] = ()) -> Table:
    """Add a computer. A rung is played by its character or, if that one is seated, by the friend.

    Any other computer takes the first nickname that is neither taken nor `reserved`.
    """
    level, rung = (strength.level, strength.number) if isinstance(strength, Rung) else (strength, 0)
    taken = {player.nickname for player in table.players + table.departed if player.person is None}
    nicknames = chain(ladder.CAST[rung - 1] if rung else (), (n for n in count() if n not in reserved))
    nickname = next(index for index in nicknames if index not in taken)
    return _add(table, Player(table.next_number, level=level, rung=rung, nickname=nickname))


def without_computer(table: Table) -> Table:
    computers = [player for player in table.players if player.person is None]
    if not computers:
        raise Refusal(Reason.NO_COMPUTER)
    return _drop(table, computers[-1])


def reseated(table: Table) -> Table:
    """Settle who plays the next round.

    Vacated seats are dropped, newcomers replace computers at a full table, and computers are added if there
    are too few players.
    """
    for player in table.players:
        gone = player.presence is Presence.VACATED or table.is_removed(player)
        if gone and table.policy.waits_for_absent:
            table = _drop(table, player)
    while len(table.players) > table.options.max_players and len(table.players) > len(table.members):
        table = without_computer(table)
    while len(table.players) < FEWEST_SEATS:
        table = with_computer(table, table.level)
    return table


def vacate(table: Table, player: Player, vacancy: Vacancy) -> Table:
    table = table.with_player(player.number, presence=Presence.VACATED, vacancy=vacancy, votes_to_stop=False)
    if table.seat_of(player) is None:
        table = _drop(table, table.player(player.number))
    if table.phase is Phase.LOBBY and not table.members:
        return table.closed(Ending.STOPPED)
    return pass_host(table)


def pass_host(table: Table) -> Table:
    """Choose a new host if the present one has gone. The host must be dealt in, and present if possible."""
    if not table.policy.has_host:
        return table
    members = [player for player in table.dealt_in if player.is_member and not table.is_removed(player)]
    candidates = [player.number for player in [p for p in members if p.is_present] or members]
    return replace(table, host=candidates[0]) if candidates and table.host not in candidates else table


def _add(table: Table, player: Player) -> Table:
    return replace(table, players=(*table.players, player), next_number=player.number + 1)


def _drop(table: Table, player: Player) -> Table:
    departed, removed = table.departed, table.is_removed(player)
    if removed or player.number in table.match.totals:
        vacancy = player.vacancy or (Vacancy.REMOVED if removed else Vacancy.LEFT)
        departed += (replace(player, presence=Presence.VACATED, vacancy=vacancy),)
    players = tuple(other for other in table.players if other.number != player.number)
    return replace(table, players=players, departed=departed)


def _return(table: Table, player: Player) -> Table:
    if not player.arrived:
        table = table.with_player(player.number, arrived=True)
    if player.presence is not Presence.HERE:
        table = pass_host(table.with_player(player.number, presence=Presence.HERE, vacancy=None, timeouts=0))
    if table.phase is Phase.LOBBY:
        # The lobby waits for its host, so only the host's presses start that wait again.
        return replace(table, resting=False, waiting_since=None) if player.number == table.host else table
    return replace(table, resting=False) if table.resting and table.seat_of(player) is not None else table
