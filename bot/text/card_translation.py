"""This module translates cards typed in French, German, Spanish or Portuguese into English for `typed_cards`.

The typist's language decides what a word means. If a word is still ambiguous, the typist is asked.
"""

import re
import unicodedata
from collections.abc import Iterator, Mapping
from contextlib import suppress
from functools import cache
from itertools import pairwise

from bot.text import typed_cards
from bot.text.card_words import CARD_WORDS, CardWords
from bot.text.cards import SUIT_SIGNS
from bot.text.locales import spoken
from bot.text.typed_cards import COUNTS, NUMBER_WORDS, Unreadable, normal, pieces_of, read_cards, words_of
from engine.cards import JOKER_RANK, RANK_NAMES

_ELISION = re.compile(r"\b[DL]'(?=[AEIOUH])")
_SIGNS = {sign: sign for sign in SUIT_SIGNS} | {"♧": "♣", "♢": "♦", "◆": "♦", "♡": "♥", "❤": "♥", "♤": "♠"}
_SPELT_NUMBERS = {str(number): word for word, number in NUMBER_WORDS.items()}


class Doubtful(Unreadable):
    def __init__(self, word: str, meanings: str) -> None:
        super().__init__(word)
        self.meanings = meanings.split()


def _unaccented(text: str) -> str:
    """Normalise text and remove its Latin accents. Japanese voicing marks are kept."""
    return normal(re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", text))).replace("Œ", "OE")


def _filed(table: Mapping[str, str]) -> dict[str, str]:
    return {word: english for english, words in table.items() for word in words.split()}


def _either(words: dict[str, str]) -> str:
    return "|".join(sorted(words, key=len, reverse=True))


class _Reader:
    def __init__(self, words: CardWords) -> None:
        self.names = _filed(words.names)
        self._words = self.names | _filed(words.others) | {"JK": "JK"}
        self._doubts, self._foreign = words.doubts, set(words.letters)
        self._ranks = {rank: rank for rank in RANK_NAMES[:JOKER_RANK]} | _filed(words.letters)
        self._suits = _SIGNS | {"H": "♥", "S": "S"} | _filed(words.suit_letters)
        spelt_suits = {word: sign for word, sign in self.names.items() if sign in _SIGNS}
        spelt_ranks = {word: rank for word, rank in self.names.items() if rank not in _SIGNS}
        self._parts = self._ranks | self.names
        rank, spelt_rank = _either(self._ranks), _either(self._ranks | spelt_ranks)
        spelt_suit, letter = _either(_SIGNS | spelt_suits), _either(self._suits | dict(self._doubts))
        self._rank = re.compile(rank)
        self._cards = (
            re.compile(f"(?P<rank>{spelt_rank})(?P<suit>{spelt_suit})"),
            re.compile(f"(?P<suit>{spelt_suit})(?P<rank>{spelt_rank})"),
            re.compile(f"(?P<rank>{rank})(?P<suit>{letter})"),
        )

    def english(self, text: str) -> str:
        typed = words_of(_ELISION.sub("", _unaccented(text)))
        # Before a word of this language, `A` means an ace and is not the English article.
        read = (
            "ACE" if word == "A" and following in self._words else self._word(word)
            for word, following in pairwise([*typed, ""])
        )
        words = [word for word in read if word != "AND"]
        if len(words) > 1 and words[0] in _SPELT_NUMBERS and typed[1] in self.names:
            # Many rank names have no plural form, so the leading digit in `2 as` may be a count.
            words[0] = _SPELT_NUMBERS[words[0]]
        return " ".join(_without_articles(words))

    def _word(self, word: str) -> str:
        if known := self._words.get(word) or self._ranks.get(word):
            return known
        if word in self._doubts:
            raise Doubtful(word, self._doubts[word])
        if read := self._set_or_run(word) or self._with_suits(word):
            return read
        if "C" in self._doubts and "C" in pieces_of(word):
            raise Doubtful(word, self._doubts["C"])
        return word

    def _set_or_run(self, word: str) -> str:
        """Read a word such as `DD` or `10BD` as a set or a run, or return "" if it is neither.

        Only the language's own letters count, since `QD` means the queen of diamonds.
        """
        if self._foreign.intersection(word):
            return ""
        ranks = [self._ranks[rank] for rank in self._rank.findall(word)]
        cards = [typed_cards.Typed(RANK_NAMES.index(rank)) for rank in ranks]
        fits = not self._rank.sub("", word) and typed_cards.go_together(cards)
        return " ".join(ranks) if fits else ""

    def _with_suits(self, word: str) -> str:
        """Read a word such as `R♥`, `10P10T` or `PIKDAME` as cards with suits, or else return ""."""
        for pattern in self._cards:
            if not pattern.sub("", word):
                return " ".join(self._card(word, found) for found in pattern.finditer(word))
        return ""

    def _card(self, word: str, found: re.Match[str]) -> str:
        rank = self._parts[found["rank"]]
        if suit := self._suits.get(found["suit"]) or self.names.get(found["suit"]):
            return rank + suit
        if found["suit"] == "D":  # Straight after a rank, D means diamonds and not a queen.
            return f"{rank}♦"
        raise Doubtful(word, self._doubts[found["suit"]])


def _without_articles(words: list[str]) -> Iterator[str]:
    """Drop the word for "one" where it is an article, as in `ein Paar`. Keep it as a count, as in `un 7`."""
    for word, following in pairwise([*words, ""]):
        if word != "ONE" or not (following in COUNTS or following in _SIGNS):
            yield word


@cache
def _reader(language: str) -> _Reader:
    return _Reader(CARD_WORDS[language])


def _readable(text: str, language: str) -> str:
    english = _reader(language).english(text) if language in CARD_WORDS else text
    read_cards(english)
    return english


def in_english(text: str) -> str:
    """Translate typed cards into English, or raise `Unreadable`.

    If the typist's language does not fit, cards that are spelt out in another language are understood too.
    """
    try:
        return _readable(text, spoken())
    except Doubtful:
        raise
    except Unreadable:
        spelt = {word for word in words_of(_unaccented(text)) if word not in ("AS", "SIX", "JOKER", "JOKERS")}
        found = set()
        for language in CARD_WORDS:
            with suppress(Unreadable):
                found |= {_readable(text, language)} if spelt & _reader(language).names.keys() else set()
        if len(found) == 1:
            return found.pop()
        raise


def _passes() -> list[str]:
    own = CARD_WORDS[spoken()].passes.split() if spoken() in CARD_WORDS else []
    return [word.replace("_", " ") for word in ("PASS", *own)]


def is_pass(text: str) -> bool:
    return typed_cards.is_pass(text) or _unaccented(text) in _passes()


def begins_pass(text: str) -> bool:
    """Return whether the text is a word for passing, or the start of one.

    A lone `j` is taken as a jack, and not as the start of `je passe`.
    """
    begun = _unaccented(text)
    words = (word for word in _passes() if word[0] == "P" or len(begun) > 1)
    return bool(begun) and (is_pass(text) or any(word.startswith(begun) for word in words))


def as_typed(written: str) -> str:
    """Rewrite cards from a record so that the reader could type them.

    Suit letters become signs, since `10C` is ambiguous in languages where C also means hearts.
    """
    if spoken() not in CARD_WORDS:
        return written
    return re.sub(r"(?<=[\dJQKA])[CDHS]\b", lambda suit: SUIT_SIGNS["CDHS".index(suit[0])], written)
