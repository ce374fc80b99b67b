"""This module handles `/president privacy`, and purges the data of departed servers and unused DMs."""

import asyncio
import json
import logging
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

import discord
from discord.ext import commands

from bot.db.guild_ids import is_dm_or_guest
from bot.db.personal_data import KEPT_SECONDS
from bot.privacy import PersonalData
from bot.text.locales import N_, _
from bot.text.phrases import lines
from cogs.core.cog import BaseCog, pressed, slash
from cogs.core.common_replies import send_file
from cogs.core.components import Colour, Screen, Upload, button, confirmation_screen, note, panel, row, text
from cogs.core.context import Context
from cogs.core.prize_roles import hand_over_soon
from cogs.people import ids

log = logging.getLogger(__name__)


_NAME = "president-my-data"


def data_files(data: PersonalData, largest: int) -> list[Upload]:
    """Return a person's data as a JSON file. One of over `largest` bytes is zipped, in parts if need be.

    One press can send only a few files, and zipping makes those hold far more.
    """
    if len(content := _as_json(data)) <= largest:
        return [Upload(f"{_NAME}.json", content)]
    parts = _zipped_parts(data, largest)
    if len(parts) == 1:
        return [Upload(f"{_NAME}.zip", parts[0])]
    return [Upload(f"{_NAME}-{number}-of-{len(parts)}.zip", part) for number, part in enumerate(parts, 1)]


def _as_json(data: PersonalData) -> bytes:
    return (json.dumps(data, ensure_ascii=False, indent=2) + "\n").encode()


def _zipped_parts(data: PersonalData, largest: int) -> list[bytes]:
    content = BytesIO()
    with ZipFile(content, "w", ZIP_DEFLATED) as archive:
        archive.writestr(f"{_NAME}.json", _as_json(data))
    items = [(name, item) for name, section in data.items() for item in section]
    if content.tell() <= largest or len(items) <= 1:
        return [content.getvalue()]
    first, second = (
        {name: [item for section, item in half if section == name] for name in data}
        for half in (items[: len(items) // 2], items[len(items) // 2 :])
    )
    return _zipped_parts(first, largest) + _zipped_parts(second, largest)


def privacy_screen(policy_url: str | None, has_bot: bool) -> Screen:
    kept = (
        _("It never reads or stores chat. A server's data is deleted 30 days after it removes the bot.")
        if has_bot
        else _("It never reads or stores chat. This place's data is deleted after 180 days without use.")
    )
    policy = (
        _("The full policy, and how to report a problem: {url}").format(url=policy_url) if policy_url else ""
    )
    wording = lines(
        f"### {_('Your data')}",
        _("Once you play or change a setting, this bot stores:"),
        _("- your Discord id, and your name in each server or DM where you did"),
        _("- your rounds (cards, moves and places), and the ratings and achievements that come of them"),
        _("- the reviews that you ask for, and your drills"),
        _("- your own settings, and any changes that you made to a server's"),
        "\n" + kept,
        policy or _("To report a problem, ask whoever hosts the bot."),
    )
    buttons = (
        button(_("Download mine"), ids.download_mine()),
        button(_("Forget me"), ids.ask_to_forget()),
    )
    return panel(Colour.QUIET, text(wording), row(*buttons))


def forget_screen() -> Screen:
    wording = _(
        "This removes your id, name, ratings, stats and settings in **every** server and DM, and takes you "
        "out of any match. Your seats in old rounds stay, with no name. It cannot be undone."
    )
    return confirmation_screen(
        _("Do you want to be forgotten?"),
        wording,
        label=_("Yes, forget me"),
        confirm_id=ids.forget_me(),
        back_id=ids.privacy(),
    )


_FIRST_SWEEP_SECONDS, _SWEEP_SECONDS = 10 * 60, 6 * 60 * 60
_ERASE_AGAIN_SECONDS = 10


class Privacy(BaseCog):
    @slash("privacy", N_("What is stored about you; download it, or be forgotten"))
    async def privacy_command(self, ctx: Context) -> None:
        await self.privacy(ctx)

    @pressed(ids.privacy)
    async def privacy(self, ctx: Context) -> None:
        await ctx.show(lambda render: privacy_screen(self.config.privacy_url, ctx.has_bot))

    @pressed(ids.download_mine)
    async def download_mine(self, ctx: Context) -> None:
        data = await self.store.privacy.export(ctx.user_id)
        for upload in await asyncio.to_thread(data_files, data, ctx.interaction.filesize_limit):
            await send_file(ctx, _("Everything stored about you, in every server and DM."), upload)

    @pressed(ids.ask_to_forget)
    async def ask_to_forget(self, ctx: Context) -> None:
        await ctx.show(lambda render: forget_screen())

    @pressed(ids.forget_me)
    async def forget_me(self, ctx: Context) -> None:
        await self.store.privacy.forget(ctx.user_id, self.scheduler.now())
        for guild_id in await self.store.role_holders.to_take_from(ctx.user_id):
            hand_over_soon(self.delivery, guild_id)
        try:
            await self.director.forget(ctx.user_id)
            await self.registry.forget(ctx.user_id)
        finally:
            await self._erase_old_copies()
        await ctx.show(lambda render: note(_("You are forgotten. If you play again, you start afresh.")))

    @commands.Cog.listener()
    async def on_guild_remove(self, guild: discord.Guild) -> None:
        await self.store.visits.end(guild.id)
        await self.store.privacy.departed([guild.id], self.scheduler.now())

    @commands.Cog.listener()
    async def on_guild_join(self, guild: discord.Guild) -> None:
        await self.store.privacy.returned(guild.id)

    async def cog_load(self) -> None:
        self.scheduler.every(_SWEEP_SECONDS, "purges", self._sweep, first=_FIRST_SWEEP_SECONDS)
        await self._erase_old_copies()  # The last run may have stopped before it could.

    async def _erase_old_copies(self) -> None:
        if not await self.store.privacy.erase_old_copies():
            self.scheduler.at(self.scheduler.now() + _ERASE_AGAIN_SECONDS, "erasing", self._erase_old_copies)

    async def _sweep(self) -> None:
        """Note the servers that came or went while the bot was off, and purge those that are long gone."""
        client, privacy, visits = self.client, self.store.privacy, self.store.visits
        if not client.is_ready():
            return
        now, serves = self.scheduler.now(), self.config.serves
        absent = {each for each in await privacy.servers() if serves(each) and not client.get_guild(each)}
        await visits.begin(list(filter(is_dm_or_guest, absent)), now)
        visited = await visits.due(now)
        await privacy.departed(absent - visited.keys(), now)
        for guild_id, since in (await privacy.departures()).items():
            if client.get_guild(guild_id) or guild_id in visited:
                await privacy.returned(guild_id)
            elif serves(guild_id) and now - since >= KEPT_SECONDS:
                await self._purge(guild_id, "which removed the bot over 30 days ago")
        for guild_id, is_due in visited.items():
            if client.get_guild(guild_id):
                await visits.end(guild_id)
            elif is_due and serves(guild_id):
                await self._purge(guild_id, "where nobody plays any more")

    async def _purge(self, guild_id: int, why: str) -> None:
        await self.store.privacy.purge(guild_id)
        await self._erase_old_copies()
        log.info("Purged server %d, %s", guild_id, why)
