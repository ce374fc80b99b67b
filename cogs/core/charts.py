"""Charts as PNGs. They hold digits only, so they need no font for anyone's name or language.

Each has its own dark ground, which reads the same on Discord's light and dark themes, and type big enough for
a phone. The message says what they show.
"""

import io
import math
from collections.abc import Mapping, Sequence

from PIL import Image, ImageDraw, ImageFont

_SCALE = 2
"""Drawn this much larger and then reduced, which smooths the lines."""
_WIDTH, _HEIGHT = 720 * _SCALE, 400 * _SCALE
_LEFT, _TOP, _RIGHT, _BOTTOM = 96 * _SCALE, 36 * _SCALE, _WIDTH - 64 * _SCALE, _HEIGHT - 52 * _SCALE
_TYPE, _BADGE = 26 * _SCALE, 17 * _SCALE
_GROUND, _GRID, _INK, _FAINT = "#1e1f22", "#3f4147", "#dbdee1", "#6d6f78"
_COLOURS = ("#f1c40f", "#56b4e9", "#f0803c", "#3ddc97", "#e88ad1", "#a99bff", "#ffffff", "#b5cc5a")


def _ticks(low: float, high: float, most: int) -> list[int]:
    """Round whole numbers that span a range."""
    steps = (digit * 10**power for power in range(10) for digit in (1, 2, 5))
    step = next(step for step in steps if (high - low) / step <= most)
    first = math.floor(low / step)
    return [index * step for index in range(first, max(math.ceil(high / step), first + 1) + 1)]


class _Chart:
    def __init__(self, left: float, right: float, low: float, high: float) -> None:
        self._image = Image.new("RGB", (_WIDTH, _HEIGHT), _GROUND)
        self.pen = ImageDraw.Draw(self._image)
        self._font = ImageFont.load_default(_TYPE)
        self._across, self._up = (left, max(right, left + 1)), _ticks(low, high, 4)
        for value in self._up:
            _, y = self.at(left, value)
            self.pen.line((_LEFT, y, _RIGHT, y), _GRID if value else _FAINT, 2 * _SCALE)
            self.write(_LEFT - 12 * _SCALE, y, value, "rm")

    def at(self, x: float, y: float) -> tuple[float, float]:
        (left, right), low, high = self._across, self._up[0], self._up[-1]
        return _LEFT + (x - left) / (right - left) * (_RIGHT - _LEFT), _BOTTOM - (y - low) / (high - low) * (
            _BOTTOM - _TOP
        )

    def write(self, x: float, y: float, number: int, anchor: str, colour: str = _INK) -> None:
        self.pen.text((x, y), str(number), colour, self._font, anchor)

    def label(self, xs: Sequence[int]) -> None:
        for x in xs:
            if self._across[0] <= x <= self._across[1]:
                self.write(self.at(x, 0)[0], _BOTTOM + 14 * _SCALE, x, "mt")

    def png(self) -> bytes:
        saved = io.BytesIO()
        self._image.reduce(_SCALE).save(saved, "PNG", compress_level=3)
        return saved.getvalue()


def line_chart(series: Sequence[Mapping[int, int]]) -> bytes:
    """Values by round. With several lines, each of the first eight ends in its number, counting from 1."""
    xs, ys = [x for line in series for x in line], [y for line in series for y in line.values()]
    chart = _Chart(min(xs), max(xs), min(ys), max(ys))
    chart.label(_ticks(min(xs), max(xs), 10))
    for index, line in reversed(list(enumerate(series))):
        colour, width = (_COLOURS[index], 5) if index < len(_COLOURS) else (_FAINT, 2)
        chart.pen.line([chart.at(*point) for point in sorted(line.items())], colour, width * _SCALE, "curve")
    ends = [chart.at(*max(line.items()))[1] for line in series[: len(_COLOURS)]] if len(series) > 1 else []
    for index, y in enumerate(_spread(ends)):
        x = _RIGHT + 2 * _BADGE
        chart.pen.ellipse((x - _BADGE, y - _BADGE, x + _BADGE, y + _BADGE), _COLOURS[index])
        chart.write(x, y, index + 1, "mm", _GROUND)
    return chart.png()


def _spread(heights: Sequence[float]) -> list[float]:
    """Heights, given from the top down, moved just enough that their badges do not overlap."""
    spread: list[float] = []
    for index, height in enumerate(heights):
        lowest = _HEIGHT - _BADGE * (2 * (len(heights) - index) - 1)
        spread.append(min(max(height, spread[-1] + 2 * _BADGE if spread else 0), lowest))
    return spread


def bar_chart(counts: Sequence[int]) -> bytes:
    """How often each place was taken, from first."""
    chart = _Chart(0.5, len(counts) + 0.5, 0, max(counts))
    chart.label(range(1, len(counts) + 1))
    for place, count in enumerate(counts, 1):
        if count:
            chart.pen.rectangle(
                (chart.at(place - 0.38, count), chart.at(place + 0.38, 0)), _COLOURS[place > 1]
            )
    return chart.png()
