"""Ending a match early, in such a way that nobody escapes a result by it."""

from dataclasses import replace

from bot.refusals import Reason, Refusal
from bot.tables import rounds, seats, turns
from bot.tables.states import Ending, Phase, Vacancy
from bot.tables.table import Table


def votes_needed(table: Table) -> int:
    """How many more humans must ask, for the match to stop at once."""
    return min(_majority(table) - _votes(table), sum(not player.votes_to_stop for player in table.present))


def ask_to_stop(table: Table, person_id: int) -> Table:
    """A player's vote to stop, or the host's word."""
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
        # Too few are left to speak for those who were dealt in with them, so the round must count.
        table = _walked_out(table) if playing and _votes(table) < _majority(table) else table
        return table if table.phase is Phase.CLOSED else rounds.stopped(table)
    if is_host:
        return replace(table, last_round=True) if playing else rounds.stopped(table)
    return table


def may_vote(table: Table, person_id: int) -> bool:
    player = table.find(person_id)
    return table.policy.players_may_stop and player in table.dealt_in and bool(player and player.is_member)


def has_last_word(table: Table, person_id: int) -> bool:
    """Whether this player's asking would stop the match at once."""
    if not may_vote(table, person_id):
        return False
    player = table.member(person_id)
    voted = table.with_player(player.number, votes_to_stop=True)
    return votes_needed(voted) <= 0 or (player.number == table.host and table.phase is not Phase.PLAYING)


def abandon(table: Table, ending: Ending) -> Table:
    """Close a table at which nobody is playing.

    If one of several humans has left the round or gone out of it, there is a result to escape, so it counts.
    """
    humans = table.dealt_in
    if table.phase is Phase.PLAYING and len(humans) > 1:
        hands = dict(zip(table.match.seating, turns.running(table).position.hands, strict=True))
        if not all(player.is_member and hands[player.number] for player in humans):
            table = _walked_out(table)
    return table if table.phase is Phase.CLOSED else table.closed(ending)


def forget(table: Table, person_id: int) -> Table:
    """Forget a person, and close a table to which nobody is then able to come back."""
    table = seats.forget(table, person_id)
    if table.phase is Phase.CLOSED or any(p.person and p.person.user_id for p in table.dealt_in):
        return table
    return abandon(table, Ending.EXPIRED)


def _majority(table: Table) -> int:
    return len(table.dealt_in) // 2 + 1


def _votes(table: Table) -> int:
    return sum(player.votes_to_stop for player in table.dealt_in)


def _walked_out(table: Table) -> Table:
    """The round finished by computers, for every human who is still in it."""
    for player in table.dealt_in:
        if player.is_member:
            table = seats.vacate(table, player, Vacancy.LEFT)
    return turns.play_out(table)
