"""The floor is a bare discord.py bot that makes a planned mix of requests, to compare our CPU time with.

It has our event loop and JSON library, but constant payloads, no game, no database and none of our code.
`benchmarks.floor_runs` writes its plan and runs it.
"""

import asyncio
import itertools
import json
import os
import random
import sys
from collections import deque
from collections.abc import Coroutine
from pathlib import Path
from typing import Any, TypeAlias

import discord
import uvloop
import yarl
from discord.gateway import DiscordWebSocket
from discord.http import Route

ANSWERS = ("update", "reply", "defer")
BY_TOKEN = tuple(
    f"{seen} token {verb}" for seen in ("private", "public") for verb in ("edit", "post", "delete")
)
IN_CHANNEL = ("channel edit", "channel post", "channel delete")

_Handle: TypeAlias = tuple[discord.Webhook, int] | discord.Interaction
"""A handle is what edits a message: a follow-up's token and id, or the interaction that it answered."""


class Constant(discord.ui.LayoutView):
    """This stopped view holds ready-made JSON, which is the cheapest way to hand discord.py components."""

    def __init__(self, components: list[dict[str, Any]]) -> None:
        super().__init__(timeout=None)
        self._components = components
        self.stop()

    def to_components(self) -> list[dict[str, Any]]:
        return self._components

    def has_components_v2(self) -> bool:
        return True


class Floor(discord.AutoShardedClient):
    def __init__(self, plan: dict[str, Any]) -> None:
        super().__init__(
            intents=discord.Intents(guilds=True, guild_messages=True),
            max_messages=None,
            member_cache_flags=discord.MemberCacheFlags.none(),
            chunk_guilds_at_startup=False,
            allowed_mentions=discord.AllowedMentions.none(),
            shard_count=1,
        )
        self._rates: dict[str, float] = plan["rates"]
        self._views = {kind: Constant(components) for kind, components in plan["components"].items()}
        self._tables = itertools.cycle(plan["tables"])
        self._spare_posts: list[tuple[int, int]] = plan["spare posts"]
        self._to_stock: list[bool] = plan["follow-ups to stock"]
        """These follow-ups are sent before the measuring, to be edited and deleted during it.

        Each entry says whether that follow-up is public.
        """
        self._hands: deque[_Handle] = deque(maxlen=len(plan["tables"]))
        self._follow_ups: dict[bool, deque[_Handle]] = {False: deque(), True: deque()}
        self._owed = dict.fromkeys(BY_TOKEN, 0.0)
        self._tasks: set[asyncio.Task[None]] = set()

    async def setup_hook(self) -> None:
        self._run(self._write_in_channels())

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        weights = [self._rates[kind] for kind in ANSWERS]
        (kind,) = random.choices(ANSWERS, weights)
        token = interaction.followup
        if kind == "update":
            await interaction.response.edit_message(view=self._views[kind])
        elif kind == "reply":
            await interaction.response.send_message(view=self._views[kind], ephemeral=True)
            self._follow_ups[False].append(interaction)
        else:
            await interaction.response.defer()
        if kind != "reply":  # A reply's token cannot edit the message that was pressed.
            self._hands.append(interaction)
        if self._to_stock:
            await self._follow_up(token, self._views["stock"], self._to_stock.pop())
            return
        for kind in BY_TOKEN:
            self._owed[kind] += self._rates[kind] / sum(weights)
            while self._owed[kind] >= 1:
                self._owed[kind] -= 1
                self._run(self._by_token(kind, token))

    async def _by_token(self, kind: str, newest: discord.Webhook) -> None:
        public = kind.startswith("public")
        if kind.endswith("post"):
            await self._follow_up(newest, self._views[kind], public)
        elif kind.endswith("edit"):
            handles = self._follow_ups[True] if public else self._hands
            handles.rotate()
            if isinstance(handle := handles[0], tuple):
                await handle[0].edit_message(handle[1], view=self._views[kind])
            else:
                await handle.edit_original_response(view=self._views[kind])
        elif self._follow_ups[public]:
            if isinstance(handle := self._follow_ups[public].pop(), tuple):
                await handle[0].delete_message(handle[1])
            else:
                await handle.delete_original_response()

    async def _follow_up(self, token: discord.Webhook, view: Constant, public: bool) -> None:
        sent = await token.send(view=view, ephemeral=not public, wait=True)
        self._follow_ups[public].append((token, sent.id))

    async def _write_in_channels(self) -> None:
        weights = [self._rates[kind] for kind in IN_CHANNEL]
        due = self.loop.time()
        while any(weights):
            due += 1 / sum(weights)
            await asyncio.sleep(due - self.loop.time())
            self._run(self._in_channel(*random.choices(IN_CHANNEL, weights)))

    async def _in_channel(self, kind: str) -> None:
        channel_id, message_id = self._spare_posts.pop() if kind == "channel delete" else next(self._tables)
        channel = self.get_partial_messageable(channel_id)
        if kind == "channel edit":
            await channel.get_partial_message(message_id).edit(view=self._views[kind])
        elif kind == "channel post":
            await channel.send(view=self._views[kind])
        else:
            await channel.get_partial_message(message_id).delete()

    def _run(self, work: Coroutine[None, None, None]) -> None:
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)


if __name__ == "__main__":
    Route.BASE = os.environ["DISCORD_API_URL"]
    DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(os.environ["DISCORD_GATEWAY_URL"])
    uvloop.run(Floor(json.loads(Path(sys.argv[1]).read_text())).start(os.environ["DISCORD_TOKEN"]))
