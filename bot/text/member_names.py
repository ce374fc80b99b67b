"""This module chooses the name by which a member is shown on screens."""

import unicodedata
from functools import lru_cache
from typing import Protocol

from bot.text.computers import ROBOT
from bot.text.escaping import escaped, one_line
from bot.text.render_options import NAME_ROOM


class Named(Protocol):
    @property
    def name(self) -> str: ...

    @property
    def display_name(self) -> str: ...


def names_of(member: Named) -> tuple[str, str]:
    return _names(member.display_name, member.name)


@lru_cache(maxsize=8192)
def _names(display_name: str, account: str) -> tuple[str, str]:
    """Return a member's display name, and a longer one with their account name for when two share it."""
    # Invisible characters and the robot emoji are removed, so that they cannot tell two names apart.
    name = one_line(unicodedata.normalize("NFC", display_name).replace(ROBOT, " ")) or account
    starts = (name[:length] + ("…" if length < len(name) else "") for length in range(len(name), 0, -1))
    namesakes = (f"{start} ({account})" for start in starts)
    return name, next((each for each in namesakes if len(escaped(each)) <= NAME_ROOM), account)
