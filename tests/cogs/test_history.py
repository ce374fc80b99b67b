"""History, replays and privacy."""

import json

import discord
import pytest

from engine.records import replay

DAY = 24 * 3600


def download(club, seen):
    return club.env.backend.cdn.get(seen.message.attachments[0].url).decode()


def everything(club):
    tables = club.query("SELECT name FROM sqlite_schema WHERE type = 'table' AND name NOT LIKE 'sqlite%'")
    return {table: club.query(f"SELECT * FROM {table}") for (table,) in tables}


@pytest.fixture
async def members(club):
    """One round finished, and the second in play."""
    members = await club.dealt("Annabel", "Ben", rules="daifugo", computers=1)
    assert "No round has been finished" in await members[0].slash("history")
    await club.play_round(members)
    await club.wait(15)
    return members


async def test_a_finished_round_is_replayed_with_all_hands_open(club, members):
    zed = club.member("Zed")
    assert "1 round · still playing" in await zed.slash("history")
    assert (await zed.press("Replay")).text.count("<:") == 53
    assert "move 1 of" in await zed.press("▶")
    assert "The pile is clear" in await zed.press("Next lead")
    end = await zed.press("⏭")
    assert "President" in end
    assert "▶" not in end.labels
    (line,) = download(club, await zed.press("Download")).splitlines()
    assert replay(line)["turn"] is None
    assert sorted(json.loads(line)["players"]) == ["Annabel", "Ben", "Marlow"]
    assert "has not been finished" in await zed.press_stale("", end, "replay:1:2:0:open")


async def test_history_is_only_for_those_who_can_see_the_channel(club):
    ann, zed = club.member("Ann"), club.member("Zed")
    hidden = {zed.actor: discord.PermissionOverwrite(view_channel=False)}
    ann.club = inside = club.elsewhere(club.guild.create_text_channel("secret", overwrites=hidden))
    await inside.play_match(await inside.dealt(ann, computers=8, rounds=1))
    ann.club = club
    await ann.slash("history")
    replaying = await ann.press("Replay")
    assert replaying.text.count("`") == 2 * 104

    own = await zed.slash("history")
    assert "No round has been finished" in own
    for label in ("▶", "Download"):
        assert "cannot see" in await zed.press_stale("", own, replaying.id_of(label))


async def test_download_mine(club, members):
    await members[0].slash("privacy")
    mine = json.loads(download(club, await members[0].press("Download mine")))
    assert [person["name"] for person in mine["people"]] == ["Annabel"]
    assert len(mine["rounds"]) == len(mine["ratings"]) == 1


async def test_forgetting_leaves_no_id_or_name_and_others_results_whole(club, members):
    ann, ben = members
    elsewhere = club.elsewhere().member("Annabel", ann.actor.user, manage_guild=True)
    await elsewhere.slash("server")
    await elsewhere.pick("Threads", "No tables in threads")
    await ann.slash("settings")
    await ann.press_beside("Text cards")
    bens = club.query("SELECT * FROM scores WHERE person_id = 2")

    await ann.slash("privacy")
    await ann.press("Forget me")
    assert "Annabel" in str(everything(club))
    await ann.press("Yes, forget me")
    assert club.query("SELECT * FROM scores WHERE person_id = 2") == bens
    assert "Annabel" not in club.table

    await club.play_round([ben])
    await club.restart()
    stored = str(everything(club)).encode() + b"".join(
        p.read_bytes() for p in club.settings.database.parent.iterdir()
    )
    assert b"Annabel" not in stored
    assert str(ann.id).encode() not in stored
    assert club.query("SELECT DISTINCT person_id FROM scores") == [(2,)]
    await ben.slash("history")
    assert "**Player 1**" in await ben.press("Replay")


@pytest.mark.parametrize("returns", [False, True])
async def test_a_server_that_removed_the_bot_is_purged_after_thirty_days(club, members, returns):
    other = club.elsewhere()
    await other.lobby("Dee")
    guild = club.env.backend.get_guild(club.guild.id)
    club.env.backend.emit("GUILD_DELETE", {"id": str(guild.id)})
    await club.wait(29 * DAY)
    assert club.query("SELECT count(*) FROM rounds") == [(1,)]
    if returns:
        await club.restart()
    await club.wait(2 * DAY)
    filled = {table for table, rows in everything(club).items() if rows}
    assert ("rounds" in filled) if returns else filled == {"people", "matches"}
    assert (str(guild.id) in str(everything(club))) is returns
