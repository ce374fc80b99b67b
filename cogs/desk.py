"""Where every interaction comes in: routed by `custom_id`, and always answered in time."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import TypeAlias

import discord

from bot.storage.database import StorageError
from bot.tables.refusals import Refusal
from bot.tables.timers import Timer
from cogs.delivery.call import Call
from cogs.delivery.courier import Courier
from cogs.locales import _, speaking
from cogs.words.refusals import (
    Objection,
    explain_option,
    explain_permissions,
    explain_refusal,
    explain_storage,
)
from engine.options import BadOption

log = logging.getLogger(__name__)

Handler: TypeAlias = Callable[..., Awaitable[None]]

DEFER_SECONDS = 1.5
"""Discord allows three for a first response, the way there and back included."""
PRESS_BURST = 100
PRESSES_A_SECOND = 2
_MOST_TRACKED = 10_000


class PressLimit:
    """A bucket of presses for each user, far deeper than any game needs."""

    def __init__(self) -> None:
        self._full_at: dict[int, float] = {}

    def allows(self, user_id: int) -> bool:
        now = time.monotonic()
        if len(self._full_at) > _MOST_TRACKED:
            self._full_at = {user: at for user, at in self._full_at.items() if at > now}
        full_at = max(self._full_at.get(user_id, now), now) + 1 / PRESSES_A_SECOND
        if full_at - now > PRESS_BURST / PRESSES_A_SECOND:
            return False
        self._full_at[user_id] = full_at
        return True

    def forgive(self, user_id: int) -> None:
        """A move was accepted: that is playing, however fast."""
        self._full_at.pop(user_id, None)


class Desk:
    def __init__(self, courier: Courier) -> None:
        self.limit = PressLimit()
        self.before_handling: list[Callable[[Call], Awaitable[None]]] = []
        self._courier = courier
        self._routes: dict[str, tuple[Handler, Sequence[Callable[[str], object]]]] = {}
        self._answering: set[asyncio.Future[None]] = set()

    def route(self, action: str, handler: Handler, readers: Sequence[Callable[[str], object]]) -> None:
        assert action not in self._routes, action
        self._routes[action] = handler, readers

    async def pressed(self, interaction: discord.Interaction) -> None:
        """A button, a menu or a form, however old its message is."""

        async def handle(call: Call) -> None:
            action, *texts = call.data["custom_id"].split(":")
            try:
                handler, readers = self._routes[action]
                values = [read(text) for read, text in zip(readers, texts, strict=True)]
            except (KeyError, ValueError):
                raise Objection(_("That button is out of date. Use the command again.")) from None
            # The rest of the id can name cards.
            log.debug("Press of %s in channel %d", action, call.channel_id)
            await handler(call, *values)

        await self.attend(interaction, handle)

    async def attend(
        self, interaction: discord.Interaction, handle: Callable[[Call], Awaitable[None]]
    ) -> None:
        outlet = self._courier.outlet
        call, watch = Call(interaction, outlet.look(interaction.channel)), Timer()
        watch.set(DEFER_SECONDS, lambda: outlet.background.run(call.defer()))
        with self.answering(), speaking(call.language):
            try:
                self._admit(call)
                for hook in self.before_handling:
                    await hook(call)
                await handle(call)
            except Objection as objection:
                await call.say(str(objection))
            except Refusal as refusal:
                await call.say(explain_refusal(refusal))
            except BadOption as error:
                await call.say(explain_option(error))
            except StorageError as error:
                log.error("The database refused an action: %s", error)
                await call.say(explain_storage(error))
            except Exception:
                await call.say(_("Something went wrong on my side. Your match is safe; please try again."))
                raise
            finally:
                watch.cancel()
            await call.defer()
            await self._check_access(call)

    @contextmanager
    def answering(self) -> Iterator[None]:
        """Marks an answer that `finish` waits for."""
        answer: asyncio.Future[None] = asyncio.get_running_loop().create_future()
        self._answering.add(answer)
        try:
            yield
        finally:
            self._answering.remove(answer)
            answer.set_result(None)

    async def finish(self, grace: float) -> None:
        """Give the interactions that have come in `grace` seconds to get their answers."""
        if self._answering:
            await asyncio.wait(self._answering, timeout=grace)

    def _admit(self, call: Call) -> None:
        if not call.guild_id:
            raise Objection(_("President is played in a server's channel, and not in direct messages."))
        if not self.limit.allows(call.user_id):
            raise Objection(_("That is too many presses at once. Wait a few seconds, then try again."))

    async def _check_access(self, call: Call) -> None:
        messages = self._courier.find(call.channel_id)
        if messages and messages.channel.blocked:
            if missing := call.lacking():
                await call.say(explain_permissions(missing))
                return
            if messages.channel.refusals > 1:
                await call.say(_("Discord will not let me post here. Is this a private or a locked thread?"))
            messages.unblock()
