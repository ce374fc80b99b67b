"""Rule sets as files."""

import json

import pytest

from bot.servers.settings import RuleSet
from bot.text.refusals import UserError
from cogs.house_rules.rule_set_files import export_rule_set, import_rule_set
from engine.options import Options
from tests.seen import refusal

RULES = RuleSet(
    name="金曜日", preset="daifugo", changes={"jack_back": True, "trumps": ["KH"], "points": [3, 1]}
)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"])
def test_an_export_reads_back_however_it_was_saved(encoding):
    text = export_rule_set(RULES).decode().replace("\n", "\r\n")
    assert import_rule_set(text.encode(encoding)) == RULES


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"])
@pytest.mark.parametrize("name", ["№1", "é", "Größe", "大富豪", "ｶﾀｶﾅ", "Пятница", "🃏🃏", "♠♥♦♣", "“x”"])
def test_a_name_survives_in_the_shortest_file(name, encoding):
    assert import_rule_set(f'{{"name":"{name}","preset":"party"}}'.encode(encoding)).name == name


@pytest.mark.parametrize(
    ("name", "encoding"),
    [("大富豪", "shift_jis"), ("Пятница", "cp1251"), ("Größe", "cp1252"), ("大富豪", "gbk")],
)
def test_no_rule_file_is_garbled_by_a_guess_at_its_encoding(name, encoding):
    with pytest.raises(UserError, match="UTF-8"):
        import_rule_set(f'{{"name":"{name}","preset":"party"}}'.encode(encoding))


BAD_FILES = {
    "too large": (b" " * 65_537, "64"),
    "too deep": (b"[" * 30_000, ""),
    "too many brackets": (b"{" * 201, "200"),
    "a long number": (b'{"options": {"rounds": ' + b"9" * 5000 + b"}}", "50"),
    "infinite points": (b'{"options": {"points": [1e999, -' + b"9" * 400 + b"]}}", "999"),
    "half a character as a key": (b'{"options": {"\\ud800": true}}', ""),
    "empty": (b"", "1"),
    "not text": (b"\xff\xfe\xfd", "UTF-8"),
    "a list": (b"[1]", ""),
    "an unknown preset": (b'{"preset": "poker"}', "president, daifugo"),
    "an unknown field": (b'{"preset": "party", "option": {}}', "option"),
    "a later format": (b'{"preset": "party", "format": 2}', "`format`"),
    "a list of options": (b'{"options": []}', "`options`"),
    "a key twice": (b'{"options": {"runs": true, "runs": false}}', "runs"),
    "a misspelt key": (b'{"options": {"eight_kil": true}}', "`eight_kill`"),
    "a quoted boolean": (b'{"options": {"runs": "false"}}', "`false`, `true`"),
    "an unknown value": (b'{"options": {"matching": "any"}}', '`"exceed"`, `"match"`, `"match_skips"`'),
    "half a character in a title": (
        b'{"options": {"titles": ["\\ud800", "b", "", "d", "e", "f"]}}',
        "`titles`",
    ),
}
"""Each file, and the key or the limit that its refusal must name."""


@pytest.mark.parametrize("name", BAD_FILES)
def test_a_bad_file_is_refused_with_its_cause(name, snapshot):
    content, named = BAD_FILES[name]
    with pytest.raises(UserError) as refused:
        import_rule_set(content)
    assert named in str(refused.value)
    assert str(refused.value) == snapshot


@pytest.mark.parametrize(
    "odd", ["\ud800", ["\udfff"] * 6, {"\ud800": 1}, 10**400, [10**400], float("nan")], ids=range(6)
)
def test_no_key_or_value_is_too_odd_for_a_refusal_that_can_be_sent(odd):
    files = [{"options": {key: odd}} for key in Options.model_fields]
    files += [{"options": {}, key: odd} for key in ("format", "preset", "options", "\ud800")]
    for file in files:
        with pytest.raises(UserError) as refused:
            import_rule_set(json.dumps(file).encode())
        assert 0 < len(str(refused.value).encode()) < 500


def test_half_a_character_is_dropped_from_a_name():
    assert import_rule_set(b'{"preset": "party", "name": "Fri\\ud800day"}').name == "Friday"


@pytest.mark.parametrize(
    ("key", "typed", "limit"),
    [
        ("rounds", "9" * 200, "50"),
        ("rounds", "1 " * 100, "50"),
        ("points", "9" * 200, "999"),
        ("points", "1 " * 17, "16"),
        ("titles", ("x" * 30 + "\n") * 6, "24"),
        ("titles", ("x" * 600 + "\n") * 6, "200"),
    ],
    ids=range(6),
)
async def test_an_oversized_typed_value_is_refused_with_its_limit(club, key, typed, limit):
    boss = club.member("Boss", manage_guild=True)
    field = {"type": 18, "component": {"type": 4, "custom_id": "text", "value": typed}}
    page = await boss.slash("decrees")
    assert limit in refusal(
        await boss.press_stale("", page, f"type_option:0:{key}", kind=5, components=[field])
    )
    assert club.query("SELECT * FROM servers") == []


@pytest.mark.parametrize("typed", ["Daifugo", " daifugo ", "ｄａｉｆｕｇｏ"])
def test_a_preset_may_be_written_as_people_type_it(typed):
    assert import_rule_set(json.dumps({"preset": typed}).encode()).preset == "daifugo"
