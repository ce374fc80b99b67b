"""This module lays buttons out in rows by their widths, since Discord wraps a row that is too wide."""

from collections.abc import Iterable
from functools import lru_cache
from unicodedata import east_asian_width

from bot.text.cards import SUIT_SIGNS
from cogs.core.components import ROW_WIDTH, Component

# These are widths in pixels, on a phone that is 390 pixels wide, outside a coloured box.
_LINE, _GAP, _PADDING, _LETTER, _WIDE = 302, 8, 32, 8, 16
_UNUSUAL = {**dict.fromkeys(" ·", 4), **dict.fromkeys("QKA", 10), **dict.fromkeys(SUIT_SIGNS, 12)}


def fitted_rows(buttons: Iterable[Component | None]) -> list[Component]:
    """Put buttons into rows that each fit one line of a phone."""
    filled: list[list[Component]] = []
    room = 0
    for each in filter(None, buttons):
        width = _width(each["label"])
        if width > room or len(filled[-1]) == ROW_WIDTH:
            filled.append([])
            room = _LINE
        filled[-1].append(each)
        room -= width + _GAP
    return [{"type": 1, "components": each} for each in filled]


@lru_cache(maxsize=4096)
def _width(label: str) -> int:
    """Estimate the width of a button with this label."""
    letters = label.replace("\N{VARIATION SELECTOR-15}", "")
    return _PADDING + sum(
        _UNUSUAL.get(letter, _WIDE if east_asian_width(letter) == "W" else _LETTER) for letter in letters
    )
