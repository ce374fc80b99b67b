"""The same deals and the same replies for everyone, once."""

import json

import pytest

from engine.players import Level
from engine.players.levels import COMPUTERS, choose_at_once
from engine.records import Record
from engine.views import seat_view
from tests.cogs.daily.helpers import (
    DAY,
    begin,
    come_back_at,
    finish,
    moment,
    play_day,
    play_on,
    records,
    set_zone,
    settings_of,
    short_deck,
    tiny_day,
    wait_until,
)
from tests.cogs.leaks import cards_on
from tests.cogs.moderation.test_moderation import bar, hide
from tests.cogs.speakers import choose


def hands(club):
    """Of each day that has been dealt, in any server."""
    days = club.query("SELECT deals FROM daily_days ORDER BY rowid")
    return [[tuple(deal["hands"]) for deal in json.loads(deals)] for (deals,) in days]


def answers_today(record):
    """What the computers, as they are now, would answer at each of their turns in a record."""
    for round_, written in zip(Record.model_validate(record).rounds(), record["moves"], strict=False):
        seat = int(written[0])
        yield f"{seat} {choose_at_once(Level.NORMAL, seat_view(round_, seat))}" if seat else written


async def test_two_members_get_the_same_deals_and_replies_across_a_restart_and_an_upgrade(club, monkeypatch):
    boss, ann, ben = await short_deck(club), club.member("Ann"), club.member("Ben")
    first = await begin(ann)
    assert "Hint" not in first.labels
    assert "Rank 1 of 1" in await finish(ann)

    monkeypatch.setitem(COMPUTERS, Level.NORMAL, COMPUTERS[Level.EASY])
    assert any(list(answers_today(record)) != record["moves"] for record in records(club, ann))
    await settings_of(boss)
    await choose(boss, "pick_setting:daily_rules", "weekday")
    # As if a kill had come between Ann's last move and the board.
    club.query("UPDATE daily_entries SET places = '[]', points = 0, ended_at = NULL, finished = 0")
    await club.restart()
    assert "1 has finished" in await ben.slash("daily")
    assert (await begin(ben)).text == first.text
    await play_on(ben, until="Next round")
    await club.restart()
    assert "Next round" in (await ben.slash("daily")).labels
    assert "Rank 1 of 2" in await finish(ben)
    assert records(club, ben) == records(club, ann)
    assert len(records(club, ben)) == 3

    assert "There is one try a day" in await ann.press_id(f"daily_play:{club.env.now().toordinal()}")
    assert "Rank 1 of 2" in await ann.slash("daily")
    assert club.query("SELECT count(*) FROM practice_tables") == [(2,)]
    assert "No round has been finished" in await ann.slash("history")

    await hide(club.member("Mod", manage_messages=True), ben)
    assert "Rank 1 of 1" in await ann.slash("daily")
    assert "Ben" not in await ann.press("Boards")
    await ann.press("Back")
    assert [option["label"] for option in (await ann.press("Compare")).menus["Whose play"]["options"]] == [
        "You"
    ]


async def test_another_server_and_another_day_differ_and_the_rules_follow_the_weekday(club):
    await come_back_at(club, "2030-01-02 12:00Z")
    there, ann = club.elsewhere(), club.member("Ann")
    assert "Wed, Jan 2 · German" in await ann.slash("daily")
    rules = await ann.press("Rules")
    assert "German" in rules
    assert ["**Exchange**: Off" in page for page in (rules, await ann.press("More"))] == [False, True]
    assert hands(club) == club.query("SELECT * FROM people") == []
    await begin(ann)
    await begin(there.member("Ben"))
    await come_back_at(club, "2030-01-03 12:00Z")
    assert "Thu, Jan 3 · Tycoon" in await ann.slash("daily")
    await come_back_at(club, "2030-01-09 12:00Z")
    await begin(ann)
    assert len({deal for day in hands(club) for deal in day}) == 9


async def test_leaving_gives_no_second_try_and_a_deal_left_unfinished_is_a_last_place(club):
    await tiny_day(club)
    ann = club.member("Ann")
    await begin(ann)
    await play_on(ann, until="Next round")
    second = await ann.press("Next round")
    await ann.slash("leave")
    await ann.slash("stop")
    assert cards_on(await ann.slash("daily")) == cards_on(second)
    day, table = club.env.now().toordinal(), ann.hand
    assert "only to those who have finished" in await ann.press_id(f"daily_line:{day}:1:0")

    await club.wait(2 * DAY)
    ((places, finished),) = club.query("SELECT places, finished FROM daily_entries")
    assert (json.loads(places)[1:], finished) == ([3], 0)
    assert "See your result" in (await ann.press_stale("Choose cards", table, "hand:1")).labels
    assert "can no longer be played" in await ann.press_id(f"daily_play:{day}")


async def test_a_streak_holds_across_the_turn_of_the_day_and_a_clock_change(club):
    boss, ann, ben = await short_deck(club), club.member("Ann"), club.member("Ben")
    await set_zone(boss, "new york")
    await choose(boss, "pick_setting:daily_hour", "6")
    # The clocks go forward on the 10th, so 06:00 comes at 11:00 UTC before it and at 10:00 from then on.
    await come_back_at(club, "2030-03-09 10:30Z")
    assert "Fri, Mar 8" in await ann.slash("daily")
    stale = await ben.slash("daily")
    await begin(ann)
    await wait_until(club, "2030-03-09 11:00Z")
    assert "The day has turned" in await ben.press("Play", stale)
    saturday = await ann.slash("daily")
    assert "Sat, Mar 9" in saturday
    assert f"<t:{moment('2030-03-10 10:00Z')}:R>" in saturday
    await ann.press("Finish yesterday's")
    late = await finish(ann)
    assert "Fri, Mar 8" in late
    assert "1 day in a row" in late

    await wait_until(club, "2030-03-10 09:59Z")
    await tiny_day(club)
    assert "2 days in a row" in await play_day(ann)
    await wait_until(club, "2030-03-10 10:00Z")
    assert "Sun, Mar 10" in await ann.slash("daily")
    assert "2 days in a row" in ann.hand

    # On the new clock it is Monday already, but Sunday is under way.
    await set_zone(boss, "Pacific/Kiritimati")
    await wait_until(club, "2030-03-11 09:59Z")
    await tiny_day(club)
    assert "3 days in a row" in await play_day(ann)
    await ann.press("Boards")
    (total,) = club.query("SELECT sum(points) FROM daily_entries")[0]
    assert f"`1. {total} pts` **Ann**" in await ann.pick("Board", "This week")
    await wait_until(club, "2030-03-12 12:00Z")
    assert "days in a row" not in await ann.slash("daily")


async def test_a_barred_member_is_not_dealt_in(club):
    ben = club.member("Ben")
    await bar(club.member("Mod", manage_messages=True), ben)
    assert "Cheating" in await begin(ben)
    assert club.query("SELECT * FROM daily_entries") == []


async def test_being_forgotten_buys_no_second_try_and_leaves_nothing_once_the_day_has_closed(club):
    await tiny_day(club)
    ann, ben = club.member("Ann"), club.member("Ben")
    await play_day(ann)
    await begin(ben)
    store, day = club.env.bot.services.store, club.env.now().toordinal()
    (exported,) = (await store.privacy.export(ann.id))["daily_deals"]
    assert (exported["day"], len(exported["places"])) == (club.env.now().date().isoformat(), 3)
    unplayed = {hand for deal in hands(club)[0] for hand in deal} - {hands(club)[0][0][0]}
    midway = json.dumps(await store.privacy.export(ben.id))
    assert [hand for hand in unplayed if hand in midway] == []

    for member in (ann, ben, ben):
        await member.press_id("forget_me")
        assert "You have had today's try" in await member.slash("daily")
        assert "Play" not in member.hand.labels
        assert "You have had today's try" in await member.press_id(f"daily_play:{day}")
    assert "only to those who have finished" in await ann.press_id(f"daily_line:{day}:1:0")
    assert club.query("SELECT * FROM daily_entries") == club.query("SELECT * FROM practice_tables") == []
    assert club.query("SELECT * FROM people WHERE user_id IN (?, ?)", ann.id, ben.id) == []
    assert "Play" in (await club.member("Cy").slash("daily")).labels

    await club.wait(DAY)
    assert "Play" in (await ann.slash("daily")).labels
    await club.wait(DAY)
    assert club.query("SELECT * FROM daily_marks") == []
    await store.privacy.purge(club.guild.id)
    assert club.query("SELECT * FROM daily_days") == club.query("SELECT * FROM daily_calendars") == []


@pytest.mark.parametrize(("days_off", "streak"), [(True, 3), (False, 1)])
async def test_outage_keeps_a_streak_and_a_day_that_was_only_missed_does_not(club, days_off, streak):
    ann = club.member("Ann")
    for day in (1, 2, 4):
        await (come_back_at if days_off else wait_until)(club, f"2026-01-0{day}T18:00+00:00")
        await tiny_day(club)
        result = await play_day(ann)
    assert f"{streak} day" in result


async def test_a_day_is_closed_after_an_unexpected_error(club):
    await tiny_day(club)
    await begin(club.member("Ann"))
    ((deals,),) = club.query("SELECT places FROM daily_entries")
    club.query(
        "INSERT INTO daily_entries SELECT person_id, guild_id, day - 1, 'damaged', 0, 1, 0 FROM daily_entries"
    )
    club.query(
        "INSERT INTO daily_days SELECT guild_id, day - 1, 0, 1, 4, '[]', '', '', '', '' FROM daily_days"
    )
    await club.wait(2 * DAY + 60)
    assert club.query("SELECT min(closed) FROM daily_days") == [(0,)]
    club.query("UPDATE daily_entries SET places = ?", deals)
    await club.wait(300)
    assert club.query("SELECT min(closed) FROM daily_days") == [(1,)]
