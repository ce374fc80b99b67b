"""A tournament on SimCord, with its organiser, its entrants and its threads, seen as they see them."""

import re

import discord

from tests.club import Member


class Hall:
    def __init__(self, club):
        self.club = club
        self.organiser = club.member("Olga", manage_events=True)
        self.members = {}
        self._threads = {}

    @property
    def live(self):
        """The tournament's live message."""
        return next(
            seen for seen in reversed(self.club.public) if "### " in seen and "Tournament" not in seen.labels
        )

    def thread(self, channel):
        return self._threads.setdefault(channel.id, self.club.elsewhere(channel))

    @property
    def tables(self):
        """The threads that the live message links to."""
        threads = {thread.id: thread for thread in self.club.channel.threads}
        linked = re.findall(r"discord.com/channels/\d+/(\d+)", self.live.text)
        return [self.thread(threads.get(int(channel_id), self.club.channel)) for channel_id in linked]

    def called(self, table):
        """Those whom a table's latest call mentions, as they are in its thread."""
        call = [seen for seen in table.mentions if "Stage " in seen][-1]
        return [Member(table, m.actor) for m in self.members.values() if f"<@{m.id}>" in call]

    async def choose_role(self, field, **options):
        """Have a manager choose a new role in `/president server`."""
        role = self.club.guild.create_role(field, **options)
        await self.club.member("Boss", manage_guild=True).press_id(f"pick_setting:{field}", str(role.id))
        return role

    def member_with(self, name, role):
        return Member(self.club, self.club.guild.add_member(self.club.env.create_user(name), roles=[role]))

    async def take_from_bot(self, *permissions):
        backend, guild = self.club.env.backend, self.club.guild
        taken = discord.Permissions(**dict.fromkeys(permissions, True)).value
        for role in list(backend.get_guild(guild.id).roles.values()):
            backend.edit_role(guild.id, role.id, {"permissions": role.permissions & ~taken})
        await self.club.settle()

    def holds(self, name, role):
        return role.id in self.club.env.backend.get_member(self.club.guild.id, self.members[name].id).role_ids

    async def post(self, *names, **options):
        await self.organiser.slash("tournament", **{"name": "Cup", **options})
        return [await self.sign_up(name) for name in names]

    async def sign_up(self, name):
        member = self.members[name] = self.members.get(name) or self.club.member(name)
        await member.press("Sign up", self.live)
        return member

    async def begin(self, *names, **options):
        members = await self.post(*names, **options)
        await self.press_begin()
        return members

    async def press_begin(self):
        if "Begin now" in (await self.organiser.press("Begin", self.live)).labels:
            await self.organiser.press("Begin now")

    async def organise(self, *labels):
        seen = await self.organiser.press("Organise", self.live)
        for label in labels:
            seen = await self.organiser.press(label)
        return seen

    async def disqualify(self, name, label="Disqualify"):
        if "More" in (await self.organise()).labels:
            await self.organiser.press("More")
        await self.organiser.pick("Disqualify or reinstate", self.members[name].actor)
        await self.organiser.press(label)
        return await self.organiser.submit(text="because")

    async def sit(self, table, absent=()):
        players = [member for member in self.called(table) if member.name not in absent]
        for player in players:
            await player.press("My hand", table.table)
        return players

    async def play_until(self, players, done):
        """Whoever is not among them lets their time run out."""
        for _ in range(1000):
            if done():
                return
            for player in players:
                if await player.play_simply():
                    break
            else:
                await self.club.wait(30)
        raise AssertionError("the table did not get there")

    async def end_stage(self, absent=()):
        """Computers finish each table's round, for a fraction of what pressing it out costs."""
        for table in self.tables:
            await self.sit(table, absent)
        await self.organise("End the stage", "End the stage")
        await self.organiser.submit(text="because")

    async def standings(self):
        """The first page's names and points."""
        seen = await self.organiser.press("Standings", self.live)
        return [(name, int(points)) for points, name in re.findall(r"(\d+) pts? *` \W*(\w+)", seen.text)]


async def final_of_three(club, **permissions):
    """A knockout of one table, with its players. The first of them, Mo, has these permissions."""
    hall = Hall(club)
    hall.members["Mo"] = club.member("Mo", **permissions)
    await hall.begin("Mo", "Ann", "Ben", format="knockout")
    (table,) = hall.tables
    return hall, table, await hall.sit(table)


async def rounds_in_order(table, order, count):
    """Play rounds that end in this order. All but the next to go out pass whenever they may."""
    live = table.env.bot.services.registry.in_channel(table.channel.id)
    for _ in range(count):
        while live.table.phase.value == "playing":
            runner = next(member for member in order if "You are out" not in member.hand)
            member = next(member for member in order if "Your turn" in member.hand)
            hand, leading = member.hand, "Pass" not in member.hand.labels
            await member.press(hand.plays[0] if leading or (member is runner and hand.plays) else "Pass")
        await table.wait(15)


def champion(club, tournament=1):
    """The name of whoever holds a tournament's trophy, or None."""
    sql = "SELECT name FROM entrants JOIN people ON id = person_id WHERE tournament_id = ? AND trophy = 0"
    return next((name for (name,) in club.query(sql, tournament)), None)


def finishing_order(table):
    """As the result of a table's last round shows it, computers included."""
    result = [seen for seen in table.public if "· result" in seen][-1]
    return re.findall(r"pts? *` \W*(\w+)", result.text)


def said(table, words):
    return [seen for seen in table.public if words in seen]
