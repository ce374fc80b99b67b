"""Leaving, being away, joining late, removal, pausing and stopping."""

import json

import pytest

from engine.cards import size
from engine.records import Record
from tests.cogs.speakers import overrule


def saved(club):
    return json.loads(club.query("SELECT state FROM matches ORDER BY id DESC")[0][0])


async def leave(member):
    await member.slash("leave")
    await member.press("Leave")


@pytest.fixture
async def players(club):
    """President, with Ann as host and to lead."""
    return await club.dealt("Ann", "Ben", "Cy", hands=["", "", ""])


async def test_leaving_takes_a_second_press(club, players):
    ann = players[0]
    await ann.press_table("Leave")
    assert "Leave the match?" in ann.hand
    await ann.press("Stay")
    assert "Your turn" in ann.hand
    assert "left" not in club.table


async def test_a_computer_plays_on_for_a_host_who_leaves_on_their_turn(club, players):
    ann, ben, _ = players
    await leave(ann)
    assert "no longer at this table" in ann.hand
    assert len(ann.private) == 1
    assert "left 🤖" in club.table
    assert saved(club)["sources"] == ["computer"]
    assert "Your turn" in ben.hand
    assert "Host controls" in (await ben.slash("rules")).labels
    assert "You left this table" in await ann.slash("hand")


async def test_only_its_own_player_takes_a_seat_back(club, players):
    ann = players[0]
    await leave(ann)
    dee = club.member("Dee")
    assert "next deal" in await dee.press_table("Join")
    assert "Weak 3" in await ann.press_table("Join")
    assert "left 🤖" not in club.table


@pytest.mark.short_deals
async def test_a_vacated_seat_goes_at_the_next_deal_and_a_computer_fills_in(club, players):
    ann, *rest = players
    await leave(ann)
    await club.play_round(rest)
    await club.wait(15)
    assert "Ann" not in club.table
    assert "🤖 Marlow" in club.table
    assert club.query("SELECT name FROM placings JOIN people ON id = person_id WHERE absent") == [("Ann",)]


async def test_two_timeouts_running_make_a_player_away_until_they_press(club, players):
    ann, ben, cy = players
    await club.wait(60)
    await ben.press("Pass")
    await cy.press("Pass")
    assert "away" not in club.table
    await club.wait(60)
    assert "away 🤖" in club.table
    assert "Host controls" in (await ben.slash("rules")).labels
    await ben.slash("pass")
    await cy.press("Pass")
    assert saved(club)["sources"][-1] == "computer"

    await ann.press("I am back")
    assert "away" not in club.table


async def test_a_move_between_two_timeouts_keeps_a_player_here(club, players):
    ann, ben, cy = players
    for act in (lambda: club.wait(60), lambda: club.step([ann]), lambda: club.wait(60)):
        await act()
        await ben.press("Pass")
        await cy.press("Pass")
    assert "away" not in club.table


@pytest.mark.short_deals
async def test_a_late_joiner_enters_mid_order_on_the_lowest_total(club):
    members = await club.dealt("Ann", "Ben", rules="daifugo", computers=2)
    dee = club.member("Dee")
    await dee.press_table("Join")
    assert "Joining at the next deal: Dee" in club.table
    await club.play_round(members)
    await club.wait(15)
    match = saved(club)["match"]
    assert match["order"][2] == 4
    assert match["totals"]["4"] == -2
    assert "Weak 3" in dee.hand


@pytest.mark.short_deals
async def test_a_late_joiner_replaces_a_computer_at_a_full_table(club):
    members = await club.dealt("Ann", rules="daifugo", computers=5)
    await club.member("Dee").press_table("Join")
    await club.play_round(members)
    await members[0].press_table("Next round")
    assert [bool(player["person"]) for player in saved(club)["players"]] == [True, *[False] * 4, True]


async def test_the_host_removes_a_player_and_locks_the_table(club, players):
    ann, ben, _ = players
    await ann.slash("rules")
    await ann.press("Host controls")
    controls = ann.hand
    assert "Only the host" in await ben.press_stale("", club.table, controls.id_of("Lock table"))
    await ann.pick("Remove a player", "Ben")
    assert "removed after this round" in club.table
    await ann.press("Lock table")
    dee = club.member("Dee")
    assert "locked this table" in await dee.press_table("Join")
    await ann.press("Unlock table")
    assert "next deal" in await dee.press_table("Join")


async def test_a_solo_table_has_no_timer_but_pauses_and_resumes(club):
    (ann,) = await club.dealt("Ann", computers=2)
    before = saved(club)["round"]
    await club.wait(299)
    assert "already has a table" in await club.member("Ben").slash("start")
    await club.wait(1)
    assert "Paused" in club.table
    assert saved(club)["round"] == before
    await ann.press("Carry on")
    assert "Paused" not in club.table
    assert "Your turn" in ann.hand


async def test_a_paused_table_gives_way_to_a_new_one(club):
    await club.dealt("Ann", computers=2)
    await club.wait(300)
    await club.member("Ben").slash("start")
    assert "gave way" in club.public[0]
    assert "Ben · host" in club.table


async def test_with_nobody_playing_the_table_pauses_then_expires(club, players):
    await club.wait(600)
    assert "Paused" in club.table
    moves = saved(club)["round"]["moves"]
    await club.wait(23 * 3600)
    assert saved(club)["round"]["moves"] == moves
    await club.wait(3600)
    assert "Nobody was playing" in club.table
    assert not club.mentions


async def test_an_idle_lobby_expires(club):
    await club.lobby("Ann")
    await club.wait(1700)
    await club.member("Ben").press_table("Join")
    await club.wait(1700)
    assert "Deal" in club.table.labels
    await club.wait(100)
    assert "Nobody was playing" in club.table


async def test_a_majority_stops_at_once(club, players):
    _, ben, cy = players
    assert "Only its players" in await club.member("Zed").slash("stop")
    for _ in range(2):
        assert "1 more player" in await ben.slash("stop")
    await cy.slash("stop")
    assert "was stopped" in club.table


@pytest.mark.short_deals
async def test_the_host_alone_stops_after_the_round(club, players):
    assert "after this round" in await players[0].slash("stop")
    assert "round 1 of 1" in club.table
    await club.play_round(players)
    assert "was stopped" in club.table
    assert club.query("SELECT count(*) FROM rounds") == [(1,)]


@pytest.mark.short_deals
async def test_a_moderator_stops_at_once_and_finished_rounds_count(club, players):
    await club.play_round(players)
    await club.wait(15)
    await overrule(club.member("Mod", manage_messages=True))
    assert "was stopped" in club.table
    assert "1 round" in club.table
    assert club.query("SELECT count(*), max(winner_id) FROM rounds JOIN matches") == [(1, None)]


async def test_a_lone_human_stops_at_once(club):
    (ann,) = await club.dealt("Ann", computers=2)
    old = club.table
    await ann.slash("stop")
    assert "was stopped" in club.table
    assert "has closed" in await ann.press_stale("My hand", old)


async def test_a_gift_owed_by_a_leaver_is_made_for_them(club):
    await club.house(seven_pass=True)
    ann, ben, _ = await club.dealt("Ann", "Ben", "Cy", hands=["7S 7H", "", ""])
    await ann.slash("play", cards="7s 7h")
    await leave(ann)
    round_ = Record.model_validate(saved(club)["round"]).round()
    assert list(map(size, round_.position.hands)) == [14, 19, 17]
    assert "Your turn" in ben.hand


@pytest.mark.short_deals
async def test_returns_owed_by_leavers_are_made_for_them(club):
    members = await club.dealt("Ann", "Ben", "Cy", "Dee", rules="tycoon")
    await club.play_round(members)
    await club.wait(15)
    owing = [member for member in members if "Give" in member.hand]
    assert len(owing) == 2
    for member in owing:
        await leave(member)
    round_ = Record.model_validate(saved(club)["round"]).round()
    assert [move.split()[1] for move in round_.moves] == ["give", "give"]
    assert list(map(size, round_.position.hands)) == list(map(size, round_.deal.hands))
    assert sum("Your turn" in member.hand for member in members) == 1


async def test_a_lobby_whose_host_has_wandered_off_can_be_dealt(club):
    _, ben = await club.lobby("Ann", "Ben", computers=1)
    await club.wait(300)
    assert "Any player may now press **Deal**" in club.table
    await ben.press_table("Deal")
    assert "round 1" in club.table
    assert "Paused" not in club.table
