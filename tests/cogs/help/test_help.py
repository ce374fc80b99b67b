"""`/president help`."""

import re


async def test_help_names_every_command(club):
    ann = club.member("Ann")
    first = await ann.slash("help")
    shown = first.text + (await ann.press("help_commands")).text
    named = set(re.findall(r"`(?:/president )?(\w+)", shown))
    (group,) = club.env.bot.tree.get_commands()
    assert {command.name for command in group.commands} - named == {"help"}
    assert (await ann.press("help_home")).text == first.text
