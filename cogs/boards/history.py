"""This module handles `/president history`, which lists and replays matches that the member may see."""

import json
from collections.abc import Sequence
from contextlib import suppress

from bot.boards.history import PAGE, HistoryPage, PastMatch, PastRound, Visibility
from bot.text.boards import match_summary
from bot.text.computers import nickname
from bot.text.locales import N_, _, ngettext
from bot.text.phrases import dotted, lines, small
from bot.text.refusals import UserError
from bot.text.render_options import RenderOptions
from bot.text.tournaments import LONGEST_NAME, format_name
from bot.tournaments.bracket import Format
from bot.tournaments.store import PastTournament
from cogs.boards import ids
from cogs.boards.replay_screen import ReplayView, replay_screen, shared_replay_screen
from cogs.core import common_replies, shared_ids
from cogs.core.cog import BaseCog, pressed, slash
from cogs.core.common_replies import send_file
from cogs.core.components import Colour, Screen, Upload, beside, button, panel, row, text
from cogs.core.context import Context
from cogs.core.permissions import moderates_server, visibility, visible_to_readers
from engine.records import Record, RefusedMove
from engine.round import Round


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
    """Draw a page of past tournaments. `past` has one extra item if there is a further page."""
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


class History(BaseCog):
    @slash("history", N_("Recent matches, with a replay of each round"))
    async def history(self, ctx: Context) -> None:
        await self.history_page(ctx, 0)

    @pressed(ids.history_page)
    async def history_page(self, ctx: Context, newest: int) -> None:
        visible = visibility(ctx)
        page = await self.store.history.page(visible, newest)
        tournaments = await self.store.tournaments.past(ctx.guild_id, 1, 0, visible.channels)
        await ctx.show(lambda render: history_screen(page, bool(tournaments), render, moderates_server(ctx)))

    @pressed(ids.past_tournaments)
    async def past_tournaments(self, ctx: Context, page: int) -> None:
        channels = visibility(ctx).channels
        past = await self.store.tournaments.past(ctx.guild_id, PAGE + 1, page * PAGE, channels)
        await ctx.show(lambda render: tournaments_screen(past, page, render))

    @pressed(ids.pick_round)
    async def pick_round(self, ctx: Context, match_id: int) -> None:
        await self.replay(ctx, match_id, int(ctx.values[0]), 0, "")

    @pressed(ids.replay)
    async def replay(self, ctx: Context, match_id: int, number: int, step: int, _twin: str) -> None:
        view = await self._replay(ctx, match_id, number, step)
        await common_replies.show_cards(self, ctx, lambda render: replay_screen(view, render))

    @pressed(ids.share_replay)
    async def share_replay(self, ctx: Context, match_id: int, number: int, step: int) -> None:
        view = await self._replay(ctx, match_id, number, step)
        if not await self.store.history.match(_visible_to_all_here(ctx), match_id):
            raise UserError(_("Not everyone can see where that match was played, so share it there."))
        await common_replies.share(self, ctx, lambda render: shared_replay_screen(view, render))

    async def _replay(self, ctx: Context, match_id: int, number: int, step: int) -> ReplayView:
        match = await self._match(ctx, match_id)
        found = await self.store.history.rounds(match_id, number, number)
        if not found:
            raise UserError(_("That round has not been finished."))
        steps: list[Round] = []
        with suppress(RefusedMove):  # If a rule has since changed, the replay stops at that move.
            steps.extend(Record.parse(found[0].record).rounds())
        own = await self.store.played_rounds.places(ctx.guild_id, ctx.user_id, match_id)
        return ReplayView(match, found[0], steps, max(0, min(step, len(steps) - 1)), number in own)

    @pressed(ids.download_match)
    async def download_match(self, ctx: Context, match_id: int) -> None:
        match = await self._match(ctx, match_id)
        records = map(_record_line, await self.store.history.rounds(match_id, 1, match.rounds))
        upload = Upload(f"president-match-{match_id}.jsonl", "".join(records).encode())
        await send_file(ctx, _("One round a line. `president replay FILE` reads it."), upload)

    async def _match(self, ctx: Context, match_id: int) -> PastMatch:
        if match := await self.store.history.match(visibility(ctx), match_id):
            return match
        raise UserError(_("That match was played in a channel that you cannot see."))


def _visible_to_all_here(ctx: Context) -> Visibility:
    """Return the channels that everyone here is sure to see. Without the bot, only this one is known."""
    guild = ctx.interaction.guild
    here = guild.get_channel(ctx.parent_id) if guild else None
    channels = visible_to_readers(here).channels if here else [ctx.parent_id]
    return Visibility(ctx.guild_id, channels, ctx.channel_id)


def _record_line(past: PastRound) -> str:
    players = [nickname(player.nickname) if player.name is None else player.name for player in past.players]
    return json.dumps({"name": f"round {past.number}", "players": players, **json.loads(past.record)}) + "\n"
