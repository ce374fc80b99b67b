"""This module handles the host's private controls: rules, length, pace, computers, seats and the deal."""

from functools import partial

from bot.moderation.acts import Kind
from bot.refusals import Reason, Refusal
from bot.servers.settings import RuleSet
from bot.tables import lobby, seats
from bot.tables.live_table import Action, LiveTable
from bot.tables.match_length import QUICK_MATCH, Length, plays_differently
from bot.tables.table import Table
from bot.text import rule_sets
from bot.text.locales import _
from bot.text.refusals import UserError, explain_refusal
from bot.text.rules import rules_title
from cogs.core import shared_ids
from cogs.core.cog import pressed
from cogs.core.common_replies import ask_rules_name
from cogs.core.context import Context
from cogs.core.forms import retry_on_refusal
from cogs.core.permissions import is_moderator
from cogs.core.posting import require_may_talk
from cogs.core.rulings import new_act, remove_player
from cogs.core.server_settings import change_settings
from cogs.core.table_cog import TableCog
from cogs.core.table_pings import count_to_ping
from cogs.delivery.hand_message import drawn_hand
from cogs.table.host_choices import Panel, drawing, is_setting_up, last_rules, may_save
from cogs.table_screens import table_ids
from cogs.table_screens.hand import hand_screen
from cogs.table_screens.host_panel import (
    host_screen,
    quick_setup_screen,
    replace_rules_screen,
    seats_screen,
    thread_setup_screen,
    too_few_screen,
)
from cogs.table_screens.lobby import game_title
from engine.options import FEWEST_SEATS
from engine.players import Level
from engine.players.rungs import RUNGS


class HostControls(TableCog):
    @pressed(table_ids.rules)
    async def rules(self, ctx: Context, table_id: int) -> None:
        live = self.registry.at(ctx.channel_id, table_id)
        if is_setting_up(live.view(), ctx.user_id):
            await self._show_controls(ctx, live)
        else:
            await self.router.forward(ctx, shared_ids.rule_page(0))

    @pressed(shared_ids.host_controls)
    async def host_controls(self, ctx: Context, table_id: int) -> None:
        await self._change(ctx, table_id, lambda table: table)

    @pressed(table_ids.quick_setup)
    async def quick_setup(self, ctx: Context, table_id: int) -> None:
        await self._change(ctx, table_id, lambda table: table, quick_setup_screen)

    @pressed(table_ids.host_deal)
    async def host_deal(self, ctx: Context, table_id: int, with_computers: int) -> None:
        def fill(table: Table) -> Table:
            return lobby.fill_with_computers(table, ctx.person_id(table))

        live = self.registry.at(ctx.channel_id, table_id)
        if (
            not with_computers
            and is_setting_up(live.view(), ctx.user_id)
            and len(live.table.players) < FEWEST_SEATS
        ):
            await self._show_controls(ctx, live, lambda view, _choices, _render: too_few_screen(view.table))
        elif await self._act(ctx, live, fill):
            await self.router.forward(ctx, table_ids.deal(table_id))

    @pressed(table_ids.choose_game)
    async def choose_game(self, ctx: Context, table_id: int, _menu: int) -> None:
        await self._choose(ctx, table_id, quick_setup_screen)

    @pressed(table_ids.choose_rules)
    async def choose_rules(self, ctx: Context, table_id: int, _menu: int) -> None:
        await self._choose(ctx, table_id, host_screen)

    async def _choose(self, ctx: Context, table_id: int, panel: Panel) -> None:
        if ctx.values[0] == table_ids.OWN_RULES:
            await self._change(ctx, table_id, lambda table: table, panel)
            return
        settings, table = await self.settings(ctx), self._table(ctx, table_id).view()
        rule_set = rule_sets.named(settings, ctx.values[0])
        if is_setting_up(table, ctx.user_id) and not rule_sets.is_on_offer(settings, table.options):
            confirm_id = table_ids.confirm_rules(table_id, rule_sets.key_of(settings, rule_set))
            await ctx.show(
                lambda render: replace_rules_screen(
                    table, rules_title(rule_set.preset, rule_set.name, render), confirm_id, render
                )
            )
        else:
            await self._play(ctx, table_id, rule_set, panel)

    @pressed(table_ids.confirm_rules)
    async def confirm_rules(self, ctx: Context, table_id: int, rules: str) -> None:
        await self._play(ctx, table_id, rule_sets.by_key(await self.settings(ctx), rules), host_screen)

    async def _play(self, ctx: Context, table_id: int, rule_set: RuleSet, panel: Panel) -> None:
        def choose(table: Table) -> Table:
            return lobby.choose_rules(
                table, ctx.person_id(table), rule_set.preset, rule_set.name, rule_set.options
            )

        await self._change(ctx, table_id, choose, panel)

    @pressed(table_ids.play_last_rules)
    async def play_last_rules(self, ctx: Context, table_id: int, all_settings: int) -> None:
        settings, table = await self.settings(ctx), self._table(ctx, table_id).view()
        last = await self._last_rules(ctx)
        kept = rule_sets.is_on_offer(settings, table.options) or not plays_differently(
            table.options, last.options
        )
        if kept or not is_setting_up(table, ctx.user_id):
            await self._play_again(ctx, table_id, last, host_screen if all_settings else quick_setup_screen)
            return
        await ctx.show(
            lambda render: replace_rules_screen(
                table,
                game_title(last.preset, last.rules_name, last.options, render),
                table_ids.confirm_last_rules(table_id),
                render,
            )
        )

    @pressed(table_ids.confirm_last_rules)
    async def confirm_last_rules(self, ctx: Context, table_id: int) -> None:
        await self._play_again(ctx, table_id, await self._last_rules(ctx), host_screen)

    async def _last_rules(self, ctx: Context) -> lobby.LastRules:
        if last := await last_rules(ctx, self.store, self.registry, await self.settings(ctx)):
            return last
        raise UserError(_("Your last rules are no longer on offer. Pick a game from the menu."))

    async def _play_again(self, ctx: Context, table_id: int, last: lobby.LastRules, panel: Panel) -> None:
        require_may_talk(ctx.interaction)  # The rules may hold titles and names that the host wrote.
        await self._change(
            ctx, table_id, lambda table: lobby.play_again(table, ctx.person_id(table), last), panel
        )

    @pressed(table_ids.ask_rules_name)
    async def ask_rules_name(self, ctx: Context, table_id: int) -> None:
        await ask_rules_name(ctx, table_ids.save_rules(table_id))

    @pressed(table_ids.save_rules)
    async def save_rules(self, ctx: Context, table_id: int) -> None:
        async with retry_on_refusal(ctx, table_ids.ask_rules_name(table_id)):
            live = self.registry.at(ctx.channel_id, table_id)
            rules = (
                RuleSet().playing(live.table.preset, live.table.options).model_copy(update={"chosen": False})
            )
            settings = await change_settings(
                self, ctx, lambda old: rule_sets.with_saved(old, ctx.typed, rules)
            )
            await live.act(lambda table: lobby.named_after(table, settings.named[-1]))
            await self._show_controls(ctx, live)
            saved = _("Saved as **{name}**. Anyone can now pick it for a table.")
            await ctx.say(saved.format(name=ctx.render.text(settings.named[-1].name)))

    @pressed(table_ids.quick_match)
    async def quick_match(self, ctx: Context, table_id: int) -> None:
        await self._change(
            ctx,
            table_id,
            lambda table: lobby.set_length(table, ctx.person_id(table), QUICK_MATCH),
            quick_setup_screen,
        )

    @pressed(table_ids.choose_length)
    async def choose_length(self, ctx: Context, table_id: int) -> None:
        length = Length(*map(int, ctx.values[0].split()))
        await self._change(ctx, table_id, lambda table: lobby.set_length(table, ctx.person_id(table), length))

    @pressed(table_ids.choose_computers)
    async def choose_computers(self, ctx: Context, table_id: int) -> None:
        count = int(ctx.values[0])
        await self._change(
            ctx, table_id, lambda table: lobby.set_computers(table, ctx.person_id(table), count)
        )

    @pressed(table_ids.choose_level)
    async def choose_level(self, ctx: Context, table_id: int) -> None:
        if rung := next((rung for rung in RUNGS if str(rung.number) == ctx.values[0]), None):
            await self._change(
                ctx, table_id, lambda table: lobby.seat_character(table, ctx.person_id(table), rung)
            )
            return
        level = Level(ctx.values[0])
        await self._change(ctx, table_id, lambda table: lobby.set_level(table, ctx.person_id(table), level))

    @pressed(table_ids.choose_pace)
    async def choose_pace(self, ctx: Context, table_id: int) -> None:
        await self._change(
            ctx, table_id, lambda table: lobby.set_pace(table, ctx.person_id(table), int(ctx.values[0]))
        )

    @pressed(table_ids.instant_passes)
    async def instant_passes(self, ctx: Context, table_id: int, on: int) -> None:
        await self._change(
            ctx, table_id, lambda table: lobby.set_instant_passes(table, ctx.person_id(table), bool(on))
        )

    @pressed(table_ids.remove_player)
    async def remove_player(self, ctx: Context, table_id: int) -> None:
        number, table = int(ctx.values[0]), self.registry.at(ctx.channel_id, table_id).view()
        if is_moderator(ctx) and not is_setting_up(table, ctx.user_id):
            await self.router.forward(ctx, shared_ids.remove_at_once(table_id, number))
        else:
            live = self.enter_table(ctx, table_id)
            live.table.require_host(ctx.person_id(live.table))
            await remove_player(self, await new_act(self, ctx, Kind.REMOVE), live, number, moderator=False)
            await self._show_controls(ctx, live)

    @pressed(table_ids.lock)
    async def lock(self, ctx: Context, table_id: int, locked: int) -> None:
        await self._change(
            ctx,
            table_id,
            lambda table: seats.set_locked(table, ctx.person_id(table), bool(locked), is_moderator(ctx)),
        )

    def _table(self, ctx: Context, table_id: int) -> LiveTable:
        """Return this channel's table or, for its host, one in a thread of this channel."""
        live, guild = self.registry.get(table_id), ctx.interaction.guild
        if live and guild and live.view().is_host(ctx.user_id):
            thread = guild.get_thread(live.table.channel_id)
            if thread and thread.parent_id == ctx.channel_id:
                return live
        return self.registry.at(ctx.channel_id, table_id)

    async def _change(self, ctx: Context, table_id: int, action: Action, panel: Panel = host_screen) -> None:
        live = self._table(ctx, table_id)
        if await self._act(ctx, live, action):
            await self._show_controls(ctx, live, panel)

    async def _act(self, ctx: Context, live: LiveTable, action: Action) -> bool:
        """Act at a table. A panel that outlived the deal, as after a restart, becomes the hand instead."""
        try:
            await live.act(action)
        except Refusal as refusal:
            sits_here = live.table.channel_id == ctx.channel_id and self.has_seat_in(
                ctx.channel_id, ctx.user_id
            )
            if refusal.reason is not Reason.ALREADY_DEALT or not sits_here:
                raise
            notice, hand = explain_refusal(refusal), self.publisher.hand(live, ctx.user_id)
            with hand.answering():
                await hand.answer(ctx, lambda view, render: hand_screen(view, render, notice))
            return False
        return True

    async def _show_controls(self, ctx: Context, live: LiveTable, panel: Panel = host_screen) -> None:
        settings, moderator = await self.settings(ctx), is_moderator(ctx)
        if is_setting_up(table := live.view(), ctx.user_id):
            last = await last_rules(ctx, self.store, self.registry, settings)
            to_ping = await count_to_ping(self.store, self.registry, live, self.scheduler.now())
            if table.channel_id != ctx.channel_id:
                draw = drawing(ctx, thread_setup_screen, settings, last, to_ping)
                await ctx.show(partial(drawn_hand, live, ctx.user_id, draw))
                return
            hand = self.publisher.hand(live, ctx.user_id)
            with hand.answering():
                await hand.answer(ctx, drawing(ctx, panel, settings, last, to_ping), choosing=True)
        elif moderator or table.is_host(ctx.user_id):
            can_save = may_save(ctx, table, settings)
            await ctx.show(lambda render: seats_screen(table, ctx.user_id, moderator, can_save, render))
        else:
            raise Refusal(Reason.NOT_HOST)
