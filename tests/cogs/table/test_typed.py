"""Cards are read as people type them."""

import re

import pytest

from bot.text.typed_cards import Unreadable, is_pass, read_cards, readings, selections
from engine.cards import parse_cards
from engine.moves import Fault
from tests.seen import refusal

HAND = parse_cards("9S 9H 10S 10H JC QH KD AS AD 2C JK")


def read(text):
    ways = (faces for reading in readings(text) for faces in selections(reading, HAND))
    return sorted({" ".join(sorted(map(str, faces))) for faces in ways})


@pytest.mark.parametrize(
    "text",
    [
        *(
            "10s 10h",
            "T♠,T♥",
            "10 10",
            "tS Th",
            "10♠️ 10♥️",
            "10❤️ 10♠",
            "１０Ｓ　１０Ｈ",
            "10s10h",
            "♠10 ♥10",
            "TT",
            "tsth",
            "1010",
        ),
        *("tens", "10's", "two tens", "2 tens", "two 10s", "a pair of 10s", "pair 10", "both tens"),
        *(
            "10:spades: 10:hearts:",
            "ten of spades and ten of hearts",
            " 10 ♠ , 10 ♡ ",
            "スペードの10、ハートの10",
        ),
    ],
)
def test_a_pair_of_tens(text):
    assert read(text) == ["10H 10S"]


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        *((joker, ["JK"]) for joker in ("joker", "JK", "🃏", "ジョーカー", "Jo")),
        ("9s joker=9", ["9S JK=9"]),
        ("9s jk = 9h", ["9S JK=9H"]),
        ("9s jk=♥9", ["9S JK=9H"]),
        ("as ad", ["AD AS"]),
        ("jqk", ["JC KD QH"]),
        ("9", ["9H", "9S"]),
        ("9 9s", ["9H 9S"]),
        ("9 9 9", []),
        ("9s 9s", []),
        ("9s", ["9S"]),
        ("nines", ["9H 9S"]),
        ("nines and a joker", ["9H 9S JK"]),
        ("as", ["AS"]),
        ("aces", ["AD AS"]),
        ("ad", ["AD"]),
        ("an ace of spades", ["AS"]),
        ("a king", ["KD"]),
        ("1 king", ["KD"]),
        ("a k", ["AD KD", "AS KD"]),
        ("11", ["JC"]),
        *((plural, []) for plural in ("jacks", "kings", "jokers", "three 9s", "3 tens", "sixes", "twos")),
        ("9 ♥10", ["10H 9H", "10H 9S"]),
        ("9、ハートの10", ["10H 9H", "10H 9S"]),
        ("♠9 10♥", ["10H 9S"]),
        ("9h joker as 9", ["9H 9S AS JK", "9H JK=9"]),
        ("two 9", ["2C 9H", "2C 9S", "9H 9S"]),
        ("2 9s and a joker", ["2C 9S JK", "9H 9S JK"]),
        ("2 9s", ["2C 9S", "9H 9S"]),
    ],
)
def test_readings(text, meant):
    assert read(text) == meant


@pytest.mark.parametrize("text", ["x", "♠", "=9", "9s=", "10s 0", "9 = = 9", "<@1>"])
def test_nonsense_is_refused(text):
    with pytest.raises(Unreadable):
        read_cards(text)


@pytest.mark.parametrize(
    "word",
    [
        "at",
        "that",
        "ask",
        "asks",
        "act",
        "cat",
        "aha",
        "eighth",
        "tenth",
        "aced",
        "tend",
        "qjk",
        "14",
        "111",
        "pair",
    ],
)
def test_a_word_that_only_happens_to_spell_cards_is_refused(word):
    with pytest.raises(Unreadable):
        read_cards(word)


def test_pass():
    assert all(map(is_pass, ["pass", " PASS ", "ｐａｓｓ", "パス"]))


async def test_a_plural_plays_the_only_set_that_fits_or_asks(club):
    hands = ["QS QH QD 3C", "KS KH KD KC QC", "AS AH 2S 2H 2D 2C"]
    ann, ben, cy = await club.dealt("Ann", "Ben", "Cy", hands=hands)
    suggested = await ann.suggestions("play", "cards", "queens")
    asked = await ann.slash("play", cards="queens")
    assert asked.refusal is Fault.AMBIGUOUS
    assert [len(label.split()) for label in asked.plays] == [2, 3]
    assert [choice["name"] for choice in suggested] == asked.plays
    await ann.slash("play", cards="pair of queens")
    assert re.fullmatch("Ann Q. Q.", " ".join(club.pile))
    assert (await ben.slash("play", cards="3 kings")).refusal is Fault.WRONG_SHAPE
    await ben.slash("play", cards="kings")
    assert re.fullmatch("Ben K. K.", " ".join(club.pile))
    (suggestion,) = await cy.suggestions("play", "cards", "twos")
    await cy.slash("play", cards=suggestion["value"])
    assert ann.hand.last_play == ("Cy", "2♣ 2♦")


async def test_a_count_that_could_be_a_card_is_asked_about(club):
    ann, *_ = await club.dealt("Ann", "Ben", "Cy", hands=["3S 3H 3D", "3C", ""])
    assert [len(label.split()) for label in (await ann.slash("play", cards="3 3s")).plays] == [2, 3]
    await ann.slash("play", cards="three 3s")
    assert re.fullmatch("Ann 3. 3. 3.", " ".join(club.pile))


async def test_a_plural_gives_as_many_as_are_owed(club, snapshot):
    await club.house(seven_pass=True)
    ann, *_ = await club.dealt("Ann", "Ben", "Cy", hands=["7S 7H 4S 4H 4D 2C KS", "4C", ""])
    await ann.slash("play", cards="two sevens")
    assert refusal(await ann.slash("play", cards="king"), Fault.BAD_CHOICE) == snapshot
    assert refusal(await ann.slash("play", cards="2 4s")) == snapshot
    assert (await ann.suggestions("play", "cards", "fours"))[0]["value"] == "4D 4H"
    await ann.slash("play", cards="fours")
    assert club.live.table.round.moves[-1] == "0 give 4D 4H"
