"""Card faces for application emojis, drawn from strokes and curves so that they need no font.

Discord shows an emoji at 22 pixels, so a face is only a rank and a suit, each as big as will fit.
"""

import io
import math
from dataclasses import dataclass
from typing import TypeAlias

from PIL import Image, ImageDraw

from engine.cards import CLUBS, DIAMONDS, HEARTS, JOKER, RANK_NAMES, SPADES, rank_of, suit_of

ART_VERSION: int = 1
"""Raise this with any change to the drawing: an uploaded emoji's image cannot be replaced."""

_SIZE = 128
_OVERSAMPLE = 4

_PAPER = "#ffffff"
_EDGE = "#656a75"
_BLACK = "#14161c"
_RED = "#d4142a"
_GREEN = "#0a6b35"
_PURPLE = "#5b2bb5"
_GOLD = "#ffd23f"
# Green clubs, as in a four-colour deck: at 22 pixels a black club is too like a spade.
_INKS = {CLUBS: _GREEN, DIAMONDS: _RED, HEARTS: _RED, SPADES: _BLACK}

_Point: TypeAlias = tuple[float, float]
_Path: TypeAlias = list[_Point]


def _arc(x: float, y: float, x_radius: float, y_radius: float, start: float = 0, end: float = 360) -> _Path:
    """Part of an ellipse, in degrees clockwise from three o'clock."""
    angles = (math.radians(start + (end - start) * step / 32) for step in range(33))
    return [(x + x_radius * math.cos(angle), y + y_radius * math.sin(angle)) for angle in angles]


def _curve(start: _Point, pull: _Point, end: _Point) -> _Path:
    """A quadratic Bézier curve."""

    def along(axis: int, t: float) -> float:
        return (1 - t) ** 2 * start[axis] + 2 * t * (1 - t) * pull[axis] + t**2 * end[axis]

    return [(along(0, step / 16), along(1, step / 16)) for step in range(17)]


def _mirrored(right_half: _Path) -> _Path:
    return right_half + [(100 - x, y) for x, y in reversed(right_half)]


# Every shape lies in a 100 by 100 square. Ranks are centre lines to stroke; the rest are outlines to fill.
_SIX = [_arc(50, 68, 50, 32), _curve((0, 68), (0, 0), (76, 0))]
_RANKS: dict[str, list[_Path]] = {
    "2": [[*_arc(50, 26, 47, 26, 190, 395), (2, 100), (100, 100)]],
    "3": [[*_arc(48, 24, 46, 24, 205, 450), (38, 48), *_arc(48, 74, 52, 26, 270, 518)]],
    "4": [[(76, 100), (76, 0), (66, 0), (-6, 72), (106, 72)]],
    "5": [[(90, 0), (14, 0), (8, 46), *_arc(48, 69, 52, 31, 235, 510)]],
    "6": _SIX,
    "7": [[(0, 0), (100, 0), (34, 100)]],
    "8": [_arc(50, 23, 43, 23), _arc(50, 73, 51, 27)],
    "9": [[(100 - x, 100 - y) for x, y in path] for path in _SIX],
    "10": [[(-40, 14), (-14, 0), (-14, 100)], _arc(88, 50, 46, 50)],
    "J": [[(44, 0), (86, 0), *_arc(44, 70, 42, 30, 0, 170)]],
    "Q": [_arc(50, 49, 58, 49), [(60, 64), (120, 102)]],
    "K": [[(0, 0), (0, 100)], [(96, 0), (0, 62)], [(36, 42), (102, 100)]],
    "A": [[(-8, 100), (46, 0), (54, 0), (108, 100)], [(10, 72), (90, 72)]],
}
_SUITS: dict[int, list[_Path]] = {
    # Three leaves with daylight between them, against the spade's one solid point.
    CLUBS: [
        _arc(50, 21, 21, 21),
        _arc(18, 61, 21, 21),
        _arc(82, 61, 21, 21),
        _mirrored([(55, 36), (55, 52), (70, 54), (70, 64), *_curve((54, 64), (54, 90), (66, 100))]),
    ],
    DIAMONDS: [_mirrored(_curve((50, -3), (69, 27), (94, 50)) + _curve((94, 50), (69, 73), (50, 103)))],
    HEARTS: [_mirrored(_arc(75, 29, 26, 27, 195, 395) + _curve((96, 45), (84, 65), (50, 100)))],
    SPADES: [
        _mirrored(
            _curve((50, -4), (62, 16), (88, 43))
            + _arc(73, 62, 22, 22, -45, 140)
            + _curve((55, 76), (58, 92), (72, 100))
        )
    ],
}
# A face under drooping points, because an upright cap reads as a crown.
_JESTER_CAP = [
    _mirrored(_curve((50, 26), (82, -20), (100, 32)) + _curve((100, 32), (74, 16), (79, 54))),
]
_JESTER_BELLS = [_arc(3, 38, 9, 9), _arc(97, 38, 9, 9)]
_JESTER_FACE = [[(79, 54), *_arc(50, 70, 29, 32, 0, 180), (21, 54)]]
_JESTER_FEATURES = [_arc(38, 67, 6, 6), _arc(62, 67, 6, 6), _arc(50, 80, 16, 13, 0, 180)]


@dataclass(frozen=True)
class _Frame:
    """The part of the card, in pixels of the finished image, that a shape's square is stretched over."""

    left: float
    top: float
    width: float
    height: float

    def place(self, path: _Path) -> _Path:
        return [
            (
                (self.left + x * self.width / 100) * _OVERSAMPLE,
                (self.top + y * self.height / 100) * _OVERSAMPLE,
            )
            for x, y in path
        ]


_RANK_FRAME = _Frame(45, 15, 38, 43)
_SUIT_FRAME = _Frame(35, 70, 58, 50)
_JOKER_FRAME = _Frame(26, 16, 76, 96)
_PEN_WIDTH = 12


def draw_card(card: int) -> bytes:
    """A card's face as a 128 by 128 PNG."""
    if not 0 <= card <= JOKER:
        raise ValueError(f"{card} is not a card")
    image = Image.new("RGBA", (_SIZE * _OVERSAMPLE,) * 2)
    canvas = ImageDraw.Draw(image)
    if card == JOKER:
        _blank(canvas, _PURPLE)
        _fill(canvas, _JESTER_CAP, _JOKER_FRAME, _GOLD)
        _fill(canvas, _JESTER_BELLS + _JESTER_FACE, _JOKER_FRAME, _PAPER)
        _fill(canvas, _JESTER_FEATURES, _JOKER_FRAME, _PURPLE)
    else:
        ink = _INKS[suit_of(card)]
        _blank(canvas, _PAPER)
        _stroke(canvas, _RANKS[RANK_NAMES[rank_of(card)]], _RANK_FRAME, ink)
        _fill(canvas, _SUITS[suit_of(card)], _SUIT_FRAME, ink)
    png = io.BytesIO()
    image.reduce(_OVERSAMPLE).save(png, "PNG")
    return png.getvalue()


def _blank(canvas: ImageDraw.ImageDraw, colour: str) -> None:
    # The side margins keep neighbouring cards apart, and the edge shows a white card on a white theme.
    left, right, bottom = 9 * _OVERSAMPLE, (_SIZE - 9) * _OVERSAMPLE - 1, _SIZE * _OVERSAMPLE - 1
    canvas.rounded_rectangle((left, 0, right, bottom), 16 * _OVERSAMPLE, colour, _EDGE, 4 * _OVERSAMPLE)


def _fill(canvas: ImageDraw.ImageDraw, paths: list[_Path], frame: _Frame, colour: str) -> None:
    for path in paths:
        canvas.polygon(frame.place(path), colour)


def _stroke(canvas: ImageDraw.ImageDraw, paths: list[_Path], frame: _Frame, colour: str) -> None:
    width = _PEN_WIDTH * _OVERSAMPLE
    for path in paths:
        points = frame.place(path)
        canvas.line(points, colour, width)
        # Pillow's own joints leave slivers, and it has no round ends.
        for point in points:
            canvas.circle(point, width / 2, colour)
