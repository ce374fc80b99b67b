"""Opening a table and setting it up."""

import asyncio
from dataclasses import replace

import discord
from discord import app_commands

from bot.storage.house import ServerSettings
from bot.storage.matches import Place
from bot.tables import lobby, seats
from bot.tables.refusals import Reason, Refusal
from bot.tables.table import Phase
from cogs import rule_sets
from cogs.delivery import wire
from cogs.delivery.call import Call
from cogs.hosting import may_edit
from cogs.locales import N_, _, speaking
from cogs.screens.kit import MOST_OPTIONS
from cogs.topic import Topic, completes, pressed, public_language, slash
from cogs.words.changes import channel_list
from cogs.words.look import Look
from cogs.words.refusals import Objection, explain_permissions
from engine.options import MOST_SEATS
from engine.players import Level


class Lobby(Topic):
    @slash("start", N_("Open a table in this channel"))
    @app_commands.describe(
        rules=N_("Which game to play (default: this server's rules)"),
        rounds=N_("How many rounds to play (0: until it is stopped)"),
        computers=N_("How many computer players to seat"),
        thread=N_("Play in a new thread"),
    )
    async def start(
        self,
        call: Call,
        rules: str | None = None,
        rounds: app_commands.Range[int, 0, 50] | None = None,
        computers: app_commands.Range[int, 0, MOST_SEATS - 1] = 0,
        thread: bool | None = None,
    ) -> None:
        settings = await self.settings(call)
        setup = rule_sets.setup_for(settings, rules)
        options = (
            setup.options if rounds is None else setup.options.changed({"rounds": rounds, "target_points": 0})
        )
        setup = replace(setup, options=options, computers=(Level.NORMAL,) * computers)
        await self._open(call, settings, setup, bool(thread))

    @completes("start", "rules")
    async def complete_rules(
        self, interaction: discord.Interaction, typed: str
    ) -> list[app_commands.Choice[str]]:
        wanted, settings = (
            typed.strip().casefold(),
            await self.store.servers.settings(interaction.guild_id or 0),
        )
        return [
            app_commands.Choice(name=option.label, value=option.value)
            for option in rule_sets.standard(settings) + rule_sets.saved(settings, Look())
            if wanted in option.label.casefold() or wanted in option.value
        ][:MOST_OPTIONS]

    @pressed
    async def rematch(self, call: Call, table_id: int) -> None:
        if not self.hall.find(call.channel_id):
            settings = await self.settings(call)
            setup = lobby.setup_of(await self.hall.finished(call.guild_id, table_id))
            if not may_edit(call, settings) and not rule_sets.is_on_offer(settings, setup.options):
                raise Objection(
                    _("This server does not let hosts edit the rules. Pick one of its rule sets.")
                )
            try:
                await self._open(call, settings, setup, new_thread=False)
                return
            except Refusal as refusal:
                if refusal.reason is not Reason.CHANNEL_TAKEN:
                    raise
        # Someone else pressed it first.
        live, person = await self.hall.once_open(call.channel_id), await self.person(call)
        if live is None or live.table.phase is not Phase.LOBBY:
            raise Refusal(Reason.CHANNEL_TAKEN)
        await self.act_and_show_hand(call, live, lambda table: seats.join(table, person))

    @pressed
    async def add_computer(self, call: Call, table_id: int) -> None:
        await self.hall.at(call.channel_id, table_id).act(
            lambda table: lobby.add_computer(table, call.user_id)
        )

    @pressed
    async def remove_computer(self, call: Call, table_id: int) -> None:
        await self.hall.at(call.channel_id, table_id).act(
            lambda table: lobby.remove_computer(table, call.user_id)
        )

    @pressed
    async def set_level(self, call: Call, table_id: int, level: Level) -> None:
        await self.hall.at(call.channel_id, table_id).act(
            lambda table: lobby.set_level(table, call.user_id, level)
        )

    @pressed
    async def deal(self, call: Call, table_id: int) -> None:
        live = self.hall.at(call.channel_id, table_id)
        await self.act_and_show_hand(call, live, lambda table: lobby.deal(table, call.user_id, self.hall.rng))

    async def _open(self, call: Call, settings: ServerSettings, setup: lobby.Setup, new_thread: bool) -> None:
        setup = replace(
            setup, rights=settings.rights, hints=settings.hints, language=public_language(call, settings)
        )
        channel = call.interaction.channel
        parent_id = channel.parent_id if isinstance(channel, discord.Thread) else None
        if settings.channels and (parent_id or call.channel_id) not in settings.channels:
            raise Objection(
                _("Tables may open in {channels}.").format(channels=channel_list(settings.channels))
            )
        if settings.threads == "never" and (new_thread or parent_id):
            raise Objection(_("This server does not allow tables in threads."))
        if new_thread or (settings.threads == "always" and not parent_id):
            await self._open_in_thread(call, setup)
        else:
            await self._open_here(call, setup)

    async def _open_here(self, call: Call, setup: lobby.Setup) -> None:
        if missing := call.lacking():
            raise Objection(explain_permissions(missing))
        place, channel = Place(call.guild_id, call.channel_id), call.interaction.channel
        if isinstance(channel, discord.Thread):
            place = place._replace(parent_id=channel.parent_id, private=channel.is_private())
        live = await self.hall.open(place, await self.person(call), setup)
        hand = self.courier.of(live).hand(call.user_id)
        with hand.answering():
            await hand.answer(call, fresh=True)

    async def _open_in_thread(self, call: Call, setup: lobby.Setup) -> None:
        parent = call.interaction.channel
        if not isinstance(parent, discord.TextChannel):
            raise Objection(
                _("A thread can only be opened from a text channel. Leave `thread` out to play here.")
            )
        if missing := call.lacking("create_public_threads", "send_messages_in_threads"):
            raise Objection(explain_permissions(missing))
        host = await self.person(call)
        # Whatever would refuse the table must do so before there is an empty thread to show for it.
        lobby.new_table(call.guild_id, parent.id, host, setup)
        self.hall.require_room(call.guild_id, host)
        with speaking(setup.language):
            name = _("President table")
        await call.defer()
        try:
            async with asyncio.timeout(wire.REQUEST_SECONDS):
                thread = await parent.create_thread(name=name, type=discord.ChannelType.public_thread)
        except wire.REQUEST_ERRORS:
            raise Objection(
                _("Discord would not make the thread. Try again, or play in this channel.")
            ) from None
        await self.hall.open(Place(call.guild_id, thread.id, parent.id), host, setup)
        await call.say(_("Your table is open in {thread}.").format(thread=thread.mention))
