"""A tournament on SimCord, with its organiser, its entrants and its threads, seen as they see them."""

import re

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
            seen for seen in reversed(self.club.public) if "### " in seen and "Rematch" not in seen.labels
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

    async def post(self, *names, **options):
        await self.organiser.slash("tournament", **{"name": "Cup", **options})
        return [await self.sign_up(name) for name in names]

    async def sign_up(self, name):
        member = self.members[name] = self.members.get(name) or self.club.member(name)
        await member.press("Sign up", self.live)
        return member

    async def begin(self, *names, **options):
        members = await self.post(*names, **options)
        await self.organiser.press("Begin", self.live)
        return members

    async def organise(self, *labels):
        seen = await self.organiser.press("Organise", self.live)
        for label in labels:
            seen = await self.organiser.press(label)
        return seen

    async def disqualify(self, name, label="Disqualify"):
        await self.organise()
        await self.organiser.pick("Disqualify or reinstate", self.members[name].actor)
        return await self.organiser.press(label)

    async def sit(self, table, absent=()):
        players = [member for member in self.called(table) if member.name not in absent]
        for player in players:
            await player.press("My hand", table.table)
        return players

    async def play(self, table, absent=()):
        """To the match's end. Whoever is absent lets their time run out."""
        players = await self.sit(table, absent)
        while not has_ended(table):
            await self.step(players)

    async def step(self, players):
        for player in players:
            if await player.play_simply():
                return
        await self.club.wait(15)

    async def play_stage(self):
        for table in self.tables:
            await self.play(table)

    async def standings(self):
        """Each line of every page: a name and its points."""
        seen = await self.organiser.press("Standings", self.live)
        return [(name, int(points)) for points, name in re.findall(r"(\d+) pts? *` \W*(\w+)", seen.text)]


def has_ended(table):
    return "Tournament points" in table.public[-1] or "Tournament points" in table.public[-2]
