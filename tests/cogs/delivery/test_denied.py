"""Where a server has denied the bot, it shows nothing in public, and a running table waits."""

import discord
import pytest
from simcord.backend import serializers

from bot.refusals import Reason
from cogs.delivery.channel import RETRY_SECONDS
from tests.cogs.delivery.tokens import HANDS, MINUTE, dealt, live, shows_the_turn
from tests.cogs.table.test_opening import open_tables, thread_in
from tests.cogs.test_sharing import on_a_board
from tests.cogs.tournament.hall import Hall

NAMES = {"view_channel": "**View Channel**", "send_messages": "**Send Messages**"}


def moves(place):
    table = live(place)
    return len(table.sources), [player.timeouts for player in table.players]


@pytest.mark.parametrize("under_pressure", [False, True])
@pytest.mark.parametrize("permission", NAMES)
async def test_bot_posts_where_it_is_denied_never_and_names_the_permission(club, permission, under_pressure):
    club.deny_bot(**{permission: True})
    if under_pressure:
        club.come_under_pressure()
    answer = await club.member("Ann").slash("start")
    assert NAMES[permission] in answer
    assert answer.actions == ["practice"]
    assert not club.installs.published
    assert not open_tables(club)


@pytest.mark.parametrize("private", [False, True])
async def test_a_thread_takes_send_messages_in_threads(club, private):
    inside = await thread_in(club, club.channel, kind=12 if private else 11)
    club.deny_bot(send_messages_in_threads=True)
    assert "**Send Messages in Threads**" in await inside.member("Ann").slash("start")
    assert not inside.public


@pytest.mark.parametrize("venue", ["channel", "tokens"])
@pytest.mark.parametrize("permission", NAMES)
async def test_a_running_table_waits_until_the_permission_is_back(club, permission, venue):
    if venue == "tokens":
        club.come_under_pressure()
    ann, ben, _ = await dealt(club)
    hand, shown = ann.hand, len(club.installs.published)
    club.deny_bot(**{permission: True})
    await club.wait(10 * MINUTE)
    assert ben.hand.paused
    assert NAMES[permission] in ben.hand
    assert NAMES[permission] in await ann.press_stale(hand.plays[0], hand)
    assert NAMES[permission] in await ben.press("hand")
    assert NAMES[permission] in await ben.press_table("hand")
    assert NAMES[permission] in await ben.slash("table")
    assert NAMES[permission] in await club.member("Dee").press_table("join")
    await club.restart()
    await ben.slash("hand")
    await club.wait(10 * MINUTE)
    assert moves(club) == (0, [0, 0, 0])
    assert len(club.installs.published) == shown

    club.let_in()
    await club.wait(10 * MINUTE)
    assert live(club).paused
    await ann.press_table("hand")
    await ann.play_simply()
    await club.wait(5)
    assert club.table.pile == ("Ann", "3♠")
    assert (live(club).venue, moves(club)) == (venue, (1, [0, 0, 0]))


async def test_a_permission_that_is_taken_from_a_role_pauses_a_table_in_a_thread(club):
    inside = await thread_in(club, club.channel)
    ann, _, _ = await inside.dealt("Ann", "Ben", "Cy", hands=HANDS)
    backend, taken = club.env.backend, discord.Permissions(send_messages_in_threads=True, administrator=True)
    for role in backend.guilds[club.guild.id].roles.values():
        role.permissions &= ~taken.value
        changed = {"guild_id": str(club.guild.id), "role": serializers.role_payload(role)}
        backend.emit("GUILD_ROLE_UPDATE", changed)
    await club.wait(10 * MINUTE)
    assert "**Send Messages in Threads**" in ann.hand
    assert moves(inside) == (0, [0, 0, 0])


async def test_a_table_that_was_denied_while_the_bot_was_off_is_not_edited_at_the_start(club):
    await dealt(club)
    with club.installs.unheard():
        club.deny_bot(send_messages=True)
    requests = len(club.channel_requests())
    await club.restart()
    await club.wait(20 * MINUTE)
    assert len(club.channel_requests()) == requests
    assert moves(club) == (0, [0, 0, 0])


async def test_a_lobby_is_not_dealt_where_the_bot_is_denied(club):
    ann, _, _ = await club.lobby("Ann", "Ben", "Cy")
    club.shut_out()
    assert "**View Channel**" in await ann.press_table("deal")
    club.let_in()
    await ann.press_table("deal")
    assert shows_the_turn(club)


async def test_players_can_still_leave_and_stop_where_the_bot_is_denied(club, snapshot):
    ann, ben, cy = await dealt(club)
    club.shut_out()
    shown = len(club.installs.published)
    await cy.slash("leave")
    await cy.press("confirm_leave")
    await ben.slash("stop")
    assert live(club).paused
    assert await ann.slash("stop") == snapshot
    assert len(club.installs.published) == shown


async def test_a_tournaments_table_is_not_shown_by_token_and_runs_nobody_out(club):
    hall = Hall(club)
    await hall.begin("Ann", "Ben", "Cy", format="knockout")
    (table,) = hall.tables
    members = await hall.sit(table)
    before, shown = moves(table), [seen.text for seen in table.public]
    club.deny_bot(send_messages_in_threads=True)
    for member in members:
        await table.wait(3 * MINUTE)
        assert "**Send Messages in Threads**" in await member.press_table("hand")
    assert (moves(table), [seen.text for seen in table.public]) == (before, shown)
    club.let_in()
    await members[0].press_table("hand")
    assert shows_the_turn(table)


async def test_a_refusal_that_no_permission_explains_pauses_and_is_tried_again_now_and_then(club):
    ann, ben, _ = await dealt(club)
    club.env.inject_error("*", "/channels/*", status=403, code=50001, times=None)
    await ann.play_simply()
    requests = len(club.channel_requests())
    for _ in range(5):
        assert (await ben.press("hand")).refusal is Reason.SHUT_OUT
    assert len(club.channel_requests()) == requests
    club.env.backend.faults.clear()
    await club.wait(RETRY_SECONDS)
    await ben.press("hand")
    assert shows_the_turn(club)


async def test_share_posts_nothing_where_the_bot_is_denied(club):
    ann = await on_a_board(club, "Ann")
    club.deny_bot(send_messages=True)
    assert "**Send Messages**" in await ann.press("share_board")
    assert not club.public
