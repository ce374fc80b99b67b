"""Kills, outages, lost tables and missing threads."""

import asyncio
from random import Random

from bot.durations import DAY
from bot.refusals import Reason
from bot.servers.settings import DecreeRights
from bot.tables import lobby, seats
from bot.tables.store import Place
from bot.tournaments.bracket import Cancellation, Format
from bot.tournaments.views import TableState
from engine.options import PRESETS
from tests.bot.tournaments.conftest import CHANNEL, GUILD, played_round


def channels(service):
    return [table.channel_id for table in service.view.tables]


async def test_kills_around_every_draw_and_result_open_and_count_each_table_once(service):
    rng = Random(1)

    async def kill_soon():
        for _ in range(3):
            await asyncio.sleep(rng.uniform(0, 0.004))
            await service.kill()
            await service.start()
        await service.settle()

    await service.open(13)
    await service.director.begin(GUILD, service.id)
    while not service.view.over:
        await kill_soon()
        assert len(list(service.registry)) == 3
        await service.play(settle=False)
        await service.kill()
        await service.start()
        await service.settle()
        service.elapsed += 61
    assert await service.store.database.read("SELECT count(*) FROM matches") == [(4 * 3,)]
    assert sum(entrant.points for entrant in service.view.standings) == 4 * 13 * 8


async def test_an_outage_neither_caps_a_stage_nor_starts_a_night_that_is_long_past(service):
    await service.begun(3)
    late = await service.director.create(service.view.plan)
    await service.restart(down_for=DAY)
    assert (service.view.tables[0].state, service.view.next_at) == (TableState.PLAYING, service.now() + 300)
    await service.director.cancel(GUILD, late.id)
    await service.open(3, starts_at=service.now() + DAY)
    await service.restart(down_for=2 * DAY)
    assert service.view.cancellation is Cancellation.MISSED


async def test_another_process_s_tournament_is_left_alone(service):
    await service.begun(3)
    await service.kill()
    await service.start(serves=lambda guild_id: False)
    assert service.view is None


async def lose_table(service):
    await service.store.database.write(
        "UPDATE matches SET state = '{' WHERE status = 'open' AND id = ?", service.table(0).table.id
    )
    await service.restart()


async def test_a_table_that_cannot_be_read_is_replayed_but_not_for_ever(service, caplog):
    await service.begun(3)
    (thread,) = channels(service)
    await service.table(0).act(played_round)
    await lose_table(service)
    assert service.table(0).table.channel_id == thread
    for _ in range(2):
        await lose_table(service)
    caplog.clear()
    assert [entrant.points for entrant in service.view.standings] == [8, 8, 8]
    assert await service.store.database.read("SELECT min(struck_out) FROM matches") == [(1,)]


async def test_a_knockout_table_that_is_never_played_sends_on_its_seeds(service, caplog):
    await service.begun(8, Format.KNOCKOUT)
    first, second, third, _ = (seat.entrant.person_id for seat in service.view.tables[0].seats)
    await service.do("withdraw", first)
    for _ in range(3):
        await lose_table(service)
    caplog.clear()
    assert [seat.entrant.person_id for seat in service.view.tables[0].seats if seat.goes_on] == [
        second,
        third,
    ]


async def test_a_table_whose_thread_keeps_being_deleted_is_finished_by_computers(service):
    await service.begun(3)
    await service.table(0).act(lambda table: seats.attend(table, 1))
    for _ in range(3):
        await service.table(0).close_unshown()
        await service.restart()
    assert await service.store.database.read("SELECT match_id, number FROM rounds") == [(1, 1)]
    assert [entrant.points for entrant in service.view.standings] == [14, 0, 0]


async def test_without_threads_tables_use_earlier_ones_or_take_turns_in_the_channel(service):
    service.trouble = Reason.NO_THREAD_PERMISSION
    await service.begun(12)
    assert channels(service) == [CHANNEL, None, None]
    await service.play()
    assert channels(service) == [CHANNEL, CHANNEL, None]
    service.trouble = None
    await service.wait(31)
    thread = channels(service)[2]
    await service.play()
    service.trouble = Reason.THREAD_LIMIT
    await service.wait(61)
    assert channels(service) == [thread, CHANNEL, None]
    service.trouble = Reason.CHANNEL_GONE
    await service.wait(31)
    assert (service.view.cancellation, list(service.registry)) == (Cancellation.CHANNEL_GONE, [])


async def test_with_nowhere_to_play_it_pauses_and_crowns_nobody(service):
    service.trouble = Reason.DISCORD_UNREACHABLE
    await service.begun(3, Format.KNOCKOUT)
    await service.wait(60 * 60 + 1)
    assert service.view.paused
    service.trouble = None
    await service.do("resume")
    await service.wait(31)
    await service.play()
    assert len(service.view.podium) == 3


async def test_a_table_opened_in_a_league_s_thread_gives_it_up(service):
    await service.begun(3, Format.LEAGUE, when_ready=True)
    setup = lobby.Setup("president", "", PRESETS["president"], 60, DecreeRights())
    await service.registry.open(Place(GUILD, *channels(service)), await service.person(9), setup)
    for person in (1, 2, 3):
        await service.do("ready", person, True)
    assert list(service.registry) == [service.table(0)]


async def test_a_damaged_tournament_stops_its_tables_and_nothing_else(service, caplog):
    await service.begun(3)
    await service.store.database.write("UPDATE tournaments SET state = '{}'")
    await service.restart()
    assert "Tournament 1 is set aside" in caplog.text
    caplog.clear()
    assert (service.view, list(service.registry)) == (None, [])
