"""This module draws the faces of the computer characters.

All have the same square head, bolts and glowing eyes, so that nobody takes one for a person. At 22 pixels
they are told apart by their colour and by what they wear.
"""

from typing import NamedTuple

from PIL import Image, ImageDraw

from cogs.art.drawing import Frame, Path, arc, box, curve, fill, mirrored, new_image, png_of, rounded, stroke

FACE_VERSION: int = 1
"""Raise this with any change to the drawing: an uploaded emoji's image cannot be replaced."""

_WHOLE = Frame(0, 0, 128, 128)
_DARK, _WHITE, _GLOW, _STEEL = "#171a24", "#ffffff", "#8ffcff", "#7d8798"
_GOLD, _RED, _SLATE = "#ffc928", "#e5323e", "#454c63"


class _Part(NamedTuple):
    colour: str
    paths: list[Path]
    pen: int = 0
    """The paths are drawn as lines of this width, or are filled if it is 0."""


def _both(path: Path) -> list[Path]:
    return [path, [(100 - x, y) for x, y in path]]


def _dot(x: float, y: float, radius: float) -> Path:
    return arc(x, y, radius, radius)


_WIDE = _Part(_GLOW, _both(_dot(35, 55, 10)))
_HAPPY = _Part(_GLOW, _both(arc(35, 59, 7, 8, 180, 360)), 7)
_HOODED = _Part(_GLOW, _both(arc(35, 52, 9, 9, 0, 180)))
_SQUARE = _Part(_GLOW, _both(box(27, 48, 43, 62)))
_GRILLE = _Part(_DARK, [box(left, 76, left + 7, 88) for left in (31.5, 41.5, 51.5, 61.5)])
_SMILE = _Part(_DARK, [arc(50, 76, 17, 14, 0, 180)])
_FLAT = _Part(_DARK, [[(39, 82), (61, 82)]], 7)
_SMIRK = _Part(_DARK, [curve((38, 83), (56, 88), (66, 77))], 7)
_GASP = _Part(_DARK, [_dot(50, 82, 7)])


class _Face(NamedTuple):
    metal: str
    front: list[_Part]
    behind: tuple[_Part, ...] = ()


FACES = {
    "Marlow": _Face("#aab4c4", [
        _HOODED, _FLAT,
        _Part("#9a6a38", [mirrored([(50, 9), (68, 2), (78, 30)]), rounded(0, 28, 100, 40, 6)]),
        _Part(_DARK, [mirrored([(75, 20), (78, 29)])]),
    ]),
    "Juno": _Face("#b48cf2", [
        _HOODED, _SMIRK,
        _Part("#f3ecff", [arc(50, 34, 44, 32, 180, 360)]),
        _Part("#7445d6", [[(50, 8), (60, 20), (50, 32), (40, 20)], *_both(_dot(26, 25, 5))]),
    ]),
    "Pip": _Face("#ffd84d", [
        _WIDE, _SMILE,
        _Part(_RED, [arc(50, 36, 34, 20, 180, 360)]),
        _Part(_STEEL, [[(50, 16), (50, 7)]], 6),
        _Part("#2f8bff", _both(arc(33, 7, 17, 6))),
    ]),
    "Odette": _Face("#ffb3d4", [
        _Part(_GLOW, _both(arc(35, 51, 7, 8, 0, 180)), 7),
        _Part("#c2185b", [arc(50, 82, 8, 10)]),
        _Part("#e0348b", [arc(50, 16, 10, 16), *_both([(48, 34), *arc(22, 16, 15, 12, 100, 330)])]),
        _Part(_WHITE, [_dot(x, 31, 5.5) for x in (28, 39, 50, 61, 72)]),
    ]),
    "Basil": _Face("#dfe5ee", [
        _HOODED,
        _Part(_SLATE, [arc(50, 30, 28, 28, 180, 360), rounded(8, 27, 92, 36, 4)]),
        _Part(_RED, [*_both([(50, 86), (24, 73), (24, 99)]), _dot(50, 86, 6)]),
    ]),
    "Wren": _Face("#a5dcae", [
        _Part(_GLOW, _both(_dot(37, 58, 5.5))),
        _Part("#ff8f9c", _both(arc(26, 79, 8, 5))), _Part(_DARK, [_dot(50, 82, 4)]),
        _Part(_GOLD, [[(70, 6), (85, 12), (70, 17)]]),
        _Part("#b06a2c", [arc(48, 19, 20, 12), _dot(63, 11, 11), [(36, 26), (16, 4), (42, 12)]]),
        _Part(_DARK, [_dot(66, 9, 2.5)]),
    ]),
    "Cosmo": _Face("#f4f7fb", [_WIDE, _GASP, _Part("#ff7a1a", [rounded(14, 91, 86, 100, 4)])], (
        _Part("#8fc2ff", [_dot(50, 50, 50)]), _Part("#27408b", [_dot(50, 50, 45)]),
        _Part(_GOLD, [_dot(40, 16, 4), _dot(60, 18, 3)]),
    )),
    "Hazel": _Face("#f0b88a", [
        _Part(_WHITE, _both(_dot(34, 55, 12)), 5), _Part(_GLOW, _both(_dot(34, 55, 5))),
        _Part(_DARK, [arc(50, 77, 12, 8, 20, 160)], 6),
        _Part("#c6bfe0", [_dot(50, 14, 14), *_both(arc(30, 30, 23, 11))]),
    ], (_Part(_RED, [[(24, 5), (76, 17)]], 6),)),
    "Fitz": _Face("#f2c14e", [
        _Part(_GLOW, [_dot(35, 56, 7.5), box(56, 54, 74, 60)]), _SMIRK,
        _Part(_STEEL, [rounded(55, 0, 83, 34, 4)]), _Part(_WHITE, [rounded(57, 2, 81, 34, 3)]),
        _Part(_RED, [[(69, 4), (77, 13), (69, 22), (61, 13)]]),
        _Part("#12a150", [mirrored([(85, 23), (98, 42)])]),
    ]),
    "Mabel": _Face("#4fd1c0", [
        _Part(_RED, _both([(46, 48), (44, 65), (22, 65), (12, 42), (46, 48)]), 7),
        _Part(_GLOW, _both(box(28, 52, 39, 60))), _FLAT,
    ], (_Part("#7b4a2d", [rounded(1, 12, 99, 88, 26), _dot(50, 12, 12)]),)),
    "Otto": _Face("#7fb2e8", [_SQUARE, _GRILLE], (
        _Part(_STEEL, [[(50, 30), (50, 12)]], 9), _Part(_RED, [_dot(50, 11, 11)]),
    )),
    "Tilly": _Face("#ff9c42", [
        _HAPPY, _SMILE,
        _Part("#1f6fd0", [arc(46, 36, 35, 30, 180, 360), rounded(40, 28, 100, 39, 5)]),
        _Part(_WHITE, [_dot(46, 21, 8)]),
    ]),
    "Remy": _Face("#f2735f", [
        _HAPPY,
        _Part(_DARK, _both([*curve((50, 74), (36, 72), (20, 76)), *curve((20, 76), (36, 96), (50, 82))])),
        _Part(_STEEL, [*_both(_dot(29, 17, 16)), _dot(50, 16, 16)]),
        _Part(_WHITE, [*_both(_dot(29, 17, 14)), _dot(50, 16, 14), box(24, 20, 76, 37)]),
    ]),
    "Sable": _Face("#6e5a9e", [
        _Part("#ff5252", _both([(24, 46), (46, 56), (42, 63), (26, 61)])),
        _Part(_WHITE, [mirrored([(50, 79), (72, 74), (62, 90), (56, 84), (50, 91)])]),
    ], (_Part(_RED, _both([*curve((18, 44), (0, 24), (14, 0)), *curve((14, 0), (20, 22), (42, 30))])),)),
    "Ziggy": _Face("#b7ec4a", [
        _Part(_GLOW, _both([(37, 44), (24, 57), (33, 57), (31, 66), (45, 52), (36, 52)])), _SMIRK,
        _Part("#ff2fa0", [mirrored([(50, 0), (59, 19), (76, 3), (74, 23), (94, 16), (80, 35)])]),
    ]),
    "Nell": _Face("#d9a066", [
        _Part(_GLOW, [_dot(35, 56, 8)]), _Part(_WHITE, [[(58, 49), (72, 63)], [(72, 49), (58, 63)]], 5),
        _GRILLE,
        _Part("#c92333", [mirrored([*curve((50, 2), (72, 2), (78, 20)), (100, 16), (88, 39)])]),
        _Part(_WHITE, [_dot(50, 18, 9), box(45, 22, 55, 32)]), _Part(_DARK, _both(_dot(46, 18, 2.5))),
    ]),
}  # fmt: skip
"""Each face is listed under its character's name."""


def face_image(name: str) -> Image.Image:
    """Draw a character's face, larger than an emoji and on a clear background."""
    face, image = FACES[name], new_image()
    head = (
        _Part(_STEEL, [rounded(2, 48, 98, 72, 5)]),
        _Part(_SLATE, [rounded(10, 26, 90, 98, 15)]),
        _Part(face.metal, [rounded(12, 28, 88, 96, 13)]),
        _Part(_DARK, [rounded(19, 42, 81, 69, 10)]),
    )
    canvas = ImageDraw.Draw(image)
    for part in (*face.behind, *head, *face.front):
        if part.pen:
            stroke(canvas, part.paths, _WHOLE, part.colour, part.pen)
        else:
            fill(canvas, part.paths, _WHOLE, part.colour)
    return image


def draw_face(name: str) -> bytes:
    """Draw a character's face as a 128 by 128 PNG."""
    return png_of(face_image(name))
