"""Nobody wins a tournament by their powers, and its points, trophies, roles and boards are one result."""

import pytest

from bot.moderation.acts import Act, Kind
from bot.refusals import Reason
from bot.text.refusals import concession_warning
from tests.club import Member
from tests.cogs.boards.test_boards import assert_rebuild_changes_nothing
from tests.cogs.speakers import be_forgotten, choose, tap
from tests.cogs.tournament.hall import Hall, champion, final_of_three, podiums, points_posts, rounds_in_order
from tests.seen import refusal
from tests.standin.tournament_audit import TournamentAudit

pytestmark = pytest.mark.short_deals
DAY = 86400
WINS = """SELECT people.name, score FROM scores JOIN boards ON boards.id = board_id
          JOIN people ON people.id = person_id WHERE boards.name = 'wins' AND season AND score"""
RATED = "SELECT DISTINCT name FROM rating_history JOIN people ON id = person_id ORDER BY name"


def log(club):
    sql = """SELECT kind, name, reason, played FROM acts LEFT JOIN people ON people.id = moderator_id
             ORDER BY acts.id"""
    return club.query(sql)


async def bar(moderator, member, seconds=0):
    await moderator.press_id(f"moderate:bar:{member.id}:0:{seconds}", typed="cheated")


async def undo_latest(moderator):
    await moderator.press_id("moderation_log:0")
    await tap(moderator, "ask_why_undo")
    await moderator.submit(text="my mistake")


async def remove(moderator, name):
    await moderator.press_table("rules")
    await moderator.press("host_controls")
    await moderator.pick("remove_player", name)
    await moderator.submit(text="because")


async def ready_league(club):
    hall = Hall(club)
    await hall.post("Ann", "Ben", "Cy", format="league")
    await choose(hall.organiser, "plan_league", "ready")
    await hall.press_begin()
    return hall


async def press_ready(hall, *names):
    (table,) = hall.tables
    call = next(seen for seen in table.public if seen.offers("tournament_ready"))
    for name in names:
        await Member(table, hall.members[name].actor).press("tournament_ready", call)


@pytest.fixture
def eve(club):
    return club.member("Eve", manage_messages=True)


async def test_moderator_removes_rivals_and_wins_tournament_is_not_possible(club, snapshot):
    hall, table, (mo, ann, ben) = await final_of_three(club, manage_messages=True)
    await rounds_in_order(table, (ann, ben, mo), 2)
    for rival in ("Ann", "Ben"):
        await remove(mo, rival)
    assert (await mo.press_id("host_controls:1")) == snapshot
    await mo.press_table("hand")
    await hall.play_until([mo], lambda: club.query("SELECT progress FROM tournaments") != [("running",)])
    assert champion(club) is None
    assert club.query(WINS) == []
    assert hall.podium == []
    assert hall.live == snapshot
    rulings = await hall.members["Ann"].press("rulings", hall.live)
    assert rulings.shows("Ben", "because", "Ann", "because")
    assert rulings == snapshot


async def test_moderator_stops_own_losing_final_and_it_counts(club):
    _hall, table, (mo, ann, ben) = await final_of_three(club, manage_messages=True)
    await rounds_in_order(table, (ann, ben, mo), 2)
    assert concession_warning(tournament=True) in await mo.slash("stop")
    assert log(club) == []
    await mo.press("overrule")
    await mo.submit(text="bored")
    assert log(club) == [("stop", "Mo", "bored", 1)]
    assert club.query(
        "SELECT max(match_id), max(number), sum(absent) FROM rounds JOIN placings ON round_id = id"
    ) == [(1, 3, 0)]
    assert champion(club) in ("Ann", "Ben")
    assert "bored" in await ann.press("rulings", podiums(table)[0])


async def test_playing_organiser_crowns_themselves_is_not_possible_and_undoing_restores_the_champion(club):
    hall, table, (mo, ann, ben) = await final_of_three(club, manage_events=True)
    role = await hall.choose_role("champion_role")
    await rounds_in_order(table, (ann, ben, mo), 3)
    assert hall.holds("Ann", role)
    olga, hall.organiser = hall.organiser, hall.members["Mo"]
    await hall.organise()
    assert concession_warning(tournament=True) in await hall.organiser.pick("pick_entrant", ann.actor)
    for rival in ("Ann", "Ben"):
        await hall.disqualify(rival)
    assert log(club) == [("disqualify", "Mo", "because", 1)] * 2
    assert champion(club) is None
    assert not any(hall.holds(name, role) for name in hall.members)
    hall.organiser = olga
    await hall.disqualify("Ann")
    assert champion(club) == "Ann"
    assert [name for name in hall.members if hall.holds(name, role)] == ["Ann"]


async def test_an_organiser_who_clears_the_field_and_only_then_enters_cannot_win(club, snapshot):
    hall = Hall(club)
    await hall.post("Star", "Ann", "Ben", format="knockout")
    await hall.disqualify("Star")
    hall.members["Olga"] = hall.organiser
    await hall.sign_up("Olga")
    assert hall.organiser.hand.view.of_user(hall.organiser.id).conceded
    assert hall.organiser.hand == snapshot
    await hall.press_begin()
    (table,) = hall.tables
    ann, ben, olga = await hall.sit(table)
    await rounds_in_order(table, (olga, ann, ben), 3)
    assert champion(club) == "Ann"


async def test_a_leading_organiser_who_ends_the_final_early_wins_neither_it_nor_its_match(club):
    hall, table, (mo, ann, ben) = await final_of_three(club, manage_events=True)
    await rounds_in_order(table, (mo, ann, ben), 2)
    hall.organiser = hall.members["Mo"]
    assert concession_warning(tournament=True) in await hall.organise("ask_to_end_stage")
    await hall.organiser.press("end_stage")
    assert champion(club) in ("Ann", "Ben")
    assert club.query(WINS) == [(champion(club), 1)]


async def test_only_a_manager_replays_their_own_table(club, snapshot):
    hall, _table, _players = await final_of_three(club, manage_events=True)
    hall.organiser = hall.members["Mo"]
    await hall.organise("ask_to_replay")
    assert refusal(await hall.organiser.pick("pick_replay", "1 0 0")) == snapshot
    assert log(club) == []


async def test_calling_it_off_is_logged_and_the_round_in_play_counts(club):
    hall, _table, _players = await final_of_three(club)
    await hall.organise("ask_to_cancel", "cancel_tournament")
    await hall.organiser.submit(text="fire drill")
    assert log(club) == [("call_off", "Olga", "fire drill", 0)]
    assert club.query(
        "SELECT count(*), max(winner_id) FROM rounds JOIN matches ON matches.id = match_id"
    ) == [(1, None)]


async def test_a_moderator_who_bars_a_rival_at_another_table_is_warned_and_cannot_win(club):
    hall = Hall(club)
    mo = hall.members["Mo"] = club.member("Mo", manage_messages=True)
    await hall.begin("Mo", "Ann", "Ben", "Cy", "Dee", "Fay", format="knockout")
    await mo.press_id(f"ask_why:bar:{hall.members['Ann'].id}:0:0")
    assert concession_warning(tournament=True) in str(mo.result.modal)
    await mo.submit(text="rude")
    assert (await mo.press("my_table", hall.live)).view.of_user(mo.id).conceded


async def test_league_leader_vetoes_the_rest_and_scores_nothing(club):
    hall = await ready_league(club)
    await press_ready(hall, "Ann")
    for _ in range(2):
        await club.wait(DAY)
        await press_ready(hall, "Ben", "Cy")
    await club.wait(DAY)
    await press_ready(hall, "Ben", "Ann")
    await hall.members["Ann"].press("my_table", hall.live)
    await hall.members["Ann"].press("tournament_ready")  # Being ready for a moment is no better.
    await club.wait(4 * DAY + 10)
    assert await hall.standings() == [("Ben", 8), ("Cy", 8), ("Ann", 0)]


async def test_lapsed_ready_is_shown_as_ready_only_until_it_lapses(club):
    hall = await ready_league(club)
    await press_ready(hall, "Ann")
    await club.wait(1200)
    await press_ready(hall, "Ben")
    assert hall.ready == 2
    await club.restart()
    await club.wait(610)
    assert hall.ready == 1
    assert (await hall.members["Ann"].press("my_table", hall.live)).offers("tournament_ready")


async def test_a_table_that_is_ready_at_the_last_minute_still_gets_its_match(club):
    hall = await ready_league(club)
    await club.wait(7 * DAY - 20)
    await press_ready(hall, "Ann", "Ben", "Cy")
    (table,) = hall.tables
    await rounds_in_order(table, await hall.sit(table), 4)
    assert await hall.standings() == [("Ann", 14), ("Ben", 8), ("Cy", 2)]


@pytest.mark.short_deals(cards=32)
async def test_staller_cuts_the_final_short_only_for_their_own_turns(club):
    hall = Hall(club)
    await hall.begin("Slow", "Ann", "Ben", "Cy", format="knockout")
    (table,) = hall.tables
    players, live = await hall.sit(table), club.env.bot.services.registry.in_channel(table.channel.id)
    limits = {member.name: [] for member in players}
    while live.table.phase.value != "closed":
        if live.table.phase.value != "playing":
            await club.wait(15)
            continue
        member = next(m for m in players if m.id == live.view().awaited[0].user_id)
        limits[member.name].append(limit := live.view().deadline - club.env.now().timestamp())
        assert member.hand.table.short_turn == (limit < 29)
        await club.wait(limit - 1 if member.name == "Slow" else 6)
        await member.play_simply()
    assert round(min(limits.pop("Slow"))) == 16
    assert min(min(own) for own in limits.values()) >= 29
    assert club.query("SELECT count(*) FROM rounds WHERE record NOT LIKE '%computer%'") == [(3,)]


async def test_one_late_press_earns_a_sleeper_nothing_but_keeps_them_in(club):
    hall = Hall(club)
    await hall.begin("Ann", "Ben", "Zed")
    (table,) = hall.tables
    players = await hall.sit(table, absent=["Zed"])
    await hall.play_until(players, lambda: club.query("SELECT 1 FROM rounds"))
    await club.wait(15)
    await hall.end_stage()
    assert dict(await hall.standings())["Zed"] == 0
    await club.wait(60)
    assert "Zed" in [member.name for member in hall.called(hall.tables[0])]


async def test_a_tables_podium_and_its_points_put_an_absent_seat_in_the_same_place(club):
    hall = Hall(club)
    await hall.begin("Ann", "Ben", "Cy", "Dee")
    (table,) = hall.tables
    ann, *rest = players = await hall.sit(table)
    await rounds_in_order(table, players, 1)
    await ann.slash("leave")
    await ann.press("confirm_leave")
    await hall.play_until(rest, lambda: podiums(table))
    podium = podiums(table)[0].standings
    assert podium[-1] == "Ann"
    assert await hall.standings() == list(zip(podium, (14, 10, 6, 0), strict=True))


async def test_unplayed_table_is_not_rated(club):
    hall = Hall(club)
    await hall.begin("Ann", "Ben", "Cy", "Dee")
    await club.wait(400)
    assert club.query("SELECT count(*) FROM rounds") == [(2,)]
    assert club.query("SELECT * FROM scores") == club.query("SELECT * FROM careers") == []


async def test_a_no_show_is_told_of_the_one_timeout_that_made_them_away(club, snapshot):
    hall = Hall(club)
    await hall.begin("Ann", "Ben", "Zed")
    (table,) = hall.tables
    await hall.play_until(await hall.sit(table, absent=["Zed"]), lambda: "so a computer" in table.table)
    assert [line for line in table.table.text.splitlines() if "⏰" in line] == snapshot


async def test_a_no_show_is_not_rated_beside_those_who_came(club):
    hall = Hall(club)
    await hall.begin("Ann", "Ben", "Zed")
    (table,) = hall.tables
    await hall.play_until(await hall.sit(table, absent=["Zed"]), lambda: points_posts(table))
    assert club.query(RATED) == [("Ann",), ("Ben",)]
    await assert_rebuild_changes_nothing(club)


@pytest.mark.parametrize("played", [1, 2])
async def test_struck_out_table_stays_on_the_boards_no_more_than_a_void_one(club, played):
    hall = Hall(club)
    await hall.begin("Ann", "Ben", "Cy")
    (table,) = hall.tables
    await rounds_in_order(table, await hall.sit(table), played)
    await hall.organise("ask_to_replay")
    await hall.organiser.pick("pick_replay", "1 0 0")
    await hall.organiser.press("replay_table")
    await hall.organiser.submit(text="lag")
    assert club.query(RATED) == club.query(WINS) == []
    await rounds_in_order(table, (await hall.sit(table))[::-1], 2)
    assert club.query(WINS) == [("Cy", 1)]
    assert log(club) == [("replay", "Olga", "lag", 0)]
    assert [past.struck_out for past in (await hall.members["Ann"].slash("history")).given.page.matches] == [
        False,
        True,
    ]
    await assert_rebuild_changes_nothing(club)


@pytest.mark.parametrize("restart", [False, True])
async def test_void_leaves_the_champion_no_trophy_or_role_until_it_is_undone(club, eve, restart, snapshot):
    hall, table, players = await final_of_three(club)
    role = await hall.choose_role("champion_role")
    await rounds_in_order(table, players, 3)
    if restart:
        await club.restart()
    await eve.press_id("moderate:void:0:1:0", typed="cheated")
    assert (champion(club), hall.holds("Mo", role)) == (None, False)
    assert hall.live.view.final_is_void
    assert hall.live == snapshot
    await undo_latest(eve)
    assert (champion(club), hall.holds("Mo", role)) == ("Mo", True)
    assert hall.podium[0] == "Mo"


async def test_a_void_that_a_kill_cut_short_takes_the_trophy_at_the_start(club):
    hall, table, players = await final_of_three(club)
    role = await hall.choose_role("champion_role")
    await rounds_in_order(table, players, 3)
    act = Act(club.guild.id, Kind.VOID, None, 0, "", match_id=1, tournament_id=1)
    await club.env.bot.services.store.moderation.record(act)
    await club.restart()
    assert (champion(club), hall.holds("Mo", role)) == (None, False)


async def test_a_barred_leader_is_not_crowned_when_the_bar_runs_out_but_is_when_it_is_undone(club, eve):
    hall, table, (mo, ann, ben) = await final_of_three(club)
    await rounds_in_order(table, (mo, ann, ben), 3)
    await hall.organiser.slash("tournament", name="Night")
    for name in ("Mo", "Ann", "Ben"):
        await hall.sign_up(name)
    await hall.press_begin()
    for stage in range(3):
        (table,) = hall.tables
        players = sorted(await hall.sit(table), key=lambda member: member.name != "Mo")
        if stage == 2:
            await bar(eve, mo, seconds=3600)
            await hall.end_stage(absent=["Mo"])
        else:
            await rounds_in_order(table, players, 2)
            await club.wait(60)
    assert (champion(club, 1), champion(club, 2)) == ("Mo", "Ann")
    await club.wait(1800)
    await undo_latest(eve)
    assert dict(await hall.standings())["Mo"] == 28
    assert not any(entrant.barred for entrant in hall.organiser.hand.view.standings)


async def test_undoing_a_bar_gives_back_a_sign_up_and_a_seat_with_nothing_missed(club, eve):
    hall = Hall(club)
    ann, _ben, _cy = await hall.post("Ann", "Ben", "Cy")
    await bar(eve, ann)
    assert hall.entrants == 2
    await undo_latest(eve)
    assert hall.entrants == 3
    await hall.press_begin()
    (table,) = hall.tables
    players = await hall.sit(table)
    await bar(eve, ann)
    await hall.play_until(players[1:], lambda: club.query("SELECT 1 FROM rounds"))
    await undo_latest(eve)
    await club.wait(15)
    await rounds_in_order(table, await hall.sit(table), 1)
    assert dict(await hall.standings())["Ann"] > 0


async def test_being_forgotten_lifts_no_disqualification_and_the_end_erases_the_id(club):
    hall = Hall(club)
    troll, *_ = await hall.post("Troll", "Ann")
    await hall.disqualify("Troll")
    await be_forgotten(troll)
    assert (await troll.press("sign_up", hall.live)).refusal is Reason.DISQUALIFIED
    assert club.query("SELECT name FROM people WHERE user_id = ?", troll.id) == []
    await hall.organise("organise", "ask_to_cancel", "cancel_tournament")
    assert club.query("SELECT * FROM sanctions") == []


async def test_deleting_a_thread_moves_its_table_as_it_stood(club):
    hall, table, (mo, ann, ben) = await final_of_three(club)
    await rounds_in_order(table, (ann, ben, mo), 2)
    before = club.query("SELECT json_extract(state, '$.round') FROM matches")
    club.env.backend.delete_channel(table.channel.id)
    await club.wait(5)
    (moved,) = hall.tables
    assert moved.channel.id != table.channel.id
    assert club.query("SELECT json_extract(state, '$.round') FROM matches") == before
    mo, ann, ben = await hall.sit(moved)
    await rounds_in_order(moved, (mo, ben, ann), 1)
    assert club.query("SELECT match_id, number FROM rounds") == [(1, 1), (1, 2), (1, 3)]
    assert podiums(moved)[0].winner == champion(club)


async def test_a_role_that_could_not_be_taken_from_someone_forgotten_is_taken_later(club):
    hall, table, players = await final_of_three(club)
    role = await hall.choose_role("champion_role")
    await rounds_in_order(table, players, 3)
    club.env.inject_error("DELETE", "/guilds/*", status=403, code=50013, times=2)
    await be_forgotten(players[0])
    await club.restart()
    assert hall.holds("Mo", role)
    await club.wait(3600)
    assert not hall.holds("Mo", role)
    assert club.query("SELECT * FROM roles_to_take") == []


async def test_a_stored_result_is_what_its_rounds_give(club):
    hall, audit = Hall(club), TournamentAudit()
    await hall.begin("Ann", "Ben", "Cy")
    (table,) = hall.tables
    await hall.play_until(await hall.sit(table), lambda: points_posts(table))
    audit.check(club.settings.database)
    assert (audit.results, audit.faults) == (1, [])
