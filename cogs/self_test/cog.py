"""This module answers the self-test's buttons, and at a start tidies up after a test that was cut short."""

import logging
from typing import cast

from bot.runtime.client import President
from bot.runtime.scheduler import TryAgain
from bot.text.locales import _
from bot.text.refusals import UserError
from cogs.core import shared_ids
from cogs.core.cog import BaseCog, Services, pressed
from cogs.core.common_replies import send_file
from cogs.core.components import Upload
from cogs.core.context import Context
from cogs.self_test import ids
from cogs.self_test.channel_checks import remove
from cogs.self_test.checks import PRIVACY, Check
from cogs.self_test.report import Report, Verdict
from cogs.self_test.run import JOB, Run, Stage
from cogs.self_test.screens import report_screen, self_test_screen, step_screen
from cogs.self_test.store import SelfTestStore

log = logging.getLogger(__name__)


class SelfTest(BaseCog):
    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self._bot = cast(President, self.client)
        self._tests = SelfTestStore(services.config.database)
        self._run: Run | None = None
        self._is_starting = False

    async def cog_load(self) -> None:
        last = await self._tests.load()
        if last is None:
            log.info("To check the bot on Discord, type /president help there and press Self-test")
            return
        if set(last.report.having(Verdict.FAILED)) & set(PRIVACY):
            self.delivery.privacy.broken = True
        if last.leftovers and self.config.serves(last.leftovers.guild_id):
            self.scheduler.soon(JOB, self._tidy_up)

    async def _tidy_up(self) -> None:
        if not await self._close_last("The bot restarted."):
            raise TryAgain

    async def _close_last(self, why: str) -> bool:
        """End the stored test if it is unfinished, and return whether it has nothing left to remove."""
        last = await self._tests.load()
        if last is None or last.leftovers is None:
            return True
        last.report.leave_out(why, *Check)
        if await remove(self.delivery, last.leftovers):
            last.leftovers = None
        await self._tests.save(last)
        return last.leftovers is None

    @pressed(shared_ids.self_test)
    async def self_test(self, ctx: Context) -> None:
        self._require_owner(ctx)
        last = await self._last_report()
        await ctx.show(lambda render: self_test_screen(last))

    @pressed(ids.begin_self_test)
    async def begin(self, ctx: Context) -> None:
        self._require_owner(ctx)
        if self._is_starting or (self._run and self._run.stage is not Stage.REPORTED):
            raise UserError("A self-test is under way. Left alone, it ends within five minutes.")
        if self.registry.in_channel(ctx.channel_id) or not ctx.token.has_room_to_spare:
            raise UserError("People are playing here. Run the self-test in a channel with no table.")
        self._is_starting = True
        try:
            told = "I am trying my screens below. They flicker for about half a minute."
            if not (home := await ctx.show(lambda render: step_screen(1, told))):
                return
            self.scheduler.cancel(JOB)
            await self._close_last("Another test began.")
            self._run = Run(self.delivery, self._tests, ctx, ctx.token.private(home))
        finally:
            self._is_starting = False
        # Each feature offers the largest of its own screens, as `samples` in its package.
        features = self._bot.extensions.values()
        offers = [feature.samples for feature in features if hasattr(feature, "samples")]
        self.background.run(self._run.begin(ctx, offers))

    @pressed(ids.self_test_press)
    async def public_press(self, ctx: Context) -> None:
        self._require_owner(ctx)
        run, message = self._run, ctx.interaction.message
        if run and run.public and message and run.public.message_id == message.id:
            if ctx.user_id != run.user_id:
                raise UserError(_("The self-test is for whoever runs this bot."))
            if run.stage is Stage.AWAITS_PUBLIC_PRESS:
                await run.public_press(ctx)
        else:  # Without the bot, only a press can remove a message that outlasted a restart.
            await ctx.defer()
            if handle := ctx.pressed_handle:
                await handle.discard()

    @pressed(ids.self_test_form)
    async def form(self, ctx: Context) -> None:
        if run := await self._at_last_step(ctx):
            await run.open_form(ctx)

    @pressed(ids.finish_self_test)
    async def finish(self, ctx: Context) -> None:
        if run := await self._at_last_step(ctx):
            await run.last_press(ctx)

    async def _at_last_step(self, ctx: Context) -> Run | None:
        """Return the test that awaits this press. If that test is over, answer with the last report."""
        self._require_owner(ctx)
        run = self._run
        if run is None or run.home_id != ctx.private_message_id or run.stage is Stage.REPORTED:
            await self.report(ctx)
            return None
        return run if run.stage is Stage.AWAITS_LAST_PRESS else None

    @pressed(ids.self_test_report)
    async def report(self, ctx: Context) -> None:
        self._require_owner(ctx)
        last = await self._last_report()
        await ctx.show(lambda render: report_screen(last) if last else self_test_screen(None))

    @pressed(ids.save_self_test)
    async def save(self, ctx: Context) -> None:
        self._require_owner(ctx)
        if last := await self._last_report():
            about = "This report names no token, member or server, so it is safe to share."
            await send_file(ctx, about, Upload("president-self-test.txt", last.as_text().encode()))
        else:
            await self.self_test(ctx)

    async def _last_report(self) -> Report | None:
        """Return the newest report, which another process may have stored, or the disk may have refused."""
        stored = await self._tests.load()
        reports = [test.report for test in (self._run, stored) if test]
        return max(reports, key=lambda report: report.began_at, default=None)

    def _require_owner(self, ctx: Context) -> None:
        if ctx.user_id not in self._bot.owners:
            raise UserError(_("The self-test is for whoever runs this bot."))
