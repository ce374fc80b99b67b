"""A route is a way to write public messages: by channel id, or through the tokens of a table's presses."""

import math
import secrets
import time
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from hashlib import blake2b
from typing import NamedTuple, Protocol

import discord

from cogs.core import payloads
from cogs.core.components import Screen
from cogs.core.errors import REQUEST_ERRORS, Failure, Undelivered, failure_of
from cogs.core.tokens import PublicHandle, Token
from cogs.delivery.services import DeliveryServices


async def post_in_channel(
    services: DeliveryServices,
    place: discord.PartialMessageable | discord.DMChannel,
    key: str,
    screen: Screen,
    mentions: discord.AllowedMentions,
) -> int:
    """Post a message and give its id. Every post by channel id is made here.

    The key becomes the nonce. For a few minutes, Discord answers a second try with the first one's message.
    """
    nonce = blake2b(f"{place.id} {key}".encode(), digest_size=12).hexdigest()
    with services.monitor.writing():
        message = await place.send(
            nonce=nonce, **payloads.arguments(screen, editing=False, mentions=mentions)
        )
    return message.id


class NewMessage(NamedTuple):
    message_id: int
    is_current: bool
    """This is False if the message may show the screen of an earlier try, whose answer was lost."""


class Route(Protocol):
    """Each request raises one of `REQUEST_ERRORS` if it fails."""

    paced: bool
    """This says whether its requests count against the global limit."""

    def until_post(self, spare: int = 0) -> float:
        """Give the seconds until it can post and keep `spare` posts, or infinity if it needs a press."""

    def reaches(self, message_id: int) -> bool:
        """Say whether it can edit and delete a message."""

    def may_attach(self) -> bool:
        """Give False if Attach Files is known to be lacking."""

    async def post(self, kind: str, screen: Screen, mentions: discord.AllowedMentions) -> NewMessage: ...

    async def edit(self, message_id: int, screen: Screen) -> None: ...

    async def delete(self, message_id: int) -> None: ...


class ChannelRoute:
    paced = True

    def __init__(self, services: DeliveryServices, guild_id: int, channel_id: int) -> None:
        self._services, self._monitor = services, services.monitor
        self._place = services.client.get_partial_messageable(channel_id, guild_id=guild_id)
        self._name = secrets.token_hex(8)
        self._posts: Counter[str] = Counter()
        self._tried: defaultdict[str, set[int]] = defaultdict(set)
        """This holds, for each kind of message, the screens that have been sent under its present key."""

    def until_post(self, spare: int = 0) -> float:
        return 0

    def reaches(self, message_id: int) -> bool:
        return True

    def may_attach(self) -> bool:
        guild = self._place.guild
        channel = guild.get_channel_or_thread(self._place.id) if guild else None
        return (
            channel is None
            or channel.guild.me is None
            or channel.permissions_for(channel.guild.me).attach_files
        )

    async def post(self, kind: str, screen: Screen, mentions: discord.AllowedMentions) -> NewMessage:
        key = f"{self._name} {kind} {self._posts[kind]}"
        self._tried[kind].add(screen.digest)
        message_id = await post_in_channel(self._services, self._place, key, screen, mentions)
        self._posts[kind] += 1
        return NewMessage(message_id, len(self._tried.pop(kind)) == 1)

    async def edit(self, message_id: int, screen: Screen) -> None:
        with self._monitor.writing():
            await payloads.edit(self._place, message_id, screen)

    async def delete(self, message_id: int) -> None:
        with suppress(discord.NotFound), self._monitor.writing():
            await self._place.get_partial_message(message_id).delete()


POSTS_FOR = 13.5 * 60
HANDED_ON_AT = 14 * 60
EDITS_FOR = 14 * 60 + 50
"""These are ages of a token, which dies at 15 minutes. They leave time to post again and delete the old."""
_SHUT_OUT = (Failure.NO_ACCESS, Failure.CHANNEL_GONE)
"""A token may get these because its user has left, which must not end the others' match."""
_FIRST_REST_SECONDS, _LONGEST_REST_SECONDS = 10, 120
"""A user whose post was forced private is passed over for the first, and twice as long each further time."""


class _Rest(NamedTuple):
    seconds: float
    until: float


class TokenRoute:
    paced = False

    def __init__(self) -> None:
        self._tokens: dict[int, Token] = {}
        """This holds each user's newest token, in the order of their presses."""
        self._handles: dict[tuple[int, int], PublicHandle] = {}
        """These are by message and user, with the newest last. An older one serves if a newer is refused."""
        self._newest: Token | None = None
        self._rests: dict[int, _Rest] = {}
        """These are the users whose latest post was forced private."""

    def heard(self, token: Token, *, may_post: bool) -> None:
        self._newest = token
        if may_post:
            if self._tokens.pop(token.user_id, None) is None:
                self._tokens = {user: held for user, held in self._tokens.items() if held.age < POSTS_FOR}
            self._tokens[token.user_id] = token

    def withdraw(self, user_id: int) -> None:
        """Use no token of a member who may not post here any more."""
        self._tokens.pop(user_id, None)
        self._forget(lambda held: held.token.user_id == user_id)

    def adopt(self, handle: PublicHandle) -> None:
        new = handle.message_id, handle.token.user_id
        self._forget(lambda held: held.token.age >= EDITS_FOR or held is self._handles.get(new))
        self._handles[new] = handle

    def until_post(self, spare: int = 0) -> float:
        posters = list(self._posters())
        if sum(token.follow_ups for token in posters) <= spare:
            return math.inf
        return max(posters[0].wait, min(map(self._resting_for, posters)))

    def reaches(self, message_id: int) -> bool:
        return self._handle(message_id) is not None

    def until_handed_on(self, message_id: int | None) -> float:
        """Give the seconds until a message needs a newer token, or 0 if it does."""
        handle = self._handle(message_id)
        return max(HANDED_ON_AT - handle.token.age, 0) if handle else 0

    def until_silent(self) -> float:
        """Give the seconds until even the newest token is too old to post, or 0 if it is."""
        return max(POSTS_FOR - self._newest.age, 0) if self._newest else 0

    def may_attach(self) -> bool:
        return self._newest is not None and self._newest.can_attach

    async def post(self, kind: str, screen: Screen, mentions: discord.AllowedMentions) -> NewMessage:
        if (token := min(self._posters(), key=self._resting_for, default=None)) is None:
            raise Undelivered(Failure.TOKEN_DEAD)
        with self._using(token, screen):
            handle = await token.send_public(screen, mentions)
        self._rests.pop(token.user_id, None)
        self.adopt(handle)
        return NewMessage(handle.message_id, is_current=True)

    async def edit(self, message_id: int, screen: Screen) -> None:
        handle = self._required(message_id)
        with self._using(handle.token, screen):
            await handle.edit(screen)

    async def delete(self, message_id: int) -> None:
        handle = self._required(message_id)
        with self._using(handle.token):
            await handle.delete()
        self._forget(lambda held: held.message_id == message_id)

    def _posters(self) -> Iterator[Token]:
        return (
            token for token in reversed(self._tokens.values()) if token.follow_ups and token.age < POSTS_FOR
        )

    def _handle(self, message_id: int | None) -> PublicHandle | None:
        for handle in reversed(self._handles.values()):
            if handle.message_id == message_id and handle.token.age < EDITS_FOR:
                return handle
        return None

    def _required(self, message_id: int) -> PublicHandle:
        if handle := self._handle(message_id):
            return handle
        raise Undelivered(Failure.TOKEN_DEAD)

    def _forget(self, is_spent: Callable[[PublicHandle], bool]) -> None:
        self._handles = {key: held for key, held in self._handles.items() if not is_spent(held)}

    def _resting_for(self, token: Token) -> float:
        rest = self._rests.get(token.user_id)
        return max(rest.until - time.monotonic(), 0) if rest else 0

    @contextmanager
    def _using(self, token: Token, screen: Screen | None = None) -> Iterator[None]:
        """Surround a request by token, and hold a refusal against that token and not against the channel."""
        try:
            yield
        except REQUEST_ERRORS as error:
            failure = failure_of(error)
            refused_upload = failure is Failure.NO_ACCESS and screen and screen.uploads
            if failure in _SHUT_OUT and not refused_upload:
                failure = Failure.TOKEN_DEAD
            if not failure.spends_token:
                raise
            if failure is Failure.FORCED_PRIVATE:
                self._rest(token.user_id)
            else:
                self._drop(token, failure)
            raise Undelivered(failure) from None

    def _rest(self, user_id: int) -> None:
        """Pass over a user for a while. Many of Discord's reasons for forcing a post private soon pass."""
        last = self._rests.get(user_id)
        seconds = min(2 * last.seconds, _LONGEST_REST_SECONDS) if last else _FIRST_REST_SECONDS
        self._rests[user_id] = _Rest(seconds, time.monotonic() + seconds)

    def _drop(self, token: Token, failure: Failure) -> None:
        if self._tokens.get(token.user_id) is token:
            del self._tokens[token.user_id]
        if failure is Failure.TOKEN_DEAD:
            self._forget(lambda held: held.token is token)
            if self._newest is token:
                self._newest = next(reversed(self._tokens.values()), None)
