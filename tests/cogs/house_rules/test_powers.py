"""The workshop: a house's own powers, the regional options, and finding your game."""

import json

import pytest

from bot.refusals import Reason
from bot.text.refusals import UserError
from bot.text.rule_texts import PRESET_TEXTS
from cogs.house_rules.rule_set_files import export_rule_set, import_rule_set
from engine.options import choices
from tests.cogs.boards.test_history import mine
from tests.cogs.house_rules.editing import settings, switch, table
from tests.cogs.speakers import overrule, set_locales
from tests.seen import refusal

NAME = "Nee-naw"
EFFECTS = ("skip", "give", "discard", "back", "forfeit", "reverse", "revolution", "purge")
EIGHT = [{"rank": "K", "count": 3, "effect": effect, "name": "*" * 24} for effect in EFFECTS]


async def editing(club):
    boss = club.member("Boss", manage_guild=True)
    await boss.slash("decrees")
    await boss.press("edit_home")
    return boss


async def invent(member, name=""):
    await member.press("add_power")
    await member.press("power_rank:7")
    await member.press("power_count:2")
    made = await member.pick("pick_effect", "clear")
    if name:
        await member.press("ask_power_name")
        made = await member.submit(text=name)
    return made


async def decreeing(club):
    members = await club.dealt("Ann", "Ben", "Cy", hands=["AS", "", ""])
    await club.play_round(members)
    president = next(member for member in members if member.hand.offers("decree"))
    await president.press("decree")
    return members, president


@pytest.fixture
async def short_rounds(club):
    return await club.house(removed_ranks=["2", "3", "4", "5", "6"], going_out_clears=True, bigger_sets="any")


def stored(club):
    rows = club.query("SELECT state FROM matches") + club.query("SELECT record FROM rounds")
    return str(rows)


async def test_a_power_is_built_named_and_played_across_a_restart(club, snapshot):
    boss = await editing(club)
    assert (await invent(boss, NAME)) == snapshot
    ann, ben, _ = await club.lobby("Ann", "Ben", "Cy")
    assert NAME in club.table
    assert NAME in await ben.slash("rules")
    club.rng.stack(["7S 7H 9C", "8S 8H", ""])
    await ann.press_table("deal")
    await ann.slash("play", cards="7S 7H")
    assert NAME in club.table
    await club.restart()
    assert (await ann.slash("hand")).leads
    assert table(club).options.powers[0].name == NAME


async def test_powers_are_renamed_removed_logged_and_undone(club, snapshot):
    boss = await editing(club)
    await invent(boss, NAME)
    await boss.press("add_power")
    assert (await boss.pick("pick_known_power", "Q 0 purge")).given.power.effect == "purge"
    stale = boss.hand
    await boss.press("remove_power")
    assert refusal(await boss.press_stale("ask_power_name", stale)) == snapshot
    log = await boss.press_id("changes:0")
    assert log == snapshot
    await boss.press("undo")
    assert [power.rank for power in (await settings(club)).default.options.powers] == ["7", "Q"]


async def test_only_a_manager_may_work_on_the_servers_powers(club):
    ann = club.member("Ann")
    for custom_id in ("add_power:0", "power_rank:0:7", "remove_power:0:7:2:clear"):
        assert (await ann.press_id(custom_id)).refusal == "require_manager"


async def test_rules_that_cannot_work_are_pointed_out(club, snapshot):
    await club.house(powers=[{"rank": "7", "effect": "sweep"}], points="none")
    ann, ben = await club.lobby("Ann", "Ben")
    assert club.table == snapshot
    await ann.press_table("rules")
    assert [await invent(ann), club.table, await ben.press_table("rules")] == snapshot


async def test_the_regional_options_are_edited_with_menus(club, snapshot):
    boss = await editing(club)
    await boss.pick_in("rounds")
    await boss.press("edit_option:first_lead")
    assert await boss.pick("pick_one_card", "QH") == snapshot
    await boss.press("edit_option:exchange")
    await boss.pick("pick_option", "1")
    await switch(boss, "exchange_sizes")
    assert await boss.pick("pick_sizes", "321") == snapshot
    await switch(boss, "removed_ranks")
    await boss.pick("pick_cards", "2", "3")
    rules = (await settings(club)).default
    assert rules.changes == {
        "first_lead": "QH",
        "exchange": choices("exchange")[1],
        "removed_ranks": ["2", "3"],
        "exchange_sizes": [3, 2, 1],
    }
    assert import_rule_set(export_rule_set(rules)) == rules
    book = await boss.slash("rules")
    assert book == snapshot


@pytest.mark.parametrize("name", ["[" * 24, "{name}{0}", "救急車🚑", '\\"'])
def test_a_file_carries_any_name(name):
    options = {"powers": [power | {"name": name} for power in EIGHT], "titles": ["[" * 24] * 6}
    rules = import_rule_set(json.dumps({"options": options}).encode())
    assert rules.changes == options
    assert import_rule_set(export_rule_set(rules)) == rules


@pytest.mark.parametrize(
    ("power", "told"),
    [
        ({"rank": 9, "effect": "clear"}, "rank"),
        ({"rank": "9", "effect": "explode"}, "effect"),
        ({"rank": "9", "effect": "clear", "name": "\ud800"}, "name"),
        ({"rank": "any", "effect": "clear"}, "2"),
    ],
)
def test_a_bad_power_in_a_file_is_named(power, told, snapshot):
    with pytest.raises(UserError, match=told) as refused:
        import_rule_set(json.dumps({"options": {"powers": [EIGHT[0], power]}}).encode())
    assert str(refused.value) == snapshot


async def test_a_decreed_power_holds_for_exactly_one_round(club, short_rounds, snapshot):
    members, president = await decreeing(club)
    await invent(president, NAME)
    await president.press("edit_home")
    await president.press("close_decree")
    assert NAME in club.table
    assert club.table == snapshot
    await club.play_until(members, lambda: table(club).round_number == 2)
    assert NAME in club.table
    assert club.table == snapshot
    await club.step(members)
    assert NAME in club.table
    assert [power.name for power in table(club).round.deal.options.powers] == [NAME]

    await club.play_round(members)
    (record,) = club.query("SELECT record FROM rounds WHERE number = 2")[0]
    assert json.loads(record)["options"]["powers"] == [{"rank": "7", "count": 2, "effect": "clear"}]
    await club.play_until(members, lambda: table(club).round_number == 3)
    assert NAME not in club.table
    assert not table(club).round.deal.options.powers


@pytest.mark.parametrize("ending", ["forgotten", "stopped"])
async def test_a_decreed_name_is_kept_no_longer_than_a_proclamation(club, short_rounds, ending, snapshot):
    _, president = await decreeing(club)
    await invent(president, NAME)
    await club.wait(120)
    assert table(club).round_number == 2
    assert NAME in stored(club)
    if ending == "forgotten":
        await president.press_id("forget_me")
        assert NAME not in club.table
        assert club.table == snapshot
    else:
        await overrule(club.member("Mod", manage_messages=True))
    assert NAME not in stored(club)


async def test_a_decreed_name_is_in_its_authors_download_and_in_no_other(club):
    await club.house(
        removed_ranks=["2", "3", "4", "5", "6"], powers=[{"rank": "K", "effect": "skip"}, EIGHT[1]]
    )
    members, president = await decreeing(club)
    await invent(president, NAME)
    await club.wait(120)
    assert table(club).round_number == 2
    for member in members:
        (match,) = json.loads(await mine(club, member))["matches"]
        assert match.get("power_names") == ([NAME] if member is president else None)


async def test_a_decreed_power_keeps_to_the_servers_rights(club, short_rounds, snapshot):
    await short_rounds.press_id("allow_proclamations:0")
    await short_rounds.press_id("pick_forbidden:1", "eight_kill")
    _, president = await decreeing(club)
    assert not (await invent(president)).offers("ask_power_name")
    assert (
        await president.press_id("name_power:d1.1:7:2:clear", typed=NAME)
    ).refusal is Reason.DECREE_FORBIDDEN
    assert (await president.press_id("pick_effect:d1.1:8:0", "clear")).refusal is Reason.DECREE_FORBIDDEN
    for effect in ("skip", "give"):
        await president.press_id("pick_effect:d1.1:9:0", effect)
    assert (
        refusal(await president.press_id("pick_effect:d1.1:9:0", "discard"), Reason.TOO_MANY_DECREES)
        == snapshot
    )


async def test_eight_long_names_fit_every_screen_and_stay_text(club, snapshot):
    hidden = [
        *EIGHT[:6],
        EIGHT[0] | {"effect": "sweep"},
        EIGHT[0] | {"rank": "Q", "name": "@everyone <@1> `{x}"},
    ]
    boss = await club.house(powers=hidden, titles=["*" * 24] * 6)
    screens = [boss.hand, await boss.press("add_power")]
    assert not boss.hand.offers("power_rank")
    assert refusal(await boss.press_id("pick_effect:1:9:0", "skip")) == snapshot
    screens += [await boss.press_id(page) for page in ("show_group:1:special_cards", "changes:0")]
    ann, *_ = await club.lobby("Ann", computers=15)
    screens += [club.table, await ann.press_table("rules"), await ann.press("rule_page")]
    for screen in screens[:3] + screens[4:]:
        assert "\\*" * 24 in screen, "Discord refused the screen, and it fell back to plain text"
        assert "@everyone" not in screen
    assert "@\u200beveryone \\<\u200b@\u200b1\\> \\`{x}" in screens[-1]


async def test_the_host_is_asked_which_game_they_know(club, snapshot):
    (ann,) = await club.lobby("Ann")
    asked = await ann.press_table("rules")
    assert asked.options("choose_rules") == list(PRESET_TEXTS)
    assert asked == snapshot
    (suggested,) = await ann.suggestions("start", "rules", "germ")
    elsewhere = club.elsewhere()
    await elsewhere.lobby("Ben", rules=suggested["name"])
    assert elsewhere.table.view.preset == "german"


async def test_discords_own_language_for_a_server_counts_too(club, monkeypatch):
    set_locales(monkeypatch, "ja", {})
    await club.member("Ann").slash("start")
    assert table(club).preset == "daifugo"


async def test_a_japanese_server_plays_daifugo_until_it_chooses(club, snapshot):
    async def default():
        return (await boss.slash("decrees")).given.shown.preset

    boss = club.member("Boss", manage_guild=True)
    await boss.press_id("pick_setting:language", "ja")
    await club.lobby("Ann")
    assert table(club).preset == "daifugo"
    await boss.press_id("pick_preset:0:0", "president")
    await club.restart()
    assert await default() == "president"
    await boss.press_id("confirm_reset")
    await boss.press_id("switch_option:0:jack_back:1")
    rules = (await settings(club)).default
    assert (rules.preset, rules.changes) == ("daifugo", {"jack_back": True})
    assert await boss.press_id("changes:0") == snapshot
    await boss.press_id("confirm_reset")
    assert await default() == "daifugo"
    await boss.press_id("pick_setting:language", "en")
    assert await default() == "president"
