"""A server's say in where tables open, and at what pace."""


async def test_channels_threads_and_turn_time(club):
    boss = club.member("Boss", manage_guild=True)
    games = club.elsewhere(club.guild.create_text_channel("games"))
    await boss.slash("server")
    await boss.pick("Any channel", games.channel)
    await boss.pick("Pace", "24 hours a turn")
    await boss.pick("Threads", "No tables in threads")

    ann = club.member("Ann")
    assert f"Tables may open in {games.channel.mention}" in await ann.slash("start")
    assert "does not allow tables in threads" in await ann.slash("start", games.channel, thread=True)
    await boss.pick("Threads", "Every table opens in a thread")
    await ann.slash("start", games.channel)
    assert "24 hours a turn" in club.elsewhere(games.channel.threads[0]).table
