"""Coming and going: joining, leaving, being away, being removed, and who is host."""

from dataclasses import replace
from itertools import count

from bot.storage.people import Person
from bot.tables.refusals import Reason, Refusal
from bot.tables.table import Decree, Ending, Phase, Player, Presence, Table
from engine.options import FEWEST_SEATS
from engine.players import Level

TIMEOUTS_UNTIL_AWAY = 2


def join(table: Table, person: Person) -> Table:
    """Take a seat, wait for one at the next deal, or take one's own back."""
    assert person.user_id is not None
    if person.id in table.removed:
        raise Refusal(Reason.REMOVED)
    if player := table.find(person.user_id):
        return _return(table.with_person(person), player)
    if table.locked:
        raise Refusal(Reason.TABLE_LOCKED)
    if len(table.members) >= table.options.max_players:
        raise Refusal(Reason.TABLE_FULL, table.options.max_players)
    if table.phase is Phase.LOBBY and len(table.players) >= table.options.max_players:
        table = without_computer(table)
    return _pass_host(replace(_add(table, Player(table.next_number, person)), resting=False))


def attend(table: Table, user_id: int) -> Table:
    """A press by a player shows that they are there: it ends their being away, and a pause."""
    return _return(table, table.member(user_id))


def leave(table: Table, user_id: int) -> Table:
    return _vacate(table, table.member(user_id))


def forget(table: Table, user_id: int) -> Table:
    """Vacate a forgotten person's seat, and take their name and their proclamations off the table."""
    player = table.find(user_id)
    if player is None or player.person is None:
        return table

    def wordless(decree: Decree | None) -> Decree | None:
        return replace(decree, proclamation="") if decree and decree.by == player.number else decree

    table = table.with_player(player.number, person=Person(player.person.id, None, ""))
    decree, upcoming, last = map(wordless, (table.decree, table.next_decree, table.last_decree))
    return _vacate(replace(table, decree=decree, next_decree=upcoming, last_decree=last), player)


def remove(table: Table, host_id: int, number: int) -> Table:
    table.require_host(host_id)
    player = table.player(number)
    if player.person is None or not player.is_member or number == table.host:
        raise Refusal(Reason.NO_SUCH_PLAYER)
    return _vacate(replace(table, removed=(*table.removed, player.person.id)), player)


def set_locked(table: Table, host_id: int, locked: bool) -> Table:
    table.require_host(host_id)
    return replace(table, locked=locked)


def set_driver(table: Table, user_id: int, driver: bool) -> Table:
    return attend(table, user_id).with_player(table.member(user_id).number, driver=driver)


def count_timeout(table: Table, player: Player) -> Table:
    timeouts = player.timeouts + 1
    presence = Presence.AWAY if timeouts >= TIMEOUTS_UNTIL_AWAY else Presence.HERE
    return _pass_host(table.with_player(player.number, timeouts=timeouts, presence=presence))


def with_computer(table: Table, level: Level) -> Table:
    taken = {player.nickname for player in table.players if player.person is None}
    nickname = next(index for index in count() if index not in taken)
    return _add(table, Player(table.next_number, level=level, nickname=nickname))


def without_computer(table: Table) -> Table:
    computers = [player for player in table.players if player.person is None]
    if not computers:
        raise Refusal(Reason.NO_COMPUTER)
    return _drop(table, computers[-1])


def reseated(table: Table) -> Table:
    """The players for the next deal: vacated seats go, newcomers replace computers, computers fill up."""
    table = replace(table, players=tuple(p for p in table.players if p.presence is not Presence.VACATED))
    while len(table.players) > table.options.max_players and len(table.players) > len(table.members):
        table = without_computer(table)
    while len(table.players) < FEWEST_SEATS:
        table = with_computer(table, table.level)
    return table


def _add(table: Table, player: Player) -> Table:
    return replace(table, players=(*table.players, player), next_number=player.number + 1)


def _drop(table: Table, player: Player) -> Table:
    return replace(table, players=tuple(other for other in table.players if other.number != player.number))


def _return(table: Table, player: Player) -> Table:
    if player.presence is not Presence.HERE:
        table = _pass_host(table.with_player(player.number, presence=Presence.HERE, timeouts=0))
    return replace(table, resting=False) if table.resting else table


def _vacate(table: Table, player: Player) -> Table:
    if table.seat_of(player) is None:
        table = _drop(table, player)
    else:
        table = table.with_player(player.number, presence=Presence.VACATED, votes_to_stop=False)
    if table.phase is Phase.LOBBY and not table.members:
        return table.closed(Ending.STOPPED)
    return _pass_host(table)


def _pass_host(table: Table) -> Table:
    candidates = [player.number for player in table.present or table.members]
    return replace(table, host=candidates[0]) if candidates and table.host not in candidates else table
