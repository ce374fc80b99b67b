"""The `president` command, run as a process."""

import json
import os
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path

import pytest

from bot import __version__

ROOT = Path(__file__).parents[2]
COMMAND = [sys.executable, "-c", "from bot.cli import main; main()"]
RECORD = json.dumps(
    {
        "preset": "daifugo",
        "hands": ["3D 9S JK", "4H 10S 10H", "5C 6C"],
        "moves": ["0 9S JK=9", "1 10S 10H", "2 pass"],
    }
)


def environment(**settings):
    inherited = {k: v for k, v in os.environ.items() if not k.startswith(("DISCORD_", "PRESIDENT_"))}
    return {**inherited, "PYTHONPATH": str(ROOT), **settings}


def president(folder, *arguments, given="", **settings):
    env = environment(**settings)
    return subprocess.run(
        [*COMMAND, *arguments], input=given, capture_output=True, text=True, cwd=folder, env=env, check=False
    )


@pytest.fixture
def refusing_discord():
    class Refuse(BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_error(401)

    with HTTPServer(("127.0.0.1", 0), Refuse) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/api/v10"
        server.shutdown()


def test_no_token_gives_the_steps(tmp_path):
    done = president(tmp_path, "run")
    assert done.returncode == 1
    assert "DISCORD_TOKEN is not set" in done.stderr
    assert "make demo" in done.stderr
    assert "Traceback" not in done.stderr


def test_a_bad_token_gives_the_steps(tmp_path, refusing_discord):
    done = president(tmp_path, "run", DISCORD_TOKEN="wrong-token", DISCORD_API_URL=refusing_discord)
    assert done.returncode == 1
    assert "Discord refused DISCORD_TOKEN" in done.stderr
    assert "Reset Token" in done.stderr
    assert "Traceback" not in done.stderr
    assert "wrong-token" not in done.stderr


def test_the_version_is_printed_begins_the_log_and_heads_the_changelog(tmp_path, refusing_discord):
    assert president(tmp_path, "--version").stdout == f"President {__version__}\n"
    done = president(tmp_path, "run", DISCORD_TOKEN="wrong-token", DISCORD_API_URL=refusing_discord)
    assert f"President {__version__}" in done.stderr.splitlines()[0]
    assert f"\n## {__version__}\n" in (ROOT / "CHANGELOG.md").read_text(encoding="utf-8")


def test_replay_answers_each_line_as_it_is_read(tmp_path):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen(
        [*COMMAND, "replay", "--json", "-"], text=True, env=environment(), **pipes
    ) as process:
        for line, key, value in [(RECORD, "legal", ["pass"]), ("{", "error", "bad_record")]:
            print(line, file=process.stdin, flush=True)
            assert json.loads(process.stdout.readline())[key] == value
        process.stdin.close()
        assert process.wait() == 0


def test_replay_narrates(tmp_path):
    bombed = {
        "options": {"powers": [{"rank": "Q", "effect": "purge", "name": "Boom"}]},
        "hands": ["QC QD", "5C KS", "5D 4C", "6C 7C"],
        "moves": ["0 QC QD", "0 name 5 K"],
    }
    records = [RECORD, RECORD.replace("2 pass", "2 5C"), json.dumps(bombed)]
    done = president(tmp_path, "replay", "-", given="\n".join(records))
    assert "Seat 0 sets off Boom!" in done.stdout
    assert "Seat 0 named 5 K (discarded: Seat 1 5♣ K♠, Seat 2 5♦)" in done.stdout
    assert "Seat 0 9♠ 🃏=9" in done.stdout
    assert "Seat 0 is to answer 10♥ 10♠" in done.stdout
    assert "Move 2 (2 5C) is refused: it is not the shape of the pile." in done.stdout
    assert done.returncode == 1


def test_a_missing_file_is_named(tmp_path):
    done = president(tmp_path, "replay", "nothing.jsonl")
    assert (done.returncode, done.stderr) == (1, "Cannot read nothing.jsonl: No such file or directory\n")


def test_the_command_starts_without_its_heavy_parts():
    listing = [sys.executable, "-c", "import sys, bot.cli; print(*sys.modules)"]
    loaded = subprocess.check_output(listing, text=True, env=environment()).split()
    assert {"typer", "discord", "pydantic", "aiosqlite", "simcord"} & set(loaded) == {"typer"}
