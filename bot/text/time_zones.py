"""Finding a named time zone from what a manager types."""

import difflib
import re
import unicodedata
from functools import cache
from zoneinfo import available_timezones

from bot.text.escaping import escaped
from bot.text.locales import _
from bot.text.refusals import UserError

_OF_A_CITY = re.compile("(Africa|America|Antarctica|Arctic|Asia|Atlantic|Australia|Europe|Indian|Pacific)/")
_LONGEST_INITIALS = 4


def find_zone(typed: str) -> str:
    """By its whole name or its city. Offsets and names such as EST are refused: they miss clock changes."""
    letters = (sign for sign in unicodedata.normalize("NFKD", typed) if not unicodedata.combining(sign))
    wanted, zones = "_".join("".join(letters).casefold().split()), _zones()
    if wanted in zones:
        return zones[wanted]
    close = difflib.get_close_matches(wanted, zones, 1, 0.8) if len(wanted) > _LONGEST_INITIALS else []
    if close:
        told = _("I know no time zone called “{typed}”. Did you mean `{zone}`?")
    else:
        told = _("I know no time zone called “{typed}”. Type its main city, such as `London` or `New York`.")
    raise UserError(told.format(typed=escaped(typed, 64), zone=zones[close[0]] if close else ""))


@cache
def _zones() -> dict[str, str]:
    names = sorted(filter(_OF_A_CITY.match, available_timezones()), reverse=True)
    cities = {name.rpartition("/")[2].casefold(): name for name in names}
    return {"utc": "UTC", **cities, **{name.casefold(): name for name in names}}
