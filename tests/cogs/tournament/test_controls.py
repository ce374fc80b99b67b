"""An organiser's controls, an entrant's comings and goings, and the prize."""

from tests.club import Member
from tests.cogs.moderation.test_moderation import WEEK, bar
from tests.cogs.tournament.hall import finishing_order, said

THREE = ("Ann", "Ben", "Cy")


async def test_a_pause_stops_every_clock(club, hall):
    await hall.begin(*THREE)
    (table,) = hall.tables
    await hall.organise("Pause")
    await club.wait(3600)
    assert "Paused" in hall.live
    assert "Paused" in table.table
    assert "until the organiser resumes" in await hall.members[THREE[0]].slash("games")
    await hall.organise("Resume", "Add 5 minutes")
    ends = int(hall.live.text.split("Ends <t:")[1].split(":")[0])
    assert abs(ends - club.env.now().timestamp() - 45 * 60) < 5
    assert "ran out of time" not in table.table


async def test_a_table_is_replayed_once_however_often_that_is_pressed(hall):
    await hall.begin(*THREE)
    (table,) = hall.tables
    await hall.end_stage()
    await hall.organise("Replay a table")
    asked = await hall.organiser.pick("Table", "Table 1")
    await hall.organiser.press("Deal again")
    assert "round 1 of 2 · replay" in hall.live
    assert dict(await hall.standings()) == dict.fromkeys(THREE, 0)
    assert "replayed already" in await hall.organiser.press_stale("Deal again", asked)
    assert len(said(table, "dealt again")) == 1


async def test_an_ended_stage_scores_no_sleeper_and_tells_every_table_of_the_next(club, hall):
    await hall.begin(*THREE, "Dee", "Eli", "Fay")
    tables = hall.tables
    for table in tables:
        await hall.sit(table, absent=["Cy"])
    await club.restart()
    await hall.organise("End the stage", "End the stage")
    assert [name for name, points in await hall.standings() if not points] == ["Cy"]
    assert all("Stage 2 starts" in said(table, "Tournament points")[0] for table in tables)
    assert "Come back" in (await hall.members["Cy"].press("My table", hall.live)).labels


async def test_a_barred_member_cannot_sign_up_until_the_bar_ends(club, hall):
    await hall.post("Ann")
    troll = hall.members["Troll"] = club.member("Troll")
    await bar(club.member("Mod", manage_messages=True), troll, "For a week")
    assert "barred" in await troll.press("Sign up", hall.live)
    assert "1 signed up" in hall.live
    await club.wait(WEEK)
    assert "You are in" in await troll.press("Sign up", hall.live)


async def test_calling_it_off_closes_its_tables(hall):
    ann, *_ = await hall.begin(*THREE)
    (table,), running = hall.tables, hall.live
    await hall.organise("Call it off", "Call it off")
    assert "An organiser cancelled it." in hall.live
    assert "stopped" in table.table
    assert "is over" in await ann.press_stale("Sign up", running)


async def test_a_leaver_finds_the_way_back_and_a_stranger_finds_no_seat(club, hall):
    await hall.begin(*THREE)
    (table,) = hall.tables
    player = next(member for member in hall.called(table) if f"**{member.name}** leads" in table.table)
    assert "Your turn" in await player.press("My hand", table.mentions[0])
    await player.press_table("Leave")
    await player.press("Leave")
    assert "You left your table" in await player.press_table("My hand")
    await player.press("Come back")
    assert "Choose cards" in (await player.press("My hand")).labels or "Cards left" in player.hand

    await player.press_table("Tournament")
    assert "scores nothing" in await player.press("Withdraw")
    assert "not being seated" in await player.press("Withdraw")

    stranger = Member(table, club.member("Dee").actor)
    for label in ("My hand", "Leave", "Tournament"):
        assert "You are not signed up" in await stranger.press_table(label)


async def test_the_champions_role_follows_the_podium_even_after_the_end(club, hall):
    role = await hall.choose_role("champion_role")
    await hall.begin(*THREE, format="knockout")
    (table,) = hall.tables
    await hall.end_stage()
    first, second, _third = finishing_order(table)
    assert said(club, f"The prize is the <@&{role.id}> role.")
    assert hall.holds(first, role)

    await club.restart()
    await hall.disqualify(first)
    assert f"{second} is the champion!" in hall.live
    assert (hall.holds(first, role), hall.holds(second, role)) == (False, True)
    await hall.disqualify(first, "Reinstate")
    assert f"{first} is the champion!" in hall.live
    assert (hall.holds(first, role), hall.holds(second, role)) == (True, False)


async def test_a_prize_that_cannot_be_given_is_named_before_the_start(hall):
    await hall.choose_role("champion_role")
    await hall.take_from_bot("manage_roles")
    await hall.post()
    assert "Manage Roles" in hall.organiser.hand
