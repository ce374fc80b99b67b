"""A player's own choices."""

from dataclasses import asdict

from bot.storage.people import Preferences
from cogs.locales import N_, _
from cogs.screens.kit import Colour, Screen, Style, beside, button, panel, press_id, row, switch, text
from cogs.words.phrases import lines, small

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
            beside(lines(f"**{_(name)}**", small(_(about))), switch(press_id("prefer", key), chosen[key]))
            for key, (name, about) in _CHOICES.items()
        ),
    )


def privacy_screen(policy_url: str | None) -> Screen:
    policy = (
        _("The full policy, and how to report a problem: {url}").format(url=policy_url) if policy_url else ""
    )
    told = lines(
        f"### {_('Your data')}",
        _("Once you play or change a setting, this bot stores:"),
        _("- your Discord id, and your name in each server where you did"),
        _("- your rounds (cards, moves and places), and the ratings and achievements that come of them"),
        _("- your own settings, and any changes that you made to a server's"),
        "\n"
        + _("It never reads or stores chat. A server's data is deleted 30 days after it removes the bot."),
        policy or _("To report a problem, ask a manager of this server who hosts the bot."),
    )
    buttons = (
        button(_("Download mine"), press_id("download_mine")),
        button(_("Forget me"), press_id("ask_to_forget")),
    )
    return panel(Colour.QUIET, text(told), row(*buttons))


def forget_screen() -> Screen:
    told = _(
        "This removes your id, name, ratings, stats and settings in **every** server, and takes you out "
        "of any match. Your seats in old rounds stay, with no name. It cannot be undone."
    )
    confirm = button(_("Yes, forget me"), press_id("forget_me"), Style.RED)
    return panel(Colour.REVOLUTION, text(told), row(confirm, button(_("Back"), press_id("privacy"))))
