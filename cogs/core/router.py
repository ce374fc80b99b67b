"""This module receives every interaction, routes it by `custom_id` and sees that it is answered in time."""

import asyncio
import logging
from collections import OrderedDict
from collections.abc import AsyncIterator, Awaitable, Callable, Iterator
from contextlib import asynccontextmanager, contextmanager, suppress
from typing import TypeAlias
from weakref import WeakValueDictionary

import discord

from bot.db.database import StorageError
from bot.runtime.timers import Timer
from bot.text.locales import _, speaking
from bot.text.refusals import UserError
from cogs.core import shared_ids
from cogs.core.components import Style, button, note
from cogs.core.context import Context, Drafts
from cogs.core.errors import REFUSALS, explain
from cogs.core.input_limits import PressLimit, require_within_limits
from cogs.core.shared_ids import CustomId
from cogs.core.sharing import Sharing
from cogs.delivery.publisher import TablePublisher
from cogs.delivery.services import DeliveryServices


class UserLocks:
    """This makes each user's requests run one at a time, so that a burst cannot crowd out other users."""

    def __init__(self) -> None:
        self._locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    @asynccontextmanager
    async def turn(self, user_id: int) -> AsyncIterator[None]:
        """Wait for the user's earlier requests to finish, and then let the event loop run once."""
        async with self._locks.setdefault(user_id, asyncio.Lock()):
            await asyncio.sleep(0)
            yield


log = logging.getLogger(__name__)


Handler: TypeAlias = Callable[..., Awaitable[None]]

DEFER_SECONDS = 1.5
"""An unanswered interaction is deferred after this long.

Discord allows three seconds, with the round trip.
"""


class Router:
    def __init__(self, publisher: TablePublisher, delivery: DeliveryServices) -> None:
        self.limit = PressLimit()
        self.sharing = Sharing()
        self._drafts: Drafts = OrderedDict()
        self.before_handling: list[Callable[[Context], Awaitable[None]]] = []
        self.commands: dict[str, Handler] = {}
        """This maps each slash command's name to its handler, so that a button can run the command."""
        self._publisher, self._delivery = publisher, delivery
        self._routes: dict[str, tuple[CustomId[...], Handler]] = {}
        self._answering: set[asyncio.Future[None]] = set()
        self._user_locks = UserLocks()

    def route(self, custom_id: CustomId[...], handler: Handler) -> None:
        self._routes[custom_id.name] = custom_id, handler

    async def pressed(self, interaction: discord.Interaction) -> None:
        """Handle a press of a button, a choice in a menu or a submitted form, however old its message is."""
        await self.attend(interaction, lambda ctx: self.forward(ctx, ctx.data["custom_id"]))

    async def forward(self, ctx: Context, custom_id: str) -> None:
        """Run the handler of a `custom_id` as if it had been pressed. This opens another feature's screen."""
        name, *texts = custom_id.split(":")
        try:
            form, handler = self._routes[name]
            values = form.read(texts)
        except (KeyError, ValueError):
            await self._answer_unknown_id(ctx)
            return
        # Only the id's name is logged, because the rest of it can reveal cards.
        log.debug("Press of %s in channel %d", name, ctx.channel_id)
        await handler(ctx, *values)

    async def attend(
        self, interaction: discord.Interaction, handle: Callable[[Context], Awaitable[None]]
    ) -> None:
        services = self._delivery
        render = services.render_options(interaction.channel)
        ctx = Context(interaction, render, services.follow_up_limit, services.privacy, self._drafts)
        defer_timer = Timer()
        defer_timer.set(DEFER_SECONDS, lambda: services.background.run(ctx.defer()))
        with self.answering(), speaking(ctx.language), self._publisher.attending(ctx):
            try:
                await self._admit(ctx)
                services.avatars.note(interaction.user)
                if not ctx.has_bot:
                    ctx.visit = await services.store.visits.latest(ctx.guild_id)
                for hook in self.before_handling:
                    await hook(ctx)
                await handle(ctx)
            except REFUSALS as error:
                await ctx.say(explain(error))
            except Exception:
                await ctx.say(_("Something went wrong on my side. Your match is safe; please try again."))
                raise
            finally:
                defer_timer.cancel()
            await ctx.defer()
            if not ctx.has_bot:
                await self._note_visit(ctx)

    @contextmanager
    def answering(self) -> Iterator[None]:
        """Mark an answer as in progress, so that `finish` waits for it at shutdown."""
        answer: asyncio.Future[None] = asyncio.get_running_loop().create_future()
        self._answering.add(answer)
        try:
            yield
        finally:
            self._answering.remove(answer)
            answer.set_result(None)

    async def finish(self, grace: float) -> None:
        """Wait up to `grace` seconds for the interactions in progress to be answered."""
        if self._answering:
            await asyncio.wait(self._answering, timeout=grace)

    async def _answer_unknown_id(self, ctx: Context) -> None:
        """Say that a button no longer exists, and offer the menu and, if a table is here, the hand."""
        buttons = [shared_ids.more_menu_button()]
        if self._publisher.in_channel(ctx.channel_id):
            buttons.insert(0, button(_("My hand"), shared_ids.command("hand"), Style.BLUE))
        await ctx.send(lambda render: note(_("That button is gone since an update."), *buttons))

    async def _admit(self, ctx: Context) -> None:
        """Refuse too many presses or oversized input, and make a burst of presses wait its turn."""
        if not self.limit.allows(ctx.user_id):
            raise UserError(_("That is too many presses at once. Wait a few seconds, then try again."))
        async with self._user_locks.turn(ctx.user_id):
            await self._delivery.edit_queue.admit_press()
            require_within_limits(ctx)

    async def _note_visit(self, ctx: Context) -> None:
        now = self._delivery.scheduler.now()
        if ctx.visit.is_news(ctx.user_id, now):
            with suppress(StorageError):  # The next press tries again.
                await self._delivery.store.visits.note(ctx.guild_id, ctx.user_id, now)


async def refuse_old_command(ctx: Context) -> None:
    await ctx.say(_("That command is out of date. `/president help` lists the others."))
