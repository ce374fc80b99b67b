"""The rules in force, and help."""

from itertools import groupby

from cogs.locales import _
from cogs.screens.kit import Colour, Component, Screen, button, pages, panel, press_id, row, text
from cogs.words.look import Look
from cogs.words.phrases import lines, small
from cogs.words.rule_texts import GROUP_NAMES
from cogs.words.rules import card_order, in_force, rule_line
from engine.options import Options
from engine.rules import CATALOGUE


def rules_screen(
    title: str, options: Options, reversed_order: bool, page: int, look: Look, extra: Component | None = None
) -> Screen:
    told = [
        f"### {title}",
        _(
            "The leader plays one card, or a set of one rank. In turn, each player passes or plays as many "
            "cards of a stronger rank. When the others have all passed, the pile clears and its owner leads. "
            "The sooner you empty your hand, the better your place."
        ),
        f"**{card_order(options, reversed_order)}**",
    ]
    for group, keys in groupby(in_force(options), key=lambda key: CATALOGUE[key].group):
        told.append(
            lines(small(_(GROUP_NAMES[group])), *(rule_line(key, options[key], look) for key in keys))
        )
    book = pages(told)
    page %= len(book)
    more = button(_("More"), press_id("rule_page", page + 1)) if len(book) > 1 else None
    return panel(Colour.FELT, text(book[page]), row(more, extra))


def help_screen() -> Screen:
    told = lines(
        "### " + _("President and Daifugo"),
        _("Be the first to get rid of your cards. Beat the last play with as many stronger cards, or pass."),
        _("1. `/president start` opens a table. Friends press **Join**, or you press **Add computer**."),
        _("2. Press **Deal**. Your hand appears in a message that only you can see."),
        _("3. On your turn, tap a green button to play it."),
    )
    commands = lines(
        small(_("At a table")),
        _("`/president hand` opens your hand, and `table` brings the table to the bottom."),
        _("`/president play 10s 10h` and `pass` are for those who would rather type."),
        _("`/president rules` explains the rules in force. `leave` and `stop` end your game, or everyone's."),
        small(_("In this server")),
        _("`/president leaderboard` ranks the players, and `decrees` shows the rules of the house."),
    )
    return panel(Colour.FELT, text(told), text(commands))
