"""Watching the real process: its log, metrics and health, and the commands that run beside it."""

import asyncio
import json
import logging
import os
import re
import socket
import sys
from pathlib import Path

import aiohttp
import pytest
from prometheus_client.parser import text_string_to_metric_families

from benchmarks.kills import QUICK, every_table_moves
from bot.app import create_bot
from bot.config import Settings
from bot.runtime.client import CannotRun
from bot.runtime.logs import Redacting
from tests.bot.test_process import assert_no_secrets, begin
from tests.standin import BotProcess, Fault
from tests.standin.seeding import stock_emojis

DOCKERFILE = (Path(__file__).parents[2] / "Dockerfile").read_text(encoding="utf-8")


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


async def dockers_check(port):
    _python, *arguments = json.loads(re.search(r"HEALTHCHECK.*\n\s*CMD (.*)", DOCKERFILE)[1])
    environment = {**os.environ, "PRESIDENT_METRICS_PORT": str(port)}
    return await (await asyncio.create_subprocess_exec(sys.executable, *arguments, env=environment)).wait()


async def metrics(port):
    async with aiohttp.request("GET", f"http://127.0.0.1:{port}/metrics") as response:
        families = text_string_to_metric_families(await response.text())
    return {(s.name, *s.labels.values()): s.value for family in families for s in family.samples}


async def test_a_running_bot_can_be_watched(discord, folder, command):
    port = free_port()
    stock_emojis(discord)
    settings = QUICK | {"PRESIDENT_METRICS_PORT": str(port), "PRESIDENT_LOG_LEVEL": "debug"}
    async with BotProcess(discord, folder, settings) as bot:
        parties = begin(discord, tables=2, rounds=1)
        await bot.until(lambda: "Table 1 closed: won" in bot.log)
        discord.faults.chances = {Fault.UNAVAILABLE: 1}
        await bot.until(lambda: discord.faults.struck)
        discord.faults.chances = {}
        while not (await metrics(port))["president_connected",]:
            await every_table_moves(bot, parties)
        assert await dockers_check(port) == 0
        moves = sum(len(party.acknowledged) for party in parties)
        seen = await metrics(port)
        assert sum(count for key, count in seen.items() if key[0] == "president_tables") >= 1
        assert seen["president_answer_seconds_count",] > moves - len(parties) > 10
        assert seen["president_discord_errors_total", "503"] >= 1
        assert seen["president_loop_lag_seconds_count",] > 1

        urls = {"DISCORD_API_URL": discord.api_url, "DISCORD_GATEWAY_URL": discord.gateway.url}
        doctor = await asyncio.to_thread(command, "doctor", DISCORD_TOKEN=discord.token, **urls)
        assert {line.split()[0] for line in doctor.output.splitlines()} == {"ok", "note"}, doctor.output
        assert (await asyncio.to_thread(command, "backup", "copy.db")).exit_code == 0

        discord.gateway.reconnect(resumable=False)
        await bot.until(lambda: len((folder / "president.db.logins").read_text().split()) == 2)
        assert await bot.stop() == 0
    assert "Table 1 opened" in bot.log
    assert "DEBUG cogs.core.router" in bot.log
    assert_no_secrets(discord, bot.log)


async def test_a_bot_that_is_not_connected_is_unhealthy_and_holds_its_port(tmp_path):
    port = free_port()
    first, second = (
        create_bot(Settings.model_construct(database=tmp_path / name, metrics_port=port)) for name in "ab"
    )
    async with first.storage():
        assert await dockers_check(port) == 1
        with pytest.raises(CannotRun, match="Change PRESIDENT_METRICS_PORT"):
            async with second.storage():
                pass


def test_a_quoted_request_loses_its_tokens():
    quoted = "PATCH https://discord.com/api/v10/webhooks/12/aW50ZXJh_Y3-Rp/messages/@original, Bot a.b.c"
    line = Redacting("a.b.c").format(logging.makeLogRecord({"msg": quoted}))
    assert line.endswith("/webhooks/12/[token]/messages/@original, Bot [token]")
