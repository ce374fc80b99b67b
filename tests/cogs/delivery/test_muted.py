"""A member who may not post in a channel cannot make the bot post there, by any road."""

import pytest

from bot.people.table_pings import WAIT_SECONDS
from tests.cogs.delivery.tokens import MINUTE, dealt, live
from tests.cogs.table.test_opening import thread_in


@pytest.fixture(params=["mute", "time_out"])
def silence(request):
    return lambda member: getattr(member.club, request.param)(member)


async def press_on(member, seen, custom_id):
    """SimCord lets a member who is timed out press nothing, but a press can be on its way."""
    return await member.press_stale("", seen, custom_id)


@pytest.mark.short_deals
async def test_muted_member_posts_through_rematch_neither_a_lobby_nor_an_invitation(club, silence):
    members = ann, _, troll = await club.dealt("Ann", "Ben", "Troll", rounds=1)
    await club.play_match(members)
    podium, shown = club.table, len(club.installs.published)
    silence(troll)
    assert (await troll.press_stale("rematch", podium)).refusal == "require_may_talk"
    assert len(club.installs.published) == shown
    await ann.press("rematch", podium)
    assert (await troll.press_stale("rematch", podium)).refusal == "require_may_talk"
    assert (await troll.press_stale("join", club.table)).refusal == "require_may_talk"
    assert len(live(club).members) == 1


async def test_they_open_no_table_by_button_here_or_in_a_thread(club, silence):
    boss, troll = club.member("Boss", manage_guild=True), club.member("Troll")
    seen = await troll.slash("help")
    silence(troll)
    assert (await press_on(troll, seen, "command:start")).refusal == "require_may_talk"
    await boss.slash("server")
    await boss.press("server_channels")
    await boss.pick("pick_setting:threads", "always")
    assert (await press_on(troll, seen, "command:start")).refusal == "require_may_talk"
    assert not club.public
    assert not club.channel.threads


async def test_they_play_on_with_others_but_do_not_move_the_table(club):
    ann, _, _ = await dealt(club)
    first = club.table
    club.mute(ann)
    await ann.play_simply()
    assert (await ann.press_id("command:table")).refusal == "require_may_talk"
    await club.wait(5)
    assert [seen.id for seen in club.public] == [first.id]
    assert club.table.pile == ("Ann", "3♠")


async def test_a_muted_host_neither_deals_nor_names_a_power(club, silence):
    (troll,) = await club.lobby("Troll", computers=2)
    await troll.press_table("rules")
    await troll.press("add_power")
    menu = next(iter(troll.hand.menus.values()))
    await troll.pick(menu["placeholder"], menu["options"][0]["label"])
    await troll.press("ask_power_name")
    form, shown = troll.result.modal["custom_id"], len(club.installs.published)
    silence(troll)
    assert (await troll.press_id(form, typed="the mods are clowns")).refusal == "require_may_talk"
    assert (await troll.press_stale("deal", club.table)).refusal == "require_may_talk"
    assert (await troll.press_stale("add_computer", club.table)).refusal == "require_may_talk"
    assert len(club.installs.published) == shown


@pytest.mark.short_deals
async def test_a_muted_president_proclaims_nothing(club, silence):
    members = await club.dealt("Ann", "Ben", "Cy", rounds=3)
    await club.play_round(members)
    table = live(club)
    (troll,) = (member for member in members if member.name == table.player(table.winner).person.name)
    silence(troll)
    assert (
        await troll.press_id(f"proclaim:{table.id}:1", typed="the mods are clowns")
    ).refusal == "require_may_talk"
    await club.wait(2 * MINUTE)
    assert live(club).round_number == 2
    assert not any("clowns" in message.text for message in club.installs.published)


@pytest.mark.short_deals
async def test_alone_with_computers_they_start_no_further_round(club):
    (troll,) = await club.dealt("Troll", computers=2, rounds=3)
    await club.play_round([troll])
    club.mute(troll)
    assert (await troll.press("next_round")).refusal == "require_may_talk"
    assert len(club.public) == 1


@pytest.mark.user_install
@pytest.mark.parametrize("place", ["commands_only_server", "private_thread"])
async def test_their_token_is_not_borrowed(club, place):
    there = getattr(club, place)()
    ann, ben, _ = await dealt(there)
    await there.restart()
    there.time_out(ann)
    shown = len(club.installs.published)
    await ann.press_stale("hand", there.table)
    await there.wait(4 * MINUTE)
    assert len(club.installs.published) == shown
    await ben.press_table("hand")
    assert len(club.installs.published) > shown


async def test_a_muted_manager_sees_a_seasons_podium_in_private(club):
    boss = club.member("Boss", manage_guild=True)
    await boss.slash("server")
    club.mute(boss)
    await boss.press_id("end_season:1")
    assert "Season 1" in boss.hand
    assert not club.public


@pytest.mark.parametrize("menu", ["pick_season_channel", "pick_setting:daily_channel"])
async def test_a_muted_manager_cannot_have_posts_sent_there(club, menu):
    boss = club.member("Boss", manage_guild=True)
    await boss.slash("server")
    club.mute(boss)
    assert (await boss.press_id(menu, str(club.channel.id))).refusal == "require_may_post_in"
    assert not club.public


async def test_a_ping_stays_in_a_thread_whose_host_may_not_post_beside_it(club):
    fan = club.member("Fan")
    await fan.slash("settings")
    await fan.press_id("table_pings:1")
    inside = await thread_in(club, club.channel)
    troll = inside.member("Troll")
    club.mute(troll, in_threads=False)
    await troll.slash("start")
    await club.wait(WAIT_SECONDS)
    assert any(str(fan.id) in seen for seen in inside.public)
    assert not any(str(fan.id) in seen for seen in club.public)
