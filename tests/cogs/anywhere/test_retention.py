"""A place without the bot is kept for 180 days after its last use, and is exported and forgotten as any."""

import json

import pytest

from tests.cogs.anywhere.helpers import add_bot, after_days, alone_with_bot, finished, more, remove_bot
from tests.cogs.boards.test_history import download
from tests.places import USER_INSTALLED


def downloaded(club, seen):
    return json.loads(download(club, seen))


def places(club):
    return club.query("SELECT count(DISTINCT guild_id) FROM people")[0][0]


@pytest.mark.parametrize("place", [*USER_INSTALLED, "commands_only_server"])
async def test_a_place_is_purged_only_after_180_days_without_use(club, place):
    ann, *_ = await finished(getattr(club, place)())
    await after_days(club, 1)
    await after_days(club, 170)
    assert (await ann.slash("privacy")).shows(180)
    await after_days(club, 179)
    assert club.query("SELECT count(*) FROM rounds") == [(1,)]
    await after_days(club, 2)
    for table in ("people", "matches", "boards", "visits", "departures"):
        assert not club.query(f"SELECT * FROM {table}")


async def test_guests_neither_keep_a_departed_servers_data_nor_lose_their_own_with_it(club):
    await club.lobby("Ann")
    await remove_bot(club)
    await club.lobby("Ben")
    await after_days(club, 31)
    assert club.query("SELECT name FROM people") == [("Ben",)]


async def test_a_server_that_adds_the_bot_to_its_commands_is_kept_for_as_long_as_it_has_it(club):
    there = club.commands_only_server()
    await there.lobby("Ann")
    await add_bot(there)
    await after_days(club, 181)
    assert places(club) == 1


async def test_someone_without_the_app_downloads_their_data_and_is_forgotten(club):
    group = club.group_dm()
    ann, ben, _cy = await finished(group)
    await more(ben, "command:privacy")
    data = downloaded(club, await ben.press("download_mine"))
    assert [played["server"] for played in data["rounds"]] == [f"DM {group.channel.id}"]
    await more(ann, "command:privacy")
    assert downloaded(club, await ann.press("download_mine"))["groups_that_you_manage"]

    for member in (ann, ben):
        await more(member, "command:privacy")
        await member.press("ask_to_forget")
        await member.press("forget_me")
    assert club.query("SELECT name FROM people WHERE user_id") == [("Cy",)]
    await more(ben, "command:start")
    assert (await more(ben, "command:server")).drawn_by("server_screen")


async def test_a_dm_whose_people_are_all_forgotten_is_purged(club):
    ann = alone_with_bot(club)
    await ann.slash("start", computers=2)
    await ann.slash("privacy")
    await ann.press("ask_to_forget")
    await ann.press("forget_me")
    await club.wait(10 * 60)
    assert not places(club)
    assert not club.query("SELECT * FROM matches")
