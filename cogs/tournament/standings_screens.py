"""The whole field and all the tables, a page at a time."""

from collections.abc import Callable, Sequence
from functools import partial
from math import ceil

from bot.text.locales import _
from bot.text.phrases import dotted, lines, listed, small
from bot.text.render_options import RenderOptions
from bot.text.tournaments import entrant_name, player_count, scoring, stage_name
from bot.tournaments.states import Format, Status
from bot.tournaments.views import EntrantView, TournamentView
from cogs.core.components import Colour, Component, Screen, button, panel, row, text
from cogs.tournament import ids
from cogs.tournament.lines import heading, standing_lines, table_line
from cogs.tournament.live_screens import standings_button

_ENTRANTS_A_PAGE, _TABLES_A_PAGE = 25, 8


def standings_screen(view: TournamentView, page: int, reader: int, render: RenderOptions) -> Screen:
    count = ceil(len(view.standings) / _ENTRANTS_A_PAGE) or 1
    page %= count
    first = page * _ENTRANTS_A_PAGE
    shown, own = view.standings[first : first + _ENTRANTS_A_PAGE], view.of_user(reader)
    told = standing_lines(shown, first, render, reader)
    if own and own not in shown:
        told += ["…", *standing_lines([own], view.standings.index(own), render, reader)]
    return panel(
        Colour.FELT,
        text(heading(view, render, player_count(len(view.standings)))),
        text(lines(*told, small(_key(shown)))),
        text(lines(small(_order(view)), small(scoring()))),
        row(
            *_turners(partial(ids.standings, view.id), page, count),
            button(_("Tables"), ids.tournament_tables(view.id, 0)) if view.tables else None,
        ),
    )


def tables_screen(view: TournamentView, page: int, render: RenderOptions) -> Screen:
    count = ceil(len(view.tables) / _TABLES_A_PAGE) or 1
    page %= count
    told = (
        lines(
            table_line(view, table, render),
            small(listed(entrant_name(s.entrant, render) for s in table.seats)),
        )
        for table in view.tables[page * _TABLES_A_PAGE :][:_TABLES_A_PAGE]
    )
    return panel(
        Colour.FELT,
        text(heading(view, render, stage_name(view))),
        text(lines(*told)),
        row(*_turners(partial(ids.tournament_tables, view.id), page, count), standings_button(view)),
    )


def _turners(turn_to: Callable[[int], str], page: int, count: int) -> list[Component]:
    """They go round. Their numbers run past the ends, so that two pages give two different ids."""
    return [button("◀", turn_to(page - 1)), button("▶", turn_to(page + 1))] if count > 1 else []


def _key(shown: Sequence[EntrantView]) -> str:
    return dotted(
        f"✖️ {_('knocked out')}" if any(entrant.knocked_out for entrant in shown) else "",
        f"💤 {_('not playing')}"
        if any(e.status is Status.DROPPED and not e.knocked_out for e in shown)
        else "",
        f"~~{_('disqualified')}~~" if any(e.status is Status.DISQUALIFIED for e in shown) else "",
    )


def _order(view: TournamentView) -> str:
    if view.plan.format is Format.KNOCKOUT:
        return _("Whoever got further ranks higher.")
    return _("The final table decides the top places.") if view.is_final else ""
