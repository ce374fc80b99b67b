"""`president replay` on files as they are really saved."""

import json

import pytest

from bot.cli.replay.record_files import entries

FIRST = {"preset": "president", "hands": ["3S 6C", "4S 4H", "5S"], "moves": ["0 3S"]}
SECOND = {**FIRST, "moves": ["0 3S", "1 4H"]}
LINES = f"{json.dumps(FIRST)}\n{json.dumps(SECOND)}\n"


@pytest.fixture
def answers(command, folder):
    def replay(content):
        (folder / "saved").write_bytes(content if isinstance(content, bytes) else content.encode())
        return [json.loads(line) for line in command("replay", "--json", "saved").stdout.splitlines()]

    return replay


@pytest.mark.parametrize(
    "content",
    [
        *(
            LINES.replace("\n", "\r\n").encode(name)
            for name in ("utf-8-sig", "utf-16", "utf-16-be", "utf-32")
        ),
        b"".join(line.encode("utf-8-sig") for line in LINES.splitlines(keepends=True)),
        json.dumps([FIRST, SECOND]),
        json.dumps([FIRST, SECOND], indent=2).replace("\n", "\r\n").encode("utf-16"),
        f"\n{json.dumps(FIRST, indent=2)}\n{json.dumps(SECOND, indent=4)}",
    ],
)
def test_every_record_is_found(answers, content):
    assert [answer["pile"] for answer in answers(content)] == ["3S", "4H"]


@pytest.mark.parametrize("bad", ["{", "[", "[]", "[1, 2]", "hello", "[" * 5000])
def test_a_bad_first_line_gets_one_answer(answers, bad):
    assert [answer.get("error") for answer in answers(f"{bad}\n{LINES}")] == ["bad_record", None, None]


def test_an_empty_file_is_called_empty(command, folder):
    (folder / "saved").touch()
    assert command("replay", "saved").output == "The input is empty.\n"


def test_a_slip_in_a_laid_out_record_is_placed(answers):
    slipped = json.dumps(SECOND, indent=2).replace('"president",', '"president"')
    good, bad = answers(f"{json.dumps(FIRST, indent=2)}\n{slipped}")
    assert good["pile"] == "3S"
    assert "line 14" in bad["message"]


@pytest.mark.parametrize("shift", range(3))
def test_a_character_across_the_first_block_is_read(folder, shift):
    line = json.dumps({"note": "x" * shift + "大富豪" * 5000, **FIRST}, ensure_ascii=False)
    (folder / "saved").write_bytes(line.encode())
    assert [entry.text for entry in entries((folder / "saved").open("rb"))] == [line]


def test_a_preset_may_have_a_capital(answers):
    assert [answer["pile"] for answer in answers(json.dumps({**FIRST, "preset": "President "}))] == ["3S"]


@pytest.mark.parametrize("indent", [None, 2])
def test_a_record_in_another_encoding_is_refused_and_the_next_is_answered(answers, indent):
    written = json.dumps({"note": "大富豪", **FIRST}, ensure_ascii=False, indent=indent)
    bad, good = answers(f"{written}\n{json.dumps(SECOND)}\n".encode("shift_jis"))
    assert bad["message"].endswith("Save it as UTF-8")
    assert good["pile"] == "4H"
