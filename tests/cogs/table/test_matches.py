"""Whole matches, played by pressing what is on screen."""

import gc
import json
import re

import pytest

from cogs.delivery.table_messages import TableMessages
from engine.cards import cards_in
from engine.records import replay
from tests.cogs.leaks import cards_on, round_of


def assert_nothing_leaks(club, members):
    """Compare the screens with the round as the database holds it."""
    ((state,),) = club.query("SELECT state FROM matches")
    saved = json.loads(state)
    round_ = round_of(saved["round"])
    played = {face.card for event in round_.events if event.play for face in event.play.faces}
    assert cards_on(club.table) <= played
    for mention in club.mentions:
        assert not cards_on(mention)
    for number, member in enumerate(members):
        player = [p["number"] for p in saved["players"] if p["person"]][number]
        seat = saved["match"]["seating"].index(player)
        own = set(cards_in(round_.position.hands[seat]))
        exchanged = {c for t in round_.transfers if seat in (t.giver, t.taker) for c in cards_in(t.cards)}
        (hand,) = member.private
        assert cards_on(hand) <= own | played | exchanged
        assert round_.over or own <= cards_on(hand)


async def play_watching(club, members):
    while "Rematch" not in club.table.labels:
        assert_nothing_leaks(club, members)
        if "round 2" in club.table:
            club.rng.dealt = 12  # Two rounds, one with an exchange, have had the whole deck.
        await club.step(members)


async def test_ten_rounds_of_daifugo_hide_every_hidden_card(club):
    members = await club.dealt("Ann", "Ben", "Cy", rules="daifugo", computers=1)
    await play_watching(club, members)

    assert [re.search(r"round (\d+) of 10", seen.text)[1] for seen in club.public[:-1]] == [
        str(n) for n in range(1, 11)
    ]
    assert "wins!" in club.table
    assert all(seen.labels == ["Review"] for seen in club.public[:-1])
    assert club.query("SELECT sum(points), count(*) FROM placings") == [(0, 40)]
    for (record,) in club.query("SELECT record FROM rounds"):
        assert replay(record)["turn"] is None
    board = await members[0].slash("leaderboard")
    assert all(member.name in board for member in members)
    assert "10 rounds" in board


@pytest.mark.short_deals
async def test_president_is_played_to_eleven_points(club):
    members = await club.dealt("Ann", "Ben", "Cy", "Dee")
    await play_watching(club, members)

    totals = club.query(
        "SELECT name, sum(points) FROM placings JOIN people ON id = person_id GROUP BY id ORDER BY 2 DESC"
    )
    assert 11 <= totals[0][1] <= 12
    ((winner,),) = club.query("SELECT name FROM matches JOIN people ON people.id = winner_id")
    assert dict(totals)[winner] == totals[0][1]
    assert f"{winner} wins!" in club.table
    assert all(f"{winner} wins!" in member.hand for member in members)


async def test_a_solo_game_takes_one_command_and_one_press(club):
    (ann,) = await club.dealt("Ann", computers=3, rounds=1)
    assert "Your turn" in ann.hand
    assert "<t:" not in ann.hand  # No countdown.
    await club.play_match([ann])
    assert "Ann" in await ann.slash("leaderboard")


async def test_nine_seats_play_with_two_decks(club):
    (ann,) = await club.dealt("Ann", computers=8, rounds=1)
    await club.play_match([ann])
    ((record,),) = club.query("SELECT record FROM rounds")
    assert sum(len(hand.split()) for hand in json.loads(record)["hands"]) == 104


async def test_the_draw_for_dealer_is_shown(club):
    await club.dealt("Ann", "Ben", "Cy", hands=["", "", ""])
    assert "Draw for dealer: Ann 3♣ · Ben 3♣ · Cy 2♠. Cy deals." in club.table
    assert "**Ann** leads" in club.table


@pytest.mark.short_deals
async def test_the_exchange_is_shown_to_its_two_players_alone(club):
    members = await club.dealt("Ann", "Ben", "Cy", rules="daifugo")
    await club.play_round(members)
    order = [
        name
        for (name,) in club.query("SELECT name FROM placings JOIN people ON id = person_id ORDER BY place")
    ]
    first, middle, last = sorted(members, key=lambda member: order.index(member.name))
    await club.wait(15)

    assert f"{last.name} gave {first.name} 1 card" in club.table
    assert f"{last.name} gave you <:" in first.hand
    assert f"You gave {first.name} <:" in last.hand
    assert "gave" not in middle.hand


@pytest.mark.short_deals
async def test_the_next_round_waits_for_everyone_or_fifteen_seconds(club):
    ann, ben = members = await club.dealt("Ann", "Ben", computers=1)
    await club.play_round(members)
    await ann.press("Next round")
    assert "round 1 · result" in club.table
    await ben.press_table("Next round")
    assert "round 2" in club.table
    assert all(member.hand.id > club.table.id for member in members)

    await club.play_round(members)
    await club.wait(14)
    assert "round 2 · result" in club.table
    await club.wait(1)
    assert "round 3" in club.table


@pytest.mark.short_deals
async def test_a_rematch_keeps_the_rules_and_the_computers(club):
    ann, ben = members = await club.dealt("Ann", "Ben", rules="daifugo", rounds=1, computers=2)
    await club.play_match(members)
    finished = club.table
    await ben.press("Rematch", finished)
    await ann.press("Rematch", finished)

    assert "### Daifugo · rematch\n-# 1 round" in club.table
    assert "**Players** 4 of 6\n- Ben · host" in club.table
    assert "- Ann" in club.table


@pytest.mark.short_deals
async def test_two_rematch_presses_at_once_share_a_lobby_and_an_old_one_replaces_nothing(club):
    ann, ben = members = await club.dealt("Ann", "Ben", rounds=1, computers=1)
    await club.play_match(members)
    podium = club.table
    for member in members:
        member.send_press("Rematch", podium)
    await club.settle()
    assert "**Players** 3 of 16" in club.table

    await ann.slash("leave")
    await ben.slash("leave")
    await ben.slash("start", computers=2)
    await ben.press_table("Deal")
    await club.wait(300)
    assert "already has a table" in await ann.press("Rematch", podium)


@pytest.mark.short_deals
async def test_a_closed_table_is_freed_without_a_collection(club):
    def tables():
        return sum(type(thing) is TableMessages for thing in gc.get_objects())

    gc.collect()
    gc.disable()
    try:
        before = tables()
        members = await club.dealt("Ann", "Ben", computers=1, rounds=1)
        assert tables() == before + 1
        await club.play_match(members)
        await club.wait(60)
        assert tables() == before
    finally:
        gc.enable()
