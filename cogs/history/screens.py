"""The lists of past matches and tournaments."""

from collections.abc import Sequence

from bot.model.history import PAGE, HistoryPage
from bot.storage.tournaments import PastTournament
from bot.text.locales import _, ngettext
from bot.text.past_matches import match_summary
from bot.text.phrases import dotted, lines, small
from bot.text.render_options import RenderOptions
from bot.text.tournaments import LONGEST_NAME, format_name
from bot.tournaments.states import Format
from cogs.core import shared_ids
from cogs.core.components import Colour, Screen, beside, button, panel, row, text
from cogs.history import ids


def history_screen(
    page: HistoryPage, has_tournaments: bool, render: RenderOptions, moderator: bool = False
) -> Screen:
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
            button(_("Tournaments"), ids.past_tournaments(0)) if has_tournaments else None,
            button(_("Void a match"), shared_ids.moderate_matches(0, page.matches[0].id))
            if moderator and items
            else None,
        ),
    )


def tournaments_screen(past: Sequence[PastTournament], page: int, render: RenderOptions) -> Screen:
    """`past` holds one more than a page, if there are more."""
    return panel(
        Colour.GOLD,
        text(f"### {_('Past tournaments')}"),
        *(
            beside(_tournament(each, render), button(_("Standings"), shared_ids.past_standings(each.id)))
            for each in past[:PAGE]
        ),
        row(
            button(_("Newer"), ids.past_tournaments(page - 1)) if page else None,
            button(_("Older"), ids.past_tournaments(page + 1)) if len(past) > PAGE else None,
            button(_("Matches"), ids.history_page(0)),
        ),
    )


def _tournament(past: PastTournament, render: RenderOptions) -> str:
    kind = format_name(Format(past.format))
    players = ngettext("{count} player", "{count} players", past.entrants).format(count=past.entrants)
    won = _("{name} won").format(name=render.text(past.champion or "", 32, _("Someone")))
    return lines(
        f"**{render.text(past.name, 2 * LONGEST_NAME, kind)}**",
        _("No winner") if past.champion is None else f"{render.icon('🏆')} {won}",
        small(dotted(kind, players, f"<t:{past.ended_at}:d>")),
    )
