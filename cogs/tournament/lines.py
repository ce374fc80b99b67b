"""The lines that several of a tournament's screens carry."""

from collections.abc import Sequence

from bot.text.columns import columns, points_unit, right_aligned, spaced, with_units
from bot.text.locales import _
from bot.text.phrases import dotted, lines, small
from bot.text.render_options import RenderOptions
from bot.text.rules import rules_title
from bot.text.tournaments import entrant_name, format_name, table_name, tournament_name
from bot.tournaments.states import Status
from bot.tournaments.views import EntrantView, FixtureView, TableState, TournamentView


def heading(view: TournamentView, render: RenderOptions, *more: str) -> str:
    plan = view.plan
    about = dotted(
        format_name(plan.format) if plan.name else "",
        rules_title(plan.preset, plan.rules_name, render),
        *more,
    )
    return lines(f"### {tournament_name(plan, render)}", small(about))


def table_link(view: TournamentView, table: FixtureView) -> str:
    """A thread's own mention would show its whole name, and wrap on a phone."""
    if table.channel_id is None:
        return table_name(table)
    return f"[{table_name(table)}]({table_address(view, table)})"


def table_address(view: TournamentView, table: FixtureView) -> str:
    return channel_address(view.plan.guild_id, table.channel_id or view.plan.channel_id)


def channel_address(guild_id: int, channel_id: int) -> str:
    return f"https://discord.com/channels/{guild_id}/{channel_id}"


def table_line(view: TournamentView, table: FixtureView, render: RenderOptions) -> str:
    match table.state:
        case TableState.PLAYING:
            mark = "▶️"
            doing = _("round {number} of {count}").format(number=table.round_number, count=table.rounds)
        case TableState.AWAITING_READY:
            ready = sum(seat.ready_until is not None for seat in table.seats)
            mark, doing = "⏳", _("{ready} of {count} ready").format(ready=ready, count=len(table.seats))
        case TableState.FINISHED:
            best = next((s for s in table.seats if s.place is not None and not s.absent), None)
            mark, doing = (
                "🏁",
                entrant_name(best.entrant, render) if best else _("void") if table.void else _("not played"),
            )
        case TableState.OPENING:
            mark, doing = (
                "⏳",
                _("needs a thread") if table.trouble and not table.channel_id else _("opening"),
            )
    return dotted(
        # Translators: marks a table that is being played again.
        f"{render.icon(mark)} {table_link(view, table)}",
        doing,
        _("replay") if table.replays else "",
    )


def result_lines(table: FixtureView, render: RenderOptions) -> list[str]:
    scores = columns(with_units([seat.points for seat in table.seats], points_unit))
    return [
        dotted(
            spaced(score, entrant_name(seat.entrant, render)),
            _("goes on") if seat.goes_on else _("absent") if seat.absent else "",
        )
        for score, seat in zip(scores, table.seats, strict=True)
    ]


def standing_lines(
    entrants: Sequence[EntrantView], first: int, render: RenderOptions, reader: int | None = None
) -> list[str]:
    """`first` is the first one's place, from 0."""
    places = (
        "–" if entrant.status is Status.DISQUALIFIED or entrant.conceded else f"{place}."
        for place, entrant in enumerate(entrants, first + 1)
    )
    figures = columns(right_aligned(places), with_units([e.points for e in entrants], points_unit))
    return [spaced(figure, _marked(e, render, reader)) for figure, e in zip(figures, entrants, strict=True)]


def _marked(entrant: EntrantView, render: RenderOptions, reader: int | None) -> str:
    name = entrant_name(entrant, render)
    if entrant.status is Status.DISQUALIFIED:
        return f"~~{name}~~"
    name = f"**{name}**" if reader and entrant.user_id == reader else name
    if entrant.conceded:
        return dotted(name, _("made a ruling"))
    return spaced(name, "✖️" if entrant.knocked_out else "💤" if entrant.status is Status.DROPPED else "")
