"""A refused form names the fault and keeps what was typed."""

import pytest

from bot.refusals import Reason
from tests.seen import refusal


@pytest.fixture
def boss(club):
    return club.member("Boss", manage_guild=True)


async def reopened(member, refusal=None):
    """What the form holds when it is opened from its refusal."""
    await member.try_again(refusal)
    return member.result.modal["components"][-1]["component"].get("value")


async def test_titles_longer_than_any_custom_id_are_kept(club, boss, snapshot):
    titles = [
        "♠ **Ace** ♣️",
        "The Grand Vizier of @everyone",
        "> 大富豪 `x` a\\b",
        *["y" * 24] * 2,
    ]
    await boss.press_id("ask_option:0:titles")
    refused = await boss.submit(text="\n".join(titles))
    assert refusal(refused) == snapshot
    assert "@\u200beveryone" in refused
    assert await reopened(boss) == "\n".join(titles)

    again = await boss.submit(text="a\n\nb")
    assert (again.id, refusal(again)) == (refused.id, snapshot)
    assert await reopened(boss) == "a\n\nb"
    assert "a, b, c, d, e" in await boss.submit(text="a\nb\nc\nd\ne")
    assert not boss.hand.refusal


async def test_the_bad_number_is_named(boss, snapshot):
    for key, typed in [("points", "30 2o 10"), ("points", "-5 1000"), ("rounds", "1 2")]:
        await boss.press_id(f"ask_option:0:{key}")
        assert refusal(await boss.submit(text=typed)) == snapshot
        assert await reopened(boss) == typed


async def test_a_rule_sets_name_is_kept(boss, snapshot):
    await boss.press_id("ask_name:0")
    assert refusal(await boss.submit(text="Tycoon")) == snapshot
    assert await reopened(boss) == "Tycoon"
    await boss.press_id("ask_file")
    assert refusal(await boss.submit(file=("rules.json", b"{\n,"), text="Friday_night")) == snapshot
    assert await reopened(boss) == "Friday_night"
    assert "Friday" in await boss.submit(file=("rules.json", b'{"preset": "party"}'), text="Friday")


@pytest.mark.short_deals
async def test_a_proclamation_waits_while_room_is_made_for_it(club):
    await club.house(decree_limit=1)
    members = await club.dealt("Ann", "Ben", "Cy")
    await club.play_round(members)
    president = next(member for member in members if member.hand.offers("decree"))
    await president.press("decree")
    menu = await president.pick("pick_decrees", "upside_down")
    await president.press("ask_proclamation")
    refused = await president.submit(text="No pointing")
    assert refused.refusal is Reason.TOO_MANY_DECREES
    await president.press("clear_decree", menu)
    assert await reopened(president, refused) == "No pointing"
    assert (await president.submit(text="No pointing")).view.chosen.proclamation == "No pointing"
