"""This module holds the actions that a tournament takes on its tables.

Each returns the table unchanged if there is nothing to do.
"""

from collections.abc import Collection
from dataclasses import replace

from bot.refusals import Reason, Refusal
from bot.tables import moderator_actions, seats, stopping
from bot.tables.states import Ending, Phase, Policy, Vacancy
from bot.tables.table import Table


def directed(
    table: Table, out: Collection[int], conceded: Collection[int], held: bool, out_of_time: bool
) -> Table:
    """Bring a table into line with its tournament: unseat those who are `out`, and pause or end the match."""
    table = moderator_actions.with_barred(table, dict.fromkeys(out, conceded))
    if out_of_time:
        return moderator_actions.end_with_result(moderator_actions.concede(table, conceded))
    return table if held == table.tournament.held else table.with_tournament(held=held)


def seated(table: Table, ready: Collection[int], dropped: Collection[int]) -> Table:
    """Mark the `ready` people as arrived at a newly opened table, and vacate the seats of the `dropped`."""
    for player in table.members:
        if player.person and player.person.id in ready:
            table = table.with_player(player.number, arrived=True)
    return without(table, dropped)


def without(table: Table, person_ids: Collection[int]) -> Table:
    for player in table.members:
        if player.person and player.person.id in person_ids:
            table = seats.vacate(table, player, Vacancy.LEFT)
    return table


def readmit(table: Table, person_id: int) -> Table:
    player = table.find(person_id)
    return seats.join(table, player.person) if player and player.person else table


def strike_out(table: Table) -> Table:
    return table.closed(Ending.STOPPED)


def call_off(table: Table) -> Table:
    """Close the table of a tournament that has been called off. The round in play counts, and nobody wins."""
    return moderator_actions.finish_round(table).closed(Ending.STOPPED)


def reopened(table: Table, channel_id: int) -> Table:
    """Return a table that closed when its thread was deleted, open again in another thread."""
    phase = Phase.BETWEEN if table.match.rounds_played == table.round_number else Phase.PLAYING
    return replace(table, channel_id=channel_id, phase=phase, ending=None, waiting_since=None)


def give_up_thread(table: Table) -> Table:
    """Close a casual table that someone opened in a thread that a tournament's table needs."""
    if table.policy is Policy.TOURNAMENT:
        raise Refusal(Reason.CHANNEL_TAKEN)
    return stopping.abandon(table, Ending.REPLACED)
