"""This module deals each round at a table, and scores it when it ends."""

from dataclasses import replace
from random import Random

from bot.tables import decrees, explanations, orders, seats
from bot.tables.standings import moves_made, was_absent
from bot.tables.states import Ending, Phase, Presence, Reign, Source, Vacancy
from bot.tables.table import PreviousRound, Table
from engine.match import Draw, next_deal, score_round, seat_players
from engine.round import start


def deal(table: Table, rng: Random) -> Table:
    if table.phase is Phase.BETWEEN:
        previous = PreviousRound(table.match.seating, table.round, table.sources)
        # Rules whose explanations went unread are explained again when they next act.
        unread = unread_rules(table)
        explained = {key: at for key, at in table.first_fired.items() if key not in unread}
        table = replace(table, previous=previous if table.is_slow else None, first_fired=explained)
        table = replace(table, came_first=table.match.order[0], came_last=table.match.order[-1])
    table = seats.reseated(decrees.enact(table, rng))
    # A player who took their seat back may have filled the place that a newcomer was waiting for.
    seated = table.players[: table.options.max_players]
    totals, number = table.match.totals, table.match.rounds_played + 1
    match = seat_players(table.match, [player.number for player in seated])
    # Whoever has played keeps their total, through any absence.
    match = replace(match, totals={**match.totals, **totals})
    if given := table.practice.given[number - 1] if table.practice.given else None:
        # The players are numbered by their seats in the given round.
        match = replace(match, seating=tuple(sorted(match.seating)), order=given.deal.previous)
        round_, draws = given, tuple[Draw, ...]()
    else:
        cards, draws = next_deal(match, rng, table.decree.options if table.decree else None)
        round_ = start(cards)
    players = tuple(
        replace(
            player,
            passing_ahead=False,
            ready=False,
            votes_to_stop=False,
            excused_moves=0,
            forfeits_before=player.forfeits - orders.unshown_forfeits(table, player),
            first_round=player.first_round if player.number in totals else number,
        )
        for player in table.players
    )
    table = replace(
        table,
        players=players,
        match=match,
        phase=Phase.PLAYING,
        round=round_,
        round_number=number,
        sources=(Source.GIVEN,) * len(round_.moves),
        draws=draws,
        orders=orders.current(table),
        decision=table.decision + 1,
    )
    if table.policy.is_practice:
        table = table.with_practice(moves_seen=max(len(round_.moves) - len(match.seating) + 1, 0))
    return seats.pass_host(table)


def unread_rules(table: Table) -> list[str]:
    """Give the rules that are being explained just now."""
    if table.round is None:
        return []
    hands = table.round.position.hands
    readers = [seat for seat, hand in enumerate(hands) if hand and table.at_seat(seat).is_present]
    return explanations.unread(table.first_fired, table.decision, table.round.events, table.sources, readers)


def score(table: Table) -> Table:
    """Score a finished round, and close the table if that ends the match."""
    assert table.round is not None
    match = score_round(table.match, table.round.position.out)
    match = replace(match, totals={**table.match.totals, **match.totals})
    table = _with_absences(
        replace(table, match=match, phase=Phase.BETWEEN, reign=_reign(table, match.order[0]))
    )
    if table.match.over or table.clock.called or table.tournament.ended_early:
        return table.closed(Ending.WON)
    return stopped(table) if table.last_round else table


def _reign(table: Table, winner: int) -> Reign:
    """Count the rounds in a row that the winner of the one just ended has won."""
    if table.reign is None and table.match.rounds_played and table.match.order[:1] == (winner,):
        return Reign(winner, None)
    if table.reign is None or table.reign.player != winner:
        return Reign(winner, 1)
    return Reign(winner, table.reign.rounds and table.reign.rounds + 1)


def _with_absences(table: Table) -> Table:
    for player in map(table.player, table.match.totals):
        seat = table.seat_of(player)
        if seat is None or was_absent(table, seat):
            while_removed = player.missed_while_removed + (player.vacancy is Vacancy.REMOVED)
            table = table.with_player(
                player.number, missed=player.missed + 1, missed_while_removed=while_removed
            )
        only_computer = seat is not None and set(moves_made(table, seat)) <= {Source.COMPUTER}
        if only_computer and player.presence is Presence.AWAY and table.policy.waits_for_absent:
            table = seats.vacate(table, player, Vacancy.AWAY)
    return table


def stopped(table: Table) -> Table:
    # A match with no limit can only end by being stopped, so stopping it gives a winner.
    endless = not (table.options.rounds or table.options.target_points or table.minutes)
    return table.closed(Ending.WON if endless and table.match.rounds_played else Ending.STOPPED)


def ready(table: Table, person_id: int) -> Table:
    """Mark a player as ready for the next round. A press after the deal only marks them as present."""
    table = seats.attend(table, person_id)
    player = table.member(person_id)
    if table.phase is not Phase.BETWEEN:
        return table
    decreeing = table.decreeing and table.winner != player.number
    return replace(table.with_player(player.number, ready=True), decreeing=decreeing)


def all_ready(table: Table) -> bool:
    present = table.present
    return bool(present) and all(player.ready for player in present) and not decrees.is_awaited(table)
