"""The list of matches, and the exchange in a replay."""

import json
import re

import pytest


@pytest.mark.short_deals
async def test_history_names_the_players_and_the_winner_and_pages_both_ways(club):
    (ann,) = await club.dealt("Ann", computers=2, rounds=1)
    await club.play_match([ann])
    winner = re.search("### (.+) wins!", club.table.text)[1]
    for copy in range(2, 13):
        for table, changed in (("matches", "id"), ("rounds", "id match_id"), ("placings", "round_id")):
            names = [name for _, name, *_ in club.query(f"PRAGMA table_info({table})")]
            values = ", ".join(str(copy) if name in changed.split() else name for name in names)
            club.query(f"INSERT INTO {table} SELECT {values} FROM {table} WHERE {names[0]} = 1")

    def listed(seen):
        return [int(each["custom_id"].split(":")[1]) for each in seen.buttons if each["label"] == "Replay"]

    first = await ann.slash("history")
    players = re.search(rf"🏆 {winner} won\*\*\n-# (.*)", first.text)[1].split(", ")
    assert players[0] == winner
    assert sorted(players) == ["Ann", "🤖 Juno", "🤖 Marlow"]
    assert listed(first) == [12, 11, 10, 9, 8]
    assert "Newer" not in first.labels
    assert listed(await ann.press("Older")) == [7, 6, 5, 4, 3]
    assert listed(await ann.press("Older")) == [2, 1]
    assert "Older" not in ann.hand.labels
    assert listed(await ann.press("Newer")) == [7, 6, 5, 4, 3]
    await ann.press("Replay")
    assert listed(await ann.press("Back")) == [7, 6, 5, 4, 3]
    assert listed(await ann.press("Newer")) == listed(first)


@pytest.mark.short_deals
async def test_a_replay_shows_the_tribute_and_the_cards_chosen_in_return(club):
    (ann,) = await club.dealt("Ann", computers=2, rules="tycoon", rounds=2)
    await club.play_match([ann])
    ((stored,),) = club.query("SELECT record FROM rounds WHERE number = 2")
    await ann.slash("history")
    await ann.press("Replay")
    assert re.search(r"paid .* <:\w+:\d+> as tribute", (await ann.pick("Round", "Round 2")).text)
    returned = json.loads(stored)["moves"][0].split()[-1]
    assert re.search(rf"🔁 .* gave .* <:{returned}_", (await ann.press("▶")).text)
