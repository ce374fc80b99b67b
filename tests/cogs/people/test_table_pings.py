"""Members who ask to hear of a table, and hosts who would pester them."""

import re

import discord
import pytest

from tests.club import Member

HOUR = 3600


@pytest.fixture
async def fay(club):
    fay = club.member("Fay")
    await fay.slash("settings")
    await fay.press("table_pings")
    return fay


def pings(club):
    return [seen for seen in club.public if seen.offers("own_settings")]


async def open_and_close(club, host, seconds=30):
    await host.slash("start")
    await club.wait(seconds)
    await host.slash("stop")


async def test_a_ping_comes_once_and_leads_to_the_table(club, fay, snapshot):
    await club.lobby("Ann")
    await club.wait(29)
    assert not pings(club)
    await club.wait(1)
    club.query("UPDATE table_pings SET pinged_at = 0")
    await club.restart()
    await club.wait(30)
    (ping,) = pings(club)
    assert club.env.backend.get_message(club.channel.id, ping.id).mention_user_ids == [fay.id]
    assert ping == snapshot
    await fay.press("join", ping)
    assert "Fay" in club.table
    await fay.press("own_settings", ping)
    await fay.press("table_pings")
    assert club.query("SELECT * FROM table_pings") == []


async def test_opening_and_closing_lobbies_pesters_nobody(club, fay):
    troll, ben = club.member("Troll"), club.member("Ben")
    await open_and_close(club, troll, seconds=20)
    await club.wait(60)
    assert not pings(club)
    await open_and_close(club, troll)
    await open_and_close(club, ben)
    await club.wait(HOUR)
    await open_and_close(club, troll)
    assert len(pings(club)) == 1
    await open_and_close(club, ben)
    assert len(pings(club)) == 2


@pytest.mark.short_deals
async def test_a_host_whose_table_was_played_pings_again(club, fay):
    members = await club.lobby("Ann", "Ben", "Cy", rounds=1)
    await club.wait(30)
    await members[0].press_table("deal")
    await club.play_match(members)
    await club.wait(HOUR)
    await open_and_close(club, members[0])
    assert len(pings(club)) == 2


@pytest.mark.parametrize("kind", ["solo", "dealt", "seated", "locked", "another channel"])
async def test_a_table_that_is_not_for_them_pings_nobody(club, fay, kind):
    if kind == "another channel":
        club = club.elsewhere(club.guild.create_text_channel("other"))
    others = {"seated": [fay], "dealt": ["Ben", "Cy"]}.get(kind, [])
    ann, *_ = await club.lobby("Ann", *others, **({"computers": 2} if kind == "solo" else {}))
    if kind == "dealt":
        await ann.press_table("deal")
    if kind == "locked":
        await ann.press_id("lock:1:1")
    await club.wait(30)
    assert not pings(club)


@pytest.mark.parametrize("private", [False, True])
async def test_a_public_thread_is_pinged_in_its_channel_and_a_private_one_nowhere(club, fay, private):
    kind = discord.ChannelType.private_thread if private else discord.ChannelType.public_thread
    await club.env.bot.get_channel(club.channel.id).create_thread(name="ours", type=kind)
    inside = club.elsewhere(club.channel.threads[0])
    await Member(inside, club.member("Ann", manage_threads=True).actor).slash("start")
    await club.wait(30)
    assert inside.table.offers("join")
    assert not pings(inside)
    assert [inside.channel.mention in ping for ping in pings(club)] == ([] if private else [True])


async def test_hundreds_are_pinged_in_turn_and_leave_one_short_message(club):
    users = range(1 << 62, (1 << 62) + 400)
    club.query(
        "INSERT INTO people SELECT NULL, ?, value, 'P' FROM json_each(?)", club.guild.id, str([*users])
    )
    club.query("INSERT INTO table_pings SELECT ?, id, 0 FROM people", club.channel.id)
    await open_and_close(club, club.member("Ann"))
    (ping,) = pings(club)
    assert "<@" not in ping
    await open_and_close(club, club.member("Ben"))
    sent = [r.json for r in club.env.http_requests if r.method == "POST" and "own_settings" in str(r.json)]
    named = [re.findall(r"<@(\d+)>", body["content"]) for body in sent]
    assert [len(some) for some in named] == [80] * 5
    assert sorted(int(user) for some in named for user in some) == [*users]
    assert [list(map(str, body["allowed_mentions"]["users"])) for body in sent] == named
    assert max(len(body["content"]) for body in sent) <= 2000


async def test_pings_are_exported_and_forgotten(club, fay):
    ann = club.member("Ann")
    await open_and_close(club, ann)
    export = club.env.bot.services.store.privacy.export
    assert (await export(fay.id))["table_pings"][0]["channel"] == str(club.channel.id)
    assert (await export(ann.id))["your_tables_that_pinged_others"]
    for member in (ann, fay):
        await member.press_id("forget_me")
    assert club.query("SELECT person_id FROM table_pings UNION SELECT person_id FROM pinged_tables") == []
