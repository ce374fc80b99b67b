"""The budget of gateway logins."""

import time
from bisect import bisect_right

import pytest

from bot.durations import DAY
from bot.runtime.login_limit import FREE_LOGINS, LoginLimit, seconds_to_wait
from tests.standin import BotProcess


@pytest.mark.parametrize("shards", [1, 2, 16, 100])
def test_a_crash_loop_stays_under_the_limit(shards):
    logins, now = [], 0
    while now < 3 * DAY:
        now += seconds_to_wait(logins[bisect_right(logins, now - DAY) :], shards, now)
        logins += [now] * shards
        assert len(logins) - bisect_right(logins, now - DAY) < 900
        now += 1


def test_restarts_wait_only_beyond_the_budget_and_soon_after_the_last():
    assert seconds_to_wait([0] * FREE_LOGINS, 1, now=0) == 0
    assert seconds_to_wait([0] * (FREE_LOGINS + 60), 2, now=0) == 120
    assert seconds_to_wait([0] * (FREE_LOGINS + 60), 2, now=3600) == 0


async def test_stale_and_damaged_entries_are_dropped(tmp_path):
    now, file = int(time.time()), tmp_path / "a.db.logins"
    file.write_bytes(b"\0\xff\n" + f"{now - 2 * DAY}\n{now + DAY}\n".encode() * 1000)
    logins = LoginLimit(tmp_path / "a.db")
    await logins.wait_turn(3)
    await logins.count_one()
    assert len(file.read_text().split()) == 4


async def test_a_spent_budget_holds_up_a_start_but_not_a_refusal_or_a_stop(discord, tmp_path):
    (tmp_path / "president.db.logins").write_text(f"{int(time.time())}\n" * 900)
    async with BotProcess(discord, tmp_path, {"DISCORD_TOKEN": "not.the.token"}) as bot:
        assert await bot.process.wait() == 1
    assert "Discord refused DISCORD_TOKEN" in bot.log
    assert "not.the.token" not in bot.log
    assert "Waiting" not in bot.log
    async with BotProcess(discord, tmp_path) as bot:
        await bot.until(lambda: "gateway logins in a day" in bot.log)
        assert await bot.stop() == 0
    assert discord.gateway.identified == []
