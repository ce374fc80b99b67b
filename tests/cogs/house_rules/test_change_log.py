"""The log of a server's changes, and undoing them."""

from engine.options import PRESETS
from tests.cogs.house_rules.editing import newest, open_log, played, save_as, stored_table, switch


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


async def test_the_log_tells_an_undo_for_what_it_did(boss):
    await switch(boss, "Special ranks", "8-kill")
    await boss.press("Back")
    await boss.pick("Start from a preset", "Daifugo")
    await boss.press("Replace")
    await boss.pick("Start from a preset", "Party")
    await save_as(boss, "Mine")
    await boss.press("Delete")
    assert newest(await boss.press("Delete")) == "deleted Mine"
    assert newest(await boss.press("Undo the last change")) == "brought back Mine"
    await boss.press("Undo the last change")
    assert newest(await boss.press("Undo")) == "deleted Mine"
    assert [newest(await boss.press("Undo the last change")) for _ in range(3)] == [
        "House rules: back to Daifugo",
        "House rules: back to President with 8-kill: On",
        "House rules: 8-kill: Off",
    ]


async def test_undo_reaches_a_running_table(club, boss):
    await boss.slash("server")
    await boss.press_beside("Hints")
    await boss.pick("Language", "日本語")
    ann = club.member("Ann")
    await ann.slash("start", computers=2)
    await ann.press_table("配る")
    assert (stored_table(club)["language"], "Hint" in ann.hand.labels) == ("ja", False)
    await open_log(boss)
    await boss.press("Undo the last change")
    assert "My hand" in club.table.labels
    await boss.press("Undo the last change")
    assert "Hint" in ann.hand.labels
