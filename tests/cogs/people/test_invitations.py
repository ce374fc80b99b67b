"""Invite, Ping me next time, and the one limit on how often a member is called to a lobby."""

import discord
import pytest

from bot.people.lobby_calls import COUNTED_SECONDS, MOST_INVITED
from bot.refusals import Reason
from tests.club import Member
from tests.cogs.moderation.test_moderation import bar
from tests.cogs.people.test_table_pings import pings
from tests.seen import refusal


async def invite(host, *members):
    await host.press_table("invite")
    return await host.pick("invite_members", *(member.actor for member in members))


def invitations(club):
    return [seen for seen in club.public if seen.drawn_by("invitation_screen")]


def times_named(club, member):
    """Count the public messages, deleted ones too, that the bot has sent with a mention of this member."""
    bodies = [r.json or {} for r in club.env.http_requests if r.method == "POST"]
    return sum(f"<@{member.id}>" in (body.get("content") or "") for body in bodies)


def notified(club, seen):
    return club.env.backend.get_message(club.channel.id, seen.id).ping_user_ids


def in_new_channel(club, name, *members):
    there = club.elsewhere(club.guild.create_text_channel(name))
    return [Member(there, member.actor) for member in members]


async def test_an_invitation_mentions_once_seats_its_members_and_then_goes(club, snapshot):
    (ann,) = await club.lobby("Ann")
    ben, cy = club.member("Ben"), club.member("Cy")
    shown = [club.table, await ann.press_table("invite")]
    answer = await ann.pick("invite_members", ben.actor, cy.actor)
    (invitation,) = invitations(club)
    assert [*shown, answer, invitation, await invite(ann, ben)] == snapshot
    assert sorted(notified(club, invitation)) == [ben.id, cy.id]
    await ben.press("join", invitation)
    await club.restart()
    assert [seen.id for seen in invitations(club)] == [invitation.id]
    await cy.press("join", invitation)
    assert club.table.players == ["Ann", "Ben", "Cy"]
    assert not invitations(club)
    assert not club.table.offers("ping_me")
    assert times_named(club, ben) == 1


@pytest.mark.parametrize("end", ["deal", "stop", "lock", "off"])
async def test_an_invitation_goes_when_it_can_no_longer_act(club, end):
    (ann,) = await club.lobby("Ann", computers=2)
    await invite(ann, club.member("Ben"))
    assert invitations(club)
    if end == "off":
        club.query("UPDATE matches SET state = 'damaged'")
    await club.restart()
    if end == "deal":
        await ann.press_table("deal")
    elif end == "stop":
        await ann.slash("stop")
    elif end == "lock":
        await ann.press_id("lock:1:1")
        assert not club.table.offers("invite")
    assert not invitations(club)
    assert not club.query("SELECT * FROM invitations")


async def test_a_failed_post_is_tried_again(club):
    (ann,) = await club.lobby("Ann")
    await ann.press_table("invite")
    club.env.inject_error("POST", "/channels/*/messages", status=503)
    await ann.pick("invite_members", club.member("Ben").actor)
    assert not invitations(club)
    await club.wait(10)
    assert len(invitations(club)) == 1


async def test_the_barred_and_the_quiet_are_not_notified_and_nothing_shows_it(club):
    ben, cy, dee = (club.member(name) for name in ("Ben", "Cy", "Dee"))
    await cy.press_id("prefer:mentions:0")
    await bar(club.member("Mod", manage_messages=True), dee)
    (ann,) = await club.lobby("Ann")
    answer = await invite(ann, ben, cy, dee)
    (invitation,) = invitations(club)
    assert list(notified(club, invitation)) == [ben.id]
    assert all(f"<@{member.id}>" in seen for member in (ben, cy, dee) for seen in (answer, invitation))
    assert not club.query("SELECT * FROM people WHERE user_id = ?", ben.id)


async def test_apps_the_seated_and_those_who_cannot_see_the_channel_are_left_out(club):
    ben, app = club.member("Ben"), club.member("App", club.env.create_user("App", bot=True))
    hidden = {ben.actor: discord.PermissionOverwrite(view_channel=False)}
    staff = club.elsewhere(club.guild.create_text_channel("staff", overwrites=hidden))
    ann, cy = await staff.lobby("Ann", "Cy")
    await invite(ann, ben, app, cy, ann)
    assert not invitations(staff)
    assert not club.query("SELECT * FROM lobby_calls")


async def test_only_a_player_who_may_talk_invites(club):
    ann, troll = await club.lobby("Ann", "Troll")
    ben = club.member("Ben")
    assert (await ben.press_table("invite")).refusal is Reason.NOT_SEATED
    await troll.press_table("invite")
    club.mute(troll)
    assert (await troll.pick("invite_members", ben.actor)).refusal == "require_may_talk"
    menu = await ann.press_table("invite")
    await ann.press_table("add_computer")
    await ann.press_table("deal")
    assert (await ann.pick("invite_members", ben.actor, on=menu)).refusal is Reason.ALREADY_DEALT
    assert times_named(club, ben) == 0


async def test_nobody_is_brought_into_a_private_thread(club, snapshot):
    kind = discord.ChannelType.private_thread
    await club.env.bot.get_channel(club.channel.id).create_thread(name="ours", type=kind)
    ann = Member(club.elsewhere(club.channel.threads[0]), club.member("Ann", manage_threads=True).actor)
    await ann.slash("start")
    assert refusal(await ann.press_table("invite")) == snapshot


async def test_a_lobby_on_tokens_offers_neither_button(club):
    (ann,) = await club.lobby("Ann")
    assert club.table.offers("invite")
    assert club.table.offers("ping_me")
    await ann.slash("stop")
    club.come_under_pressure()
    await ann.slash("start")
    assert not club.table.offers("invite")
    assert not club.table.offers("ping_me")
    assert (await ann.press_id(f"invite:{club.live.table.id}")).refusal == "_lobby_of_inviter"


async def test_one_member_invites_only_so_many_even_if_forgotten(club):
    (troll,) = await club.lobby("Troll")
    members = [club.member(f"M{number}") for number in range(MOST_INVITED)]
    for first in range(0, MOST_INVITED, 5):
        await invite(troll, *members[first : first + 5])
    await troll.press_id("forget_me")
    await troll.slash("start")
    assert (await troll.press_table("invite")).refusal == "_invitations_left"


@pytest.mark.short_deals
@pytest.mark.parametrize("first", ["rematch", "play_on", "ping", "invite"])
async def test_a_troll_with_ten_lobbies_mentions_a_member_twice_in_an_hour_by_all_ways_together(club, first):
    troll, fay = club.member("Troll"), club.member("Fay")
    podiums = {}
    for way in ("rematch", "play_on"):
        players = in_new_channel(club, way, troll, fay)
        there = players[0].club
        await there.dealt(*players, computers=1, rounds=1)
        await there.play_match(players)
        podiums[way] = players[0], there.table
    await fay.slash("settings")
    await fay.press("table_pings")
    before = times_named(club, fay)

    async def call(way):
        host = troll
        if way in podiums:
            host, podium = podiums[way]
            await host.press(way, podium)
        elif way == "thread":
            await troll.slash("start", thread=True)
            host = Member(club.elsewhere(club.channel.threads[-1]), troll.actor)
        else:
            await troll.slash("start")
        if way == "ping":
            await club.wait(30)
        elif way not in podiums:
            await invite(host, fay)
        await host.slash("stop")

    await call(first)
    assert times_named(club, fay) - before == 1
    await call("thread")
    assert times_named(club, fay) - before == 2
    await club.restart()
    for way in ("rematch", "play_on", "ping", "invite", "thread"):
        if way != first:
            await call(way)
    for member in (fay, troll):
        await member.press_id("forget_me")
    await club.wait(55 * 60)
    for way in ("invite", "thread", "invite", "thread"):
        await call(way)
    assert times_named(club, fay) - before == 2
    await club.wait(COUNTED_SECONDS - 55 * 60)
    await call("invite")
    assert times_named(club, fay) - before == 3


async def test_other_accounts_and_servers_share_the_members_limit(club):
    user = club.env.create_user("Fay")
    for number in range(3):
        there = club.elsewhere()
        fay = there.member("Fay", user)
        await invite(*await there.lobby(f"Troll{number}"), fay)
    assert times_named(club, fay) == 2


async def test_calls_are_exported_hold_no_id_and_are_gone_within_two_hours(club):
    (ann,) = await club.lobby("Ann")
    ben = club.member("Ben")
    await invite(ann, ben)
    export = club.env.bot.services.store.privacy.export
    assert [len((await export(each.id))["your_invitations"]) for each in (ann, ben)] == [1, 0]
    assert [len((await export(each.id))["lobbies_that_called_you"]) for each in (ann, ben)] == [0, 1]
    assert not {ann.id, ben.id} & set(*club.query("SELECT * FROM lobby_calls"))
    await club.wait(2 * 3600)
    assert not club.query("SELECT * FROM lobby_calls")


async def test_ping_me_next_time_pings_for_the_next_table_whose_host_is_told(club, snapshot):
    (ann,) = await club.lobby("Ann")
    fay = club.member("Fay")
    answer = await fay.press_table("ping_me")
    await club.wait(30)
    assert not pings(club)
    await ann.slash("stop")
    (ben,) = await club.lobby("Ben")
    assert [answer, ben.hand] == snapshot
    assert ben.hand.given.choices.to_ping == 1
    await club.wait(30)
    assert [seen.mentioned for seen in pings(club)] == [[fay.id]]
    assert (await ben.press_id(f"quick_setup:{club.live.table.id}")).given.choices.to_ping == 0
    await fay.press("table_pings", answer)
    assert not club.query("SELECT * FROM table_pings")
