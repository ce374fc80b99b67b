"""The one message that greets a server which has just added the bot."""

import discord

from tests.cogs.anywhere.helpers import add_bot, hear_of_joining


def read_only(club, name):
    muted = {club.guild.default_role: discord.PermissionOverwrite(send_messages=False)}
    return club.elsewhere(club.guild.create_text_channel(name, overwrites=muted))


async def test_a_new_server_is_welcomed_once_with_a_button_that_opens_a_table(club):
    there = club.server_without_bot()
    await add_bot(there)
    await hear_of_joining(there)
    await club.restart()
    await club.wait(3600)
    await hear_of_joining(there)
    (welcome,) = there.public
    ann = there.member("Ann")
    assert (await ann.press("command:help", welcome)).offers("lesson")
    await ann.press("command:start", welcome)
    assert there.table.host == "Ann"
    assert ann.hand.is_hand
    assert there.public[0].text == welcome.text


async def test_the_welcome_goes_where_everyone_may_talk(club):
    there = club.server_without_bot()
    news = read_only(there, "news")
    club.env.backend.guilds[there.guild.id].system_channel_id = news.channel.id
    await add_bot(there)
    assert (len(there.public), len(news.public)) == (1, 0)


async def test_no_welcome_is_tried_where_the_bot_may_not_post(club):
    there = club.server_without_bot()
    there.shut_out()
    await add_bot(there)
    assert not there.channel_requests()


async def test_a_button_opens_no_table_for_someone_who_may_not_talk_there(club):
    news = read_only(club, "news")
    ann = news.member("Ann")
    await ann.slash("help")
    await ann.press("more")
    answer = await ann.press("command:start")
    assert answer.refusal == "require_may_talk"
    assert answer.actions == ["practice"]
    assert not news.public
