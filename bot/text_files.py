"""Text as editors and shells save it."""

import io
import math
import re

from charset_normalizer import CharsetMatch, from_bytes

BOM = "\ufeff"
COMMON_ENCODINGS = ["utf_8", "utf_16", "utf_32", "cp1252", "latin_1"]
"""The fewer there are, the better a short file is guessed. Latin-1 reads any bytes, so one always fits."""
_JSON_ENCODINGS = [*COMMON_ENCODINGS, "utf_16_le", "utf_16_be"]
"""Almost any bytes pass for UTF-16 with no byte-order mark, but JSON's parser notices a wrong guess."""
_WHOLE_CHARACTERS = re.compile(rb"(?:.{4})*..[\0-\x7f]{2}|.*", re.DOTALL)


def decoded(content: bytes, encodings: list[str] = _JSON_ENCODINGS) -> str:
    return str(_best_reading(content, encodings))


def text_stream(raw: io.BufferedReader) -> io.TextIOWrapper:
    """Waits for no more than the first bytes, so a pipe can still be answered line by line."""
    # A sample that ended in half a character would rule its own encoding out.
    sample = _WHOLE_CHARACTERS.findall(raw.peek())[0]
    return io.TextIOWrapper(raw, encoding=_best_reading(sample, _JSON_ENCODINGS).encoding, errors="replace")


def _best_reading(content: bytes, encodings: list[str]) -> CharsetMatch:
    return from_bytes(content, cp_isolation=encodings, threshold=math.inf, preemptive_behaviour=False)[0]
