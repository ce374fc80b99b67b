"""This module reads a time as people type it: `20m`, `Friday 8pm`, a timestamp or an ISO date.

`time_words` first turns each word into one of a few English ones. The result must be a wait, or be made
wholly of the parts in `_PARTS`, each kind at most once. If it could mean two moments, the typist is asked.
"""

import re
import unicodedata
from datetime import UTC, date, datetime, time, timedelta, timezone, tzinfo
from typing import Literal, NamedTuple, cast
from zoneinfo import ZoneInfo

from bot.durations import DAY, HOUR, WEEK
from bot.text.escaping import escaped, one_line
from bot.text.locales import ENGLISH, _, spoken
from bot.text.refusals import UserError
from bot.text.time_words import MONTHS, WEEKDAYS, in_the_morning, is_continental, translate, unreadable
from bot.text.time_zones import TypedZone

JUST_NOW_SECONDS = 60
"""A time that passed no longer ago than this, perhaps while it was being typed, is taken to mean now."""

WhichWeek = Literal["", "this", "next", "next_week"]


class ClockTime(NamedTuple):
    """This is a typed time of day, with any day that was named. With no day, it means the next such time."""

    clock: time
    day: date | None = None
    weekday: int | None = None
    days_ahead: int | None = None
    zone: str = ""
    """This is the IANA name of the zone that the typist named, or empty if they named none."""
    week: WhichWeek = ""
    """This is the word that came with the weekday, as in "next Friday"."""

    def in_zone(self, zone: tzinfo, now: float) -> int:
        """Return this time as Unix time, in the zone that the typist named or else in `zone`.

        The moment may have passed. Raises UserError if the words could mean two days there, or if a clock
        change skips or repeats the time.
        """
        zone = ZoneInfo(self.zone) if self.zone else zone
        for day in self.days(datetime.fromtimestamp(now, zone).date()):
            local = datetime.combine(day, self.clock, zone)
            before_change, after_change = (int(local.replace(fold=fold).timestamp()) for fold in (0, 1))
            ahead = {moment for moment in (before_change, after_change) if moment > now - JUST_NOW_SECONDS}
            if ahead:
                break
        if ahead and before_change > after_change:
            told = _("The clocks go forward that night, so there is no {clock}. Choose another time.")
        elif len(ahead) > 1:
            told = _("The clocks go back that night, so {clock} comes twice. Choose another time.")
        else:
            return after_change
        raise UserError(told.format(clock=f"{self.clock:%H:%M}"))

    def days(self, today: date) -> list[date]:
        """Return the dates that this time could fall on, or raise UserError if the day is ambiguous."""
        if self.day:
            return [self.day]
        if self.days_ahead is not None:
            return [today + timedelta(self.days_ahead)]
        if self.weekday is None:
            return [today, today + timedelta(1)]
        coming = (self.weekday - today.weekday()) % 7
        if not self.week:
            return [today + timedelta(coming), today + timedelta(coming + 7)]
        meant = sorted(today + timedelta(ahead) for ahead in self._readings(self.weekday, today.weekday()))
        if len(meant) > 1:
            told = _("Which day do you mean? Write `{first}` or `{second}`.")
            first, second = (f"{day} {self.clock:%H:%M}" for day in meant[:2])
            raise UserError(told.format(first=first, second=second))
        return meant

    def _readings(self, weekday: int, today: int) -> set[int]:
        """Return each number of days ahead that people could mean by words such as "next Friday"."""
        coming = (weekday - today) % 7
        in_next_week = 7 + weekday - today
        if self.week == "this":
            return {coming}
        if self.week == "next_week":  # For some people a week begins on Sunday.
            return {in_next_week, 7 + (weekday + 1) % 7 - (today + 1) % 7}
        return {1, 8} if coming == 1 else {coming or 7, in_next_week}


LONGEST_TIME = 100
"""A typed time may have at most this many characters."""
MOST_DAYS_AHEAD = 90

_SECONDS = {"weeks": WEEK, "days": DAY, "hours": HOUR, "minutes": 60, "seconds": 1}
# Only simple decimals match, since `1.30h` and `1,000m` are ambiguous.
_AMOUNT = r"(?:one|\d{1,6}(?:[.,](?:\d|25|50|75))?)"
_AND = r"(?: ?,)?(?: and)?(?: |$)"
_WAIT = re.compile(
    r"(?P<before>in |\+ ?)?"
    rf"(?:(?P<weeks>{_AMOUNT}) weeks{_AND})?"
    rf"(?:(?P<days>{_AMOUNT}) days{_AND})?"
    rf"(?:(?P<hours>{_AMOUNT}) (?P<unit>hours|h_in_full|h)(?: (?P<half>half)| (?P<past>[0-5]\d)$)?{_AND})?"
    rf"(?:(?P<minutes>{_AMOUNT}) minutes{_AND})?"
    rf"(?:(?P<seconds>{_AMOUNT}) seconds{_AND})?"
    r"(?P<after>later)?(?: ?[,.])?"
)

_MONTH = rf"(?P<month>{'|'.join(MONTHS)})\b(?: \.)?"
_WEEKDAY = rf"(?P<weekday>{'|'.join(WEEKDAYS)})\b(?: \.)?"
_NO_HOUR = r"(?! ?(?:[ap]m|oclock|h|h_in_full|of_\w+)\b)"
_DAY = rf"(?P<day>\d\d?)(?: th\b|(?![\d:]){_NO_HOUR})"
_YEAR = r"(?:(?: ?, ?| of | )(?P<year>\d{4}))?"
_NO_DAY = rf"(?!\..| th\b| month\b| (?:of )?(?:{'|'.join(MONTHS)})\b)"
_AT = r"(?P<at>at )?"
_HALF = r"(?: (?P<half>[ap]m))?"
_PARTS = [
    (kind, re.compile(rf"(?:{pattern})(?![\w:]|[.,/]\d)"))
    for kind, pattern in (
        ("date", r"(?:on )?(?P<year>\d{4})(?P<iso>[-/.])(?P<month>\d\d?)(?P=iso)(?P<day>\d\d?)(?P<t> t)?"),
        ("date", r"(?:(?P<year>\d{4}) year )?(?P<month>\d\d?) month (?P<day>\d\d?) th"),
        ("date", r"(?:on )?(?P<dotted>(?P<day>\d\d?)\.(?P<month>\d\d?)\.)(?P<year>\d{4})?"),
        ("date", r"on (?P<dotted>(?P<day>\d\d?)\.(?P<month>\d\d?))"),
        ("date", rf"(?:on )?{_DAY}\.? (?:of )?{_MONTH}{_YEAR}"),
        ("date", rf"(?:on )?{_MONTH} (?:on )?{_DAY}{_YEAR}"),
        ("date", r"(?:on )?(?P<day>\d\d?) th"),
        ("date", rf"on {_DAY}\.?"),
        ("weekday", rf"(?:on )?(?P<week>this|next|next_week) (?:on )?{_WEEKDAY}"),
        ("weekday", rf"(?:on )?{_WEEKDAY}(?: (?:of )?(?P<week>next_week|next))?"),
        ("ahead", r"(?P<near>today|tomorrow|after_tomorrow)"),
        ("ahead", r"in (?P<count>one|\d\d?) (?P<unit>days|weeks)"),
        ("ahead", r"(?P<count>one|\d\d?) (?P<unit>days|weeks) later"),
        ("clock", r"(?:at )?(?P<named>noon|midnight)"),
        (
            "clock",
            rf"{_AT}(?P<hour>\d\d?)(?P<mark>[:.])(?P<minute>\d\d)(?::(?P<second>\d\d)(?:\.\d+)?)?"
            rf"(?P<unit> (?:oclock|h_in_full|hours|h))?{_HALF}",
        ),
        (
            "clock",
            rf"{_AT}(?P<hour>\d\d?) (?:oclock|h_in_full|h)"
            rf"(?: (?P<minute>\d\d{_NO_DAY}|\d(?= minutes))(?: minutes)?| (?P<thirty>half))?{_HALF}",
        ),
        ("clock", r"(?:at )?(?P<hour>\d\d?) (?P<half>[ap]m)"),
        ("clock", r"at (?P<hour>\d\d?)(?: (?P<thirty>half))?"),
        ("clock", r"(?P<hour>\d\d?)(?: (?P<thirty>half))?(?= of_| today evening)"),
        ("clock", r"(?<=today evening )(?P<hour>\d\d?)"),
        ("date", r"(?P<bare>(?P<day>\d\d?))\.?"),
        ("period", r"(?:of_)?(?P<period>morning|afternoon|evening|night)"),
        ("offset", r"(?P<utc>utc ?)?(?P<sign>[-+])(?P<hours>\d\d?)(?::?(?P<minutes>00|30|45))?"),
        ("zone", r"(?:in |time )?(?P<name>zone|utc)(?: time| hours)?"),
    )
]
"""These are the patterns for each kind of part of a typed time. The first that matches is taken."""
_GAP = re.compile(r"(?<=[a-z]) - |[ ,]*(?:[.-]$)?")

_HOURS_IN = {
    "am": {0: 0, 12: 0} | {hour: hour for hour in range(1, 12)},
    "pm": {hour: hour % 12 + 12 for hour in range(1, 24)},
    "morning": {hour: hour for hour in range(12)},
    "afternoon": {hour: hour % 12 + 12 for hour in range(1, 24)},
    "evening": {hour: hour % 12 + 12 for hour in (*range(5, 12), *range(16, 24))},
    "night": {hour: hour % 12 + 12 for hour in (*range(7, 12), *range(18, 24))},
}
"""For each word such as "pm", this maps a typed hour to the hour of the day. Other hours are refused."""
_SMALL_HOURS = {"evening": (12, 24, 0, 1, 2), "night": (12, 24, 0, 1, 2, 3), "": (24,)}
"""These hours of an evening or a night are after its midnight. So is 24:00, which needs no such word."""

_Part = dict[str, str]
"""A part holds the named groups that its pattern matched."""


def read_time(typed: str, now: float) -> int | ClockTime:
    """Read a moment in Unix time, or a time of day that a zone turns into one. Raises UserError."""
    if len(typed) > LONGEST_TIME:
        raise UserError(_("Write the time in {count} characters or fewer.").format(count=LONGEST_TIME))
    text = one_line(unicodedata.normalize("NFKC", typed), LONGEST_TIME)
    if stamp := re.fullmatch(r"`?<t:([0-9]+)(?::[A-Za-z])?>`?|([0-9]{10})", text):
        return checked(int(stamp[1] or stamp[2]), now)
    words, zone = translate(text)
    if words == "now":
        return int(now)
    if number := re.fullmatch(r"(?:in )?(\d{1,3})", words):
        told = _("Is that minutes, or a time of day? Write `{number}m`, or a time such as `8pm`.")
        raise UserError(told.format(number=number[1]))
    try:
        if (seconds := _wait(words)) is not None:
            return checked(int(now + seconds), now)
        return _time_of_day(_parts(words), zone, now)
    except ValueError:
        raise unreadable(text) from None


def checked(moment: int, now: float) -> int:
    """Give a moment that is neither past nor too far ahead, or raise UserError."""
    if moment < now - JUST_NOW_SECONDS:
        raise UserError(_("That time has passed: <t:{time}:f>.").format(time=max(moment, 0)))
    if moment > now + MOST_DAYS_AHEAD * DAY:
        raise UserError(_("Choose a time within {count} days.").format(count=MOST_DAYS_AHEAD))
    return max(moment, int(now))


def _amount(words: str | None) -> float:
    return 1 if words == "one" else float((words or "0").replace(",", "."))


def _wait(words: str) -> float | None:
    """Read the words as a length of time in seconds, or return None if they are something else."""
    wait = _WAIT.fullmatch(words)
    if not wait or not any(wait[unit] for unit in _SECONDS) or words.endswith("and"):
        return None
    seconds = sum(_amount(wait[unit]) * length for unit, length in _SECONDS.items())
    seconds += 60 * (30 if wait["half"] else int(wait["past"] or 0))
    hours = wait["hours"] or ""
    after_days = wait["days"] or wait["weeks"]
    if is_continental() and after_days and wait["unit"] != "hours" and 12 < _amount(hours) < 24:
        return None  # In `dans 2 jours 20h`, the hours are those of the clock.
    if wait["before"] or wait["after"] or after_days or not hours:
        return seconds
    if re.fullmatch(r"\d{4}|0\d\d", hours):  # `2000 hrs` is how some people write 8pm.
        raise ValueError(hours)
    if wait["unit"] == "hours" or _amount(hours) > 24:
        return seconds
    if re.fullmatch(r"\d+\.\d\d", hours) and is_continental():
        return None
    if not hours.isdigit():
        return seconds
    looks_like_a_clock = int(hours) > 12 or re.fullmatch(r"0\d", hours)
    if is_continental() and looks_like_a_clock and wait["unit"] == "h" and not wait["minutes"]:
        return None
    if is_continental() or (wait["past"] and wait["unit"] == "h" and (looks_like_a_clock or int(hours) > 5)):
        minutes = int(seconds // 60)
        asked = _("Is that a wait, or a time of day? Write `{minutes}m` or `{clock}`.")
        raise UserError(asked.format(minutes=minutes, clock=f"{minutes // 60:02}:{minutes % 60:02}"))
    return seconds


def _parts(words: str) -> dict[str, _Part]:
    """Split the words into one part of each kind, with nothing left over."""
    parts: dict[str, _Part] = {}
    at, previous = len(words) - len(words.lstrip(" ,")), ""
    while at < len(words):
        kind, found = next(((k, m) for k, pattern in _PARTS if (m := pattern.match(words, at))), ("", None))
        part = {name: text for name, text in found.groupdict().items() if text} if found else {}
        if not found or kind in parts or not _may_follow(kind, part, previous, parts):
            if re.search(r"\d/\d", words):
                raise UserError(_("Which number is the month? Write the date as `4 March` or `2027-03-04`."))
            if re.search(r"(?:\d|[ap]m|h|oclock) ?- ?\d", re.sub(r"\d{4}-\d+-\d+|utc ?-", "", words)):
                raise UserError(
                    _("Give one start, such as `8pm`. Write a date as `4 March`, and an offset as `UTC-5`.")
                )
            raise ValueError(words)
        parts[kind], previous = part, kind
        gap = _GAP.match(words, found.end())
        at = gap.end() if gap else found.end()
    return parts


def _may_follow(kind: str, part: _Part, previous: str, parts: dict[str, _Part]) -> bool:
    """Return whether an ambiguous part, such as a bare number, is in a position that makes it clear."""
    if "bare" in part:
        return previous == "weekday"
    if "dotted" in part:
        return is_continental()
    if kind != "offset" or "utc" in part:
        return True
    if previous != "clock" or len(part["hours"]) < 2:
        return False
    # After a time, a minus sign and a number end a range, except in a time that a program wrote.
    return part["sign"] == "+" or "t" in parts.get("date", {}) or "second" in parts["clock"]


def _time_of_day(parts: dict[str, _Part], zone: TypedZone | None, now: float) -> int | ClockTime:
    has_day = bool(parts.keys() & {"date", "weekday", "ahead"})
    if "clock" not in parts and has_day:
        raise UserError(_("At what time on that day? Add one, such as `8pm` or `20:00`."))
    two_days = "ahead" in parts and parts.keys() & {"date", "weekday"}
    if "clock" not in parts or two_days or parts.keys() >= {"zone", "offset"}:
        raise ValueError(parts)
    clock, after_midnight = _clock(parts)
    read = _on_its_day(clock, parts, now)
    if after_midnight and has_day:
        if read.days_ahead != 0:
            told = _("Which day is that, after midnight? Name the new day, as in `Saturday 00:30`.")
            raise UserError(told)
        read = ClockTime(clock)
    if "offset" in parts:
        return checked(read.in_zone(_offset(parts["offset"]), now), now)
    if "zone" in parts:
        read = read._replace(zone=zone.name if zone else "UTC")
        moment = checked(read.in_zone(UTC, now), now)
        if zone:
            _check_season(zone, moment)
        return read
    # These refusals need no zone, so nobody is asked for one first.
    day = read.days(datetime.fromtimestamp(now, UTC).date())[0]
    roughly = int(datetime.combine(day, clock, UTC).timestamp())
    if not now - 2 * DAY < roughly < now + (MOST_DAYS_AHEAD + 2) * DAY:
        checked(roughly, now)
    return read


def _clock(parts: dict[str, _Part]) -> tuple[time, bool]:
    """Return the time of day, and whether it is after the named day's midnight, as in "1 at night"."""
    part, period = parts["clock"], parts.get("period", {}).get("period", "")
    if "named" in part:
        part = {"hour": "12", "half": "pm"} if part["named"] == "noon" else {"hour": "24"}
    hour, half = int(part["hour"]), part.get("half")
    minute, second = 30 if "thirty" in part else int(part.get("minute", 0)), int(part.get("second", 0))
    if part.get("mark") == "." and not (part.keys() & {"at", "unit", "half"} or "date" in parts):
        smaller, larger = sorted((hour, minute))
        if 0 < smaller <= 12 and larger <= 31:
            told = _("Is that a date, or a time of day? Write a date as `4 March`, and a time as `20:00`.")
            raise UserError(told)
    if half:
        if hour not in _HOURS_IN[half]:
            raise ValueError(part)
        hour = _HOURS_IN[half][hour]
        after_midnight = period in ("evening", "night") and hour < 6
        if period and not after_midnight and _HOURS_IN[period].get(hour) != hour:
            raise ValueError(part)
        return time(hour, minute, second), after_midnight
    if hour in _SMALL_HOURS.get(period, ()):
        return time(hour % 12, minute, second), True
    if hour in _HOURS_IN.get(period, {}):
        return time(_HOURS_IN[period][hour], minute, second), False
    has_24_hours = len(part["hour"]) == 2 and (hour < 10 or "iso" in parts.get("date", {}))
    if 0 < hour < 12 and (period or not has_24_hours):
        raise _morning_or_evening(time(hour, minute))
    if period:
        raise ValueError(part)
    return time(hour, minute, second), False


def _morning_or_evening(clock: time) -> UserError:
    twelve_hours = f"{clock.hour}:{clock:%M}"
    if spoken() == ENGLISH:
        early, late = f"{twelve_hours}am", f"{twelve_hours}pm"
    else:
        early = f"{clock:%H:%M}" if clock.hour < 10 else in_the_morning(twelve_hours)
        late = f"{clock.hour + 12}:{clock:%M}"
    told = _("Is that in the morning or the evening? Write `{morning}` or `{evening}`.")
    return UserError(told.format(morning=early, evening=late))


def _on_its_day(clock: time, parts: dict[str, _Part], now: float) -> ClockTime:
    if ahead := parts.get("ahead"):
        if "near" in ahead:
            return ClockTime(clock, days_ahead=("today", "tomorrow", "after_tomorrow").index(ahead["near"]))
        return ClockTime(clock, days_ahead=int(_amount(ahead["count"])) * _SECONDS[ahead["unit"]] // DAY)
    named = parts.get("weekday", {})
    weekday = WEEKDAYS.index(named["weekday"]) if named else None
    if "date" not in parts:
        return ClockTime(clock, weekday=weekday, week=cast(WhichWeek, named.get("week", "")))
    day = _date(parts["date"], now)
    if weekday not in (None, day.weekday()):
        told = _("{date} is not on that day of the week. Give the date or the weekday alone.")
        raise UserError(told.format(date=day))
    return ClockTime(clock, day)


def _date(part: _Part, now: float) -> date:
    """Return the date that was typed. If the year or the month is missing, take the next date that fits."""
    earliest = datetime.fromtimestamp(now, UTC).date() - timedelta(1)  # It is still yesterday somewhere.
    day = int(part["day"])
    if name := part.get("month"):
        month = int(name) if name.isdigit() else MONTHS.index(name) + 1
    else:
        month = earliest.month if day >= earliest.day else earliest.month % 12 + 1
    has_passed = (month, day) < (earliest.month, earliest.day)
    return date(int(part.get("year", earliest.year + 1 if has_passed else earliest.year)), month, day)


def _offset(part: _Part) -> timezone:
    ahead = timedelta(hours=int(part["hours"]), minutes=int(part.get("minutes", 0)))
    if ahead > timedelta(hours=14 if part["sign"] == "+" else 12):
        raise ValueError(ahead)
    return timezone(ahead if part["sign"] == "+" else -ahead)


def _check_season(zone: TypedZone, moment: int) -> None:
    """Refuse a name such as EST in summer, when some mean New York's clocks by it and some an hour later."""
    offset = datetime.fromtimestamp(moment, ZoneInfo(zone.name)).utcoffset()
    if zone.offset_hours is not None and offset != timedelta(hours=zone.offset_hours):
        told = _("“{typed}” is not in use on that day. Write `{zone}` for the local time, or `{offset}`.")
        offset_name = f"UTC{zone.offset_hours:+}"
        raise UserError(told.format(typed=escaped(zone.typed), zone=zone.name, offset=offset_name))
