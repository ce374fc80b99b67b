"""`president setup` against the stand-in Discord, on a real pseudo-terminal and with none."""

import asyncio
import os
import socket
import stat

import pytest
from typer.testing import CliRunner

from benchmarks.kills import QUICK
from bot.cli import app
from bot.config import read_settings
from bot.runtime.client import PERMISSIONS
from tests.standin import Party
from tests.standin.payloads import installation
from tests.standin.terminal import CTRL_C, PRESIDENT, Terminal

OLD = b"# Mine\nPRESIDENT_WORKERS=1\n"


@pytest.fixture(autouse=True)
def new_application(discord):
    """The portal makes an application with User Install on, and a link that leaves the bot out."""
    discord.world.installation = installation("applications.commands", permissions="0")
    discord.world.allow_user_install()


@pytest.fixture
def env_file(folder):
    return folder / ".env"


@pytest.fixture
def setup(command, discord):
    """Runs it with no terminal, and pipes it a token unless that is None."""

    async def run(*flags, token=discord.token, **settings):
        arguments = ["setup", *flags, *([] if token is None else ["--token-stdin"])]
        env = {"DISCORD_API_URL": discord.api_url} | settings
        done = await asyncio.to_thread(CliRunner().invoke, app, arguments, token, env, False)
        assert discord.token not in done.output
        return done

    return run


@pytest.fixture
def deaf_address():
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        yield f"http://127.0.0.1:{deaf.getsockname()[1]}"


def names(folder):
    return [path.name for path in folder.iterdir()]


def mode(path):
    return stat.S_IMODE(path.stat().st_mode)


def server_link(discord):
    return discord.world.installation["0"]["oauth2_install_params"]


async def test_run_goes_from_no_env_file_to_a_dealt_hand(discord, folder, env_file):
    async with Terminal(discord, folder, *PRESIDENT, "run", **QUICK) as terminal:
        await terminal.answer("Paste the token", "a.wrong.one\n")
        await terminal.answer("Discord refuses that token", f" {discord.token} \n")
        await terminal.answer("Go ahead?", "\n")
        assert not env_file.exists()
        await terminal.answer("Keep User Install on?", "n\n")
        party = Party(discord, humans=1, computers=2)
        party.begin()
        await terminal.until(lambda: party.acknowledged)
        party.stop()
        terminal.type(CTRL_C)
        assert await terminal.status() == 0
    assert "Invite the bot to a server: https://discord.com/oauth2/authorize" in terminal.screen
    assert discord.token not in terminal.screen
    assert "a.wrong.one" not in terminal.screen
    assert (mode(env_file), read_settings().usable.token.get_secret_value()) == (0o600, discord.token)
    assert list(discord.world.installation) == ["0"]
    assert server_link(discord) == {
        "scopes": ["applications.commands", "bot"],
        "permissions": PERMISSIONS.value,
    }
    assert "/president start" in discord.world.profile["description"]
    assert discord.world.profile["icon"] == discord.world.avatar is not None


async def test_a_token_pasted_at_the_first_question_of_run_is_not_shown(discord, folder):
    async with Terminal(discord, folder, *PRESIDENT, "run") as terminal:
        await terminal.answer("", f"{discord.token}\n")
        await terminal.until(lambda: "Go ahead?" in terminal.screen or discord.token in terminal.screen)
    assert discord.token not in terminal.screen
    assert "Discord accepts the token" in terminal.screen


@pytest.mark.parametrize("keys", ["\n", CTRL_C])
async def test_run_is_left_at_the_token_with_nothing_changed(discord, folder, keys):
    async with Terminal(discord, folder, *PRESIDENT, "run") as terminal:
        await terminal.answer("Paste the token", keys)
        assert await terminal.status() == 130
    assert terminal.screen.endswith("Stopped. Nothing was changed.\n")
    assert names(folder) == []


@pytest.mark.parametrize("answered", [0, 2])
async def test_ctrl_c_at_a_question_changes_nothing(discord, folder, env_file, answered):
    env_file.write_bytes(OLD)
    steps = [("Paste the token", f"{discord.token}\n"), ("Go ahead?", "y\n"), ("Keep User Install on?", "")]
    async with Terminal(discord, folder, *PRESIDENT, "setup") as terminal:
        for question, keys in steps[:answered]:
            await terminal.answer(question, keys)
        await terminal.answer(steps[answered][0], CTRL_C)
        assert await terminal.status() == 130
    assert terminal.screen.endswith("Stopped. Nothing was changed.\n")
    assert (names(folder), env_file.read_bytes(), discord.world.profile) == ([".env"], OLD, {})


async def test_ctrl_c_while_discord_is_silent_changes_nothing(discord, folder):
    callers = []
    async with await asyncio.start_server(lambda _, writer: callers.append(writer), "127.0.0.1", 0) as silent:
        address = f"http://127.0.0.1:{silent.sockets[0].getsockname()[1]}"
        async with Terminal(discord, folder, *PRESIDENT, "setup", DISCORD_API_URL=address) as terminal:
            await terminal.answer("Paste the token", f"{discord.token}\n")
            await terminal.until(lambda: callers)
            terminal.type(CTRL_C)
            status = await terminal.status()
        callers[0].close()
    assert (status, names(folder)) == (130, [])
    assert terminal.screen.endswith("Stopped. Nothing was changed.\n")


async def test_with_no_network_it_offers_to_try_again_and_writes_nothing(discord, folder, deaf_address):
    async with Terminal(discord, folder, *PRESIDENT, "setup", DISCORD_API_URL=deaf_address) as terminal:
        await terminal.answer("Paste the token", f"{discord.token}\n")
        await terminal.answer("Try again?", "\n")
        await terminal.answer("Try again?", "n\n")
        assert await terminal.status() == 1
    assert terminal.screen.count("the connection was refused") == 2
    assert names(folder) == []


async def test_again_on_a_terminal_enter_keeps_everything(setup, discord, folder, env_file):
    await setup("--yes")
    saved, profile = env_file.read_bytes(), discord.world.profile.copy()
    discord.world.refuses_edits = True
    async with Terminal(discord, folder, *PRESIDENT, "setup") as terminal:
        await terminal.answer("Press Enter to keep it", "\n")
        await terminal.answer("Keep User Install on?", "\n")
        assert await terminal.status() == 0
    assert "integration_type=1" in terminal.screen
    assert (env_file.read_bytes(), discord.world.profile) == (saved, profile)


async def test_flags_set_up_what_the_doctor_then_passes(setup, command, discord):
    discord.world.interactions_endpoint_url = "https://example.com/interactions"
    assert (await setup("--yes", "--no-user-install")).exit_code == 0
    checked = await asyncio.to_thread(command, "doctor", DISCORD_API_URL=discord.api_url)
    assert checked.exit_code == 0, checked.output
    assert "User install: off" in checked.output
    link = server_link(discord)
    assert "integration_type=1" in (await setup("--user-install", token=None)).output
    assert (list(discord.world.installation), server_link(discord)) == (["0", "1"], link)


async def test_without_yes_the_token_is_saved_and_the_application_is_left(setup, discord, env_file):
    assert "`president setup --yes`" in (await setup()).output
    assert env_file.exists()
    assert (discord.world.profile, server_link(discord)["scopes"]) == ({}, ["applications.commands"])


async def test_what_the_owner_chose_is_kept(setup, discord):
    manage_roles = 1 << 28
    discord.world.installation = installation("bot", permissions=str(manage_roles))
    discord.world.profile = {"description": "Ours", "icon": "f" * 32}
    await setup("--yes")
    assert (discord.world.profile["description"], discord.world.profile["icon"]) == ("Ours", "f" * 32)
    assert server_link(discord)["permissions"] == PERMISSIONS.value | manage_roles
    assert discord.world.avatar is None


async def test_a_private_application_gets_no_install_link(setup, discord):
    discord.world.profile, discord.world.installation = {"bot_public": False}, {"0": {}}
    assert (await setup("--yes", "--user-install")).exit_code == 0
    assert discord.world.installation == {"0": {}, "1": {}}
    assert discord.world.profile["description"]


async def test_a_change_that_discord_ignores_is_named(setup, discord):
    discord.world.profile = {"integration_types_config": discord.world.installation}
    assert "switch User Install off" in (await setup("--no-user-install")).stderr


async def test_a_refused_change_keeps_the_token_and_says_so(setup, discord, env_file):
    discord.world.refuses_edits = True
    done = await setup("--yes")
    assert (done.exit_code, discord.token in env_file.read_text()) == (1, True)
    assert "code 50035" in done.stderr


@pytest.mark.parametrize(
    ("token", "told"),
    [
        ("a.wrong.one", "Discord refuses that token"),
        ("1" * 19, "looks like the Application ID"),
        ("c0ffee00" * 8, "looks like the Public Key"),
        ("Ab-_" * 8, "looks like the Client Secret"),
        ("two\nPRESIDENT_WORKERS=9", "not a token"),
        ("", "not a token"),
        (None, "--token-stdin"),
    ],
)
async def test_a_wrong_token_is_explained_and_changes_nothing(setup, env_file, token, told):
    env_file.write_bytes(OLD)
    done = await setup("--yes", token=token)
    assert (done.exit_code, env_file.read_bytes()) == (1, OLD)
    assert told in done.stderr
    assert not token or token not in done.output


async def test_a_token_on_the_command_line_is_refused_and_not_repeated(setup, discord, folder):
    assert (await setup(discord.token, token=None)).exit_code == 1
    assert names(folder) == []


async def test_a_token_from_the_environment_is_not_copied_to_a_file(setup, discord, folder):
    assert (await setup("--yes", token=None, DISCORD_TOKEN=discord.token)).exit_code == 0
    assert names(folder) == []
    assert "wins over the file" in (await setup(DISCORD_TOKEN="an.old.one")).stderr


@pytest.mark.parametrize(
    ("before", "after"),
    [
        (b"# Mine\nA='x'", "# Mine\nA='x'\nDISCORD_TOKEN=NEW\n"),
        (b"#DISCORD_TOKEN=old\r\nOTHER_TOKEN=x\r\n", "{before}DISCORD_TOKEN=NEW\r\n"),
        (b'export DISCORD_TOKEN="old" # mine\nA=C:\\new\n', "export DISCORD_TOKEN=NEW # mine\nA=C:\\new\n"),
        (b"DISCORD_TOKEN=\nset discord_token=old", "DISCORD_TOKEN=NEW\nset discord_token=NEW"),
        (b"DISCORD_TOKEN=your token here\rA=1\r", "DISCORD_TOKEN=NEW\rA=1\r"),
        ("$env:DISCORD_TOKEN='old'\r\n# é\r\n".encode("utf-16"), "$env:DISCORD_TOKEN=NEW\r\n# é\r\n"),
    ],
)
async def test_the_rest_of_the_file_is_kept(setup, discord, env_file, before, after):
    env_file.write_bytes(before)
    env_file.chmod(0o644)
    assert (await setup()).exit_code == 0
    expected = after.replace("NEW", discord.token).encode().replace(b"{before}", before)
    assert (env_file.read_bytes(), mode(env_file)) == (expected, 0o600)
    assert read_settings().settings().token.get_secret_value() == discord.token


async def test_a_linked_file_stays_linked_and_an_open_one_is_closed(setup, folder, env_file):
    (real := folder / "real").write_bytes(OLD)
    env_file.symlink_to(real)
    await setup()
    real.chmod(0o644)
    await setup(token=None)
    assert (env_file.is_symlink(), real.read_bytes().startswith(OLD), mode(real)) == (True, True, 0o600)


@pytest.mark.parametrize(("name", "content"), [(".env", b"# caf\xe9\n"), (".env.txt", OLD)])
async def test_a_file_that_cannot_be_read_is_neither_replaced_nor_hidden(setup, folder, name, content):
    (folder / name).write_bytes(content)
    assert (await setup()).exit_code == 1
    assert (names(folder), (folder / name).read_bytes()) == ([name], content)


async def test_a_full_disk_leaves_the_old_file_whole(setup, discord, folder, env_file, monkeypatch):
    def full(handle):
        raise OSError(28, "No space left on device")

    env_file.write_bytes(OLD)
    monkeypatch.setattr(os, "fsync", full)
    assert "No space left on device" in (await setup("--yes")).stderr
    assert (names(folder), env_file.read_bytes(), discord.world.profile) == ([".env"], OLD, {})


async def test_a_file_that_is_not_ours_to_close_stops_nothing(setup, discord, env_file, monkeypatch):
    def refused(path, mode):
        raise OSError(1, "Operation not permitted")

    env_file.write_text(f"DISCORD_TOKEN={discord.token}\n")
    env_file.chmod(0o640)
    monkeypatch.setattr(type(env_file), "chmod", refused)
    done = await setup("--yes", token=None)
    assert (done.exit_code, "Other users can read" in done.stderr) == (0, True)
    assert discord.world.profile["description"]


async def test_a_read_only_file_takes_a_new_token(setup, discord, env_file):
    env_file.write_bytes(OLD)
    env_file.chmod(0o400)
    assert (await setup()).exit_code == 0
    assert env_file.read_bytes() == OLD + f"DISCORD_TOKEN={discord.token}\n".encode()


async def test_the_doctor_names_a_token_that_everyone_can_read(setup, command, discord, env_file):
    async def is_named():
        checked = await asyncio.to_thread(command, "doctor", DISCORD_API_URL=discord.api_url)
        return "every user of this machine" in checked.output

    env_file.write_text(f"DISCORD_TOKEN={discord.token}\n")
    env_file.chmod(0o644)
    assert await is_named()
    await setup(token=None)
    assert not await is_named()
