"""Practice tables on cards that a test chooses."""

from bot.servers.settings import DecreeRights
from bot.tables import lobby
from bot.tables.practice import Given
from bot.tables.states import Policy
from bot.tables.store import Place
from engine.players import Level
from engine.records import Record

HANDS = ["3S 9S KS", "4S 5H 6H", "7S 8H 10H"]


def round_of(hands=HANDS, preset="president", **record):
    """The first seat leads."""
    return Record(preset=preset, hands=hands, **{"leader": 0, **record}).round()


def services(club):
    return club.env.bot.services


async def open_given(member, *rounds, seat=0, policy=Policy.RETRY, **given):
    """Open a table on these rounds, and show it."""
    club, rounds = member.club, rounds or (round_of(),)
    person = await services(club).store.people.meet(club.guild.id, member.id, member.name)
    options = rounds[0].deal.options
    setup = lobby.Setup("president", "", options, 60, DecreeRights(), (Level.EASY,), policy=policy)
    live = await services(club).registry.practice.open(
        Place(club.guild.id, club.channel.id), person, setup, Given(rounds, seat, **given)
    )
    await member.press_id(f"hand:{live.table.id}")
    return live.table.id


async def play_to(member, action):
    await member.club.play_until([member], lambda: member.hand.offers(action))
    return member.hand
