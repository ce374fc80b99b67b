"""Cards are read as people type them."""

import pytest

from cogs.words.typed import Unreadable, is_pass, read_cards, selections
from engine.cards import parse_cards

HAND = parse_cards("9S 9H 10S 10H JC QH KD AS AD 2C JK")


def read(text):
    return sorted(" ".join(sorted(map(str, faces))) for faces in selections(read_cards(text), HAND))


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
        ),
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
        ("as ad", ["AD AS"]),
        ("jqk", ["JC KD QH"]),
        ("9", ["9H", "9S"]),
        ("9 9s", ["9H 9S"]),
        ("9 9 9", []),
        ("9s 9s", []),
    ],
)
def test_readings(text, meant):
    assert read(text) == meant


@pytest.mark.parametrize("text", ["x", "♠", "=9", "9s=", "10s 0", "9 = = 9", "<@1>"])
def test_nonsense_is_refused(text):
    with pytest.raises(Unreadable):
        read_cards(text)


def test_pass():
    assert all(map(is_pass, ["pass", " PASS ", "ｐａｓｓ", "パス"]))
