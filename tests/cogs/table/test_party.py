"""Party play, and the choices that house rules ask for."""

import json

import pytest
from simcord.backend import serializers

from tests.club import open_club

HANDS = ["9S 3S 7S 7H 10S 4C", "3H", "AS"]


def moves(club):
    return json.loads(club.query("SELECT state FROM matches")[0][0])["round"]["moves"]


async def test_forfeits_are_announced_and_tallied_but_not_for_the_driver(club):
    ann, ben, cy = await club.dealt("Ann", "Ben", "Cy", rules="party", hands=HANDS)
    await cy.press("Designated driver")
    await ann.slash("play", cards="9s")
    await ben.press("Pass")
    await cy.press("Pass")
    assert "Ben passed: a forfeit · Cy passed" in club.table
    await ann.slash("play", cards="3s")
    assert "Social! Everyone owes a forfeit" in club.table
    assert club.seat("Ann").endswith(" · 1 forfeit")
    assert club.seat("Ben").endswith(" · 2 forfeits")
    assert club.seat("Cy").endswith("🚗")
    assert "forfeit" not in club.seat("Cy")
    assert "drink" not in club.table


@pytest.mark.parametrize("allowed", [True, False])
async def test_drinks_need_an_age_restricted_channel_and_the_operator(tmp_path, monkeypatch, allowed):
    # SimCord has no age-restricted channels, so all of its channels are made to say that they are.
    payload = serializers.channel_payload
    monkeypatch.setattr(serializers, "channel_payload", lambda *a, **k: {**payload(*a, **k), "nsfw": True})
    async with open_club(tmp_path / "a.db", drinking_words=allowed) as club:
        ann, ben, _ = await club.dealt("Ann", "Ben", "Cy", rules="party", hands=HANDS)
        await ann.slash("play", cards="9s")
        await ben.press("Pass")
        for seen in (club.table, ann.hand, ben.hand):
            assert ("drink" in seen) is allowed


@pytest.mark.short_deals
async def test_an_endless_table_ends_with_its_standings_when_stopped(club):
    members = await club.dealt("Ann", rules="party", computers=2)
    await club.play_round(members)
    await members[0].slash("stop")
    assert "wins!" in club.table
    assert "🥉" in club.table


async def test_a_gift_is_picked_in_private_and_a_discard_has_a_default(club):
    await club.house(seven_pass=True, ten_discard=True)
    ann, ben, cy = await club.dealt("Ann", "Ben", "Cy", hands=HANDS)
    await ann.slash("play", cards="7s 7h")
    assert "Give Ben 2 cards · ends" in ann.hand
    await ann.press("Choose cards")
    await ann.press("9♠")
    assert any("Tap exactly 2 cards" in button["label"] for button in ann.hand.buttons)
    await ann.press("4♣")
    await ann.press("Give 4♣ 9♠")
    assert "Ann gave you <:4C_" in ben.hand
    for seen in (club.table, cy.hand):
        assert "Ann gave Ben 2 cards" in seen
        assert "<:4C_" not in seen

    await ben.press("Pass")
    await cy.press("Pass")
    await ann.slash("play", cards="10s")
    await club.wait(60)
    assert moves(club)[-1].startswith("0 discard 3")


@pytest.mark.short_deals
async def test_both_returns_are_chosen_at_once_and_default_at_the_deadline(club):
    members = await club.dealt("Ann", "Ben", "Cy", "Dee", rules="tycoon")
    await club.play_round(members)
    await club.wait(15)
    first, second = (member for member in members if "Give" in member.hand)
    await club.wait(30)
    drawn = second.hand
    await first.play_simply()
    assert second.hand.buttons == drawn.buttons
    await club.wait(30)
    assert [move.split()[1] for move in moves(club)] == ["give", "give"]


async def test_a_wild_may_name_its_suit(club):
    ann, *_ = await club.dealt("Ann", "Ben", "Cy", rules="uecda", hands=["3D 9S JK", "", ""])
    for label in ("Choose cards", "9♠", "🃏"):
        await ann.press(label)
    first = ann.hand.plays
    assert first + (await ann.press("Other readings")).plays == [
        "9♠ 🃏=9",
        "9♠ 🃏=9♣",
        "9♠ 🃏=9♦",
        "9♠ 🃏=9♥",
    ]
    await ann.press("9♠ 🃏=9♥")
    assert moves(club) == ["0 9S JK=9H"]


async def test_becoming_the_driver_hides_nothing_that_is_owed(club):
    ann, ben, _ = await club.dealt("Ann", "Ben", "Cy", rules="party", hands=HANDS)
    await ann.slash("play", cards="9s")
    await ben.press("Pass")
    await ben.press("Designated driver")
    assert "17 · passed · 1 forfeit · 🚗" in club.table


async def test_a_social_is_not_credited_with_the_cards_to_beat(club):
    ann, ben, cy = await club.dealt("Ann", "Ben", "Cy", rules="party", hands=HANDS)
    await ann.slash("play", cards="9s")
    await ben.slash("play", cards="3h")
    assert club.pile[0] == "Ann"
    assert "> by Ann" in cy.hand
