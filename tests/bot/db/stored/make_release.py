"""`python -m tests.bot.db.stored.make_release FILE` plays a busy server and dumps its database.

It is run on a release's own code, once. Comments at the top of the dump say which id is which channel.
"""

import asyncio
import sqlite3
import sys
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.club import Member, open_club

NAMES = ("Ann", "Ben", "Cy", "Dee", "Boss")


async def leave(member):
    await member.slash("leave")
    await member.press("Leave")


async def steps(club, members, count):
    for _ in range(count):
        await club.step(members)


async def play(database):
    async with open_club(database) as club:
        actors = {name: club.member(name).actor for name in ("Ann", "Ben", "Cy", "Dee", "Eve")}
        places = {"server": club.guild.id, "cards": club.channel.id}

        def room(name, *names, channel=None):
            there = club.elsewhere(channel or club.guild.create_text_channel(name))
            places[name] = there.channel.id
            return there, [Member(there, actors[name]) for name in names]

        await past(club, [Member(club, actor) for actor in actors.values()])

        abroad = club.elsewhere()
        places |= {"other-server": abroad.guild.id, "abroad": abroad.channel.id}
        visitors = [abroad.member(name, actors[name].user) for name in ("Ann", "Ben")]
        await abroad.play_match(await abroad.dealt(*visitors, computers=1, rounds=1, rules="daifugo"))

        there, members = room("paused", "Dee")
        await steps(there, await there.dealt(*members, computers=2, rounds=1), 2)
        await club.wait(300)

        there, (ben, ann, cy) = room("away", "Ben", "Ann", "Cy")
        await there.dealt(ben, ann, cy, hands=["", "", ""], rounds=1)
        await club.wait(60)
        await ann.press("Pass")
        await cy.press("Pass")
        await club.wait(60)

        there, members = room("decree", "Cy", "Ann", "Ben")
        await there.dealt(*members, rounds=2)
        await there.play_until(members, lambda: any("Decree" in member.hand.labels for member in members))
        (president,) = (member for member in members if "Decree" in member.hand.labels)
        await president.press("Decree")
        await president.pick("Ready decrees", "One-eyed jacks beat all")
        await president.press("Proclamation")
        await president.submit(text="No pointing")
        await president.press("Done")
        await there.play_round(members)
        await club.wait(15)
        await steps(there, members, 3)

        there, members = room("lobby", "Ann", "Ben")
        await there.lobby(*members, computers=1, rounds=1, rules="Friday")

        there, members = room("playing", "Ann", "Ben", "Cy", "Dee")
        await steps(there, await there.dealt(*members, rounds=1, rules="daifugo"), 6)

        there, members = room("between", "Ben", "Cy", "Dee")
        await there.play_round(await there.dealt(*members, rounds=2, rules="tycoon"))

        there, members = room("vacated", "Cy", "Ann", "Ben")
        await steps(there, await there.dealt(*members, rounds=1), 3)
        await leave(members[2])

        there, (*members, dee) = room("newcomer", "Ann", "Ben", "Dee")
        await steps(there, await there.dealt(*members, computers=1, rounds=2), 3)
        await dee.press_table("Join")

        there, members = room("slow", "Dee", "Ann", "Cy")
        await there.lobby(*members, rounds=1)
        await members[0].press_table("Rules")
        paces = {option["value"]: option["label"] for option in members[0].hand.menus["Pace"]["options"]}
        await members[0].pick("Pace", paces["86400"])
        await members[0].press_table("Deal")
        await steps(there, members, 2)

        await Member(club, actors["Ben"]).slash("start", thread=True, computers=1, rounds=1)
        there, members = room("thread", "Ben", "Cy", channel=club.channel.threads[0])
        await members[1].press_table("Join")
        await members[0].press_table("Deal")
        await steps(there, members, 2)
        return places


async def past(club, members):
    """Settings, closed matches, an ended season and someone forgotten."""
    ann, ben, cy, dee, eve = members
    boss = club.member("Boss", manage_guild=True)
    await boss.slash("decrees")
    await boss.press("Edit")
    for name, rules in [
        ("Friday", b'{"preset": "daifugo", "options": {"jack_back": true}}'),
        ("Jokers", b'{"options": {"jokers": 2}}'),
    ]:
        await boss.press("Import")
        await boss.submit(file=("rules.json", rules), text=name)
    await dee.slash("settings")
    await dee.press_beside("Text cards")

    await club.play_match(await club.dealt(ann, ben, eve, rounds=2))

    await steps(club, await club.dealt(ann, ben, cy, rounds=1), 3)
    await leave(cy)
    await club.play_match([ann, ben])

    await boss.slash("server")
    await boss.press("End season 1…")
    await boss.press("End the season")

    await steps(club, await club.dealt(ben, cy, dee, eve, rounds=1), 4)
    await ben.slash("rules")
    await ben.press("Host controls")
    await ben.pick("Remove a player", "Dee")
    await ben.slash("hand")
    await club.play_match([ben, cy, eve])

    await eve.slash("privacy")
    await eve.press("Forget me")
    await eve.press("Yes, forget me")


def main():
    with TemporaryDirectory() as folder:
        database = Path(folder) / "president.db"
        places = asyncio.run(play(database))
        with closing(sqlite3.connect(database)) as played:
            (version,) = played.execute("PRAGMA user_version").fetchone()
            lines = [*played.iterdump(), f"PRAGMA user_version = {version};"]
    with Path(sys.argv[1]).open("x", encoding="utf-8") as dump:
        dump.writelines(f"-- {name}: {place}\n" for name, place in places.items())
        dump.writelines(f"{line}\n" for line in lines)


if __name__ == "__main__":
    main()
