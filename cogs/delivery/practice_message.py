"""A practice table has one private message. It changes only at a press, so the answers do all the writing."""

from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass
from typing import NamedTuple

from bot.runtime.timers import BackgroundTasks, Timer
from bot.tables.views import ShownTable
from cogs.core.context import Context
from cogs.core.tokens import PrivateHandle
from cogs.delivery.hand_message import TOKEN_SECONDS, DrawHand, drawn_hand
from cogs.table_screens.hand import hand_screen


class _Shown(NamedTuple):
    table_id: int
    handle: PrivateHandle
    expiry: Timer


class PracticeMessages:
    """This remembers the practice table that each person last saw in each channel, while its token lasts."""

    def __init__(self, background: BackgroundTasks) -> None:
        self._background = background
        self._shown: dict[tuple[int, int], _Shown] = {}

    def table_before(self, channel_id: int, user_id: int) -> int | None:
        shown = self._shown.get((channel_id, user_id))
        return shown.table_id if shown else None

    def adopt(self, ctx: Context, table_id: int, message_id: int) -> None:
        """Make this the table's message, and delete the one that it was shown in before."""
        key = ctx.channel_id, ctx.user_id
        if old := self._shown.get(key):
            old.expiry.cancel()
            if old.table_id == table_id and old.handle.message_id != message_id:
                self._background.run(old.handle.discard())
        new = self._shown[key] = _Shown(table_id, ctx.token.private(message_id), Timer())
        new.expiry.set(TOKEN_SECONDS, lambda: self._forget(key))

    def close(self) -> None:
        for shown in self._shown.values():
            shown.expiry.cancel()

    def _forget(self, key: tuple[int, int]) -> None:
        del self._shown[key]


@dataclass(frozen=True, slots=True)
class PracticeMessage:
    """This answers as a `HandMessage` does, and has no edits of its own to hold back."""

    messages: PracticeMessages
    live: ShownTable

    def answering(self) -> AbstractContextManager[None]:
        return nullcontext()

    async def answer(
        self, ctx: Context, draw: DrawHand = hand_screen, *, fresh: bool = False, choosing: bool = False
    ) -> None:
        send = ctx.send if fresh else ctx.show
        if message_id := await send(lambda render: drawn_hand(self.live, ctx.user_id, draw, render)):
            self.messages.adopt(ctx, self.live.view().id, message_id)
