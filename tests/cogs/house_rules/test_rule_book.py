"""The rules as any member reads them."""

import pytest

from bot.text.render_options import RenderOptions
from bot.text.rule_texts import RULE_TEXTS
from bot.text.rules import rule_line
from engine.decrees import DECREEABLE
from engine.options import PRESETS
from engine.rules import CATALOGUE, acts
from tests.seen import plain

TOLD_OTHERWISE = ("powers", "titles", "rank_order", "max_players")


@pytest.mark.parametrize("preset", PRESETS)
async def test_each_rule_that_says_something_is_told_once(club, preset, snapshot):
    (ann,) = await club.lobby("Ann", rules=preset)
    first, rest = await ann.slash("rules"), await ann.press("rule_page")
    assert ("7 8 9 10 J Q K A" if preset == "german" else "3 4 5 6 7 8 9 10 J Q K A 2") in first
    assert rest.actions == ["rule_page", "host_controls"]
    assert [first, rest] == snapshot
    told, options = first.text + rest.text, PRESETS[preset]
    acting = [key for key in CATALOGUE if acts(key, options) and key not in TOLD_OTHERWISE]
    assert [
        key for key in acting if told.count(plain(rule_line(key, options[key], RenderOptions()))) != 1
    ] == []
    assert (await ann.press("rule_page")).text == first.text


async def test_the_houses_changes_come_first_and_then_the_games_own_rules(club, snapshot):
    await club.house("daifugo", trumps=["KH"], revolution="off", titles=list("abcdef"), points=[5, 1])
    ann = club.member("Ann")
    first = await ann.slash("rules")
    assert first.shows(*(RULE_TEXTS[key].name for key in ("trumps", "revolution", "jokers_wild")))
    assert [first, await ann.press("house_page")] == snapshot


async def test_the_order_follows_a_revolution(club):
    ann, *_ = await club.dealt("Ann", "Ben", "Cy", hands=["3D 9S 9H 9D 9C", "", ""], rules="daifugo")
    await ann.slash("play", cards="9s 9h 9d 9c")
    assert "2 A K Q J 10 9 8 7 6 5 4 3 🃏" in await ann.slash("rules")


async def test_a_member_reads_another_rule_set_even_as_it_is_deleted(club, snapshot):
    boss, ann = await club.house("tycoon"), club.member("Ann")
    assert (await ann.slash("decrees")).given.shown.preset == "tycoon"
    house = await ann.pick("read_rule_set", "0")
    assert house.given.shown.preset == "president"
    await boss.press("editor_more")
    await boss.press("delete_rule_set")
    await boss.press("confirm_delete")
    assert await ann.pick("read_rule_set", "1") == snapshot


async def test_a_member_reads_every_right(club, snapshot):
    boss, ann = await club.house(), club.member("Ann")
    await boss.press("editor_more")
    await boss.press("rights")
    await boss.pick("pick_forbidden", "runs", "suit_lock")
    await boss.pick("pick_forbidden", "suit_lock")
    await boss.press("let_hosts_edit")
    await ann.slash("decrees")
    seen = await ann.press("read_rights")
    assert not seen.given.settings.hosts_may_edit
    assert list(seen.given.settings.rights.forbidden) == ["suit_lock"]
    assert seen == snapshot
    # Another rule may fill the page, and the rest is then under More.
    read = seen.text + ((await ann.press("read_rights")).text if seen.offers("read_rights") else "")
    assert all(RULE_TEXTS[key].name in read for key in DECREEABLE)
