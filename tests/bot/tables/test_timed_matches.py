"""What players can and cannot do to a match's clock."""

from dataclasses import replace
from random import Random

import pytest

from bot.tables import lobby, rounds, stopping, timed_matches
from bot.tables.match_length import Length
from bot.tables.standings import match_winner
from bot.tables.states import Ending, Phase
from tests.bot.tables.actions import ANN, BEN, CY, finished, gathered, next_move, stepped


def timed():
    before = lobby.set_length(gathered(ANN, BEN, CY), ANN, Length(minutes=15))
    return timed_matches.advanced(before, lobby.deal(before, ANN, Random(1)), 0)


def led_by(table, number):
    return replace(table, match=replace(table.match, totals={**table.match.totals, number: 3}))


def test_a_leader_cannot_run_the_clock_down():
    table = timed()
    mover = table.at_seat(next_move(table)[0]).number
    for leader, counted in ((mover, 12), ((mover + 1) % 3, 59)):
        before = led_by(table, leader)
        for second in range(5, 59, 5):
            before = timed_matches.advanced(before, replace(before, locked=not before.locked), second)
        assert timed_matches.advanced(before, stepped(before), 59).ends_at == 900 + 59 - counted


def test_a_timed_match_that_its_host_cuts_short_has_no_winner():
    second_round = rounds.deal(finished(timed()), Random(2))
    table = finished(stopping.ask_to_stop(second_round, ANN))
    assert (table.ending, match_winner(table)) == (Ending.STOPPED, None)


def test_a_round_is_played_to_its_end_after_the_time_is_up():
    table = timed()
    table = replace(table, clock=replace(table.clock, played=899))
    table = timed_matches.advanced(table, stepped(table), 5)
    assert (table.phase, table.last_round) == (Phase.PLAYING, True)
    assert finished(table).ending is Ending.WON


@pytest.mark.parametrize("seconds", [2, 4, 6])
def test_the_last_round_is_called_from_the_tables_own_pace(seconds):
    table, now, rng = timed(), 0, Random(2)
    while table.phase is not Phase.CLOSED:
        now += seconds
        after = stepped(table) if table.phase is Phase.PLAYING else rounds.deal(table, rng)
        table = timed_matches.advanced(table, after, now)
    assert abs(now - 900) < 0.75 * now / table.match.rounds_played
    assert match_winner(table) is not None
