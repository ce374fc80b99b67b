"""This module finds the records in a file, whether they are one to a line or pretty-printed.

A file may be any size, since no more than a few records' worth of it is held at once.
"""

import io
import json
import re
from collections import deque
from collections.abc import Iterator
from itertools import count
from typing import NamedTuple, TextIO

from bot.text_files import BOM, HOW_TO_SAVE, is_text, text_stream
from engine.records import LONGEST_RECORD, TOO_LONG

LONGEST_GAP = 10 * LONGEST_RECORD
"""At most this many characters are skipped in search of the next record, so that endless input ends."""

_SPACE = re.compile(rf"[\s{BOM}]*")
_OPENS_A_BLOCK = re.compile(r"[\[{][\[{ \t]*\n\s*[ \t\"]")
_OPENS_A_LIST = re.compile(r"\[\s*\{")
_AHEAD = LONGEST_RECORD + 100
"""The buffer holds this many characters ahead, enough to tell whether a record is within the limit."""


class Entry(NamedTuple):
    """An entry is a piece of a file that should be a record, with where it was found."""

    place: str
    text: str
    fault: str = ""
    """This says why the entry is not a record, if that is known without parsing it."""


class Endless(Exception):
    def __init__(self) -> None:
        super().__init__(
            f"no record begins within the limit of {LONGEST_GAP:,} characters, "
            f"and a record may have {LONGEST_RECORD:,}"
        )


class _NotLaidOut(Exception):
    """This is raised when a file that looked pretty-printed has one record a line, and one of them is bad."""


def entries(raw: io.BufferedReader) -> Iterator[Entry]:
    """Yield the records in a file or a pipe.

    A pipe is read a line at a time, so that each record is answered as soon as it arrives.
    """
    with text_stream(raw) as stream:
        # A device such as /dev/zero claims that it can seek, and gives a position below zero.
        rereadable = stream.seekable() and raw.tell() >= 0
        for entry in _laid_out(stream) if rereadable and _is_laid_out(stream) else _by_line(stream):
            yield entry if is_text(entry.text) else Entry(entry.place, "", f"record: {HOW_TO_SAVE}")


def _is_laid_out(stream: TextIO) -> bool:
    start = stream.tell()
    try:
        window = _Window(stream)
        window.skip_space()
        first = window.text[window.at :].partition("\n")[0].rstrip()
        if first.startswith("{") and first.endswith("}"):
            return False
        stream.seek(start)
        deque(_laid_out(stream), maxlen=0)
    except _NotLaidOut:
        return False
    finally:
        stream.seek(start)
    return True


def _by_line(stream: TextIO) -> Iterator[Entry]:
    gap = 0
    for number in count(1):
        if not (line := stream.readline(LONGEST_RECORD + 1)):
            return
        gap += len(line)
        if len(line) > LONGEST_RECORD and not line.endswith("\n"):
            yield Entry(f"on line {number}", "", TOO_LONG)
            while line and not line.endswith("\n") and gap <= LONGEST_GAP:
                gap += len(line := stream.readline(LONGEST_RECORD))
            gap = gap if gap > LONGEST_GAP else 0
        # Files that were joined keep their byte-order marks.
        elif text := line.lstrip(BOM).strip():
            gap = 0
            yield Entry(f"on line {number}", text)
        if gap > LONGEST_GAP:
            raise Endless


class _Window:
    """A window is a sliding buffer over a file, which holds at least its next JSON value."""

    def __init__(self, stream: TextIO) -> None:
        self.text, self.at = "", 0
        self.lines_before = 0
        self._stream, self._ended = stream, False

    def skip_space(self) -> bool:
        """Skip white space, and return whether anything follows it."""
        gap = 0
        while gap <= LONGEST_GAP:
            if not self._ended and len(self.text) - self.at < _AHEAD:
                more = self._stream.read(2 * _AHEAD)
                self.lines_before += self.text.count("\n", 0, self.at)
                self.text, self.at, self._ended = self.text[self.at :] + more, 0, not more
            space = _SPACE.match(self.text, self.at)
            if not space or not space[0]:
                return self.at < len(self.text)
            gap, self.at = gap + len(space[0]), space.end()
        raise Endless

    def take(self, mark: str) -> bool:
        found = self.skip_space() and self.text.startswith(mark, self.at)
        self.at += found
        return found

    def value(self) -> tuple[object, str]:
        """Parse the next JSON value, and return it with its text. If it is bad, `at` stays at its start."""
        self.skip_space()
        start = self.at
        value, self.at = json.JSONDecoder().raw_decode(self.text, start)
        return value, self.text[start : self.at]


def _laid_out(stream: TextIO) -> Iterator[Entry]:
    window, places = _Window(stream), map(str, count(1))
    while window.skip_space():
        is_block = _OPENS_A_BLOCK.match(window.text, window.at)
        try:
            for text in _records(window):
                yield Entry(next(places), text)
        except (ValueError, RecursionError) as error:
            if not is_block:
                raise _NotLaidOut from None
            # The rest of the file gets one error, since there is no telling where the bad value ends.
            yield _bad_block(next(places), window, error)
            return


def _records(window: _Window) -> Iterator[str]:
    """Yield the text of the next JSON value, or of each of its items if it is a list of records."""
    if _OPENS_A_LIST.match(window.text, window.at):
        window.take("[")
        yield window.value()[1]
        while window.take(","):
            yield window.value()[1]
        if not window.take("]"):
            raise json.JSONDecodeError("Expecting ',' or ']'", window.text, window.at)
        return
    value, text = window.value()
    if isinstance(value, list) and any(isinstance(item, dict) for item in value):
        yield from map(json.dumps, value)
    else:
        yield text


def _bad_block(place: str, window: _Window, error: Exception) -> Entry:
    if not isinstance(error, json.JSONDecodeError):
        # It is nested too deeply or has too long a number, and parsing it as a record names the limit.
        return Entry(place, window.text[window.at : window.at + LONGEST_RECORD])
    end = len(window.text) if error.msg.startswith("Unterminated") else error.pos
    if end - window.at > LONGEST_RECORD:
        return Entry(place, "", TOO_LONG)
    where = f"line {window.lines_before + error.lineno} column {error.colno}"
    return Entry(place, "", f"record: Invalid JSON: {error.msg.removesuffix(' at')} at {where}")
