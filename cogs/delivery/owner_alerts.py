"""This module tells the application's owner by direct message of what the bot's host must mend.

It does without the outbox, which notes each try in a database that may be the very thing that is failing.
The words are in English, as the log's and the doctor's are.
"""

import logging

import discord

from bot.db.backup_folder import Trouble
from bot.runtime.daily_backups import Alert
from cogs.core import payloads
from cogs.core.components import Screen, plain_message
from cogs.core.errors import REQUEST_ERRORS, describe
from cogs.delivery.rate_limiter import Priority
from cogs.delivery.routes import post_in_channel
from cogs.delivery.services import DeliveryServices

log = logging.getLogger(__name__)

_LONGEST_CAUSE = 400
"""Three causes of this length fit in one message with their headlines and cures."""


def alerts_screen(troubles: dict[Alert, Trouble]) -> Screen:
    return plain_message(
        "\n\n".join(
            f"**{alert.value}**\n{discord.utils.escape_markdown(cause)[:_LONGEST_CAUSE]}\n{cure}"
            for alert, (cause, cure) in troubles.items()
        )
    )


async def tell_owner(services: DeliveryServices, owner_id: int, troubles: dict[Alert, Trouble]) -> bool:
    """Send the owner one message, and say whether Discord took it."""
    key = f"{[alert.name for alert in troubles]} {services.scheduler.now()}"
    try:
        async with services.paced_request(Priority.POST):
            inbox = await services.client.create_dm(discord.Object(owner_id))
        async with services.paced_request(Priority.POST):
            await post_in_channel(services, inbox, key, alerts_screen(troubles), payloads.NO_MENTIONS)
    except REQUEST_ERRORS as error:
        log.warning(
            "The application's owner could not be told (%s). They must share a server with the bot, and "
            "allow direct messages from it.",
            describe(error),
        )
        return False
    return True
