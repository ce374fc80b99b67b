"""The regional rules and a house's powers, as the table shows them."""

import pytest

from bot.refusals import Reason
from bot.tables import turns
from bot.tables.standings import was_absent
from bot.tables.states import Phase
from cogs.core.components import MOST_TEXT
from engine.moves import Fault, Verb
from tests.cogs.table.test_party import moves
from tests.seen import refusal

BOMBER = {"rank": "Q", "effect": "purge"}
QUEENS = ["QC QD 3C 4C", "5C 5D 5H 5S", "KC KD KH KS"]


async def bombing(club):
    await club.house(powers=[BOMBER])
    members = await club.dealt("Ann", "Ben", "Cy", hands=QUEENS)
    await members[0].slash("play", cards="qc qd")
    return members


async def test_a_power_is_foretold_announced_and_explained_once_and_its_name_stays_text(club, snapshot):
    await club.house(powers=[{"rank": "9", "count": 2, "effect": "clear", "name": "*{name}* @here"}])
    ann, ben, cy = await club.dealt("Ann", "Ben", "Cy", hands=["9C 9D 9H 9S 3C", "", ""])
    assert [choice["name"] for choice in await ann.suggestions("play", "cards", "9 9")] == snapshot
    await ann.slash("play", cards="9c 9d")
    assert "\\*{name}\\* @\u200bhere" in club.table
    assert club.table == snapshot
    await club.restart()
    await ann.slash("play", cards="3c")
    for member in (ben, cy):
        await member.slash("pass")
    await ann.press("9H 9S")
    assert club.table == snapshot


async def test_a_message_that_discord_refuses_goes_without_the_name(club, snapshot):
    await club.house(powers=[{"rank": "K", "effect": "skip", "name": "Rude"}])
    ann, *_ = await club.dealt("Ann", "Ben", "Cy", hands=["KC", "", ""])
    club.env.inject_error("PATCH", "/channels/*", status=400, code=200000, times=1)
    await ann.slash("play", cards="kc")
    await club.wait(2)
    assert club.table == snapshot
    assert "Rude" not in club.table


async def test_a_forfeit_power_has_a_designated_driver(club, snapshot):
    await club.house(powers=[{"rank": "4", "effect": "forfeit", "name": "Cheers"}])
    ann, ben, _cy = await club.lobby("Ann", "Ben", "Cy")
    await ben.press("drive")
    club.rng.stack(["4C", "", ""])
    await ann.press_table("deal")
    await ann.slash("play", cards="4c")
    assert [club.seat(name).forfeits for name in ("Ann", "Ben", "Cy")] == [1, 0, 1]
    assert club.table == snapshot


async def test_ranks_are_named_by_picker_across_a_restart(club, snapshot):
    ann, ben, _cy = await bombing(club)
    assert (club.table.awaited, ann.hand.owes) == (["Ann"], 2)
    assert [club.table, ann.hand] == snapshot
    assert refusal(await ann.slash("pass"), Fault.BAD_CHOICE) == snapshot
    assert (await ann.press("hint")).given.hint.move.verb is Verb.NAME
    assert not (await ann.press("3")).moves
    await club.restart()
    for action in ("5", "K", "name 5 K"):
        await ann.press(action)
    assert moves(club)[-1] == "0 name 5 K"
    assert club.table.shows("Ben", "5♣ 5♦ 5♥ 5♠", "Cy", "K♣ K♦ K♥ K♠")
    assert (await ben.slash("hand")).shows("5♣ 5♦ 5♥ 5♠")
    assert (await ann.press_id("choose_ranks:1:2:a")).refusal is Reason.STALE


async def test_ranks_are_named_by_typing(club, snapshot):
    ann, *_ = await bombing(club)
    for wrong in ("5", "5 5", "5 joker", "4 5 6", "pair of 5s"):
        assert refusal(await ann.slash("play", cards=wrong)) == snapshot
    await ann.slash("play", cards="5 kings")
    assert moves(club)[-1] == "0 name 5 K"


async def test_a_timeout_names_the_weakest_ranks(club):
    await bombing(club)
    await club.wait(60)
    assert moves(club)[-1] == "0 name 3 4"


@pytest.mark.parametrize("leaves", [False, True])
async def test_a_player_whose_last_card_is_a_bomber_still_names_and_has_not_walked_out(
    club, leaves, snapshot
):
    await club.house("german", powers=[BOMBER], first_lead="dealer_left", unbeatable_clears=False)
    hands = ["AC AD AH AS KC KD KH QC", "", "", ""]
    (ann,) = await club.dealt("Ann", computers=3, hands=hands)
    for cards in ("A A A A", "K K K", "Q"):
        await ann.slash("play", cards=cards)
    assert ann.hand.owes == 1
    assert refusal(await ann.slash("play", cards="5")) == snapshot
    await ann.slash("hand")
    if leaves:
        await ann.press_id("confirm_leave:1")
        table = club.env.bot.services.registry.in_channel(club.channel.id).table
        assert not was_absent(turns.play_out(table), 0)
    else:
        await ann.press("7")
        await ann.press("name 7")
        assert (club.table.phase, club.table.finishing_order[0]) == (Phase.BETWEEN, "Ann")


async def test_the_opening_card_is_offered_taught_and_led_by_a_timeout(club, snapshot):
    await club.house(first_lead="9S", open_with_card=True)
    ann, *_ = await club.dealt("Ann", "Ben", "Cy", hands=["3C 9C 9D 9S", "9H", ""])
    assert ann.hand == snapshot
    assert ann.hand.plays == ["9♠", "9♣ 9♠", "9♣ 9♦ 9♠"]
    await ann.press("choose")
    assert not (await ann.press("3♣")).moves
    assert ann.hand == snapshot
    assert refusal(await ann.slash("play", cards="9c"), Fault.LOCKED) == snapshot
    assert refusal(await ann.slash("pass"), Fault.MUST_LEAD) == snapshot
    await club.wait(60)
    assert moves(club) == ["0 9S"]


@pytest.mark.parametrize(
    ("options", "second", "refused"),
    [
        ({"matching": "match_or_pass"}, "6d", "9h"),
        ({"strict_lock": True}, "7c", "9c"),
        ({"bigger_sets": "equal_or_higher"}, "7c", "4c 4d"),
        ({"bigger_sets": "any"}, "7c", "4c"),
        ({"bigger_sets": "any", "suit_lock": True}, "7c", "9c 9h"),
        ({"removed_ranks": ["5"]}, "7c", "5c"),
    ],
)
async def test_each_refusal_teaches(club, options, second, refused, snapshot):
    await club.house(**options)
    ann, ben, cy = await club.dealt("Ann", "Ben", "Cy", hands=["6C", "6D 7C", "4C 4D 9C 9H 8C 6H"])
    await ann.slash("play", cards="6c")
    await ben.slash("play", cards=second)
    assert refusal(await cy.slash("play", cards=refused)) == snapshot
    await cy.press("choose")
    await cy.press("9♣")
    await cy.press("9♥")
    assert len(moves(club)) == 2


@pytest.mark.parametrize("preset", ["classic", "american", "french", "german", "federation"])
async def test_a_match_is_finished_under_each_preset(club, preset):
    members = await club.dealt("Ann", rules=preset, rounds=1, computers=3)
    await club.play_match(members)
    assert club.table.winner


async def test_set_aside_cards_are_counted_at_the_table_and_shown_in_a_replay(club, snapshot):
    await club.house("german", even_deal=True, rounds=1)
    members = await club.dealt("Ann", "Ben", "Cy")
    assert sum(club.table.view.round.counts) == 30
    assert club.table == snapshot
    await club.play_match(members)
    assert await members[0].press_id("replay:1:1:0:0") == snapshot


async def test_eight_long_named_powers_at_once_fit_a_full_table(club):
    effects = ("skip", "give", "discard", "reverse", "revolution", "back", "forfeit", "purge")
    powers = [{"rank": "Q", "effect": effect, "name": f"{n}" + "*" * 23} for n, effect in enumerate(effects)]
    await club.house(powers=powers)
    names = [f"{number:02}" + "_" * 30 for number in range(16)]
    members = await club.dealt(*names, hands=["QC QD", "QH QS", *[""] * 13, "QC QD"])
    await members[0].slash("play", cards="qc qd")
    for _ in range(6):
        for seen in (club.table, *(member.hand for member in members)):
            assert len(seen.text) <= MOST_TEXT
            assert "\\_" in seen, "Discord refused the screen, and it fell back to plain text"
        await club.step(members)
    assert moves(club)[3].startswith("0 name")


async def test_three_returns_are_owed_at_once_and_a_timeout_pays_those_that_are_left(club, snapshot):
    await club.house("german", exchange_sizes=[3, 2, 1], decree_limit=0)
    members = await club.dealt(*"ABCDEF")
    await club.play_round(members)
    await club.wait(15)
    assert club.table == snapshot
    owing = [member for member in members if member.hand.owes]
    assert len(owing) == 3
    await owing[1].play_simply()
    await club.wait(60)
    assert sorted(len(move.split()) - 2 for move in moves(club)) == [1, 2, 3]
