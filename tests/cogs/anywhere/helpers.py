"""Playing where the bot is not."""

import discord
from simcord.backend import serializers

DAY = 24 * 3600


async def more(member, action):
    """Press something under the table's More."""
    await member.press_table("more")
    return await member.press(action)


async def finished(place, *names):
    """Members who have played a match of one round."""
    members = await place.dealt(*(names or ("Ann", "Ben", "Cy")), rounds=1)
    await place.play_match(members)
    return members


def visiting(member, place):
    """The same user, with the app, in another place."""
    return place.member(member.name, member.actor.user, app=True)


def alone_with_bot(club, name="Ann"):
    user = club.env.create_user(name)
    return club.bot_dm(user).member(name, user, app=True)


async def remove_bot(club):
    """The server removes the app, and lets its members use their own."""
    backend = club.env.backend
    guild = backend.guilds[club.guild.id]
    del guild.members[backend.bot_user.id]
    guild.everyone_role.permissions |= discord.Permissions(use_external_apps=True).value
    backend.emit("GUILD_DELETE", {"id": str(guild.id)})
    await club.settle()


async def add_bot(club):
    backend = club.env.backend
    with club.installs.unheard():
        backend.add_member(club.guild.id, backend.bot_user.id)
    await hear_of_joining(club)


async def hear_of_joining(club):
    backend = club.env.backend
    payload = dict(serializers.guild_create_payload(backend, backend.guilds[club.guild.id]))
    del payload["unavailable"]  # SimCord always sends it, and discord.py knows a new server by its absence.
    backend.emit("GUILD_CREATE", payload)
    await club.settle()


async def after_days(club, days):
    """The bot is off for so long, and then runs until it has looked for places to purge."""
    club.env.backend.advance_clock(days * DAY)
    await club.restart()
    await club.wait(10 * 60)
