"""This module plays the demo's simulated members, who read their own screens and press buttons.

To teach them a button, add its id to one of the three lists below.
"""

from collections.abc import Iterator, Sequence
from datetime import datetime, timedelta
from typing import NamedTuple

import simcord
from simcord.backend.models import Message
from simcord.components import walk_components

from cogs.core.shared_ids import CustomId
from cogs.table_screens import table_ids
from cogs.table_screens.card_codes import read_move_code
from cogs.tournaments import ids as tournament_ids
from engine.cards import rank_of
from engine.moves import Verb

_ON_ANY_POST = (tournament_ids.sign_up,)
"""A member presses each of these once, wherever it is posted. They join a lobby only if invited."""
_WHEN_MENTIONED = (
    tournament_ids.check_in,
    tournament_ids.tournament_hand,
    tournament_ids.tournament_ready,
    table_ids.hand,
    table_ids.join,
)
"""A member presses one of these on each message that mentions them."""
_IN_PRIVATE = (table_ids.move, table_ids.next_round)
"""A member presses one of these each time that a private message of theirs changes."""

_MOST_PRESSES_IN_A_ROW = 8
"""Members with no delay stop after this many presses each, so that the page and the clock get a turn."""


class _Press(NamedTuple):
    message: Message
    custom_id: str
    occasion: object
    """A member never answers the same occasion twice, so a refused press is not repeated."""


class SimulatedMembers:
    """These members enter every tournament, accept invitations and play. A visitor cannot be one of them."""

    def __init__(self, env: simcord.Env, actors: Sequence[simcord.MemberActor], delay: float) -> None:
        self._env = env
        self._members = [_Member(env, actor, timedelta(seconds=delay)) for actor in actors]
        self._traffic_seen = 0

    async def play(self) -> None:
        """Make the presses that are due."""
        for _ in range(_MOST_PRESSES_IN_A_ROW):
            traffic = len(self._env.backend.transcript)
            if traffic == self._traffic_seen and not any(member.due for member in self._members):
                return
            self._traffic_seen = traffic
            if not any([await member.press_if_due() for member in self._members]):
                return


class _Member:
    def __init__(self, env: simcord.Env, actor: simcord.MemberActor, delay: timedelta) -> None:
        self._env, self._actor, self._delay = env, actor, delay
        self._answered: set[object] = set()
        self.due: datetime | None = None
        """This is when the member will press the button that they have seen."""

    async def press_if_due(self) -> bool:
        press = next((each for each in self._presses() if each.occasion not in self._answered), None)
        self.due = (self.due or self._env.now() + self._delay) if press else None
        if press is None or (self.due and self._env.now() < self.due):
            return False
        self.due = None
        self._answered.add(press.occasion)
        await self._actor.click(simcord.ResponseMessage(self._env, press.message), custom_id=press.custom_id)
        return True

    def _presses(self) -> Iterator[_Press]:
        for message in self._messages():
            if message.is_ephemeral:
                if offered := _buttons(message, _IN_PRIVATE):
                    yield _Press(message, _preferred(offered), (message.id, hash(str(message.components))))
                continue
            if self._actor.id in message.ping_user_ids and (offered := _buttons(message, _WHEN_MENTIONED)):
                yield _Press(message, offered[0], message.id)
            for custom_id in _buttons(message, _ON_ANY_POST):
                yield _Press(message, custom_id, custom_id)

    def _messages(self) -> Iterator[Message]:
        """Yield the messages that this member can see in the server's channels and threads."""
        backend = self._env.backend
        for channel_id, messages in backend.messages.items():
            if (channel := backend.channels.get(channel_id)) and channel.guild_id:
                yield from (message for message in messages.values() if message.visible_to(self._actor.id))


def _buttons(message: Message, kinds: Sequence[CustomId[...]]) -> list[str]:
    """List the ids of a message's enabled buttons of these kinds, in the order shown."""
    prefixes = tuple(f"{kind.name}:" for kind in kinds)
    return [
        part["custom_id"]
        for part in walk_components(message.components)
        if part.get("custom_id", "").startswith(prefixes) and not part.get("disabled")
    ]


def _preferred(offered: Sequence[str]) -> str:
    """Choose the first button, or a later play that gets rid of more cards along with the first one's."""
    weakest = set(_ranks_played(offered[0]))
    return max(offered, key=lambda each: len(ranks) if weakest & set(ranks := _ranks_played(each)) else 0)


def _ranks_played(custom_id: str) -> list[int]:
    name, *values = custom_id.split(":")
    move = read_move_code(values[-1]) if name == table_ids.move.name else None
    return [rank_of(face.card) for face in move.faces] if move and move.verb is Verb.PLAY else []
