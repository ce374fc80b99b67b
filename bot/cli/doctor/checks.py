"""This module runs the doctor's checks, and says how to fix each problem. It changes nothing."""

import asyncio
import os
import time
from collections.abc import Iterator
from datetime import UTC, datetime
from pathlib import Path
from typing import Literal, NamedTuple

import discord

from bot.app import create_bot
from bot.cli.misspellings import misspellings
from bot.cli.network import PATIENCE_SECONDS, UNREACHABLE, network_fault
from bot.config import VARIABLES, Reading, Settings
from bot.db.backup_folder import BackupFolder
from bot.db.backups import examine
from bot.db.database import StorageError, migrations, require_sqlite
from bot.db.files import why_unwritable
from bot.db.process_locks import HOW_TO_MEND, shares_database, sqlite_version, wal_fault
from bot.durations import DAY
from bot.env_file import everyone_can_read_env_file
from bot.runtime.client import PERMISSIONS, PORTAL, President, invite_link
from bot.runtime.discord_internals import log_in_to_read
from cogs.art.emojis import emoji_name, icon_name
from cogs.art.icon_art import ICONS
from cogs.core.command_sync import CommandTranslator, commands_differ
from cogs.self_test.checks import ABOUT
from cogs.self_test.report import Verdict
from cogs.self_test.store import SelfTestStore
from engine.cards import CARDS

_STALE_BACKUP_SECONDS = 2 * DAY
_LATER = "not checked until its settings are right."
_NEW_TOKEN = (
    f"On your application's Bot page at {PORTAL}, press Reset Token. Paste it into `president setup`."
)


class Finding(NamedTuple):
    verdict: Literal["ok", "note", "FAIL"]
    subject: str
    found: str
    fix: str = ""

    def __str__(self) -> str:
        return f"{self.verdict:5}{self.subject}: {self.found}" + (
            f"\n     Fix: {self.fix}" if self.fix else ""
        )


def findings(reading: Reading) -> Iterator[Finding]:
    yield from _settings(reading)
    if "database" in reading.unsure:
        yield Finding("note", "Database", _LATER)
    else:
        yield from _database(reading.usable.database)
    if not reading.unsure & {"database", "backups", "backup_folder"}:
        yield from _backups(reading.usable)
    yield _sqlite(reading.usable)
    yield from asyncio.run(_discord(reading))
    if "database" not in reading.unsure:
        yield from _self_test(reading.usable.database)


def _settings(reading: Reading) -> Iterator[Finding]:
    problems = [*reading.problems, *misspellings(reading.names)]
    for problem in problems:
        yield Finding("FAIL", "Settings", problem, "Correct it in .env or the environment.")
    if not problems:
        yield Finding("ok", "Settings", "all are understood.")
    if VARIABLES["token"] in reading.names_in_file and everyone_can_read_env_file():
        found = ".env holds the token, and its permissions let every user of this machine read it."
        yield Finding("note", "Settings", found, "Run `president setup`, or `chmod 600 .env`.")


def _database(path: Path) -> Iterator[Finding]:
    def failure(found: str, fix: str) -> Finding:
        return Finding("FAIL", "Database", found, fix)

    try:
        require_sqlite()
    except StorageError as error:
        yield failure(f"{error}.", "Install a newer Python, or use the Docker image.")
        return
    path = path.absolute()
    there, newest = os.access(path, os.F_OK), len(migrations())
    if there and path.is_dir():
        yield failure(f"{path} is a folder.", "Set PRESIDENT_DATABASE to a file in it.")
        return
    if cause := why_unwritable(path):
        fix = "Let this user write to it and to its folder, or change PRESIDENT_DATABASE."
        yield failure(f"{path} cannot be written: {cause}.", fix)
        return
    if not there:
        yield Finding("note", "Database", f"{path} is not there yet. The first `president run` creates it.")
        return
    try:
        condition = examine(path, newest)
    except StorageError as error:
        yield failure(
            f"{path} cannot be used: {error}.",
            "Check PRESIDENT_DATABASE, or restore a backup (docs/backups.md).",
        )
        return
    if condition.version > newest:
        yield failure(
            f"{path} has format {condition.version}, and this President reads up to {newest}.",
            "Upgrade the bot, or restore a backup from before the upgrade.",
        )
    elif condition.version < newest:
        told = f"{path} is sound, in format {condition.version}. The next start backs it up and upgrades it."
        yield Finding("note", "Database", told)
    else:
        yield Finding("ok", "Database", f"{path} is sound, in format {newest}.")
    if condition.set_aside:
        yield Finding("note", "Database", f"tables set aside as unreadable: {condition.set_aside}.")


def _backups(settings: Settings) -> Iterator[Finding]:
    folder = BackupFolder(settings.database, settings.backup_folder)
    if not settings.backups:
        yield Finding("note", "Backups", "off, because PRESIDENT_BACKUPS is false.")
    elif backups := folder.backups():
        last = backups[-1]
        when = f"{datetime.fromtimestamp(last.made_at, UTC):%Y-%m-%d at %H:%M} UTC"
        told = f"{len(backups)} kept. The last was made on {when}, and is {last.path}"
        if time.time() - last.made_at < _STALE_BACKUP_SECONDS:
            yield Finding("ok", "Backups", told)
        else:
            yield Finding(
                "note", "Backups", f"none for over two days, and the log says if any failed. {told}"
            )
    else:
        yield Finding("note", "Backups", f"none yet. While it runs, the bot makes one a day in {folder.path}")
    # A database that cannot be written has been reported already, and the usual folder is beside it.
    is_news = settings.backup_folder or not why_unwritable(settings.database)
    if settings.backups and is_news and (obstacle := folder.obstacle()):
        yield Finding("FAIL", "Backups", *obstacle)
    if low := folder.nearly_full():
        yield Finding("FAIL", "Disk", *low)


def _self_test(database: Path) -> Iterator[Finding]:
    if (last := SelfTestStore(database).read()) is None:
        told = "not run yet. With the bot running, type /president help in Discord and press Self-test."
        yield Finding("note", "Self-test", told)
        return
    report, failed = last.report, last.report.having(Verdict.FAILED)
    told = f"{report.summary}, in {report.place} on {report.date}."
    yield Finding("note" if failed else "ok", "Self-test", told)
    for check in failed:
        about = ABOUT[check]
        found = f'"{about.claim}" did not hold. {report.results[check].seen} {about.affects}'
        yield Finding("FAIL", "Self-test", found, f"{about.advice} Then run the self-test again.")


def _sqlite(settings: Settings) -> Finding:
    if not (fault := wal_fault()):
        return Finding("ok", "SQLite", f"{sqlite_version()} is safe for several processes.")
    if shares_database(*settings.shards):
        return Finding("FAIL", "SQLite", f"{fault}, and these shards leave some for another.", HOW_TO_MEND)
    told = f"{sqlite_version()} is safe for one process. Several need 3.51.3 (docs/several-processes.md)."
    return Finding("ok", "SQLite", told)


async def _discord(reading: Reading) -> list[Finding]:
    settings = reading.usable
    skipped = Finding("note", "Application, commands, emojis and invite link", "not checked.")
    if reading.unsure & {"token", "api_url"}:
        # Discord is not contacted while these settings are in doubt, since the token could go astray.
        return [Finding("note", "Discord", _LATER)]
    if settings.token is None:
        return [Finding("FAIL", "Token", "DISCORD_TOKEN is not set.", _NEW_TOKEN), skipped]
    first_run = not os.access(settings.database, os.F_OK)
    try:
        async with create_bot(settings) as bot, asyncio.timeout(PATIENCE_SECONDS):
            application = await log_in_to_read(bot, settings.token.get_secret_value())
            bot.follow_installation(application)
            return [
                Finding("ok", "Token", f"Discord accepts it, for {application.name}."),
                *_application(application),
                _installation(application),
                await _commands(bot, first_run),
                *await _emojis(bot, first_run),
                Finding("ok", "Invite link", invite_link(application.id)),
                _user_install(bot.user_install_link),
            ]
    except discord.LoginFailure:
        return [Finding("FAIL", "Token", "Discord refuses DISCORD_TOKEN.", _NEW_TOKEN), skipped]
    except UNREACHABLE as error:
        cause, cure = network_fault(error, settings)
        return [Finding("FAIL", "Discord", f"{cause}.", cure), skipped]


def _application(application: discord.AppInfo) -> Iterator[Finding]:
    page = f"{PORTAL}/{application.id}"
    if application.interactions_endpoint_url:
        yield Finding(
            "FAIL",
            "Application",
            "it has an Interactions Endpoint URL, so commands and presses never reach the bot.",
            f"Run `president setup`, or empty that field at {page}/information.",
        )
    else:
        yield Finding("ok", "Application", "it has no Interactions Endpoint URL.")
    if application.bot_require_code_grant:
        yield Finding(
            "FAIL",
            "Application",
            "it requires an OAuth2 code grant, so the invite link does not work.",
            f"Turn off Requires OAuth2 Code Grant at {page}/bot.",
        )


def _installation(application: discord.AppInfo) -> Finding:
    page, server = f"{PORTAL}/{application.id}/installation", application.guild_integration_config
    if server is None and application.user_integration_config:
        told = "Guild Install is off, so the bot cannot join a server or register its commands."
        return Finding(
            "FAIL", "Installation", told, f"Run `president setup`, or tick Guild Install at {page}."
        )
    link = (server and server.oauth2_install_params) or application.install_params
    if link is None or application.custom_install_url:
        return Finding("ok", "Installation", "Discord offers no install link of its own; use the one below.")
    names = ", ".join(
        {"read_messages": "view_channel"}.get(name, name).replace("_", " ").title()
        for name, needed in PERMISSIONS
        if needed and not (getattr(link.permissions, name) or link.permissions.administrator)
    )
    if "bot" not in link.scopes:
        return Finding(
            "FAIL",
            "Installation",
            "Discord's install link adds the commands without the bot, so a server that uses it gets no "
            "threads, slow games or tournaments.",
            f"Run `president setup`. Or at {page}, under Guild Install, add the scope `bot`"
            + (f" and the permissions {names}." if names else "."),
        )
    if names:
        return Finding("note", "Installation", f"Discord's install link does not ask for {names} ({page}).")
    return Finding("ok", "Installation", "Discord's install link adds the bot, with its permissions.")


def _user_install(link: str | None) -> Finding:
    if link:
        told = "on, so people can play in DMs and in any server. They add the app to their own account at"
        return Finding("ok", "User install", f"{told} {link}")
    told = (
        "off, so the bot plays only in servers that add it. To play in DMs and in any server, run "
        "`president setup --user-install` and restart the bot."
    )
    return Finding("ok", "User install", told)


async def _commands(bot: President, first_run: bool) -> Finding:
    await bot.tree.set_translator(CommandTranslator())
    if not await commands_differ(bot):
        return Finding("ok", "Commands", "Discord has this version's.")
    if first_run:
        return Finding("note", "Commands", "the first `president run` registers them.")
    fix = "Start or restart `president run`, which registers them. Its log says if Discord refuses them."
    return Finding("FAIL", "Commands", "Discord's are missing, or are another version's.", fix)


async def _emojis(bot: President, first_run: bool) -> list[Finding]:
    uploaded = {emoji.name for emoji in await bot.fetch_application_emojis()}

    def check(kind: str, names: set[str], instead: str) -> Finding:
        if names <= uploaded:
            return Finding("ok", "Emojis", f"all {len(names)} {kind} are uploaded.")
        if first_run:
            return Finding("note", "Emojis", f"the first `president run` uploads the {kind}.")
        return Finding(
            "FAIL",
            "Emojis",
            f"{len(names - uploaded)} of {len(names)} {kind} are missing, so {kind} are shown as {instead}.",
            "Start or restart `president run`, and give it a few minutes. "
            "Its log says if Discord refuses them.",
        )

    return [
        check("cards", set(map(emoji_name, CARDS)), "text"),
        check("icons", set(map(icon_name, ICONS)), "standard emojis"),
    ]
