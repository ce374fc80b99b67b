"""Whole matches, played by pressing what is on screen."""

import gc
import json

import pytest

from bot.refusals import Reason
from bot.tables.states import Phase
from bot.text.cards import card_label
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
    left = set(cards_in(sum(round_.position.hands))) if round_.over else set()
    assert cards_on(club.table) <= played | left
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
    while not club.table.offers("rematch"):
        assert_nothing_leaks(club, members)
        if club.table.round_number == 2:
            club.rng.dealt = 12  # Two rounds, one with an exchange, have had the whole deck.
        await club.step(members)


async def test_ten_rounds_of_daifugo_hide_every_hidden_card(club):
    members = await club.dealt("Ann", "Ben", "Cy", rules="daifugo", computers=1)
    await play_watching(club, members)

    assert [seen.round_number for seen in club.public[:-1]] == list(range(1, 11))
    assert club.table.winner
    assert all(seen.actions == ["review"] for seen in club.public[:-1])
    assert club.query("SELECT sum(points), count(*) FROM placings") == [(0, 40)]
    for (record,) in club.query("SELECT record FROM rounds"):
        assert replay(record)["turn"] is None
    board = await members[0].slash("leaderboard")
    assert all(member.name in board for member in members)
    assert [row.rounds for row in board.view.page.rows] == [10] * 3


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
    assert {seen.winner for seen in (club.table, *(member.hand for member in members))} == {winner}


async def test_a_solo_game_takes_one_command_and_one_press(club):
    (ann,) = await club.dealt("Ann", computers=3, rounds=1)
    assert ann.hand.my_turn
    assert "<t:" not in ann.hand  # No countdown.
    await club.play_match([ann])
    assert "Ann" in await ann.slash("leaderboard")


async def test_nine_seats_play_with_two_decks(club):
    (ann,) = await club.dealt("Ann", computers=8, rounds=1)
    await club.play_match([ann])
    ((record,),) = club.query("SELECT record FROM rounds")
    assert sum(len(hand.split()) for hand in json.loads(record)["hands"]) == 104


async def test_the_draw_for_dealer_is_shown(club, snapshot):
    await club.dealt("Ann", "Ben", "Cy", hands=["", "", ""])
    assert club.table == snapshot
    assert club.table.awaited == ["Ann"]


@pytest.mark.short_deals
async def test_the_exchange_is_shown_to_its_two_players_alone(club, snapshot):
    members = await club.dealt("Ann", "Ben", "Cy", rules="daifugo")
    await club.play_round(members)
    order = [
        name
        for (name,) in club.query("SELECT name FROM placings JOIN people ON id = person_id ORDER BY place")
    ]
    first, middle, last = sorted(members, key=lambda member: order.index(member.name))
    await club.wait(15)

    (card,) = map(card_label, cards_in(first.hand.seat.transfers[0].cards))
    assert [card in seen.cards for seen in (first.hand, last.hand)] == [True, True]
    assert [card in seen.cards for seen in (middle.hand, club.table)] == [False, False]
    assert [club.table, first.hand, last.hand] == snapshot


@pytest.mark.short_deals
async def test_the_next_round_waits_for_everyone_or_fifteen_seconds(club):
    ann, ben = members = await club.dealt("Ann", "Ben", computers=1)
    await club.play_round(members)
    await ann.press("next_round")
    assert (club.table.round_number, club.table.phase) == (1, Phase.BETWEEN)
    await ben.press_table("next_round")
    assert club.table.round_number == 2
    assert all(member.hand.id > club.table.id for member in members)

    await club.play_round(members)
    await club.wait(14)
    assert (club.table.round_number, club.table.phase) == (2, Phase.BETWEEN)
    await club.wait(1)
    assert club.table.round_number == 3


@pytest.mark.short_deals
async def test_a_rematch_keeps_the_rules_and_the_computers(club, snapshot):
    ann, ben = members = await club.dealt("Ann", "Ben", rules="daifugo", rounds=1, computers=2)
    await club.play_match(members)
    finished = club.table
    await ben.press("rematch", finished)
    await ann.press("rematch", finished)

    table = club.table.view
    assert (table.preset, table.options.rounds, len(table.players), table.is_rematch) == (
        "daifugo",
        1,
        4,
        True,
    )
    assert (club.table.host, sorted(club.table.players)) == ("Ben", ["Ann", "Ben"])
    assert club.table == snapshot


@pytest.mark.short_deals
async def test_two_rematch_presses_at_once_share_a_lobby_and_an_old_one_replaces_nothing(club):
    ann, ben = members = await club.dealt("Ann", "Ben", rounds=1, computers=1)
    await club.play_match(members)
    podium = club.table
    for member in members:
        member.send_press("rematch", podium)
    await club.settle()
    assert (len(club.table.view.players), sorted(club.table.players)) == (3, ["Ann", "Ben"])

    await ann.slash("leave")
    await ben.slash("leave")
    await ben.slash("start", computers=2)
    await ben.press_table("deal")
    await club.wait(300)
    assert (await ann.press("rematch", podium)).refusal is Reason.CHANNEL_TAKEN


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
