"""What follows a season's end: its champion's role, and its podium."""

import logging

import discord

from bot.model.server_settings import ServerSettings
from bot.text.locales import language_for
from cogs.core.components import Draw
from cogs.core.errors import REQUEST_ERRORS, describe
from cogs.core.permissions import posting_problem
from cogs.delivery.prize_roles import explain_problem, hand_over
from cogs.delivery.services import DeliveryServices
from cogs.delivery.single_post import post_single
from cogs.leaderboard.season_screens import Podium, podium_screen

log = logging.getLogger(__name__)


async def award_season(services: DeliveryServices, guild_id: int, season: int, role_id: int) -> Draw:
    """Hand over the champion's role, and give the podium, which says how that went."""
    problem = (await hand_over(services, guild_id)).get(role_id)
    top = await services.store.seasons.podium(guild_id, season)
    return lambda render: podium_screen(
        Podium(season, top, role_id, explain_problem(services.client, problem, role_id)), render
    )


async def post_podium(services: DeliveryServices, guild: discord.Guild, settings: ServerSettings) -> None:
    """Post the last month's podium, if that is still to be done. One that fails waits for the next call."""
    season = await services.store.seasons.unposted(guild.id)
    if season is None:
        return
    draw = await award_season(services, guild.id, season, settings.season_role)
    if posting_problem(guild, settings.season_channel):
        return
    language = settings.language or language_for(str(guild.preferred_locale))
    try:
        await post_single(services, settings.season_channel, draw, language, f"{guild.id:x}.{season:x}")
    except REQUEST_ERRORS as error:
        log.warning("Server %d's podium was not posted (%s)", guild.id, describe(error))
    else:
        await services.store.seasons.posted(guild.id, season)
