"""This module puts the daily deal's dates, places and streaks into words."""

from datetime import date

from babel.dates import format_skeleton

from bot.servers.calendar import TurnOfDay
from bot.text.locales import N_, _, ngettext, spoken

# Translators: a finishing place, as short as can be.
_PLACES = (N_("1st"), N_("2nd"), N_("3rd"), N_("4th"))


def day_name(day: int) -> str:
    """Write a day as a plain date.

    A Discord timestamp is not used, since it would shift to each reader's zone.
    """
    return format_skeleton("MMMEd", date.fromordinal(day), locale=spoken())


def round_name(number: int) -> str:
    return _("Round {number}").format(number=number)


def place_name(place: int) -> str:
    return _(_PLACES[place])


def against_par(place: int, par: int | None) -> str:
    """Return a coloured square that shows whether a place beat par.

    It reveals no card, so it can be shared.
    """
    return "⬜" if par is None else "🟩" if place < par else "🟨" if place == par else "🟥"


def streak_text(days: int) -> str:
    told = ngettext("🔥 {count} day in a row", "🔥 {count} days in a row", days)
    return told.format(count=days) if days else ""


def turn_text(turn: TurnOfDay) -> str:
    return f"{turn.hour:02}:00 {zone_name(turn.zone)}"


def zone_name(zone: str) -> str:
    return zone.replace("_", " ")
