"""Entrants are reminded, check in, and hear once of each change to the start."""

import json
from collections import Counter

import discord
import pytest
from simcord.backend import serializers
from simcord.backend.models import Overwrite

from bot.refusals import Reason
from tests.cogs.daily.helpers import come_back_at, wait_until
from tests.cogs.speakers import be_forgotten
from tests.cogs.tournament.hall import final_of_three, posts
from tests.seen import refusal

MINUTE, HOUR, DAY = 60, 3600, 86400
FIVE = ("Ann", "Ben", "Cy", "Dee", "Eve")
NOTICES = ("check_in_screen", "moved_screen", "called_off_screen", "unplayed_screen")


def inbox(club, member):
    """A member as they are in their direct messages with the bot."""
    user = member.actor.user
    return club.bot_dm(user).member(member.name, user)


def heard(hall, name, places=()):
    """How often someone has had each kind of notice, by mention or by direct message."""
    member = hall.members[name]
    mentions = [s for place in (hall.club, *places) for s in place.public if member.id in s.mentioned]
    direct = inbox(hall.club, member).club.public
    return Counter(kind for seen in mentions + direct for kind in NOTICES if seen.drawn_by(kind))


def seated(hall):
    return sorted(seat.entrant.name for table in hall.live.view.tables for seat in table.seats)


async def check_in(hall, *names):
    for name in names:
        await hall.members[name].press("check_in", posts(hall.club, "check_in_screen")[-1])


async def retime(hall, typed, action="plan_start"):
    await hall.organise(action)
    return await hall.organiser.submit(text=typed)


async def be_off_for(club, seconds):
    club.env.backend.advance_clock(seconds)
    await club.restart()


async def test_four_weeks_of_a_game_night(club, hall):
    """The clocks go forward on 29 March. The second week is skipped, and the third is moved."""
    names = (*FIVE, "Fay")
    await come_back_at(club, "2026-03-18T12:00+00:00")
    ann, *_ = await hall.post(*names, starts="Friday 8pm Europe/Paris")
    await ann.press_id("direct_messages:1")
    await hall.organise("plan_weekly")

    async def sign_up():
        for name in names:
            await hall.sign_up(name)

    async def play(day, hour):
        before = [heard(hall, name) for name in names]
        await come_back_at(club, f"{day}T{hour - 1}:44:30+00:00")
        assert [heard(hall, name) for name in names] == before
        await club.wait(30)
        await club.restart()
        at_home = inbox(club, ann)
        await at_home.press("check_in_directly", at_home.club.public[-1])
        await check_in(hall, "Ben")
        await club.restart()
        await check_in(hall, "Cy")
        await wait_until(club, f"{day}T{hour - 1}:59:59+00:00")
        assert hall.live.view.stage == 0
        await club.wait(1)
        assert seated(hall) == ["Ann", "Ben", "Cy"]
        week = hall.live.view.id
        for stage in (1, 2, 3):
            await hall.organiser.press_id(f"end_stage:{week}:{stage}")
            await club.wait(61)
        await club.restart()

    await play("2026-03-20", 19)

    await sign_up()
    await hall.organise("ask_to_skip_week", "skip_week")
    await club.restart()

    await sign_up()
    await retime(hall, "4 April 6pm", "move_week")
    await club.restart()
    await club.wait(2 * MINUTE)
    await club.restart()
    await play("2026-04-04", 16)

    await sign_up()
    await play("2026-04-10", 18)

    weeks = club.query("SELECT progress FROM tournaments")
    assert weeks == [("finished",), ("cancelled",), ("finished",), ("finished",), ("sign_up",)]
    for name in names:
        assert heard(hall, name) == {"check_in_screen": 3, "moved_screen": 1, "called_off_screen": 1}
    assert not [
        seen for seen in club.public if ann.id in seen.mentioned and not seen.drawn_by("champion_screen")
    ]


async def test_the_screens_of_a_check_in(club, hall, snapshot):
    await come_back_at(club, "2026-03-18T12:00+00:00")
    ann, *_, eve = await hall.post(*FIVE, starts="2 hours")
    assert ann.hand == snapshot
    await club.wait(105 * MINUTE)
    assert posts(club, "check_in_screen")[0] == snapshot
    await check_in(hall, "Ann", "Ben")
    await hall.sign_up("Late")
    assert ann.hand == snapshot
    assert hall.live == snapshot
    await club.wait(15 * MINUTE)
    assert seated(hall) == ["Ann", "Ben", "Late"]
    assert await eve.press("my_table", hall.live) == snapshot
    await check_in(hall, "Eve")
    await hall.end_stage()
    await club.wait(61)
    assert seated(hall) == ["Ann", "Ben", "Eve", "Late"]
    assert not any(entrant.attendance.seen_at for entrant in hall.live.view.standings)


async def test_a_knockout_takes_nobody_who_checks_in_late(club, hall):
    *_, eve = await hall.post(*FIVE, starts="2 hours", format="knockout")
    await club.wait(105 * MINUTE)
    await check_in(hall, "Ann", "Ben", "Cy")
    await club.wait(15 * MINUTE)
    await check_in(hall, "Eve")
    assert eve.hand.refusal is Reason.KNOCKOUT_UNDER_WAY


@pytest.mark.parametrize("options", [{"starts": "20m"}, {"starts": "2 hours", "format": "league"}])
async def test_short_notice_and_leagues_have_no_check_in(club, hall, options):
    await hall.post(*FIVE, **options)
    await club.wait(hall.live.view.next_at - club.env.now().timestamp() + 1)
    assert seated(hall) == list(FIVE)
    assert not heard(hall, "Ann")


async def test_too_few_checking_in_calls_it_off_and_everyone_hears(club, hall, snapshot):
    await hall.post(*FIVE, starts="2 hours")
    await club.wait(105 * MINUTE)
    await check_in(hall, "Ann", "Ben")
    await club.wait(15 * MINUTE)
    await club.restart()
    assert posts(club, "called_off_screen")[0] == snapshot
    assert all(heard(hall, name) == {"check_in_screen": 1, "called_off_screen": 1} for name in FIVE)


@pytest.mark.parametrize("minutes_off", [117, 125])
async def test_nobody_loses_a_seat_if_the_bot_was_off_when_it_should_have_asked(club, hall, minutes_off):
    await hall.post(*FIVE, starts="2 hours")
    await be_off_for(club, minutes_off * MINUTE)
    await club.wait(4 * MINUTE)
    assert seated(hall) == list(FIVE)


async def test_nobody_loses_a_seat_if_the_bot_was_off_when_they_could_have_answered(club, hall):
    await hall.post(*FIVE, starts="2 hours")
    await club.wait(105 * MINUTE)
    await be_off_for(club, 16 * MINUTE)
    assert seated(hall) == list(FIVE)


async def test_a_restart_just_before_the_start_leaves_five_minutes_to_check_in(club, hall):
    await hall.post(*FIVE, starts="2 hours")
    await club.wait(105 * MINUTE)
    await be_off_for(club, 14 * MINUTE)
    await club.wait(4 * MINUTE)
    await check_in(hall, "Ann", "Ben", "Cy")
    await club.wait(MINUTE)
    assert seated(hall) == ["Ann", "Ben", "Cy"]


async def test_nobody_loses_a_seat_if_the_reminder_could_not_be_posted_in_time(club, hall):
    await hall.post(*FIVE, starts="2 hours")
    club.deny_bot(send_messages=True)
    await club.wait(117 * MINUTE)
    club.let_in()
    await club.wait(4 * MINUTE)
    assert seated(hall) == list(FIVE)


async def test_whoever_takes_no_mentions_is_not_asked_and_keeps_their_seat(club, hall):
    *_, eve = await hall.post(*FIVE, starts="2 hours")
    await eve.press_id("prefer:mentions:0")
    await club.wait(105 * MINUTE)
    await check_in(hall, "Ann", "Ben")
    await club.wait(15 * MINUTE)
    assert seated(hall) == ["Ann", "Ben", "Eve"]
    assert not heard(hall, "Eve")


@pytest.mark.parametrize(("minutes_left", "playing"), [(10, FIVE[:3]), (3, FIVE)])
async def test_a_tournament_saved_before_check_ins_existed(club, hall, minutes_left, playing):
    await hall.post(*FIVE, starts="2 hours")
    state = json.loads(club.query("SELECT state FROM tournaments")[0][0])
    del state["check_in"], state["moves"], state["posted"]["disqualified"]
    for entrant in state["bracket"]["entrants"]:
        del entrant["attendance"]
    club.query("UPDATE tournaments SET state = ?", json.dumps(state))
    await be_off_for(club, (120 - minutes_left) * MINUTE)
    await check_in(hall, *FIVE[:3])
    await club.wait(minutes_left * MINUTE)
    assert seated(hall) == list(playing)


async def test_a_short_postponement_keeps_the_check_ins_and_a_long_one_asks_again(club, hall):
    await hall.post(*FIVE, starts="2 hours")
    await club.wait(110 * MINUTE)
    await check_in(hall, "Ann")
    await hall.organise("organise", "extend_tournament")
    assert "1 of 5" in hall.live
    await retime(hall, "3 hours")
    await club.wait(170 * MINUTE)
    assert "0 of 5" in hall.live
    assert heard(hall, "Ann") == {"check_in_screen": 2, "moved_screen": 1}


async def test_a_slip_that_is_put_right_is_not_told(club, hall):
    await come_back_at(club, "2026-03-18T12:00+00:00")
    await hall.post(*FIVE, starts="Friday 8pm UTC")
    await retime(hall, "Saturday 8pm UTC")
    await hall.sign_up("Fay")
    await retime(hall, "Friday 8pm UTC")
    await club.wait(HOUR)
    assert not heard(hall, "Ann")
    assert heard(hall, "Fay") == {"moved_screen": 1}


async def test_moving_back_and_forth_cannot_pester(club, hall):
    await hall.post("Ann", starts="2 hours")
    for _ in range(12):
        await retime(hall, "40m")
        if hall.organiser.hand.offers("bring_forward"):
            await hall.organiser.press("bring_forward")
        await club.wait(30 * MINUTE)
    assert heard(hall, "Ann") == {"check_in_screen": 3, "moved_screen": 3}


@pytest.mark.parametrize("how", ["begin", "move", "clear"])
async def test_an_organiser_who_starts_early_without_their_rivals_cannot_win(club, hall, how, snapshot):
    hall.members["Olga"] = hall.organiser
    await hall.post("Olga", "Ann", "Ben", starts="3 days")
    await club.wait(DAY)
    if how == "move":
        assert await retime(hall, "now") == snapshot
        await hall.organiser.press("bring_forward")
    else:
        if how == "clear":
            await retime(hall, "")
            await club.wait(2 * MINUTE)
        assert (await hall.organiser.press_id("begin_now:1")).drawn_by("short_notice_screen")
        await hall.organiser.press("begin_without_them")
    await hall.organiser.submit(text="because")
    await club.wait(2 * MINUTE)
    assert seated(hall) == ["Ann", "Ben", "Olga"]
    assert hall.live.view.of_user(hall.organiser.id).conceded
    assert club.query("SELECT kind FROM acts") == [("start_early",)]


async def test_beginning_once_all_have_checked_in_costs_nothing(club, hall):
    await hall.post("Ann", "Ben", "Cy", starts="2 hours")
    await club.wait(105 * MINUTE)
    await check_in(hall, "Ann", "Ben", "Cy")
    await hall.press_begin()
    assert hall.live.view.stage == 1
    assert not club.query("SELECT * FROM acts")


async def test_a_direct_message_keeps_a_hidden_tournament_hidden(club, hall, snapshot):
    ann, ben = await hall.post("Ann", "Ben", starts="2 hours", name="Secret")
    for member in (ann, ben):
        await member.press_id("direct_messages:1")
    view = discord.Permissions(view_channel=True).value
    club.env.backend.channels[club.channel.id].overwrites += [
        Overwrite(club.guild.id, 0, deny=view),
        Overwrite(ann.id, 1, allow=view),
        Overwrite(club.env.backend.bot_user.id, 1, allow=view),
    ]
    channel = club.env.backend.channels[club.channel.id]
    club.env.backend.emit("CHANNEL_UPDATE", serializers.channel_payload(club.env.backend, channel))
    await club.wait(105 * MINUTE)
    answers = []
    for member in (inbox(club, ann), inbox(club, ben)):
        (reminder,) = member.club.public
        assert "Secret" not in reminder
        answers.append(await member.press("check_in_directly", reminder))
    assert answers[0].drawn_by("checked_in_screen")
    assert refusal(answers[1]) == snapshot
    assert "1 of 2" in hall.live


async def test_a_channel_that_shuts_out_one_member_is_hidden_too(club, hall):
    _ann, ben = await hall.post("Ann", "Ben", starts="2 hours", name="Secret")
    await ben.press_id("direct_messages:1")
    channel = club.env.backend.channels[club.channel.id]
    channel.overwrites.append(Overwrite(ben.id, 1, deny=discord.Permissions(view_channel=True).value))
    club.env.backend.emit("CHANNEL_UPDATE", serializers.channel_payload(club.env.backend, channel))
    await club.wait(105 * MINUTE)
    at_home = inbox(club, ben)
    (reminder,) = at_home.club.public
    assert "Secret" not in reminder
    assert (await at_home.press("check_in_directly", reminder)).refusal == "check_in_directly"
    assert "0 of 2" in hall.live


async def test_the_longest_notice_fits_in_a_message(club, hall):
    await hall.post(starts="2 hours", name="_" * 50)
    for number in range(66):
        await hall.sign_up(f"P{number}")
    await hall.organise("organise", "ask_to_cancel", "cancel_tournament")
    notices = posts(club, "called_off_screen")
    assert [len(seen.mentioned) for seen in notices] == [64, 2]
    assert len(notices[0].message.content) < 1900


async def test_a_league_reminds_those_who_are_not_ready_once(club, hall, snapshot):
    ann, *_ = await hall.post("Ann", "Ben", "Cy", format="league")
    await hall.organiser.press_id("plan_league:1", "ready")
    await hall.press_begin()
    await be_off_for(club, 6 * DAY - 10 * MINUTE)
    await ann.press_id("tournament_ready:1:1")
    assert not heard(hall, "Ben", hall.tables)
    await club.wait(11 * MINUTE)
    assert posts(hall.tables[0], "unplayed_screen")[0] == snapshot
    assert not heard(hall, "Ann", hall.tables)
    await club.restart()
    await hall.organise("extend_tournament")
    await be_off_for(club, DAY + HOUR)
    assert heard(hall, "Ben", hall.tables) == {"unplayed_screen": 1}


async def test_a_slow_league_reminds_those_who_have_not_come_to_their_table(club, hall):
    await hall.post("Ann", "Ben", "Cy", format="league")
    await hall.organiser.press_id("plan_days:1", "1")
    await hall.press_begin()
    (table,) = hall.tables
    players = await hall.sit(table, absent=["Cy"])
    await club.wait(17 * HOUR)
    for player in players:
        await player.press("hand", table.table)
    assert not heard(hall, "Cy", [table])
    await club.wait(HOUR + MINUTE)
    assert heard(hall, "Cy", [table]) == {"unplayed_screen": 1}
    assert not heard(hall, "Ann", [table])


async def test_the_export_has_a_check_in_and_being_forgotten_removes_it(club, hall):
    (ann,) = await hall.post("Ann", starts="2 hours")
    await club.wait(105 * MINUTE)
    await check_in(hall, "Ann")
    exported = await club.env.bot.services.store.privacy.export(ann.id)
    assert exported["tournaments_entered"][0]["checked_in"]
    assert exported["notices_to_you"]
    await be_forgotten(ann)
    assert "checked_in" not in club.query("SELECT state FROM tournaments")[0][0]
    assert not club.query("SELECT * FROM outbox")


async def test_the_channel_hears_why_each_champion_changed(club, snapshot):
    hall, _table, _players = await final_of_three(club)
    await hall.end_stage()
    first, second, third = hall.podium
    for name in (first, first, first, second, third):
        await hall.disqualify(name)
        await club.restart()
    told = posts(club, "champion_screen")
    assert len(told) == 6
    for seen in told[1:3] + told[5:]:
        assert seen == snapshot


async def test_the_standings_set_the_finalists_apart(club, hall, snapshot):
    await hall.begin(*FIVE, "Fay", "Gus", "Hal", format="knockout")
    await hall.end_stage()
    await club.wait(61)
    assert await hall.organiser.press("standings", hall.live) == snapshot
    await hall.end_stage()
    assert await hall.organiser.press("standings", hall.live) == snapshot


async def test_a_clash_that_a_move_made_does_not_stop_a_check_in(club, hall):
    (ann,) = await hall.post("Ann", starts="2 hours")
    await hall.post("Ann", starts="2 days", name="Shield")
    await hall.organiser.press_id("plan_start_typed:2", typed="130m")
    await club.wait(105 * MINUTE)
    assert (await ann.press_id("check_in:1")).view.of_user(ann.id).attendance.checked_in


async def test_a_deleted_channel_is_told_by_direct_message_alone(club, hall, snapshot):
    ann, _ben = await hall.post("Ann", "Ben", starts="2 hours")
    await ann.press_id("direct_messages:1")
    club.env.backend.delete_channel(club.channel.id)
    await club.wait(MINUTE)
    await club.restart()
    assert inbox(club, ann).club.public == snapshot


async def test_a_weekly_leagues_plan_fits_on_one_screen(club, hall):
    await hall.choose_role("ping_role", mentionable=True)
    await hall.post(starts="Friday 8pm UTC", format="league")
    assert (await hall.organise("plan_weekly")).offers("ask_to_skip_week")
