"""This module ends a match early, by vote or by abandonment, without letting anyone escape a loss."""

from dataclasses import replace

from bot.refusals import Reason, Refusal
from bot.tables import rounds, seats, turns
from bot.tables.states import Ending, Phase, Vacancy
from bot.tables.table import Table


def votes_needed(table: Table) -> int:
    """Return how many more humans must vote before the match stops at once."""
    return min(_majority(table) - _votes(table), sum(not player.votes_to_stop for player in table.present))


def ask_to_stop(table: Table, person_id: int) -> Table:
    """Record a player's vote to stop the match.

    A majority stops it at once, and the host alone stops it at the end of the round.
    """
    player = table.find(person_id)
    if player is None or not player.is_member:
        raise Refusal(Reason.MAY_NOT_STOP)
    if not table.policy.players_may_stop:
        raise Refusal(Reason.PLAYED_TO_THE_END)
    if player not in table.dealt_in:
        raise Refusal(Reason.NOT_DEALT_IN)
    table = seats.attend(table, person_id).with_player(player.number, votes_to_stop=True)
    is_host, playing = player.number == table.host, table.phase is Phase.PLAYING
    if votes_needed(table) <= 0:
        # The remaining voters are not a majority of those dealt in, so the round is finished and counted.
        table = _walked_out(table) if playing and _votes(table) < _majority(table) else table
        return table if table.phase is Phase.CLOSED else rounds.stopped(table)
    if is_host:
        return replace(table, last_round=True) if playing else rounds.stopped(table)
    return table


def may_vote(table: Table, person_id: int) -> bool:
    player = table.find(person_id)
    return table.policy.players_may_stop and player in table.dealt_in and bool(player and player.is_member)


def vote_would_stop(table: Table, person_id: int) -> bool:
    """Return whether this player's vote would stop the match at once."""
    if not may_vote(table, person_id):
        return False
    player = table.member(person_id)
    voted = table.with_player(player.number, votes_to_stop=True)
    return votes_needed(voted) <= 0 or (player.number == table.host and table.phase is not Phase.PLAYING)


def abandon(table: Table, ending: Ending) -> Table:
    """Close a table at which nobody is playing.

    If one of several humans has already left the round or gone out, computers finish the round and it counts,
    so that nobody avoids a loss by waiting.
    """
    humans = table.dealt_in
    if table.phase is Phase.PLAYING and len(humans) > 1:
        hands = dict(zip(table.match.seating, turns.running(table).position.hands, strict=True))
        if not all(player.is_member and hands[player.number] for player in humans):
            table = _walked_out(table)
    return table if table.phase is Phase.CLOSED else table.closed(ending)


def forget(table: Table, person_id: int) -> Table:
    """Remove a forgotten person from a table, and close it if no human is left who could come back."""
    table = seats.forget(table, person_id)
    if table.phase is Phase.CLOSED or any(p.person and p.person.user_id for p in table.dealt_in):
        return table
    return abandon(table, Ending.EXPIRED)


def _majority(table: Table) -> int:
    return len(table.dealt_in) // 2 + 1


def _votes(table: Table) -> int:
    return sum(player.votes_to_stop for player in table.dealt_in)


def _walked_out(table: Table) -> Table:
    """Vacate every human's seat, and have computers finish the round."""
    for player in table.dealt_in:
        if player.is_member:
            table = seats.vacate(table, player, Vacancy.LEFT)
    return turns.play_out(table)
