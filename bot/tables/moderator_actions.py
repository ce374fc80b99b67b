"""This module lets hosts, moderators and organisers remove players and stop matches.

Anyone who changes a match's result in this way gives up winning it.
"""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import replace

from bot.refusals import Reason, Refusal
from bot.tables import rounds, seats, turns
from bot.tables.states import Ending, Phase, Policy, Vacancy
from bot.tables.table import Player, Table


def concede(table: Table, person_ids: Iterable[int]) -> Table:
    """Record that these people cannot win the match, even if they have not yet joined it."""
    return replace(table, conceded=tuple(dict.fromkeys((*table.conceded, *filter(None, person_ids)))))


def removal_costs_the_win(table: Table, remover_id: int, player: Player) -> bool:
    """Return whether removing this player costs the remover their chance to win the match.

    It does if the player has been dealt in, unless a host is removing someone who is away.
    """
    return player.number in table.match.totals and (player.is_present or not table.is_host(remover_id))


def remove(table: Table, remover_id: int, number: int, moderator: bool = False) -> Table:
    """Remove a player from a table. They finish the round in play first, unless a moderator removes them."""
    if not moderator:
        table.require_host(remover_id)
    player = table.player(number)
    # A moderator can also unseat at once a player whom the host has already removed.
    is_removable = player.is_member and (moderator or not table.is_removed(player))
    if player.person is None or player.person.id == remover_id or not is_removable:
        raise Refusal(Reason.NO_SUCH_PLAYER)
    if removal_costs_the_win(table, remover_id, player):
        table = concede(table, [remover_id])
    table = replace(table, removed=tuple(dict.fromkeys((*table.removed, player.person.id))), has_rulings=True)
    if table.phase is Phase.PLAYING and player in table.present and not moderator:
        return table
    return seats.vacate(table, player, Vacancy.REMOVED)


def allow_back(table: Table, person_id: int) -> Table:
    """Undo a person's removal from a table."""
    return _pardoned(replace(table, removed=tuple(p for p in table.removed if p != person_id)), person_id)


def with_barred(table: Table, barred: Mapping[int, Collection[int]]) -> Table:
    """Unseat the people who are now barred, and pardon those who no longer are.

    `barred` maps each barred person to those who may have barred them, who give up winning the match.
    """
    known = tuple(sorted(person_id for person_id in barred if table.known(person_id)))
    if known == table.barred:
        return table
    before, table = table.barred, replace(table, barred=known)
    for person_id in known:
        if person_id not in before and (player := table.known(person_id)):
            if player.number in table.match.totals:
                table = concede(table, barred[person_id])
            if player.is_member:
                table = seats.vacate(table, player, Vacancy.REMOVED)
    for person_id in before:
        if person_id not in known:
            table = _pardoned(table, person_id)
    return table


def stop(table: Table, moderator_id: int) -> Table:
    """Stop a match for a moderator.

    The round in play is finished and counted if the moderator is playing in the match, or if it belongs to a
    tournament.
    """
    player = table.known(moderator_id)
    table = replace(concede(table, [moderator_id]), has_rulings=True)
    if table.policy is Policy.TOURNAMENT:
        return end_with_result(table)
    if player and player.number in table.match.totals:
        table = finish_round(table)
    return table if table.phase is Phase.CLOSED else rounds.stopped(table)


def end_with_result(table: Table) -> Table:
    """End a tournament's match now. Computers finish the round in play, and the standings are its result."""
    table = finish_round(table.with_tournament(ended_early=True))
    return table if table.phase is Phase.CLOSED else table.closed(Ending.WON)


def finish_round(table: Table) -> Table:
    """Have computers make the round's remaining moves, without counting any player as absent for it."""
    if table.phase is not Phase.PLAYING:
        return table
    return turns.play_out(replace(table, taken_over_at=len(table.sources)))


def _pardoned(table: Table, person_id: int) -> Table:
    """Excuse the rounds that a person missed while removed.

    At a table that has no Join button, such as a tournament's, also give their seat back.
    """
    player = table.known(person_id)
    if player is None or player.vacancy is not Vacancy.REMOVED or table.is_removed(player):
        return table
    table = table.with_player(
        player.number,
        missed=player.missed - player.missed_while_removed,
        missed_while_removed=0,
        excused_moves=len(table.sources),
    )
    if player.person and player.person.user_id and not table.policy.takes_newcomers:
        return seats.join(table, player.person)
    return table
