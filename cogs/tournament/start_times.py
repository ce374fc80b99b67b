"""When a tournament starts, and asking which zone a typed time is in."""

from collections.abc import Callable, Iterable
from datetime import datetime, timedelta, timezone

import discord

from bot.text.escaping import unescaped
from bot.text.locales import _
from bot.text.phrases import lines, small
from bot.text.typed_times import ClockTime, checked
from cogs.core.components import Colour, Option, Screen, panel, select, text, uninked
from cogs.core.context import Context

SHORTEST_SIGN_UP_SECONDS = 120
"""Even a start that is now must leave time to sign up."""
_TITLE = "### "
_WEST = sorted((*range(-11, 0), -9.5, -3.5, -2.5))
_EAST = sorted((*range(15), 3.5, 4.5, 5.5, 5.75, 6.5, 8.75, 9.5, 10.5, 12.75, 13.75))


def start_at(moment: int) -> int:
    now = discord.utils.utcnow().timestamp()
    return max(checked(moment, now), int(now) + SHORTEST_SIGN_UP_SECONDS)


def zone_screen(id_of: Callable[[int], str], typed: ClockTime, now: float, name: str = "") -> Screen:
    """People know their clock better than their offset. Each choice holds the moment that it would mean."""

    def clocks(offsets: Iterable[float]) -> list[Option]:
        zones = (timezone(timedelta(hours=hours)) for hours in offsets)
        return [
            Option(
                f"{datetime.fromtimestamp(now, zone):%H:%M}", f"{typed.in_zone(zone, now)} {zone}", str(zone)
            )
            for zone in zones
        ]

    told = lines(
        name and _TITLE + name,
        _("**What time is it now where you are?**"),
        small(_("Discord does not tell me whose {clock} you mean.").format(clock=f"{typed.clock:%H:%M}")),
    )
    return panel(
        Colour.TURN,
        text(told),
        select(id_of(0), _("The Americas"), clocks(_WEST)),
        select(id_of(1), _("Europe, Africa, Asia, Oceania"), clocks(_EAST)),
    )


def picked_start(ctx: Context) -> int:
    return start_at(int(ctx.values[0].split()[0]))


def name_asked_about(ctx: Context) -> str:
    """The name on the `zone_screen` that was answered. It would not fit in a `custom_id`."""
    message = ctx.interaction.message
    box = message.components[0] if message else None
    first = box.children[0] if isinstance(box, discord.components.Container) else None
    title = first.content.partition("\n")[0] if isinstance(first, discord.TextDisplay) else ""
    return unescaped(uninked(title.removeprefix(_TITLE))) if title.startswith(_TITLE) else ""
