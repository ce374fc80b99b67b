"""Input that is too big is refused with a limit that the docs state, and large honest input still works."""

import json
import re
import subprocess
import sys
from pathlib import Path

import pytest

from engine.cards import CARD_NAMES
from tests.bot.test_cli import COMMAND, ROOT, environment

LIMITS = (ROOT / "docs/limits.md").read_text(encoding="utf-8")
RECORD = {"hands": ["3S 6C", "4S 4H", "5S"], "moves": ["0 3S"]}
LINE = json.dumps(RECORD)
WILD = {"jokers": 2, "jokers_wild": True, "wild_cards": ["2", "A"], "runs": True}


def names_the_limit(told, limit):
    assert limit in LIMITS
    return limit.replace(",", "") in " ".join(re.sub("[,│]", "", told).split())


def hoard(decks, others):
    """One seat holds all but a few cards."""
    cards = [*CARD_NAMES, "JK"] * decks
    return json.dumps({"options": WILD, "hands": [" ".join(cards[others:]), *cards[:others]]})


@pytest.fixture
def replay(command, folder):
    def run(content, *flags):
        (folder / "saved").write_text(content, encoding="utf-8")
        return command("replay", *flags, "saved")

    return run


BAD_RECORDS = {
    "a long line": ("x" * 3_000_000, "1,000,000 characters"),
    "a long record": (json.dumps({**RECORD, "note": "x" * 1_000_000}), "1,000,000 characters"),
    "many moves": (json.dumps({**RECORD, "moves": ["0 pass"] * 10_001}), "10,000"),
    "a long number": (f'{LINE[:-1]}, "dealer": {"9" * 5000}}}', "4,300 digits"),
    "deep nesting": (f'{LINE[:-1]}, "note": {"[" * 5000}{"]" * 5000}}}', "200 levels"),
    "a hoard": (hoard(1, 2), "24 cards"),
    "two decks of wilds": (hoard(2, 8), "12 wild cards"),
}


@pytest.mark.parametrize("name", BAD_RECORDS)
def test_an_oversized_record_is_refused_and_the_next_is_answered(replay, name):
    line, limit = BAD_RECORDS[name]
    bad, good = map(json.loads, replay(f"{line}\n{LINE}\n", "--json").stdout.splitlines())
    assert bad["error"] == "bad_record"
    assert names_the_limit(bad["message"], limit)
    assert good["pile"] == "3S"
    told = replay(line, "--suggest", "expert")
    assert told.exit_code == 1
    assert names_the_limit(told.stdout, limit)


@pytest.mark.parametrize("opening", ["{\n ", "[\n {\n "])
@pytest.mark.parametrize(
    ("part", "times", "limit"),
    [("x", 5_000_000, "1,000,000 characters"), ("[\n ", 5000, "200 levels"), ("9", 5000, "4,300 digits")],
)
def test_an_oversized_laid_out_record_gets_one_answer(replay, opening, part, times, limit):
    quote = '"' * (part == "x")
    note = quote + part * times + "]" * times * ("[" in part) + quote
    done = replay(f'{opening}"note": {note}\n}}' + "]" * ("[" in opening), "--json")
    assert names_the_limit(json.loads(done.stdout)["message"], limit)


@pytest.mark.parametrize("layout", ["lines", "array", "indented array", "indented objects"])
def test_a_file_may_be_far_larger_than_a_record(replay, layout):
    records = [{**RECORD, "dealer": 2, "note": "x" * (60_000 + number)} for number in range(200)]
    content = {
        "lines": "\n".join(map(json.dumps, records)),
        "array": json.dumps(records),
        "indented array": json.dumps(records, indent=2),
        "indented objects": "\n".join(json.dumps(record, indent=2) for record in records),
    }[layout]
    answers = replay("\n" * 400_000 + content, "--json").stdout.splitlines()
    assert [json.loads(answer)["pile"] for answer in answers] == ["3S"] * 200


def test_a_slip_deep_in_a_large_array_is_placed(replay):
    good = json.dumps([{**RECORD, "note": "x" * 100_000}] * 50, indent=2)
    content = good.removesuffix("\n]") + ",\n  {oops}\n]"
    *answers, bad = map(json.loads, replay(content, "--json").stdout.splitlines())
    assert [answer["pile"] for answer in answers] == ["3S"] * 50
    assert f"line {len(content.splitlines()) - 1} column 4" in bad["message"]


@pytest.mark.skipif(not Path("/dev/zero").exists() or sys.platform != "linux", reason="needs Linux")
@pytest.mark.parametrize("shell", ['"$@" /dev/zero', 'cat /dev/zero | "$@" -', 'yes "        " | "$@" -'])
def test_endless_input_is_given_up_within_a_cap_on_memory(shell):
    capped = ["sh", "-c", f"ulimit -v 1000000; {shell}", "sh", *COMMAND, "replay", "--json"]
    done = subprocess.run(capped, capture_output=True, text=True, env=environment(), check=False)
    assert done.returncode == 1
    assert done.stderr.startswith("Stopped reading")
    assert names_the_limit(done.stderr, "10,000,000 characters")


@pytest.mark.parametrize("digits", [400, 5000])
@pytest.mark.parametrize(
    ("words", "limit"),
    [
        ("simulate --rounds", "1,000,000"),
        ("simulate --seed", "40 digits"),
        ("replay - --seed", "40 digits"),
        ("demo --port", "65,535"),
    ],
)
def test_a_huge_flag_is_refused(command, words, limit, digits):
    done = command(*words.split(), "9" * digits)
    assert done.exit_code == 2
    assert names_the_limit(done.stderr, limit)


BAD_SETTINGS = {
    "doubling": ("A0=xx\n" + "".join(f"A{n + 1}=${{A{n}}}${{A{n}}}\n" for n in range(60)), "64 KB"),
    "a large file": ("#\n" * 40_000, "64 KB"),
    "a long file name": ("PRESIDENT_DATABASE=" + "x" * 300, "200 bytes"),
    "a long address": ("PRESIDENT_PRIVACY_URL=https://example.com/" + "x" * 1000, "1,000 characters"),
    "a long host": ("PRESIDENT_METRICS_HOST=" + "x" * 64, "63 characters"),
    "shards": ("PRESIDENT_SHARD_COUNT=" + "9" * 12, "4,096"),
    "tables": ("PRESIDENT_TABLES_PER_SERVER=" + "9" * 400, "1,000,000,000"),
    "requests": ("PRESIDENT_GLOBAL_LIMIT=1e300", "1,000,000,000"),
}


@pytest.mark.parametrize("name", BAD_SETTINGS)
def test_oversized_settings_are_refused(command, folder, name):
    content, limit = BAD_SETTINGS[name]
    (folder / ".env").write_text(content, encoding="utf-8")
    done = command("backup", "copy.db")
    assert done.exit_code == 1
    assert names_the_limit(done.stderr, limit)
    assert len(done.stderr) < 200
