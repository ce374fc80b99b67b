"""Matches of the past, stored as the bot stores them, and a manager's way to Activity."""

import json

from bot.boards.results import FinishedRound, Placing
from bot.moderation.acts import Act, Kind
from bot.tables.store import Place, Save
from tests.cogs.daily.helpers import moment

STATE = json.dumps({"preset": "daifugo", "rules_name": ""})


async def person_id(club, member):
    return (await club.env.bot.services.store.people.meet(club.guild.id, member.id, member.name, "")).id


async def played(club, when, *order, rounds=1, place=None):
    """Store a match in which each round is finished in this order. Gives its id."""
    matches, at = club.env.bot.services.store.matches, moment(when)
    people = [await person_id(club, member) for member in order]
    match_id = await matches.create(place or Place(club.guild.id, club.channel.id), 1, STATE, at)
    for number in range(1, rounds + 1):
        placings = tuple(
            Placing(seat, seat, person, None, 0, seat, 1 - seat, (1 - seat) * number, False)
            for seat, person in enumerate(people)
        )
        finished = FinishedRound(number, "daifugo", {}, placings)
        await matches.save(Save(match_id, club.guild.id, 1, STATE, at, finished, number == rounds, people[0]))
    await matches.mark_announced(match_id)
    return match_id


async def void(club, boss, match_id):
    act = Act(club.guild.id, Kind.VOID, await person_id(club, boss), 0, "", match_id=match_id)
    await club.env.bot.services.store.moderation.record(act)


async def open_activity(boss):
    await boss.slash("server")
    return await boss.press("activity")
