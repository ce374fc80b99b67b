"""The real director, tables and database, on a clock that a test moves and with no Discord."""

import asyncio
import time
from itertools import count
from random import Random

import pytest

from bot.moderation.acts import Act, Kind, State
from bot.refusals import Refusal
from bot.runtime.scheduler import Scheduler
from bot.runtime.timers import BackgroundTasks
from bot.runtime.workers import SearchPool
from bot.store import Store
from bot.tables import rounds, seats, turns
from bot.tables.registry import TableRegistry
from bot.tables.states import Phase, Source
from bot.tables.store import Place
from bot.tournaments.bracket import Format
from bot.tournaments.director import Director
from bot.tournaments.tournament import Plan
from engine.options import PRESETS
from engine.players import Level
from engine.players.levels import choose_at_once
from engine.views import seat_view

GUILD, CHANNEL = 1, 2


def played_round(table):
    """Everyone who is present makes their own moves, to the end of the round."""
    table = rounds.deal(table, Random(table.id)) if table.phase is Phase.BETWEEN else table
    for player in table.present:
        table = seats.attend(table, player.person.id)
    while table.phase is Phase.PLAYING:
        seat = table.round.position.to_act()[0]
        source = Source.PLAYER if table.at_seat(seat).is_present else Source.COMPUTER
        table = turns.make_move(table, seat, choose_at_once(Level.EASY, seat_view(table.round, seat)), source)
    return table


class Service:
    def __init__(self, path):
        self.path = path
        self.elapsed = 0
        self.trouble = None
        self.announced = []
        self._threads = count(100)

    def now(self):
        return 1_800_000_000 + self.elapsed

    async def make(self, tournament, number):
        if self.trouble:
            raise Refusal(self.trouble)
        return Place(GUILD, next(self._threads), CHANNEL)

    async def announce(self, tournament, number, dealing):
        self.announced.append((tournament.stage, number, dealing))

    async def start(self, serves=lambda guild_id: True):
        self.store, self.background = Store(self.path), BackgroundTasks()
        await self.store.database.open()
        self.scheduler = Scheduler(self.background, self.now)
        self.registry = TableRegistry(
            self.store.database,
            self.scheduler,
            rng=Random(1),
            computer_delay=0,
            search_pool=SearchPool(0),
            reachable=lambda guild_id: True,
            tables_per_server=1,
        )
        self.director = Director(self.store.database, self.registry, self.scheduler)
        self.director.places = self
        self.registry.subscribe(self.director)
        await self.registry.restore(serves)
        await self.director.restore(serves)

    async def kill(self):
        await self.background.close(0)
        await self.store.database.close()
        self.scheduler.stop()

    async def restart(self, down_for=0):
        await self.kill()
        self.elapsed += down_for
        await self.start()
        await self.settle()

    async def settle(self):
        quiet = 0
        while quiet < 4:
            tasks = asyncio.all_tasks() - {asyncio.current_task()}
            quiet = 0 if tasks else quiet + 1
            await (asyncio.wait(tasks) if tasks else asyncio.sleep(0))

    async def wait(self, seconds, step=None):
        for _ in range(round(seconds / (step or seconds))):
            self.elapsed += step or seconds
            await self.settle()

    async def person(self, user_id):
        return await self.store.people.meet(GUILD, user_id, f"Player {user_id}")

    async def open(self, people, format_=Format.NIGHT, **planned):
        """User and person ids both run from 1."""
        people = [await self.person(user_id) for user_id in range(1, people + 1)]
        plan = Plan(GUILD, CHANNEL, 1, "Friday", format_, "president", "", PRESETS["president"], **planned)
        self.id = (await self.director.create(plan)).id
        for person in people:
            await self.do("sign_up", person)

    async def begun(self, *arguments, **planned):
        await self.open(*arguments, **planned)
        await self.do("begin")

    async def do(self, action, *arguments):
        await getattr(self.director, action)(GUILD, self.id, *arguments)
        await self.settle()

    async def disqualify(self, person_id):
        act = Act(GUILD, Kind.DISQUALIFY, None, 0, "", person_id, tournament_id=self.id)
        act_id = await self.store.moderation.record(act, person_id)
        await self.director.follow_log(GUILD)
        await self.settle()
        return act_id, act

    async def reinstate(self, act_id, act):
        await self.store.moderation.undo(act_id, act._replace(state=State.UNDO))
        await self.director.follow_log(GUILD)
        await self.settle()

    @property
    def view(self):
        return self.director.view(self.id)

    def table(self, number):
        return self.registry.get(self.view.tables[number].table_id)

    async def play(self, *tables, settle=True):
        for live in tables or list(self.registry):
            while live.table.phase is not Phase.CLOSED:
                await live.act(played_round)
        if settle:
            await self.settle()

    async def play_to_the_end(self):
        while not self.view.over:
            await self.play()
            await self.wait(61)


@pytest.fixture
async def service(tmp_path, monkeypatch, caplog):
    service = Service(tmp_path / "president.db")
    # Both clocks move together, or the scheduler would conclude that the host has slept.
    monkeypatch.setattr(time, "monotonic", lambda real=time.monotonic: real() + service.elapsed)
    await service.start()
    yield service
    await service.kill()
    assert not [record for record in caplog.get_records("call") if record.levelname == "ERROR"]
