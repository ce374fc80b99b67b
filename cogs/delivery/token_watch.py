"""For a table that depends on tokens: hands its message on in time, and pauses it when none is left."""

import math
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from bot.runtime.timers import BackgroundTasks, Timer
from bot.tables.states import Phase
from cogs.delivery.channel import TableChannel
from cogs.delivery.table_message import TableMessage

UNSEEN_SECONDS = 10
"""How long a turn runs that its player has no way to see. A post may be on its way."""


class TokenWatch:
    def __init__(
        self,
        background: BackgroundTasks,
        channel: TableChannel,
        table: TableMessage,
        has_hand: Callable[[int], bool],
    ) -> None:
        self._background = background
        self._channel = channel
        self._table = table
        self._has_hand = has_hand
        self._timer = Timer()
        self._unseen = Timer()
        self._presses = 0

    @contextmanager
    def awaiting_token(self) -> Iterator[None]:
        """A press is being answered, and its token can be used only after that."""
        self._presses += 1
        try:
            yield
        finally:
            self._presses -= 1
            self.check()

    def check(self) -> None:
        channel, tokens, table = self._channel, self._channel.tokens, self._channel.live.view()
        if tokens is None or table.phase is Phase.CLOSED or table.paused:
            self.close()
            return
        if left := tokens.until_handed_on(channel.posted.message_id) or tokens.until_silent():
            self._timer.set(left, self._time_up)
        else:
            self._pause()
        if not self._is_unseen():
            self._unseen.cancel()
        elif not self._unseen.pending:
            self._unseen.set(UNSEEN_SECONDS, self._pause_if_unseen)

    def close(self) -> None:
        self._timer.cancel()
        self._unseen.cancel()

    def _is_unseen(self) -> bool:
        """Tokens live, but none can show the table, and a player who is awaited has no hand either."""
        channel = self._channel
        if channel.route.until_post() < math.inf or channel.route.reaches(channel.posted.message_id or 0):
            return False
        return not all(self._has_hand(player.user_id or 0) for player in channel.live.view().awaited)

    def _pause_if_unseen(self) -> None:
        if self._is_unseen():
            self._pause()

    def _pause(self) -> None:
        # A lobby has no turn to run out.
        if not self._presses and self._channel.live.view().phase is not Phase.LOBBY:
            self._background.run(self._channel.live.pause())

    def _time_up(self) -> None:
        self._table.wake()
        self.check()
