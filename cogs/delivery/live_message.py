"""A live message is a public message that is kept equal to the newest view of a table or a tournament."""

import math
from abc import abstractmethod
from collections.abc import Callable
from typing import Generic, TypeVar

from bot.runtime.timers import Timer
from bot.text.render_options import RenderOptions
from cogs.core import payloads
from cogs.core.components import Draw, Screen
from cogs.core.errors import Failure
from cogs.core.plain_fallback import PlainFallback
from cogs.delivery.channel import Channel
from cogs.delivery.rate_limiter import Priority
from cogs.delivery.writer import Writer

V = TypeVar("V")

BURIED_AFTER = 8
"""A message is out of sight once this many others have come after it."""
MOST_REPOSTS = 3
"""A deleted message comes back this many times. Whoever deletes it once more must mean it."""
_MOST_LEFTOVERS = 24
_CANNOT_EDIT = (Failure.MESSAGE_TOO_OLD, Failure.THREAD_ARCHIVED, Failure.NOT_AUTHOR)


class PublicWriter(Writer):
    """This is a writer of a public message, which it reaches by its channel's route."""

    def __init__(self, channel: Channel) -> None:
        super().__init__(channel.services, paced=channel.route.paced)
        self.channel = channel
        self._room = Timer()

    def can_post(self, spare: int = 0) -> bool:
        """Say whether a post can be made now. If it only has to wait, the writer is woken when it can."""
        wait = self.channel.route.until_post(spare)
        if 0 < wait < math.inf:
            self._room.set(wait, self.wake)
        return not wait

    def close(self) -> None:
        super().close()
        self._room.cancel()


class Leftovers(PublicWriter):
    """This writer tidies the messages that have been replaced. Each gets one last edit, or is deleted.

    A message that no token reaches waits here, since a press on it will bring a token that does.
    """

    def __init__(self, channel: Channel, on_empty: Callable[[], None] = lambda: None) -> None:
        super().__init__(channel)
        self._on_empty = on_empty
        self._last_edits: dict[int, Draw | None] = {}
        self._tidying = 0
        self._plain = PlainFallback()

    def __contains__(self, message_id: int) -> bool:
        return message_id in self._last_edits

    def add(self, message_id: int, last_edit: Draw | None = None) -> None:
        self._last_edits.setdefault(message_id, last_edit)
        if len(self._last_edits) > _MOST_LEFTOVERS:
            del self._last_edits[next(iter(self._last_edits))]
        self.wake()

    def due(self) -> Priority | None:
        return Priority.DELETE if self._next() else None

    async def write(self) -> None:
        if (message_id := self._next()) is None:
            return
        self._tidying = message_id
        if draw := self._last_edits[message_id]:
            await self.channel.route.edit(message_id, draw(self._plain.render(self.channel.render_options())))
        else:
            await self.channel.route.delete(message_id)
        self._done()

    def recover(self, failure: Failure) -> bool:
        # One message that is out of bounds must not pause a match.
        if failure is not Failure.NO_ACCESS and self.channel.recover(failure):
            return True
        if failure.is_transient:
            return False
        if not self._plain.recover(failure):
            self._done()
        return True

    def _next(self) -> int | None:
        if not (self._last_edits and self.channel.is_open):
            return None
        return next(filter(self.channel.route.reaches, self._last_edits), None)

    def _done(self) -> None:
        self._last_edits.pop(self._tidying, None)
        self._plain = PlainFallback()
        if not self._last_edits:
            self._on_empty()


class LiveMessage(PublicWriter, Generic[V]):
    """This writer keeps one message equal to `view`, which it compares by identity.

    It posts the message again if that is deleted, cannot be edited or has been asked to move down, and it
    writes plainly if the message is rejected. A subclass draws it, stores its id and says when it moves.
    """

    def __init__(self, channel: Channel, leftovers: Leftovers, view: V) -> None:
        super().__init__(channel)
        self.view = view
        self._leftovers = leftovers
        self._written: V | None = None
        self._shown: int | None = None
        """This is the digest of the screen that the message shows, if that is known."""
        self._messages_since = 0
        self._must_move = False
        self._reposts_left = MOST_REPOSTS
        self._plain = PlainFallback()

    @property
    @abstractmethod
    def message_id(self) -> int | None:
        """This is the message's id, or None if there is no message."""

    @abstractmethod
    def forget_message(self) -> None:
        """Drop the id of a message that has been deleted."""

    @abstractmethod
    async def remember_message(self, message_id: int, view: V) -> None:
        """Store the id of a message that has just been posted."""

    @abstractmethod
    async def draw(self, view: V, render: RenderOptions) -> Screen:
        """Draw a view in the channel's language."""

    @property
    def is_buried(self) -> bool:
        return self._messages_since >= BURIED_AFTER

    def count_message(self) -> None:
        self._messages_since += 1

    def deleted(self) -> None:
        self.forget_message()
        self._reposts_left -= 1
        self.wake()

    def bring_back(self) -> None:
        """Let the message be posted again, however often it has been deleted."""
        self._reposts_left = MOST_REPOSTS

    def redraw(self) -> None:
        self._written = None
        self.wake()

    def due(self) -> Priority | None:
        if not self.channel.is_open:
            return None
        outdated, editable = self._written is not self.view, self._editable_id()
        can_edit = outdated and editable is not None and self.channel.route.reaches(editable)
        if self.message_id is None:
            needs_post = self._reposts_left >= 0
        else:
            needs_post = self._must_move or (outdated and not can_edit) or self._is_too_old(self.message_id)
        if needs_post and self.can_post():
            return Priority.POST
        return Priority.EDIT if can_edit else None

    async def write(self) -> None:
        if (priority := self.due()) is None:
            return
        view, message_id, route = self.view, self.message_id, self.channel.route
        screen = await self.draw(view, self._plain.render(self.channel.render_options()))
        if priority is Priority.POST:
            post = await route.post("live", screen, payloads.NO_MENTIONS)
            await self._posted(post.message_id, view)
            if not post.is_current:
                self._written = self._shown = None
                return
        elif message_id and screen.digest != self._shown:
            self._shown = None
            await route.edit(message_id, screen)
            self.rest(self._gap_after(view))
        self._written, self._shown = view, screen.digest
        self._plain.written()
        self._on_shown(view)

    def recover(self, failure: Failure) -> bool:
        if self.channel.recover(failure):
            return True
        if failure is Failure.MESSAGE_GONE:
            if self.message_id:
                self.deleted()
        elif failure in _CANNOT_EDIT:
            self._must_move = True
        else:
            return self._plain.recover(failure)
        return True

    async def _posted(self, message_id: int, view: V) -> None:
        replaced = self.message_id
        self._messages_since, self._must_move = 0, False
        await self.remember_message(message_id, view)
        if replaced:
            self._leftovers.add(replaced)

    def _editable_id(self) -> int | None:
        """Give the message that an edit would change."""
        return self.message_id

    def _is_too_old(self, message_id: int) -> bool:
        """Say whether the message should be posted again before Discord refuses to edit it."""
        return False

    def _gap_after(self, view: V) -> float:
        """Give the least seconds from an edit to the next."""
        return self.services.edit_gap

    def _on_shown(self, view: V) -> None:
        """This is called when the message is known to show a view."""
