import pytest


@pytest.fixture
async def boss(club):
    """A manager with the editor open."""
    boss = club.member("Boss", manage_guild=True)
    await boss.slash("decrees")
    await boss.press("edit_home")
    return boss
