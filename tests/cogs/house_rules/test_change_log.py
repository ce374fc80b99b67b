"""The log of a server's changes, and undoing them."""

from engine.options import PRESETS
from tests.cogs.house_rules.editing import newest, open_log, played, save_as, stored_table, switch


async def test_changes_are_logged_undone_and_reset(club, boss, snapshot):
    await boss.pick("pick_preset", "party")
    await switch(boss, "eight_kill")
    await boss.press("edit_home")
    log = await boss.press("changes")
    assert "Boss" in log
    assert log == snapshot
    await boss.press("reset")
    assert (await club.member("Cy").slash("decrees")).given.shown.preset == "party"
    await boss.press("confirm_reset")
    assert (await club.member("Ann").slash("decrees")).given.shown.preset == "president"
    for _ in range(2):
        await boss.press("undo")
    await club.lobby("Ben")
    assert played(club) == PRESETS["party"].differences(PRESETS["president"])


async def test_the_log_tells_an_undo_for_what_it_did(boss, snapshot):
    await switch(boss, "eight_kill")
    await boss.press("edit_home")
    await boss.pick("pick_preset", "daifugo")
    await boss.press("confirm_preset")
    await boss.pick("pick_preset", "party")
    await save_as(boss, "Mine")
    await boss.press("editor_more")
    await boss.press("delete_rule_set")
    assert newest(await boss.press("confirm_delete")) == [("", "party", {})]
    assert newest(await boss.press("undo")) == [("", "party", {}), ("Mine", "party", {})]
    assert boss.hand == snapshot
    await boss.press("undo")
    assert newest(await boss.press("confirm_undo")) == [("", "party", {})]
    assert [newest(await boss.press("undo")) for _ in range(3)] == [
        [("", "daifugo", {})],
        [("", "president", {"eight_kill": True})],
        [("", "president", {})],
    ]
    assert boss.hand == snapshot


async def test_undo_reaches_a_running_table(club, boss):
    await boss.slash("server")
    await boss.press("switch_setting:hints")
    await boss.pick("pick_setting:language", "ja")
    ann = club.member("Ann")
    await ann.slash("start", computers=2)
    await ann.press_table("deal")
    assert (stored_table(club)["language"], ann.hand.offers("hint")) == ("ja", False)
    await open_log(boss)
    await boss.press("undo")
    assert stored_table(club)["language"] == "en"
    assert club.table.button("hand")["label"].isascii()
    await boss.press("undo")
    assert ann.hand.offers("hint")
