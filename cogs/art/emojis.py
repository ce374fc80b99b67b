"""This module names the application's emojis, and says what draws each."""

from collections.abc import Callable
from functools import cache, partial

from bot.text.card_words import CARD_WORDS
from bot.text.cards import SUIT_SIGNS
from cogs.art.card_art import ART_VERSION, draw_card
from cogs.art.face_art import FACE_VERSION, FACES, draw_face
from cogs.art.icon_art import ICON_VERSION, ICONS, draw_icon
from engine.cards import CARD_NAMES, CARDS, RANK_NAMES, Card, rank_of, suit_of

LETTERED_CARDS = {
    letter + SUIT_SIGNS[suit_of(card)]: (card, letter)
    for words in CARD_WORDS.values()
    for card in CARDS
    if (letter := words.letters.get(RANK_NAMES[rank_of(card)]))
}
"""This maps a label to each card whose rank some language prints with a letter of its own."""


def emoji_name(card: Card, letter: str = "") -> str:
    """Return the name of a card's emoji. It includes the art's version, as an image cannot be replaced."""
    name = letter + CARD_NAMES[card][-1] if letter else CARD_NAMES[card]
    return f"{name}_{ART_VERSION}"


def icon_name(standard: str) -> str:
    return f"{ICONS[standard].name}_{ICON_VERSION}"


def face_name(character: str) -> str:
    return f"{character.lower()}_{FACE_VERSION}"


IMAGES: dict[str, Callable[[], bytes]] = {
    **{emoji_name(card): cache(partial(draw_card, card)) for card in CARDS},
    **{icon_name(standard): cache(partial(draw_icon, standard)) for standard in ICONS},
    **{emoji_name(*face): cache(partial(draw_card, *face)) for face in LETTERED_CARDS.values()},
    **{face_name(character): cache(partial(draw_face, character)) for character in FACES},
}
"""This maps each emoji's name to a function that draws it. The cards are first, so they upload first."""
