"""The rules as any member reads them."""

import re

import pytest

from bot.text.rule_texts import RULE_TEXTS
from engine.decrees import DECREEABLE
from engine.options import PRESETS
from engine.rules import CATALOGUE, acts


def named(seen):
    return re.findall(r"\*\*([^*]+)\*\*:", seen.text)


@pytest.mark.parametrize("preset", PRESETS)
async def test_each_rule_that_says_something_is_told_once(club, preset):
    (ann,) = await club.lobby("Ann", rules=preset)
    first, rest = await ann.slash("rules"), await ann.press("More")
    assert ("**7 8 9 10 J Q K A**" if preset == "german" else "3 4 5 6 7 8 9 10 J Q K A 2") in first
    assert rest.labels == ["Back", "Host controls"]
    acting = {RULE_TEXTS[key].name for key in CATALOGUE if acts(key, PRESETS[preset])}
    acting |= {"american": {"2-sweep"}, "french": {"2-foul"}}.get(preset, set())
    assert sorted(named(first) + named(rest)) == sorted(acting - {"Powers", "Titles", "Rank order", "Seats"})
    assert (await ann.press("Back")).text == first.text


async def test_the_houses_changes_come_first_and_then_the_games_own_rules(club):
    await club.house("daifugo", trumps=["KH"], revolution="off", titles=list("abcdef"), points=[5, 1])
    ann = club.member("Ann")
    first = await ann.slash("rules")
    assert named(first)[:3] == ["Trumps", "Revolution", "Wild jokers"]
    assert "✏️ **Trumps**: Play K♥ on anything to clear the pile.\n✏️ **Revolution**: Off\n" in first
    rest = await ann.press("More")
    assert "✏️ **Titles**: a, b, c, d, e, f\n" in rest
    assert "✏️ **Points**: +5 +1, from first place down." in rest


async def test_the_order_follows_a_revolution(club):
    ann, *_ = await club.dealt("Ann", "Ben", "Cy", hands=["3D 9S 9H 9D 9C", "", ""], rules="daifugo")
    await ann.slash("play", cards="9s 9h 9d 9c")
    assert "reversed just now\n**2 A K Q J 10 9 8 7 6 5 4 3 🃏**" in await ann.slash("rules")


async def test_a_member_reads_another_rule_set_even_as_it_is_deleted(club):
    boss, ann = await club.house("tycoon"), club.member("Ann")
    assert "Based on Tycoon · the default" in await ann.slash("decrees")
    house = await ann.pick("Read another rule set", "House rules")
    assert "### President" in house
    await boss.press("Delete")
    await boss.press("Delete")
    assert "has been deleted" in await ann.pick("Read another rule set", "Imported rules")


async def test_a_member_reads_every_right(club):
    boss, ann = await club.house(), club.member("Ann")
    await boss.press("Decree rights")
    await boss.pick("Cards, wilds and locks", "Runs", "Suit lock")
    await boss.pick("Cards, wilds and locks", "Suit lock")
    await boss.press_beside("Hosts may edit rules")
    await ann.slash("decrees")
    seen = await ann.press("Rights")
    assert "Hosts may not edit the rules.\nProclamations are allowed." in seen
    forbidden, allowed = seen.text.split("A decree may change")
    assert ("Suit lock" in forbidden, "Runs" in allowed, "Runs" in forbidden) == (True, True, False)
    assert all(RULE_TEXTS[key].name in seen for key in DECREEABLE)
