"""`python -m tests.bot.db.stored.make` adds a dump of the current format. Dumps are never made again."""

import asyncio
import sqlite3
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from bot.db.database import migrations
from tests.club import open_club

NAMES = ("Ann", "Ben", "Cy")


async def play(database):
    async with open_club(database) as club:
        await club.house(jokers=1)
        members = await club.dealt(*NAMES, rounds=1)
        await club.play_match(members)

        await club.dealt(*members, rounds=2)
        await club.play_until(members, lambda: any("Decree" in member.hand.labels for member in members))
        (president,) = (member for member in members if "Decree" in member.hand.labels)
        await president.press("Decree")
        await president.pick("Ready decrees", "One-eyed jacks beat all")
        await president.press("Proclamation")
        await president.submit(text="No pointing")
        await president.press("Done")
        await club.play_round(members)
        await club.wait(15)
        for member in members:
            await member.slash("hand")
        for _ in range(12):
            await club.step(members)


def main():
    version = len(migrations())
    with TemporaryDirectory() as folder:
        database = Path(folder) / "president.db"
        asyncio.run(play(database))
        with closing(sqlite3.connect(database)) as played:
            lines = [*played.iterdump(), f"PRAGMA user_version = {version};"]
    with Path(__file__).with_name(f"format-{version}.sql").open("x", encoding="utf-8") as dump:
        dump.writelines(f"{line}\n" for line in lines)


if __name__ == "__main__":
    main()
