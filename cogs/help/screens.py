"""How to play, and every command."""

from bot.text.locales import _
from bot.text.phrases import lines, small
from cogs.core.components import Colour, Screen, Style, button, panel, row, text
from cogs.help import ids


def help_screen() -> Screen:
    told = lines(
        "### " + _("President and Daifugo"),
        _("Be the first to get rid of your cards. Beat the last play with as many stronger cards, or pass."),
        _("1. `/president start` opens a table. Friends press **Join**, or you press **Add computer**."),
        _("2. Press **Deal**. Your hand appears in a message that only you can see."),
        _("3. On your turn, tap a green button to play it."),
    )
    alone = _("Alone? `/president practice` deals at once, in private and with no clock.")
    coach = _("**Review**, after a round, shows where it turned.")
    tutorial = button(_("Tutorial (2 minutes)"), ids.lesson(0), Style.BLUE)
    return panel(
        Colour.FELT,
        text(told),
        text(lines(alone, coach)),
        row(tutorial, button(_("Commands"), ids.help_commands())),
    )


def commands_screen() -> Screen:
    commands = lines(
        "### " + _("At a table"),
        _("`hand` opens your hand"),
        _("`table` brings the table down"),
        _("`play 10s 10h` or `pass` moves"),
        _("`rules` explains this game"),
        _("`leave` gives up your seat"),
        _("`stop` ends the match"),
        "### " + _("In this server"),
        _("`daily` has today's three deals"),
        _("`practice` is a private game"),
        _("`games` lists your tables"),
        _("`tournament` runs a game night"),
        _("`leaderboard` ranks everyone"),
        _("`stats` shows your record"),
        _("`history` replays rounds"),
        _("`decrees` has the house rules"),
        _("`settings` has your options"),
        _("`privacy` shows or erases data"),
        _("`moderate` is for moderators"),
        _("`server` is for managers"),
        small(_("Type `/president` before each.")),
    )
    return panel(Colour.FELT, text(commands), row(button(_("Back"), ids.help_home())))
