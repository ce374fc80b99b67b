"""What follows a season's end: its champion's role, and its podium."""

import logging

import discord

from bot.model.boards import RATING, Cursor
from bot.model.prizes import Prize
from bot.model.server_settings import ServerSettings
from bot.text.locales import _, language_for, speaking
from bot.text.render_options import PLAIN
from cogs.core import payloads
from cogs.core.components import Draw
from cogs.core.errors import REQUEST_ERRORS, Failure, describe, failure_of
from cogs.delivery.paced_request import paced_request
from cogs.delivery.prize_roles import explain_problem, make_owed_changes
from cogs.delivery.rate_limiter import Priority
from cogs.delivery.services import DeliveryServices
from cogs.leaderboard.season_screens import Podium, podium_screen

log = logging.getLogger(__name__)


def channel_problem(guild: discord.Guild | None, channel_id: int) -> str:
    """Why a podium could not be posted there, if that is known."""
    channel = guild.get_channel(channel_id) if guild else None
    if channel is None:
        return _("I cannot find the podium's channel. Choose another.")
    if not channel.permissions_for(channel.guild.me).send_messages:
        told = _("I cannot post in {channel}. I need **View Channel** and **Send Messages** there.")
        return told.format(channel=channel.mention)
    return ""


async def crown(services: DeliveryServices, guild_id: int, season: int, role_id: int) -> Draw:
    """Hand over the champion's role, and give the podium, which says how that went."""
    problem = (await make_owed_changes(services, guild_id)).get(Prize.SEASON)
    page = await services.store.boards.page(guild_id, season, RATING, Cursor())
    return lambda render: podium_screen(
        Podium(season, page, role_id, explain_problem(services.client, problem, role_id)), render
    )


async def post_podium(services: DeliveryServices, guild: discord.Guild, settings: ServerSettings) -> None:
    """Post the last month's podium, if that is still to be done. One that fails waits for the next call."""
    season = await services.store.seasons.unposted(guild.id)
    if season is None:
        return
    draw = await crown(services, guild.id, season, settings.season_role)
    if channel_problem(guild, settings.season_channel):
        return
    channel = services.client.get_partial_messageable(settings.season_channel)
    for render in (services.render_options(None), PLAIN):
        with speaking(settings.language or language_for(str(guild.preferred_locale))):
            given = payloads.arguments(draw(render), editing=False)
        try:
            async with paced_request(services, Priority.CHORE):
                # The same in any process, so that a kill just after the post does not double it.
                await channel.send(nonce=f"{guild.id:x}.{season:x}", **given)
        except REQUEST_ERRORS as error:
            log.warning("Server %d's podium was not posted (%s)", guild.id, describe(error))
            if failure_of(error) is Failure.REJECTED:
                continue
        else:
            await services.store.seasons.posted(guild.id, season)
        return
