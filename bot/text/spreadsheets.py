"""This module writes CSV files that Excel, Google Sheets and LibreOffice open without changing a cell."""

import codecs
import csv
import io
import re
from collections.abc import AsyncIterable, AsyncIterator, Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple, TypeAlias

from babel import Locale, UnknownLocaleError
from babel.numbers import get_decimal_symbol

from bot.text.escaping import one_line

Cells: TypeAlias = Sequence[str | int]

_GAP = "\N{ZERO WIDTH SPACE}"
# A program that splits a line at the other separator would start a new cell in the middle of a name.
_INNER_FORMULA = re.compile(r"""(?<=[,;])(?=[\s"']*[-=+@＝＋－＠])""")
_TRUTH_VALUES = """true false wahr falsch vrai faux verdadero verdadeiro vero falso waar onwaar sant sann sand
    falskt falsk usann tosi epätosi prawda fałsz pravda nepravda igaz hamis doğru yanlış истина ложь
    істина хибність"""
_NOT_TEXT = frozenset(word.upper() for word in _TRUTH_VALUES.split())


@lru_cache(maxsize=8192)
def text_cell(written: str) -> str:
    """Give a user's text as a cell that no spreadsheet takes for a formula, a number or a date.

    Quotes do not prevent that, and an apostrophe would show. So such text gets a zero-width space in front.
    """
    shown = _INNER_FORMULA.sub(_GAP, one_line(written))
    is_words = shown[:1].isalpha() and not any(map(str.isdigit, shown)) and shown.upper() not in _NOT_TEXT
    return shown if is_words or not shown else _GAP + shown


def user_cell(user_id: int | None) -> str:
    """Give a user's id as Discord writes it. As a bare number it would be rounded to 15 digits."""
    return f"<@{user_id}>" if user_id else ""


def separator_for(locale: str) -> str:
    """Return the separator that Excel expects in a locale, which depends on its decimal mark."""
    try:
        return ";" if get_decimal_symbol(Locale.parse(locale, sep="-")) == "," else ","
    except (UnknownLocaleError, ValueError):
        return ","


class CsvFile(NamedTuple):
    content: bytes
    is_last: bool


async def csv_files(
    heading: Cells, batches: AsyncIterable[Iterable[Cells]], separator: str, largest: int
) -> AsyncIterator[CsvFile]:
    """Yield files of at most `largest` bytes, each with the heading. With no rows there is no file."""
    line = io.StringIO()
    writer = csv.writer(line, delimiter=separator)

    def encoded(cells: Cells) -> bytes:
        line.seek(0)
        line.truncate()
        writer.writerow(cells)
        return line.getvalue().encode()

    # Without the byte order mark, Excel does not read the file as UTF-8.
    start = codecs.BOM_UTF8 + encoded(heading)
    content = bytearray(start)
    async for batch in batches:
        for row in map(encoded, batch):
            if len(content) + len(row) > largest and len(content) > len(start):
                yield CsvFile(bytes(content), is_last=False)
                content = bytearray(start)
            content += row
    if len(content) > len(start):
        yield CsvFile(bytes(content), is_last=True)
