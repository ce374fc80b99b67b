"""Matches against the clock."""

import pytest

from bot.tables.states import Phase


def live(club):
    return club.env.bot.services.registry.in_channel(club.channel.id)


async def test_a_timed_match_calls_its_last_round_and_has_a_winner(club):
    members = await club.dealt("Ann", "Ben", "Cy", minutes=10)
    called = set()
    while not club.table.offers("rematch"):
        if live(club).view().last_round:
            called.add(live(club).view().round_number)
        await club.wait(11)
        await club.step(members)
    ((rounds, took),) = club.query(
        "SELECT count(*), max(finished_at) - opened_at FROM rounds JOIN matches ON matches.id = match_id"
    )
    assert called == {rounds}
    assert 7 * 60 < took < 13 * 60
    assert club.query("SELECT winner_id IS NOT NULL, won_in_season FROM matches") == [(1, 1)]
    await members[0].press_table("rematch")
    assert (club.table.phase, club.table.view.minutes) == (Phase.LOBBY, 10)


@pytest.mark.short_deals
async def test_rounds_and_minutes_end_at_whichever_comes_first(club, snapshot):
    (ann,) = await club.lobby("Ann", computers=2, minutes=60, rounds=1)
    assert (club.table.view.options.rounds, club.table.view.minutes) == (1, 60)
    assert club.table == snapshot
    await ann.press_table("deal")
    await club.play_match([ann])
    assert club.query("SELECT count(*) FROM rounds") == [(1,)]


async def test_a_pause_and_a_restart_take_no_time_off_the_clock(club):
    (ann,) = await club.dealt("Ann", computers=2, minutes=10)
    ends_at = live(club).view().ends_at
    await club.wait(3600)
    assert live(club).view().ends_at is None
    await ann.slash("hand")
    assert live(club).view().ends_at == pytest.approx(ends_at + 3600, abs=5)
    await club.wait(40)
    await club.restart()
    assert live(club).view().ends_at == pytest.approx(ends_at + 3640, abs=5)
