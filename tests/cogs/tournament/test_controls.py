"""An organiser's controls, an entrant's comings and goings, and the prize."""

from bot.refusals import Reason
from bot.tables.states import Ending, Source
from bot.tournaments.bracket import Progress, Status
from bot.tournaments.views import Next
from tests.club import Member
from tests.cogs.moderation.test_moderation import WEEK, bar
from tests.cogs.tournament.hall import finishing_order, points_posts, posts
from tests.seen import readable, refusal

THREE = ("Ann", "Ben", "Cy")


async def test_a_pause_stops_every_clock(club, hall, snapshot):
    await hall.begin(*THREE)
    (table,) = hall.tables
    await hall.organise("pause_tournament")
    await club.wait(3600)
    assert hall.live.view.paused
    assert [hall.live, table.table] == snapshot
    assert table.table.paused
    assert await hall.members[THREE[0]].slash("games") == snapshot
    await hall.organise("pause_tournament", "extend_tournament")
    ends = hall.live.view.next_at
    assert abs(ends - club.env.now().timestamp() - 45 * 60) < 5
    assert Source.TIMEOUT not in table.table.view.sources


async def test_a_table_is_replayed_once_however_often_that_is_pressed(hall, snapshot):
    await hall.begin(*THREE)
    (table,) = hall.tables
    await hall.end_stage()
    await hall.organise("ask_to_replay")
    asked = await hall.organiser.pick("pick_replay", "1 0 0")
    await hall.organiser.press("replay_table")
    assert [(each.round_number, each.replays) for each in hall.live.view.tables] == [(1, 1)]
    assert hall.live == snapshot
    assert dict(await hall.standings()) == dict.fromkeys(THREE, 0)
    assert refusal(await hall.organiser.press_stale("replay_table", asked)) == snapshot
    assert [call.given.table.replays for call in posts(table, "call_screen")] == [0, 1]


async def test_an_ended_stage_scores_no_sleeper_and_tells_every_table_of_the_next(club, hall, snapshot):
    await hall.begin(*THREE, "Dee", "Eli", "Fay")
    tables = hall.tables
    for table in tables:
        await hall.sit(table, absent=["Cy"])
    await club.restart()
    await hall.organise("ask_to_end_stage", "end_stage")
    assert [name for name, points in await hall.standings() if not points] == ["Cy"]
    assert [points_posts(table)[0].view.next for table in tables] == [Next.NEXT_STAGE] * 2
    assert points_posts(tables[0]) == snapshot
    assert (await hall.members["Cy"].press("my_table", hall.live)).offers("sign_up")


async def test_a_barred_member_cannot_sign_up_until_the_bar_ends(club, hall):
    await hall.post("Ann")
    troll = hall.members["Troll"] = club.member("Troll")
    await bar(club.member("Mod", manage_messages=True), troll, "604800")
    assert (await troll.press("sign_up", hall.live)).refusal == "require_not_barred"
    assert hall.entrants == 1
    await club.wait(WEEK)
    await troll.press("sign_up", hall.live)
    assert hall.entrants == 2


async def test_calling_it_off_closes_its_tables(hall, snapshot):
    ann, *_ = await hall.begin(*THREE)
    (table,), running = hall.tables, hall.live
    await hall.organise("ask_to_cancel", "cancel_tournament")
    assert hall.live.view.progress is Progress.CANCELLED
    assert table.table.view.ending is Ending.STOPPED
    assert hall.live == snapshot
    assert (await ann.press_stale("sign_up", running)).refusal is Reason.TOURNAMENT_OVER


async def test_a_leaver_finds_the_way_back_and_a_stranger_finds_no_seat(club, hall, snapshot):
    await hall.begin(*THREE)
    (table,) = hall.tables
    player = next(member for member in hall.called(table) if member.name in table.table.awaited)
    assert (await player.press("tournament_hand", table.mentions[0])).my_turn
    await player.press_table("leave")
    await player.press("confirm_leave")
    assert (await player.press_table("hand")).given.left_table
    assert player.hand == snapshot
    await player.press("sign_up")
    assert (await player.press("tournament_hand")).holds_cards

    await player.press_table("my_table")
    assert await player.press("withdraw") == snapshot
    assert (await player.press("confirm_withdraw")).view.of_user(player.id).status is not Status.IN
    assert player.hand == snapshot

    stranger = Member(table, club.member("Dee").actor)
    assert (await stranger.press_table("hand")).offers("react_apart")
    assert (await stranger.press("my_table")).drawn_by("entrant_screen")
    for action in ("leave", "my_table"):
        assert (await stranger.press_table(action)).drawn_by("entrant_screen")
        assert not stranger.hand.cards


async def test_the_champions_role_follows_the_podium_even_after_the_end(club, hall):
    role = await hall.choose_role("champion_role")
    await hall.begin(*THREE, format="knockout")
    (table,) = hall.tables
    await hall.end_stage()
    first, second, _third = finishing_order(table)
    assert [role.mention in seen for seen in posts(club, "champion_screen")] == [True]
    assert hall.holds(first, role)

    await club.restart()
    await hall.disqualify(first)
    assert hall.podium[0] == second
    assert (hall.holds(first, role), hall.holds(second, role)) == (False, True)
    await hall.disqualify(first)
    assert hall.podium[0] == first
    assert (hall.holds(first, role), hall.holds(second, role)) == (True, False)


async def test_a_prize_that_cannot_be_given_is_named_before_the_start(hall, snapshot):
    await hall.choose_role("champion_role")
    await hall.take_from_bot("manage_roles")
    await hall.post()
    (warning,) = hall.organiser.hand.given.warnings
    assert readable(warning) == snapshot
