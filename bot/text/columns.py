"""Figures that line up from one line to the next.

Only code is of fixed width, and a name in another script is not even there, so figures go before the name.
"""

from collections.abc import Callable, Iterable, Sequence

from bot.text.locales import ngettext
from bot.text.phrases import number_text

_SPACE = "\N{NO-BREAK SPACE}"
"""Discord neither trims it nor wraps at it."""


def right_aligned(cells: Iterable[str]) -> list[str]:
    cells = list(cells)
    width = max(map(len, cells), default=0)
    return [cell.rjust(width) for cell in cells]


def with_units(numbers: Sequence[int], unit: Callable[[int], str]) -> list[str]:
    """`unit` gives a number's phrase, with `{count}` in it."""
    figures = right_aligned(map(number_text, numbers))
    return [unit(abs(number)).format(count=figure) for number, figure in zip(numbers, figures, strict=True)]


def points_unit(points: int) -> str:
    # Translators: points, as short as can be.
    return ngettext("{count} pt", "{count} pts", points)


def columns(*cells: Sequence[str], between: str = " ") -> list[str]:
    """Columns side by side, as one piece of code a line, all of one width."""
    rows = [between.join(row) for row in zip(*cells, strict=True)]
    width = max(map(len, rows), default=0)
    return [f"`{row.ljust(width).replace(' ', _SPACE)}`" for row in rows]


def spaced(*parts: str) -> str:
    return " ".join(filter(None, parts))


def unbroken(phrase: str) -> str:
    return phrase.replace(" ", _SPACE)
