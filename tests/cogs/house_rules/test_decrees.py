"""The President's decrees."""

import json
from itertools import permutations

import pytest

from bot.refusals import Reason
from bot.tables.states import Phase
from engine.decrees import READY_DECREES, carries_out, combined, overruled
from engine.options import PRESETS
from tests.seen import refusal


def decreed(club):
    """How the running round's options differ from the match's."""
    state = json.loads(club.query("SELECT state FROM matches")[0][0])
    usual = PRESETS["president"].changed(state["match"]["options"])
    return usual.changed(state["round"]["options"]).differences(usual)


async def first_out(club, members):
    await club.play_until(members, lambda: any(member.hand.offers("decree") for member in members))
    (president,) = (member for member in members if member.hand.offers("decree"))
    return president


@pytest.fixture
async def members(club):
    return await club.dealt("Ann", "Ben", "Cy", "Dee")


@pytest.mark.short_deals
async def test_a_decree_holds_for_exactly_one_round(club, members, snapshot):
    president = await first_out(club, members)
    assert club.table.phase is Phase.PLAYING
    await president.press("decree")
    await president.pick("pick_decrees", "one_eyed_jacks")
    await president.press("ask_proclamation")
    await president.submit(text="No pointing")
    await president.press("close_decree")
    assert club.table.view.next_decree.proclamation == "No pointing"
    assert club.table == snapshot
    assert decreed(club) == {}

    await club.play_round(members)
    await club.restart()
    await club.wait(15)
    for member in members:
        await member.slash("hand")
    assert decreed(club) == {"trumps": ("JS", "JH")}
    assert "No pointing" in club.table
    assert [club.table, members[0].hand] == snapshot
    assert (await members[0].slash("rules")).given.book.decreed.trumps == ("JS", "JH")

    await club.play_round(members)
    await club.wait(15)
    assert decreed(club) == {}
    assert (club.table.view.decree, "No pointing" in club.table) == (None, False)
    assert "No pointing" in club.public[1], "it stays in the channel, with the result of its round"

    president = await first_out(club, members)
    await president.press("decree")
    assert "No pointing" in await president.press("repeat_decree")
    assert (await president.press("clear_decree")).offers("close_decree")


@pytest.mark.short_deals
async def test_the_last_round_keeps_its_proclamation_in_the_channel_and_not_in_the_database(club):
    members = await club.dealt("Ann", "Ben", "Cy", rounds=2)
    president = await first_out(club, members)
    await president.press("decree")
    await president.press("ask_proclamation")
    await president.submit(text="No pointing")
    await president.press("close_decree")
    await club.play_match(members)
    assert ["No pointing" in seen for seen in club.public] == [False, True, False]
    assert "No pointing" not in club.query("SELECT state FROM matches")[0][0]


@pytest.mark.short_deals
async def test_the_deal_waits_ninety_seconds_for_an_open_menu(club, members, snapshot):
    president = await first_out(club, members)
    await club.play_round(members)
    await club.wait(10)
    menu = await president.press_table("decree")
    for member in members:
        if member is not president:
            await member.press("next_round")
    await club.wait(79)
    assert club.table.view.decree_awaited
    assert club.table == snapshot
    await club.wait(1)
    assert club.table.round_number == 2
    assert decreed(club) == {}
    assert (await president.pick("pick_decrees", "upside_down", on=menu)).refusal is Reason.NO_DECREE_NOW


@pytest.mark.short_deals
async def test_composing_a_decree_within_the_limit(club, members, snapshot):
    president = await first_out(club, members)
    await club.play_round(members)
    menu = await president.press_table("decree")
    assert "match" not in menu.options("edit_group")
    assert menu == snapshot
    await president.pick("pick_decrees", "jacks_high")
    await president.pick_in("wilds")
    await president.press("edit_option")
    page = await president.pick("pick_cards", "7")
    await president.press("show_group")
    assert refusal(await president.press("switch_option:jokers_wild"), Reason.TOO_MANY_DECREES) == snapshot
    assert (
        await president.press_stale("", page, "pick_option:d1.1:rounds", values=["1"])
    ).refusal is Reason.DECREE_FORBIDDEN
    await club.wait(90)
    assert decreed(club) == {"jokers": 2, "rank_order": "jacks_high", "wild_cards": ("7",)}
    assert "A 3 4 5 6 7 8 9 10 Q K 2 J 🃏" in club.table


@pytest.mark.short_deals
async def test_only_the_president_decrees(club, members):
    president = await first_out(club, members)
    await club.play_round(members)
    other = next(member for member in members if member is not president)
    assert (await other.press_table("decree")).refusal is Reason.NOT_PRESIDENT
    assert (
        await other.press_stale("", club.table, "switch_option:d1.1:runs:1")
    ).refusal is Reason.NOT_PRESIDENT
    assert (
        await other.press_stale("", club.table, "proclaim:1:1", kind=5, components=[])
    ).refusal is Reason.NOT_PRESIDENT


@pytest.mark.short_deals
async def test_the_server_limits_decrees(club):
    boss = club.member("Boss", manage_guild=True)
    await boss.slash("decrees")
    await boss.press("edit_home")
    await boss.press("editor_more")
    await boss.press("rights")
    await boss.pick("pick_forbidden", "trumps", "suit_order")
    await boss.press("allow_proclamations")

    president = await first_out(club, await club.dealt("Ann", "Ben", "Cy"))
    menu = await president.press("decree")
    assert "runs" in menu.options("pick_decrees")
    assert "one_eyed_jacks" not in menu.options("pick_decrees")
    assert not menu.offers("ask_proclamation")
    assert (
        await president.press_stale("", menu, "switch_option:d1.1:suit_order:1")
    ).refusal is Reason.DECREE_FORBIDDEN


@pytest.mark.short_deals
@pytest.mark.parametrize("options", [{"rules": "daifugo"}, {"rounds": 1}])
async def test_no_decree_where_there_is_no_right_or_no_next_round(club, options):
    members = await club.dealt("Ann", "Ben", "Cy", "Dee", **options)
    await club.play_until(members, lambda: club.table.finishing_order)
    assert not any(member.hand.offers("decree") for member in members)


@pytest.mark.short_deals
async def test_a_president_who_leaves_holds_nothing_up(club, members):
    president = await first_out(club, members)
    await club.play_round(members)
    await president.press_table("decree")
    await president.pick("pick_decrees", "upside_down")
    await president.slash("leave")
    await president.press("confirm_leave")
    await club.wait(15)
    assert club.table.round_number == 2
    assert decreed(club) == {}


@pytest.mark.short_deals
async def test_a_computer_president_decrees_now_and_then(club):
    members = await club.dealt("Ann", computers=3, rounds=8)
    await club.play_match(members)
    options = [json.loads(record)["options"] for (record,) in club.query("SELECT record FROM rounds")]
    assert 0 < sum(played != options[0] for played in options) < 8


@pytest.mark.short_deals
async def test_trump_decrees_add_up_and_rivals_say_which_stands(club, members, snapshot):
    president = await first_out(club, members)
    await club.play_round(members)
    await president.press_table("decree")
    jacks, king, threes = "one_eyed_jacks", "suicide_king", "red_threes"
    await president.pick("pick_decrees", jacks, threes)
    menu = await president.pick("pick_decrees", jacks, king, threes)
    assert len(menu.chosen("pick_decrees")) == 3
    await president.pick("pick_decrees", jacks, king, "jacks_high")
    values = [jacks, king, "upside_down", "jacks_high"]
    assert (
        await president.press_stale("", president.hand, "pick_decrees:1:1", values=values)
    ).given.notice == snapshot
    await club.wait(90)
    assert decreed(club) == {"trumps": ("JS", "JH", "KH"), **READY_DECREES["upside_down"]}


def test_any_two_ready_decrees_both_hold_or_one_is_overruled():
    usual = PRESETS["president"]
    for first, second in permutations(READY_DECREES, 2):
        alone = usual.changed(combined(usual, usual, [first], []))
        lost = overruled([first, second])
        both = alone.changed(combined(usual, alone, [second], list(lost)))
        assert carries_out(both, second)
        assert carries_out(both, first) == (lost != {first: second})
        if not lost:
            assert both.changed(combined(usual, both, [first], [second])) == alone
