"""Rule sets as files."""

import pytest

from bot.storage.house import RuleSet
from cogs.rule_files import export_rule_set, import_rule_set
from cogs.words.refusals import Objection

RULES = RuleSet(
    name="金曜日", preset="daifugo", changes={"jack_back": True, "trumps": ["KH"], "points": [3, 1]}
)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_an_export_reads_back_however_it_was_saved(encoding):
    text = export_rule_set(RULES).decode().replace("\n", "\r\n")
    assert import_rule_set(text.encode(encoding)) == RULES


@pytest.mark.parametrize(
    ("content", "reason"),
    [
        (b" " * 65_537, "over 64 KB"),
        (b"[" * 30_000, "nested too deeply"),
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
    with pytest.raises(Objection, match=reason):
        import_rule_set(content)
