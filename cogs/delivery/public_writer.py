"""A writer of one of a table's public messages."""

import math

from bot.runtime.timers import Timer
from cogs.delivery.channel import TableChannel
from cogs.delivery.services import DeliveryServices
from cogs.delivery.writer import Writer


class PublicWriter(Writer):
    def __init__(self, services: DeliveryServices, channel: TableChannel) -> None:
        super().__init__(services, paced=channel.route.paced)
        self.channel = channel
        self._room = Timer()

    def can_post(self, spare: int = 0) -> bool:
        """Whether a post can be made now. If it only has to wait, the writer is woken when it can."""
        wait = self.channel.route.until_post(spare)
        if 0 < wait < math.inf:
            self._room.set(wait, self.wake)
        return not wait

    def close(self) -> None:
        super().close()
        self._room.cancel()
