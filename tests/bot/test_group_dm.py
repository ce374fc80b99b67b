"""The real process in a group DM where one of four has the app, on a clock that the test puts forward."""

import re
import time

from benchmarks.kills import QUICK
from tests.bot.test_process import assert_no_secrets
from tests.standin import LIFTED, BotProcess, Party, StandIn
from tests.standin.audit import audit
from tests.standin.seeding import stock_emojis

MINUTE = 60
UNKNOWN_MESSAGE = 10008


def tables_of(party):
    """The public messages that offer a hand, and are not mentions."""
    public = (seen for seen in party.channel.messages.values() if seen.viewer is None and seen.shows_play)
    return [seen for seen in public if "hand" in seen.actions]


def is_paused(table):
    """A paused table counts down to its closing, a day later, and not to the end of a turn."""
    (moment,) = re.findall(r"<t:(\d+):R>", table.text)
    return int(moment) > time.time() + 12 * 60 * MINUTE


async def play(discord, party, minutes):
    """No minute goes by without a move, or without the table's showing it."""
    for _ in range(minutes):
        moves, shown = len(party.acknowledged), party.table.changed_at
        await discord.let_pass(MINUTE)
        assert len(party.acknowledged) > moves, party.table.text
        assert party.table.changed_at > shown, party.table.text


async def test_a_match_outlasts_its_tokens_a_restart_and_a_long_silence(tmp_path):
    async with StandIn(limits=LIFTED) as discord:
        world, pace = discord.world, 20
        world.allow_user_install()
        stock_emojis(discord)
        party = Party(
            discord, channel=world.add_group_dm(), pace=lambda: pace, reaction=0, options={"rounds": 4}
        )
        async with BotProcess(discord, tmp_path, QUICK, same_clock=True) as bot:

            def timeouts():
                return audit(bot.database, [party], in_use=True).timeouts

            party.begin()
            await bot.until(lambda: tables_of(party))
            first = party.table

            # Only hands are pressed, so nothing renews the table's own token.
            await play(discord, party, minutes=16)
            assert tables_of(party) == [party.table] != [first]

            # A restart loses every token, and nobody is timed out while the table cannot be shown.
            party.stop()
            await discord.let_pass(10)
            assert await bot.stop() == 0
            await bot.start()
            await bot.until(lambda: discord.gateway.serves(0))
            await discord.let_pass(10 * MINUTE)
            party.carry_on()
            pace = 40  # Slow enough to be mentioned.
            await play(discord, party, minutes=16)
            assert timeouts() == 0

            # In a silence turns run out as they do anywhere, until the table pauses and its tokens die.
            party.stop()
            await discord.let_pass(16 * MINUTE)
            assert is_paused(party.table)
            missed, requests = timeouts(), world.tally.requests.total()
            await discord.let_pass(20 * MINUTE)
            assert (timeouts(), world.tally.requests.total()) == (missed, requests)

            party.carry_on()
            pace = 20
            await play(discord, party, minutes=9)
            pace = 0
            world.clock.put_forward(20)
            await bot.until(lambda: party.matches)
            assert await bot.stop() == 0

        found = audit(bot.database, [party])
        assert (found.lost, found.miscounted, found.timeouts) == (0, 0, missed)
        assert found.rounds >= 4
        assert any(
            "rematch" in seen.actions for seen in party.channel.messages.values() if seen.viewer is None
        )
        assert party.channel.requests == 0
        # No 40094 and no dead token. An edit and a delete of one message can cross.
        assert world.tally.errors.keys() <= {UNKNOWN_MESSAGE}
        assert not world.tally.unanswered
        assert not re.search("ERROR|Traceback", bot.log), bot.log
        assert_no_secrets(discord, bot.log)
