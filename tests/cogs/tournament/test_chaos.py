"""Seeded tournaments in which organisers and moderators play and use their powers, and permissions change."""

from random import Random

import discord
import pytest
from simcord.backend import serializers
from simcord.backend.models import Overwrite

from tests.club import Member, open_club
from tests.cogs.boards.test_boards import assert_rebuild_changes_nothing
from tests.cogs.principles import Principles
from tests.cogs.tournament.hall import Hall

STEPS = 45
NAME = "Secret Cup"


class Night:
    def __init__(self, club, rng, format_):
        self.club, self.rng, self.format = club, rng, format_
        self.hall = Hall(club)
        self.boss = club.member("Boss", manage_guild=True)
        self.mod = club.member("Mod", manage_messages=True)
        self.org = club.member("Org", manage_events=True)
        self.ump = club.member("Ump", manage_guild=True)
        self.players = [self.boss, self.mod, self.org, *map(club.member, ("Ann", "Ben", "Cy"))]
        self.outsider = Member(
            club.elsewhere(club.guild.create_text_channel("lounge")), club.member("Out").actor
        )
        self.id, self.shut_out, self.principles = 0, False, None

    async def prepare(self):
        role = await self.hall.choose_role("champion_role")
        self.principles = Principles(self.club, role)

    def set_permissions(self):
        self.club.shut_out() if self.shut_out else self.club.let_in()
        backend, hidden = self.club.env.backend, discord.Permissions(view_channel=True).value
        channel = backend.channels[self.club.channel.id]
        channel.overwrites.append(Overwrite(self.outsider.id, 1, deny=hidden))
        backend.emit("CHANNEL_UPDATE", serializers.channel_payload(backend, channel))

    def at_home(self, member):
        """The member in another channel, where they can press whatever is denied in the tournament's."""
        return Member(self.outsider.club, member.actor)

    @property
    def view(self):
        return self.club.env.bot.services.director.view(self.id)

    def open_tables(self):
        """Each is its id, its place and its players."""
        threads = {channel.id: channel for channel in (self.club.channel, *self.club.channel.threads)}
        for live in self.club.env.bot.services.registry:
            place = self.hall.thread(threads[live.table.channel_id])
            seated = [Member(place, m.actor) for m in self.players if live.table.person_id(m.id)]
            yield live.table.id, place, seated

    async def begin(self):
        self.shut_out = False
        self.set_permissions()
        await self.ump.slash("tournament", name=NAME, format=self.format)
        ((self.id,),) = self.club.query("SELECT max(id) FROM tournaments")
        for member in self.players:
            await self.at_home(member).press_id(f"sign_up:{self.id}")
        await self.at_home(self.ump).press_id(f"begin:{self.id}")
        if not self.view.stage:  # Too many are barred.
            await self.undo()
            await self.at_home(self.ump).press_id(f"cancel_tournament:{self.id}")

    async def play(self):
        for table_id, _place, seated in list(self.open_tables()):
            awake = [member for member in seated if self.rng.random() < 0.9]
            for member in awake:
                await member.press_id(f"hand:{table_id}")
            for _ in range(self.rng.choice([3, 12])):
                for member in awake:
                    if await member.play_simply():
                        break

    async def use_a_power(self):
        rng, club, view = self.rng, self.club, self.view
        victim, tables = rng.choice(self.players), list(self.open_tables())
        organiser = self.at_home(rng.choice([self.org, self.boss, self.ump, self.ump]))
        moderator = rng.choice([self.mod, self.boss, self.ump, self.ump])
        tournament = rng.choice([self.id, self.id, rng.randint(1, self.id)])
        power = rng.choice(
            ["disqualify", "reinstate", "replay", "end", "end", "stop", "remove", "bar", "void", "void"]
        )
        if power in ("disqualify", "reinstate"):
            for (person,) in club.query("SELECT id FROM people WHERE user_id = ?", victim.id):
                await organiser.press_id(f"disqualify:{tournament}:{person}:{int(power == 'disqualify')}")
        elif power == "replay":
            table = rng.choice(view.tables)
            await organiser.press_id(f"replay_table:{self.id}:{view.stage}:{table.number}:{table.replays}")
        elif power == "end":
            await organiser.press_id(f"end_stage:{self.id}:{view.stage}")
        elif power == "bar":
            await self.at_home(moderator).press_id(
                f"moderate:bar:{victim.id}:0:{rng.choice([0, 100])}", typed="why"
            )
        elif power == "void":
            ((latest,),) = club.query("SELECT coalesce(max(id), 1) FROM matches")
            await self.at_home(moderator).press_id(f"moderate:void:0:{rng.randint(1, latest)}:0", typed="why")
        elif tables:
            table_id, place, _seated = rng.choice(tables)
            pressed = (
                f"overrule:{table_id}" if power == "stop" else f"remove_at_once:{table_id}:{rng.randrange(3)}"
            )
            await Member(place, moderator.actor).press_id(pressed)

    async def undo(self):
        for (act,) in self.club.query(
            "SELECT id FROM acts WHERE state = 'in force' ORDER BY id DESC LIMIT 2"
        ):
            await self.at_home(self.ump).press_id(f"undo_act:{act}", typed="why")

    async def pry(self):
        answers = [await self.outsider.slash("tournament"), await self.outsider.slash("history")]
        presses = ("sign_up:{}", "my_table:{}", "standings:{}:0", "rulings:0:{}:0")
        answers += [await self.outsider.press_id(pressed.format(self.id)) for pressed in presses]
        assert not any(NAME in answer or "Ann" in answer for answer in answers)

    async def step(self):
        rng, club, roll = self.rng, self.club, self.rng.random()
        if self.view is None or self.view.over:
            await self.begin()
        elif (self.shut_out and roll < 0.4) or roll < 0.06:
            self.shut_out = not self.shut_out
            self.set_permissions()
        elif roll < 0.45:
            await self.play()
        elif roll < 0.75:
            await self.use_a_power()
        elif roll < 0.81:
            await self.undo()
        elif roll < 0.84:
            await self.pry()
        elif roll < 0.88:
            await club.restart()
        else:
            await self.at_home(self.ump).press_id(f"pause_tournament:{self.id}:0")
            await club.wait(rng.choice([31, 61, 200]))
        await club.wait(rng.choice([1, 16]))


@pytest.mark.parametrize(("seed", "format_"), [(1, "knockout"), (2, "night"), (3, "knockout")])
async def test_the_three_principles_hold_after_every_step(tmp_path, caplog, seed, format_):
    async with open_club(tmp_path / "a.db", seed=seed, workers=0) as club:
        club.rng.dealt = 9
        night = Night(club, Random(seed), format_)
        await night.prepare()
        for step in range(10 * STEPS):
            # A night in which nobody has been crowned goes on, so that no seed needs to be lucky.
            if step >= STEPS and night.principles.champions:
                break
            was_shut_out = night.shut_out
            await night.step()
            night.principles.check(denied=was_shut_out and night.shut_out)
        await night.pry()
        assert night.principles.champions
        assert club.query("SELECT count(DISTINCT kind) FROM acts")[0][0] >= 3
        await assert_rebuild_changes_nothing(club)
        assert not [record for record in caplog.records if record.levelname == "ERROR"]
