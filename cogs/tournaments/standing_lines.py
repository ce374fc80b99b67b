"""This module writes a tournament's standings, so that a reader can see the reason for their order."""

from collections.abc import Sequence
from itertools import groupby

from bot.text.locales import _, ngettext
from bot.text.phrases import columns, dotted, points_unit, right_aligned, spaced, with_units
from bot.text.render_options import RenderOptions
from bot.text.tournaments import entrant_name
from bot.tournaments.bracket import Format, Status
from bot.tournaments.views import EntrantView, TournamentView


def standing_lines(
    view: TournamentView, shown: Sequence[EntrantView], render: RenderOptions, reader: int | None = None
) -> list[str]:
    """Return a line for each of a run of entrants, under headings wherever points alone do not rank them."""
    if not shown:
        return []
    first = view.standings.index(shown[0])
    places = ("–" if _cannot_win(e) else f"{place}." for place, e in enumerate(shown, first + 1))
    figures = columns(right_aligned(places), with_units([e.points for e in shown], points_unit))
    groups = {entrant.person_id: _group(view, entrant) for entrant in view.standings}
    has_headings = any(groups.values())
    wording = []
    for group, members in groupby(zip(figures, shown, strict=True), lambda pair: groups[pair[1].person_id]):
        if has_headings and group is not None:
            heading = group or _("The rest, by points")
            wording.append(f"**{heading}**")
        for figure, entrant in members:
            level = [e for e in view.standings if e.points == entrant.points and groups[e.person_id] == group]
            wording.append(spaced(figure, dotted(_name(entrant, render, reader), _mark(entrant, level))))
    return wording


def _cannot_win(entrant: EntrantView) -> bool:
    return entrant.status is Status.DISQUALIFIED or entrant.conceded


def _group(view: TournamentView, entrant: EntrantView) -> str | None:
    """Name what ranks an entrant ahead of points. It is "" if nothing does, and None if they cannot win."""
    if _cannot_win(entrant):
        return None
    if entrant.placed_by_final:
        return _("Finalists, in the final's order")
    if view.plan.format is not Format.KNOCKOUT or not view.stage:
        return ""
    if entrant.knocked_out:
        return _("Knocked out in stage {number}").format(number=max(entrant.stages, 1))
    if view.over and entrant.finalist:
        return ""
    seats = (seat for table in view.tables for seat in table.seats if seat.goes_on)
    goes_on = any(seat.entrant.person_id == entrant.person_id for seat in seats)
    return _("Through to the next stage") if goes_on else _("Still in")


def _name(entrant: EntrantView, render: RenderOptions, reader: int | None) -> str:
    name = entrant_name(entrant, render)
    if entrant.status is Status.DISQUALIFIED:
        return f"~~{name}~~"
    return f"**{name}**" if reader and entrant.user_id == reader else name


def _mark(entrant: EntrantView, level: Sequence[EntrantView]) -> str:
    """Say what sets an entrant apart. `level` holds all who share their heading and their points."""
    if entrant.status is Status.DISQUALIFIED:
        return _("disqualified")
    if entrant.conceded:
        return _("made a ruling")
    if entrant.placed_by_final:
        return ""
    if entrant.finalist:
        return _("finalist")
    if entrant.status is Status.DROPPED and not entrant.knocked_out:
        return _("not playing")
    if entrant.wins and any(other.wins != entrant.wins for other in level):
        return ngettext("{count} table won", "{count} tables won", entrant.wins).format(count=entrant.wins)
    return ""
