"""The list of past matches."""

from bot.model.history import HistoryPage
from bot.text.locales import _
from bot.text.past_matches import match_summary
from bot.text.phrases import lines
from bot.text.render_options import RenderOptions
from cogs.core import shared_ids
from cogs.core.components import Colour, Screen, beside, button, panel, row, text
from cogs.history import ids


def history_screen(page: HistoryPage, render: RenderOptions, moderator: bool = False) -> Screen:
    items = [
        beside(
            match_summary(match, page.players[match.id], render),
            button(_("Replay"), ids.replay(match.id, 1, 0, "open")),
        )
        for match in page.matches
    ]
    empty = _("No round has been finished in a channel that you can see. `/president start` opens a table.")
    return panel(
        Colour.FELT,
        text(lines(f"### {_('Recent matches')}", "" if items else empty)),
        *items,
        row(
            button(_("Newer"), ids.history_page(page.newer)) if page.newer else None,
            button(_("Older"), ids.history_page(page.older)) if page.older else None,
            button(_("Void a match"), shared_ids.moderate_matches(0, page.matches[0].id))
            if moderator and items
            else None,
        ),
    )
