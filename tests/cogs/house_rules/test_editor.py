"""Setting the options of the house rules, and reading them."""

from bot.text.rule_texts import ADVANCED, RULE_TEXTS
from cogs.core.components import Style
from engine.rules import CATALOGUE
from engine.rules.rule import Group
from tests.cogs.house_rules.editing import played, settings, switch
from tests.seen import refusal


async def test_rules_set_in_the_editor_are_played_after_a_restart(club, boss):
    await switch(boss, "eight_kill")
    await boss.pick_in("cards")
    await boss.press("edit_option:trumps")
    await boss.pick("pick_cards", "JS JH")
    await boss.pick("pick_cards", "JH", "KH")
    await club.restart()

    ann, ben, _ = await club.dealt("Ann", "Ben", "Cy", hands=["8S AS AH AD", "JS", ""])
    assert played(club) == {"eight_kill": True, "trumps": ("JS", "JH", "KH")}
    await ann.slash("play", cards="8s")
    await ann.slash("play", cards="as ah ad")
    await ben.press("JS")
    assert club.table.awaited == ["Ben"]


async def test_anyone_reads_the_house_rules_with_changes_marked(club, boss, snapshot):
    await boss.pick("pick_preset", "daifugo")
    await switch(boss, "eight_kill")
    await boss.press("switch_option:jack_back")
    seen = await club.member("Ann").slash("decrees")
    assert seen.given.shown.changes == {"eight_kill": False, "jack_back": True}
    assert seen == snapshot
    assert not seen.offers("edit_home")


async def test_a_running_match_keeps_its_rules(club, boss):
    (ann,) = await club.dealt("Ann", computers=2)
    await boss.pick("pick_preset", "daifugo")
    await club.restart()
    assert not (await ann.slash("rules")).given.book.options.eight_kill


async def test_orders_points_titles_and_numbers_of_ones_own(club, boss):
    await switch(boss, "rank_order")
    await boss.press("order_ranks")
    for action in (
        "order_ranks:b",
        "order_ranks:ba",
        "order_ranks:ba9",
        "order_ranks:ba",
        "order_ranks:ba0123456789c",
    ):
        await boss.press(action)
    await boss.pick_in("match")
    for name, typed in [
        ("edit_option:points", "5, 3 −1"),
        ("edit_option:target_points", "４２"),
        ("edit_option:titles", "Boss\nAide\nFolk\nLow\nMud"),
    ]:
        await boss.press(name)
        await boss.press("ask_option")
        await boss.submit(text=typed)
    await boss.press("edit_option:max_players")
    await boss.pick("pick_option", "2")

    await club.lobby("Ann")
    assert played(club) == {
        "rank_order": ("A", "K", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "2"),
        "points": (5, 3, -1),
        "target_points": 42,
        "titles": ("Boss", "Aide", "", "Folk", "Low", "Mud"),
        "max_players": 5,
    }


async def test_an_invalid_value_is_refused_by_name_with_the_valid_ones(boss, snapshot):
    await switch(boss, "target_points")
    await boss.press("ask_option")
    assert refusal(await boss.submit(text="100")) == snapshot

    await boss.slash("decrees")
    await boss.press("edit_home")
    await switch(boss, "wild_cards")
    assert refusal(await boss.pick("pick_cards", "2", "3", "4")) == snapshot


async def test_an_option_that_cannot_act_has_no_switch(boss, snapshot):
    assert (await settings(boss.club)).default.options.wilds_in_quads
    await boss.pick_in("wilds")
    page = await boss.press("group_page")
    assert not page.offers("switch_option")
    assert page == snapshot
    await switch(boss, "wild_cards")
    await boss.pick("pick_cards", "2")
    await boss.press("show_group")
    assert (await switch(boss, "wilds_in_quads")).offers("switch_option:wilds_in_quads:1")


async def test_a_change_that_can_no_longer_act_is_pointed_out_and_can_be_undone(club, snapshot):
    boss = await club.house(spade_three=True)
    assert boss.hand == snapshot
    assert await boss.pick_in("cards") == snapshot
    assert not (await boss.press("switch_option:spade_three")).offers("switch_option:spade_three")
    assert (await settings(club)).default.changes == {}


async def test_rare_options_are_under_advanced(boss):
    assert CATALOGUE.keys() >= ADVANCED
    await boss.pick("pick_preset", "daifugo")
    for group in Group:
        first = await boss.pick_in(group)
        assert not any(f"**{RULE_TEXTS[key].name}**" in first for key in ADVANCED)
        rare = [RULE_TEXTS[key].name for key in ADVANCED if CATALOGUE[key].group is group]
        assert first.offers("group_page") == bool(rare)
        last = await boss.press("group_page") if rare else first
        assert all(name in last for name in rare)


async def test_the_first_page_has_few_buttons_and_one_is_blue(boss, snapshot):
    assert [button["style"] for button in boss.hand.buttons] == [Style.BLUE, *[Style.GREY] * 3]
    assert await boss.press("editor_more") == snapshot


async def test_two_managers_at_once_lose_nothing(club, boss, snapshot):
    other = club.member("Other", manage_guild=True)
    await other.slash("decrees")
    await other.press("edit_home")
    for manager in (boss, other):
        await manager.pick_in("special_cards")
    boss.send_press("", boss.hand, "switch_option:0:eight_kill:1")
    other.send_press("", other.hand, "switch_option:0:five_skip:1")
    await club.settle()
    for manager in (boss, other):
        await switch(manager, "wild_cards")
    await boss.pick("pick_cards", "2")
    await boss.slash("decrees")
    await boss.press("edit_home")
    await boss.press("changes")
    await other.pick("pick_cards", "J")
    assert await boss.press("undo") == snapshot

    await club.lobby("Ann")
    assert played(club) == {"eight_kill": True, "five_skip": True, "wild_cards": ("2", "J")}
