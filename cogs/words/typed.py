"""Reading cards as people type them: `10s 10h`, `T♠,T♥`, `♠10`, `10 10`, `joker=9`, `queen of hearts`."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from itertools import combinations, groupby, product
from typing import NamedTuple

from engine.cards import JOKER, JOKER_RANK, RANK_NAMES, Card, Rank, Suit, rank_of, suit_of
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
_BETWEEN_WORDS = re.compile(r"(?:[\s,;:+&/.、。・\-\[\]()\"'`]|\bOF\b|\bAND\b|の|と)+")
_INVISIBLE = re.compile("[\ufe0e\ufe0f\u200b-\u200f\ufeff]")
_PASSES = ("PASS", "P", "パス")


class Unreadable(ValueError):
    def __init__(self, word: str) -> None:
        self.word = word


class Typed(NamedTuple):
    """A card as it was typed, which may leave its suit out."""

    rank: Rank
    suit: Suit | None = None
    as_rank: Rank | None = None
    as_suit: Suit | None = None

    def matches(self, card: Card) -> bool:
        return rank_of(card) == self.rank and (card == JOKER or self.suit in (None, suit_of(card)))


def _normal(text: str) -> str:
    return _INVISIBLE.sub("", unicodedata.normalize("NFKC", text)).upper().strip()


def is_pass(text: str) -> bool:
    return _normal(text) in _PASSES


def read_cards(text: str) -> list[Typed]:
    pieces: list[str] = []
    for word in filter(None, _BETWEEN_WORDS.split(re.sub(r"\bAS(?= +\d+\b *$)", "AS", _normal(text)))):
        found = _PIECE.findall(word)
        if "".join(found) != word:
            raise Unreadable(word)
        pieces += found
    suit_first = bool(pieces) and pieces[0] in _SUITS
    cards: list[Typed] = []
    while pieces:
        stands_in = pieces[0] == "=" and bool(cards) and len(pieces) > 1
        rank, suit = _take(pieces, stands_in, suit_first)
        if stands_in:
            cards[-1] = cards[-1]._replace(as_rank=rank, as_suit=suit)
        else:
            cards.append(Typed(rank, suit))
    return cards


def _take(pieces: list[str], skip_sign: bool, suit_first: bool) -> tuple[Rank, Suit | None]:
    """Remove one rank from the front, with its suit if it has one."""
    if skip_sign:
        del pieces[0]
    suit = _SUITS[pieces.pop(0)] if pieces[0] in _SUITS and len(pieces) > 1 else None
    if pieces[0] not in _RANKS:
        raise Unreadable(pieces[0])
    rank = _RANKS[pieces.pop(0)]
    if suit is None and not suit_first and rank != JOKER_RANK and pieces and pieces[0] in _SUITS:
        suit = _SUITS[pieces.pop(0)]
    return rank, suit


def selections(typed: Sequence[Typed], hand: Sequence[Card]) -> Iterator[tuple[Face, ...]]:
    """Each way to find the typed cards in a hand; none if it lacks one."""
    per_rank = []
    for rank, group in groupby(sorted(typed, key=lambda card: card.rank), key=lambda card: card.rank):
        wanted = list(group)
        held = [card for card in hand if rank_of(card) == rank]
        ways = (_assigned(wanted, cards) for cards in dict.fromkeys(combinations(held, len(wanted))))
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
