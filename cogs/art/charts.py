"""This module draws charts as PNGs, with digits only, so that they need no font for any language.

Each has a dark background, which suits both of Discord's themes, and type big enough for a phone. The message
says what a chart shows.
"""

import io
import math
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from PIL import Image, ImageDraw, ImageFont

_SCALE = 2
"""A chart is drawn this much larger and then reduced, which smooths the lines."""
_WIDTH, _HEIGHT = 720 * _SCALE, 400 * _SCALE
_LEFT, _TOP, _RIGHT, _BOTTOM = 96 * _SCALE, 36 * _SCALE, _WIDTH - 40 * _SCALE, _HEIGHT - 52 * _SCALE
_TYPE, _BADGE = 26 * _SCALE, 11 * _SCALE
_MOST_MARKED = 16
_GROUND, _GRID, _INK, _FAINT = "#1e1f22", "#3f4147", "#dbdee1", "#6d6f78"
_MARKS = {
    "🟡": "#fdcb58",
    "🟦": "#55acee",
    "🔴": "#e5394f",
    "🟩": "#78b159",
    "⚪": "#e6e7e8",
    "🟪": "#aa8ed6",
    "🟠": "#f4900c",
    "🟫": "#c1694f",
}
"""This maps each line's emoji to its colour. Circles and squares alternate, for the colour-blind."""
_COLOURS = tuple(_MARKS.values())


def _ticks(low: float, high: float, most: int) -> list[int]:
    """Return round whole numbers for the ticks of an axis that spans a range."""
    steps = (digit * 10**power for power in range(10) for digit in (1, 2, 5))
    step = next(step for step in steps if (high - low) / step <= most)
    first = math.floor(low / step)
    return [index * step for index in range(first, max(math.ceil(high / step), first + 1) + 1)]


class _Chart:
    def __init__(self, left: float, right: float, up: Sequence[int]) -> None:
        """Start an empty chart. `up` lists the values that get a grid line, from the bottom."""
        self._image = Image.new("RGB", (_WIDTH, _HEIGHT), _GROUND)
        self.pen = ImageDraw.Draw(self._image)
        self._font = ImageFont.load_default(_TYPE)
        self._across, self._up = (left, max(right, left + 1)), up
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

    def mark(self, x: float, y: float, emoji: str, radius: int = _BADGE) -> None:
        shape = self.pen.rectangle if list(_MARKS).index(emoji) % 2 else self.pen.ellipse
        shape((x - radius, y - radius, x + radius, y + radius), _MARKS[emoji], _GROUND, _SCALE)

    def png(self) -> bytes:
        saved = io.BytesIO()
        self._image.reduce(_SCALE).save(saved, "PNG", compress_level=3)
        return saved.getvalue()


def line_mark(index: int) -> str:
    """Return the emoji that stands for a line of `line_chart` in the message's text."""
    return list(_MARKS)[index] if index < len(_MARKS) else "⚫"


def line_chart(series: Sequence[Mapping[int, int]], up: Sequence[int] = ()) -> bytes:
    """Draw a line for each series of values by round.

    The first eight lines have the colours and shapes of their `line_mark`. `up` fixes the scale, which
    otherwise fits the values.
    """
    xs, ys = [x for line in series for x in line], [y for line in series for y in line.values()]
    chart = _Chart(min(xs), max(xs), up or _ticks(min(ys), max(ys), 4))
    chart.label(_ticks(min(xs), max(xs), 10))
    for line in series[len(_COLOURS) :]:
        chart.pen.line([chart.at(*point) for point in sorted(line.items())], _FAINT, 2 * _SCALE, "curve")
    coloured = series[: len(_COLOURS)]
    for index, line in reversed(list(enumerate(coloured))):
        # Each line is shifted a little, so that players with equal totals do not hide each other.
        shift = (index - (len(coloured) - 1) / 2) * 3 * _SCALE
        points = [(x, y + shift) for x, y in (chart.at(*point) for point in sorted(line.items()))]
        chart.pen.line(points, _COLOURS[index], 5 * _SCALE, "curve")
        for x, y in points[1:] if len(points) <= _MOST_MARKED else points[-1:]:
            chart.mark(x, y, line_mark(index))
    return chart.png()


def bar_chart(counts: Sequence[int]) -> bytes:
    """Draw a bar chart of how often a player finished in each place, starting with first."""
    chart = _Chart(0.5, len(counts) + 0.5, _ticks(0, max(counts), 4))
    chart.label(range(1, len(counts) + 1))
    for place, count in enumerate(counts, 1):
        if count:
            chart.pen.rectangle(
                (chart.at(place - 0.38, count), chart.at(place + 0.38, 0)), _COLOURS[place > 1]
            )
    return chart.png()


def place_chart(places: Sequence[float], seats: int, marks: Mapping[int, str]) -> bytes:
    """Draw a player's expected place at each move, with first place at the top.

    The last value is the actual finish. `marks` maps a move's number to the emoji that marks it.
    """
    last = len(places) - 1
    chart = _Chart(0, last, [seats, *range(1, seats - seats // 8, 1 + seats // 7)[::-1]])
    chart.label([move for move in _ticks(0, last, 10) if 0 < move < last])
    points = [chart.at(*point) for point in enumerate(places)]
    chart.pen.line(points[-2:], _FAINT, 3 * _SCALE)
    chart.pen.line(points[:-1], _MARKS["🟦"], 5 * _SCALE, "curve")
    for move, emoji in marks.items():
        chart.mark(*points[move], emoji, _BADGE + 3 * _SCALE)
    return chart.png()


class Bars(NamedTuple):
    """This is one row of bars, with a scale of its own, in the colour of the emoji `mark`."""

    mark: str
    counts: Sequence[int]
    labels: Sequence[str] = ()
    part: tuple[str, Sequence[int]] | None = None
    """This is the mark and the count of a part of each bar, which is drawn at its foot."""
    shows_counts: bool = True


def bar_rows(*rows: Bars) -> bytes:
    """Draw rows of bars one under another. They have no slopes to smooth, so they are drawn at full size."""
    width, margin, line, tallest = _WIDTH // _SCALE, 20, 38, 76
    heights = [line + tallest + (line if row.labels else 0) for row in rows]
    image = Image.new("RGB", (width, sum(heights) + margin), _GROUND)
    pen, font = ImageDraw.Draw(image), ImageFont.load_default(_TYPE // _SCALE)
    for index, row in enumerate(rows):
        foot = margin // 2 + sum(heights[:index]) + line + tallest
        step, unit = (width - 2 * margin) / len(row.counts), tallest / max(1, *row.counts)
        middles = [margin + step * (place + 0.5) for place in range(len(row.counts))]
        pen.line((margin, foot, width - margin, foot), _FAINT, 2)
        for mark, counts in filter(None, ((row.mark, row.counts), row.part)):
            for x, count in zip(middles, counts, strict=True):
                if count:
                    top = foot - max(count * unit, 2)
                    pen.rectangle((x - 0.38 * step, top, x + 0.38 * step, foot), _MARKS[mark])
        for x, count in zip(middles, row.counts if row.shows_counts else (), strict=False):
            pen.text((x, foot - count * unit - 7), str(count), _INK if count else _FAINT, font, "ms")
        for x, label in zip(middles, row.labels, strict=False):
            pen.text((x, foot + line - 8), label, _INK, font, "ms")
    saved = io.BytesIO()
    image.save(saved, "PNG", compress_level=1)
    return saved.getvalue()
