"""From one round to the next: dealing, scoring and stopping."""

from dataclasses import replace
from random import Random

from bot.tables import decrees, seats
from bot.tables.refusals import Reason, Refusal
from bot.tables.table import Ending, Phase, Table
from engine.match import next_deal, score_round, seat_players
from engine.round import start


def deal(table: Table, rng: Random) -> Table:
    table = seats.reseated(decrees.enact(table, rng))
    # A player who took their seat back may have filled the place that a newcomer was waiting for.
    seated = table.players[: table.options.max_players]
    match = seat_players(table.match, [player.number for player in seated])
    cards, draws = next_deal(match, rng, table.decree.options if table.decree else None)
    return replace(
        table,
        players=tuple(
            replace(p, passing_ahead=False, ready=False, votes_to_stop=False) for p in table.players
        ),
        match=match,
        phase=Phase.PLAYING,
        round=start(cards),
        round_number=match.rounds_played + 1,
        sources=(),
        draws=draws,
        decision=table.decision + 1,
    )


def score(table: Table) -> Table:
    """The table once its round is over."""
    assert table.round is not None
    table = replace(table, match=score_round(table.match, table.round.position.out), phase=Phase.BETWEEN)
    if table.match.over:
        return table.closed(Ending.WON)
    return _stop(table) if table.last_round else table


def ready(table: Table, user_id: int) -> Table:
    """Next round was pressed. A late press is no mistake, and just brings its player back."""
    table = seats.attend(table, user_id)
    player = table.member(user_id)
    if table.phase is not Phase.BETWEEN:
        return table
    decreeing = table.decreeing and table.winner != player.number
    return replace(table.with_player(player.number, ready=True), decreeing=decreeing)


def all_ready(table: Table) -> bool:
    seated = [player for player in table.present if table.seat_of(player) is not None]
    return all(player.ready for player in seated or table.present) and not decrees.is_awaited(table)


def votes_needed(table: Table) -> int:
    """How many more humans must ask, for the match to stop at once."""
    present = table.present
    return len(present) // 2 + 1 - sum(player.votes_to_stop for player in present)


def ask_to_stop(table: Table, user_id: int, moderator: bool) -> Table:
    if moderator:
        return _stop(table)
    player = table.find(user_id)
    if player is None or not player.is_member:
        raise Refusal(Reason.MAY_NOT_STOP)
    table = seats.attend(table, user_id).with_player(player.number, votes_to_stop=True)
    is_host = player.number == table.host
    if votes_needed(table) <= 0 or (is_host and table.phase is not Phase.PLAYING):
        return _stop(table)
    return replace(table, last_round=True) if is_host else table


def _stop(table: Table) -> Table:
    # Stopping is how an endless match is meant to end, so it has a winner.
    endless = not table.options.rounds and not table.options.target_points
    return table.closed(Ending.WON if endless and table.match.rounds_played else Ending.STOPPED)
