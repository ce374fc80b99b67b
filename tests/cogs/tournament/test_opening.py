"""Who may post a tournament, where and when, and what an organiser can plan."""

import re
from datetime import UTC, datetime

import discord
import pytest

from tests.cogs.tournament.hall import said

WEEK = 7 * 24 * 3600


def start_of(seen):
    return int(re.search(r"<t:(\d+):f>", seen.text)[1])


def events(club):
    return list(club.env.backend.get_guild(club.guild.id).scheduled_events.values())


async def test_the_sign_up_states_its_terms_and_keeps_names_as_text(hall):
    ann, _ben = await hall.post("Ann", "@everyone", name="**Big** <@1> night", rules="daifugo")
    for words in (
        "Daifugo",
        "About 25 minutes, or 55 minutes for 16",
        "Ties go to",
        "presses **Begin**",
        "2 signed up",
    ):
        assert words in hall.live
    assert not re.search(r"@everyone|<@1>|\*\*Big", hall.live.text)
    assert "Revolution" in await ann.press("Rules", hall.live)
    assert "1 more player must sign up" in await hall.organiser.press("Begin", hall.live)
    await ann.press("Withdraw", hall.live)
    assert "1 signed up" in hall.live
    assert "not signed up" in await ann.press("Withdraw", hall.live)


async def test_only_an_organiser_posts_begins_or_controls(club, hall):
    assert "Manage Events" in await club.member("Ann").slash("tournament", name="Mine")
    (ben,) = await hall.post("Ben")
    for label in ("Begin", "Organise"):
        assert "Manage Events" in await ben.press(label, hall.live)
    for custom_id in ("cancel_tournament:1", "plan_weekly:1:0", "pause_tournament:1:1", "disqualify:1:2:1"):
        assert "Manage Events" in await ben.press_id(custom_id)
    assert (await ben.slash("tournament")).labels == ["Open"]

    role = await hall.choose_role("organiser_role")
    cy = hall.member_with("Cy", role)
    assert "The sign-up is open" in await cy.slash("tournament", name="Cy's")


async def test_what_would_stop_it_is_said_before_anyone_signs_up(club, hall):
    denied = {club.guild.default_role: discord.PermissionOverwrite(create_public_threads=False)}
    strict = club.guild.create_text_channel("strict", overwrites=denied)
    assert "Create Public Threads" in await hall.organiser.slash("tournament", strict)
    voice = club.guild.create_voice_channel("voice")
    assert "text channel" in await hall.organiser.slash("tournament", voice)
    assert "no rules called" in await hall.organiser.slash("tournament", rules="snap")
    assert "cannot read" in await hall.organiser.slash("tournament", starts="soonish")
    boss = club.member("Boss", manage_guild=True)
    await boss.slash("server")
    (menu,) = (
        name
        for name, part in boss.hand.menus.items()
        if part["custom_id"].startswith("pick_setting:channels")
    )
    await boss.pick(menu, strict)
    assert "Tables may open in" in await hall.organiser.slash("tournament")
    assert club.query("SELECT count(*) FROM tournaments") == [(0,)]


@pytest.mark.parametrize(("starts", "seconds"), [("in 20 minutes", 1200), ("now", 120)])
async def test_it_starts_by_itself_even_after_a_restart(club, hall, starts, seconds):
    await hall.post("Ann", "Ben", "Cy", starts=starts)
    assert start_of(hall.live) == pytest.approx(club.env.now().timestamp() + seconds, abs=5)
    await club.restart()
    await club.wait(seconds)
    assert "Stage 1 of 3" in hall.live


async def test_the_plan_can_change_until_it_begins(hall):
    olga = hall.organiser
    await hall.post("Ann", "Ben", "Cy")
    plan = olga.hand
    await olga.pick("Format", "Knockout")
    await olga.pick("Rules", "Daifugo")
    await olga.press("Rename")
    await olga.submit(text="Plate")
    assert "### Plate\n-# Knockout · Daifugo" in hall.live
    await olga.press("Start time")
    assert "morning or the evening" in await olga.submit(text="8:30")
    await olga.press("Try again")
    await olga.submit(text="8:30pm")
    await olga.pick("Choose a city", "New York")
    assert f"{datetime.fromtimestamp(start_of(hall.live), UTC):%H:%M}" == "01:30"
    await hall.press_begin()
    assert "already begun" in await olga.pick("Format", "League", on=plan)


async def test_a_weekly_one_pings_and_is_listed_each_week(club, hall):
    role = await hall.choose_role("ping_role", mentionable=True)
    await hall.post(starts="2h")
    start = start_of(hall.live)
    await hall.organiser.press_beside("Repeat weekly")
    await hall.organiser.pick("Choose a city", "UTC")
    await hall.organiser.press_beside("Server event")
    await hall.organiser.press("Ping")
    await club.restart()
    assert len(said(club, f"<@&{role.id}>")) == 1
    assert [event.name for event in events(club)] == ["Cup"]

    await hall.organise("More", "Add 5 minutes")
    (event,) = events(club)
    assert datetime.fromisoformat(event.scheduled_start_time).timestamp() == start + 300
    await club.wait(2 * 3600 + 300)
    assert said(club, "too few signed up")
    assert start_of(hall.live) == start + WEEK
    assert len(said(club, f"<@&{role.id}>")) == 2
    assert len(events(club)) == 1

    await hall.organise("More", "Call it off", "Call it off")
    assert "cancelled" in hall.live
    assert not events(club)


async def test_an_event_or_a_ping_that_cannot_be_had_is_explained(club, hall):
    await hall.choose_role("ping_role")
    await hall.post()
    assert "needs a start time" in await hall.organiser.press_beside("Server event")
    await hall.post(starts="1h")
    club.env.inject_error("POST", "/guilds/*/scheduled-events", status=403, code=50013)
    await hall.organiser.press_beside("Server event")
    assert "would not list the event" in await hall.organise()
    await hall.organiser.press_beside("Server event")
    await hall.take_from_bot("create_events", "mention_everyone")
    plan = hall.organiser.hand
    link = re.search(r"permissions=(\d+)", (await hall.organiser.press_beside("Server event")).text)
    assert discord.Permissions(int(link[1])).create_events
    assert "cannot ping" in await hall.organiser.press("Ping", plan)
