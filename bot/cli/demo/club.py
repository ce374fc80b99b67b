"""This module sets up what a visitor finds in the demo: weeks of history, and a place for a game night."""

from collections.abc import Sequence

import discord
import simcord

from bot.cli.demo.history import DAYS, simulate_history
from bot.servers.store import Author
from bot.store import Store
from bot.tables.store import Place

_HISTORY = (
    f"This server is simulated, and so are its last {DAYS} days: computers played those matches in the "
    "members' names. See them with `/president leaderboard`, `stats` and `history`."
)
_GAME_NIGHT = (
    "<@{organiser}>, run a game night here! Send `/president tournament`, then press **Sign up** and "
    "**Begin**. The simulated members join and play by themselves. **Organise** can skip the breaks."
)


async def add_history(
    store: Store,
    channel: simcord.ChannelHandle,
    members: Sequence[simcord.MemberActor],
    guide: simcord.MemberActor,
) -> None:
    guild_id = guide.guild.id
    people = [await store.people.meet(guild_id, member.id, member.name) for member in members]
    now = discord.utils.utcnow().timestamp()
    await simulate_history(store.matches, Place(guild_id, channel.id), people, now)
    await guide.send(channel, _HISTORY)


async def add_game_night(store: Store, organiser: simcord.MemberActor, guide: simcord.MemberActor) -> None:
    """Add a channel that invites the organiser to run a game night, and a role for the champion."""
    guild = organiser.guild
    channel, champion = guild.create_text_channel("game-night"), guild.create_role("Champion", color=0xF0B232)
    person = await store.people.meet(guild.id, organiser.id, organiser.name)
    author = Author(guild.id, person.id, discord.utils.utcnow().timestamp())
    await store.servers.change(author, lambda settings: settings.but(champion_role=champion.id))
    await guide.send(channel, _GAME_NIGHT.format(organiser=organiser.id))
