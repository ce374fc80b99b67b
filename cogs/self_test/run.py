"""This module takes one self-test through its steps, from the owner's first press to the slow check."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from enum import Enum, auto
from typing import cast

from bot.runtime.client import PERMISSIONS, President
from bot.runtime.scheduler import TryAgain
from cogs.core.components import Screen, note
from cogs.core.context import Context
from cogs.core.errors import REQUEST_ERRORS, Failure, failure_of
from cogs.core.samples import Samples
from cogs.core.tokens import PrivateHandle, PublicHandle
from cogs.core.where import Where
from cogs.delivery.hand_message import TOKEN_SECONDS
from cogs.delivery.services import DeliveryServices
from cogs.self_test import token_checks
from cogs.self_test.channel_checks import ChannelChecks, remove
from cogs.self_test.checks import BY_CHANNEL, Check
from cogs.self_test.probe import trying
from cogs.self_test.report import Report, Verdict
from cogs.self_test.screens import last_step_screen, report_screen, sample_form, step_screen
from cogs.self_test.store import Leftovers, SavedTest, SelfTestStore

JOB = "self-test"
PATIENCE_SECONDS = 5 * 60
"""The test ends by itself if the owner's next press takes this long."""
LIFETIME_SECONDS = TOKEN_SECONDS + 30
"""A token is tried at this age, which is past that at which hands and tables give it up."""
_TOO_LATE_SECONDS = 15 * 60 - 5

_PLACES = {
    Where.SERVER: "a server with the bot",
    Where.COMMANDS_ONLY: "a server with only the commands",
    Where.GUEST: "a server without the app",
    Where.BOT_DM: "the bot's DM",
    Where.GROUP: "a DM or group DM",
}


class Stage(Enum):
    BUSY = auto()
    AWAITS_PUBLIC_PRESS = auto()
    AWAITS_LAST_PRESS = auto()
    REPORTED = auto()


class Run:
    """`home` is the private message that guides the owner, and that shows the report in the end."""

    def __init__(
        self, delivery: DeliveryServices, store: SelfTestStore, ctx: Context, home: PrivateHandle
    ) -> None:
        self._delivery, self._store, self._home = delivery, store, home
        self._scheduler, self._client = delivery.scheduler, cast(President, delivery.client)
        self._has_bot = ctx.has_bot
        self._home_since = self._scheduler.now()
        self.stage = Stage.BUSY
        self.user_id = ctx.user_id
        self.report = Report(began_at=int(self._scheduler.now()), place=_PLACES[ctx.where])
        self.public: PublicHandle | None = None
        self._leftovers = Leftovers(
            guild_id=ctx.guild_id,
            channel_id=ctx.channel_id,
            may_delete_thread=ctx.interaction.app_permissions.manage_threads,
        )
        self._saved = SavedTest(report=self.report, leftovers=self._leftovers)
        self._channel = ChannelChecks(delivery, self.report, self._leftovers, self._save)

    @property
    def home_id(self) -> int:
        return self._home.message_id

    async def begin(self, ctx: Context, offers: Iterable[Callable[[], Samples]]) -> None:
        """Run the checks that need no press, and then ask for one."""
        self._client.add_listener(self._channel.on_message)
        self._client.add_listener(self._channel.on_raw_message_delete)
        try:
            await self._save()
            await token_checks.try_screens(self.report, self._home, offers, ctx.render)
            await token_checks.try_emojis(self.report, ctx.token, ctx.render)
            await self._try_in_public(ctx)
        except Exception:
            await self._end("The test met a fault of its own, which is in the log.")
            raise
        await self._await_press()

    async def public_press(self, ctx: Context) -> None:
        self.stage = Stage.BUSY
        try:
            await ctx.defer()
            if (pressed := ctx.pressed_handle) and await token_checks.try_press(self.report, pressed):
                self._forget_public()
            await self._remove_public()
        finally:
            await self._await_press()

    async def open_form(self, ctx: Context) -> None:
        async with trying(self.report, Check.FORM):
            await ctx.ask_or_raise(sample_form())
        if not ctx.opened_form:
            await ctx.show(lambda render: last_step_screen(with_form=False))

    async def last_press(self, ctx: Context) -> None:
        """Answer with a new private message, which is the last quick check and then holds the report."""
        self.stage = Stage.BUSY
        self._channel.judge_events()
        message_id = await ctx.send(lambda render: note("Self-test: one moment."), waits=False)
        if message_id or ctx.token.forced_public:
            self.report.judge(Check.PRIVATE_REPLY, bool(message_id), "Discord showed it to everyone.")
        if message_id:
            await self._home.discard()
            self._home, self._home_since = ctx.token.private(message_id), self._scheduler.now()
        elif ctx.token.forced_public and ctx.token.original:
            await ctx.token.public(ctx.token.original).discard()
        await self._end("It needs a check that did not pass.")

    async def _try_in_public(self, ctx: Context) -> None:
        report = self.report
        if ctx.has_bot:
            held = ctx.interaction.app_permissions
            lacking = [name for name, needed in PERMISSIONS if needed and not getattr(held, name)]
            names = ", ".join(lacking).replace("read_messages", "view_channel").replace("_", " ").title()
            report.judge(Check.PERMISSIONS, not lacking, f"It lacks {names}.")
        else:
            report.leave_out("They need a server that has the bot.", Check.PERMISSIONS, *BY_CHANNEL)
        if not ctx.token.may_post:
            report.leave_out("You or the bot may not post here.", Check.PUBLIC_FOLLOW_UP, *BY_CHANNEL)
            return
        if ctx.has_bot:
            await self._channel.try_messages(ctx.user_id, nonce=ctx.interaction.id)
            await self._channel.try_thread(ctx.interaction.channel)
        if report.results[Check.FREE_EDITS].verdict is not Verdict.FAILED:
            self.public = await token_checks.post_button(report, ctx.token)
        if self.public and ctx.has_bot:
            self._leftovers.message_ids.append(self.public.message_id)

    async def _await_press(self) -> None:
        self._scheduler.at(self._scheduler.now() + PATIENCE_SECONDS, JOB, self._give_up)
        self.stage = Stage.AWAITS_PUBLIC_PRESS if self.public else Stage.AWAITS_LAST_PRESS
        await self._save()
        if self.stage is Stage.AWAITS_PUBLIC_PRESS:
            await self._show(step_screen(2, "Press the button on the message below."))
        elif self.stage is Stage.AWAITS_LAST_PRESS:
            await self._show(last_step_screen(with_form=True))

    async def _give_up(self) -> None:
        if self.stage in (Stage.AWAITS_PUBLIC_PRESS, Stage.AWAITS_LAST_PRESS):
            self.stage = Stage.BUSY
            self._channel.judge_events()
            await self._end("A press did not come within five minutes.")

    async def _end(self, why_untried: str) -> None:
        """Clean up, show the report, and leave the slow check to the scheduler."""
        self._client.remove_listener(self._channel.on_message)
        self._client.remove_listener(self._channel.on_raw_message_delete)
        self.report.leave_out(why_untried, *(check for check in Check if check is not Check.TOKEN_LIFETIME))
        await self._remove_public()
        await remove(self._delivery, self._leftovers)
        await self._save()
        self._scheduler.at(self._home_since + LIFETIME_SECONDS, JOB, self._try_lifetime)
        self.stage = Stage.REPORTED
        await self._show(report_screen(self.report))

    async def _try_lifetime(self) -> None:
        """Edit the report to say that its token still works. If Discord takes the edit, that is true."""
        report, check = self.report, Check.TOKEN_LIFETIME
        if self._scheduler.now() - self._home_since > _TOO_LATE_SECONDS:
            report.leave_out("The host slept, or its clock changed.", check)
        if check in report.having(Verdict.WAITING):
            hoped = report.model_copy(deep=True)
            hoped.judge(check, True)
            async with trying(report, check):
                try:
                    await self._home.edit(report_screen(hoped))
                except REQUEST_ERRORS as error:
                    if failure_of(error) is not Failure.MESSAGE_GONE:
                        raise
                    report.leave_out("The report's message was gone.", check)
        if await remove(self._delivery, self._leftovers):
            self._saved.leftovers = None
        await self._save()
        if self._saved.leftovers:
            raise TryAgain

    async def _remove_public(self) -> None:
        """Delete the public button by its token. If that fails, it is still listed among the leftovers."""
        if self.public:
            with suppress(*REQUEST_ERRORS):
                await self.public.delete()
                self._forget_public()
        self.public = None

    def _forget_public(self) -> None:
        if self.public and self._has_bot:
            self._leftovers.message_ids.remove(self.public.message_id)
        self.public = None

    async def _show(self, screen: Screen) -> None:
        with suppress(*REQUEST_ERRORS):  # The report is also behind the Self-test button.
            await self._home.edit(screen)

    async def _save(self) -> None:
        await self._store.save(self._saved)
