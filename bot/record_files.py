"""Finds the records in a file: one a line as exported, or as an editor or `jq` has laid them out."""

import io
import json
import re
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import NamedTuple

from bot.text_files import BOM, text_stream

_SPACE = re.compile(rf"[\s{BOM}]*")
_OPENS_A_BLOCK = re.compile(r"[\[{][\[{ \t]*\n\s*[ \t\"]")


class Entry(NamedTuple):
    """What should be a record."""

    place: str
    text: str


def entries(raw: io.BufferedReader) -> Iterator[Entry]:
    """A pipe is always taken a line at a time, so that each is answered as soon as it is read."""
    with text_stream(raw) as stream:
        head = ""
        if stream.seekable():
            while not head.strip() and (line := stream.readline()):
                head += line
            if not (head.lstrip().startswith("{") and head.rstrip().endswith("}")):
                yield from _laid_out(head + stream.read())
                return
        yield from _by_line(chain(io.StringIO(head), stream))


def _by_line(lines: Iterable[str]) -> Iterator[Entry]:
    for number, line in enumerate(lines, 1):
        # Files that were joined keep their byte-order marks.
        if text := line.lstrip(BOM).strip():
            yield Entry(f"on line {number}", text)


def _laid_out(text: str) -> Iterator[Entry]:
    found, decoder, at = [], json.JSONDecoder(), 0
    while (space := _SPACE.match(text, at)) and (start := space.end()) < len(text):
        try:
            value, at = decoder.raw_decode(text, start)
        except (ValueError, RecursionError):
            if not _OPENS_A_BLOCK.match(text, start):
                return _by_line(io.StringIO(text))
            # One error for the block, and with its lines kept the error names the right one.
            found.append("\n" * text.count("\n", 0, start) + text[start:])
            break
        several = isinstance(value, list) and any(isinstance(item, dict) for item in value)
        found += map(json.dumps, value) if several else [text[start:at]]
    return (Entry(str(number), record) for number, record in enumerate(found, 1))
