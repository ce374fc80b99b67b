"""Playing the daily deal, on a short deck."""

import json
from datetime import date, datetime

from bot.daily.dealing import rules_for
from bot.daily.scores import DealtDay
from bot.servers.settings import ServerSettings
from engine.match import deal_cards
from engine.records import record_of
from engine.round import start
from tests.club import Deck
from tests.cogs.speakers import choose, tap

HOUR, DAY = 3600, 24 * 3600
NEVER = 1e9
"""A computer delay at which the expert does not get to its first move. Practice tables have no delay."""


async def settings_of(boss):
    await boss.slash("server")
    return await boss.press("daily_settings")


async def short_deck(club, **options):
    """Have the daily deal follow house rules with eight cards a hand. Gives the manager."""
    boss = await club.house("german", **options)
    await settings_of(boss)
    await choose(boss, "pick_setting:daily_rules", "house")
    return boss


async def tiny_day(club, guild_id=None):
    """Store today's deals, of three cards a hand, for a test that needs a day played and not dealt."""
    store, guild_id, deck = club.env.bot.services.store, guild_id or club.guild.id, Deck(1)
    turn = (await store.servers.settings(guild_id)).turn_of_day
    day = await store.daily_days.today(guild_id, turn, club.env.now().timestamp())
    preset, name, options = rules_for(ServerSettings(daily_rules="house"), day.number)
    deck.dealt = 12
    deals = tuple(record_of(start(deal_cards(options, 4, 3, (), deck))) for _ in range(3))
    await store.daily_days.secret(guild_id, day, "secret")
    await store.daily_days.add(DealtDay(guild_id, day, preset, name, deals))


async def set_zone(boss, typed):
    await settings_of(boss)
    await tap(boss, "time_zone")
    await tap(boss, "type_time_zone")
    return await boss.submit(text=typed)


async def begin(member):
    await member.slash("daily")
    return await member.press("daily_play")


async def play_on(member, until="daily_result", pick=0):
    """Make the same one of the plays on offer each time."""
    for _ in range(200):
        hand = member.hand
        if hand.offers(until):
            return hand
        await member.press(hand.plays[pick] if hand.plays else "pass" if hand.my_turn else "next_round")
    raise AssertionError(f"no {until!r} after {member.hand}")


async def finish(member, pick=0):
    await play_on(member, pick=pick)
    return await member.press("daily_result")


def rank(seen):
    """The rank that a result shows, and among how many."""
    return seen.given.result.standing.rank, seen.given.result.standing.among


def heading(seen):
    """The date and the game that an invitation, a result or a post is about."""
    given = seen.given
    shown = given.heading if hasattr(given, "heading") else (seen.view or given.result).heading
    return date.fromordinal(shown.day).isoformat(), shown.preset


async def play_day(member, pick=0):
    await begin(member)
    return await finish(member, pick)


def records(club, member):
    """The deals that a member has finished."""
    sql = """SELECT record FROM practice_rounds JOIN practice_tables USING (match_id)
             JOIN people ON id = person_id WHERE user_id = ? ORDER BY match_id, number"""
    return [json.loads(record) for (record,) in club.query(sql, member.id)]


def moment(written):
    return int(datetime.fromisoformat(written).timestamp())


async def come_back_at(club, written):
    """The bot is off until then."""
    club.env.backend.advance_clock(moment(written) - club.env.now().timestamp())
    await club.restart()


async def wait_until(club, written):
    await club.wait(moment(written) - club.env.now().timestamp())
