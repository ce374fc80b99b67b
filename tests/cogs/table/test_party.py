"""Party play, and the choices that house rules ask for."""

import json

import pytest

from tests.club import open_club
from tests.cogs.table.teasing import restrict_by_age

HANDS = ["9S 3S 7S 7H 10S 4C", "3H", "AS"]


def moves(club):
    return json.loads(club.query("SELECT state FROM matches")[0][0])["round"]["moves"]


async def test_forfeits_are_announced_and_tallied_but_not_for_the_driver(club, snapshot):
    ann, ben, cy = await club.lobby("Ann", "Ben", "Cy", rules="party")
    await cy.press("drive")
    club.rng.stack(HANDS)
    await ann.press_table("deal")
    assert not cy.hand.offers("drive")
    await ann.slash("play", cards="9s")
    await ben.press("pass")
    await cy.press("pass")
    assert club.table == snapshot
    await ann.slash("play", cards="3s")
    assert club.table == snapshot
    assert [club.seat(name).forfeits for name in ("Ann", "Ben", "Cy")] == [1, 2, 0]
    assert club.seat("Cy").driver
    assert "drink" not in club.table


@pytest.mark.parametrize("allowed", [True, False])
async def test_drinks_need_an_age_restricted_channel_and_the_operator(tmp_path, monkeypatch, allowed):
    restrict_by_age(monkeypatch)
    async with open_club(tmp_path / "a.db", drinking_words=allowed) as club:
        ann, ben, _ = await club.dealt("Ann", "Ben", "Cy", rules="party", hands=HANDS)
        await ann.slash("play", cards="9s")
        await ben.press("pass")
        for seen in (club.table, ann.hand, ben.hand):
            assert ("drink" in seen) is allowed


@pytest.mark.short_deals
async def test_an_endless_table_ends_with_its_standings_when_stopped(club):
    members = await club.dealt("Ann", rules="party", computers=2)
    await club.play_round(members)
    await members[0].slash("stop")
    assert club.table.winner
    assert len(club.table.standings) == 3


async def test_a_gift_is_picked_in_private_and_a_discard_has_a_default(club, snapshot):
    await club.house(seven_pass=True, ten_discard=True)
    ann, ben, cy = await club.dealt("Ann", "Ben", "Cy", hands=HANDS)
    await ann.slash("play", cards="7s 7h")
    assert ann.hand.owes == 2
    assert ann.hand == snapshot
    await ann.press("choose")
    await ann.press("9♠")
    assert not ann.hand.moves
    assert ann.hand == snapshot
    await ann.press("4♣")
    await ann.press("give 4C 9S")
    assert "4♣" in ben.hand.cards
    for seen in (club.table, cy.hand):
        assert "4♣" not in seen.cards
        assert seen == snapshot

    await ben.press("pass")
    await cy.press("pass")
    await ann.slash("play", cards="10s")
    await club.wait(60)
    assert moves(club)[-1].startswith("0 discard 3")


@pytest.mark.short_deals
async def test_both_returns_are_chosen_at_once_and_default_at_the_deadline(club):
    members = await club.dealt("Ann", "Ben", "Cy", "Dee", rules="tycoon")
    await club.play_round(members)
    await club.wait(15)
    first, second = (member for member in members if member.hand.owes)
    await club.wait(30)
    drawn = second.hand
    await first.play_simply()
    assert second.hand.buttons == drawn.buttons
    await club.wait(30)
    assert [move.split()[1] for move in moves(club)] == ["give", "give"]


async def test_a_wild_may_name_its_suit(club):
    ann, *_ = await club.dealt("Ann", "Ben", "Cy", rules="uecda", hands=["3D 9S JK", "", ""])
    for action in ("choose", "9♠", "🃏"):
        await ann.press(action)
    first = ann.hand.plays
    assert first + (await ann.press("choose:readings")).plays == [
        "9♠ 🃏=9",
        "9♠ 🃏=9♣",
        "9♠ 🃏=9♦",
        "9♠ 🃏=9♥",
    ]
    await ann.press("9S JK=9H")
    assert moves(club) == ["0 9S JK=9H"]


@pytest.mark.short_deals
async def test_a_result_counts_the_forfeits_of_its_own_round_and_becoming_the_driver_hides_none(
    club, snapshot
):
    members = await club.dealt("Ann", "Ben", "Cy", rules="party")
    await club.play_round(members)
    owing = max(members, key=lambda member: club.seat(member.name).forfeits)
    first = club.seat(owing.name).forfeits
    assert first > 0
    await owing.press("drive")
    assert (club.seat(owing.name).round_forfeits, club.seat(owing.name).driver) == (first, True)
    assert club.table == snapshot

    await club.wait(15)
    await club.restart()
    for member in members:
        await member.slash("hand")
    await club.play_round(members)
    assert (club.seat(owing.name).round_forfeits, club.seat(owing.name).forfeits) == (0, first)
    assert club.table == snapshot


async def test_a_social_is_not_credited_with_the_cards_to_beat(club, snapshot):
    ann, ben, cy = await club.dealt("Ann", "Ben", "Cy", rules="party", hands=HANDS)
    await ann.slash("play", cards="9s")
    await ben.slash("play", cards="3h")
    assert club.pile[0] == "Ann"
    assert cy.hand == snapshot
