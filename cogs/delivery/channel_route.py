"""Writing by channel id, which outlasts any token and counts against the global limit."""

import secrets
from collections import Counter, defaultdict
from contextlib import suppress

import discord

from cogs.core import payloads
from cogs.core.components import Screen
from cogs.delivery.route import Post
from cogs.delivery.services import DeliveryServices


class ChannelRoute:
    paced = True

    def __init__(self, services: DeliveryServices, guild_id: int, channel_id: int) -> None:
        self._monitor = services.monitor
        self._place = services.client.get_partial_messageable(channel_id, guild_id=guild_id)
        self._nonce = secrets.token_hex(4)
        self._posts: Counter[str] = Counter()
        self._tried: defaultdict[str, set[int]] = defaultdict(set)
        """For each kind of message, the screens that have been sent under its present nonce."""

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

    async def post(self, kind: str, screen: Screen, mentions: discord.AllowedMentions) -> Post:
        # If an answer is lost, Discord knows the next try by its nonce and gives back the first message.
        nonce = f"{self._nonce}{kind[0]}{self._posts[kind]:x}"
        self._tried[kind].add(screen.digest)
        with self._monitor.writing():
            message = await self._place.send(
                nonce=nonce, **payloads.arguments(screen, editing=False, mentions=mentions)
            )
        self._posts[kind] += 1
        return Post(message.id, len(self._tried.pop(kind)) == 1)

    async def edit(self, message_id: int, screen: Screen) -> None:
        with self._monitor.writing():
            await payloads.edit(self._place, message_id, screen)

    async def delete(self, message_id: int) -> None:
        with suppress(discord.NotFound), self._monitor.writing():
            await self._place.get_partial_message(message_id).delete()
