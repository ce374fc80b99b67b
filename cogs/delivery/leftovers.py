"""The writer that tidies a table's earlier messages: each is left as its round's result, or else deleted."""

from bot.tables.views import TableView
from bot.text.locales import speaking
from bot.text.render_options import PLAIN
from cogs.core.errors import Failure
from cogs.delivery.channel import TableChannel
from cogs.delivery.public_writer import PublicWriter
from cogs.delivery.rate_limiter import Priority
from cogs.delivery.services import DeliveryServices
from cogs.table_screens.results import past_screen

_MOST_KEPT = 24


class Leftovers(PublicWriter):
    """One that no token reaches is kept, since a press on it will bring a token that does."""

    def __init__(self, services: DeliveryServices, channel: TableChannel) -> None:
        super().__init__(services, channel)
        self._results: dict[int, TableView | None] = {}
        self._tidying = 0
        self._rejected: int | None = None

    def __contains__(self, message_id: int) -> bool:
        return message_id in self._results

    def add(self, message_id: int, result: TableView | None = None) -> None:
        self._results.setdefault(message_id, result)
        if len(self._results) > _MOST_KEPT:
            del self._results[next(iter(self._results))]
        self.wake()

    def due(self) -> Priority | None:
        return Priority.DELETE if self._next() else None

    async def write(self) -> None:
        if (message_id := self._next()) is None:
            return
        self._tidying = message_id
        if view := self._results[message_id]:
            with speaking(view.language):
                render = PLAIN if self._rejected == message_id else self.channel.render_options()
                screen = past_screen(view, render)
            await self.channel.route.edit(message_id, screen)
        else:
            await self.channel.route.delete(message_id)
        self._done()

    def recover(self, failure: Failure) -> bool:
        # One message that is out of bounds must not pause the match.
        if failure is not Failure.NO_ACCESS and self.channel.recover(failure):
            return True
        if failure.passes:
            return False
        if failure is Failure.REJECTED and self._rejected != self._tidying:
            self._rejected = self._tidying
        else:
            self._done()
        return True

    def _next(self) -> int | None:
        return next(filter(self.channel.route.reaches, self._results), None) if self.channel.is_open else None

    def _done(self) -> None:
        self._results.pop(self._tidying, None)
        if not self._results:
            self.channel.remember(self.channel.posted)  # A spent mention stays on record until it is gone.
