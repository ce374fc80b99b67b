"""A manager's steps in the editor, and what a table makes of them."""

import json

from engine.options import PRESETS


async def switch(member, group, name):
    await member.pick_in(group)
    return await member.press_beside(name)


async def save_as(boss, name):
    await boss.press("Save as…")
    return await boss.submit(text=name)


async def open_log(boss):
    await boss.slash("decrees")
    await boss.press("Edit")
    return await boss.press("Changes and undo")


def newest(log):
    """The words of the change at the top of the log."""
    return log.text.splitlines()[2]


def stored_table(club):
    return json.loads(club.query("SELECT state FROM matches ORDER BY id DESC LIMIT 1")[0][0])


def played(club):
    """How the newest table's options differ from the plain game's."""
    plain = PRESETS["president"]
    return plain.changed(stored_table(club)["match"]["options"]).differences(plain)


def table(club):
    return club.env.bot.services.registry.in_channel(club.channel.id).table


async def settings(club):
    return await club.env.bot.services.store.servers.settings(club.guild.id)
