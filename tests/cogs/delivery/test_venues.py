"""A table's venue is chosen when it opens, and is kept for its whole life."""

import pytest

from cogs.delivery.live_message import BURIED_AFTER
from cogs.delivery.rate_limiter import CALM_SECONDS
from tests.cogs.delivery.tokens import MINUTE, dealt, live, play_for, shows_the_turn, tables
from tests.cogs.speakers import choose


def by_token(place, message):
    return place.env.backend.get_message(place.channel.id, message.id).interaction_metadata is not None


async def test_a_table_in_its_channel_stays_there_under_pressure(club):
    ann, ben, _ = await dealt(club)
    club.come_under_pressure()
    await ann.play_simply()
    await ben.chat(BURIED_AFTER)
    await ben.slash("table")
    await ben.press_table("hand")
    await club.wait(3 * MINUTE)
    assert club.mentions
    assert not any(by_token(club, seen) for seen in club.public)


async def test_a_table_that_opens_under_pressure_stays_on_tokens_afterwards(club):
    club.come_under_pressure()
    members = await dealt(club)
    await play_for(club, members, 18)
    await members[0].slash("table")
    assert len(tables(club)) == 1
    assert shows_the_turn(club)
    await club.restart()
    assert live(club).paused
    await members[0].press_table("hand")
    assert shows_the_turn(club)
    assert not club.channel_requests()


async def test_tables_open_in_their_channels_again_once_the_pressure_is_over(club):
    club.come_under_pressure()
    await club.wait(CALM_SECONDS)
    await club.lobby("Ann")
    assert live(club).venue == "channel"


async def test_the_burst_of_requests_at_a_start_sends_no_table_to_tokens(club):
    for _ in range(4):
        await club.elsewhere().lobby("Dee")
    club.settings = club.settings.model_copy(update={"global_limit": 4})
    await club.restart()
    await club.lobby("Ann")
    assert live(club).venue == "channel"


async def test_a_slow_game_opens_in_its_channel_under_pressure(club):
    boss = club.member("Boss", manage_guild=True)
    await boss.slash("server")
    await choose(boss, "pick_setting:turn_seconds", "3600")
    club.come_under_pressure()
    await club.lobby("Ann")
    assert (live(club).venue, live(club).turn_seconds) == ("channel", 3600)


async def test_a_lobby_that_is_forced_private_under_pressure_opens_in_its_channel(club):
    club.come_under_pressure()
    club.installs.forced_private = 1
    (ann,) = await club.lobby("Ann")
    assert live(club).venue == "channel"
    assert [seen.is_hand for seen in ann.private] == [True]


@pytest.mark.parametrize("code", [50005, 10008])
async def test_a_saved_table_whose_message_a_token_posted_is_posted_again_if_need_be(club, code):
    """The first release moved tables between their channels and tokens, and saved them in either state."""
    ann, _, _ = await dealt(club)
    first = club.table
    club.env.inject_error("PATCH", f"/channels/*/messages/{first.id}", status=403, code=code)
    await club.restart()
    await ann.play_simply()
    await club.wait(5)
    assert club.table.id != first.id
    assert club.table.pile == ("Ann", "3♠")


async def test_a_message_that_may_never_be_deleted_does_not_pause_the_match(club):
    members = await dealt(club)
    first = club.table
    club.env.inject_error("DELETE", f"/channels/*/{first.id}", status=403, code=50013, times=None)
    await members[0].slash("table")
    await play_for(club, members, 6)
    assert [sent.method for sent in club.channel_requests()].count("DELETE") == 1
    assert shows_the_turn(club)
