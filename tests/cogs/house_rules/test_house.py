"""The server's house decrees, and its other settings."""

import json

import pytest

from engine.options import PRESETS


@pytest.fixture
async def boss(club):
    """A manager with the editor open."""
    boss = club.member("Boss", manage_guild=True)
    await boss.slash("decrees")
    await boss.press("Edit")
    return boss


async def switch(member, group, name):
    await member.pick_in(group)
    return await member.press_beside(name)


async def save_as(boss, name):
    await boss.press("Save as…")
    return await boss.submit(text=name)


def played(club):
    """How the newest table's options differ from the plain game's."""
    ((state,),) = club.query("SELECT state FROM matches ORDER BY id DESC LIMIT 1")
    return (
        PRESETS["president"].changed(json.loads(state)["match"]["options"]).differences(PRESETS["president"])
    )


async def test_rules_set_in_the_editor_are_played_after_a_restart(club, boss):
    await switch(boss, "Special ranks", "8-kill")
    await boss.pick_in("Cards")
    await boss.press_beside("Trumps")
    await boss.pick("Old favourites", "One-eyed jacks")
    await boss.pick("Single cards in ♥", "J♥", "K♥")
    await club.restart()

    ann, ben, _ = await club.dealt("Ann", "Ben", "Cy", hands=["8S AS AH AD", "JS", ""])
    assert played(club) == {"eight_kill": True, "trumps": ("JS", "JH", "KH")}
    await ann.slash("play", cards="8s")
    await ann.slash("play", cards="as ah ad")
    await ben.press("J♠ · clears")
    assert "**Ben** leads" in club.table


async def test_anyone_reads_the_house_rules_with_changes_marked(club, boss):
    await boss.pick("Start from a preset", "Daifugo")
    await switch(boss, "Special ranks", "8-kill")
    await boss.press_beside("Jack back")
    seen = await club.member("Ann").slash("decrees")
    assert "✏️ differs from Daifugo" in seen
    assert "✏️ **8-kill**: Off" in seen
    assert "✏️ **Jack back**: Any jack" in seen
    assert "\n**Suit lock**" in seen
    assert "Edit" not in seen.labels


async def test_a_running_match_keeps_its_rules(club, boss):
    (ann,) = await club.dealt("Ann", computers=2)
    await boss.pick("Start from a preset", "Daifugo")
    await club.restart()
    assert "8-kill" not in await ann.slash("rules")


async def test_orders_points_titles_and_numbers_of_ones_own(club, boss):
    await switch(boss, "Cards", "Rank order")
    await boss.press("Your own order")
    for label in ("A", "K", "Q", "Undo", "The rest as usual"):
        await boss.press(label)
    await boss.pick_in("The match")
    for name, typed in [("Points", "5, 3 −1"), ("Target", "４２"), ("Titles", "Boss\nAide\nFolk\nLow\nMud")]:
        await boss.press_beside(name)
        await boss.press("Your own")
        await boss.submit(text=typed)
    await boss.press_beside("Seats")
    await boss.pick("Seats", "5")

    await club.lobby("Ann")
    assert played(club) == {
        "rank_order": ("A", "K", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "2"),
        "points": (5, 3, -1),
        "target_points": 42,
        "titles": ("Boss", "Aide", "", "Folk", "Low", "Mud"),
        "max_players": 5,
    }


async def test_an_invalid_value_is_refused_by_name_with_the_valid_ones(boss):
    await switch(boss, "The match", "Target")
    await boss.press("Your own")
    refusal = await boss.submit(text="100")
    assert "“100” is not a whole number from 0 to 99" in refusal

    await boss.slash("decrees")
    await boss.press("Edit")
    await switch(boss, "Wild cards", "Wild cards")
    assert "at most 8 cards" in await boss.pick("Whole ranks", "2s", "3s", "4s")


async def test_an_option_that_cannot_act_is_pointed_out(boss):
    assert "Has no effect without Jokers" in await switch(boss, "Cards", "♠3 return")
    assert "♠3 return: ⚠️ Has no effect without Jokers" in await boss.press("Back")


async def test_saved_rule_sets_are_offered_and_one_is_the_default(club, boss):
    await boss.pick("Start from a preset", "Tycoon")
    await save_as(boss, "Friday night")
    await switch(boss, "Special ranks", "5-skip")
    await boss.press("Back")
    await boss.press("Make default")

    ann = club.member("Ann")
    assert [choice["value"] for choice in await ann.suggestions("start", "rules", "fri")] == ["Friday night"]
    await ann.slash("start")
    assert "### Friday night" in club.table
    assert played(club)["five_skip"]
    await ann.press_table("Rules")
    await ann.pick("Rules", "President")
    await ann.pick("Saved rule sets", "Friday night")
    assert played(club)["five_skip"]

    await boss.press("Delete")
    await boss.press("Delete")
    await ann.slash("stop")
    assert "no rules called" in await ann.slash("start", rules="friday night")
    await ann.slash("start")
    assert "### Tycoon" in club.table


async def test_names_are_unique_and_twenty_five_are_kept(club, boss):
    for number in range(25):
        editor = await save_as(boss, f"{number} " + "*" * 37)
    assert "Delete one first" in await save_as(boss, "One more")
    await boss.press("Save as…", editor)
    assert "already rules called" in await boss.submit(text="DAIFUGO")
    (ann,) = await club.lobby("Ann")
    assert len((await ann.press_table("Rules")).menus["Saved rule sets"]["options"]) == 25
    assert len(await ann.suggestions("start", "rules", "")) == 25
    await ann.slash("decrees")
    for name in (f"{number} " + "*" * 37 for number in (24, 0)):
        assert len(ann.hand.menus["Read another rule set"]["options"]) == 25
        assert name.replace("*", "\\*")[:40] in await ann.pick("Read another rule set", name)


async def test_export_then_import_in_another_server(club, boss):
    await switch(boss, "Special ranks", "7-pass")
    await boss.press("Back")
    await save_as(boss, "Gifts")
    (attachment,) = (await boss.press("Export")).message.attachments
    content = club.env.backend.cdn.get(attachment.url)

    other = club.elsewhere()
    chief = other.member("Chief", manage_guild=True)
    assert not (await chief.slash("decrees")).menus
    editor = await chief.press("Edit")
    await chief.press("Import")
    assert "over 64 KB" in await chief.submit(file=("big.json", b" " * 70_000))
    await chief.press("Import", editor)
    assert "### Gifts" in await chief.submit(file=("rules.json", content))
    await chief.slash("start", rules="Gifts")
    assert played(club) == {"seven_pass": True}


async def test_changes_are_logged_undone_and_reset(club, boss):
    await boss.pick("Start from a preset", "Party")
    await switch(boss, "Special ranks", "8-kill")
    await boss.press("Back")
    log = await boss.press("Changes and undo")
    assert "-# Boss" in log
    assert log.text.index("House rules: 8-kill: On") < log.text.index("started again from Party")
    await boss.press("Reset")
    assert "## Party" in await club.member("Cy").slash("decrees")
    await boss.press("Reset")
    assert "## President" in await club.member("Ann").slash("decrees")
    for _ in range(2):
        await boss.press("Undo the last change")
    await club.lobby("Ben")
    assert played(club) == PRESETS["party"].differences(PRESETS["president"])


async def test_two_managers_at_once_lose_nothing(club, boss):
    other = club.member("Other", manage_guild=True)
    await other.slash("decrees")
    await other.press("Edit")
    for manager in (boss, other):
        await manager.pick_in("Special ranks")
    boss.send_press("", boss.hand, "switch_option:0:eight_kill:1")
    other.send_press("", other.hand, "switch_option:0:five_skip:1")
    await club.settle()
    for manager in (boss, other):
        await switch(manager, "Wild cards", "Wild cards")
    await boss.pick("Whole ranks", "2s")
    await boss.slash("decrees")
    await boss.press("Edit")
    await boss.press("Changes and undo")
    await other.pick("Whole ranks", "Jacks")
    assert "nothing was undone" in await boss.press("Undo the last change")

    await club.lobby("Ann")
    assert played(club) == {"eight_kill": True, "five_skip": True, "wild_cards": ("2", "J")}


async def test_a_host_edits_their_own_table_unless_the_server_says_no(club, boss):
    ann, ben = await club.lobby("Ann", "Ben")
    await ann.press_table("Rules")
    page = await switch(ann, "Special ranks", "10-discard")
    assert played(club) == {"ten_discard": True}
    assert "President · house rules" in club.table
    assert "Only the host" in await ben.press_stale("", club.table, page.buttons[0]["custom_id"])

    await boss.press("Decree rights")
    await boss.press_beside("Hosts may edit rules")
    assert "does not let hosts" in await ann.press_beside("8-kill")
    assert "Change options" not in (await ann.press_table("Rules")).menus
    assert "10-discard" not in await ann.slash("decrees")


async def test_a_member_without_the_right_is_refused_everywhere(club, boss):
    """Every control on every managers' screen is pressed by someone else, and so is every form."""
    await save_as(boss, "Mine")
    screens = [boss.hand, await boss.press("Decree rights"), await boss.press("Back")]
    screens += [await boss.press(label) for label in ("Delete", "Back", "Changes and undo", "Reset", "Back")]
    screens += [await boss.pick_in("Cards")]
    for name in ("Trumps", "Rank order"):
        screens += [await boss.press_beside(name), await boss.press("Back")]
    await boss.press_beside("Rank order")
    screens += [await boss.press("Your own order"), await boss.slash("server")]
    controls = {
        part["custom_id"]: part
        for seen in screens
        for part in seen.components
        if "custom_id" in part and not part["custom_id"].startswith("house_page")  # Anyone may read.
    }
    before = club.query("SELECT * FROM servers")

    (ann,) = await club.lobby("Ann")
    assert "Manage Server" in await ann.slash("server")
    for custom_id, part in controls.items():
        values = [part["options"][0]["value"]] if "options" in part else []
        assert "Manage Server" in await ann.press_stale("", club.table, custom_id, values=values), custom_id
    for custom_id in ("ask_option:0:points", "type_option:0:points", "save_as:0", "import_file"):
        assert "Manage Server" in await ann.press_stale("", club.table, custom_id, kind=5, components=[])
    assert len(controls) > 50
    assert club.query("SELECT * FROM servers") == before


async def test_channels_threads_and_turn_time(club, boss):
    games = club.elsewhere(club.guild.create_text_channel("games"))
    await boss.slash("server")
    await boss.pick("Channels for tables", games.channel)
    await boss.pick("Pace", "24 hours a turn")
    await boss.pick("Threads", "No tables in threads")

    ann = club.member("Ann")
    assert f"Tables may open in {games.channel.mention}" in await ann.slash("start")
    assert "does not allow tables in threads" in await ann.slash("start", games.channel, thread=True)
    await boss.pick("Threads", "Every table opens in a thread")
    await ann.slash("start", games.channel)
    assert "24 hours a turn" in club.elsewhere(games.channel.threads[0]).table


def newest(log):
    """The words of the change at the top of the log."""
    return log.text.splitlines()[2]


def stored_table(club):
    return json.loads(club.query("SELECT state FROM matches ORDER BY id DESC LIMIT 1")[0][0])


async def open_log(boss):
    await boss.slash("decrees")
    await boss.press("Edit")
    return await boss.press("Changes and undo")


async def test_the_log_tells_an_undo_for_what_it_did(boss):
    await switch(boss, "Special ranks", "8-kill")
    await boss.press("Back")
    await boss.pick("Start from a preset", "Daifugo")
    await boss.pick("Start from a preset", "Party")
    await save_as(boss, "Mine")
    await boss.press("Delete")
    assert newest(await boss.press("Delete")) == "deleted Mine"
    assert [newest(await boss.press("Undo the last change")) for _ in range(5)] == [
        "brought back Mine",
        "deleted Mine",
        "House rules: back to Daifugo",
        "House rules: back to President with 8-kill: On",
        "House rules: 8-kill: Off",
    ]


async def test_back_returns_to_the_rule_set_that_was_open(club, boss):
    await save_as(boss, "Usual")
    await boss.press("Make default")
    await save_as(boss, "Spare")
    await boss.press("Decree rights")
    await boss.press_beside("Proclamations")
    await boss.pick("Cards, wilds and locks", "Runs")
    assert "### Spare" in await boss.press("Back")
    for label in ("Changes and undo", "Undo the last change", "Undo the last change"):
        await boss.press(label)
    assert "### Spare" in await boss.press("Back")
    assert "Delete **Spare**?" in await boss.press("Delete")
    assert "### Spare" in await boss.press("Back")
    await boss.press("Delete")
    await boss.press("Delete")
    home = await boss.press("Back")
    assert "### House rules" in home
    assert [option["label"] for option in home.menus["Open a saved rule set"]["options"]] == ["Usual"]
    assert "### Usual" in await boss.press_stale("", home, "edit_default")


async def test_undo_reaches_a_running_table(club, boss):
    await boss.slash("server")
    await boss.press_beside("Hints")
    await boss.pick("Language", "Tables in 日本語")
    ann = club.member("Ann")
    await ann.slash("start", computers=2)
    await ann.press_table("配る")
    assert (stored_table(club)["language"], "Hint" in ann.hand.labels) == ("ja", False)
    await open_log(boss)
    await boss.press("Undo the last change")
    assert "My hand" in club.table.labels
    await boss.press("Undo the last change")
    assert "Hint" in ann.hand.labels


async def test_rights_follow_the_server_until_the_deal(club, boss):
    (ann,) = await club.lobby("Ann", computers=2)
    await boss.press("Decree rights")
    await boss.press_beside("Proclamations")
    assert stored_table(club)["rights"]["proclamations"] is False
    for label in ("Back", "Changes and undo", "Reset", "Reset"):
        await boss.press(label)
    assert stored_table(club)["rights"]["proclamations"] is True
    await ann.press_table("Deal")
    await boss.press("Undo the last change")
    await boss.slash("decrees")
    assert "Proclamations are not allowed" in await boss.press("Rights")
    assert stored_table(club)["rights"]["proclamations"] is True


async def test_a_lobby_plays_a_saved_set_as_it_now_stands(club, boss):
    await save_as(boss, "Friday")
    await club.lobby("Ann", rules="Friday", rounds=2)
    await switch(boss, "Special ranks", "8-kill")
    assert played(club) == {"eight_kill": True, "rounds": 2, "target_points": 0}
    assert "### Friday" in club.table
    for label in ("Back", "Delete", "Delete"):
        await boss.press(label)
    assert "### President" in club.table
    assert played(club)["eight_kill"]


DAMAGE = [
    ("'{'", "all settings"),
    ("'[]'", "all settings"),
    ("CAST(x'ff00fe' AS TEXT)", "all settings"),
    ("substr(settings, 1, length(settings) - 3)", "Daily deal"),
    ("json_set(settings, '$.turn_seconds', -5, '$.threads', 7)", "Threads, Pace"),
    ("json_set(settings, '$.language', '??')", "Language"),
    ("json_set(settings, '$.rights.forbidden', json('[\"gone\"]'))", "Decree rights"),
    ("json_set(settings, '$.rule_sets', json('[]'))", "Rule sets"),
    ("json_set(settings, '$.rule_sets[1].preset', 'gone')", "Rule sets"),
    ("json_set(settings, '$.rule_sets[0].changes.jokers', 9)", "Rule sets"),
]


@pytest.mark.parametrize(("damage", "named"), DAMAGE)
async def test_damaged_settings_are_named_recovered_and_can_be_reset(club, boss, damage, named):
    await boss.pick("Start from a preset", "Party")
    await save_as(boss, "Mine")
    club.query(f"UPDATE servers SET settings = {damage}")
    (found,) = club.query("SELECT hex(settings) FROM servers")
    for command in ("server", "decrees"):
        assert f"damaged: {named}." in await boss.slash(command)
    await club.lobby("Ann", rules="Mine")
    assert played(club) == PRESETS["party"].differences(PRESETS["president"])

    await open_log(boss)
    await boss.press("Reset")
    assert f"repaired damaged settings: {named}" in await boss.press("Reset")
    assert found in club.query("SELECT hex(before) FROM changes")
    assert "### House rules · the default\nPresident, with no changes." in await boss.press("Back")
    await boss.press("Changes and undo")
    assert newest(await boss.press("Undo the last change")) == "House rules: back to Party"


async def test_with_no_second_copy_all_that_is_readable_is_kept(club, boss):
    rule_sets = [
        {"changes": {"runs": True, "jokers": 9}},
        "junk",
        {"id": 4, "name": "Mine", "preset": "party"},
    ]
    stored = {"rule_sets": rule_sets, "next_id": None, "hints": "perhaps", "turn_seconds": 120}
    club.query("INSERT INTO servers VALUES (?, ?)", club.guild.id, json.dumps(stored))
    assert "damaged: Rule sets, Hints." in await boss.slash("decrees")
    await boss.press("Edit")
    await save_as(boss, "New")
    (ann,) = await club.lobby("Ann")
    assert played(club) == {"runs": True}
    assert "2 minutes a turn" in club.table
    assert [choice["value"] for choice in await ann.suggestions("start", "rules", "")][-2:] == ["Mine", "New"]


async def test_a_damaged_change_is_named_and_undoing_it_loses_nothing(club, boss):
    await boss.pick("Start from a preset", "Party")
    await save_as(boss, "Mine")
    club.query("UPDATE changes SET before = 'junk' WHERE id = 2")
    log = await open_log(boss)
    assert newest(log) == "⚠️ The record of this change is damaged."
    assert "started again from Party" in log
    before = club.query("SELECT * FROM servers")
    assert "could not be put back: all settings" in await boss.press("Undo the last change")
    assert club.query("SELECT * FROM servers") == before
    await open_log(boss)
    await boss.press("Reset")
    assert newest(await boss.press("Reset")) == "House rules: started again from President"
