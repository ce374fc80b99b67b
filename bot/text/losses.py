"""Lists of a rule set's changes, for the editor and for the questions that come before they are lost."""

from collections.abc import Mapping
from itertools import accumulate

from bot.text.decrees import setting
from bot.text.locales import _
from bot.text.phrases import dotted, lines
from bot.text.render_options import RenderOptions
from engine.options import Value

_ROOM_FOR_LOSSES = 500
"""A question lists this many characters of changes, so that its buttons stay on a phone's screen."""


def fitting(parts: list[str], room: int) -> list[str]:
    """Give the first parts that fit in `room` characters, and then an ellipsis if any are left out."""
    count = sum(used <= room for used in accumulate(len(part) + 4 for part in parts))
    return parts if count == len(parts) else [*parts[:count], "…"]


def loss_text(changes: Mapping[str, Value], render: RenderOptions, *others: str) -> str:
    """Say which options would go, after any `others` that would go with them."""
    parts = [*filter(None, others), *(setting(key, value, render) for key, value in changes.items())]
    return lines(_("This will go:"), dotted(*fitting(parts, _ROOM_FOR_LOSSES))) if parts else ""
