"""The list of matches, and the exchange in a replay."""

import json

import pytest

from bot.text.cards import card_label
from engine.cards import parse_cards
from tests.seen import does


@pytest.mark.short_deals
async def test_history_names_the_players_and_the_winner_and_pages_both_ways(club, snapshot):
    (ann,) = await club.dealt("Ann", computers=2, rounds=1)
    await club.play_match([ann])
    winner = club.table.winner
    for copy in range(2, 13):
        for table, changed in (("matches", "id"), ("rounds", "id match_id"), ("placings", "round_id")):
            names = [name for _, name, *_ in club.query(f"PRAGMA table_info({table})")]
            values = ", ".join(str(copy) if name in changed.split() else name for name in names)
            club.query(f"INSERT INTO {table} SELECT {values} FROM {table} WHERE {names[0]} = 1")

    def listed(seen):
        return [int(each["custom_id"].split(":")[1]) for each in seen.buttons if does(each, "replay")]

    first = await ann.slash("history")
    assert first.shows(winner, *club.table.standings)
    assert first == snapshot
    assert listed(first) == [12, 11, 10, 9, 8]
    assert first.actions.count("history_page") == 1
    assert listed(await ann.press("history_page")) == [7, 6, 5, 4, 3]
    assert listed(await ann.press("history_page:2")) == [2, 1]
    assert ann.hand.actions.count("history_page") == 1
    assert listed(await ann.press("history_page")) == [7, 6, 5, 4, 3]
    await ann.press("replay:7")
    assert listed(await ann.press("history_page")) == [7, 6, 5, 4, 3]
    assert listed(await ann.press("history_page:12")) == listed(first)


@pytest.mark.short_deals
async def test_a_replay_shows_the_tribute_and_the_cards_chosen_in_return(club, snapshot):
    (ann,) = await club.dealt("Ann", computers=2, rules="tycoon", rounds=2)
    await club.play_match([ann])
    ((stored,),) = club.query("SELECT record FROM rounds WHERE number = 2")
    await ann.slash("history")
    await ann.press("replay")
    assert await ann.pick("pick_round", "2") == snapshot
    returned = json.loads(stored)["moves"][0].split()[-1]
    assert card_label(parse_cards(returned)[0]) in (await ann.press("replay:2:2")).cards
    assert ann.hand == snapshot
