"""This module decodes text files as editors and shells save them, in UTF-8 or UTF-16.

Any other encoding is refused, because a guess at it would garble names.
"""

import codecs
import io
import re
from json import detect_encoding

BOM = "\ufeff"
HOW_TO_SAVE = "it is not UTF-8 or UTF-16 text. Save it as UTF-8"

_NOT_TEXT = re.compile("[\0\x1b\ud800-\udfff]")
"""These characters show that a file is not plain UTF-8 or UTF-16 text.

A null is left where UTF-16 was added to a file of UTF-8, as PowerShell's `>>` does, and an escape is the mark
of ISO-2022.
"""
codecs.register_error("mark_undecodable", lambda error: ("\udcff", getattr(error, "end", 0)))


def decoded(content: bytes) -> str:
    """Decode a whole file as UTF-8 or UTF-16, or raise UnicodeError if it has another encoding."""
    text = content.decode(detect_encoding(content))
    if not is_text(text):
        raise UnicodeError(HOW_TO_SAVE)
    return text


def text_stream(raw: io.BufferedReader) -> io.TextIOWrapper:
    """Open a file or a pipe as text. A bad byte spoils only its own line, for which `is_text` is false."""
    return io.TextIOWrapper(raw, encoding=detect_encoding(raw.peek()), errors="mark_undecodable")


def is_text(read: str) -> bool:
    return not _NOT_TEXT.search(read)
