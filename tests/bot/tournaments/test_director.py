"""Stages that run themselves, and what entrants and organisers can do to them."""

from dataclasses import replace

import pytest

from bot.durations import DAY, WEEK
from bot.refusals import Reason, Refusal
from bot.servers.store import Author
from bot.tables import decrees, lobby, seats, turns, waits
from bot.tables.states import Phase, Presence, Source
from bot.tournaments.bracket import Cancellation, Format, Progress, Status
from bot.tournaments.director import TOURNAMENTS_A_SERVER
from bot.tournaments.timing import READY_SECONDS
from bot.tournaments.views import Next, TableState
from engine.moves import PASS
from engine.players import Level
from engine.players.levels import choose_at_once
from engine.views import seat_view
from tests.bot.tournaments.conftest import GUILD, played_round


def points(service, number=0):
    return {seat.entrant.person_id: seat.points for seat in service.view.tables[number].seats}


def own_move(table):
    seat = table.round.position.to_act()[0]
    return turns.make_move(
        table, seat, choose_at_once(Level.EASY, seat_view(table.round, seat)), Source.PLAYER
    )


async def reason_against(attempt):
    with pytest.raises(Refusal) as refused:
        await attempt
    return refused.value.reason


async def test_a_night_starts_on_time_and_ends_in_trophies(service):
    await service.open(8, starts_at=service.now() + 600)
    await service.wait(601)
    assert service.announced == [(1, 0, True), (1, 1, True)]
    await service.play()
    assert (service.view.next, service.view.next_at) == (Next.NEXT_STAGE, service.now() + 60)
    await service.play_to_the_end()
    view, stored = service.view, service.store.tournaments
    assert (view.stage, [table.rounds for table in view.tables]) == (3, [3, 2])
    assert sum(entrant.points for entrant in view.standings) == 3 * 8 * 8
    champion, second, _ = view.podium
    assert await stored.trophies(champion.person_id) == (1, 0, 0, 1)
    assert [(past.entrants, past.champion) for past in await stored.past(GUILD, 5)] == [(8, champion.name)]
    await service.director.mark_announced(service.id)
    await service.restart()
    await service.disqualify(champion.person_id)
    assert await stored_champion(service) == second.name


async def stored_champion(service):
    return (await service.store.tournaments.past(GUILD, 1))[0].champion


async def test_a_weekly_night_with_too_few_comes_again_but_not_for_ever(service):
    start = service.now() + 600
    await service.open(2, starts_at=start, weekly=True)
    await service.wait(601)
    assert service.view.cancellation is Cancellation.TOO_FEW
    await service.restart()
    assert [view.next_at for view in service.director.open_in(GUILD)] == [start + WEEK]
    await service.wait(2 * WEEK, step=WEEK)
    assert not service.director.open_in(GUILD)


async def test_a_no_show_costs_one_turn_scores_nothing_and_is_dropped_until_they_return(service):
    await service.begun(4)
    live = service.table(0)
    await live.act(own_move)
    (sleeper,) = turns.awaited(live.table)
    live.shown(live.table.decision)
    await service.wait(31)
    assert live.table.player(sleeper.number).presence is Presence.AWAY
    await service.play()
    assert len(live.table.match.seating) == 4
    assert [person for person, scored in points(service).items() if not scored] == [sleeper.person.id]
    await service.wait(61)
    assert sleeper.person.id not in points(service)
    await service.do("sign_up", sleeper.person)
    await service.play()
    await service.wait(61)
    assert sleeper.person.id in points(service)


async def test_a_table_at_which_nobody_shows_ends_by_itself(service):
    await service.begun(3)
    live = service.table(0)
    while live.table.phase is not Phase.CLOSED:
        live.shown(live.table.decision)
        await service.wait(16)
    assert service.elapsed < 5 * 60
    await service.wait(61)
    assert (service.view.progress, service.view.podium) == (Progress.FINISHED, ())


async def test_at_the_cap_the_round_is_finished_and_counts_for_those_present(service):
    await service.begun(4)
    await service.do("withdraw", 4)
    await service.do("extend", -40 * 60 + 5)
    live = service.table(0)
    await live.act(lambda table: seats.attend(seats.attend(table, 1), 2))
    await service.wait(6)
    assert live.table.match.rounds_played == 1
    assert {person for person, scored in points(service).items() if not scored} == {3, 4}
    assert set(await service.store.database.read("SELECT person_id FROM placings WHERE absent")) == {
        (3,),
        (4,),
    }


async def test_a_pause_stops_tables_and_clocks_whatever_is_pressed(service):
    await service.begun(3)
    ends_at = service.view.next_at
    await service.do("pause")
    await service.restart(down_for=2 * DAY)
    live = service.table(0)
    await live.act(lambda table: seats.attend(table, 1))
    await service.wait(DAY)
    assert (live.table.paused, live.table.sources, waits.can_be_replaced(live.table)) == (True, (), False)
    with pytest.raises(Refusal, match=Reason.HELD.name):
        turns.play(live.table, 1, PASS, None)
    await service.do("resume")
    assert (service.view.next_at, live.view().deadline) == (ends_at + 3 * DAY, service.now() + 30)


async def test_the_disqualified_lose_their_seat_to_a_computer_at_once(service):
    await service.begun(4)
    live, cheat = service.table(0), await service.person(2)
    act = await service.disqualify(2)
    with pytest.raises(Refusal, match=Reason.REMOVED.name):
        seats.join(live.table, cheat)
    await service.reinstate(*act)
    assert live.table.member(2).is_present
    await service.disqualify(2)
    await live.act(played_round)
    assert decrees.next_president(live.table) is None
    await service.play()
    assert (points(service)[2], service.view.standings[-1].status) == (0, Status.DISQUALIFIED)
    with pytest.raises(Refusal):
        lobby.rematch_setup(live.table, 1)


async def test_a_replay_replaces_a_running_or_finished_table_in_its_thread(service):
    await service.begun(8)
    running, finished = service.table(0), service.table(1)
    await service.play(finished)
    for number, old in enumerate((running, finished)):
        await service.do("replay", number)
        new = service.table(number).table
        assert (old.table.phase, new.channel_id, new.round_number) == (Phase.CLOSED, old.table.channel_id, 1)
    assert not any(entrant.points for entrant in service.view.standings)
    await service.do("cancel")
    assert not list(service.registry)


async def test_a_league_table_begins_when_all_are_ready_and_closing_scores_the_rest(service):
    await service.begun(8, Format.LEAGUE, when_ready=True, stage_days=3)
    closes_at, (first, *others), (keen, *_) = service.view.next_at, points(service, 0), points(service, 1)
    for person in (first, keen):
        await service.do("ready", person, True)
    await service.wait(READY_SECONDS + 1)
    for person in others:
        await service.do("ready", person, True)
    assert service.view.tables[0].state is TableState.AWAITING_READY
    await service.do("ready", first, True)
    assert service.announced == [(1, 0, False), (1, 1, False), (1, 0, True)]
    await service.play()
    await service.wait(closes_at - service.now() + 1)
    assert {person: scored for person, scored in points(service, 1).items() if scored} == {keen: 8}
    await service.wait(61)
    assert (service.view.stage, len(points(service))) == (2, 5)


async def test_a_slow_league_keeps_its_days_however_early_a_stage_ends(service):
    await service.begun(3, Format.LEAGUE)
    assert service.table(0).table.is_slow
    await service.play()
    assert (service.view.next, service.view.next_at) == (Next.NEXT_STAGE, service.now() + WEEK)


async def test_nobody_is_called_slow_at_the_first_turn_of_a_one_day_league(service):
    await service.begun(3, Format.LEAGUE, stage_days=1)
    view = service.table(0).view()
    assert view.deadline - service.now() < view.turn_seconds
    assert not view.short_turn


@pytest.mark.parametrize(("spare_seconds", "warned"), [(90, True), (0, False)])
async def test_a_player_is_warned_only_if_another_timeout_would_count(service, spare_seconds, warned):
    await service.begun(3)
    live = service.table(0)
    (late,) = turns.awaited(live.table)
    await live.act(lambda table: table.with_player(late.number, timeouts=1, spare_seconds=spare_seconds))
    assert live.view().awaited[0].warned is warned
    assert (
        seats.count_timeout(live.table, live.table.player(late.number)).player(late.number).timeouts == 2
    ) is warned


async def test_nobody_enters_two_at_one_time_and_a_server_has_only_so_many(service):
    await service.open(3, starts_at=service.now() + DAY)
    plan, person = service.view.plan, await service.person(1)

    async def enter(**changes):
        await service.director.sign_up(
            GUILD, (await service.director.create(replace(plan, **changes))).id, person
        )

    assert await reason_against(enter(starts_at=plan.starts_at + 300)) is Reason.CLASH
    await enter(starts_at=plan.starts_at + DAY)
    for _ in range(TOURNAMENTS_A_SERVER - 3):
        await enter(format=Format.LEAGUE)
    assert await reason_against(enter()) is Reason.TOO_MANY_TOURNAMENTS
    assert await reason_against(service.director.begin(GUILD + 1, service.id)) is Reason.NO_SUCH_TOURNAMENT


async def test_an_entry_is_exported_forgotten_and_purged(service):
    await service.begun(4, Format.KNOCKOUT)
    privacy = service.store.privacy
    await privacy.forget(2, 0)
    await service.director.forget(2)
    await service.play()
    assert [(e.name, e.points) for e in service.view.standings if e.user_id is None] == [("", 0)]
    exported = await privacy.export(1)
    ((entered,), (organised,)) = exported["tournaments_entered"], exported["tournaments_organised"]
    assert (entered["points"], entered["rating_at_sign_up"], organised["name"]) == (
        points(service)[1],
        1000,
        "Friday",
    )
    await privacy.purge(GUILD)
    for table in ("tournaments", "entrants", "fixtures"):
        assert not await service.store.database.read(f"SELECT * FROM {table}")


@pytest.mark.parametrize("teasing", [True, False])
async def test_a_tournaments_tables_follow_the_servers_teasing(service, teasing):
    await service.open(8)
    await service.store.servers.change(Author(GUILD, 1, 0), lambda settings: settings.but(teasing=teasing))
    await service.do("begin")
    assert [live.table.teasing for live in service.registry] == [teasing, teasing]
