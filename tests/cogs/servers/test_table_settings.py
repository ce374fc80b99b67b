"""A server's say in where tables open, and at what pace."""

from tests.seen import refusal


async def test_channels_threads_and_turn_time(club, snapshot):
    boss = club.member("Boss", manage_guild=True)
    games = club.elsewhere(club.guild.create_text_channel("games"))
    await boss.slash("server")
    await boss.pick("pick_setting:turn_seconds", "86400")
    await boss.press("server_channels")
    await boss.pick("pick_setting:channels", games.channel)
    await boss.pick("pick_setting:threads", "never")

    ann = club.member("Ann")
    assert games.channel.mention in await ann.slash("start")
    assert not club.public
    assert refusal(await ann.slash("start", games.channel, thread=True)) == snapshot
    await boss.pick("pick_setting:threads", "always")
    await ann.slash("start", games.channel)
    assert club.elsewhere(games.channel.threads[0]).table.view.turn_seconds == 86400
