"""This tour takes the screenshots of Activity, its downloads and the weekly post, for `tools.screenshots`."""

import json
from random import Random

from bot.boards.results import FinishedRound, Placing
from bot.servers.calendar import week_at
from bot.store import Store
from bot.tables.store import Place, Save
from tools.daily_tour import post_here
from tools.studio import NAMES, Studio

_HOUR, _DAY = 60 * 60, 24 * 60 * 60
_STATE = json.dumps({"preset": "daifugo", "rules_name": ""})


async def _store_match(store: Store, place: Place, people: list[int], at: float, rng: Random) -> None:
    table_id, totals = await store.matches.create(place, 1, _STATE, at), dict.fromkeys(people, 0)
    for number in range(1, 6):
        placings = []
        for finish, person in enumerate(rng.sample(people, 4)):
            seat, points = people.index(person), 3 - finish
            totals[person] += points
            placings.append(Placing(seat, seat, person, None, 0, finish, points, totals[person], False))
        finished = FinishedRound(number, "daifugo", {}, tuple(placings))
        winner = max(totals, key=totals.__getitem__)
        await store.matches.save(
            Save(table_id, place.guild_id, 1, _STATE, at + 300 * number, finished, number == 5, winner)
        )


async def _store_two_months(studio: Studio) -> None:
    """Store the matches and daily deals of a server that is growing, since playing them would take hours."""
    store, rng = studio.services.store, Random(1)
    assert studio.demo.channel.guild
    guild_id, now = studio.demo.channel.guild.id, studio.demo.env.now().timestamp()
    members = zip(studio.demo.humans, NAMES, strict=False)
    people = [(await store.people.meet(guild_id, human.id, name, name)).id for human, name in members]
    first = week_at(now, "").plus(-7)
    for day, midnight in enumerate(range(first.begins_at, int(now) - _DAY, _DAY)):
        regulars = people[: 4 + day // 9]
        for _ in range(rng.randrange(2 + day // 20)):
            at = midnight + _HOUR * rng.choice((12, 17, 19, 20, 20, 21))
            await _store_match(
                store, Place(guild_id, studio.demo.channel.id), rng.sample(regulars, 4), at, rng
            )
        for person in rng.sample(regulars, rng.randrange(4)):
            sql = "INSERT INTO daily_entries VALUES (?, ?, ?, '[]', ?, ?, 1)"
            await store.database.write(sql, person, guild_id, first.monday + day, rng.randrange(10), midnight)


async def tour_of_activity(studio: Studio) -> None:
    await studio.shoot("activity-server", await studio.slash("server"))
    await studio.shoot("activity-empty", await studio.press("Activity", studio.hand))
    await _store_two_months(studio)
    await studio.shoot("activity", await studio.press("Activity", await studio.slash("server")))
    await post_here(studio)
    await studio.wait(_DAY / 2)
    await studio.shoot("activity-weekly-post", studio.table)
    await studio.press("Activity", await studio.slash("server"))
    await studio.shoot("activity-download", await studio.press("Download", studio.hand))
    await studio.shoot("activity-file", await studio.press("Results", studio.hand))
    await studio.press("Seasons", await studio.slash("server"))
    await studio.press("End the season", await studio.press("End season 1…", studio.hand))
    await studio.press("Activity", await studio.slash("server"))
    await studio.shoot("activity-download-by-season", await studio.press("Download", studio.hand))
