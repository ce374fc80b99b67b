"""This module picks the highlights of a match that get an award on its podium, and puts them into words."""

from bot.boards.highlights import Highlight, Story
from bot.tables.views import TableView
from bot.text.locales import _, ngettext
from bot.text.render_options import RenderOptions

MOST_AWARDS = 3


def awarded(table: TableView) -> list[Highlight]:
    """Pick the awards. Everyone who has a highlight gets one before anyone gets a second."""
    placed = {player.number: player for player, may_win in table.standings if may_win}
    eligible = [
        each
        for each in table.awards.highlights
        if each.player in placed and (not each.story.teases or placed[each.player].may_be_teased)
    ]
    owners = [each.player for each in eligible]
    shared_out = sorted(range(len(eligible)), key=lambda index: owners[:index].count(owners[index]))
    return [eligible[index] for index in sorted(shared_out[:MOST_AWARDS])]


def award_lines(table: TableView, render: RenderOptions) -> list[str]:
    told = []
    for story, number, figure in awarded(table):
        icon, award, deed = award_wording(story, figure)
        deed = deed.format(name=render.name(table.player(number)), count=figure)
        told.append(f"{render.icon(icon)} **{award}**\n-# {deed}")
    return told


def award_wording(story: Story, count: int) -> tuple[str, str, str]:
    """Return an award's icon, its name, and the sentence that says what earned it."""
    match story:
        case Story.COMEBACK:
            deed = ngettext("{name} overtook {count} player.", "{name} overtook {count} players.", count)
            return "🚀", _("Biggest comeback"), deed
        case Story.REIGN:
            deed = ngettext(
                "{name} won {count} round in a row.", "{name} won {count} rounds in a row.", count
            )
            return "👑", _("Longest reign"), deed
        case Story.RISE:
            return "🪜", _("Social climber"), _("{name} went from last to first.")
        case Story.FALL:
            return "🍌", _("Hardest fall"), _("{name} went from first to last.")
        case Story.REVOLUTIONS:
            deed = ngettext(
                "{name} started {count} revolution.", "{name} started {count} revolutions.", count
            )
            return "🔥", _("Troublemaker"), deed
        case Story.SLUMP:
            deed = ngettext(
                "{name} came last {count} round in a row.", "{name} came last {count} rounds in a row.", count
            )
            return "🧽", _("Employee of the month"), deed
        case Story.RUNNER_UP:
            deed = ngettext(
                "{name} came second {count} time, and never first.",
                "{name} came second {count} times, and never first.",
                count,
            )
            return "🤏", _("So close"), deed
