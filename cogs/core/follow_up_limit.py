"""The limit that all follow-ups in one channel share, private ones included.

Discord does not document it. Users report about 30 in a minute, and waits of 40 seconds beyond that.
"""

import time
from collections import OrderedDict, deque
from dataclasses import dataclass, field

MOST_A_MINUTE = 28
"""This stays a little under the reported limit."""
_OPTIONAL_A_MINUTE = 14
"""A follow-up that only makes things tidier is left out after this many, to keep room for the others."""
_WINDOW_SECONDS = 62
"""A request that is slow to arrive is counted later by Discord than it is here."""


@dataclass(slots=True)
class _Channel:
    sent_at: deque[float] = field(default_factory=lambda: deque(maxlen=MOST_A_MINUTE))
    held_until: float = 0


class FollowUpLimit:
    def __init__(self) -> None:
        self._channels: OrderedDict[int, _Channel] = OrderedDict()
        """The channel with the newest follow-up is last."""

    def wait(self, channel_id: int, most: int = MOST_A_MINUTE) -> float:
        """The seconds until a channel has room for a follow-up, or 0 if it has room now."""
        if (channel := self._channels.get(channel_id)) is None:
            return 0
        full_until = channel.sent_at[-most] + _WINDOW_SECONDS if len(channel.sent_at) >= most else 0
        return max(max(full_until, channel.held_until) - time.monotonic(), 0)

    def has_room_to_spare(self, channel_id: int) -> bool:
        return not self.wait(channel_id, _OPTIONAL_A_MINUTE)

    def count(self, channel_id: int) -> None:
        """Count a follow-up that is about to be sent, and forget the channels that have long had none."""
        while self._channels and not self.wait(next(iter(self._channels)), most=1):
            self._channels.popitem(last=False)
        self._channels.setdefault(channel_id, _Channel()).sent_at.append(time.monotonic())
        self._channels.move_to_end(channel_id)

    def hold(self, channel_id: int, seconds: float) -> None:
        """Allow no follow-up in a channel for as long as Discord has asked."""
        self._channels.setdefault(channel_id, _Channel()).held_until = time.monotonic() + seconds
