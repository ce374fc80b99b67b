"""A tournament on SimCord, with its organiser, its entrants and its threads, seen as they see them."""

import discord

from bot.tables.states import Phase
from bot.tournaments.bracket import Status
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
        return next(seen for seen in reversed(self.club.public) if seen.drawn_by("live_screen"))

    @property
    def entrants(self):
        """How many the live message shows as signed up."""
        return sum(entrant.status is Status.IN for entrant in self.live.view.standings)

    @property
    def podium(self):
        return [entrant.name for entrant in self.live.view.podium]

    @property
    def ready(self):
        """How many the live message shows as ready."""
        return sum(bool(seat.ready_until) for table in self.live.view.tables for seat in table.seats)

    def thread(self, channel):
        return self._threads.setdefault(channel.id, self.club.elsewhere(channel))

    @property
    def tables(self):
        """The places of the tables that the live message shows."""
        threads = {thread.id: thread for thread in self.club.channel.threads}
        shown = (table.channel_id for table in self.live.view.tables if table.channel_id)
        return [self.thread(threads.get(channel_id, self.club.channel)) for channel_id in shown]

    def called(self, table):
        """Those whom a table's latest call mentions, as they are in its thread."""
        called = posts(table, "call_screen")[-1].mentioned
        return [Member(table, member.actor) for member in self.members.values() if member.id in called]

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
        await member.press("sign_up", self.live)
        return member

    async def begin(self, *names, **options):
        members = await self.post(*names, **options)
        await self.press_begin()
        return members

    async def press_begin(self):
        if (await self.organiser.press("begin", self.live)).offers("begin_now"):
            await self.organiser.press("begin_now")

    async def organise(self, *actions):
        seen = await self.organiser.press(
            "organise" if self.live.offers("organise") else "tournament_plan", self.live
        )
        for action in actions:
            seen = await self.organiser.press(action)
        return seen

    async def disqualify(self, name):
        """Disqualify an entrant, or reinstate one who is disqualified."""
        if (await self.organise()).offers("organise"):
            await self.organiser.press("organise")
        await self.organiser.pick("pick_entrant", self.members[name].actor)
        await self.organiser.press("disqualify")
        return await self.organiser.submit(text="because")

    async def sit(self, table, absent=()):
        players = [member for member in self.called(table) if member.name not in absent]
        for player in players:
            await player.press("hand", table.table)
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
        await self.organise("ask_to_end_stage", "end_stage")
        await self.organiser.submit(text="because")

    async def standings(self):
        """The first page's names and points."""
        seen = await self.organiser.press("standings", self.live)
        shown = [entrant for entrant in seen.view.standings if seen.shows(entrant.name)]
        assert seen.shows(*(entrant.name for entrant in shown))
        return [(entrant.name, entrant.points) for entrant in shown]


async def final_of_three(club, **permissions):
    """A knockout of one table, with its players. The first of them, Mo, has these permissions."""
    hall = Hall(club)
    hall.members["Mo"] = club.member("Mo", **permissions)
    await hall.begin("Mo", "Ann", "Ben", format="knockout")
    (table,) = hall.tables
    return hall, table, await hall.sit(table)


async def rounds_in_order(table, order, count):
    """Play rounds that end in this order, and wait for the deal after each."""
    for _ in range(count):
        await table.finish_in_order(*order)
        await table.wait(15)


def champion(club, tournament=1):
    """The name of whoever holds a tournament's trophy, or None."""
    sql = "SELECT name FROM entrants JOIN people ON id = person_id WHERE tournament_id = ? AND trophy = 0"
    return next((name for (name,) in club.query(sql, tournament)), None)


def finishing_order(table):
    """As the result of a table's last round shows it, computers included."""
    result = [seen for seen in table.tables if seen.phase is Phase.BETWEEN or seen.drawn_by("past_screen")][
        -1
    ]
    return result.finishing_order


def posts(place, function):
    """The public messages that the function of this name drew."""
    return [seen for seen in place.public if seen.drawn_by(function)]


def podiums(table):
    return posts(table, "closing_screen")


def points_posts(table):
    """The posts of the points that a table's players earned."""
    return posts(table, "table_result_screen")


def said(table, words):
    return [seen for seen in table.public if words in seen]
