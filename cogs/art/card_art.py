"""This module draws card faces for application emojis, from strokes and curves that need no font.

Discord shows an emoji at 22 pixels, so a face is only a rank and a suit, each as big as will fit.
"""

from PIL import ImageDraw

from cogs.art.drawing import Frame, Path, arc, blank, curve, fill, mirrored, new_image, png_of, stroke
from engine.cards import CLUBS, DIAMONDS, HEARTS, JOKER, RANK_NAMES, SPADES, rank_of, suit_of

ART_VERSION: int = 1
"""Raise this with any change to the drawing: an uploaded emoji's image cannot be replaced."""

_PAPER = "#ffffff"
_BLACK = "#14161c"
_RED = "#d4142a"
_GREEN = "#0a6b35"
_PURPLE = "#5b2bb5"
_GOLD = "#ffd23f"
# Clubs are green, as in a four-colour deck, because at 22 pixels a black club looks like a spade.
_INKS = {CLUBS: _GREEN, DIAMONDS: _RED, HEARTS: _RED, SPADES: _BLACK}

# Every shape lies in a 100 by 100 square. Ranks are centre lines to stroke; the rest are outlines to fill.
_SIX = [arc(50, 68, 50, 32), curve((0, 68), (0, 0), (76, 0))]
_RANKS: dict[str, list[Path]] = {
    "2": [[*arc(50, 26, 47, 26, 190, 395), (2, 100), (100, 100)]],
    "3": [[*arc(48, 24, 46, 24, 205, 450), (38, 48), *arc(48, 74, 52, 26, 270, 518)]],
    "4": [[(76, 100), (76, 0), (66, 0), (-6, 72), (106, 72)]],
    "5": [[(90, 0), (14, 0), (8, 46), *arc(48, 69, 52, 31, 235, 510)]],
    "6": _SIX,
    "7": [[(0, 0), (100, 0), (34, 100)]],
    "8": [arc(50, 23, 43, 23), arc(50, 73, 51, 27)],
    "9": [[(100 - x, 100 - y) for x, y in path] for path in _SIX],
    "10": [[(-40, 14), (-14, 0), (-14, 100)], arc(88, 50, 46, 50)],
    "J": [[(44, 0), (86, 0), *arc(44, 70, 42, 30, 0, 170)]],
    "Q": [arc(50, 49, 58, 49), [(60, 64), (120, 102)]],
    "K": [[(0, 0), (0, 100)], [(96, 0), (0, 62)], [(36, 42), (102, 100)]],
    "A": [[(-8, 100), (46, 0), (54, 0), (108, 100)], [(10, 72), (90, 72)]],
    "B": [
        [(0, 48), *arc(54, 24, 36, 24, 450, 270), (0, 0), (0, 100), *arc(58, 74, 42, 26, 450, 270), (0, 48)]
    ],
    "D": [[(0, 0), *arc(40, 50, 62, 50, 270, 450), (0, 100), (0, 0)]],
    "R": [[(0, 100), (0, 0), *arc(54, 27, 40, 27, 270, 450), (0, 54)], [(50, 54), (102, 100)]],
    "V": [[(-6, 0), (46, 100), (54, 100), (106, 0)]],
}
_SUITS: dict[int, list[Path]] = {
    # The club's three leaves have gaps between them, so that it does not look like the spade.
    CLUBS: [
        arc(50, 21, 21, 21),
        arc(18, 61, 21, 21),
        arc(82, 61, 21, 21),
        mirrored([(55, 36), (55, 52), (70, 54), (70, 64), *curve((54, 64), (54, 90), (66, 100))]),
    ],
    DIAMONDS: [mirrored(curve((50, -3), (69, 27), (94, 50)) + curve((94, 50), (69, 73), (50, 103)))],
    HEARTS: [mirrored(arc(75, 29, 26, 27, 195, 395) + curve((96, 45), (84, 65), (50, 100)))],
    SPADES: [
        mirrored(
            curve((50, -4), (62, 16), (88, 43))
            + arc(73, 62, 22, 22, -45, 140)
            + curve((55, 76), (58, 92), (72, 100))
        )
    ],
}
# The jester's cap droops, because an upright cap looks like a crown.
_JESTER_CAP = [
    mirrored(curve((50, 26), (82, -20), (100, 32)) + curve((100, 32), (74, 16), (79, 54))),
]
_JESTER_BELLS = [arc(3, 38, 9, 9), arc(97, 38, 9, 9)]
_JESTER_FACE = [[(79, 54), *arc(50, 70, 29, 32, 0, 180), (21, 54)]]
_JESTER_FEATURES = [arc(38, 67, 6, 6), arc(62, 67, 6, 6), arc(50, 80, 16, 13, 0, 180)]


_RANK_FRAME = Frame(45, 15, 38, 43)
_SUIT_FRAME = Frame(35, 70, 58, 50)
_JOKER_FRAME = Frame(26, 16, 76, 96)


def draw_card(card: int, letter: str = "") -> bytes:
    """Draw a card's face as a 128 by 128 PNG. `letter` replaces the rank's letter for another language."""
    if not 0 <= card <= JOKER:
        raise ValueError(f"{card} is not a card")
    image = new_image()
    canvas = ImageDraw.Draw(image)
    if card == JOKER:
        blank(canvas, _PURPLE)
        fill(canvas, _JESTER_CAP, _JOKER_FRAME, _GOLD)
        fill(canvas, _JESTER_BELLS + _JESTER_FACE, _JOKER_FRAME, _PAPER)
        fill(canvas, _JESTER_FEATURES, _JOKER_FRAME, _PURPLE)
    else:
        ink = _INKS[suit_of(card)]
        blank(canvas, _PAPER)
        stroke(canvas, _RANKS[letter or RANK_NAMES[rank_of(card)]], _RANK_FRAME, ink)
        fill(canvas, _SUITS[suit_of(card)], _SUIT_FRAME, ink)
    return png_of(image)
