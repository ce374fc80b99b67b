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
    heading,
    moment,
    play_day,
    play_on,
    rank,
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
from tests.seen import refusal


def hands(club):
    """Of each day that has been dealt, in any server."""
    days = club.query("SELECT deals FROM daily_days ORDER BY rowid")
    return [[tuple(deal["hands"]) for deal in json.loads(deals)] for (deals,) in days]


def answers_today(record):
    """What the computers, as they are now, would answer at each of their turns in a record."""
    for round_, written in zip(Record.model_validate(record).rounds(), record["moves"], strict=False):
        seat = int(written[0])
        yield f"{seat} {choose_at_once(Level.NORMAL, seat_view(round_, seat))}" if seat else written


async def test_two_members_get_the_same_deals_and_replies_across_a_restart_and_an_upgrade(
    club, monkeypatch, snapshot
):
    boss, ann, ben = await short_deck(club), club.member("Ann"), club.member("Ben")
    first = await begin(ann)
    assert not first.offers("hint")
    assert rank(await finish(ann)) == (1, 1)
    assert ann.hand == snapshot

    monkeypatch.setitem(COMPUTERS, Level.NORMAL, COMPUTERS[Level.EASY])
    assert any(list(answers_today(record)) != record["moves"] for record in records(club, ann))
    await settings_of(boss)
    await choose(boss, "pick_setting:daily_rules", "weekday")
    # As if a kill had come between Ann's last move and the board.
    club.query("UPDATE daily_entries SET places = '[]', points = 0, ended_at = NULL, finished = 0")
    await club.restart()
    assert (await ben.slash("daily")).view.finishers == 1
    assert ben.hand == snapshot
    assert (await begin(ben)).text == first.text
    await play_on(ben, until="next_round")
    await club.restart()
    assert (await ben.slash("daily")).offers("next_round")
    assert rank(await finish(ben)) == (1, 2)
    assert records(club, ben) == records(club, ann)
    assert len(records(club, ben)) == 3

    assert rank(await ann.press_id(f"daily_play:{club.env.now().toordinal()}")) == (1, 2)
    assert ann.hand.given.notice == snapshot
    assert rank(await ann.slash("daily")) == (1, 2)
    assert club.query("SELECT count(*) FROM practice_tables") == [(2,)]
    assert not (await ann.slash("history")).offers("replay")

    await hide(club.member("Mod", manage_messages=True), ben)
    assert rank(await ann.slash("daily")) == (1, 1)
    assert "Ben" not in await ann.press("daily_board")
    await ann.press("daily")
    assert len((await ann.press("daily_line")).options("pick_daily_line")) == 1


async def test_another_server_and_another_day_differ_and_the_rules_follow_the_weekday(club):
    await come_back_at(club, "2030-01-02 12:00Z")
    there, ann = club.elsewhere(), club.member("Ann")
    assert heading(await ann.slash("daily")) == ("2030-01-02", "german")
    rules = await ann.press("daily_rules")
    assert (rules.given.book.preset, rules.given.book.options.exchange) == ("german", "off")
    assert hands(club) == club.query("SELECT * FROM people") == []
    await begin(ann)
    await begin(there.member("Ben"))
    await come_back_at(club, "2030-01-03 12:00Z")
    assert heading(await ann.slash("daily")) == ("2030-01-03", "tycoon")
    await come_back_at(club, "2030-01-09 12:00Z")
    await begin(ann)
    assert len({deal for day in hands(club) for deal in day}) == 9


async def test_leaving_gives_no_second_try_and_a_deal_left_unfinished_is_a_last_place(club, snapshot):
    await tiny_day(club)
    ann = club.member("Ann")
    await begin(ann)
    await play_on(ann, until="next_round")
    second = await ann.press("next_round")
    await ann.slash("leave")
    await ann.slash("stop")
    assert cards_on(await ann.slash("daily")) == cards_on(second)
    day, table = club.env.now().toordinal(), ann.hand
    assert refusal(await ann.press_id(f"daily_line:{day}:1:0")) == snapshot

    await club.wait(2 * DAY)
    ((places, finished),) = club.query("SELECT places, finished FROM daily_entries")
    assert (json.loads(places)[1:], finished) == ([3], 0)
    assert (await ann.press_stale("choose", table, "hand:1")).offers("daily_result")
    assert not (await ann.press_id(f"daily_play:{day}")).is_hand
    assert ann.hand == snapshot


async def test_a_streak_holds_across_the_turn_of_the_day_and_a_clock_change(club, snapshot):
    boss, ann, ben = await short_deck(club), club.member("Ann"), club.member("Ben")
    await set_zone(boss, "new york")
    await choose(boss, "pick_setting:daily_hour", "6")
    # The clocks go forward on the 10th, so 06:00 comes at 11:00 UTC before it and at 10:00 from then on.
    await come_back_at(club, "2030-03-09 10:30Z")
    assert heading(await ann.slash("daily"))[0] == "2030-03-08"
    stale = await ben.slash("daily")
    await begin(ann)
    await wait_until(club, "2030-03-09 11:00Z")
    assert not (await ben.press("daily_play", stale)).is_hand
    assert ben.hand == snapshot
    saturday = await ann.slash("daily")
    assert heading(saturday)[0] == "2030-03-09"
    assert f"<t:{moment('2030-03-10 10:00Z')}:R>" in saturday
    await ann.press("daily_play:741144")
    late = await finish(ann)
    assert (heading(late)[0], late.given.result.streak) == ("2030-03-08", 1)

    await wait_until(club, "2030-03-10 09:59Z")
    await tiny_day(club)
    assert (await play_day(ann)).given.result.streak == 2
    await wait_until(club, "2030-03-10 10:00Z")
    assert (heading(await ann.slash("daily"))[0], ann.hand.view.streak) == ("2030-03-10", 2)

    # On the new clock it is Monday already, but Sunday is under way.
    await set_zone(boss, "Pacific/Kiritimati")
    await wait_until(club, "2030-03-11 09:59Z")
    await tiny_day(club)
    assert (await play_day(ann)).given.result.streak == 3
    await ann.press("daily_board")
    (total,) = club.query("SELECT sum(points) FROM daily_entries")[0]
    assert [
        (row.name, row.score) for row in (await ann.pick("pick_daily_board", "week 741140")).given.page.rows
    ] == [("Ann", total)]
    assert ann.hand == snapshot
    await wait_until(club, "2030-03-12 12:00Z")
    assert (await ann.slash("daily")).view.streak == 0


async def test_a_barred_member_is_not_dealt_in(club):
    ben = club.member("Ben")
    await bar(club.member("Mod", manage_messages=True), ben)
    assert (await begin(ben)).refusal == "require_not_barred"
    assert club.query("SELECT * FROM daily_entries") == []


async def test_being_forgotten_buys_no_second_try_and_leaves_nothing_once_the_day_has_closed(club, snapshot):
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
        assert (await member.slash("daily")).view.used_up
        assert not member.hand.offers("daily_play")
        assert (await member.press_id(f"daily_play:{day}")).view.used_up
    assert refusal(await ann.press_id(f"daily_line:{day}:1:0")) == snapshot
    assert club.query("SELECT * FROM daily_entries") == club.query("SELECT * FROM practice_tables") == []
    assert club.query("SELECT * FROM people WHERE user_id IN (?, ?)", ann.id, ben.id) == []
    assert (await club.member("Cy").slash("daily")).offers("daily_play")

    # The store refuses too, for a press that passed the screen's check just before its owner was forgotten.
    again = await store.people.meet(club.guild.id, ann.id, "Ann")
    assert not await club.env.bot.services.dailies.tries.enter(club.guild.id, day, again.id, ann.id)

    await club.wait(DAY)
    assert (await ann.slash("daily")).offers("daily_play")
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
    assert result.given.result.streak == streak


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


async def test_no_hands_are_opened_to_someone_who_is_partway_through_the_day(club):
    await tiny_day(club)
    ann, ben = club.member("Ann"), club.member("Ben")
    await play_day(ann)
    await begin(ben)
    await play_on(ben, until="next_round")
    for person_id in (1, 2):
        answer = await ben.press_id(f"daily_line:{club.env.now().toordinal()}:1:{person_id}")
        assert (answer.refusal, answer.cards) == ("_compare", [])
