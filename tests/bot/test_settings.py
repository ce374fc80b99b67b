"""Settings, as people really write them."""

import re
from pathlib import Path

import pytest

from bot.cli.doctor.misspellings import misspellings
from bot.config import VARIABLES, Settings, read_settings

ROOT = Path(__file__).parents[2]
TOKEN = "MTIz.secret-part.of_it"
PLAIN = f"DISCORD_TOKEN={TOKEN}\n# Café\nPRESIDENT_WORKERS=3\n"


def read(folder, content):
    (folder / ".env").write_bytes(content if isinstance(content, bytes) else content.encode())
    return read_settings()


@pytest.mark.parametrize(
    "content",
    [
        *(
            PLAIN.encode(name)
            for name in ("utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252")
        ),
        PLAIN.replace("\n", "\r\n").encode("utf-16"),
        PLAIN.replace("\n", "\r"),
        PLAIN.replace("Café", "設定ファイル。").encode("cp932"),
        b"DISCORD_TOKEN=\nPRESIDENT_WORKERS=3\n" + f"DISCORD_TOKEN={TOKEN}\r\n".encode("utf-16-le"),
        f"  export DISCORD_TOKEN = 'Bot {TOKEN}'  # mine\npresident_workers =\t\" 3 \"",
        f'$env:DISCORD_TOKEN="{TOKEN}"\nset PRESIDENT_WORKERS=3',
        f"DISCORD_TOKEN=“{TOKEN}”\nN=3\nPRESIDENT_WORKERS=${{N}}\nDISCORD_TOKEN=",
        f"{PLAIN}DISCORD_CLIENT_ID=1\nDISCORD_WEBHOOK_URL=x\nWORKERS=9\nnot ours at all\n",
    ],
)
def test_a_saved_file_is_read(folder, content):
    reading = read(folder, content)
    assert (reading.problems, list(misspellings(reading.names))) == ([], [])
    assert (reading.usable.token.get_secret_value(), reading.usable.workers) == (TOKEN, 3)


@pytest.mark.parametrize("quote", ["", "'", '"'])
@pytest.mark.parametrize("path", [r"C:\new folder\tables\a.db", r"\\nas\bots\a.db"])
def test_a_windows_path_keeps_its_backslashes(folder, quote, path):
    assert read(folder, f"PRESIDENT_DATABASE={quote}{path}{quote}").settings().database == Path(path)


def test_settings_built_by_a_program_hold_only_what_they_are_given(folder, monkeypatch):
    monkeypatch.setenv("PRESIDENT_WORKERS", "many")
    assert read(folder, PLAIN).unsure == {"workers"}
    settings = Settings(computer_delay=0, shard_count=2, shard_ids="1", unknown=1)
    assert (settings.token, settings.computer_delay, settings.shards) == (None, 0, ((1,), 2))


def test_the_environment_wins_and_may_carry_quotes(folder, monkeypatch):
    monkeypatch.setenv("PRESIDENT_WORKERS", '"2"\r')
    monkeypatch.setenv("DISCORD_TOKEN", "")
    settings = read(folder, PLAIN).settings()
    assert (settings.token.get_secret_value(), settings.workers) == (TOKEN, 2)


@pytest.mark.parametrize(
    ("line", "told"),
    [
        ("PRESIDENT_COMPUTER_DELAY=1,5", "PRESIDENT_COMPUTER_DELAY takes seconds from 0 to 60"),
        ("PRESIDENT_GLOBAL_LIMIT=inf", "PRESIDENT_GLOBAL_LIMIT takes a number"),
        ("PRESIDENT_SHARD_IDS=0,1", "PRESIDENT_SHARD_IDS takes numbers such as 0,1"),
        (f"PRESIDENT_LOG_LEVEL={TOKEN}", "PRESIDENT_LOG_LEVEL takes DEBUG, INFO"),
        (f"DISCORD_API_URL={TOKEN}", "DISCORD_API_URL takes an http"),
        ("DISCORD_GATEWAY_URL=ws://localhost:port", "DISCORD_GATEWAY_URL takes a ws"),
        (f"DISCORD_TOKEN={TOKEN}…", "DISCORD_TOKEN takes the token"),
        (f"\n\nDISCORD_TOKEN: {TOKEN}", "Line 3 of .env must be NAME=value"),
        (f'DISCORD_TOKEN="{TOKEN}', "Line 1 of .env must be NAME=value"),
    ],
)
def test_a_bad_setting_is_named_without_its_value(command, folder, line, told):
    read(folder, line)
    done = command("backup", "copy.db")
    assert done.exit_code == 1
    assert told in done.stderr
    assert "secret" not in done.output.lower()


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        ("PRESIDENT_DATABSE", "PRESIDENT_DATABASE"),
        ("PRESIDNET_DATABASE", "PRESIDENT_DATABASE"),
        ("PRESIDENT_DELAY", "PRESIDENT_COMPUTER_DELAY"),
        ("PRESIDENT_TOKEN", "DISCORD_TOKEN"),
        ("DISCORD_BOT_TOKEN", "DISCORD_TOKEN"),
        ("DISCORD_TOKN", "DISCORD_TOKEN"),
    ],
)
def test_a_misspelt_name_is_matched(command, folder, written, meant):
    told = f"{written} is not a setting, and is ignored. Did you mean {meant}?"
    assert told in command("doctor", **{written: "1"}).stdout
    assert list(misspellings(read(folder, f"{written}={TOKEN}").names)) == [told]


def test_notepads_file_name_is_noticed(folder):
    (folder / ".env.txt").write_text(PLAIN, encoding="utf-8")
    assert list(misspellings([])) == [".env.txt is not read. Rename it to .env."]


def test_the_example_holds_every_setting_and_each_is_valid(folder):
    example = (ROOT / ".env.example").read_text(encoding="utf-8")
    assert read(folder, example).settings() == Settings()
    uncommented = re.sub(r"(?m)^#(?=\w)", "", example)
    assert set(re.findall(r"(?m)^(\w+)=", uncommented)) == set(VARIABLES.values())
    assert read(folder, uncommented).problems == []


def test_the_docs_give_every_setting_with_its_default(folder):
    page = (ROOT / "docs/settings.md").read_text(encoding="utf-8")
    rows = dict(re.findall(r"(?m)^\| `(\w+)` \| (?:`(.+?)`)?", page))
    assert set(rows) == set(VARIABLES.values())
    assert read(folder, "\n".join(map("=".join, rows.items()))).settings() == Settings()
