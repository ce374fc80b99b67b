"""`/president privacy`, and purging the servers that removed the bot."""

import asyncio
import logging

import discord
from discord.ext import commands

from bot.storage.privacy import KEPT_SECONDS
from bot.tables.timers import Timer
from cogs.data_files import data_files
from cogs.delivery.call import Call
from cogs.locales import N_, _
from cogs.screens.kit import note
from cogs.screens.settings import forget_screen, privacy_screen
from cogs.topic import Services, Topic, pressed, slash

log = logging.getLogger(__name__)

_FIRST_SWEEP_SECONDS, _SWEEP_SECONDS = 10 * 60, 6 * 60 * 60
_ERASE_AGAIN_SECONDS = 10


class Privacy(Topic):
    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self._config = services.config
        self._timer = Timer()
        self._erase_timer = Timer()

    @slash("privacy", N_("What is stored about you; download it, or be forgotten"))
    async def privacy_command(self, call: Call) -> None:
        await self.privacy(call)

    @pressed
    async def privacy(self, call: Call) -> None:
        await call.show(lambda look: privacy_screen(self._config.privacy_url))

    @pressed
    async def download_mine(self, call: Call) -> None:
        data = await self.store.privacy.export(call.user_id)
        for upload in await asyncio.to_thread(data_files, data, call.interaction.filesize_limit):
            await self.send_file(call, _("Everything stored about you, in every server."), upload)

    @pressed
    async def ask_to_forget(self, call: Call) -> None:
        await call.show(lambda look: forget_screen())

    @pressed
    async def forget_me(self, call: Call) -> None:
        await self.store.privacy.forget(call.user_id)
        try:
            await self.hall.forget(call.user_id)
        finally:
            await self._erase_old_copies()
        await call.show(lambda look: note(_("You are forgotten. If you play again, you start afresh.")))

    @commands.Cog.listener()
    async def on_guild_remove(self, guild: discord.Guild) -> None:
        await self.store.privacy.departed([guild.id], discord.utils.utcnow().timestamp())

    @commands.Cog.listener()
    async def on_guild_join(self, guild: discord.Guild) -> None:
        await self.store.privacy.returned(guild.id)

    async def cog_load(self) -> None:
        self._sweep_later(_FIRST_SWEEP_SECONDS)
        await self._erase_old_copies()  # The last run may have stopped before it could.

    async def cog_unload(self) -> None:
        self._timer.cancel()
        self._erase_timer.cancel()

    async def _erase_old_copies(self) -> None:
        if not await self.store.privacy.erase_old_copies():
            background = self.courier.outlet.background
            self._erase_timer.set(_ERASE_AGAIN_SECONDS, lambda: background.run(self._erase_old_copies()))

    def _sweep_later(self, seconds: float) -> None:
        self._timer.set(seconds, lambda: self.courier.outlet.background.run(self._sweep()))

    async def _sweep(self) -> None:
        """Catch up with servers that came or went while the bot was off, then purge those long gone."""
        self._sweep_later(_SWEEP_SECONDS)
        client, privacy, now = (
            self.courier.outlet.client,
            self.store.privacy,
            discord.utils.utcnow().timestamp(),
        )
        if not client.is_ready():
            return
        ours = filter(self._config.serves, await privacy.servers())
        await privacy.departed([guild_id for guild_id in ours if not client.get_guild(guild_id)], now)
        for guild_id, since in (await privacy.departures()).items():
            if client.get_guild(guild_id):
                await privacy.returned(guild_id)
            elif self._config.serves(guild_id) and now - since >= KEPT_SECONDS:
                await privacy.purge(guild_id)
                await self._erase_old_copies()
                log.info("Purged server %d, which removed the bot over 30 days ago", guild_id)
