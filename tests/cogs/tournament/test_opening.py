"""Who may post a tournament, where and when, and what an organiser can plan."""

import re
from datetime import UTC, datetime

import discord
import pytest

from bot.refusals import Reason
from bot.tournaments.bracket import Cancellation, Progress
from bot.tournaments.standings import FIRST_POINTS, LAST_POINTS
from tests.cogs.table.teasing import restrict_by_age
from tests.cogs.tournament.hall import posts, said
from tests.seen import refusal

WEEK = 7 * 24 * 3600


def start_of(seen):
    start = seen.view.next_at
    assert f"<t:{start}:" in seen
    return start


def events(club):
    return list(club.env.backend.get_guild(club.guild.id).scheduled_events.values())


async def test_the_sign_up_states_its_terms_and_keeps_names_as_text(hall, snapshot):
    ann, _ben = await hall.post("Ann", "@everyone", name="**Big** <@1> night", rules="daifugo")
    assert (hall.live.view.plan.preset, hall.entrants) == ("daifugo", 2)
    assert [hall.live, hall.organiser.hand] == snapshot
    assert not re.search(r"@everyone|<@1>|\*\*Big", hall.live.text)
    assert (await ann.press("tournament_rules", hall.live)).given.book.preset == "daifugo"
    assert ann.hand.shows(FIRST_POINTS, LAST_POINTS)
    assert not hall.live.shows(FIRST_POINTS)
    assert not hall.live.offers("begin")
    assert refusal(await hall.organiser.press("begin"), Reason.TOO_FEW_ENTRANTS) == snapshot
    await ann.press("withdraw", hall.live)
    assert hall.entrants == 1
    assert (await ann.press("withdraw", hall.live)).refusal is Reason.NOT_ENTERED


async def test_only_an_organiser_posts_begins_or_controls(club, hall):
    assert (await club.member("Ann").slash("tournament", name="Mine")).refusal == "require_organiser"
    ben, *_others = await hall.post("Ben", "Dee", "Eli")
    for action in ("begin", "tournament_plan"):
        assert (await ben.press(action, hall.live)).refusal == "require_organiser"
    for custom_id in ("cancel_tournament:1", "plan_weekly:1:0", "pause_tournament:1:1", "disqualify:1:2:1"):
        assert (await ben.press_id(custom_id)).refusal == "require_organiser"
    assert (await ben.slash("tournament")).actions == ["my_table"]

    role = await hall.choose_role("organiser_role")
    cy = hall.member_with("Cy", role)
    assert (await cy.slash("tournament", name="Cy's")).drawn_by("plan_screen")


async def test_what_would_stop_it_is_said_before_anyone_signs_up(club, hall, snapshot):
    denied = {club.guild.default_role: discord.PermissionOverwrite(create_public_threads=False)}
    strict = club.guild.create_text_channel("strict", overwrites=denied)
    assert refusal(await hall.organiser.slash("tournament", strict)) == snapshot
    voice = club.guild.create_voice_channel("voice")
    assert refusal(await hall.organiser.slash("tournament", voice)) == snapshot
    assert refusal(await hall.organiser.slash("tournament", rules="snap")) == snapshot
    assert refusal(await hall.organiser.slash("tournament", starts="soonish")) == snapshot
    boss = club.member("Boss", manage_guild=True)
    await boss.slash("server")
    await boss.press("server_channels")
    await boss.pick("pick_setting:channels", strict)
    assert refusal(await hall.organiser.slash("tournament")) == snapshot
    assert club.query("SELECT count(*) FROM tournaments") == [(0,)]


@pytest.mark.parametrize(("starts", "seconds"), [("in 20 minutes", 1200), ("now", 120)])
async def test_it_starts_by_itself_even_after_a_restart(club, hall, starts, seconds):
    await hall.post("Ann", "Ben", "Cy", starts=starts)
    assert start_of(hall.live) == pytest.approx(club.env.now().timestamp() + seconds, abs=5)
    await club.restart()
    await club.wait(seconds)
    assert (hall.live.view.stage, hall.live.view.stages) == (1, 3)


async def test_the_plan_can_change_until_it_begins(hall, snapshot):
    olga = hall.organiser
    await hall.post("Ann", "Ben", "Cy")
    plan = olga.hand
    await olga.pick("plan_format", "knockout")
    await olga.pick("plan_rules", "daifugo")
    await olga.press("plan_name")
    await olga.submit(text="Plate")
    changed = hall.live.view.plan
    assert (changed.name, changed.format, changed.preset) == ("Plate", "knockout", "daifugo")
    await olga.press("plan_start")
    assert refusal(await olga.submit(text="8:30")) == snapshot
    await olga.try_again()
    await olga.submit(text="8:30pm")
    await olga.pick("pick_time_zone", "America/New_York")
    assert f"{datetime.fromtimestamp(start_of(hall.live), UTC):%H:%M}" == "01:30"
    await hall.press_begin()
    assert (await olga.pick("plan_format", "league", on=plan)).refusal is Reason.ALREADY_BEGUN


async def test_a_weekly_one_pings_and_is_listed_each_week(club, hall):
    role = await hall.choose_role("ping_role", mentionable=True)
    await hall.post(starts="2h")
    start = start_of(hall.live)
    await hall.organiser.press("plan_weekly")
    await hall.organiser.pick("pick_time_zone", "UTC")
    await hall.organiser.press("plan_event")
    await hall.organiser.press("plan_ping")
    await club.restart()
    assert len(said(club, f"<@&{role.id}>")) == 1
    assert [event.name for event in events(club)] == ["Cup"]

    await hall.organise("organise", "extend_tournament")
    (event,) = events(club)
    assert datetime.fromisoformat(event.scheduled_start_time).timestamp() == start + 300
    await club.wait(2 * 3600 + 300)
    assert [seen.view.cancellation for seen in posts(club, "live_screen")] == [Cancellation.TOO_FEW, None]
    assert start_of(hall.live) == start + WEEK
    assert len(said(club, f"<@&{role.id}>")) == 2
    assert len(events(club)) == 1

    await hall.organise("organise", "ask_to_cancel", "cancel_tournament")
    assert hall.live.view.progress is Progress.CANCELLED
    assert not events(club)


async def test_a_tournament_in_an_age_restricted_channel_is_no_server_event(club, hall, monkeypatch):
    await hall.post(starts="1h")
    await hall.organiser.press("plan_event")
    assert len(events(club)) == 1
    restrict_by_age(monkeypatch)
    await club.restart()
    await club.wait(60)
    assert not events(club)
    assert (await hall.organiser.press_id("plan_event:1:1")).refusal == "plan_event"


async def test_an_event_or_a_ping_that_cannot_be_had_is_explained(club, hall, snapshot):
    await hall.choose_role("ping_role")
    await hall.post()
    assert not any(map(hall.organiser.hand.offers, ("plan_event", "plan_weekly")))
    assert refusal(await hall.organiser.press_id("plan_event:1:1")) == snapshot
    await hall.post(starts="1h")
    club.env.inject_error("POST", "/guilds/*/scheduled-events", status=403, code=50013)
    await hall.organiser.press("plan_event")
    assert await hall.organise() == snapshot
    await hall.organiser.press("plan_event")
    await hall.take_from_bot("create_events", "mention_everyone")
    plan = hall.organiser.hand
    link = re.search(r"permissions=(\d+)", (await hall.organiser.press("plan_event")).text)
    assert discord.Permissions(int(link[1])).create_events
    assert refusal(await hall.organiser.press("plan_ping", plan)) == snapshot
