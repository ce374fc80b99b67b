"""Turns, rounds, waits, stopping and standings, as pure actions."""

from dataclasses import replace
from random import Random

import pytest

from bot.refusals import Reason
from bot.tables import moderator_actions, rounds, seats, standings, stopping, turns, waits
from bot.tables.states import Ending, Phase, Presence, Source
from engine.moves import IllegalMove
from engine.players import Level, policy
from engine.round import apply
from engine.views import seat_view
from tests.bot.tables.actions import (
    ANN,
    BEN,
    CY,
    DEE,
    EVE,
    dealt,
    finished,
    gathered,
    next_move,
    person,
    refused,
    stepped,
)


def run_out(table):
    return waits.time_up(table, waits.wait_of(table), Random(2))


def test_a_move_is_made_once_and_only_by_the_player_to_act():
    table = dealt(ANN, BEN, CY)
    seat, move = next_move(table)
    mover, other = (table.at_seat(index % 3).person.id for index in (seat, seat + 1))
    after = turns.play(table, mover, move, table.decision)
    assert (after.decision, after.sources) == (table.decision + 1, (Source.PLAYER,))
    assert turns.play(table, mover, move, None).round.moves == after.round.moves
    with refused(Reason.STALE):
        turns.play(after, mover, move, table.decision)
    with refused(Reason.STALE):
        turns.play(table, mover, move, table.decision + 1)
    with refused(Reason.NOT_SEATED):
        turns.play(table, EVE, move, table.decision)
    with refused(Reason.NO_ROUND):
        turns.play(seats.join(table, person(DEE)), DEE, move, table.decision)
    with pytest.raises(IllegalMove):
        turns.play(table, other, move, table.decision)


def test_passing_ahead_is_for_one_pile_and_is_no_timeout():
    table = stepped(dealt(ANN, BEN, CY))
    (player,) = turns.awaited(table)
    for pile in ((1, 1), (2, 0)):
        with refused(Reason.STALE):
            turns.pass_ahead(table, player.person.id, pile, True)
    table = turns.time_out(turns.pass_ahead(table, player.person.id, (1, 0), True))
    assert (table.sources[-1], table.player(player.number).timeouts) == (Source.PLAYER, 0)
    cleared = turns.time_out(table)
    assert cleared.round.position.pile is None
    assert not cleared.player(player.number).passing_ahead


def test_two_timeouts_make_a_player_away_and_a_press_brings_them_back():
    table = dealt(ANN, BEN, CY)
    (sleeper,) = turns.awaited(table)
    table = run_out(table)
    assert (table.sources, table.player(sleeper.number).is_present) == ((Source.TIMEOUT,), True)
    while turns.awaited(table)[0].number != sleeper.number:
        table = stepped(table)
    table = run_out(table)
    assert table.player(sleeper.number).presence is Presence.AWAY
    assert seats.attend(table, sleeper.person.id).player(sleeper.number).is_present


def test_the_next_round_waits_for_everyone_or_for_the_clock():
    table = finished(dealt(ANN, BEN, CY))
    assert (table.phase, sorted(table.match.totals.values())) == (Phase.BETWEEN, [0, 1, 2])
    table = rounds.ready(rounds.ready(table, ANN), BEN)
    assert waits.without_waiting(table, Random(2)) == table
    assert run_out(table).round_number == 2
    following = waits.without_waiting(rounds.ready(table, CY), Random(2))
    assert (following.round_number, following.match.totals) == (2, table.match.totals)
    assert following.decision > table.decision
    assert not rounds.ready(following, CY).member(CY).ready


@pytest.mark.parametrize("start", [gathered, dealt])
def test_a_table_that_is_left_alone_rests_and_then_closes(start):
    table = start(ANN, computers=2)
    assert not waits.can_be_replaced(table)
    assert waits.can_be_replaced(run_out(table))
    closed = run_out(run_out(table))
    assert (closed.ending, waits.wait_of(closed)) == (Ending.EXPIRED, None)


def test_only_a_move_starts_the_turns_clock_again():
    table = replace(dealt(ANN, BEN, CY), waiting_since=5)
    assert waits.wait_of(table).seconds == 60
    assert waits.timed(table, seats.join(table, person(DEE)), 50).waiting_since == 5
    assert waits.timed(table, stepped(table), 50).waiting_since == 50


def test_a_majority_or_a_moderator_stops_a_match_at_once():
    table = stopping.ask_to_stop(dealt(ANN, BEN, CY), BEN)
    table = stopping.ask_to_stop(table, BEN)
    assert (table.phase, table.last_round, stopping.votes_needed(table)) == (Phase.PLAYING, False, 1)
    assert stopping.ask_to_stop(table, CY).ending is Ending.STOPPED
    assert moderator_actions.stop(table, 0).ending is Ending.STOPPED
    with refused(Reason.MAY_NOT_STOP):
        stopping.ask_to_stop(table, EVE)
    with refused(Reason.NOT_DEALT_IN):
        stopping.ask_to_stop(seats.join(table, person(DEE)), DEE)


def test_the_host_alone_stops_a_match_after_the_round():
    table = stopping.ask_to_stop(dealt(ANN, BEN, CY), ANN)
    assert table.phase is Phase.PLAYING
    table = finished(table)
    assert (table.ending, table.match.rounds_played, standings.match_winner(table)) == (
        Ending.STOPPED,
        1,
        None,
    )


def test_nobody_escapes_a_result_by_walking_out():
    table = dealt(ANN, BEN, CY)
    assert stopping.abandon(table, Ending.EXPIRED).match.rounds_played == 0
    table = seats.leave(seats.leave(table, BEN), CY)
    assert stopping.abandon(table, Ending.EXPIRED).match.rounds_played == 1
    assert stopping.ask_to_stop(table, ANN).match.rounds_played == 1


def test_a_table_closes_once_all_its_people_are_forgotten():
    table = stopping.forget(dealt(ANN, BEN, computers=1), ANN)
    assert table.phase is Phase.PLAYING
    assert stopping.forget(table, BEN).ending is Ending.EXPIRED


def test_the_highest_total_wins_unless_its_player_walked_out():
    start = dealt(ANN, BEN, CY, rounds=1, target_points=0)
    table = finished(start)
    first = standings.match_winner(table)
    assert [table.match.totals[player.number] for player in standings.standings(table)] == [2, 1, 0]
    assert first == standings.standings(table)[0]

    table = finished(seats.leave(start, first.person.id))
    assert table.match.totals[first.number] == 2
    assert standings.was_absent(table, table.seat_of(first))
    assert standings.standings(table)[-1].number == first.number
    assert table.match.totals[standings.match_winner(table).number] == 1


def test_a_host_who_removes_a_rival_cannot_win():
    table = finished(moderator_actions.remove(dealt(ANN, BEN, CY), ANN, 1))
    assert [standings.may_win(table, table.known(who)) for who in (ANN, CY)] == [False, True]


def test_experts_finish_a_round_that_nobody_watches_with_no_search():
    table = dealt(ANN, computers=2)
    table = replace(table, players=tuple(replace(player, level=Level.EXPERT) for player in table.players))
    round_ = table.round
    while not round_.over:
        round_, _ = apply(round_, round_.turn, policy.choose(seat_view(round_, round_.turn)))
    assert turns.play_out(table).round.moves == round_.moves
