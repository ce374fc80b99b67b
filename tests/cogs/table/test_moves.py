"""Making moves: buttons, Choose cards, typing, and each way to be refused."""

import pytest

from cogs.core.components import Colour

ANN = "3D 3S 6S 7S 9S 9H 10S 10H 10D QS QH JK 5C 5D 5H 5S KD AD"
BEN = "7C 7D JS JH JD JC 4S 4H 8C 8H 2S 2H KS KH 6H 9C QC AC"


@pytest.fixture
async def players(club):
    """Daifugo, with Ann to lead and Ben next."""
    return await club.dealt("Ann", "Ben", "Cy", rules="daifugo", hands=[ANN, BEN, ""])


def moves(club):
    return club.query("SELECT json_extract(state, '$.round.moves') FROM matches")[0][0]


async def test_one_tap_plays_and_everyone_sees_it(club, players):
    ann, ben, cy = players
    assert len(ann.hand.plays) >= 6
    assert "Pass" not in ann.hand.labels
    assert not ben.hand.plays
    await ann.press("9♥ 9♠")

    assert moves(club) == '["0 9H 9S"]'
    assert club.pile == ("Ann", "9♥ 9♠")
    assert "Ann 9♥ 9♠" in cy.hand
    assert ben.hand.plays[0] == "J♣ J♦"
    assert "J♥ J♠ · lock" in ben.hand.plays
    assert not ann.hand.plays


async def test_buttons_say_what_a_play_sets_off(club, players):
    ann, ben, _ = players
    await ann.press("5♣ 5♦ 5♥ 5♠ · revolution")
    assert "starts a revolution" in club.table
    assert club.table.colour == Colour.REVOLUTION
    assert ben.hand.text.index("<:2H_") < ben.hand.text.index("<:4H_")
    assert "the order is reversed, so you need 4 of a kind below 5s" in await ben.slash(
        "play", cards="J J J J"
    )


async def test_an_eight_is_marked_as_clearing(club, players):
    ann, ben, _ = players
    await ann.slash("play", cards="3d")
    await ben.press("8♣ · clears")
    assert "**Ben** leads" in club.table
    assert "8-kill!" in club.table


async def test_suits_that_cannot_matter_share_a_button(club):
    ann, ben, _ = await club.dealt("Ann", "Ben", "Cy", hands=["10S 10H", "JS JH JD JC", ""])
    await ann.slash("play", cards="10s 10h")
    assert [label for label in ben.hand.plays if label.startswith("J")] == ["J♣ J♦"]


async def test_choose_cards_reaches_a_play_with_no_button(club, players):
    ann, ben, _ = players
    await ann.press("Choose cards")
    await ann.press("6♠")
    await ann.press("7♠")
    assert not ann.hand.plays
    assert "6♠ 7♠ · Not a set or a run" in [button["label"] for button in ann.hand.buttons]
    await ann.press("🃏")
    assert ann.hand.plays == ["🃏=5 6♠ 7♠", "6♠ 7♠ 🃏=8 · clears"]

    await club.member("Dee").press_table("Join")
    assert len(ann.hand.plays) == 2, "an edit wiped the selection"
    await ann.press("🃏")
    await ann.press("5♠")
    await ann.press("5♠ 6♠ 7♠")
    assert moves(club) == '["0 5S 6S 7S"]'
    assert "Ann 5♠ 6♠ 7♠" in ben.hand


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
    [("6s 7s joker", ["🃏=5 6♠ 7♠", "6♠ 7♠ 🃏=8 · clears"]), ("10 10", ["10♦ 10♥", "10♦ 10♠", "10♥ 10♠"])],
)
async def test_two_readings_are_both_offered(club, players, typed, offered):
    ann = players[0]
    answer = await ann.slash("play", cards=typed)
    assert "more than one way" in answer
    assert answer.plays == offered
    assert moves(club) == "[]"
    await ann.press(offered[0])
    assert moves(club) != "[]"


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        ("7 7", "That is a pair of 7s; you need a pair above 9s"),
        ("2s", "That is a single 2; you need a pair above 9s"),
        ("as ah", "You do not hold A♠ A♥."),
        ("2s ks", "neither a set"),
        ("banana", "cannot read “BANANA”"),
        ("@everyone", "cannot read “@\u200bEVERYONE”"),
    ],
)
async def test_a_refusal_teaches_and_changes_nothing(club, players, typed, reason):
    ann, ben, _ = players
    await ann.press("9♥ 9♠")
    answer = await ben.slash("play", cards=typed)
    assert answer.private
    assert reason in answer
    assert moves(club) == '["0 9H 9S"]'


async def test_a_lock_is_shown_and_explained(club, players):
    ann, ben, cy = players
    await ann.slash("play", cards="3s")
    await ben.slash("play", cards="4s")
    await cy.slash("pass")
    assert "🔒 ♠ only" in ann.hand
    assert "locked to ♠" in await ann.slash("play", cards="kd")


async def test_out_of_turn_strangers_and_leaders_passing(club, players):
    ann, ben, _ = players
    zed = club.member("Zed")
    assert "not your turn: Ann is to play" in await ben.slash("play", cards="7c")
    assert "leader may not pass" in await ann.slash("pass")
    assert "not at this table" in await zed.slash("play", cards="3d")
    assert "not at this table" in await zed.press_table("My hand")
    assert "not at this table" in await zed.press_stale("", club.table, ann.hand.id_of("9♥ 9♠"))
    assert moves(club) == "[]"


async def test_a_double_press_acts_once(club, players):
    ann = players[0]
    hand = ann.hand
    results = [ann.send_press("9♥ 9♠", hand), ann.send_press("Q♥ Q♠", hand)]
    await club.settle()
    assert all(result.acknowledged for result in results)
    assert moves(club) == '["0 9H 9S"]'
    assert "Waiting for Ben" in ann.hand


async def test_a_stale_press_redraws_the_hand(club, players):
    ann, ben, cy = players
    old = ann.hand
    await ann.press("9♥ 9♠")
    await ben.press("Pass")
    await cy.press("Pass")
    answer = await ann.press_stale("Q♥ Q♠", old)
    assert "already moved on" in answer
    assert "Q♥ Q♠" in answer.plays
    assert moves(club) == '["0 9H 9S","1 pass","2 pass"]'


async def test_a_button_that_is_gone_says_so_and_leads_to_the_hand(club, players):
    answer = await players[0].press_stale("", club.table, "from:another:version")
    assert "gone" in answer
    assert "9♥ 9♠" in (await players[0].press("My hand", answer)).plays


async def test_autocomplete_offers_legal_plays_to_their_owner(club, players):
    ann, ben, _ = players
    await ann.press("9♥ 9♠")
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
    await ann.press_table("My hand")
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
    await ann.press("9♥ 9♠")
    await cy.press("Pass until the pile clears")
    await ben.press("Pass")
    assert moves(club) == '["0 9H 9S","1 pass","2 pass"]'
    await ann.press("Q♥ Q♠")
    await ben.press("Pass")
    assert "Your turn" in cy.hand


async def test_forced_passes_can_be_made_automatic(club):
    hands = ["KS KH KD KC QS QH QD QC 4S", "3S 5S 6S 7S 8S 9S 10S JS AS 2S 3H 5H 6H 7H 8H 9H 10H", ""]
    ann, ben, cy = await club.dealt("Ann", "Ben", "Cy", hands=hands)
    await ann.slash("play", cards="q q q")
    await ben.press("Always pass when I cannot play")
    await cy.press("Pass")
    await ann.slash("play", cards="k k k")
    assert moves(club).endswith('"1 pass"]')
    assert "Ben passed" in cy.hand
    await cy.press("Pass")
    await ann.slash("play", cards="4s")
    assert "Your turn" in ben.hand, "Ben can answer this one"
