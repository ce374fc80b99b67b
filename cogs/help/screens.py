"""How to play, and every command."""

from bot.text.locales import _
from bot.text.phrases import lines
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
    tutorial = button(_("Tutorial (2 minutes)"), ids.lesson(0), Style.BLUE)
    return panel(Colour.FELT, text(told), row(tutorial, button(_("Commands"), ids.help_commands())))


def commands_screen() -> Screen:
    commands = lines(
        "### " + _("At a table"),
        _("`/president hand` opens your hand, and `table` brings the table to the bottom."),
        _("`/president play 10s 10h` and `pass` are for those who would rather type."),
        _("`/president rules` explains the rules in force. `leave` and `stop` end your game, or everyone's."),
        _("`/president games` lists your tables. `settings` has automatic passing, reminders and more."),
        "### " + _("In this server"),
        _("`/president leaderboard` ranks the players, `stats` shows yours, and `history` replays rounds."),
        _("`/president decrees` shows the rules of the house. Managers edit those, and `server`."),
        _("`/president privacy` says what is stored about you, and forgets you if you ask."),
    )
    return panel(Colour.FELT, text(commands), row(button(_("Back"), ids.help_home())))
