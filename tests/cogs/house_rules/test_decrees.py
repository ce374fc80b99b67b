"""The President's decrees."""

import json
from itertools import permutations

import pytest

from engine.decrees import READY_DECREES, carries_out, combined, overruled
from engine.options import PRESETS


def decreed(club):
    """How the running round's options differ from the match's."""
    state = json.loads(club.query("SELECT state FROM matches")[0][0])
    usual = PRESETS["president"].changed(state["match"]["options"])
    return usual.changed(state["round"]["options"]).differences(usual)


async def first_out(club, members):
    await club.play_until(members, lambda: any("Decree" in member.hand.labels for member in members))
    (president,) = (member for member in members if "Decree" in member.hand.labels)
    return president


@pytest.fixture
async def members(club):
    return await club.dealt("Ann", "Ben", "Cy", "Dee")


@pytest.mark.short_deals
async def test_a_decree_holds_for_exactly_one_round(club, members):
    president = await first_out(club, members)
    assert "result" not in club.table
    await president.press("Decree")
    await president.pick("Ready decrees", "One-eyed jacks beat all")
    await president.press("Proclamation")
    await president.submit(text="No pointing")
    await president.press("Done")
    assert f"{president.name} decrees for the next round:** One-eyed jacks beat all" in club.table
    assert decreed(club) == {}

    await club.play_round(members)
    await club.restart()
    await club.wait(15)
    for member in members:
        await member.slash("hand")
    assert decreed(club) == {"trumps": ("JS", "JH")}
    for seen in (club.table, members[0].hand):
        assert " decreed:** One-eyed jacks beat all · Trumps: J♠, J♥ · “No pointing”" in seen
    assert "📜 **Trumps**" in await members[0].slash("rules")

    await club.play_round(members)
    await club.wait(15)
    assert decreed(club) == {}
    assert "📜" not in club.table

    president = await first_out(club, members)
    await president.press("Decree")
    assert "No pointing" in await president.press("Repeat the last decree")
    assert "No decree" in (await president.press("Start again")).labels


@pytest.mark.short_deals
async def test_the_deal_waits_ninety_seconds_for_an_open_menu(club, members):
    president = await first_out(club, members)
    await club.play_round(members)
    await club.wait(10)
    menu = await president.press_table("Decree")
    for member in members:
        if member is not president:
            await member.press("Next round")
    await club.wait(79)
    assert "is drafting a decree" in club.table
    await club.wait(1)
    assert "round 2" in club.table
    assert decreed(club) == {}
    assert "too late" in await president.pick("Ready decrees", "Low beats high", on=menu)


@pytest.mark.short_deals
async def test_composing_a_decree_within_the_limit(club, members):
    president = await first_out(club, members)
    await club.play_round(members)
    menu = await president.press_table("Decree")
    assert "The match" not in [option["label"] for option in menu.menus["Compose your own"]["options"]]
    await president.pick("Ready decrees", "Jokers, jacks and twos high, aces low")
    await president.pick_in("Wild cards")
    await president.press_beside("Wild cards")
    page = await president.pick("Whole ranks", "7s")
    await president.press("Back")
    assert "the limit is 3" in await president.press_beside("Wild jokers")
    assert "does not allow" in await president.press_stale("", page, "pick_option:d1.1:rounds", values=["1"])
    await club.wait(90)
    assert decreed(club) == {"jokers": 2, "rank_order": "jacks_high", "wild_cards": ("7",)}
    assert "A 3 4 5 6 7 8 9 10 Q K 2 J 🃏" in club.table


@pytest.mark.short_deals
async def test_only_the_president_decrees(club, members):
    president = await first_out(club, members)
    await club.play_round(members)
    other = next(member for member in members if member is not president)
    assert "Only the round's winner" in await other.press_table("Decree")
    assert "Only the round's winner" in await other.press_stale("", club.table, "switch_option:d1.1:runs:1")
    assert "Only the round's winner" in await other.press_stale(
        "", club.table, "proclaim:1:1", kind=5, components=[]
    )


@pytest.mark.short_deals
async def test_the_server_limits_decrees(club):
    boss = club.member("Boss", manage_guild=True)
    await boss.slash("decrees")
    await boss.press("Edit")
    await boss.press("Decree rights")
    await boss.pick("Cards, wilds and locks", "Trumps", "Suit order")
    await boss.press_beside("Proclamations")

    president = await first_out(club, await club.dealt("Ann", "Ben", "Cy"))
    menu = await president.press("Decree")
    ready = [option["label"] for option in menu.menus["Ready decrees"]["options"]]
    assert "Runs may be played" in ready
    assert "One-eyed jacks beat all" not in ready
    assert "Proclamation" not in menu.labels
    assert "does not allow" in await president.press_stale("", menu, "switch_option:d1.1:suit_order:1")


@pytest.mark.short_deals
@pytest.mark.parametrize("options", [{"rules": "daifugo"}, {"rounds": 1}])
async def test_no_decree_where_there_is_no_right_or_no_next_round(club, options):
    members = await club.dealt("Ann", "Ben", "Cy", "Dee", **options)
    await club.play_until(members, lambda: "is out" in club.table)
    assert not any("Decree" in member.hand.labels for member in members)


@pytest.mark.short_deals
async def test_a_president_who_leaves_holds_nothing_up(club, members):
    president = await first_out(club, members)
    await club.play_round(members)
    await president.press_table("Decree")
    await president.pick("Ready decrees", "Low beats high")
    await president.slash("leave")
    await president.press("Leave")
    await club.wait(15)
    assert "round 2" in club.table
    assert decreed(club) == {}


@pytest.mark.short_deals
async def test_a_computer_president_decrees_now_and_then(club):
    members = await club.dealt("Ann", computers=3, rounds=8)
    await club.play_match(members)
    options = [json.loads(record)["options"] for (record,) in club.query("SELECT record FROM rounds")]
    assert 0 < sum(played != options[0] for played in options) < 8


@pytest.mark.short_deals
async def test_trump_decrees_add_up_and_rivals_say_which_stands(club, members):
    president = await first_out(club, members)
    await club.play_round(members)
    await president.press_table("Decree")
    jacks, king, threes = "One-eyed jacks beat all", "The suicide king beats all", "Red threes beat all"
    await president.pick("Ready decrees", jacks, threes)
    menu = await president.pick("Ready decrees", jacks, king, threes)
    assert sum(option["default"] for option in menu.menus["Ready decrees"]["options"]) == 3
    high, low = "Jokers, jacks and twos high, aces low", "Low beats high"
    await president.pick("Ready decrees", jacks, king, high)
    assert f"“{low}” replaces “{high}”" in await president.press_stale(
        "",
        president.hand,
        "pick_decrees:1:1",
        values=["one_eyed_jacks", "suicide_king", "upside_down", "jacks_high"],
    )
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
