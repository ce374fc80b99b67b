"""`python -m tests.bot.db.stored.make_posted FILE` dumps a server in which each kind of notice is out.

It is run on a release's own code, once. Comments at the top of the dump say which id is which channel.
"""

import asyncio
import sqlite3
import sys
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.club import open_club
from tests.cogs.delivery.test_reminders import HOUR, slow_table, switch
from tests.cogs.tournament.hall import Hall, said


async def play(database):
    async with open_club(database) as club:
        club.rng.dealt = 9
        rooms = {name: club.elsewhere(club.guild.create_text_channel(name)) for name in ("weekly", "won")}
        ann, *_ = await slow_table(club)
        await switch(ann)
        await club.wait(19 * HOUR)

        won = Hall(rooms["won"])
        await won.begin("Dee", "Eve", "Fay", format="knockout")
        (table,) = won.tables
        await won.play_until(await won.sit(table), lambda: said(won.club, "wins **Cup**"))

        weekly = Hall(rooms["weekly"])
        role = await weekly.choose_role("ping_role", mentionable=True)
        await weekly.post()
        await weekly.organiser.press_id("plan_ping:2")
        await club.member("Manager", manage_guild=True).press_id(
            "pick_setting:daily_channel", str(club.channel.id)
        )
        # The tournament that was won looks as if a kill had come before it was put away.
        club.query("UPDATE tournaments SET announced = 0")
        places = {"server": club.guild, "cards": club.channel, "role": role, "won/table": table.channel}
        places |= {name: room.channel for name, room in rooms.items()}
        return {name: place.id for name, place in places.items()}, club.env.now()


def main():
    with TemporaryDirectory() as folder:
        database = Path(folder) / "president.db"
        places, now = asyncio.run(play(database))
        with closing(sqlite3.connect(database)) as played:
            (version,) = played.execute("PRAGMA user_version").fetchone()
            lines = [*played.iterdump(), f"PRAGMA user_version = {version};"]
    with Path(sys.argv[1]).open("x", encoding="utf-8") as dump:
        dump.write(f"-- Made at {now.isoformat()}\n")
        dump.writelines(f"-- {name}: {place}\n" for name, place in places.items())
        dump.writelines(f"{line}\n" for line in lines)


if __name__ == "__main__":
    main()
