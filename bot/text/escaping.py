"""Users' text stays text: no mention, markdown, link or change of direction comes out of it."""

import re
import unicodedata
from functools import lru_cache

import regex

_GAP = "\N{ZERO WIDTH SPACE}"
_RIGHT_TO_LEFT = ("R", "AL", "AN")
_MARKDOWN = re.compile(r"[\\*_~`|<>\[\]#]|^[-+]|(?<=\d)\.(?= )")
# A backslash does not stop Discord from seeing a mention, an address or an emoji's name. A gap does.
_LIVE = re.compile(r"(?<=[@<:])(?=\S)|(?<=\w\.)(?=[^\W\d]{2})")
_BLANK = regex.compile(
    r"""[\p{White_Space}[\p{Default_Ignorable_Code_Point}&&\p{Letter}]]
    # These are drawn as empty space, though no property of theirs says so. The last two are hieroglyphs.
    | [\N{BRAILLE PATTERN BLANK}\N{MUSICAL SYMBOL NULL NOTEHEAD}]
    | [\N{OBJECT REPLACEMENT CHARACTER}\U00013441\U00013442]""",
    regex.VERSION1 | regex.VERBOSE,
)
_MODIFIERS = r"\p{Variation_Selector}\N{ZERO WIDTH JOINER}"
"""These show nothing themselves, but emojis and some scripts need them."""
_HIDDEN = regex.compile(
    rf"[[\p{{Default_Ignorable_Code_Point}}\p{{Cc}}\p{{Cf}}\p{{Cs}}]--[{_MODIFIERS}]]", regex.VERSION1
)
_LOOSE = regex.compile(rf"(?<=^| )[\p{{Mark}}{_MODIFIERS}]+|(?<=[A-Za-z])[{_MODIFIERS}]+")
"""It matches marks and modifiers that have nothing before them to change."""


def one_line(text: str, longest: int = 100) -> str:
    """Give text with no line breaks or hidden characters, for labels, which Discord does not format.

    Text that would show nothing comes back empty, so that the caller can put something else in its place.
    """
    shown = " ".join(_LOOSE.sub("", _HIDDEN.sub("", _BLANK.sub(" ", text))).split())
    return shown if len(shown) <= longest else shown[: longest - 1] + "…"


def escaped(text: str, longest: int = 100) -> str:
    """Text that is safe inside a message."""
    safe = _MARKDOWN.sub(r"\\\g<0>", _LIVE.sub(_GAP, one_line(text, longest)))
    if any(unicodedata.bidirectional(character) in _RIGHT_TO_LEFT for character in safe):
        # Or it would draw the figures and names beside it into its own order.
        return f"\N{FIRST STRONG ISOLATE}{safe}\N{POP DIRECTIONAL ISOLATE}"
    return safe


@lru_cache(maxsize=8192)  # The names at 2,000 tables.
def fitted(text: str, room: int) -> str:
    """Escaped text of at most `room` characters, escapes included."""
    longest = room
    while len(safe := escaped(text, longest)) > room:
        longest -= 1
    return safe
