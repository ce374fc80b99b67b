"""This module answers a podium's Scores button with its small print: the chart and the changes in rating."""

from collections.abc import Mapping

from bot.refusals import Reason, Refusal
from bot.tables.states import Phase
from bot.tables.view_builders import table_view
from bot.tables.views import PlayerView, TableView
from bot.text.locales import _
from bot.text.phrases import columns, lines, right_aligned, signed, small, spaced
from bot.text.render_options import RenderOptions
from cogs.art.charts import line_chart
from cogs.art.drawing_thread import drawn
from cogs.core.cog import BaseCog, pressed
from cogs.core.components import Colour, Screen, Upload, panel, picture, text
from cogs.core.context import Context
from cogs.table_screens import table_ids
from cogs.table_screens.podium import MOST_STANDINGS, standing_lines
from cogs.table_screens.results import is_scored

_MOST_REASONS = 2


class MatchScores(BaseCog):
    @pressed(table_ids.match_scores)
    async def match_scores(self, ctx: Context, table_id: int) -> None:
        closed = await self.registry.finished(ctx.guild_id, table_id)
        if closed.channel_id != ctx.channel_id or closed.policy.is_practice:
            raise Refusal(Reason.TABLE_CLOSED)
        table = table_view(closed, awards=await self.store.matches.awards(table_id))
        totals = charted_totals(table)
        chart = await drawn(line_chart, totals) if totals and ctx.can_attach else None
        await ctx.send(lambda render: match_scores_screen(table, render, chart))


def match_scores_screen(table: TableView, render: RenderOptions, chart: bytes | None = None) -> Screen:
    upload = Upload("scores.png", chart, _("Points round by round.")) if chart else None
    return panel(
        Colour.QUIET,
        text(lines(f"### {_('Scores')}", standing_lines(table, render, charted=bool(chart)))),
        picture(upload),
        text(lines(small(upload.description or "") if upload else "", _ratings(table, render))),
        upload=upload,
    )


def _ratings(table: TableView, render: RenderOptions) -> str:
    awarded = table.awards.ratings
    rated = [player for player, _may_win in table.standings[:MOST_STANDINGS] if player.number in awarded]
    if not rated:
        return ""
    ratings, changes = zip(*(awarded[player.number] for player in rated), strict=True)
    figures = columns(right_aligned(map(signed, changes)), right_aligned(map(str, ratings)), between=" → ")
    return lines(
        f"**{_('All-time rating')}**",
        *map(spaced, figures, map(render.name, rated)),
        *map(small, _explain_ratings(table, rated, changes)),
    )


def _explain_ratings(table: TableView, rated: list[PlayerView], changes: tuple[int, ...]) -> list[str]:
    """Explain why the changes in rating do not follow the order of the standings."""
    wording = []
    if not all(player.is_human for player, _may_win in table.standings):
        wording.append(_("Only your order among people counts. Computers do not."))
    if any(player.missed for player in rated):
        wording.append(_("A missed round is rated as last place."))
    if list(changes) != sorted(changes, reverse=True) or changes[0] < 0:
        wording.append(_("Each round is rated, and beating a higher rating earns more."))
    if changes[-1] > 0:
        wording.append(_("A rating also rises as more rounds make it surer."))
    return wording[:_MOST_REASONS]


def charted_totals(table: TableView) -> list[Mapping[int, int]]:
    """Return each player's totals by round, in the order of the standings, or [] if no chart is needed."""
    totals = table.awards.totals
    if table.phase is not Phase.CLOSED or not is_scored(table) or table.match.rounds_played < 2:
        return []
    # A player who finished no round is charted as one point.
    return [
        totals.get(player.number, {table.match.rounds_played: table.match.totals[player.number]})
        for player, _may_win in table.standings
    ]
