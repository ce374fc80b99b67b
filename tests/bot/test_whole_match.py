"""The real process plays whole matches against the stand-in, with all of Discord's limits in force."""

import re
import sqlite3
from contextlib import closing

import pytest

from tests.bot.test_process import assert_no_secrets
from tests.standin import BotProcess, Party, StandIn
from tests.standin.audit import audit
from tests.standin.seeding import stock_emojis

ROUNDS = 2
LONGEST_SECONDS, STEP_SECONDS = 3600, 10
PACES = [5] * 9 + [35]
"""One turn in ten is slow enough for a mention."""


def public(party):
    return [seen for seen in party.channel.messages.values() if seen.viewer is None]


def first_buttons(party):
    return [seen.actions[0] for seen in public(party)]


def has_closed(bot):
    with closing(sqlite3.connect(f"{bot.database.as_uri()}?mode=ro", uri=True)) as database:
        return database.execute("SELECT 1 FROM matches WHERE status = 'closed'").fetchone()


@pytest.mark.parametrize("place", ["channel", "server without the bot"])
async def test_a_match_goes_from_the_start_command_to_its_podium(tmp_path, place):
    async with StandIn() as discord:
        world = discord.world
        world.allow_user_install()
        stock_emojis(discord)
        party = Party(
            discord,
            humans=3,
            computers=1,
            pace=lambda: discord.rng.choice(PACES),
            options={"rules": "german", "rounds": ROUNDS},
            with_bot=place == "channel",
        )
        party.rematches = False
        async with BotProcess(discord, tmp_path, same_clock=True) as bot:
            party.begin()
            await bot.until(lambda: party.table)
            for _ in range(LONGEST_SECONDS // STEP_SECONDS):
                if has_closed(bot):
                    break  # The podium takes real time to draw, so the clock must not run on.
                await discord.let_pass(STEP_SECONDS)
            await bot.until(lambda: "rematch" in public(party)[-1].actions)
            await discord.let_pass(STEP_SECONDS)
            await bot.until(lambda: set(first_buttons(party)[:-1]) == {"review"})
            assert await bot.stop() == 0

    found = audit(bot.database, [party])
    assert (found.lost, found.miscounted, found.timeouts) == (0, 0, 0)
    assert first_buttons(party) == [*["review"] * found.rounds, "play_on"]
    assert found.rounds >= ROUNDS
    assert (party.channel.requests > 0) == (place == "channel")
    posts = world.tally.bodies["channel post" if place == "channel" else "token post", True]
    assert any("<@" in (body.get("content") or "") for body in posts)
    assert not party.refusals
    assert not world.tally.errors
    assert not world.tally.unanswered
    assert not world.tally.limited["follow-ups"]
    assert not re.search("ERROR|Traceback", bot.log), bot.log
    assert_no_secrets(discord, bot.log)
