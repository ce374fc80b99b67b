"""This module holds the strokes, curves and fills from which the emojis are drawn."""

import io
import math
from collections.abc import Iterable
from dataclasses import dataclass
from typing import TypeAlias

from PIL import Image, ImageDraw

_SIZE = 128
_OVERSAMPLE = 4

_Point: TypeAlias = tuple[float, float]
Path: TypeAlias = list[_Point]


def arc(x: float, y: float, x_radius: float, y_radius: float, start: float = 0, end: float = 360) -> Path:
    """Return the points of part of an ellipse. Angles are in degrees clockwise from three o'clock."""
    angles = (math.radians(start + (end - start) * step / 32) for step in range(33))
    return [(x + x_radius * math.cos(angle), y + y_radius * math.sin(angle)) for angle in angles]


def curve(start: _Point, pull: _Point, end: _Point) -> Path:
    """Return the points of a quadratic Bézier curve."""

    def along(axis: int, t: float) -> float:
        return (1 - t) ** 2 * start[axis] + 2 * t * (1 - t) * pull[axis] + t**2 * end[axis]

    return [(along(0, step / 16), along(1, step / 16)) for step in range(17)]


def box(left: float, top: float, right: float, bottom: float) -> Path:
    return [(left, top), (right, top), (right, bottom), (left, bottom)]


def rounded(left: float, top: float, right: float, bottom: float, radius: float) -> Path:
    """Return the outline of a box with round corners."""
    corners = box(left + radius, top + radius, right - radius, bottom - radius)
    turns = zip(corners, (180, 270, 0, 90), strict=True)
    return [point for (x, y), start in turns for point in arc(x, y, radius, radius, start, start + 90)]


def mirrored(right_half: Path) -> Path:
    return right_half + [(100 - x, y) for x, y in reversed(right_half)]


@dataclass(frozen=True)
class Frame:
    """This is the rectangle of an emoji, in pixels, to which a shape's 100 by 100 square is scaled."""

    left: float
    top: float
    width: float
    height: float

    def place(self, path: Path) -> Path:
        return [
            (
                (self.left + x * self.width / 100) * _OVERSAMPLE,
                (self.top + y * self.height / 100) * _OVERSAMPLE,
            )
            for x, y in path
        ]


def new_image() -> Image.Image:
    return Image.new("RGBA", (_SIZE * _OVERSAMPLE,) * 2)


def png_of(image: Image.Image) -> bytes:
    png = io.BytesIO()
    image.reduce(_OVERSAMPLE).save(png, "PNG")
    return png.getvalue()


def blank(canvas: ImageDraw.ImageDraw, colour: str, edge: str = "#656a75") -> None:
    # The side margins keep neighbouring cards apart, and the edge shows a white card on a white theme.
    left, right, bottom = 9 * _OVERSAMPLE, (_SIZE - 9) * _OVERSAMPLE - 1, _SIZE * _OVERSAMPLE - 1
    canvas.rounded_rectangle((left, 0, right, bottom), 16 * _OVERSAMPLE, colour, edge, 4 * _OVERSAMPLE)


def fill(canvas: ImageDraw.ImageDraw, paths: Iterable[Path], frame: Frame, colour: str) -> None:
    for path in paths:
        canvas.polygon(frame.place(path), colour)


def stroke(
    canvas: ImageDraw.ImageDraw, paths: Iterable[Path], frame: Frame, colour: str, pen: int = 12
) -> None:
    width = pen * _OVERSAMPLE
    for path in paths:
        points = frame.place(path)
        canvas.line(points, colour, width)
        # A circle is drawn at each point, because Pillow's lines have gaps at joints and no round ends.
        for point in points:
            canvas.circle(point, width / 2, colour)
