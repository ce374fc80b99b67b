"""This module finds a time zone from a name or a city that someone types."""

import difflib
import re
import unicodedata
from functools import cache
from typing import NamedTuple
from zoneinfo import available_timezones

from babel import Locale

from bot.text.escaping import escaped
from bot.text.locales import _, spoken
from bot.text.refusals import UserError

_OF_A_CITY = re.compile("(Africa|America|Antarctica|Arctic|Asia|Atlantic|Australia|Europe|Indian|Pacific)/")
_LONGEST_INITIALS = 4
_SHORT_NAMES: dict[str, dict[str, int | None]] = {
    "America/New_York": {"et": None, "est": -5, "edt": -4},
    "America/Chicago": {"ct": None, "cdt": -5},
    "America/Denver": {"mt": None, "mdt": -6},
    "America/Los_Angeles": {"pt": None, "pst": -8, "pdt": -7},
    "America/Sao_Paulo": {"brt": -3, "brasilia": None},
    "Europe/London": {"bst": 1, "uk": None},
    "Europe/Paris": {"cet": 1, "cest": 2},
    "Europe/Berlin": {"mez": 1, "mesz": 2},
    "Asia/Tokyo": {"jst": 9, "日本": None},
    "Asia/Seoul": {"kst": 9},
    "Australia/Sydney": {"aedt": 11},
    "Pacific/Auckland": {"nzst": 12, "nzdt": 13},
}
"""This lists each zone's short names, with the UTC offset that a name implies, if any.

Names that several zones share, such as CST and IST, are left out.
"""
_DOUBTFUL_CITIES = re.compile(
    r"Antarctica/.*|America/(Argentina/(?!Buenos)|Indiana/|Kentucky/|North_Dakota/).*"
    r"|.*/(Christmas|Easter|Wake|Midway|Reunion|Resolute|Oral|Nome|Cordoba|Merida|Jersey|Norfolk|Stanley)"
    r"|Australia/(North|South|West|Victoria|ACT)"
)
"""These zones are not found by city alone, since it is also an everyday word or a better known place."""


class TypedZone(NamedTuple):
    """This is a time zone that someone typed beside a time of day."""

    name: str
    """This is the zone's IANA name, such as `Europe/Paris`."""
    typed: str
    offset_hours: int | None = None
    """This is the UTC offset that a name such as EST implies, which is wrong for half of the year."""


def find_zone(typed: str) -> str:
    """Find a time zone by its IANA name or its city.

    Offsets and names such as EST are refused, because they do not follow clock changes.
    """
    wanted, zones = _plain(typed), _zones(spoken())
    if wanted in zones:
        return zones[wanted]
    close = difflib.get_close_matches(wanted, zones, 1, 0.8) if len(wanted) > _LONGEST_INITIALS else []
    if close:
        told = _("I know no time zone called “{typed}”. Did you mean `{zone}`?")
    else:
        told = _("I know no time zone called “{typed}”. Type its main city, such as `London` or `New York`.")
    raise UserError(told.format(typed=escaped(typed, 64), zone=zones[close[0]] if close else ""))


def typed_zone(typed: str) -> TypedZone | None:
    """Return the zone that this text clearly names, by IANA name, city or a short name such as CET."""
    wanted = _plain(typed)
    if typed != typed.strip():
        return None
    for name, offsets in _SHORT_NAMES.items():
        if wanted in offsets:
            return TypedZone(name, typed, offsets[wanted])
    found = _zones(spoken()).get(wanted)
    if not found or ("/" not in wanted and _DOUBTFUL_CITIES.fullmatch(found)):
        return None
    return TypedZone(found, typed)


def _plain(name: str) -> str:
    letters = (sign for sign in unicodedata.normalize("NFKD", name) if not unicodedata.combining(sign))
    return "_".join("".join(letters).casefold().split())


@cache
def _zones(language: str) -> dict[str, str]:
    names = sorted(filter(_OF_A_CITY.match, available_timezones()), reverse=True)
    cities = {name.rpartition("/")[2].casefold(): name for name in names}
    local = Locale.parse(language).time_zones
    own = {_plain(local[name]["city"]): name for name in names if "city" in local.get(name, {})}
    return {"utc": "UTC", **own, **cities, **{name.casefold(): name for name in names}}
