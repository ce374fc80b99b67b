"""Cards and hands are integers, and this module counts them and converts them to and from text.

A card is `rank * 4 + suit`. A hand is one integer, with a two-bit count for each card and the number of
jokers above those. Hands therefore add and subtract as numbers do. The cards that a hand has of one rank fill
one byte, which is called a holding.
"""

from collections.abc import Iterable
from functools import lru_cache
from typing import Final, TypeAlias

Card: TypeAlias = int
Rank: TypeAlias = int
Suit: TypeAlias = int
Hand: TypeAlias = int

RANK_NAMES = ("3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A", "2", "JK")
SUIT_NAMES = ("C", "D", "H", "S")

RANKS = range(13)
THREE, FOUR, FIVE, SIX, SEVEN, EIGHT, NINE, TEN, JACK, QUEEN, KING, ACE, TWO = RANKS
SUITS = range(4)
CLUBS, DIAMONDS, HEARTS, SPADES = SUITS
JOKER_RANK: Rank = 13
JOKER: Card = 52
CARDS = range(JOKER + 1)

CARD_NAMES = (*(RANK_NAMES[rank] + SUIT_NAMES[suit] for rank in RANKS for suit in SUITS), "JK")
_CARD_BY_NAME = {name: card for card, name in enumerate(CARD_NAMES)}

ONE: Final[tuple[Hand, ...]] = tuple(1 << 2 * card for card in CARDS)
"""`ONE[card]` is the hand that holds only that card."""

_JOKER_SHIFT: Final = 2 * JOKER
_CARD_AT_BIT: Final = tuple(min(bit >> 1, JOKER) for bit in range(_JOKER_SHIFT + 8))
_SUITED: Final = ONE[JOKER] - 1
_SINGLE_DECK = sum(ONE[:JOKER])
_TWINS: Final = _SINGLE_DECK << 1
TWO_DECKS_FROM = 9
"""A table with this many seats, or more, plays with two decks."""


def card_of(rank: Rank, suit: Suit) -> Card:
    return rank * 4 + suit


def rank_of(card: Card) -> Rank:
    return card >> 2


def suit_of(card: Card) -> Suit:
    """Return the suit of a card, which must not be a joker."""
    return card & 3


def hand_of(cards: Iterable[Card]) -> Hand:
    """Return the hand that holds `cards`, which must fit in two decks."""
    return sum(map(ONE.__getitem__, cards))


def cards_in(hand: Hand) -> list[Card]:
    """List the cards of a hand, threes first and jokers last."""
    cards = []
    while hand:
        card = _CARD_AT_BIT[(hand & -hand).bit_length() - 1]
        cards.append(card)
        hand -= ONE[card]
    return cards


def size(hand: Hand) -> int:
    """Count the cards in a hand."""
    return (hand & _SUITED).bit_count() + (hand & _TWINS).bit_count() + (hand >> _JOKER_SHIFT)


def copies(hand: Hand, card: Card) -> int:
    """Count the copies of one card in a hand."""
    return hand >> _JOKER_SHIFT if card == JOKER else hand >> 2 * card & 3


def holds(hand: Hand, cards: Iterable[Card]) -> bool:
    """Say whether the hand has every one of `cards`. A card that is listed twice must be held twice."""
    for card in cards:
        if not copies(hand, card):
            return False
        hand -= ONE[card]
    return True


def by_rank(hand: Hand) -> bytes:
    """Split a hand into a byte for each rank.

    A byte has two bits for each suit, but the last counts jokers.
    """
    return hand.to_bytes(14, "little")


def mask_of(cards: Iterable[Card]) -> int:
    """Return a mask such that `hand & mask` keeps every copy of `cards` and nothing else."""
    return sum(ONE[card] * (7 if card == JOKER else 3) for card in set(cards))


def whole_ranks(cards: Iterable[Card]) -> int:
    """Return a mask of every card that shares its rank with one of `cards`."""
    return sum(255 << 8 * rank for rank in set(map(rank_of, cards)))


def deck_for(seats: int, jokers: int) -> Hand:
    """Return the whole deck for a table of this size, with `jokers` jokers in each pack."""
    return (_SINGLE_DECK + jokers * ONE[JOKER]) * (2 if seats >= TWO_DECKS_FROM else 1)


def parse_card(text: str) -> Card:
    if text not in _CARD_BY_NAME:
        raise ValueError(f"{text[:20]!r} is not a card; write cards like 3S, 10H, QD or JK")
    return _CARD_BY_NAME[text]


def parse_cards(text: str) -> list[Card]:
    return [parse_card(word) for word in text.split()]


@lru_cache(maxsize=4096)  # The text is cached because each save of a round writes out the same deal.
def hand_text(hand: Hand) -> str:
    return " ".join(CARD_NAMES[card] for card in cards_in(hand))
