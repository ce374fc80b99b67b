"""The regional rules and a house's powers, as the table shows them."""

import pytest

from bot.tables import turns
from bot.tables.standings import was_absent
from cogs.core.components import MOST_TEXT
from tests.cogs.table.test_party import moves

BOMBER = {"rank": "Q", "effect": "purge"}
QUEENS = ["QC QD 3C 4C", "5C 5D 5H 5S", "KC KD KH KS"]


async def bombing(club):
    await club.house(powers=[BOMBER])
    members = await club.dealt("Ann", "Ben", "Cy", hands=QUEENS)
    await members[0].slash("play", cards="qc qd")
    return members


async def test_a_power_is_foretold_announced_and_explained_once_and_its_name_stays_text(club):
    await club.house(powers=[{"rank": "9", "count": 2, "effect": "clear", "name": "*{name}* @here"}])
    ann, ben, cy = await club.dealt("Ann", "Ben", "Cy", hands=["9C 9D 9H 9S 3C", "", ""])
    assert "9♣ 9♦ · *{name}* @here, clears" in [
        c["name"] for c in await ann.suggestions("play", "cards", "9 9")
    ]
    await ann.slash("play", cards="9c 9d")
    name = "**\\*{name}\\* @\u200bhere**"
    assert f"**Ann** sets off {name}!" in club.table
    assert f"{name}: Play a pair of 9s to clear the pile." in club.table
    await club.restart()
    await ann.slash("play", cards="3c")
    for member in (ben, cy):
        await member.slash("pass")
    await ann.press("9♥ 9♠ · *{name}* @here, clears")
    assert "sets off" in club.table
    assert "to clear the pile" not in club.table


async def test_a_message_that_discord_refuses_goes_without_the_name(club):
    await club.house(powers=[{"rank": "K", "effect": "skip", "name": "Rude"}])
    ann, *_ = await club.dealt("Ann", "Ben", "Cy", hands=["KC", "", ""])
    club.env.inject_error("PATCH", "/channels/*", status=400, code=200000, times=1)
    await ann.slash("play", cards="kc")
    await club.wait(2)
    assert "K-skip!, skips Player 2" in club.table
    assert "Rude" not in club.table


async def test_a_forfeit_power_has_a_designated_driver(club):
    await club.house(powers=[{"rank": "4", "effect": "forfeit", "name": "Cheers"}])
    ann, ben, _cy = await club.lobby("Ann", "Ben", "Cy")
    await ben.press("Designated driver")
    club.rng.stack(["4C", "", ""])
    await ann.press_table("Deal")
    await ann.slash("play", cards="4c")
    assert "**Cheers**! Everyone owes a forfeit" in club.table
    assert "1 forfeit" in club.seat("Cy")
    assert "forfeit" not in club.seat("Ben")
    assert "✓ Designated driver" in ben.hand.labels


async def test_ranks_are_named_by_picker_across_a_restart(club):
    ann, ben, _cy = await bombing(club)
    assert "**Ann** to name ranks" in club.table
    assert "Name 2 ranks" in ann.hand
    assert "First name 2 ranks" in await ann.slash("pass")
    assert "💡 **Name " in await ann.press("Hint")
    assert not [label for label in (await ann.press("3")).labels if label.startswith("Name")]
    await club.restart()
    for label in ("5", "K", "Name 5 K"):
        await ann.press(label)
    assert moves(club)[-1] == "0 name 5 K"
    assert "Ann named 5 K (discarded: Ben 5♣ 5♦ 5♥ 5♠, Cy K♣ K♦ K♥ K♠)" in club.table
    assert "Ben 5♣ 5♦ 5♥ 5♠" in await ben.slash("hand")
    assert "already moved on" in await ann.press_id("choose_ranks:1:2:a")


async def test_ranks_are_named_by_typing(club):
    ann, *_ = await bombing(club)
    for wrong in ("5", "5 5", "5 joker", "4 5 6", "pair of 5s"):
        assert "Name exactly 2 ranks" in await ann.slash("play", cards=wrong)
    await ann.slash("play", cards="5 kings")
    assert moves(club)[-1] == "0 name 5 K"


async def test_a_timeout_names_the_weakest_ranks(club):
    await bombing(club)
    await club.wait(60)
    assert moves(club)[-1] == "0 name 3 4"


@pytest.mark.parametrize("leaves", [False, True])
async def test_a_player_whose_last_card_is_a_bomber_still_names_and_has_not_walked_out(club, leaves):
    await club.house("german", powers=[BOMBER], first_lead="dealer_left", unbeatable_clears=False)
    hands = ["AC AD AH AS KC KD KH QC", "", "", ""]
    (ann,) = await club.dealt("Ann", computers=3, hands=hands)
    for cards in ("A A A A", "K K K", "Q"):
        await ann.slash("play", cards=cards)
    assert "Name 1 rank" in ann.hand
    assert "leave the 5s out" in await ann.slash("play", cards="5")
    await ann.slash("hand")
    if leaves:
        await ann.press_id("confirm_leave:1")
        table = club.env.bot.services.registry.in_channel(club.channel.id).table
        assert not was_absent(turns.play_out(table), 0)
    else:
        await ann.press("7")
        await ann.press("Name 7")
        assert "Ann\nis President" in club.table


async def test_the_opening_card_is_offered_taught_and_led_by_a_timeout(club):
    await club.house(first_lead="9S", open_with_card=True)
    ann, *_ = await club.dealt("Ann", "Ben", "Cy", hands=["3C 9C 9D 9S", "9H", ""])
    assert "You lead, and must play 9♠" in ann.hand
    assert ann.hand.plays == ["9♠", "9♣ 9♠", "9♣ 9♦ 9♠"]
    await ann.press("Choose cards")
    assert "3♣ · You need 9♠" in [button["label"] for button in (await ann.press("3♣")).buttons]
    assert "opens with 9♠" in await ann.slash("play", cards="9c")
    assert "opens with 9♠" in await ann.slash("pass")
    await club.wait(60)
    assert moves(club) == ["0 9S"]


@pytest.mark.parametrize(
    ("options", "second", "refused", "lesson"),
    [
        ({"matching": "match_or_pass"}, "6d", "9h", "you must match it too, or pass"),
        ({"strict_lock": True}, "7c", "9c", "you must play ♣, exactly one rank stronger"),
        ({"bigger_sets": "equal_or_higher"}, "7c", "4c 4d", "a bigger set must be at least as strong as 7s"),
        ({"bigger_sets": "any"}, "7c", "4c", "A bigger set can answer too."),
        ({"bigger_sets": "any", "suit_lock": True}, "7c", "9c 9h", "a locked pile takes no bigger set"),
        ({"removed_ranks": ["5"]}, "7c", "5c", "These rules leave the 5s out of the deck."),
    ],
)
async def test_each_refusal_teaches(club, options, second, refused, lesson):
    await club.house(**options)
    ann, ben, cy = await club.dealt("Ann", "Ben", "Cy", hands=["6C", "6D 7C", "4C 4D 9C 9H 8C 6H"])
    await ann.slash("play", cards="6c")
    await ben.slash("play", cards=second)
    assert lesson in await cy.slash("play", cards=refused)
    await cy.press("Choose cards")
    await cy.press("9♣")
    await cy.press("9♥")
    assert len(moves(club)) == 2


@pytest.mark.parametrize("preset", ["classic", "american", "french", "german", "federation"])
async def test_a_match_is_finished_under_each_preset(club, preset):
    members = await club.dealt("Ann", rules=preset, rounds=1, computers=3)
    await club.play_match(members)
    assert "wins!" in club.table


async def test_set_aside_cards_are_counted_at_the_table_and_shown_in_a_replay(club):
    await club.house("german", even_deal=True, rounds=1)
    members = await club.dealt("Ann", "Ben", "Cy")
    assert "Set aside, unseen: 2 cards" in club.table
    await club.play_match(members)
    assert "Set aside: " in await members[0].press_id("replay:1:1:0:0")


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


async def test_three_returns_are_owed_at_once_and_a_timeout_pays_those_that_are_left(club):
    await club.house("german", exchange_sizes=[3, 2, 1], decree_limit=0)
    members = await club.dealt(*"ABCDEF")
    await club.play_round(members)
    await club.wait(15)
    assert all(cards in club.table for cards in ("3 cards", "2 cards", "1 card"))
    owing = [member for member in members if any(label.startswith("Give") for label in member.hand.labels)]
    assert len(owing) == 3
    await owing[1].play_simply()
    await club.wait(60)
    assert sorted(len(move.split()) - 2 for move in moves(club)) == [1, 2, 3]
