"""Stored settings that cannot be read are named, and as little as possible is lost."""

import json

import pytest

from engine.options import PRESETS
from tests.cogs.house_rules.editing import newest, open_log, played, save_as

DAMAGE = {
    "an open brace": "'{'",
    "a list": "'[]'",
    "not text": "CAST(x'ff00fe' AS TEXT)",
    "cut short": "substr(settings, 1, length(settings) - 3)",
    "two values": "json_set(settings, '$.turn_seconds', -5, '$.threads', 7)",
    "the language": "json_set(settings, '$.language', '??')",
    "the rights": "json_set(settings, '$.rights.forbidden', json('[\"gone\"]'))",
    "no rule sets": "json_set(settings, '$.rule_sets', json('[]'))",
    "a preset": "json_set(settings, '$.rule_sets[1].preset', 'gone')",
    "an option": "json_set(settings, '$.rule_sets[0].changes.jokers', 9)",
}


@pytest.mark.parametrize("damage", DAMAGE)
async def test_damaged_settings_are_named_recovered_and_can_be_reset(club, boss, damage, snapshot):
    await boss.pick("pick_preset", "party")
    await save_as(boss, "Mine")
    club.query(f"UPDATE servers SET settings = {DAMAGE[damage]}")
    (found,) = club.query("SELECT hex(settings) FROM servers")
    server, rules = await boss.slash("server"), await boss.slash("decrees")
    (warning,) = set(server.text.splitlines()) & set(rules.text.splitlines())
    assert warning == snapshot
    await club.lobby("Ann", rules="Mine")
    assert played(club) == PRESETS["party"].differences(PRESETS["president"])

    await open_log(boss)
    await boss.press("reset")
    assert (await boss.press("confirm_reset")).given.changes[1].is_repair
    assert found in club.query("SELECT hex(before) FROM changes")
    assert newest(boss.hand)[0] == ("", "president", {})
    assert newest(await boss.press("undo"))[0] == ("", "party", {})


@pytest.mark.parametrize(
    "damage",
    [
        "CAST(x'ff00fe' AS TEXT)",
        "json_set(settings, '$.rule_sets', 7)",
        "json_set(settings, '$.rule_sets', json('[\"junk\", {}]'))",
    ],
)
async def test_whoever_repaired_the_settings_can_still_download_their_data(club, boss, damage):
    await save_as(boss, "Mine")
    club.query(f"UPDATE servers SET settings = {damage}")
    await open_log(boss)
    await boss.press("reset")
    await boss.press("confirm_reset")
    await boss.slash("privacy")
    (file,) = (await boss.press("download_mine")).message.attachments
    saved, repaired, *_ = json.loads(club.env.backend.cdn.get(file.url))["changes_to_settings"]
    assert saved["changed"][0]["to"]["name"] == "Mine"
    assert "rule set 1" in [change["setting"] for change in repaired["changed"]]


async def test_with_no_second_copy_all_that_is_readable_is_kept(club, boss, snapshot):
    rule_sets = [
        {"changes": {"runs": True, "jokers": 9}},
        "junk",
        {"id": 4, "name": "Mine", "preset": "party"},
    ]
    stored = {"rule_sets": rule_sets, "next_id": None, "hints": "perhaps", "turn_seconds": 120}
    club.query("INSERT INTO servers VALUES (?, ?)", club.guild.id, json.dumps(stored))
    assert await boss.slash("decrees") == snapshot
    await boss.press("edit_home")
    await save_as(boss, "New")
    (ann,) = await club.lobby("Ann")
    assert played(club) == {"runs": True}
    assert club.table.view.turn_seconds == 120
    assert [choice["value"] for choice in await ann.suggestions("start", "rules", "")][-2:] == ["Mine", "New"]


async def test_a_damaged_change_is_named_and_undoing_it_loses_nothing(club, boss, snapshot):
    await boss.pick("pick_preset", "party")
    await save_as(boss, "Mine")
    club.query("UPDATE changes SET before = 'junk' WHERE id = 2")
    log = await open_log(boss)
    assert log == snapshot
    before = club.query("SELECT * FROM servers")
    assert await boss.press("undo") == snapshot
    assert club.query("SELECT * FROM servers") == before
    await open_log(boss)
    await boss.press("reset")
    assert newest(await boss.press("confirm_reset"))[0] == ("", "president", {})
