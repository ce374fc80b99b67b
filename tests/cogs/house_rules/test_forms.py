"""A refused form names the fault and keeps what was typed."""

import pytest


@pytest.fixture
def boss(club):
    return club.member("Boss", manage_guild=True)


async def reopened(member, refusal=None):
    """What the form holds when it is opened from its refusal."""
    await member.press("Try again", refusal)
    return member.result.modal["components"][-1]["component"].get("value")


async def test_titles_longer_than_any_custom_id_are_kept(club, boss):
    titles = [
        "♠ **Ace** ♣️",
        "The Grand Vizier of @everyone",
        "> 大富豪 `x` a\\b",
        *["y" * 24] * 2,
    ]
    await boss.press_id("ask_option:0:titles")
    refusal = await boss.submit(text="\n".join(titles))
    assert "Line 2, “The Grand Vizie…”, is too long" in refusal
    assert "@\u200beveryone" in refusal
    assert await reopened(boss) == "\n".join(titles)

    again = await boss.submit(text="a\n\nb")
    assert (again.id, "You gave 2." in again) == (refusal.id, True)
    assert await reopened(boss) == "a\n\nb"
    assert "a, b, c, d, e" in await boss.submit(text="a\nb\nc\nd\ne")
    assert "Try again" not in boss.hand.labels


async def test_the_bad_number_is_named(boss):
    for key, typed, fault in [
        ("points", "30 2o 10", "“2o” is not a whole number from −999 to 999"),
        ("points", "-5 1000", "“1000” is not"),
        ("rounds", "1 2", "“1 2” is not a whole number from 0 to 50"),
    ]:
        await boss.press_id(f"ask_option:0:{key}")
        assert fault in await boss.submit(text=typed)
        assert await reopened(boss) == typed


async def test_a_rule_sets_name_is_kept(boss):
    await boss.press_id("ask_name:0")
    assert "already rules called" in await boss.submit(text="Tycoon")
    assert await reopened(boss) == "Tycoon"
    await boss.press_id("ask_file")
    assert "line 2, column 1" in await boss.submit(file=("rules.json", b"{\n,"), text="Friday_night")
    assert await reopened(boss) == "Friday_night"
    assert "### Friday" in await boss.submit(file=("rules.json", b'{"preset": "party"}'), text="Friday")


@pytest.mark.short_deals
async def test_a_proclamation_waits_while_room_is_made_for_it(club):
    await club.house(decree_limit=1)
    members = await club.dealt("Ann", "Ben", "Cy")
    await club.play_round(members)
    president = next(member for member in members if "Decree" in member.hand.labels)
    await president.press("Decree")
    menu = await president.pick("Ready decrees", "Low beats high")
    await president.press("Proclamation")
    refusal = await president.submit(text="No pointing")
    assert "too many changes" in refusal
    await president.press("Start again", menu)
    assert await reopened(president, refusal) == "No pointing"
    assert "📜" in await president.submit(text="No pointing")
