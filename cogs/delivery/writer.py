"""Each message has one writer, which makes one request at a time and sends only the newest state."""

import logging
from abc import ABC, abstractmethod
from collections.abc import Mapping
from contextlib import AbstractAsyncContextManager
from dataclasses import dataclass, field

import discord

from bot.storage.matches import Matches
from bot.tables.timers import Background, Timer
from cogs.delivery.pacer import Pacer, Priority
from cogs.delivery.traffic import Traffic
from cogs.delivery.trickle import Trickle
from cogs.delivery.wire import REQUEST_ERRORS, Failure, describe, failure_of
from cogs.words.look import Look
from engine.cards import Card

log = logging.getLogger(__name__)

_RESTRICTABLE = (discord.TextChannel, discord.VoiceChannel, discord.Thread)
_BACKOFF_SECONDS = (1, 5, 15, 30, 60, 120, 300)


@dataclass
class Outlet:
    """What all writers share."""

    client: discord.Client
    pacer: Pacer
    background: Background
    matches: Matches
    edit_gap: float
    """The least time between two edits of a table. Hands are live, so moves can share an edit."""
    drinking_words: bool
    emojis: Mapping[Card, str] = field(default_factory=dict)
    trickle: Trickle = field(default_factory=Trickle)
    shards_down: set[int] = field(default_factory=set)
    traffic: Traffic = field(init=False)

    def __post_init__(self) -> None:
        self.traffic = Traffic(self.client, self.pacer)

    def hears(self, guild_id: int) -> bool:
        """Whether the gateway is connected for a server."""
        return (
            self.client.is_ready()
            and (guild_id >> 22) % (self.client.shard_count or 1) not in self.shards_down
        )

    def look(self, channel: object) -> Look:
        """The look for a channel. One that is not known to be age-restricted is taken not to be."""
        restricted = isinstance(channel, _RESTRICTABLE) and channel.is_nsfw()
        return Look(self.emojis, drinks=self.drinking_words and restricted)


class Writer(ABC):
    """No task waits for work: `wake` starts one if anything is due."""

    paced = True
    """Whether its requests count against the global limit."""

    def __init__(self, outlet: Outlet) -> None:
        self.outlet = outlet
        self.busy = False
        self._rest = Timer()
        self._failures = 0

    @abstractmethod
    def due(self) -> Priority | None:
        """How urgent the next request is, or None if none is needed."""

    @abstractmethod
    async def write(self) -> None:
        """Make the one request that is due now, if one still is."""

    @abstractmethod
    def recover(self, failure: Failure) -> bool:
        """Take in a failed request. True if that changed what is due, so there is no need to back off."""

    def deadline(self) -> AbstractAsyncContextManager[object]:
        """How long one request may take."""
        return self.outlet.traffic.deadline()

    @property
    def healthy(self) -> bool:
        return not self._failures

    def wake(self) -> None:
        if self.busy and self.paced and (priority := self.due()) is not None:
            self.outlet.pacer.promote(priority, self._start)
        if self.busy or self._rest.pending or (priority := self.due()) is None:
            return
        self.busy = True
        if self.paced:
            self.outlet.pacer.submit(priority, self._start)
        else:
            self.outlet.trickle.submit(self._start)

    def rest(self, seconds: float) -> None:
        if seconds:
            self._rest.set(seconds, self.wake)

    def hurry(self) -> None:
        self._rest.cancel()
        self.wake()

    def close(self) -> None:
        self._rest.cancel()

    def _start(self) -> None:
        self.outlet.background.run(self._run())

    async def _run(self) -> None:
        try:
            async with self.deadline():
                await self.write()
        except REQUEST_ERRORS as error:
            failure = failure_of(error)
            log.warning("%s: %s (%s)", type(self).__name__, failure.name.lower(), describe(error))
            self._failures += 1
            if not self.recover(failure) or self._failures > 2:
                if self._failures > len(_BACKOFF_SECONDS):
                    return  # The next change tries again.
                self.rest(_BACKOFF_SECONDS[self._failures - 1])
        else:
            self._failures = 0
        finally:
            self.busy = False
            self.outlet.pacer.finished(self._start)
        self.wake()
