"""This module holds the words for the ladder's rungs, which several features show."""

from bot.tables.ladder import Climb, character_of
from bot.text.computers import nickname
from bot.text.locales import N_, _
from bot.text.render_options import RenderOptions
from engine.players.rungs import RUNGS

# Translators: each introduces a computer on the ladder, weakest first. Write it afresh, and keep it short.
_INTRODUCTIONS = (
    N_("Has just learned the rules, and plays whichever card looks nicest."),
    N_("Knows what to do, when not gazing out of the window."),
    N_("Has a system. The system is mostly luck."),
    N_("Attacks early, and hopes that the cards hold out."),
    N_("Keeps a tidy hand, and drops only the odd tray."),
    N_("Counts every card, and now and then miscounts."),
    N_("Has played for sixty years. Do not trust the biscuits."),
    N_("Guesses your hand and thinks ahead. No computer here plays better."),
)


def rung_name(rung: int) -> str:
    """Name a rung's character without its face, for a button or a menu."""
    return nickname(character_of(rung))


def rung_text(rung: int) -> str:
    return _("rung {number} of {count}").format(number=rung, count=len(RUNGS))


def introduction(rung: int) -> str:
    return _(_INTRODUCTIONS[rung - 1])


def ladder_line(climb: Climb, render: RenderOptions) -> str:
    """Say how far someone has climbed, if they have begun."""
    if not climb.has_begun:
        return ""
    if climb.beaten == len(RUNGS):
        return _("Ladder: **all {count} rungs beaten**").format(count=len(RUNGS))
    return _("Ladder: rung **{number}** of {count} · {name}").format(
        number=climb.highest_open, count=len(RUNGS), name=render.computer(character_of(climb.highest_open))
    )
