"""This module handles `/president start`, Rematch, Play on, Add computer and Deal."""

from dataclasses import replace

from discord import app_commands

from bot.db.guild_ids import bound_by
from bot.people.lobby_calls import Call
from bot.people.people import Person
from bot.refusals import Reason, Refusal
from bot.servers.settings import RuleSet, ServerSettings
from bot.servers.store import KEPT_CHANGES
from bot.tables import lobby
from bot.tables.live_table import LiveTable
from bot.tables.match_length import Length, Minutes, plays_differently
from bot.tables.play_on import pecking_order
from bot.tables.states import Phase
from bot.tables.table import Table
from bot.tables.views import TableView
from bot.text import rule_sets
from bot.text.locales import N_, _, speaking
from bot.text.phrases import user_mentions
from bot.text.refusals import UserError, explain_refusal
from bot.text.render_options import RenderOptions
from cogs.core import shared_ids
from cogs.core.cog import Services, pressed, public_language, slash
from cogs.core.components import Screen, Style, note, plain_message
from cogs.core.context import Context
from cogs.core.payloads import notifying
from cogs.core.permissions import may_edit
from cogs.core.posting import CannotBePublic, require_may_talk
from cogs.core.server_settings import follow_settings
from cogs.core.table_cog import TableCog
from cogs.core.where import Where
from cogs.table.opening import Opener, explain_taken, may_open_thread
from cogs.table.practice import offer_screen, practice_id_for
from cogs.table_screens import table_ids
from cogs.table_screens.buttons import table_button
from engine.options import MOST_SEATS, PRESETS
from engine.players import DEFAULT_LEVEL
from engine.rules import length_of


def _invitation_screen(table: TableView, user_ids: list[int], render: RenderOptions) -> Screen:
    asks = (
        _("{name} wants to play on: {mentions}")
        if table.plays_on
        else _("{name} wants a rematch: {mentions}")
    )
    wording = asks.format(name=render.name(table.members[0]), mentions=user_mentions(user_ids))
    return plain_message(wording, table_button(table_ids.join, table, Style.BLUE))


def _no_titles_screen(table: TableView) -> Screen:
    wording = _("Someone has already opened a table here, and it starts afresh with no titles.")
    return note(wording, table_button(table_ids.join, table, Style.BLUE))


_NO_ROOM = (Reason.CHANNEL_TAKEN, Reason.TOO_MANY_TABLES, Reason.TOO_MANY_OPENED)


class Lobby(TableCog):
    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self._opener = Opener(services)

    @slash("start", N_("Open a table in this channel"))
    @app_commands.describe(
        rules=N_("Which game do you know? (default: this server's rules)"),
        rounds=N_("How many rounds to play (0: until it is stopped)"),
        computers=N_("How many computer players to seat"),
        thread=N_("Play in a new thread"),
        minutes=N_("Play for about this many minutes"),
    )
    async def start(
        self,
        ctx: Context,
        rules: str | None = None,
        rounds: app_commands.Range[int, 0, 50] | None = None,
        computers: app_commands.Range[int, 0, MOST_SEATS - 1] = 0,
        thread: bool | None = None,
        minutes: Minutes | None = None,
    ) -> None:
        await self.require_not_barred(ctx)
        settings = await self.settings(ctx)
        setup = rule_sets.setup_for(settings, rules)
        if rounds is not None or minutes:
            setup = setup.of_length(Length(rounds or 0, minutes=minutes or 0))
        setup = replace(setup, computers=(DEFAULT_LEVEL,) * computers)
        try:
            await self._open(ctx, settings, setup, bool(thread))
            return
        except CannotBePublic as error:
            wording = str(error)
        except Refusal as refusal:
            if refusal.reason not in _NO_ROOM:
                raise
            wording = (
                _taken(ctx, settings) if refusal.reason is Reason.CHANNEL_TAKEN else explain_refusal(refusal)
            )
        await _offer_practice(ctx, wording, practice_id_for(settings, rules, rounds, computers))

    @pressed(table_ids.rematch)
    async def rematch(self, ctx: Context, table_id: int) -> None:
        await self._play_again(ctx, table_id, keeps_titles=False)

    @pressed(table_ids.play_on)
    async def play_on(self, ctx: Context, table_id: int) -> None:
        await self._play_again(ctx, table_id, keeps_titles=True)

    async def _play_again(self, ctx: Context, table_id: int, *, keeps_titles: bool) -> None:
        await self.require_not_barred(ctx)
        person = await self.person(ctx)
        if not self.registry.in_channel(ctx.channel_id):
            try:
                await self._open_rematch(ctx, table_id, person, keeps_titles)
                return
            except CannotBePublic as error:
                await _offer_practice(ctx, str(error))
                return
            except Refusal as refusal:
                if refusal.reason is not Reason.CHANNEL_TAKEN:
                    raise
        # Someone else opened the rematch first, so this user joins it.
        live = await self.registry.once_open(ctx.channel_id)
        if live is None or (live.table.phase is not Phase.LOBBY and live.table.rematch_of != table_id):
            await _offer_practice(ctx, _taken(ctx, await self.settings(ctx)))
            return
        require_may_talk(ctx.interaction)
        if keeps_titles and not live.table.plays_on_from and not live.table.find(person.id):
            await ctx.send(lambda render: _no_titles_screen(live.view()))
            return
        await self.join_table(ctx, live)

    async def _open_rematch(self, ctx: Context, table_id: int, host: Person, keeps_titles: bool) -> None:
        settings = await self.settings(ctx)
        earlier = await self.registry.finished(ctx.guild_id, table_id)
        setup = lobby.rematch_setup(earlier, host.id)
        if keeps_titles:
            await self._require_titles_stand(ctx, earlier, host)
            setup = replace(setup, plays_on_from=pecking_order(earlier))
        bars, bound = await self.store.moderation.bars(), bound_by(ctx.guild_id)
        barred = {user_id for guild_id, user_id in bars if guild_id in bound}
        invited = tuple(person for person in setup.invited if person.user_id not in barred)
        setup = await self._with_current_rules(ctx, settings, replace(setup, invited=invited))
        if not may_edit(ctx, settings) and not rule_sets.is_on_offer(settings, setup.options):
            raise UserError(_("The house does not let hosts edit the rules. Pick one of its rule sets."))
        # The players are mentioned once for each match, however often its rematch is opened and left.
        is_first = await self.store.matches.is_latest(ctx.guild_id, ctx.channel_id, table_id)
        live = await self._open(ctx, settings, setup, new_thread=False)
        if keeps_titles and not setup.invited:
            await live.act(lambda table: lobby.deal_if_all_are_back(table, self.registry.rng))
        elif is_first:
            await self._invite(ctx, live)

    async def _require_titles_stand(self, ctx: Context, earlier: Table, person: Person) -> None:
        """Refuse to play on for an outsider, or from an old match, whose President could else reign again."""
        if not lobby.stayed_to_the_end(earlier, person.id):
            raise UserError(_("Only those who finished that match can play on. **Rematch** is for anyone."))
        if not await self.store.matches.is_last_played(ctx.guild_id, earlier.channel_id, earlier.id):
            raise UserError(
                _("There has been another match since, so those titles are gone. Try **Rematch**.")
            )

    async def _invite(self, ctx: Context, live: LiveTable) -> None:
        """Mention the players who are not back yet, unless they want no mentions or have had their fill."""
        table = live.view()
        user_ids = [each.user_id for each in live.table.invited if each.user_id and each.preferences.mentions]
        if not user_ids or table.phase is not Phase.LOBBY or table.channel_id != ctx.channel_id:
            return
        messages, call = self.publisher.of(live), Call(table.guild_id, table.id, int(self.scheduler.now()))
        if not (user_ids := await self.store.lobby_calls.claim(call, user_ids)):
            return
        with speaking(table.language):
            posted = await ctx.announce(
                lambda render: _invitation_screen(table, user_ids, render), notifying(user_ids)
            )
        if posted:
            messages.invitation_posted(ctx, posted)

    @pressed(table_ids.add_computer)
    async def add_computer(self, ctx: Context, table_id: int) -> None:
        await self.registry.at(ctx.channel_id, table_id).act(
            lambda table: lobby.add_computer(table, ctx.person_id(table))
        )

    @pressed(table_ids.deal)
    async def deal(self, ctx: Context, table_id: int) -> None:
        live = self.registry.at(ctx.channel_id, table_id)
        await self.act_and_show_hand(
            ctx, live, lambda table: lobby.deal(table, ctx.person_id(table), self.registry.rng)
        )
        self._opener.rename_thread(ctx, live.view(), await self.settings(ctx))

    async def _open(
        self, ctx: Context, settings: ServerSettings, setup: lobby.Setup, new_thread: bool
    ) -> LiveTable:
        setup = replace(
            setup,
            rights=settings.rights,
            hints=settings.hints,
            teasing=settings.teasing,
            language=public_language(ctx, settings),
        )
        host = await self.person(ctx)
        live = await self._opener.open(ctx, settings, host, setup, new_thread)
        if ctx.where is Where.GROUP:
            await self.store.visits.claim(ctx.guild_id, host.id, self.scheduler.now())
        if await self.settings(ctx) != settings:  # The settings changed while the table opened.
            await follow_settings(self, ctx)
        return live

    async def _with_current_rules(
        self, ctx: Context, settings: ServerSettings, setup: lobby.Setup
    ) -> lobby.Setup:
        """Return a rematch's setup with its rule set as that is now, keeping the match's length."""
        rule_set = await self._rule_set_of(ctx, settings, setup)
        if rule_set is None:
            return replace(setup, rules_name="")
        options = rule_set.options.changed(length_of(setup.options))
        return replace(
            setup,
            preset=rule_set.preset,
            rules_name=rule_set.name,
            options=options,
            computers=setup.computers[: options.max_players - 1],
        )

    async def _rule_set_of(
        self, ctx: Context, settings: ServerSettings, setup: lobby.Setup
    ) -> RuleSet | None:
        if setup.rules_name:
            name = setup.rules_name.casefold()
            return next((rule_set for rule_set in settings.named if rule_set.name.casefold() == name), None)
        if not plays_differently(setup.options, PRESETS[setup.preset]):
            return None
        # The house rules have no name, so they are recognised by their earlier versions in the server's log.
        for change in await self.store.servers.changes(ctx.guild_id, KEPT_CHANGES, 0):
            house = change.before.rule_sets[0]
            if house.preset == setup.preset and not plays_differently(setup.options, house.options):
                return settings.rule_sets[0]
        return None


async def _offer_practice(ctx: Context, refusal: str, custom_id: str = "") -> None:
    await ctx.send(lambda render: offer_screen(refusal, custom_id or shared_ids.practice()))


def _taken(ctx: Context, settings: ServerSettings) -> str:
    """Say that the channel already has a table, and suggest a thread only if the user can open one."""
    return (
        explain_refusal(Refusal(Reason.CHANNEL_TAKEN)) if may_open_thread(ctx, settings) else explain_taken()
    )
