"""What `test_many_rules` runs among forty more rules, presets and decrees. SimCord enforces the limits."""

import pytest

from bot.text.rule_texts import GROUP_NAMES, RULE_TEXTS
from engine.decrees import DECREEABLE
from engine.rules import CATALOGUE
from tests.cogs.house_rules.dummy_rules import KEYS, NAMES


@pytest.fixture
async def boss(club):
    """A manager who is editing the default rules, with every dummy on."""
    return await club.house(**dict.fromkeys(KEYS, True))


async def every_page(member):
    pages = [member.hand.text]
    while "More" in member.hand.labels:
        await member.club.wait(1)
        if (text := (await member.press("More")).text) == pages[0]:
            break
        assert text not in pages
        pages.append(text)
    return "\n".join(pages)


def offered(seen):
    """Each option's label, with the menu that holds it."""
    return {option["label"]: name for name, menu in seen.menus.items() for option in menu["options"]}


async def test_the_editor_reaches_every_rule(club, boss):
    assert NAMES[0] in boss.hand
    for group, name in GROUP_NAMES.items():
        await club.wait(1)
        await boss.pick_in(name)
        shown = await every_page(boss)
        assert all(
            f"**{RULE_TEXTS[key].name}**" in shown for key, rule in CATALOGUE.items() if rule.group is group
        )


async def test_the_editor_stays_on_the_page_of_a_switched_option(boss):
    await boss.pick_in("Special ranks")
    await boss.press("More")
    assert f"**{NAMES[13]}** ✏️" in await boss.press("More")
    assert f"**{NAMES[13]}**\n" in await boss.press_beside(NAMES[13])


async def test_every_right_can_be_taken_away(boss):
    rights = offered(await boss.press("Decree rights"))
    assert list(rights) == [RULE_TEXTS[key].name for key in DECREEABLE]
    await boss.pick(rights[NAMES[-1]], NAMES[-1])
    await boss.press("Back")
    assert f"forbade decrees on {NAMES[-1]}" in await boss.press("Changes and undo")

    ann = boss.club.member("Ann")
    await ann.slash("decrees")
    await ann.press("Rights")
    shown = await every_page(ann)
    assert all(RULE_TEXTS[key].name in shown for key in DECREEABLE)


async def test_the_rules_show_every_rule(club, boss):
    (ann,) = await club.lobby("Ann")
    for command in ("decrees", "rules"):
        await ann.slash(command)
        shown = await every_page(ann)
        assert all(name in shown for name in NAMES)


async def test_every_preset_can_be_picked(club, boss):
    presets = offered(boss.hand)
    assert presets.keys() >= set(NAMES)
    await boss.pick(presets[NAMES[-1]], NAMES[-1])
    assert f"{NAMES[-1]}, with no changes" in await boss.press("Replace")
    (ann,) = await club.lobby("Ann")
    presets = offered(await ann.press_table("Rules"))
    assert presets.keys() >= set(NAMES)
    await ann.pick(presets[NAMES[-2]], NAMES[-2])
    assert NAMES[-2] in club.table


@pytest.mark.short_deals
async def test_ready_decrees_from_several_menus_add_up(club):
    members = await club.dealt("Ann", "Ben", "Cy")
    await club.play_round(members)
    president = next(member for member in members if "Decree" in member.hand.labels)
    ready = offered(await president.press("Decree"))
    assert ready.keys() >= set(NAMES)
    await president.pick(ready["Low beats high"], "Low beats high")
    seen = await president.pick(ready[NAMES[-1]], NAMES[-1])
    assert "Low beats high" in seen
    assert NAMES[-1] in seen
