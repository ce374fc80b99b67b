"""This module handles Download, which gives a manager results, a board or a tournament's standings as CSV."""

import logging
from collections.abc import Mapping, Sequence
from datetime import datetime
from functools import partial
from typing import NamedTuple

from bot.boards.boards import ALL_TIME
from bot.db.database import StorageError
from bot.servers.calendar import zone_named
from bot.text.boards import board_text, season_name
from bot.text.locales import _, speaking
from bot.text.phrases import dotted, lines, small
from bot.text.refusals import UserError, explain_permissions
from bot.text.render_options import RenderOptions
from bot.text.spreadsheets import csv_files, separator_for
from bot.text.tournaments import format_name
from bot.tournaments.bracket import Format
from cogs.core.cog import BaseCog, Services, pressed
from cogs.core.components import (
    MOST_OPTIONS,
    Colour,
    Option,
    Screen,
    Style,
    Upload,
    beside,
    button,
    file_screen,
    labelled,
    menus,
    note,
    panel,
    row,
    select,
    text,
)
from cogs.core.context import Context
from cogs.core.permissions import require_manager, visibility
from cogs.servers import ids
from cogs.servers.sheets import Sheet, board_sheet, results_sheet, standings_sheet

log = logging.getLogger(__name__)

MOST_BOARDS = 4 * MOST_OPTIONS
LARGEST_FILE = 8 * 1024 * 1024
"""A file is kept this small even where Discord takes more, so that it uploads in time and opens quickly."""


class Listed(NamedTuple):
    """This is a tournament on the menu."""

    id: int
    name: str
    format: Format
    when: str


class Choices(NamedTuple):
    season: int
    current_season: int
    boards: Mapping[str, int]
    tournaments: Sequence[Listed]
    page: int = 0
    has_older: bool = False


def download_screen(choices: Choices, render: RenderOptions) -> Screen:
    season, page = choices.season, choices.page
    # The menu holds the seasons around the chosen one, so every season can be reached.
    newest = (
        min(choices.current_season, max(season + 11, MOST_OPTIONS - 1)) if season else choices.current_season
    )
    seasons = [
        Option(season_name(each), str(each), chosen=each == season)
        for each in (ALL_TIME, *range(newest, 0, -1))[:MOST_OPTIONS]
    ]
    boards = [Option(board_text(board)[0], str(key)) for board, key in choices.boards.items()][:MOST_BOARDS]
    tournaments = [
        Option(render.label(each.name, format_name(each.format)), str(each.id), each.when)
        for each in choices.tournaments
    ]
    about = _("CSV files for Excel or Google Sheets, from the channels that you can see.")
    return panel(
        Colour.FELT,
        text(lines(f"### {_('Download')}", small(about))),
        *labelled(
            select(ids.download_season(), _("Season"), seasons) if choices.current_season > 1 else None
        ),
        beside(
            _("Every player's place in every round"),
            button(_("Results"), ids.download_results(season), Style.BLUE),
        ),
        *(menus(partial(ids.download_board, season), _("A board"), boards) if boards else ()),
        select(ids.download_standings(season, page), _("A tournament's standings"), tournaments)
        if tournaments
        else None,
        row(
            button(_("Back"), ids.activity()),
            button(_("Newer tournaments"), ids.downloads(season, page - 1)) if page else None,
            button(_("Older tournaments"), ids.downloads(season, page + 1)) if choices.has_older else None,
        ),
    )


class Downloads(BaseCog):
    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self._busy: set[int] = set()
        """These servers have a download under way."""

    @pressed(ids.downloads)
    async def downloads(self, ctx: Context, season: int, page: int) -> None:
        require_manager(ctx)
        boards, tournaments = self.store.boards, await self._tournaments(ctx)
        start, end = page * MOST_OPTIONS, (page + 1) * MOST_OPTIONS
        choices = Choices(
            *(season, await boards.season(ctx.guild_id), await boards.names(ctx.guild_id, season)),
            *(tournaments[start:end], page, len(tournaments) > end),
        )
        await ctx.show(partial(download_screen, choices))

    async def _tournaments(self, ctx: Context) -> list[Listed]:
        """List the running tournaments that a manager can see, and then the finished ones."""
        store, channels = self.store.tournaments, visibility(ctx).channels
        zone = zone_named((await self.settings(ctx)).time_zone)
        views = [
            await self.director.find(ctx.guild_id, each) for each in await store.unannounced_in(ctx.guild_id)
        ]
        running = [
            Listed(view.id, view.plan.name, view.plan.format, _("Still playing"))
            for view in views
            if view.stage and not view.over and view.plan.channel_id in channels
        ]
        return running + [
            Listed(
                past.id,
                past.name,
                Format(past.format),
                f"{datetime.fromtimestamp(past.ended_at, zone):%Y-%m-%d}",
            )
            for past in await store.past(ctx.guild_id, -1, 0, channels)
        ]

    @pressed(ids.download_season)
    async def download_season(self, ctx: Context) -> None:
        await self.downloads(ctx, int(ctx.values[0]), 0)

    @pressed(ids.download_results)
    async def download_results(self, ctx: Context, season: int) -> None:
        require_manager(ctx)
        guild, zone = ctx.interaction.guild, zone_named((await self.settings(ctx)).time_zone)
        names = {channel.id: channel.name for channel in guild.channels} if guild else {}
        sheet = results_sheet(self.store.results, visibility(ctx), season, zone, names)
        await ctx.defer()
        self._begin(ctx, sheet, _("Results, without void matches."))

    @pressed(ids.download_board)
    async def download_board(self, ctx: Context, season: int, _menu: int) -> None:
        # The page is drawn again, because a menu sends nothing when its last choice is picked again.
        await self.downloads(ctx, season, 0)
        for board, board_id in (await self.store.boards.names(ctx.guild_id, season)).items():
            if str(board_id) in ctx.values:
                title, rows = board_text(board)[0], await self.store.results.board(board_id, board)
                name = "-".join(board.split()[:2]) + (f"-season-{season}" if season else "")
                self._begin(ctx, board_sheet(name, title, rows), dotted(title, season_name(season)))

    @pressed(ids.download_standings)
    async def download_standings(self, ctx: Context, season: int, page: int) -> None:
        await self.downloads(ctx, season, page)
        view = await self.visible_tournament(ctx, int(ctx.values[0]))
        self._begin(ctx, standings_sheet(view, await self.store.results.hidden(ctx.guild_id)), _("Standings"))

    def _begin(self, ctx: Context, sheet: Sheet, about: str) -> None:
        """Send a sheet in the background, so that the manager's own next press does not wait for it."""
        if not ctx.can_attach:
            raise UserError(explain_permissions(["attach_files"]))
        if ctx.guild_id in self._busy:
            raise UserError(_("Another download is on its way. Try again when it has arrived."))
        self._busy.add(ctx.guild_id)
        self.background.run(self._send(ctx, sheet, about))

    async def _send(self, ctx: Context, sheet: Sheet, about: str) -> None:
        with speaking(ctx.language):
            try:
                trouble = await _send_files(ctx, sheet, about)
            except StorageError:
                log.exception("A download of server %d failed", ctx.guild_id)
                trouble = _unfinished()
            finally:
                self._busy.discard(ctx.guild_id)
            if trouble:
                await ctx.send(lambda render: note(trouble))


async def _send_files(ctx: Context, sheet: Sheet, about: str) -> str:
    """Send each file of a sheet as soon as it is full. Return what went wrong, or ""."""
    separator = separator_for(ctx.interaction.locale.value)
    largest, part = min(ctx.interaction.filesize_limit, LARGEST_FILE), 0
    async for content, is_last in csv_files(sheet.heading, sheet.batches, separator, largest):
        if not is_last and ctx.token.follow_ups <= 1:  # The last follow-up is needed to say so.
            return _unfinished()
        part += 1
        name, wording = f"president-{sheet.name}", about
        if part > 1 or not is_last:
            which = _("Part {number}, the last.") if is_last else _("Part {number}. More follows.")
            name, wording = f"{name}-part-{part}", lines(about, small(which.format(number=part)))
        if not await ctx.send(partial(_csv_screen, wording, Upload(f"{name}.csv", content))):
            return _unfinished()
    return "" if part else _("There is nothing to download there yet.")


def _csv_screen(wording: str, upload: Upload, _render: RenderOptions) -> Screen:
    return file_screen(wording, upload)


def _unfinished() -> str:
    return _("That download did not finish. Try again, or choose a single season.")
