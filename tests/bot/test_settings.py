"""Settings, as people really write them."""

import re
import subprocess
import sys
from pathlib import Path

import pytest

from bot.cli.misspellings import misspellings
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
        *(PLAIN.encode(name) for name in ("utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")),
        PLAIN.replace("\n", "\r\n").encode("utf-16"),
        PLAIN.replace("\n", "\r"),
        b"".join(line.encode("utf-8-sig") for line in PLAIN.splitlines(keepends=True)),
        f'OTHER="open\n{PLAIN}MORE="x"',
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


@pytest.mark.parametrize(
    "content",
    [
        PLAIN.encode("cp1252"),
        "PRESIDENT_DATABASE=大富豪.db".encode("cp932"),
        "PRESIDENT_DATABASE=大富豪.db".encode("iso2022_jp"),
        b"PRESIDENT_WORKERS=3\n" + "PRESIDENT_DATABASE=大.db\r\n".encode("utf-16-le"),
    ],
)
def test_a_file_in_another_encoding_is_refused_with_how_to_save_it(folder, content):
    assert read(folder, content).problems == [
        "Cannot read .env: it is not UTF-8 or UTF-16 text. Save it as UTF-8."
    ]


@pytest.mark.parametrize(
    "line",
    [
        'set "DISCORD_TOKEN=made.up"',
        '"DISCORD_TOKEN=made.up" ',
        "'DISCORD_TOKEN=made.up'",
        "`DISCORD_TOKEN=made.up`",
        '"DISCORD_TOKEN"="made.up"',
        'Environment="DISCORD_TOKEN=made.up"',
        "Environment=DISCORD_TOKEN=made.up",
        "ENV DISCORD_TOKEN=made.up",
        "- DISCORD_TOKEN=made.up",
        "$DISCORD_TOKEN=made.up",
        "\u200bDISCORD_TOKEN=made.up",
        "DISCORD_TOKEN:=made.up",
        "DISCORD TOKEN=made.up",
        "setx DISCORD_TOKEN made.up",
        "PRESIDENT_DATABASE=a.db DISCORD_TOKEN=made.up",
    ],
)
def test_a_quoted_env_line_or_another_shells_is_refused_by_its_number(folder, line):
    (problem,) = read(folder, f"# Settings\r\n{line}\r\n").problems
    assert problem.startswith("Line 2 of .env must be NAME=value")


@pytest.mark.parametrize(
    "written",
    [
        *(
            "$HOME/a.db",
            "${UNSET}/a.db",
            "${INDIRECT}/a.db",
            "$(pwd)/a.db",
            r"%USERPROFILE%\a.db",
            "~nobody0/a.db",
        ),
        *("sqlite:///a.db", "sqlite+aiosqlite:///a.db", "file:a.db", ":memory:", "data/", "=a.db"),
        *(
            "# optional",
            "a.db# the file",
            "a.db#see docs/settings.md",
            "a.db ; mine",
            "a.db // mine",
            "a.db,",
        ),
        *("a.db (the default)", 'a.db"', "<path>"),
    ],
)
def test_database_path_is_not_misread(folder, written):
    (problem,) = read(folder, f"INDIRECT=${{UNSET}}\nPRESIDENT_DATABASE={written}\n").problems
    assert problem.startswith("Bad setting: PRESIDENT_DATABASE takes the plain path of a file")


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        ("${HOME}/a.db", "/home/ann/a.db"),
        ("${UNSET:-/srv}/a.db  # mine", "/srv/a.db"),
        ("/srv/C#/O'Brien's 100% bot/大富豪.db", "/srv/C#/O'Brien's 100% bot/大富豪.db"),
    ],
)
def test_an_unusual_database_path_is_read(folder, monkeypatch, written, meant):
    monkeypatch.setenv("HOME", "/home/ann")
    assert read(folder, f"PRESIDENT_DATABASE={written}").settings().database == Path(meant)


@pytest.mark.skipif(sys.platform != "linux", reason="Other systems spell every path in Unicode.")
@pytest.mark.parametrize("path", ["café.db", "café/a.db"])
def test_a_path_that_the_locale_cannot_spell_is_refused_with_the_cure(folder, path):
    (folder / ".env").write_bytes(f"PRESIDENT_DATABASE={path}".encode())
    in_ascii = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONPATH": str(ROOT)}
    program = "from bot.config import read_settings; print(*read_settings().problems)"
    said = subprocess.check_output([sys.executable, "-c", program], env=in_ascii, text=True)
    assert "PRESIDENT_DATABASE has letters that this system's locale lacks" in said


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
        (f"DISCORD_TOKEN={TOKEN}#mine", "DISCORD_TOKEN takes the token"),
        ("DISCORD_TOKEN=${SECRET}", "DISCORD_TOKEN takes the token"),
        ("DISCORD_API_URL=http://localhost/api#proxy", "DISCORD_API_URL takes an http"),
        ("PRESIDENT_PRIVACY_URL=https://example.com/${PAGE}", "PRESIDENT_PRIVACY_URL takes an http"),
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


def test_run_names_env_txt_as_doctor_does(command, folder):
    (folder / ".env.txt").write_text(PLAIN, encoding="utf-8")
    told = ".env.txt is not read. Rename it to .env."
    done = command("run")
    assert (done.exit_code, done.stderr) == (1, f"{told}\n")
    assert told in command("doctor").stdout


def test_run_does_not_start_on_a_default_in_place_of_a_misspelt_setting(command, folder):
    read(folder, "PRESIDENT_DATABSE=league.db")
    assert command("run").stderr.endswith("Did you mean PRESIDENT_DATABASE?\n")


def test_run_only_mentions_a_strange_name_in_the_environment(command, folder):
    told = command("run", PRESIDENT_SERVICE_PORT="80").stderr
    assert "PRESIDENT_SERVICE_PORT is not a setting" in told
    assert "DISCORD_TOKEN is not set" in told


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
