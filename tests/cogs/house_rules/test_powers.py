"""The workshop: a house's own powers, the regional options, and finding your game."""

import json

import pytest

from bot.text.rule_texts import PRESET_TEXTS
from cogs.house_rules.rule_set_files import export_rule_set, import_rule_set
from tests.cogs.boards.test_history import mine
from tests.cogs.house_rules.editing import settings, table
from tests.cogs.speakers import overrule, set_locales

NAME = "Nee-naw"
EFFECTS = ("skip", "give", "discard", "back", "forfeit", "reverse", "revolution", "purge")
EIGHT = [{"rank": "K", "count": 3, "effect": effect, "name": "*" * 24} for effect in EFFECTS]


async def editing(club):
    boss = club.member("Boss", manage_guild=True)
    await boss.slash("decrees")
    await boss.press("Edit")
    return boss


async def invent(member, name=""):
    await member.press("Add a power")
    await member.press("7")
    await member.press("A pair of 7s")
    made = await member.pick("What happens?", "🧹 Clear the pile")
    if name:
        await member.press("Name it")
        made = await member.submit(text=name)
    return made


async def decreeing(club):
    members = await club.dealt("Ann", "Ben", "Cy", hands=["AS", "", ""])
    await club.play_round(members)
    president = next(member for member in members if "Decree" in member.hand.labels)
    await president.press("Decree")
    return members, president


@pytest.fixture
async def short_rounds(club):
    return await club.house(removed_ranks=["2", "3", "4", "5", "6"], going_out_clears=True, bigger_sets="any")


def stored(club):
    rows = club.query("SELECT state FROM matches") + club.query("SELECT record FROM rounds")
    return str(rows)


async def test_a_power_is_built_named_and_played_across_a_restart(club):
    boss = await editing(club)
    assert (await invent(boss, NAME)).text == f"### 🧹 {NAME}\nPlay a pair of 7s to clear the pile."
    ann, ben, _ = await club.lobby("Ann", "Ben", "Cy")
    assert f"With {NAME}" in club.table
    assert f"✏️ **{NAME}**: Play a pair of 7s" in await ben.slash("rules")
    club.rng.stack(["7S 7H 9C", "8S 8H", ""])
    await ann.press_table("Deal")
    await ann.slash("play", cards="7S 7H")
    assert NAME in club.table
    await club.restart()
    assert "You lead" in await ann.slash("hand")
    assert table(club).options.powers[0].name == NAME


async def test_powers_are_renamed_removed_logged_and_undone(club):
    boss = await editing(club)
    await invent(boss, NAME)
    await boss.press("Add another")
    assert "### 💣 Q-bomber" in await boss.pick("Or take a well-known power", "Q-bomber")
    stale = boss.hand
    await boss.press("Remove")
    assert "has been removed" in await boss.press_stale("Name it", stale)
    log = await boss.press_id("changes:0")
    for told in ("added Double 7-clear", f"renamed Double 7-clear to {NAME}", "removed Q-bomber"):
        assert told in log
    await boss.press(next(label for label in log.labels if label.startswith("Undo")))
    assert [power.rank for power in (await settings(club)).default.options.powers] == ["7", "Q"]


async def test_only_a_manager_may_work_on_the_servers_powers(club):
    ann = club.member("Ann")
    for custom_id in ("add_power:0", "power_rank:0:7", "remove_power:0:7:2:clear"):
        assert "Manage Server" in await ann.press_id(custom_id)


async def test_rules_that_cannot_work_are_pointed_out(club):
    await club.house(powers=[{"rank": "7", "effect": "sweep"}], points="none")
    ann, ben = await club.lobby("Ann", "Ben")
    assert "Nobody can reach the target" in club.table
    await ann.press_table("Rules")
    warning = "Never acts: “7-sweep” takes the same cards"
    assert warning in await invent(ann)
    assert "Will not work as written: Double 7-clear" in club.table
    assert warning in await ben.press_table("Rules")


async def test_the_regional_options_are_edited_with_menus(club):
    boss = await editing(club)
    await boss.pick_in("Between rounds")
    await boss.press_beside("First lead")
    assert "**First lead** ✏️ · Q♥" in await boss.pick("Holder of a card in ♥", "Q♥")
    await boss.press_beside("Cards exchanged")
    assert "no effect without Exchange" in await boss.pick("Cards exchanged", "3, 2, 1")
    await boss.pick_in("Cards")
    await boss.press_beside("Short deck")
    await boss.pick("Whole ranks", "2s", "3s")
    rules = (await settings(club)).default
    assert rules.changes == {"first_lead": "QH", "removed_ranks": ["2", "3"], "exchange_sizes": [3, 2, 1]}
    assert import_rule_set(export_rule_set(rules)) == rules
    book = await boss.slash("rules")
    assert "The deck has no 2s, 3s." in book
    assert "Whoever holds the Q♥ leads the first round." in book


@pytest.mark.parametrize("name", ["[" * 24, "{name}{0}", "救急車🚑", '\\"'])
def test_a_file_carries_any_name(name):
    options = {"powers": [power | {"name": name} for power in EIGHT], "titles": ["[" * 24] * 6}
    rules = import_rule_set(json.dumps({"options": options}).encode())
    assert rules.changes == options
    assert import_rule_set(export_rule_set(rules)) == rules


@pytest.mark.parametrize(
    ("power", "told"),
    [
        ({"rank": 9, "effect": "clear"}, "“rank” in power 2"),
        ({"rank": "9", "effect": "explode"}, "“effect” in power 2"),
        ({"rank": "9", "effect": "clear", "name": "\ud800"}, "“name” in power 2"),
        ({"rank": "any", "effect": "clear"}, "See power 2"),
    ],
)
def test_a_bad_power_in_a_file_is_named(power, told):
    with pytest.raises(Exception, match=told):
        import_rule_set(json.dumps({"options": {"powers": [EIGHT[0], power]}}).encode())


async def test_a_decreed_power_holds_for_exactly_one_round(club, short_rounds):
    members, president = await decreeing(club)
    await invent(president, NAME)
    await president.press("Done")
    await president.press("Done")
    assert f"a new power\n### 🧹 {NAME}\nPlay a pair of 7s to clear the pile." in club.table
    await club.play_until(members, lambda: table(club).round_number == 2)
    assert f"### 🧹 {NAME}" in club.table
    await club.step(members)
    assert f"🧹 **{NAME}**: Play a pair of 7s" in club.table
    assert [power.name for power in table(club).round.deal.options.powers] == [NAME]

    await club.play_round(members)
    (record,) = club.query("SELECT record FROM rounds WHERE number = 2")[0]
    assert json.loads(record)["options"]["powers"] == [{"rank": "7", "count": 2, "effect": "clear"}]
    await club.play_until(members, lambda: table(club).round_number == 3)
    assert NAME not in club.table
    assert not table(club).round.deal.options.powers


@pytest.mark.parametrize("ending", ["forgotten", "stopped"])
async def test_a_decreed_name_is_kept_no_longer_than_a_proclamation(club, short_rounds, ending):
    _, president = await decreeing(club)
    await invent(president, NAME)
    await club.wait(120)
    assert table(club).round_number == 2
    assert NAME in stored(club)
    if ending == "forgotten":
        await president.press_id("forget_me")
        assert "Double 7-clear" in club.table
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


async def test_a_decreed_power_keeps_to_the_servers_rights(club, short_rounds):
    await short_rounds.press_id("allow_proclamations:0")
    await short_rounds.press_id("pick_forbidden:1", "eight_kill")
    _, president = await decreeing(club)
    assert "Name it" not in (await invent(president)).labels
    assert "does not allow" in await president.press_id("name_power:d1.1:7:2:clear", typed=NAME)
    assert "does not allow" in await president.press_id("pick_effect:d1.1:8:0", "clear")
    for effect in ("skip", "give"):
        await president.press_id("pick_effect:d1.1:9:0", effect)
    assert "the limit is 3" in await president.press_id("pick_effect:d1.1:9:0", "discard")


async def test_eight_long_names_fit_every_screen_and_stay_text(club):
    hidden = [
        *EIGHT[:6],
        EIGHT[0] | {"effect": "sweep"},
        EIGHT[0] | {"rank": "Q", "name": "@everyone <@1> `{x}"},
    ]
    boss = await club.house(powers=hidden, titles=["*" * 24] * 6)
    screens = [boss.hand, await boss.press("Add a power")]
    assert "8 powers at most" in boss.hand
    assert "8 powers at most" in await boss.press_id("pick_effect:1:9:0", "skip")
    screens += [await boss.press_id(page) for page in ("show_group:1:special_cards", "changes:0")]
    ann, *_ = await club.lobby("Ann", computers=15)
    screens += [club.table, await ann.press_table("Rules"), await ann.press("Read the rules")]
    for screen in screens[:3] + screens[4:]:
        assert "\\*" * 24 in screen, "Discord refused the screen, and it fell back to plain text"
        assert "@everyone" not in screen
    assert "@\u200beveryone \\<\u200b@\u200b1\\> \\`{x}" in screens[-1]


async def test_the_host_is_asked_which_game_they_know(club):
    (ann,) = await club.lobby("Ann")
    asked = await ann.press_table("Rules")
    assert "Which game do you know?" in asked
    lines = [(option["label"], option["description"]) for option in asked.menus["Rules"]["options"]]
    assert lines == list(PRESET_TEXTS.values())
    (suggested,) = await ann.suggestions("start", "rules", "germ")
    elsewhere = club.elsewhere()
    await elsewhere.lobby("Ben", rules=suggested["name"])
    assert "### German" in elsewhere.table


async def test_discords_own_language_for_a_server_counts_too(club, monkeypatch):
    set_locales(monkeypatch, "ja", {})
    await club.member("Ann").slash("start")
    assert table(club).preset == "daifugo"


async def test_a_japanese_server_plays_daifugo_until_it_chooses(club):
    async def default():
        return (await boss.slash("decrees")).text.split("\n")[0]

    boss = club.member("Boss", manage_guild=True)
    await boss.press_id("pick_setting:language", "ja")
    await club.lobby("Ann")
    assert table(club).preset == "daifugo"
    await boss.press_id("pick_preset:0", "president")
    await club.restart()
    assert await default() == "### President"
    await boss.press_id("confirm_reset")
    await boss.press_id("switch_option:0:jack_back:1")
    rules = (await settings(club)).default
    assert (rules.preset, rules.changes) == ("daifugo", {"jack_back": True})
    assert "House rules: Jack back: On" in await boss.press_id("changes:0")
    await boss.press_id("confirm_reset")
    assert await default() == "### Daifugo"
    await boss.press_id("pick_setting:language", "en")
    assert await default() == "### President"
