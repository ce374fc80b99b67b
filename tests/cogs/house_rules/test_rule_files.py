"""Rule sets as files."""

import json

import pytest

from bot.servers.settings import RuleSet
from bot.text.refusals import UserError
from cogs.house_rules.rule_set_files import export_rule_set, import_rule_set
from engine.options import Options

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
    with pytest.raises(UserError, match="Save it as UTF-8"):
        import_rule_set(f'{{"name":"{name}","preset":"party"}}'.encode(encoding))


@pytest.mark.parametrize(
    ("content", "reason"),
    [
        (b" " * 65_537, "over 64 KB"),
        (b"[" * 30_000, "nested too deeply"),
        (b"{" * 201, "over 200 brackets"),
        (b'{"options": {"rounds": ' + b"9" * 5000 + b"}}", "from 0 to 50"),
        (b'{"options": {"points": [1e999, -' + b"9" * 400 + b"]}}", "999 to 999"),
        (b'{"options": {"\\ud800": true}}', "no option called"),
        (b"", "line 1, column 1"),
        (b"\xff\xfe\xfd", "Save it as UTF-8"),
        (b"[1]", "not a rule set"),
        (b'{"preset": "poker"}', "must be one of: president, daifugo"),
        (b'{"preset": "party", "option": {}}', "has no “option”"),
        (b'{"preset": "party", "format": 2}', "`format` is not 1"),
        (b'{"options": []}', "`options` must hold"),
        (b'{"options": {"runs": true, "runs": false}}', "“runs” twice"),
        (b'{"options": {"eight_kil": true}}', "Did you mean `eight_kill`"),
        (b'{"options": {"runs": "false"}}', "It takes: `false`, `true`"),
        (b'{"options": {"matching": "any"}}', '`"exceed"`, `"match"`, `"match_skips"`'),
        (b'{"options": {"titles": ["\\ud800", "b", "", "d", "e", "f"]}}', "`titles`"),
    ],
)
def test_a_bad_file_is_refused_with_its_cause(content, reason):
    with pytest.raises(UserError, match=reason):
        import_rule_set(content)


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
        ("rounds", "9" * 200, "from 0 to 50"),
        ("rounds", "1 " * 100, "from 0 to 50"),
        ("points", "9" * 200, "999 to 999"),
        ("points", "1 " * 17, "16"),
        ("titles", ("x" * 30 + "\n") * 6, "24"),
        ("titles", ("x" * 600 + "\n") * 6, "200 characters"),
    ],
    ids=range(6),
)
async def test_an_oversized_typed_value_is_refused_with_its_limit(club, key, typed, limit):
    boss = club.member("Boss", manage_guild=True)
    field = {"type": 18, "component": {"type": 4, "custom_id": "text", "value": typed}}
    page = await boss.slash("decrees")
    assert limit in await boss.press_stale("", page, f"type_option:0:{key}", kind=5, components=[field])
    assert club.query("SELECT * FROM servers") == []


@pytest.mark.parametrize("typed", ["Daifugo", " daifugo ", "ｄａｉｆｕｇｏ"])
def test_a_preset_may_be_written_as_people_type_it(typed):
    assert import_rule_set(json.dumps({"preset": typed}).encode()).preset == "daifugo"
