"""This module reads cards as people type them: `10s 10h`, `T♠,T♥`, `♠10`, `joker=9`, `two kings`.

It never guesses. Ambiguous text gives several readings, or none.
"""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import combinations, groupby, pairwise, product
from typing import NamedTuple

from engine.cards import ACE, JOKER, JOKER_RANK, RANK_NAMES, Card, Rank, Suit, rank_of, suit_of
from engine.plays import Face

_SUIT_SPELLINGS = (
    "CLUBS CLUB クラブ クローバー ♣ ♧ C",
    "DIAMONDS DIAMOND ダイヤ ♦ ♢ ◆ D",
    "HEARTS HEART ハート ♥ ♡ ❤ H",
    "SPADES SPADE スペード スペ ♠ ♤ S",
)
_RANK_SPELLINGS = (
    *("THREE", "FOUR", "FIVE", "SIX", "SEVEN", "EIGHT", "NINE", "TEN T"),
    *("JACK 11", "QUEEN 12", "KING 13", "ACE 1", "TWO DEUCE", "JOKER JKR JO ジョーカー 🃏 BLACK_JOKER"),
)
_SUITS = {word: suit for suit, words in enumerate(_SUIT_SPELLINGS) for word in words.split()}
_RANKS = {
    word: rank for rank, words in enumerate(_RANK_SPELLINGS) for word in (*words.split(), RANK_NAMES[rank])
}
_PIECE = re.compile("|".join(sorted([*_SUITS, *_RANKS, "="], key=len, reverse=True)))
_SPELT = {word for word in (*_SUITS, *_RANKS) if re.fullmatch("[A-Z_]{3,}", word)}
_PLURALS = {
    **{f"{word}'S": word for word in _RANKS},
    **{word + ("ES" if word == "SIX" else "S"): word for word in (*_SPELT, "JK") if word in _RANKS},
}
_SPADE_OR_PLURAL = {f"{word}S": word for word in (*RANK_NAMES[:JOKER_RANK], "T", "1", "11", "12", "13")}
"""These words are ambiguous: `9s` is the nine of spades, but after a count it means nines."""
COUNTS = {"ONE": 1, "SINGLE": 1, "PAIR": 2, "BOTH": 2, "DOUBLE": 2, "TRIPLE": 3, "QUAD": 4}
NUMBER_WORDS = {
    word: n for n, word in enumerate(("TWO", "THREE", "FOUR", "FIVE", "SIX", "SEVEN", "EIGHT"), 2)
}
_DIGITS = {str(number): number for number in range(2, 9)}
_BETWEEN_WORDS = re.compile(r"(?:[\s,;:+&/.、。・\-\[\]()\"`]|(?<!\w)'|'(?!S\b)|\bOF\b|\bAND\b|と)+")
_INVISIBLE = re.compile("[\ufe0e\ufe0f\u200b-\u200f\ufeff]")
_PASSES = ("PASS", "P", "パス")


class Unreadable(ValueError):
    def __init__(self, word: str) -> None:
        self.word = word


class Typed(NamedTuple):
    """This is a card as it was typed, which may leave out its suit."""

    rank: Rank
    suit: Suit | None = None
    as_rank: Rank | None = None
    as_suit: Suit | None = None
    or_more: bool = False
    """This is true for a plural with no count, such as `kings`, which may take more cards of its rank."""

    def matches(self, card: Card) -> bool:
        return rank_of(card) == self.rank and (card == JOKER or self.suit in (None, suit_of(card)))


class _Piece(NamedTuple):
    """A piece is one token of typed cards: a rank, a suit or `=`."""

    text: str
    copies: int | None = 1
    """This is how many cards were asked for, or None for a plural with no count."""
    leads: bool | None = None
    """This says whether a suit belongs to the rank after it. It is None if the suit is a word by itself."""


def normal(text: str) -> str:
    straight = text.replace("\N{RIGHT SINGLE QUOTATION MARK}", "'")
    return _INVISIBLE.sub("", unicodedata.normalize("NFKC", straight)).upper().strip()


def words_of(text: str) -> list[str]:
    return list(filter(None, _BETWEEN_WORDS.split(normal(text).replace("の", "").replace("=", " = "))))


def is_pass(text: str) -> bool:
    return normal(text) in _PASSES


def readings(text: str) -> list[list[Typed]]:
    """Return each list of cards that the typed text could mean. Text with no words has no readings."""
    words = words_of(text)
    found = [read_cards(text)] if words else []
    match words:
        case [number, card, *rest] if _only_jokers(rest) and number in _DIGITS and card in _SPADE_OR_PLURAL:
            found.append([Typed(_RANKS[_SPADE_OR_PLURAL[card]])] * _DIGITS[number] + found[0][2:])
        case [number, rank, *rest] if _only_jokers(rest) and number in NUMBER_WORDS and rank in _RANKS:
            found.append([Typed(_RANKS[rank])] * NUMBER_WORDS[number] + found[0][2:])
        case [*before, wild, "AS", meant] if meant in _RANKS or _RANKS.get(wild) == JOKER_RANK:
            with suppress(Unreadable):
                cards = read_cards(" ".join([*before, wild, "=", meant]))
                found += [cards] if cards[-1].as_rank != ACE or meant in _SPELT else []
    return found


def pieces_of(word: str) -> list[str]:
    """Split one word into ranks and suits, or return an empty list if it is not made of them."""
    with suppress(Unreadable):
        return [piece.text for piece in _split(word)]
    return []


def _only_jokers(words: Sequence[str]) -> bool:
    return words[-1:] != ["A"] and all(word == "A" or _RANKS.get(word) == JOKER_RANK for word in words)


def read_cards(text: str) -> list[Typed]:
    """Read typed text as cards in the most literal way, or raise `Unreadable`."""
    return _cards(list(_pieces(words_of(text))))


def read_ranks(text: str) -> list[Rank]:
    """Read typed text as a list of distinct ranks. No word is a count here, so `5 kings` is two ranks."""
    words = (word for word in words_of(text) if word not in _SUITS)
    return list(dict.fromkeys(card.rank for word in words for card in read_cards(word)))


def _pieces(words: list[str]) -> Iterator[_Piece]:
    while words:
        word = words.pop(0)
        following = words[0] if words else ""
        if word in ("A", "AN") and (following in COUNTS or following in _SPELT & _RANKS.keys()):
            continue
        if word == "AN" and following == "8":
            continue
        if count := _count(word, following):
            del words[0]
            plurals = _PLURALS | _SPADE_OR_PLURAL if count > 1 else {}
            pieces = _split(plurals.get(following, following))
            if sum(piece.text in _RANKS for piece in pieces) != 1:
                raise Unreadable(following)
            yield from (piece._replace(copies=count) for piece in pieces)
        elif word in _PLURALS:
            yield _Piece(_PLURALS[word], None)
        else:
            yield from _split(word)


def _count(word: str, following: str) -> int | None:
    """Return how many of the following card a word asks for, or None if the word is not a count."""
    if following and word in COUNTS:
        return COUNTS[word]
    if following in _PLURALS or (following in _SPADE_OR_PLURAL and word in NUMBER_WORDS):
        return (NUMBER_WORDS | _DIGITS).get(word)
    return 1 if word == "1" and following in _SPELT & _RANKS.keys() else None


def _split(word: str) -> list[_Piece]:
    found = _PIECE.findall(word)
    if "".join(found) != word or _is_doubtful(word, found):
        raise Unreadable(word)
    pieces = [_Piece(text, leads=found[0] in _SUITS if len(found) > 1 else None) for text in found]
    if len(found) > 1 and re.fullmatch("[A-Z]+", word) and not _SPELT.intersection(found):
        with suppress(Unreadable):
            if go_together(_cards(pieces.copy())):
                return pieces
        raise Unreadable(word)
    return pieces


def _is_doubtful(word: str, found: Sequence[str]) -> bool:
    """Return whether a word splits into cards only by chance, as `eighth`, `14` and `qjk` do."""
    for pair in pairwise(found):
        if _SPELT.intersection(pair) and any(re.fullmatch("[A-Z]", text) for text in pair):
            return True
        if all(map(str.isdigit, pair)) and {"1", "11", "12", "13"}.intersection(pair):
            return True
    return word.count("Q") == 1 and bool(re.search("QJK|JKQ", word))


def go_together(cards: Sequence[Typed]) -> bool:
    """Return whether cards make a set or a run.

    Letters typed without spaces count as cards only if they do, so that a word such as `ask` is not played.
    """
    natural = [card for card in cards if card.rank != JOKER_RANK]
    ranks, suits = sorted(card.rank for card in natural), {card.suit for card in natural}
    if len(set(ranks)) <= 1:
        return None not in suits or len(suits) == 1
    return len(ranks) >= 3 and len(suits) == 1 and all(high == low + 1 for low, high in pairwise(ranks))


def _cards(pieces: list[_Piece]) -> list[Typed]:
    suit_first = bool(pieces) and pieces[0].text in _SUITS
    cards: list[Typed] = []
    while pieces:
        stands_in = pieces[0].text == "=" and bool(cards) and len(pieces) > 1
        if stands_in:
            del pieces[0]
        taken = _take(pieces, suit_first)
        if stands_in:
            cards[-1] = cards[-1]._replace(as_rank=taken[0].rank, as_suit=taken[0].suit)
        else:
            cards += taken
    return cards


def _take(pieces: list[_Piece], suit_first: bool) -> list[Typed]:
    """Remove the first rank and its suit from `pieces`, and return as many of that card as were asked for."""
    suit = None
    if pieces[0].text in _SUITS and pieces[0].leads is not False and len(pieces) > 1:
        suit = _SUITS[pieces.pop(0).text]
    piece = pieces.pop(0)
    if piece.text not in _RANKS:
        raise Unreadable(piece.text)
    rank = _RANKS[piece.text]
    if suit is None and rank != JOKER_RANK and pieces and pieces[0].text in _SUITS:
        leads = suit_first if pieces[0].leads is None else pieces[0].leads
        suit = None if leads else _SUITS[pieces.pop(0).text]
    return [Typed(rank, suit, or_more=piece.copies is None)] * (piece.copies or 2)


def selections(typed: Sequence[Typed], hand: Sequence[Card]) -> Iterator[tuple[Face, ...]]:
    """Yield each way to pick the typed cards from a hand. There is none if the hand lacks one of them."""
    per_rank = []
    for rank, group in groupby(sorted(typed, key=lambda card: card.rank), key=lambda card: card.rank):
        wanted = list(group)
        held = [card for card in hand if rank_of(card) == rank]
        plural = [card for card in wanted if card.or_more][:1]
        ways = (
            _assigned(wanted + plural * more, cards)
            for more in range(len(held) if plural else 1)
            for cards in dict.fromkeys(combinations(held, len(wanted) + more))
        )
        per_rank.append([way for way in ways if way])
    return (tuple(face for way in ways for face in way) for ways in product(*per_rank))


def _assigned(wanted: Sequence[Typed], cards: Sequence[Card]) -> list[Face]:
    left, faces = list(cards), []
    for typed in sorted(wanted, key=lambda card: card.suit is None):
        card = next((card for card in left if typed.matches(card)), None)
        if card is None:
            return []
        left.remove(card)
        faces.append(Face(card, typed.as_rank, typed.as_suit))
    return faces
