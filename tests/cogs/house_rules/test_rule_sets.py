"""Saved rule sets: naming, choosing, exporting and deleting them."""

from tests.cogs.house_rules.editing import played, save_as, switch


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
