"""A player's own choices."""

from dataclasses import asdict
from functools import partial

from bot.model.people import Preferences
from bot.text.locales import N_, _
from bot.text.phrases import lines, small
from cogs.account import ids
from cogs.core.components import Colour, Screen, beside, panel, switch, text

_CHOICES = {
    "auto_pass": (
        N_("Automatic passing"),
        N_("Pass for me when I cannot play, after a delay like a person's."),
    ),
    "mentions": (N_("Mentions"), N_("Mention me once when the table is waiting for me.")),
    "text_cards": (N_("Text cards"), N_("Write my cards as text and not as pictures, for screen readers.")),
}


def settings_screen(preferences: Preferences) -> Screen:
    chosen = asdict(preferences)
    return panel(
        Colour.QUIET,
        text(lines(f"### {_('Your settings')}", small(_("They follow you to every server.")))),
        *(
            beside(lines(f"**{_(name)}**", small(_(about))), switch(partial(ids.prefer, key), chosen[key]))
            for key, (name, about) in _CHOICES.items()
        ),
    )
