"""This module holds small pieces of text that any screen uses: lines, lists, counts, times and columns.

Only code spans have a fixed width in Discord, and names in other scripts do not even there. So a column of
figures goes before the names.
"""

from collections.abc import Callable, Iterable, Sequence
from functools import reduce

from babel.numbers import get_decimal_symbol

from bot.db.guild_ids import is_dm
from bot.durations import DAY, HOUR
from bot.text.locales import _, ngettext, spoken

DOT = " · "


def dotted(*parts: str) -> str:
    return DOT.join(filter(None, parts))


def lines(*parts: str) -> str:
    return "\n".join(filter(None, parts))


def small(text: str) -> str:
    return f"-# {text}" if text else ""


def with_icon(line: str, icon: Callable[[str], str]) -> str:
    """Replace the standard emoji at the start of a line with the bot's own version, if there is one."""
    standard, space, rest = line.partition(" ")
    return icon(standard) + space + rest


def listed(items: Iterable[str]) -> str:
    # Translators: between the items of a list.
    return _(", ").join(items)


def first_few(items: Sequence[str], most: int) -> str:
    return listed(items[:most]) + ("…" if len(items) > most else "")


def any_of(names: Iterable[str]) -> str:
    *others, last = dict.fromkeys(names)
    return _("{others} or {last}").format(others=listed(others), last=last) if others else last


def upper_first(phrase: str) -> str:
    """Capitalise the first letter and leave the rest alone, so that German nouns keep their capitals."""
    return phrase[:1].upper() + phrase[1:]


def tenths(number: float) -> str:
    return f"{number:.1f}".replace(".", get_decimal_symbol(spoken()))


def sentences(*parts: str) -> str:
    # Translators: two whole sentences in a row.
    joined = _("{first} {second}")
    return reduce(lambda first, second: joined.format(first=first, second=second), parts)


def signed(points: int) -> str:
    return f"{points:+}".replace("-", "−") if points else "0"


def number_text(number: int) -> str:
    return str(number).replace("-", "−")


def point_count(points: int) -> str:
    return ngettext("{count} point", "{count} points", abs(points)).format(count=number_text(points))


def round_count(rounds: int) -> str:
    return ngettext("{count} round", "{count} rounds", rounds).format(count=rounds)


def duration(seconds: int) -> str:
    if seconds >= HOUR and seconds % HOUR == 0:
        return ngettext("{count} hour", "{count} hours", seconds // HOUR).format(count=seconds // HOUR)
    if seconds > 60 and seconds % 60 == 0:
        return ngettext("{count} minute", "{count} minutes", seconds // 60).format(count=seconds // 60)
    return ngettext("{count} second", "{count} seconds", seconds).format(count=seconds)


def day_count(days: int) -> str:
    return ngettext("{count} day", "{count} days", days).format(count=days)


def roughly(seconds: float) -> str:
    if seconds >= DAY:
        return day_count(round(seconds / DAY))
    step = HOUR if seconds > 2 * HOUR else 300 if seconds >= 600 else 60
    return duration(max(step * round(seconds / step), 120))


def countdown(deadline: int) -> str:
    """Return a timestamp that Discord counts down on each reader's screen, with no edits by the bot."""
    return f"<t:{deadline}:R>"


def user_mentions(user_ids: Iterable[int]) -> str:
    return " ".join(f"<@{user_id}>" for user_id in user_ids)


def channel_link(guild_id: int, channel_id: int) -> str:
    """Return a mention of a server's channel, or a link to a DM, where mentions are not documented."""
    if is_dm(guild_id):
        return f"[{_('In a DM')}](<https://discord.com/channels/@me/{channel_id}>)"
    return f"<#{channel_id}>"


_SPACE = "\N{NO-BREAK SPACE}"
"""Discord neither trims a no-break space nor wraps a line at it."""


def right_aligned(cells: Iterable[str]) -> list[str]:
    cells = list(cells)
    width = max(map(len, cells), default=0)
    return [cell.rjust(width) for cell in cells]


def with_units(numbers: Sequence[int], unit: Callable[[int], str]) -> list[str]:
    """Right-align numbers and add their units. `unit` gives a number's phrase, with `{count}` in it."""
    figures = right_aligned(map(number_text, numbers))
    return [unit(abs(number)).format(count=figure) for number, figure in zip(numbers, figures, strict=True)]


def points_unit(points: int) -> str:
    # Translators: points, as short as can be.
    return ngettext("{count} pt", "{count} pts", points)


def columns(*cells: Sequence[str], between: str = " ") -> list[str]:
    """Join columns side by side, and return each row as a code span of the same width."""
    rows = [between.join(row) for row in zip(*cells, strict=True)]
    width = max(map(len, rows), default=0)
    return [f"`{row.ljust(width).replace(' ', _SPACE)}`" for row in rows]


def spaced(*parts: str) -> str:
    return " ".join(filter(None, parts))


def unbroken(phrase: str) -> str:
    return phrase.replace(" ", _SPACE)
