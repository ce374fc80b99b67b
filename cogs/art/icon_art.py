"""This module draws emojis for the titles, the card back and events such as a revolution.

Each is one bold shape on a coloured background, which is legible at 22 pixels on either theme. Titles are
round, and events are square.
"""

from collections.abc import Sequence
from typing import NamedTuple

from PIL import ImageDraw

from cogs.art.drawing import Frame, Path, arc, blank, box, curve, fill, mirrored, new_image, png_of, stroke

ICON_VERSION: int = 1
"""Raise this with any change to the drawing: an uploaded emoji's image cannot be replaced."""

_WHITE, _DARK, _GOLD = "#ffffff", "#2b1d00", "#ffc928"
_WHOLE, _INSIDE = Frame(0, 0, 128, 128), Frame(22, 22, 84, 84)


def _flipped(paths: Sequence[Path]) -> list[Path]:
    return [[(100 - x, y) for x, y in path] for path in paths]


_DISC = [arc(50, 50, 50, 50)]
_TILE = [mirrored(arc(80, 20, 18, 18, 270, 360) + arc(80, 80, 18, 18, 0, 90))]


class Icon(NamedTuple):
    """This describes one icon's colours and shapes. The shapes lie in a 100 by 100 square."""

    name: str
    ground: str
    outline: Sequence[Path] | None
    """This is the shape of the background. None gives the shape of a card."""
    filled: Sequence[Path] = ()
    stroked: Sequence[Path] = ()
    holes: Sequence[Path] = ()
    ink: str = _WHITE


_FLAME = [
    *curve((52, -6), (56, 18), (76, 36)),
    *curve((76, 36), (90, 50), (88, 68)),
    *arc(50, 68, 38, 36, 0, 180),
    *curve((12, 68), (10, 44), (26, 26)),
    *curve((34, 42), (32, 12), (52, -6)),
]
_BURST = [arc(50, 50, reach, reach, 22.5 * step)[0] for step, reach in enumerate([58, 26] * 8)]
_SWORD: list[Path] = [[(4, 4), (94, 94)], [(58, 86), (86, 58)]]

ICONS = {
    "👑": Icon(
        "crown", _GOLD, _DISC, [mirrored([(50, 4), (68, 44), (98, 20), (86, 84)])], ink=_DARK
    ),
    "🎩": Icon(
        "top_hat", "#7445d6", _DISC, [mirrored([(78, 6), (73, 68), (100, 68), (94, 86)])],
        holes=[box(20, 50, 80, 60)],
    ),
    "💼": Icon(
        "briefcase", "#1f6fd0", _DISC, [box(6, 30, 94, 86)], [[(34, 30), (34, 12), (66, 12), (66, 30)]],
        [box(0, 52, 100, 58), box(42, 46, 58, 66)],
    ),
    "👤": Icon("citizen", "#23875a", _DISC, [arc(50, 24, 23, 23), arc(50, 90, 40, 38, 180, 360)]),
    "🪣": Icon(
        "bucket", "#687385", _DISC, [mirrored([(92, 12), (74, 98)])],
        holes=[arc(50, 26, 44, 40, 0, 180) + arc(50, 22, 36, 33, 180, 0), box(0, 22, 100, 28)],
    ),
    "🧹": Icon(
        "broom", "#96592b", _DISC, [[(38, 36), (66, 62), (46, 104), (-4, 58)]], [[(50, 50), (90, 8)]],
        [[(26, 38), (30, 34), (68, 70), (64, 75)]],
    ),
    # The card back has stripes, because any emblem on a card looks like a suit.
    "🎴": Icon(
        "card_back", "#27408b", None, ink="#8fa6e8",
        stroked=[[(16, top + 30), (84, top)] for top in (2, 35, 68)],
    ),
    "🔥": Icon(
        "flame", "#e03c31", _TILE, [_FLAME], holes=[[(50, 52), *arc(50, 82, 16, 16, -30, 210)]]
    ),
    "💥": Icon("burst", "#d9600b", _TILE, [_BURST]),
    "⚔️": Icon("swords", "#8a2bb5", _TILE, stroked=[*_SWORD, *_flipped(_SWORD)]),
    "🚫": Icon("foul", "#b3202f", _TILE, stroked=[arc(50, 50, 46, 46), [(18, 18), (82, 82)]]),
    "🔒": Icon(
        "lock", "#a8740a", _TILE, [box(10, 44, 90, 100)],
        [[(27, 46), *arc(50, 26, 23, 23, 180, 360), (73, 46)]], [arc(50, 66, 10, 10), box(45, 66, 55, 88)],
    ),
    "🔃": Icon(
        "arrows", "#1f6fd0", _TILE, [[(-2, 38), (24, -2), (50, 38)], [(50, 62), (76, 102), (102, 62)]],
        [[(24, 30), (24, 92)], [(76, 8), (76, 70)]],
    ),
    "🏁": Icon(
        "gone_out", "#23875a", _TILE, [box(12, 2, 98, 65)], [[(10, 6), (10, 98)]],
        [box(20, 8, 44, 33), box(44, 33, 68, 59), box(68, 8, 92, 33)],
    ),
    "🏆": Icon(
        "trophy", _GOLD, _TILE,
        [mirrored([(80, 0), *curve((80, 20), (80, 58), (57, 64)), (57, 82), (76, 86), (76, 100)])],
        [arc(78, 28, 20, 16, -90, 100), arc(22, 28, 20, 16, 80, 270)], ink=_DARK,
    ),
}  # fmt: skip
"""Each icon is listed under the standard emoji that it replaces."""


def draw_icon(standard: str) -> bytes:
    """Draw an icon as a 128 by 128 PNG."""
    icon, image = ICONS[standard], new_image()
    canvas = ImageDraw.Draw(image)
    if icon.outline:
        fill(canvas, icon.outline, _WHOLE, icon.ground)
    else:
        blank(canvas, icon.ground, _WHITE)
    fill(canvas, icon.filled, _INSIDE, icon.ink)
    stroke(canvas, icon.stroked, _INSIDE, icon.ink, pen=11)
    fill(canvas, icon.holes, _INSIDE, icon.ground)
    return png_of(image)
