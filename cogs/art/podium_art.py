"""This module draws a match's podium: the best three on their steps, and the loser sweeping up beside them.

The picture has no words but names, so that it suits every language.
"""

import io
import math
from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from PIL import Image, ImageDraw, ImageOps

from cogs.art.drawing import Path, arc, box, curve, mirrored, rounded
from cogs.art.face_art import face_image
from cogs.art.lettering import lettering, own_font

_WIDTH, _HEIGHT, _FLOOR = 900, 560, 490
_SCALE = 2
"""The picture is drawn this much larger and then reduced, which smooths its edges."""
_STEP_WIDTH, _LOSERS_WIDTH = 212, 226
_STEP_HEIGHTS = (200, 142, 100)
_STEP_COLOURS = (("#ffc928", "#ffe48a"), ("#b9c4d6", "#e6ecf5"), ("#d58a4e", "#f0b585"))
_NIGHT, _DUSK, _BOARDS = "#17123a", "#53288f", "#100c26"
_WHITE, _INK, _GOLD, _DUST = "#ffffff", "#2b1d00", "#ffc928", "#8d86ad"
_BRIGHT = ("#ff5d8f", "#2f8bff", "#12a150", "#f2762e", "#9b5de5", "#00a8b5")
_NAME_SIZES = (40, 34, 28)
_LARGEST_AVATAR_SIDE = 1024


class Figure(NamedTuple):
    """A figure is one player in the picture."""

    name: str
    avatar: bytes | None = None
    is_computer: bool = False


class _Picture:
    def __init__(self) -> None:
        size = _WIDTH * _SCALE, _HEIGHT * _SCALE
        self.image = ImageOps.colorize(Image.linear_gradient("L"), _NIGHT, _DUSK).resize(size)
        self._pen = ImageDraw.Draw(self.image, "RGBA")

    def fill(self, path: Path, colour: str) -> None:
        self._pen.polygon([(x * _SCALE, y * _SCALE) for x, y in path], colour)

    def line(self, path: Path, colour: str, width: int) -> None:
        self._pen.line([(x * _SCALE, y * _SCALE) for x, y in path], colour, width * _SCALE, "curve")

    def disc(self, x: float, y: float, radius: float, colour: str) -> None:
        self._pen.circle((x * _SCALE, y * _SCALE), radius * _SCALE, colour)

    def number(self, x: float, y: float, digits: str, size: int, colour: str) -> None:
        font = own_font(size * _SCALE)
        self._pen.text((x * _SCALE, y * _SCALE), digits, colour, font, "mm", stroke_width=size // 24)

    def name(self, x: float, y: float, name: str, sizes: Sequence[int] = _NAME_SIZES) -> None:
        """Write a name in the largest size that fits a step, and cut it short if none does."""
        room = (_STEP_WIDTH - 12) * _SCALE
        if not (found := lettering(name, sizes[0] * _SCALE)):
            return
        words, font = found
        for size in sizes[1:]:
            if font.getlength(words) > room:
                font = font.font_variant(size=size * _SCALE)
        while font.getlength(words) > room:
            words = words.removesuffix("...")[:-1].rstrip() + "..."
        self._pen.text((x * _SCALE, y * _SCALE), words, _WHITE, font, "mm", stroke_width=1)

    def paste(self, image: Image.Image, x: float, y: float, radius: int, *, as_disc: bool) -> None:
        side = 2 * radius * _SCALE
        image = image.resize((side, side), Image.Resampling.LANCZOS)
        mask = image.getchannel("A")
        if as_disc:
            disc = Image.new("L", image.size)
            ImageDraw.Draw(disc).ellipse((0, 0, side, side), 255)
            mask = Image.composite(mask, disc, disc)
        self.image.paste(image, (round((x - radius) * _SCALE), round((y - radius) * _SCALE)), mask)


def _placed(path: Path, x: float, y: float, degrees: float = 0) -> Path:
    """Turn a shape clockwise about its origin, and move that origin to a point."""
    cos, sin = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
    return [(x + across * cos - down * sin, y + across * sin + down * cos) for across, down in path]


def _opened(avatar: bytes | None) -> Image.Image | None:
    """Decode an avatar, or return None if it is missing, damaged or too large."""
    try:
        image = Image.open(io.BytesIO(avatar or b""), formats=["PNG"])
        return image.convert("RGBA") if max(image.size) <= _LARGEST_AVATAR_SIDE else None
    except (OSError, ValueError, SyntaxError, Image.DecompressionBombError):
        return None


def _head(picture: _Picture, figure: Figure, x: float, y: float, radius: int, *, is_glad: bool) -> None:
    """Draw a computer's face or a person's avatar. Someone with no avatar gets a glad or a glum face."""
    if figure.is_computer:
        picture.paste(face_image(figure.name), x, y, radius, as_disc=False)
        return
    picture.disc(x, y, radius, _WHITE if is_glad else _DUST)
    picture.disc(x, y, radius - 5, _BRIGHT[sum(map(ord, figure.name)) % len(_BRIGHT)])
    if avatar := _opened(figure.avatar):
        picture.paste(avatar, x, y, radius - 5, as_disc=True)
        return
    for side in (-1, 1):
        picture.fill(arc(x + side * radius * 0.3, y - radius * 0.18, radius * 0.1, radius * 0.15), _WHITE)
    if is_glad:
        picture.fill(arc(x, y + radius * 0.16, radius * 0.46, radius * 0.42, 0, 180), _WHITE)
    else:
        picture.fill(arc(x, y + radius * 0.54, radius * 0.34, radius * 0.3, 180, 360), _WHITE)


def _crown(picture: _Picture, x: float, y: float) -> None:
    outline = [(across - 50, down) for across, down in mirrored([(50, -72), (76, -32), (110, -58), (96, 0)])]
    picture.fill(_placed(outline, x, y, 10), _GOLD)
    picture.fill(_placed(rounded(-49, -10, 49, 5, 6), x, y, 10), "#e09b00")
    for tip in _placed([(-60, -58), (0, -72), (60, -58)], x, y, 10):
        picture.disc(*tip, 8, "#ffe48a")
    picture.fill(_placed([(0, -42), (10, -28), (0, -14), (-10, -28)], x, y, 10), "#e5323e")


def _broom(picture: _Picture, x: float, y: float) -> None:
    straw = [
        (-16, -66),
        (16, -66),
        *curve((20, -50), (34, -26), (38, 0)),
        *curve((-38, 0), (-34, -26), (-20, -50)),
    ]
    picture.fill(_placed(rounded(-6, -236, 6, -60, 5), x, y, -9), "#b9793f")
    picture.fill(_placed(straw, x, y, -9), "#edc669")
    for across in (-21, -7, 7, 21):
        picture.line(_placed([(across * 0.55, -40), (across, 0)], x, y, -9), "#b98f35", 3)
    picture.fill(_placed(rounded(-21, -62, 21, -49, 4), x, y, -9), "#e5323e")


def _rain_cloud(picture: _Picture, x: float, y: float) -> None:
    for across, down in ((-34, 34), (-8, 46), (16, 32), (38, 44)):
        picture.line([(x + across, y + down), (x + across - 5, y + down + 17)], "#8fc2ff", 5)
    for across, down, radius in ((-38, 2, 20), (-10, -12, 30), (20, -4, 24), (42, 5, 17)):
        picture.disc(x + across, y + down, radius, _DUST)
    picture.fill(box(x - 38, y, x + 42, y + 22), _DUST)


def _celebration(picture: _Picture, x: float, right: float, seed: str) -> None:
    """Draw rays behind the winner, and confetti that falls on the steps and stops short of the loser."""
    for degrees in range(0, 360, 30):
        picture.fill(_placed([(0, 0), (1000, -130), (1000, 130)], x, 200, degrees), "#ffffff0d")
    rng = Random(seed)
    for _ in range(70):
        at = rng.uniform(10, right), rng.triangular(0, 400, 40)
        picture.fill(_placed(box(-7, -3, 7, 3), *at, rng.uniform(0, 180)), rng.choice((*_BRIGHT, _GOLD)))


def _step(picture: _Picture, figure: Figure, place: int, x: float) -> None:
    top, half, radius = _FLOOR - _STEP_HEIGHTS[place], _STEP_WIDTH / 2 - 3, 72 if place else 92
    colour, edge = _STEP_COLOURS[place]
    picture.fill(box(x - half, top + 8, x + half, _FLOOR), colour)
    picture.fill(rounded(x - half - 2, top, x + half + 2, top + 16, 6), edge)
    middle = (top + 16 + _FLOOR) / 2
    picture.number(x, middle, str(place + 1), (130, 92, 66)[place], _INK)
    _head(picture, figure, x, top - radius, radius, is_glad=True)
    picture.name(x, _FLOOR + 35, figure.name)
    if place == 0:
        _crown(picture, x + 14, top - 2 * radius + (34 if figure.is_computer else 14))


def draw_podium(steps: Sequence[Figure], loser: Figure | None) -> bytes:
    """Draw up to three players on the steps, best first, and any loser on the floor. Return a PNG."""
    picture = _Picture()
    places = [place for place in (1, 0, 2) if place < len(steps)]
    left = (_WIDTH - len(places) * _STEP_WIDTH - (_LOSERS_WIDTH if loser else 0)) / 2
    centres = {place: left + (index + 0.5) * _STEP_WIDTH for index, place in enumerate(places)}
    right = left + len(places) * _STEP_WIDTH
    _celebration(picture, centres[0], right if loser else _WIDTH, steps[0].name)
    picture.fill(box(0, _FLOOR, _WIDTH, _HEIGHT), _BOARDS)
    for place, x in centres.items():
        _step(picture, steps[place], place, x)
    if loser:
        _rain_cloud(picture, right + 92, _FLOOR - 212)
        _head(picture, loser, right + 92, _FLOOR - 62, 62, is_glad=False)
        _broom(picture, right + 196, _FLOOR - 4)
        picture.name(right + 112, _FLOOR + 35, loser.name)
    png = io.BytesIO()
    picture.image.reduce(_SCALE).save(png, "PNG", compress_level=3)
    return png.getvalue()
