"""A tournament's simulated entrants, who go to whichever thread calls them, and its organiser."""

import asyncio
import re
import time

from tests.standin import payloads
from tests.standin.payloads import Json
from tests.standin.players import Human, Party
from tests.standin.server import StandIn
from tests.standin.world import Channel, Message


class ThreadParty(Party):
    """Whoever is mentioned in one thread. They play its match and open no other."""

    def __init__(self, discord: StandIn, thread: Channel, names: dict[int, str], think: float) -> None:
        super().__init__(discord, humans=0, pace=lambda: think, channel=thread)
        self.called_at: float | None = None
        self.calls = 0
        self.ended = False
        self.dealt_at: dict[int, float] = {}
        """When each first saw their hand."""
        self._names = names

    def begin(self) -> None:
        self.stop()

    def _see(self, message: Message) -> None:
        if message.viewer is None and "tournament_hand" in message.actions:
            self.calls += 1
            self.called_at = self.called_at or time.monotonic()
            called = map(int, re.findall(r"<@(\d+)>", message.text))
            self.humans = self.humans or [Human(user_id, self._names[user_id]) for user_id in called]
            self.carry_on()
        elif message.viewer is None and "standings" in message.actions:
            self.ended = True
            self.stop()
        else:
            if message.viewer and message.shows_play:
                self.dealt_at.setdefault(message.viewer, time.monotonic())
            super()._see(message)


class Entrants:
    def __init__(self, discord: StandIn, count: int, think: float) -> None:
        self.channel = discord.world.add_channel()
        self.names = {discord.world.new_id(): f"Player {number + 1}" for number in range(count)}
        self.parties: list[ThreadParty] = []
        self.channel.on_thread = lambda new: self.parties.append(ThreadParty(discord, new, self.names, think))
        self._world = discord.world
        self._organiser = payloads.user(discord.world.new_id(), "Organiser")
        discord.world.organisers.add(int(self._organiser["id"]))

    @property
    def public(self) -> list[Message]:
        return [message for message in self.channel.messages.values() if message.viewer is None]

    async def post(self, options: dict[str, int | str]) -> None:
        await self._use(self._organiser, payloads.command("tournament", options), None)

    async def sign_up(self, custom_id: str) -> None:
        for user_id, name in self.names.items():
            await self.press(custom_id, payloads.user(user_id, name))

    async def press(self, custom_id: str, user: Json | None = None) -> None:
        """The organiser's press, unless it is a user's."""
        await self._use(
            user or self._organiser, {"custom_id": custom_id, "component_type": 2}, self.public[0]
        )

    async def _use(self, user: Json, data: Json, message: Message | None) -> None:
        answered = asyncio.Event()
        self._world.interact(self.channel, user, data, message, lambda answer: answered.set())
        await answered.wait()
