"""Moderators at work, and those who would get round them."""

import json

import pytest

from bot.tournaments.bracket import Format
from bot.tournaments.tournament import Plan
from engine.options import PRESETS
from tests.cogs.boards.test_board_screens import score
from tests.cogs.speakers import be_forgotten
from tests.cogs.tournament.hall import rounds_in_order

WEEK = 7 * 24 * 3600


@pytest.fixture
def mod(club):
    return club.member("Mod", manage_messages=True)


async def bar(mod, member, term="For good", why="Cheating", menu="Bar from playing"):
    await mod.slash("moderate", member=member.actor)
    await mod.pick(menu, term)
    return await mod.submit(text=why)


async def hide(mod, member, term="For good"):
    return await bar(mod, member, term, "Boosted", "Hide from the boards")


async def undo(mod):
    await mod.slash("moderate")
    await mod.press("Log")
    await mod.press("Undo")
    return await mod.submit(text="My mistake")


def seated(club):
    return [p.person.name for p in club.env.bot.services.registry.in_channel(club.channel.id).table.members]


async def test_only_a_moderator_of_the_whole_server_gets_in(club):
    ann, ben = await club.lobby("Ann", "Ben")
    assert "Manage Messages" in await ann.slash("moderate")
    for custom_id in ("moderate_table:1", "moderate_matches:0:0", "moderation_log:0", "ask_why_undo:1"):
        assert "Manage Messages" in await ann.press_id(custom_id)
    assert "Manage Messages" in await ann.press_id(f"moderate:bar:{ben.id}:0:0", typed="Rival")
    await ann.press_id("remove_at_once:1:1")
    assert seated(club) == ["Ann", "Ben"]
    assert club.query("SELECT * FROM acts") == []


async def test_a_removal_from_another_channel_is_logged_and_can_be_undone(club, mod):
    there = club.elsewhere(club.guild.create_text_channel("other"))
    _, ben, _ = await there.dealt("Ann", "Ben", "Cy")
    assert "Ann, Ben, Cy" in await mod.slash("moderate")
    await mod.press("Moderate")
    await mod.pick("Remove a player", "Ben")
    assert "Give a reason" in await mod.submit(text="\u200b")
    await mod.press("Try again")
    log = await mod.submit(text="@everyone **stalls**")
    assert "**Removed Ben from match 1**\n> @\u200beveryone \\*\\*stalls\\*\\*\n-# Mod" in log
    assert "playing too" not in log
    assert "removed" in await ben.press_table("Join")
    log = await undo(mod)
    assert "Let Ben back into match 1**\n> My mistake" in log
    assert "Undo" not in log.labels
    await ben.press_table("Join")
    assert seated(there) == ["Ann", "Ben", "Cy"]


async def test_a_moderator_who_removes_a_rival_from_the_hosts_controls_is_marked(club, mod):
    await club.dealt("Ann", mod, "Ben")
    await mod.slash("rules")
    assert "Moderate" in (await mod.press("Host controls")).labels
    await mod.pick("Remove a player", "Ben")
    assert seated(club) == ["Ann", "Mod"]
    await mod.submit(text="Too good")
    assert "cannot be changed" in await mod.press_id("give_reason:1", typed="Rude")
    log = await mod.press_id("moderation_log:0")
    assert "Too good" in log
    assert "Mod was playing too" in log


async def test_a_private_threads_table_is_only_counted_but_can_be_cleared(club, mod):
    ann, ben = await club.lobby("Ann", "Ben")
    club.query("UPDATE matches SET private = 1, parent_id = channel_id")
    outside = club.elsewhere(club.guild.create_text_channel("other"))
    mod.club = outside
    assert (await mod.slash("moderate")).text == "### Open tables\n-# 1 table is where you cannot see it."
    assert "Ann" not in await mod.press_id("moderate_table:1")
    assert "Ann, Ben" in await outside.member("Top", manage_messages=True, manage_threads=True).slash(
        "moderate"
    )
    assert (await mod.slash("moderate", member=ben.actor)).text == "### Ben\nA table that you cannot see"
    await mod.press("Remove")
    await mod.submit(text="Spam")
    assert seated(club) == [ann.name]


async def test_another_servers_moderator_reaches_nothing_here(club, mod):
    ann, ben = await club.lobby("Ann", "Ben")
    await hide(mod, ann)
    stranger = club.elsewhere().member("Far", manage_messages=True)
    await stranger.press_id(f"moderate:remove:{ben.id}:1:0", typed="Mine")
    await stranger.press_id("undo_act:1", typed="Mine")
    assert club.query("SELECT kind, state FROM acts") == [("hide", "in force")]


async def test_a_bar_empties_a_seat_and_closes_every_road_until_its_time_is_up(club, mod):
    ann, ben, _ = await club.dealt("Ann", "Ben", "Cy")
    assert "Barred Ben" in await bar(mod, ben, "For an hour")
    assert seated(club) == ["Ann", "Cy"]
    await club.restart()
    other = club.guild.create_text_channel("other")
    assert "barred you from playing here.\n> Cheating" in await ben.press_table("Join")
    assert "barred" in await ben.slash("start", other)
    assert "barred" in await ben.press_id("rematch:1")
    await mod.slash("stop")
    await club.wait(3600)
    assert "Ended" in await mod.press_id("moderation_log:0")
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
    await ben.press_table("Join")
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


async def test_being_forgotten_lifts_no_bar_and_its_end_erases_what_was_kept(club, mod):
    troll = club.member("Troll")
    await bar(mod, troll)
    await troll.press_id("forget_me")
    assert "barred" in await troll.slash("start")
    assert "done already" in await mod.press_id(f"moderate:bar:{troll.id}:0:0", typed="Again")
    assert club.query("SELECT name FROM people ORDER BY id") == [("Mod",), ("",)]
    exported = await club.env.bot.services.store.privacy.export(troll.id)
    assert [act["reason"] for act in exported["moderation_of_you"]] == ["Cheating"]
    assert "Mod" not in json.dumps(exported)
    assert "Barred Someone" in await mod.slash("moderate", member=troll.actor)
    await undo(mod)
    assert club.query("SELECT reason FROM acts UNION SELECT user_id FROM sanctions") == [("",)]
    await troll.slash("start")
    assert seated(club) == ["Troll"]


async def test_moderators_neither_judge_nor_pardon_themselves(club, mod):
    await mod.slash("moderate", member=mod.actor)
    assert "yourself" in await mod.pick("Hide from the boards", "For good")
    await bar(club.member("Other", manage_messages=True), mod)
    for _ in range(2):
        assert "another moderator" in await mod.press_id("undo_act:1", typed="Me")
        await mod.press_id("forget_me")


async def test_a_hidden_member_leaves_the_boards_and_comes_back_with_all_they_won(club, mod):
    ann, ben, cy = (club.member(name) for name in ("Ann", "Ben", "Cy"))
    for member, wins in ((ann, 9), (ben, 5), (cy, 1)):
        score(club, "wins", member, wins)
    before = await cy.press_id("pick_board:1", "wins")
    await hide(mod, ann, "For a week")
    board = await cy.press_id("pick_board:1", "wins")
    assert "Ann" not in board
    assert "🥇" in next(line for line in board.text.splitlines() if "Ben" in line)
    assert "not on the boards here" in await cy.slash("stats", member=ann.actor)
    assert "hidden you" in await ann.press_id("share_stats")
    assert (await club.env.bot.services.store.privacy.export(ann.id))["scores"]
    await club.wait(WEEK)
    assert (await cy.press_id("pick_board:1", "wins")).text == before.text


@pytest.mark.short_deals
async def test_only_a_manager_voids_their_own_match_and_in_plain_sight(club):
    mod = club.member("Mod", manage_guild=True)
    rival = club.member("Ben", manage_messages=True)
    _, ben = players = await club.dealt(mod, rival, computers=1, rounds=1)
    empty = await ben.slash("leaderboard")
    await ben.press_table("My hand")
    await club.play_match(players)
    played = await ben.slash("leaderboard")
    assert "or a manager" in await ben.press_id("ask_why:void:0:1:0")
    assert "or a manager" in await ben.press_id("moderate:void:0:1:0", typed="I lost")
    assert "Void a match" not in (await club.member("Cy").slash("history")).labels
    await mod.slash("history")
    await mod.press("Void a match")
    await mod.press("Void")
    assert "Mod was playing too" in await mod.submit(text="I lost")
    assert "done already" in await mod.press_id("moderate:void:0:1:0", typed="Again")
    assert "Match 1 is void**\n-# By Mod, who played in it" in await ben.slash("history")
    assert (await ben.slash("leaderboard")).text == empty.text != played.text
    assert "has not finished a round" in await ben.slash("stats")

    await mod.slash("moderate", member=ben.actor)
    await mod.press("Void a match")
    await mod.press("Undo")
    assert "Restored match 1" in await mod.submit(text="Sorry")
    assert (await ben.slash("leaderboard")).text == played.text

    # As a kill leaves it: logged, and not yet recounted.
    club.query("UPDATE acts SET state = 'in force' WHERE id = 1")
    club.query("INSERT INTO recounts VALUES (?, 1)", club.guild.id)
    assert "being recounted" in await club.member("Boss", manage_guild=True).press_id("end_season:1")
    await club.restart()
    await club.settle()
    assert (await ben.slash("leaderboard")).text == empty.text


@pytest.mark.short_deals
async def test_being_forgotten_lifts_no_hiding(club, mod):
    ann, *_ = players = await club.lobby("Ann", "Ben", "Cy", rounds=1)
    await hide(mod, ann)
    await ann.slash("leave")
    await be_forgotten(ann)
    await ann.press_table("Join")
    await players[1].press_table("Deal")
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
    assert "Ben wins!" in club.table
