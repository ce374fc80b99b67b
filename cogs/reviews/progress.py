"""This module keeps the private messages that show a review's progress, and then become the review."""

import asyncio
import time
from collections.abc import Awaitable, Callable
from functools import partial
from typing import NamedTuple, TypeAlias

from bot.boards.played_rounds import PlayedRound
from bot.refusals import Reason, Refusal
from bot.reviews.queue import Request, ReviewQueue
from bot.reviews.reviews import RoundReview
from bot.runtime.timers import BackgroundTasks
from bot.text.locales import _, ngettext
from bot.text.phrases import lines, small
from bot.text.refusals import explain_refusal
from cogs.core.components import Colour, Draw, Screen, button, note, panel, row, text
from cogs.core.context import Context
from cogs.delivery.hand_message import TOKEN_SECONDS
from cogs.reviews import ids

_BAR = 10


def progress_screen(request: Request, ahead: int) -> Screen:
    played, done = request.played, _BAR * request.judged // max(request.moves, 1)
    if ahead:
        wording = ngettext("{count} review is ahead of yours.", "{count} reviews are ahead of yours.", ahead)
    elif request.moves:
        wording = _("Judged {judged} of your {moves} moves.")
    else:
        wording = _("The coach is starting.")
    progress = lines(
        "### " + _("Reviewing round {number}…").format(number=played.number),
        "🟩" * done + "⬛" * (_BAR - done),
        wording.format(count=ahead, judged=request.judged, moves=request.moves),
        small(_("If this stops moving, press **Refresh**.")),
    )
    refresh = button(_("Refresh"), ids.review_page(played.match_id, played.number, 0))
    return panel(Colour.QUIET, text(progress), row(refresh))


def refusal_screen(refusal: Refusal, played: PlayedRound) -> Screen:
    again = button(_("Review"), ids.review_page(played.match_id, played.number, 0))
    return note(explain_refusal(refusal), *([] if refusal.reason is Reason.RULES_CORRECTED else [again]))


Answer: TypeAlias = Callable[[Draw], Awaitable[int | None]]
"""This is a way of answering an interaction: `ctx.send` or `ctx.show`."""
Summary: TypeAlias = Callable[[RoundReview], Awaitable[Draw]]

_REDRAW_SECONDS, _QUEUED_REDRAW_SECONDS = 1.5, 5


class _Message(NamedTuple):
    ctx: Context
    id: int


class ProgressMessages:
    """This updates one progress message for each pending review, which is the one from its latest press."""

    def __init__(self, queue: ReviewQueue, background: BackgroundTasks) -> None:
        self._queue = queue
        self._background = background
        self._messages: dict[Request, _Message] = {}

    async def open(self, ctx: Context, answer: Answer, request: Request, summary: Summary) -> None:
        shown = self._progress(request)
        if (message_id := await answer(partial(_as_drawn, shown))) is None:
            return
        message, earlier = _Message(ctx, message_id), self._messages.get(request)
        self._messages[request] = message
        if earlier and earlier.id != message_id:
            self._background.run(earlier.ctx.token.private(earlier.id).discard())
        self._background.run(self._follow(message, request, shown, summary))

    def _progress(self, request: Request) -> Screen:
        return progress_screen(request, self._queue.ahead_of(request))

    async def _follow(self, message: _Message, request: Request, shown: Screen, summary: Summary) -> None:
        given_up_at = time.monotonic() + TOKEN_SECONDS
        try:
            while time.monotonic() < given_up_at:
                rest = _QUEUED_REDRAW_SECONDS if self._queue.ahead_of(request) else _REDRAW_SECONDS
                await asyncio.wait([request.outcome], timeout=rest)
                if self._messages.get(request) is not message:
                    return
                if request.outcome.done():
                    await message.ctx.redraw(message.id, await _outcome(request, summary))
                    return
                before, shown = shown, self._progress(request)
                if shown != before:
                    await message.ctx.redraw(message.id, partial(_as_drawn, shown))
        finally:
            if self._messages.get(request) is message:
                del self._messages[request]


def _as_drawn(screen: Screen, _render: object) -> Screen:
    return screen


async def _outcome(request: Request, summary: Summary) -> Draw:
    outcome = request.outcome.result()
    if isinstance(outcome, Refusal):
        return lambda render: refusal_screen(outcome, request.played)
    return await summary(outcome)
