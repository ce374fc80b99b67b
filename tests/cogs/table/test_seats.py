"""Leaving, being away, joining late, removal, pausing and stopping."""

import json

import pytest

from bot.refusals import Reason
from bot.tables.states import Ending, Phase, Presence, Vacancy
from engine.cards import size
from engine.records import Record
from tests.cogs.speakers import overrule


def saved(club):
    return json.loads(club.query("SELECT state FROM matches ORDER BY id DESC")[0][0])


async def leave(member):
    await member.slash("leave")
    await member.press("confirm_leave")


@pytest.fixture
async def players(club):
    """President, with Ann as host and to lead."""
    return await club.dealt("Ann", "Ben", "Cy", hands=["", "", ""])


async def test_leaving_takes_a_second_press(club, players, snapshot):
    ann = players[0]
    await ann.press_table("leave")
    assert ann.hand.offers("confirm_leave")
    assert ann.hand == snapshot
    await ann.press("hand")
    assert ann.hand.my_turn
    assert club.seat("Ann").presence is Presence.HERE


async def test_a_computer_plays_on_for_a_host_who_leaves_on_their_turn(club, players, snapshot):
    ann, ben, _ = players
    await leave(ann)
    assert ann.hand.actions == ["join"]
    assert len(ann.private) == 1
    assert club.seat("Ann").vacancy is Vacancy.LEFT
    assert [club.table, ann.hand] == snapshot
    assert saved(club)["sources"] == ["computer"]
    assert ben.hand.my_turn
    assert (await ben.slash("rules")).offers("host_controls")
    assert (await ann.slash("hand")).refusal is Reason.LEFT_SEAT


async def test_only_its_own_player_takes_a_seat_back(club, players):
    ann = players[0]
    await leave(ann)
    dee = club.member("Dee")
    assert not (await dee.press_table("join")).holds_cards
    assert (await ann.press_table("join")).holds_cards
    assert club.seat("Ann").presence is Presence.HERE


@pytest.mark.short_deals
async def test_a_vacated_seat_goes_at_the_next_deal_and_a_computer_fills_in(club, players):
    ann, *rest = players
    await leave(ann)
    await club.play_round(rest)
    await club.wait(15)
    assert "Ann" not in club.table
    assert "Marlow" in club.table
    assert club.query("SELECT name FROM placings JOIN people ON id = person_id WHERE absent") == [("Ann",)]


async def test_two_timeouts_running_make_a_player_away_until_they_press(club, players):
    ann, ben, cy = players
    await club.wait(60)
    await ben.press("pass")
    await cy.press("pass")
    assert club.seat("Ann").presence is Presence.HERE
    await club.wait(60)
    assert club.seat("Ann").presence is Presence.AWAY
    assert (await ben.slash("rules")).offers("host_controls")
    await ben.slash("pass")
    await cy.press("pass")
    assert saved(club)["sources"][-1] == "computer"

    await ann.press("hand")
    assert club.seat("Ann").presence is Presence.HERE


async def test_a_move_between_two_timeouts_keeps_a_player_here(club, players):
    ann, ben, cy = players
    for act in (lambda: club.wait(60), lambda: club.step([ann]), lambda: club.wait(60)):
        await act()
        await ben.press("pass")
        await cy.press("pass")
    assert club.seat("Ann").presence is Presence.HERE


@pytest.mark.short_deals
async def test_a_late_joiner_enters_mid_order_on_the_lowest_total(club, snapshot):
    members = await club.dealt("Ann", "Ben", rules="daifugo", computers=2)
    dee = club.member("Dee")
    await dee.press_table("join")
    assert "Dee" in club.table
    assert [club.table, dee.hand] == snapshot
    await club.play_round(members)
    await club.wait(15)
    match = saved(club)["match"]
    assert match["order"][2] == 4
    assert match["totals"]["4"] == -2
    assert dee.hand.holds_cards


@pytest.mark.short_deals
async def test_a_late_joiner_replaces_a_computer_at_a_full_table(club):
    members = await club.dealt("Ann", rules="daifugo", computers=5)
    await club.member("Dee").press_table("join")
    await club.play_round(members)
    await members[0].press_table("next_round")
    assert [bool(player["person"]) for player in saved(club)["players"]] == [True, *[False] * 4, True]


async def test_the_host_removes_a_player_and_locks_the_table(club, players, snapshot):
    ann, ben, _ = players
    await ann.slash("rules")
    await ann.press("host_controls")
    controls = ann.hand
    assert (await ben.press_stale("", club.table, controls.id_of("lock"))).refusal is Reason.NOT_HOST
    await ann.pick("remove_player", "Ben")
    assert (club.seat("Ben").is_removed, club.seat("Ben").presence) == (True, Presence.HERE)
    assert [club.table, ann.hand] == snapshot
    await ann.press("lock")
    dee = club.member("Dee")
    assert (await dee.press_table("join")).refusal is Reason.TABLE_LOCKED
    await ann.press("lock")
    assert (await dee.press_table("join")).view.player.is_member


async def test_a_solo_table_has_no_timer_but_pauses_and_resumes(club):
    (ann,) = await club.dealt("Ann", computers=2)
    before = saved(club)["round"]
    await club.wait(299)
    assert (await club.member("Ben").slash("start")).refusal is Reason.CHANNEL_TAKEN
    await club.wait(1)
    assert club.table.paused
    assert saved(club)["round"] == before
    await ann.press("hand")
    assert not club.table.paused
    assert ann.hand.my_turn


async def test_a_paused_table_gives_way_to_a_new_one(club, snapshot):
    await club.dealt("Ann", computers=2)
    await club.wait(300)
    await club.member("Ben").slash("start")
    assert club.public[0].view.ending is Ending.REPLACED
    assert club.public[0] == snapshot
    assert club.table.host == "Ben"


async def test_with_nobody_playing_the_table_pauses_then_expires(club, players):
    await club.wait(600)
    assert club.table.paused
    moves = saved(club)["round"]["moves"]
    await club.wait(23 * 3600)
    assert saved(club)["round"]["moves"] == moves
    await club.wait(3600)
    assert club.table.view.ending is Ending.EXPIRED
    assert not club.mentions


async def test_an_idle_lobby_expires(club):
    await club.lobby("Ann")
    await club.wait(1700)
    await club.member("Ben").press_table("join")
    await club.wait(1700)
    assert club.table.offers("deal")
    await club.wait(100)
    assert club.table.view.ending is Ending.EXPIRED


async def test_a_majority_stops_at_once(club, players, snapshot):
    _, ben, cy = players
    assert (await club.member("Zed").slash("stop")).refusal is Reason.MAY_NOT_STOP
    for _ in range(2):
        assert await ben.slash("stop") == snapshot
        assert club.table.view.votes_needed == 1
    await cy.slash("stop")
    assert club.table.view.ending is Ending.STOPPED


@pytest.mark.short_deals
async def test_the_host_alone_stops_after_the_round(club, players, snapshot):
    assert await players[0].slash("stop") == snapshot
    assert (club.table.view.last_round, club.table.phase) == (True, Phase.PLAYING)
    await club.play_round(players)
    assert club.table.view.ending is Ending.STOPPED
    assert club.query("SELECT count(*) FROM rounds") == [(1,)]


@pytest.mark.short_deals
async def test_a_moderator_stops_at_once_and_finished_rounds_count(club, players):
    await club.play_round(players)
    await club.wait(15)
    await overrule(club.member("Mod", manage_messages=True))
    assert club.table.view.ending is Ending.STOPPED
    assert club.table.view.match.rounds_played == 1
    assert club.query("SELECT count(*), max(winner_id) FROM rounds JOIN matches") == [(1, None)]


@pytest.mark.parametrize("action", ["ask_to_overrule", "overrule"])
async def test_nobody_but_a_moderator_stops_at_once(club, players, action):
    for member in (*players[:2], club.member("Zed")):
        assert (await member.press_id(f"{action}:{club.live.table.id}")).refusal is Reason.MAY_NOT_STOP
    assert club.live.table.phase is Phase.PLAYING
    assert club.query("SELECT * FROM acts") == []


async def test_a_lone_human_stops_at_once(club):
    (ann,) = await club.dealt("Ann", computers=2)
    old = club.table
    await ann.slash("stop")
    assert club.table.view.ending is Ending.STOPPED
    assert (await ann.press_stale("hand", old)).refusal is Reason.TABLE_CLOSED


async def test_a_gift_owed_by_a_leaver_is_made_for_them(club):
    await club.house(seven_pass=True)
    ann, ben, _ = await club.dealt("Ann", "Ben", "Cy", hands=["7S 7H", "", ""])
    await ann.slash("play", cards="7s 7h")
    await leave(ann)
    round_ = Record.model_validate(saved(club)["round"]).round()
    assert list(map(size, round_.position.hands)) == [14, 19, 17]
    assert ben.hand.my_turn


@pytest.mark.short_deals
async def test_returns_owed_by_leavers_are_made_for_them(club):
    members = await club.dealt("Ann", "Ben", "Cy", "Dee", rules="tycoon")
    await club.play_round(members)
    await club.wait(15)
    owing = [member for member in members if member.hand.owes]
    assert len(owing) == 2
    for member in owing:
        await leave(member)
    round_ = Record.model_validate(saved(club)["round"]).round()
    assert [move.split()[1] for move in round_.moves] == ["give", "give"]
    assert list(map(size, round_.position.hands)) == list(map(size, round_.deal.hands))
    assert sum(member.hand.my_turn for member in members) == 1


async def test_a_lobby_whose_host_has_wandered_off_can_be_dealt(club, snapshot):
    _, ben = await club.lobby("Ann", "Ben", computers=1)
    await club.wait(300)
    assert club.table == snapshot
    await ben.press_table("deal")
    assert club.table.round_number == 1
    assert not club.table.paused
