"""This tour takes the screenshots of the welcome and of a table in a group DM, for `tools.screenshots`."""

from collections.abc import Mapping
from typing import Any

import discord
from simcord.backend import serializers

from bot.runtime.client import President
from tools.studio import Studio, labels


def make_it_a_group(studio: Studio) -> None:
    """Tell the bot that the demo's channel is a group DM, because SimCord cannot draw a real one."""
    backend, bot = studio.demo.env.backend, studio.demo.env.bot
    assert isinstance(bot, President)
    bot.user_install_link = "https://discord.com/oauth2/authorize"
    emit, owner_id = backend.emit, str(studio.demo.humans[0].id)

    def emit_from_group(event: str, payload: Mapping[str, Any]) -> None:
        if event == "INTERACTION_CREATE":
            channel = {"id": payload["channel_id"], "type": discord.ChannelType.group.value}
            payload = {
                **{key: value for key, value in payload.items() if not key.startswith(("guild", "member"))},
                "user": payload["member"]["user"],
                "channel": {**channel, "owner_id": owner_id},
                "context": 2,
                "authorizing_integration_owners": {"1": owner_id},
            }
        emit(event, payload)

    backend.emit = emit_from_group  # type: ignore[method-assign]


async def _add_the_bot_again(studio: Studio) -> None:
    """Remove the bot and add it again, so that it posts its welcome. The first time there was no channel."""
    backend, guild_id = studio.demo.env.backend, studio.demo.humans[0].guild.id
    guild = backend.guilds[guild_id]
    backend.emit("GUILD_DELETE", {"id": str(guild_id)})
    await studio.wait(600)
    guild.members[backend.bot_user.id].joined_at = backend.now_iso()
    backend.emit("GUILD_CREATE", {**serializers.guild_create_payload(backend, guild), "unavailable": None})
    await studio.wait(5)


async def tour_of_a_group(studio: Studio) -> None:
    await _add_the_bot_again(studio)
    await studio.shoot("welcome", studio.table)
    make_it_a_group(studio)
    await studio.shoot("group-help", await studio.slash("help"))
    await studio.shoot("group-commands", await studio.press("Commands", studio.hand))
    await studio.shoot("group-tournament", await studio.slash("tournament"))
    await studio.slash("start", rounds=2, computers=1)
    for who in (1, 2):
        await studio.press("Join", studio.table, who)
    await studio.shoot("group-lobby", studio.table, studio.hand)
    await studio.shoot("group-host", await studio.press("Rules", studio.table))
    await studio.press("Deal", studio.table)
    await studio.press("My hand", studio.table)
    await studio.play_until(lambda: "Pass" in labels(studio.hand), people=3)
    await studio.shoot("group-turn", studio.table, studio.hand)
    await studio.shoot("group-more", await studio.press("More", studio.table))
    await studio.shoot("group-games", await studio.press("Your tables", studio.hand))
    await studio.press("Vote to stop", await studio.press("More", studio.table, 1), 1)
    await studio.shoot("group-vote", studio.table)
    for who in (0, 1):
        await studio.press("My hand", studio.table, who)
    await studio.play_until(lambda: "Next round" in labels(studio.table), people=3)
    await studio.shoot("group-result", studio.table)
    await studio.play_until(lambda: "Rematch" in labels(studio.table), people=3)
    await studio.shoot("group-podium", studio.table)
    for command in ("leaderboard", "server", "moderate", "decrees", "daily", "privacy", "settings"):
        await studio.shoot(f"group-{command}", await studio.slash(command))
