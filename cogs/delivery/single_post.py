"""A message that is posted once and never edited."""

import discord

from bot.text.locales import speaking
from bot.text.render_options import PLAIN
from cogs.core import payloads
from cogs.core.components import Draw
from cogs.core.errors import Failure, failure_of
from cogs.delivery.rate_limiter import Priority
from cogs.delivery.services import DeliveryServices, paced_request


async def post_single(
    services: DeliveryServices, channel_id: int, draw: Draw, language: str, nonce: str
) -> None:
    """Raises one of `REQUEST_ERRORS`. The `nonce` must be the same after a kill, or that could double it."""
    channel = services.client.get_partial_messageable(channel_id)
    for render in (services.render_options(None), PLAIN):
        with speaking(language):
            given = payloads.arguments(draw(render), editing=False)
        try:
            async with paced_request(services, Priority.CHORE):
                await channel.send(nonce=nonce, **given)
            return
        except discord.HTTPException as error:
            if render.plain or failure_of(error) is not Failure.REJECTED:
                raise
