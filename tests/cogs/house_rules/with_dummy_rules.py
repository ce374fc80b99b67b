"""What `test_many_rules` runs among forty more rules, presets and decrees. SimCord enforces the limits."""

import pytest

from bot.text.rule_texts import GROUP_NAMES, RULE_TEXTS
from engine.decrees import DECREEABLE
from engine.rules import CATALOGUE
from tests.cogs.house_rules.dummy_rules import KEYS, NAMES
from tests.cogs.house_rules.editing import switch
from tests.seen import does


@pytest.fixture
async def boss(club):
    """A manager who is editing the default rules, with every dummy on."""
    return await club.house(**dict.fromkeys(KEYS, True))


async def every_page(member, turn):
    """The text of all the pages that the buttons of this id lead to."""
    pages, pressed = [member.hand.text], set()
    while onward := {button["custom_id"] for button in member.hand.buttons if does(button, turn)} - pressed:
        pressed.add(max(onward))
        pages.append((await member.press_id(max(onward))).text)
    return "\n".join(pages)


def offered(seen):
    """Each option's value, with the id of the menu that holds it."""
    return {option["value"]: menu["custom_id"] for menu in seen.menus.values() for option in menu["options"]}


async def test_the_editor_reaches_every_rule(club, boss):
    assert NAMES[0] in boss.hand
    for group in GROUP_NAMES:
        await club.wait(1)
        await boss.pick_in(group)
        shown = await every_page(boss, "group_page")
        assert all(RULE_TEXTS[key].name in shown for key, rule in CATALOGUE.items() if rule.group is group)


async def test_the_editor_stays_on_the_page_of_a_switched_option(boss):
    await switch(boss, "runs")
    page = await switch(boss, KEYS[13])
    assert page.offers(f"switch_option:{KEYS[13]}:1")
    assert page.given.page > 0


async def test_every_right_can_be_taken_away(boss):
    await boss.press("editor_more")
    rights = offered(await boss.press("rights"))
    assert list(rights) == list(DECREEABLE)
    await boss.pick(rights[KEYS[-1]], KEYS[-1])
    await boss.press("back_to_rule_set")
    assert NAMES[-1] in await boss.press("changes")

    ann = boss.club.member("Ann")
    await ann.slash("decrees")
    await ann.press("read_rights")
    shown = await every_page(ann, "read_rights")
    assert all(RULE_TEXTS[key].name in shown for key in DECREEABLE)


async def test_the_rules_show_every_rule(club, boss):
    (ann,) = await club.lobby("Ann")
    for command, turn in (("decrees", "house_page"), ("rules", "rule_page")):
        await ann.slash(command)
        shown = await every_page(ann, turn)
        assert all(name in shown for name in NAMES)


async def test_every_preset_can_be_picked(club, boss):
    presets = offered(boss.hand)
    assert presets.keys() >= set(KEYS)
    await boss.pick(presets[KEYS[-1]], KEYS[-1])
    assert NAMES[-1] in await boss.press("confirm_preset")
    (ann,) = await club.lobby("Ann")
    presets = offered(await ann.press_table("rules"))
    assert presets.keys() >= set(KEYS)
    await ann.pick(presets[KEYS[-2]], KEYS[-2])
    assert NAMES[-2] in club.table


@pytest.mark.short_deals
async def test_ready_decrees_from_several_menus_add_up(club):
    members = await club.dealt("Ann", "Ben", "Cy")
    await club.play_round(members)
    president = next(member for member in members if member.hand.offers("decree"))
    ready = offered(await president.press("decree"))
    assert ready.keys() >= set(KEYS)
    await president.pick(ready["upside_down"], "upside_down")
    seen = await president.pick(ready[KEYS[-1]], KEYS[-1])
    assert seen.view.chosen.options.rank_order != seen.table.options.rank_order
    assert NAMES[-1] in seen
