"""Saved rule sets: naming, choosing, exporting and deleting them."""

from tests.cogs.house_rules.editing import played, save_as, switch
from tests.seen import refusal


async def test_saved_rule_sets_are_offered_and_one_is_the_default(club, boss, snapshot):
    await boss.pick("pick_preset", "tycoon")
    await save_as(boss, "Friday night")
    await switch(boss, "five_skip")
    await boss.press("edit_home")
    await boss.press("make_default")

    ann = club.member("Ann")
    assert [choice["value"] for choice in await ann.suggestions("start", "rules", "fri")] == ["Friday night"]
    await ann.slash("start")
    assert "Friday night" in club.table
    assert played(club)["five_skip"]
    await ann.press_table("rules")
    await ann.pick("choose_rules", "president")
    await ann.pick("choose_rules", "Friday night")
    assert played(club)["five_skip"]

    await boss.press("editor_more")
    await boss.press("delete_rule_set")
    await boss.press("confirm_delete")
    await ann.slash("stop")
    assert refusal(await ann.slash("start", rules="friday night")) == snapshot
    await ann.slash("start")
    assert (club.table.view.preset, club.table.view.rules_name) == ("tycoon", "")


async def test_names_are_unique_and_twenty_five_are_kept(club, boss, snapshot):
    for number in range(25):
        await save_as(boss, f"{number} " + "*" * 37)
    assert refusal(await save_as(boss, "One more")) == snapshot
    await boss.press_id("ask_name:0")
    assert refusal(await boss.submit(text="DAIFUGO")) == snapshot
    (ann,) = await club.lobby("Ann")
    games = (await ann.press_table("rules")).options("choose_rules")
    assert len([name for name in games if name.endswith("*")]) == 25
    assert len(await ann.suggestions("start", "rules", "")) == 25
    await ann.slash("decrees")
    for name in (f"{number} " + "*" * 37 for number in (24, 0)):
        assert len(ann.hand.options("read_rule_set")) == 25
        assert name.replace("*", "\\*")[:40] in await ann.pick("read_rule_set", name)


async def test_export_then_import_in_another_server(club, boss):
    await switch(boss, "seven_pass")
    await boss.press("edit_home")
    await save_as(boss, "Gifts")
    await boss.press("editor_more")
    (attachment,) = (await boss.press("export")).message.attachments
    content = club.env.backend.cdn.get(attachment.url)

    other = club.elsewhere()
    chief = other.member("Chief", manage_guild=True)
    assert not (await chief.slash("decrees")).menus
    await chief.press("edit_home")
    editor = await chief.press("editor_more")
    await chief.press("ask_file")
    assert "64" in refusal(await chief.submit(file=("big.json", b" " * 70_000)))
    await chief.press("ask_file", editor)
    assert "Gifts" in await chief.submit(file=("rules.json", content))
    await chief.slash("start", rules="Gifts")
    assert played(club) == {"seven_pass": True}


async def test_back_returns_to_the_rule_set_that_was_open(club, boss):
    await save_as(boss, "Usual")
    await boss.press("make_default")
    await save_as(boss, "Spare")
    await boss.press("editor_more")
    await boss.press("rights")
    await boss.press("allow_proclamations")
    await boss.pick("pick_forbidden", "runs")
    assert "Spare" in await boss.press("back_to_rule_set")
    for action in ("changes", "undo", "undo"):
        await boss.press(action)
    assert "Spare" in await boss.press("back_to_rule_set")
    await boss.press("editor_more")
    assert "Spare" in await boss.press("delete_rule_set")
    assert "Spare" in await boss.press("back_to_rule_set")
    await boss.press("editor_more")
    await boss.press("delete_rule_set")
    await boss.press("confirm_delete")
    home = await boss.press("back_to_rule_set")
    assert ("Spare" in home, "Usual" in home) == (False, False)
    assert [option["label"] for option in home.menu("open_rule_set")["options"]] == ["Usual"]


async def test_a_lobby_plays_a_saved_set_as_it_now_stands(club, boss):
    await save_as(boss, "Friday")
    await club.lobby("Ann", rules="Friday", rounds=2)
    await switch(boss, "eight_kill")
    assert played(club) == {"eight_kill": True, "rounds": 2, "target_points": 0}
    assert "Friday" in club.table
    for action in ("edit_home", "editor_more", "delete_rule_set", "confirm_delete"):
        await boss.press(action)
    assert (club.table.view.preset, club.table.view.rules_name) == ("president", "")
    assert played(club)["eight_kill"]
