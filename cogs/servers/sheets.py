"""This module lays out the columns of each download: results, a board and a tournament's standings."""

import asyncio
from collections.abc import AsyncIterator, Collection, Iterable, Mapping, Sequence
from datetime import datetime, tzinfo
from typing import NamedTuple

from discord.utils import as_chunks

from bot.activity.results import BoardRow, MatchResult, Results, SeatResult
from bot.boards.history import Visibility
from bot.text.computers import ROBOT, nickname
from bot.text.locales import _
from bot.text.render_options import PLAIN
from bot.text.rules import rules_title
from bot.text.spreadsheets import Cells, text_cell, user_cell
from bot.tournaments.bracket import Status
from bot.tournaments.views import EntrantView, TournamentView
from engine.options import PRESETS

_ROWS_AT_ONCE = 200


class Sheet(NamedTuple):
    name: str
    """This names the file. It holds nothing that a user wrote."""
    heading: Cells
    batches: AsyncIterator[Iterable[Cells]]


def results_sheet(
    results: Results, visible: Visibility, season: int, zone: tzinfo, channel_names: Mapping[int, str]
) -> Sheet:
    """Lay out a row for each player in each round."""

    def about(match: MatchResult) -> Cells:
        preset = rules_title(match.preset, "", PLAIN) if match.preset and match.preset in PRESETS else ""
        channel = channel_names.get(match.channel_id, "")
        return text_cell(channel), text_cell(match.tournament or ""), text_cell(match.rules_name or preset)

    async def batches() -> AsyncIterator[Iterable[Cells]]:
        async for matches in results.matches(visible):
            known = {match.id: (match, about(match)) for match in matches}
            async for seats in results.seats(visible.guild_id, matches, season):
                yield (_seat_row(seat, *known[seat.match_id], zone) for seat in seats)

    heading = (
        *(_("Match"), _("Round"), _("Finished ({zone})").format(zone=zone), _("Season")),
        *(_("Channel"), _("Tournament"), _("Rules"), _("Player"), _("Discord id")),
        *(_("Place"), _("Points"), _("Total"), _("Won the match"), _("Note")),
    )
    return Sheet(f"results-season-{season}" if season else "results", heading, batches())


def _seat_row(seat: SeatResult, match: MatchResult, about: Cells, zone: tzinfo) -> Cells:
    if seat.name is None:
        name, won = f"{ROBOT} {nickname(seat.nickname)}", seat.nickname == match.winning_computer
    else:
        name, won = _name(seat.name), seat.person_id == match.winner_id
    finished = datetime.fromtimestamp(seat.finished_at, zone).isoformat(" ")[:19]
    return (
        *(seat.match_id, seat.number, finished, seat.season, *about, name, user_cell(seat.user_id)),
        *(seat.place + 1, seat.points, seat.total, int(won), _attendance(seat)),
    )


def _attendance(seat: SeatResult) -> str:
    if seat.no_show:
        return _("Never came")
    if seat.removed:
        return _("Removed")
    return _("Absent") if seat.absent else ""


def _name(name: str) -> str:
    return text_cell(name) or _("Someone")


def board_sheet(name: str, title: str, rows: Sequence[BoardRow]) -> Sheet:
    async def batches() -> AsyncIterator[Iterable[Cells]]:
        for batch in as_chunks(rows, _ROWS_AT_ONCE):
            await asyncio.sleep(0)
            yield map(_board_row, batch)

    heading = (_("Place"), _("Player"), _("Discord id"), text_cell(title), _("Rounds"), _("Note"))
    return Sheet(name, heading, batches())


def _board_row(row: BoardRow) -> Cells:
    note = _("Provisional") if row.provisional else ""
    return row.rank, _name(row.name), user_cell(row.user_id), row.score, row.rounds, note


def standings_sheet(view: TournamentView, hidden: Collection[int]) -> Sheet:
    """Lay out a tournament's entrants in the order of its Standings."""
    trophies = {entrant.person_id: place for place, entrant in enumerate(view.podium, 1)}

    def row(place: int, entrant: EntrantView) -> Cells:
        name, user_id = ("", None) if entrant.person_id in hidden else (entrant.name, entrant.user_id)
        return (
            *(place, _name(name), user_cell(user_id), entrant.points, entrant.wins, entrant.stages),
            *(trophies.get(entrant.person_id, ""), _entrant_note(entrant)),
        )

    async def batches() -> AsyncIterator[Iterable[Cells]]:
        yield (row(*each) for each in enumerate(view.standings, 1))

    heading = (
        *(_("Place"), _("Player"), _("Discord id"), _("Points")),
        *(_("Match wins"), _("Stages"), _("Podium"), _("Note")),
    )
    return Sheet(f"tournament-{view.id}", heading, batches())


def _entrant_note(entrant: EntrantView) -> str:
    if entrant.status is Status.DISQUALIFIED:
        return _("Disqualified")
    if entrant.knocked_out:
        return _("Knocked out")
    return _("Dropped out") if entrant.status is Status.DROPPED else ""
