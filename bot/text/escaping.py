"""This module keeps users' text from becoming a mention, markdown, a link or a change of direction."""

import re
import unicodedata
from functools import lru_cache

import regex

_GAP = "\N{ZERO WIDTH SPACE}"
_RIGHT_TO_LEFT = ("R", "AL", "AN")
_MARKDOWN = re.compile(r"[\\*_~`|<>\[\]#]|^[-+]|(?<=\d)\.(?= )")
# A backslash does not stop Discord from seeing a mention, a URL or an emoji's name, but a zero-width space
# does.
_LIVE = re.compile(r"(?<=[@<:])(?=\S)|(?<=\w\.)(?=[^\W\d]{2})")
_BLANK = regex.compile(
    r"""[\p{White_Space}[\p{Default_Ignorable_Code_Point}&&\p{Letter}]]
    # These are drawn as empty space, though no property of theirs says so. The last two are hieroglyphs.
    | [\N{BRAILLE PATTERN BLANK}\N{MUSICAL SYMBOL NULL NOTEHEAD}]
    | [\N{OBJECT REPLACEMENT CHARACTER}\U00013441\U00013442]""",
    regex.VERSION1 | regex.VERBOSE,
)
_MODIFIERS = r"\p{Variation_Selector}\N{ZERO WIDTH JOINER}"
"""These characters are invisible, but are kept because emojis and some scripts need them."""
_HIDDEN = regex.compile(
    rf"[[\p{{Default_Ignorable_Code_Point}}\p{{Cc}}\p{{Cf}}\p{{Cs}}]--[{_MODIFIERS}]]", regex.VERSION1
)
_LOOSE = regex.compile(rf"(?<=^| )[\p{{Mark}}{_MODIFIERS}]+|(?<=[A-Za-z])[{_MODIFIERS}]+")
"""This matches combining marks and modifiers that have no character before them to modify."""


def one_line(text: str, longest: int = 100) -> str:
    """Give text with no line breaks or hidden characters, for labels, which Discord does not format.

    Text that would show nothing comes back empty, so that the caller can put something else in its place.
    """
    shown = " ".join(_LOOSE.sub("", _HIDDEN.sub("", _BLANK.sub(" ", text))).split())
    return shown if len(shown) <= longest else shown[: longest - 1] + "…"


def escaped(text: str, longest: int = 100) -> str:
    """Escape a user's text so that it shows as plain text inside a message."""
    safe = _MARKDOWN.sub(r"\\\g<0>", _LIVE.sub(_GAP, one_line(text, longest)))
    if any(unicodedata.bidirectional(character) in _RIGHT_TO_LEFT for character in safe):
        # Right-to-left text is isolated, or it would reorder the figures and names beside it.
        return f"\N{FIRST STRONG ISOLATE}{safe}\N{POP DIRECTIONAL ISOLATE}"
    return safe


@lru_cache(maxsize=8192)  # The cache holds the names at 2,000 tables.
def fitted(text: str, room: int) -> str:
    """Escape a user's text and shorten it to at most `room` characters, counting the escapes."""
    longest = room
    while len(safe := escaped(text, longest)) > room:
        longest -= 1
    return safe
