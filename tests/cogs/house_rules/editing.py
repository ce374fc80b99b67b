"""A manager's steps in the editor, and what a table makes of them."""

import json

from engine.options import PRESETS
from engine.rules import CATALOGUE


async def switch(member, key):
    """Turn to an option in the editor, and press its button."""
    await member.pick_in(CATALOGUE[key].group)
    for _ in CATALOGUE:
        for action in (f"switch_option:{key}", f"edit_option:{key}"):
            if member.hand.offers(action):
                return await member.press(action)
        await member.press("group_page")
    raise AssertionError(f"the editor has no {key}")


async def save_as(boss, name):
    await boss.press("editor_more")
    await boss.press("ask_name")
    return await boss.submit(text=name)


async def open_log(boss):
    await boss.slash("decrees")
    await boss.press("edit_home")
    return await boss.press("changes")


def newest(log):
    """The rule sets as the change at the top of the log left them: their names, presets and changes."""
    return [(each.name, each.preset, each.changes) for each in log.given.changes[0].after.rule_sets]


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
