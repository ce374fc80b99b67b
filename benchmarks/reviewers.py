"""This module gives the load benchmark people who each finished a round, and all press **Review** at once."""

import time
from dataclasses import replace
from pathlib import Path

from bot.servers.settings import ServerSettings
from bot.store import Store
from bot.tables import lobby, saving, turns
from bot.tables.states import Phase, Source
from bot.tables.store import Place
from bot.text import rule_sets
from cogs.core import shared_ids
from engine.players import Level, easy
from engine.rules import lasting
from engine.views import seat_view
from tests.standin import StandIn, payloads
from tests.standin.world import Message


class Reviewer:
    """A reviewer played their round as `easy` does, whose many mistakes make for a long review."""

    def __init__(self, discord: StandIn) -> None:
        self.answered_in: float | None = None
        self.reviewed_in: float | None = None
        self._discord = discord
        self._id, self._channel = discord.world.new_id(), discord.world.add_channel()
        self._channel.on_change = self._see
        self._match_id, self._asked_at = 0, 0.0

    async def play(self, store: Store, rules: str) -> None:
        place = Place(self._channel.guild_id, self._channel.id)
        person = await store.people.meet(place.guild_id, self._id, "Ada")
        setup = rule_sets.setup_for(ServerSettings(), rules)
        setup = replace(setup, options=setup.options.changed(lasting(1, 0)), computers=(Level.EASY,) * 3)
        dealt = lobby.seated_table(place.guild_id, place.channel_id, [person], setup, self._discord.rng)
        self._match_id = await store.matches.create(place, saving.VERSION, saving.dump(dealt), time.time())
        table = dealt = replace(dealt, id=self._match_id)
        while table.phase is Phase.PLAYING:
            round_ = turns.running(table)
            seat = round_.position.to_act()[0]
            source = Source.PLAYER if table.at_seat(seat).person else Source.COMPUTER
            table = turns.make_move(table, seat, easy.choose(seat_view(round_, seat)), source)
        await store.matches.save(saving.save_of(dealt, table, time.time()))
        await store.matches.mark_announced(table.id)

    def ask(self) -> None:
        world, press = self._discord.world, {"custom_id": shared_ids.review(self._match_id, 1)}
        podium = world.create(self._channel, {"components": [{"type": 17, "components": []}]})
        self._asked_at = time.monotonic()
        world.interact(self._channel, payloads.user(self._id, "Ada"), press | {"component_type": 2}, podium)

    def _see(self, message: Message) -> None:
        if message.viewer == self._id:
            took = time.monotonic() - self._asked_at
            self.answered_in = self.answered_in or took
            if "Your place" in message.text:
                self.reviewed_in = took


async def seed_reviewers(discord: StandIn, database: Path, count: int, rules: str) -> list[Reviewer]:
    reviewers, store = [Reviewer(discord) for _ in range(count)], Store(database)
    await store.database.open()
    try:
        for reviewer in reviewers:
            await reviewer.play(store, rules)
    finally:
        await store.database.close()
    return reviewers
