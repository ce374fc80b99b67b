"""Cards are read in the typist's language, and no word is taken for the wrong card."""

from collections import Counter
from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.text.card_translation import Doubtful, as_typed, begins_pass, in_english, is_pass
from bot.text.card_words import CARD_WORDS
from bot.text.cards import SUIT_SIGNS, cards_label
from bot.text.locales import languages, speaking
from bot.text.typed_cards import Typed, Unreadable, read_cards, readings, selections
from engine.cards import CARD_NAMES, CARDS, JOKER, JOKER_RANK, parse_cards, rank_of, suit_of
from tests.cogs.speakers import seat, set_locales, tap

HAND = parse_cards("2C 7C 7S 10S 10H 10D JH QH QD KH KC AS AD JK")
each_language = pytest.mark.parametrize("language", CARD_WORDS)


def literally(language, text):
    """The cards, or None for a refusal."""
    with speaking(language):
        try:
            return read_cards(in_english(text))
        except Unreadable:
            return None


def filed(table):
    return [(word, english) for english, words in table.items() for word in words.split()]


@pytest.mark.parametrize(
    ("language", "meant", "texts"),
    [
        ("fr", "QD QH", "D D|dd|dames|deux dames|une paire de dames|D♥ D♦|dame de cœur et dame de carreau"),
        ("fr", "JH KH QH", "V♥D♥R♥|valet coeur, dame coeur, roi coeur|vco dco rco"),
        ("fr", "AD AS", "paire d'as|paire d’as|as as|as de pique, as de carreau|A as"),
        ("fr", "7C 7S", "7t 7p|7T7P|sept de trèfle 7 de pique|un 7 et un 7"),
        ("fr", "JK=Q QH", "D♥ joker=D|dame de coeur joker comme dame"),
        ("fr", "10D 10H 10S", "brelan de dix|trois 10|10s 10h 10d"),
        ("de", "QD QH", "D D|DD|Damen|zwei Damen|ein Paar Damen|Herz-Dame Karo-Dame|Herzdame, Karodame"),
        ("de", "KC KH", "K K|kk|Könige|koenige|Kreuz König und Herz Konig|K♣ KH"),
        ("de", "10D", "10d|Karo 10|eine Karo Zehn|karo10|♦10"),
        ("de", "AS", "Pik Ass|Pikass|AP|♠A"),
        ("de", "JH JK", "B jk|Bube Joker"),
        ("es", "KC KH", "reyes|dos reyes|pareja de reyes|rey de tréboles y rey de corazones|kt k♥"),
        ("es", "QD QH", "reinas|un par de damas|reina de copas, reina de oros"),
        ("es", "2C", "dos|el dos de treboles|2t"),
        ("es", "JH JK=J", "jota comodín como jota"),
        ("pt_BR", "10H 10S", "dez de copas e dez de espadas|10 copas 10e"),
        ("pt_BR", "QD QH", "duas damas|par de damas|dama de copas, Qo"),
        ("pt_BR", "2C", "dois|dois de paus|2p"),
        ("pt_BR", "AD JK", "ás de ouros e coringa|ao curinga"),
        ("en", "QH", "dame de coeur|Herz Dame|dama de copas"),
        ("en", "AS", "as|as de pique"),
        ("ja", "10S", "スペードの10|Pik 10"),
        ("de", "10S", "スペードの10|ten of spades|10 de picas"),
    ],
)
def test_readings(language, meant, texts):
    for text in texts.split("|"):
        with speaking(language):
            ways = [faces for reading in readings(in_english(text)) for faces in selections(reading, HAND)]
        assert {" ".join(sorted(map(str, faces))) for faces in ways} == {meant}, text


@pytest.mark.parametrize("text", ["2 as", "deux as"])
def test_a_count_before_a_name_with_no_plural_has_both_readings(text):
    with speaking("fr"):
        assert sorted(len({card.rank for card in cards}) for cards in readings(in_english(text))) == [1, 2]


@pytest.mark.parametrize(
    ("language", "texts"),
    [
        ("fr", "10c|10 c|Rc|c10|10k|7 t|10s10c"),
        ("de", "10k|DK|AK"),
        ("es", "10c|qc|r|7 t"),
        ("pt_BR", "10c|d|r r|jo"),
    ],
)
def test_a_letter_with_two_meanings_is_asked_about(language, texts):
    for text in texts.split("|"):
        with speaking(language), pytest.raises(Doubtful):
            in_english(text)


@each_language
def test_no_word_is_filed_twice_and_every_name_means_its_own_card(language):
    words = CARD_WORDS[language]
    counted = Counter(word for word, _english in filed(words.names) + filed(words.others))
    assert [word for word, times in counted.items() if times > 1 or word in words.doubts] == []
    suits = [(word, sign) for word, sign in filed(words.names) if sign in SUIT_SIGNS]
    for name, english in filed(words.names):
        if english not in SUIT_SIGNS:
            cards = read_cards(english)
            assert literally(language, name.lower()) == cards
            for suit, sign in suits * (len(cards) == 1 and cards[0].rank != JOKER_RANK):
                card = [Typed(cards[0].rank, SUIT_SIGNS.index(sign))]
                assert literally(language, f"{name} {suit}") == literally(language, f"{suit} {name}") == card


def test_no_name_means_one_card_in_one_language_and_another_in_the_next():
    names = {pair for words in CARD_WORDS.values() for pair in filed(words.names)}
    assert len(names) == len(dict(names))
    assert {
        name for name, english in names if literally("en", name) not in (None, literally("en", english))
    } == {"AS"}


@each_language
def test_a_short_word_means_what_it_does_in_english_unless_the_language_claims_it(language):
    signs = [*"279AJQKTVDRBCHSPEO♥", "10"]
    differing = set()
    for word in map("".join, (*product(signs), *product(signs, repeat=2))):
        english, own = literally("en", word), literally(language, word)
        differing |= {word} if english and own and english != own else set()
    # With its T for clubs, `7T` is one card and not a 7 and a 10.
    clubs = {"2T", "7T", "9T", "10T"} if language in ("fr", "es") else set()
    assert differing == {"AS"} | clubs | ({"DT"} if language == "fr" else set())


@pytest.mark.parametrize("language", languages())
@settings(max_examples=40, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from(CARDS), min_size=1, max_size=14))
def test_cards_that_the_bot_shows_or_suggests_are_read_back_as_themselves(language, cards):
    with speaking(language):
        texts = (cards_label(cards), as_typed(" ".join(CARD_NAMES[card] for card in cards)))
    meant = [Typed(rank_of(card), None if card == JOKER else suit_of(card)) for card in cards]
    assert [literally(language, text) for text in texts] == [meant, meant]


@pytest.mark.parametrize(
    ("language", "word"), [("fr", "Je passe"), ("de", "passen"), ("es", "Paso"), ("pt_BR", "passo")]
)
def test_pass(language, word):
    with speaking(language):
        assert [is_pass(word), is_pass("pass"), begins_pass(word[:4]), begins_pass("j")] == [True] * 3 + [
            False
        ]


async def test_a_doubt_changes_nothing_and_a_suggestion_is_never_in_doubt(club, monkeypatch):
    set_locales(monkeypatch, "en", {"Ann": "fr", "Ben": "es"})
    ann, ben, _ = await seat(club, "Ann", "Ben", "Cy", rules="president")
    club.rng.stack(["KC KH 3C", "AS AH", "KS KD"])
    await tap(ann, "deal", club.table)
    asked = await ann.slash("play", cards="Rc")
    assert all(sign in asked for sign in "♥♦♣")
    suggestion, *_ = await ann.suggestions("play", "cards", "Rt R♥")
    assert suggestion["name"] == "R♣ R♥"
    await ann.slash("play", cards=suggestion["value"])
    await ben.slash("play", cards="paso")
    assert club.pile == ("Ann", "K♣ K♥")
    assert club.live.table.round.moves == ("0 KC KH", "1 pass")
