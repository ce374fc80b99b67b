"""Moderators at work, and those who would get round them."""

import json

import pytest

from bot.refusals import Reason
from bot.tournaments.bracket import Format
from bot.tournaments.tournament import Plan
from engine.options import PRESETS
from tests.cogs.boards.test_board_screens import score
from tests.cogs.speakers import be_forgotten
from tests.cogs.tournament.hall import rounds_in_order
from tests.seen import refusal

WEEK = 7 * 24 * 3600


@pytest.fixture
def mod(club):
    return club.member("Mod", manage_messages=True)


async def bar(mod, member, term="0", why="Cheating", menu="pick_term:bar"):
    await mod.slash("moderate", member=member.actor)
    await mod.pick(menu, term)
    return await mod.submit(text=why)


async def hide(mod, member, term="0"):
    return await bar(mod, member, term, "Boosted", "pick_term:hide")


async def undo(mod):
    await mod.slash("moderate")
    await mod.press("moderation_log")
    await mod.press("ask_why_undo")
    return await mod.submit(text="My mistake")


def seated(club):
    return [p.person.name for p in club.env.bot.services.registry.in_channel(club.channel.id).table.members]


async def test_only_a_moderator_of_the_whole_server_gets_in(club):
    ann, ben = await club.lobby("Ann", "Ben")
    assert (await ann.slash("moderate")).refusal == "require_moderator"
    for custom_id in ("moderate_table:1", "moderate_matches:0:0", "moderation_log:0", "ask_why_undo:1"):
        assert (await ann.press_id(custom_id)).refusal == "require_moderator"
    assert (await ann.press_id(f"moderate:bar:{ben.id}:0:0", typed="Rival")).refusal == "require_moderator"
    await ann.press_id("remove_at_once:1:1")
    assert seated(club) == ["Ann", "Ben"]
    assert club.query("SELECT * FROM acts") == []


async def test_a_removal_from_another_channel_is_logged_and_can_be_undone(club, mod, snapshot):
    there = club.elsewhere(club.guild.create_text_channel("other"))
    _, ben, _ = await there.dealt("Ann", "Ben", "Cy")
    assert (await mod.slash("moderate")).shows("Ann", "Ben", "Cy")
    assert mod.hand == snapshot
    await mod.press("moderate_table")
    await mod.pick("pick_removal", "Ben")
    assert refusal(await mod.submit(text="\u200b")) == snapshot
    await mod.try_again()
    log = await mod.submit(text="@everyone **stalls**")
    assert "@\u200beveryone \\*\\*stalls\\*\\*" in log
    assert log == snapshot
    assert (await ben.press_table("join")).refusal is Reason.REMOVED
    log = await undo(mod)
    assert "My mistake" in log
    assert not log.offers("ask_why_undo")
    await ben.press_table("join")
    assert seated(there) == ["Ann", "Ben", "Cy"]


async def test_a_moderator_who_removes_a_rival_from_the_hosts_controls_is_marked(club, mod, snapshot):
    await club.dealt("Ann", mod, "Ben")
    await mod.slash("rules")
    assert (await mod.press("host_controls")).offers("moderate_table")
    await mod.pick("remove_player", "Ben")
    assert seated(club) == ["Ann", "Mod"]
    await mod.submit(text="Too good")
    assert refusal(await mod.press_id("give_reason:1", typed="Rude")) == snapshot
    log = await mod.press_id("moderation_log:0")
    assert "Too good" in log
    assert club.query("SELECT played FROM acts") == [(1,)]
    assert log == snapshot


async def test_a_private_threads_table_is_only_counted_but_can_be_cleared(club, mod, snapshot):
    ann, ben = await club.lobby("Ann", "Ben")
    club.query("UPDATE matches SET private = 1, parent_id = channel_id")
    outside = club.elsewhere(club.guild.create_text_channel("other"))
    mod.club = outside
    assert ((await mod.slash("moderate")).given.unseen, mod.hand.shows("Ann")) == (1, False)
    assert mod.hand == snapshot
    assert "Ann" not in await mod.press_id("moderate_table:1")
    assert (await outside.member("Top", manage_messages=True, manage_threads=True).slash("moderate")).shows(
        "Ann", "Ben"
    )
    assert club.channel.mention not in await mod.slash("moderate", member=ben.actor)
    assert mod.hand == snapshot
    await mod.press("ask_why")
    await mod.submit(text="Spam")
    assert seated(club) == [ann.name]


async def test_another_servers_moderator_reaches_nothing_here(club, mod):
    ann, ben = await club.lobby("Ann", "Ben")
    await hide(mod, ann)
    stranger = club.elsewhere().member("Far", manage_messages=True)
    await stranger.press_id(f"moderate:remove:{ben.id}:1:0", typed="Mine")
    await stranger.press_id("undo_act:1", typed="Mine")
    assert club.query("SELECT kind, state FROM acts") == [("hide", "in force")]


async def test_a_bar_empties_a_seat_and_closes_every_road_until_its_time_is_up(club, mod, snapshot):
    ann, ben, _ = await club.dealt("Ann", "Ben", "Cy")
    assert await bar(mod, ben, "3600") == snapshot
    assert seated(club) == ["Ann", "Cy"]
    await club.restart()
    other = club.guild.create_text_channel("other")
    assert (await ben.press_table("join")).refusal == "require_not_barred"
    assert (await ben.slash("start", other)).refusal == "require_not_barred"
    assert (await ben.press_id("rematch:1")).refusal == "require_not_barred"
    await mod.slash("stop")
    await club.wait(3600)
    assert await mod.press_id("moderation_log:0") == snapshot
    await club.lobby(ann, ben)
    assert seated(club) == ["Ann", "Ben"]


async def test_a_bar_that_a_kill_cut_short_is_finished_at_the_start(club, mod):
    _, ben = await club.lobby("Ann", "Ben")
    club.query(
        "INSERT INTO acts VALUES (1, ?, 'bar', 1, 0, '', 2, NULL, NULL, 0, 'in force', NULL)", club.guild.id
    )
    club.query("INSERT INTO sanctions VALUES (1, ?)", ben.id)
    await club.restart()
    await club.settle()
    assert seated(club) == ["Ann"]
    await undo(mod)
    await ben.press_table("join")
    assert seated(club) == ["Ann", "Ben"]


async def test_a_bar_withdraws_a_member_from_a_tournament_even_if_their_entry_was_on_its_way(club, mod):
    services, guild_id, ben = club.env.bot.services, club.guild.id, club.member("Ben")
    person = await services.store.people.meet(guild_id, ben.id, "Ben")
    plan = Plan(
        guild_id, club.channel.id, person.id, "Cup", Format.KNOCKOUT, "daifugo", "", PRESETS["daifugo"]
    )
    cup = await services.director.create(plan)
    await bar(mod, ben)
    assert not (await services.director.sign_up(guild_id, cup.id, person)).standings


async def test_being_forgotten_lifts_no_bar_and_its_end_erases_what_was_kept(club, mod, snapshot):
    troll = club.member("Troll")
    await bar(mod, troll)
    await troll.press_id("forget_me")
    assert (await troll.slash("start")).refusal == "require_not_barred"
    assert refusal(await mod.press_id(f"moderate:bar:{troll.id}:0:0", typed="Again")) == snapshot
    assert club.query("SELECT name FROM people ORDER BY id") == [("Mod",), ("",)]
    exported = await club.env.bot.services.store.privacy.export(troll.id)
    assert [act["reason"] for act in exported["moderation_of_you"]] == ["Cheating"]
    assert "Mod" not in json.dumps(exported)
    assert "Troll" not in (await mod.press_id("moderation_log:0"))
    assert await mod.slash("moderate", member=troll.actor) == snapshot
    await undo(mod)
    assert club.query("SELECT reason FROM acts UNION SELECT user_id FROM sanctions") == [("",)]
    await troll.slash("start")
    assert seated(club) == ["Troll"]


async def test_moderators_neither_judge_nor_pardon_themselves(club, mod, snapshot):
    await mod.slash("moderate", member=mod.actor)
    assert refusal(await mod.pick("pick_term:hide", "0")) == snapshot
    await bar(club.member("Other", manage_messages=True), mod)
    for _ in range(2):
        assert refusal(await mod.press_id("undo_act:1", typed="Me")) == snapshot
        await mod.press_id("forget_me")


async def test_a_hidden_member_leaves_the_boards_and_comes_back_with_all_they_won(club, mod, snapshot):
    ann, ben, cy = (club.member(name) for name in ("Ann", "Ben", "Cy"))
    for member, wins in ((ann, 9), (ben, 5), (cy, 1)):
        score(club, "wins", member, wins)
    before = await cy.press_id("pick_board:1", "wins")
    await hide(mod, ann, "604800")
    board = await cy.press_id("pick_board:1", "wins")
    assert "Ann" not in board
    assert [(row.rank, row.name) for row in board.view.page.rows] == [(1, "Ben"), (2, "Cy")]
    assert refusal(await cy.slash("stats", member=ann.actor)) == snapshot
    assert refusal(await ann.press_id("share_stats")) == snapshot
    assert (await club.env.bot.services.store.privacy.export(ann.id))["scores"]
    await club.wait(WEEK)
    assert (await cy.press_id("pick_board:1", "wins")).text == before.text


@pytest.mark.short_deals
async def test_only_a_manager_voids_their_own_match_and_in_plain_sight(club, snapshot):
    mod = club.member("Mod", manage_guild=True)
    rival = club.member("Ben", manage_messages=True)
    _, ben = players = await club.dealt(mod, rival, computers=1, rounds=1)
    empty = await ben.slash("leaderboard")
    await ben.press_table("hand")
    await club.play_match(players)
    played = await ben.slash("leaderboard")
    assert refusal(await ben.press_id("ask_why:void:0:1:0")) == snapshot
    assert refusal(await ben.press_id("moderate:void:0:1:0", typed="I lost")) == snapshot
    assert not (await club.member("Cy").slash("history")).offers("moderate_matches")
    await mod.slash("history")
    await mod.press("moderate_matches")
    await mod.press("ask_why")
    assert await mod.submit(text="I lost") == snapshot
    assert club.query("SELECT played FROM acts") == [(1,)]
    assert refusal(await mod.press_id("moderate:void:0:1:0", typed="Again")) == snapshot
    assert (await ben.slash("history")).given.page.matches[0].void
    assert ben.hand == snapshot
    assert (await ben.slash("leaderboard")).text == empty.text != played.text
    assert refusal(await ben.slash("stats")) == snapshot

    await mod.slash("moderate", member=ben.actor)
    await mod.press("moderate_matches")
    await mod.press("ask_why_undo")
    await mod.submit(text="Sorry")
    assert (await ben.slash("leaderboard")).text == played.text

    # As a kill leaves it: logged, and not yet recounted.
    club.query("UPDATE acts SET state = 'in force' WHERE id = 1")
    club.query("INSERT INTO recounts VALUES (?, 1)", club.guild.id)
    assert refusal(await club.member("Boss", manage_guild=True).press_id("end_season:1")) == snapshot
    await club.restart()
    await club.settle()
    assert (await ben.slash("leaderboard")).text == empty.text


@pytest.mark.short_deals
async def test_being_forgotten_lifts_no_hiding(club, mod):
    ann, *_ = players = await club.lobby("Ann", "Ben", "Cy", rounds=1)
    await hide(mod, ann)
    await ann.slash("leave")
    await be_forgotten(ann)
    await ann.press_table("join")
    await players[1].press_table("deal")
    await club.play_match(players)
    assert "Ann" not in await players[1].slash("leaderboard")
    await undo(mod)
    assert "Ann" in await players[1].slash("leaderboard")
    assert club.query("SELECT * FROM sanctions") == []


@pytest.mark.short_deals
async def test_a_leader_who_is_barred_in_the_last_round_does_not_win(club, mod):
    ann, ben, cy = players = await club.dealt("Ann", "Ben", "Cy", rounds=4)
    await rounds_in_order(club, players, 3)
    await bar(mod, ann)
    await club.play_match([ben, cy])
    assert club.table.winner == "Ben"
