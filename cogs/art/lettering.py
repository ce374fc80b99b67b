"""This module finds a font for a player's name, so that a picture never shows a box in place of a letter.

Pillow's own font has little more than English letters, so the host's fonts are tried after it. A name that no
font can write is left out of the picture, and is still in the text of its message.
"""

import unicodedata
from collections.abc import Iterator
from contextlib import suppress
from functools import cache

from PIL import ImageFont

_HOST_FONTS = (
    *("DejaVuSans.ttf", "NotoSans-Regular.ttf", "NotoSansCJK-Regular.ttc"),  # Linux
    *("segoeui.ttf", "YuGothM.ttc", "malgun.ttf"),  # Windows
    "Arial Unicode.ttf",  # macOS
)
_NO_SUCH_LETTER = "\U0010ffff"
_DECORATION = ("So", "Sk", "Cf", "Cc", "Co", "Cs", "Me")
"""These Unicode categories hold emojis and invisible characters, without which a name is still itself."""


def own_font(size: float) -> ImageFont.FreeTypeFont:
    font = ImageFont.load_default(size)
    assert isinstance(font, ImageFont.FreeTypeFont)
    return font


@cache
def _host_font_paths() -> list[str]:
    paths = []
    for name in _HOST_FONTS:
        with suppress(OSError):
            paths.append(str(ImageFont.truetype(name).path))
    return paths


def _fonts(size: float) -> Iterator[ImageFont.FreeTypeFont]:
    yield own_font(size)
    yield from (ImageFont.truetype(path, size) for path in _host_font_paths())


def _has_letters(font: ImageFont.FreeTypeFont, words: str) -> bool:
    missing = bytes(font.getmask(_NO_SUCH_LETTER))
    return all(bytes(font.getmask(letter)) != missing for letter in set(words) - {" "})


def _needs_shaping(letter: str) -> bool:
    """Say whether a letter joins others or runs from right to left, which Pillow alone would garble."""
    return unicodedata.bidirectional(letter) in ("R", "AL") or unicodedata.category(letter) in ("Mn", "Mc")


def lettering(name: str, size: float) -> tuple[str, ImageFont.FreeTypeFont] | None:
    """Return a name without its emojis, and a font that has all of its letters, or None if there is none."""
    letters = unicodedata.normalize("NFKC", name).replace("\N{VARIATION SELECTOR-16}", "")
    words = " ".join("".join(c for c in letters if unicodedata.category(c) not in _DECORATION).split())
    if not words or any(map(_needs_shaping, words)):
        return None
    # Accents are dropped only if that is the one way to write the name.
    bare = "".join(c for c in unicodedata.normalize("NFD", words) if not unicodedata.combining(c))
    tries = ((each, font) for each in dict.fromkeys((words, bare)) for font in _fonts(size))
    return next(((each, font) for each, font in tries if _has_letters(font, each)), None)
