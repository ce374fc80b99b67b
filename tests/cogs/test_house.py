"""The rules of the house."""


async def test_a_manager_picks_the_default_rules(club):
    boss, ann = club.member("Boss", manage_guild=True), club.member("Ann")
    assert not (await ann.slash("decrees")).menus
    await boss.slash("decrees")
    await boss.pick("Default rules", "Daifugo")
    await club.restart()
    assert "Daifugo" in await ann.slash("decrees")
    await ann.slash("start")
    assert "### Daifugo" in club.table
