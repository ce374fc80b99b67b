"""This module draws the button and the screen that ask for a server's time zone."""

from datetime import datetime

from babel.dates import get_timezone_location

from bot.servers.calendar import zone_named
from bot.text.locales import _, spoken
from bot.text.phrases import lines, small
from cogs.core import shared_ids
from cogs.core.components import Colour, Component, Option, Screen, button, panel, row, select, text

_COMMON_ZONES = (
    *("America/Los_Angeles", "America/Denver", "America/Mexico_City", "America/Chicago", "America/Bogota"),
    *("America/New_York", "America/Toronto", "America/Sao_Paulo", "America/Argentina/Buenos_Aires", "UTC"),
    *("Europe/London", "Europe/Lisbon", "Europe/Madrid", "Europe/Paris", "Europe/Berlin", "Europe/Athens"),
    *("Europe/Moscow", "Asia/Kolkata", "Asia/Singapore", "Asia/Manila", "Asia/Tokyo", "Australia/Sydney"),
    "Pacific/Auckland",
)


def city_of(zone: str) -> str:
    return get_timezone_location(zone, spoken(), return_city=True) if "/" in zone else zone


def zone_button(zone: str, then: str) -> Component:
    """Build a button that asks for the time zone, and then returns to the screen whose id is `then`."""
    label = _("Time zone: {city}").format(city=city_of(zone)) if zone else _("Time zone…")
    return button(label, shared_ids.time_zone(then.replace(":", ".")))


def zone_screen(chosen: str, then: str, back: str, now: float) -> Screen:
    """Draw a menu of cities with their current times, which people know better than names of zones."""
    cities = [
        Option(city_of(zone), zone, f"{datetime.fromtimestamp(now, zone_named(zone)):%H:%M}", zone == chosen)
        for zone in dict.fromkeys(filter(None, (*_COMMON_ZONES, chosen)))
    ]
    wording = lines(
        f"### {_('Which time zone is this server in?')}",
        small(_("Start times, weekly tournaments, seasons and the daily deal all follow it.")),
    )
    then = then.replace(":", ".")
    return panel(
        Colour.TURN,
        text(wording),
        select(shared_ids.pick_time_zone(then), _("Choose a city"), cities),
        row(button(_("Another city…"), shared_ids.type_time_zone(then)), button(_("Back"), back)),
    )
