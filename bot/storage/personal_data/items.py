"""What every section of the export is made of."""

import json
from collections.abc import Callable
from datetime import UTC, datetime
from typing import Any, TypeAlias

from bot.storage.database import Row

Item: TypeAlias = dict[str, Any]
Sections: TypeAlias = dict[str, tuple[str, Callable[[Row], Item]]]
"""By name: a query that takes the user's id, and what to make of each row."""


def time_text(at: int) -> str:
    return f"{datetime.fromtimestamp(at, UTC):%Y-%m-%d %H:%M:%S} UTC"


def json_object(stored: str | None) -> Item:
    """A damaged row must not keep the rest from its owner."""
    try:
        found = json.loads(stored or "{}")
    except ValueError:
        return {}
    return found if isinstance(found, dict) else {}
