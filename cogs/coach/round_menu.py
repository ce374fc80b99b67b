"""Choosing which round of a match to review."""

from collections.abc import Mapping

from bot.text.locales import _
from bot.text.phrases import dotted, lines
from cogs.coach import ids
from cogs.core.components import MOST_OPTIONS, Colour, Component, Option, Screen, panel, select, text


def round_menu(match_id: int, places: Mapping[int, int], shown: int = 0) -> Component | None:
    """`places` are the player's, from 0, by round. A long match offers the rounds about the one `shown`."""
    numbers = sorted(places, key=lambda number: abs(number - shown) if shown else -number)[:MOST_OPTIONS]
    options = [
        Option(
            dotted(_("Round {number}").format(number=number), _("#{place}").format(place=places[number] + 1)),
            f"{match_id} {number}",
            chosen=number == shown,
        )
        for number in sorted(numbers)
    ]
    return select(ids.pick_review(), _("Round"), options) if len(places) > 1 else None


def rounds_screen(match_id: int, places: Mapping[int, int]) -> Screen:
    told = lines(f"### {_('Review')}", _("Which round should the coach go over?"))
    return panel(Colour.FELT, text(told), round_menu(match_id, places))
