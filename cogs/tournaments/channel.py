"""What the writers of one tournament's messages share."""

import logging
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from hashlib import blake2b
from typing import Any

import discord

from bot.db.database import StorageError
from bot.refusals import Refusal
from bot.text.locales import speaking
from bot.text.render_options import PLAIN, RenderOptions
from bot.tournaments.bracket import Cancellation
from bot.tournaments.director import Director
from bot.tournaments.views import TournamentView
from cogs.core import payloads
from cogs.core.components import Draw
from cogs.core.errors import Failure, failure_of
from cogs.delivery.services import DeliveryServices

log = logging.getLogger(__name__)


async def post(
    services: DeliveryServices,
    view: TournamentView,
    channel_id: int,
    key: str,
    draw: Draw,
    mentions: discord.AllowedMentions = payloads.NO_MENTIONS,
) -> int:
    """Post a message that `key` names. Discord knows a second try by that, even after a kill."""
    place = services.client.get_partial_messageable(channel_id, guild_id=view.plan.guild_id)
    nonce = blake2b(f"{view.id} {channel_id} {key}".encode(), digest_size=12).hexdigest()

    async def send(render: RenderOptions) -> int:
        with speaking(view.plan.language):
            given = payloads.arguments(draw(render), editing=False, mentions=mentions)
        with services.monitor.writing():
            return (await place.send(nonce=nonce, **given)).id

    try:
        return await send(services.render_options(None))
    except discord.HTTPException as error:
        if failure_of(error) is not Failure.REJECTED:
            raise
        return await send(PLAIN)


class TournamentChannel:
    def __init__(
        self,
        services: DeliveryServices,
        director: Director,
        view: TournamentView,
        on_written: Callable[[], None],
    ) -> None:
        self.view = view
        self.posted = view.posted
        """Ahead of the view's, which follows once it is saved."""
        self.blocked = False
        """Discord has said no. Nothing is written until a press shows that it may be."""
        self.gone = False
        self.on_written = on_written
        self._services, self._director = services, director

    async def remember(self, **changes: Any) -> None:
        self.posted = replace(self.posted, **changes)
        try:
            await self._director.note(self.view.plan.guild_id, self.view.id, lambda _: self.posted)
        except (StorageError, Refusal) as error:
            log.warning("Tournament %d may be posted twice after a restart: %s", self.view.id, error)

    def recover(self, failure: Failure) -> bool:
        """Take in a failure that is about the channel and not about one message."""
        if failure is Failure.CHANNEL_GONE:
            self.close()
        elif failure is Failure.NO_ACCESS:
            self.blocked = True
        return self.blocked

    def close(self) -> None:
        """The channel is gone."""

        async def cancel() -> None:
            with suppress(Refusal):
                await self._director.cancel(self.view.plan.guild_id, self.view.id, Cancellation.CHANNEL_GONE)
            self.on_written()

        self.blocked = self.gone = True
        self._services.background.run(cancel())
