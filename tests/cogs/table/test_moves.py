"""Making moves: buttons, Choose cards, typing, and each way to be refused."""

import pytest

from bot.refusals import Reason
from cogs.core.components import Colour
from engine.moves import Fault
from tests.seen import refusal

ANN = "3D 3S 6S 7S 9S 9H 10S 10H 10D QS QH JK 5C 5D 5H 5S KD AD"
BEN = "7C 7D JS JH JD JC 4S 4H 8C 8H 2S 2H KS KH 6H 9C QC AC"


@pytest.fixture
async def players(club):
    """Daifugo, with Ann to lead and Ben next."""
    return await club.dealt("Ann", "Ben", "Cy", rules="daifugo", hands=[ANN, BEN, ""])


def moves(club):
    return club.query("SELECT json_extract(state, '$.round.moves') FROM matches")[0][0]


async def test_one_tap_plays_and_everyone_sees_it(club, players, snapshot):
    ann, ben, cy = players
    assert len(ann.hand.plays) >= 6
    assert "pass" not in ann.hand.moves
    assert not ben.hand.plays
    await ann.press("9H 9S")

    assert moves(club) == '["0 9H 9S"]'
    assert club.pile == ("Ann", "9♥ 9♠")
    assert cy.hand.pile == ("Ann", "9♥ 9♠")
    assert ben.hand.moves[0] == "JC JD"
    assert "JH JS" in ben.hand.moves
    assert [club.table, ann.hand, ben.hand, cy.hand] == snapshot
    assert not ann.hand.plays


async def test_buttons_say_what_a_play_sets_off(club, players, snapshot):
    ann, ben, _ = players
    await ann.press("5C 5D 5H 5S")
    assert club.table == snapshot
    assert club.table.colour == Colour.REVOLUTION
    assert ben.hand.shows("2♥", "4♥")
    assert refusal(await ben.slash("play", cards="J J J J"), Fault.TOO_WEAK) == snapshot


async def test_an_eight_is_marked_as_clearing(club, players, snapshot):
    ann, ben, _ = players
    await ann.slash("play", cards="3d")
    await ben.press("8C")
    assert club.table.awaited == ["Ben"]
    assert club.table == snapshot


async def test_suits_that_cannot_matter_share_a_button(club):
    ann, ben, _ = await club.dealt("Ann", "Ben", "Cy", hands=["10S 10H", "JS JH JD JC", ""])
    await ann.slash("play", cards="10s 10h")
    assert [label for label in ben.hand.plays if label.startswith("J")] == ["J♣ J♦"]


async def test_choose_cards_reaches_a_play_with_no_button(club, players, snapshot):
    ann, ben, _ = players
    await ann.press("choose")
    await ann.press("6♠")
    await ann.press("7♠")
    assert not ann.hand.plays
    assert ann.hand == snapshot
    await ann.press("🃏")
    assert ann.hand.moves == ["JK=5 6S 7S", "6S 7S JK=8"]

    await club.member("Dee").press_table("join")
    assert len(ann.hand.plays) == 2, "an edit wiped the selection"
    await ann.press("🃏")
    await ann.press("5♠")
    await ann.press("5S 6S 7S")
    assert moves(club) == '["0 5S 6S 7S"]'
    assert ben.hand.pile == ("Ann", "5♠ 6♠ 7♠")


@pytest.mark.parametrize(
    ("typed", "made"),
    [
        ("10s 10h", "10H 10S"),
        ("T♠,T♥", "10H 10S"),
        ("９ｓ　９ｈ", "9H 9S"),
        ("q q", "QH QS"),
        ("joker", "JK"),
    ],
)
async def test_typed_cards_are_played(club, players, typed, made):
    await players[0].slash("play", cards=typed)
    assert moves(club) == f'["0 {made}"]'


@pytest.mark.parametrize(
    ("typed", "offered"),
    [("6s 7s joker", ["JK=5 6S 7S", "6S 7S JK=8"]), ("10 10", ["10D 10H", "10D 10S", "10H 10S"])],
)
async def test_two_readings_are_both_offered(club, players, typed, offered):
    ann = players[0]
    answer = await ann.slash("play", cards=typed)
    assert answer.refusal is Fault.AMBIGUOUS
    assert answer.moves[: len(answer.plays)] == offered
    assert moves(club) == "[]"
    await ann.press(offered[0])
    assert moves(club) != "[]"


@pytest.mark.parametrize(
    ("typed", "code"),
    [
        ("7 7", Fault.TOO_WEAK),
        ("2s", Fault.WRONG_SHAPE),
        ("as ah", Fault.NOT_IN_HAND),
        ("2s ks", Fault.NOT_A_COMBINATION),
        ("banana", None),
        ("@everyone", None),
    ],
)
async def test_a_refusal_teaches_and_changes_nothing(club, players, typed, code, snapshot):
    ann, ben, _ = players
    await ann.press("9H 9S")
    answer = await ben.slash("play", cards=typed)
    assert refusal(answer, code) == snapshot
    assert "@everyone" not in answer.text.lower()
    assert moves(club) == '["0 9H 9S"]'


async def test_a_lock_is_shown_and_explained(club, players, snapshot):
    ann, ben, cy = players
    await ann.slash("play", cards="3s")
    await ben.slash("play", cards="4s")
    await cy.slash("pass")
    assert ann.hand == snapshot
    assert refusal(await ann.slash("play", cards="kd"), Fault.LOCKED) == snapshot


async def test_out_of_turn_strangers_and_leaders_passing(club, players, snapshot):
    ann, ben, _ = players
    zed = club.member("Zed")
    assert refusal(await ben.slash("play", cards="7c"), Fault.NOT_YOUR_TURN) == snapshot
    assert (await ann.slash("pass")).refusal is Fault.MUST_LEAD
    assert (await zed.slash("play", cards="3d")).refusal is Reason.NOT_SEATED
    assert (await zed.press_table("hand")).refusal is Reason.NOT_SEATED
    assert (await zed.press_stale("", club.table, ann.hand.id_of("9H 9S"))).refusal is Reason.NOT_SEATED
    assert moves(club) == "[]"


async def test_a_double_press_acts_once(club, players):
    ann = players[0]
    hand = ann.hand
    results = [ann.send_press("9H 9S", hand), ann.send_press("QH QS", hand)]
    await club.settle()
    assert all(result.acknowledged for result in results)
    assert moves(club) == '["0 9H 9S"]'
    assert ann.hand.awaited == ["Ben"]


async def test_a_stale_press_redraws_the_hand(club, players):
    ann, ben, cy = players
    old = ann.hand
    await ann.press("9H 9S")
    await ben.press("pass")
    await cy.press("pass")
    answer = await ann.press_stale("QH QS", old)
    assert answer.refusal is Reason.STALE
    assert "QH QS" in answer.moves
    assert moves(club) == '["0 9H 9S","1 pass","2 pass"]'


async def test_a_button_that_is_gone_says_so_and_leads_to_the_hand(club, players, snapshot):
    answer = await players[0].press_stale("", club.table, "from:another:version")
    assert answer == snapshot
    assert "9H 9S" in (await players[0].press(answer.actions[0], answer)).moves


async def test_autocomplete_offers_legal_plays_to_their_owner(club, players):
    ann, ben, _ = players
    await ann.press("9H 9S")
    everything = await ben.suggestions("play", "cards", "")
    assert everything[-1]["value"] == "pass"
    assert [choice["value"] for choice in await ben.suggestions("play", "cards", "k")] == ["KH KS"]
    assert await ann.suggestions("play", "cards", "") == []
    assert await club.member("Zed").suggestions("play", "cards", "") == []
    await ben.slash("play", cards=everything[0]["value"])
    assert club.pile == ("Ben", "J♣ J♦")


async def test_my_hand_retires_the_old_one(club, players):
    ann = players[0]
    old = ann.hand
    await ann.press_table("hand")
    await ann.slash("hand")
    assert len(ann.private) == 1
    assert ann.hand.id != old.id


async def test_the_timer_leads_the_weakest_card_and_then_passes(club, players):
    await club.wait(59)
    assert moves(club) == "[]"
    await club.wait(1)
    assert moves(club) == '["0 3D"]'
    await club.wait(60)
    assert moves(club) == '["0 3D","1 pass"]'
    assert club.query("SELECT json_extract(state, '$.sources') FROM matches") == [('["timeout","timeout"]',)]


async def test_passing_ahead_lasts_until_the_pile_clears(club, players):
    ann, ben, cy = players
    await ann.press("9H 9S")
    await cy.press("pass_ahead")
    await ben.press("pass")
    assert moves(club) == '["0 9H 9S","1 pass","2 pass"]'
    await ann.press("QH QS")
    await ben.press("pass")
    assert cy.hand.my_turn


async def test_forced_passes_can_be_made_automatic(club):
    hands = ["KS KH KD KC QS QH QD QC 4S", "3S 5S 6S 7S 8S 9S 10S JS AS 2S 3H 5H 6H 7H 8H 9H 10H", ""]
    ann, ben, cy = await club.dealt("Ann", "Ben", "Cy", hands=hands)
    await ann.slash("play", cards="q q q")
    await ben.press("auto_pass")
    await cy.press("pass")
    await ann.slash("play", cards="k k k")
    assert moves(club).endswith('"1 pass"]')
    assert cy.hand.my_turn
    await cy.press("pass")
    await ann.slash("play", cards="4s")
    assert ben.hand.my_turn, "Ben can answer this one"
