"""Stored settings that cannot be read are named, and as little as possible is lost."""

import json

import pytest

from engine.options import PRESETS
from tests.cogs.house_rules.editing import newest, open_log, played, save_as

DAMAGE = [
    ("'{'", "all settings"),
    ("'[]'", "all settings"),
    ("CAST(x'ff00fe' AS TEXT)", "all settings"),
    ("substr(settings, 1, length(settings) - 3)", "Daily rules, Daily post"),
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
    await boss.press("Reset")
    await boss.press("Reset")
    await boss.slash("privacy")
    (file,) = (await boss.press("Download mine")).message.attachments
    saved, repaired, *_ = json.loads(club.env.backend.cdn.get(file.url))["changes_to_settings"]
    assert saved["changed"][0]["to"]["name"] == "Mine"
    assert "rule set 1" in [change["setting"] for change in repaired["changed"]]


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
