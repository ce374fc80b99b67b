"""Simulated players, who know only what is on their screens."""

import time
from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from bot.refusals import Reason, Refusal
from bot.text.refusals import explain_refusal
from cogs.core.tokens import blank_screen
from tests.standin import payloads
from tests.standin.payloads import Json
from tests.standin.server import StandIn
from tests.standin.world import Channel, Message

_NAMES = ("Ada", "Ben", "Cleo", "Dev", "Emi", "Finn", "Gus", "Hana")
_BLANK = blank_screen().components[0]["content"]
_CLOSED = explain_refusal(Refusal(Reason.TABLE_CLOSED))
_NOT_BACK = "Not back yet"
_OFFLINE_SECONDS = 0.2
_SLOW_SECONDS = 15
"""Half of a seeded table's turn."""


class Acknowledged(NamedTuple):
    """A move that its player was shown as made."""

    user_id: int
    custom_id: str


class _Act(NamedTuple):
    data: Json
    message: Message | None = None
    is_move: bool = False


@dataclass(eq=False)
class Human:
    id: int
    name: str
    hand: Message | None = None
    busy: bool = False
    """Thinking, or waiting for an answer."""
    caught_up: float = 0
    """When their last answered press was made. Public messages older than that are not news."""
    command: Json | None = None


class Party:
    """One channel's players. They open a table, play it out, and ask for a rematch.

    `pace` gives the seconds from one move to the next, and `reaction` is how long any other press takes.
    In a group DM, and with `user_install` in a server, the host alone has the app.
    """

    def __init__(
        self,
        discord: StandIn,
        *,
        humans: int = 4,
        computers: int = 0,
        pace: Callable[[], float] = lambda: 0,
        reaction: float = 0.01,
        options: dict[str, int | str] | None = None,
        with_bot: bool = True,
        user_install: bool = False,
        channel: Channel | None = None,
    ) -> None:
        self.channel = channel or discord.world.add_channel(with_bot and not user_install)
        self.channel.on_change = self._see
        self.humans = [Human(discord.world.new_id(), name) for name in _NAMES[:humans]]
        if user_install or not self.channel.guild_id:
            self.channel.installer = self.humans[0].id
        self.computers = computers
        self.table: Message | None = None
        self.acknowledged: list[Acknowledged] = []
        self.refusals: list[str] = []
        self.matches = 0
        """How many matches the host has seen end."""
        self.rematches = True
        """Whether the host asks for another match after each."""
        self.unshown_since: float | None = None
        self._discord = discord
        self._pace = pace
        self._reaction = reaction
        self._start = payloads.command("start", {"computers": computers, **(options or {})})
        self._mention: Message | None = None
        self._playing = False
        self._moved_at = 0.0
        self._mover: Human | None = None
        self._last_rematch = ""

    def begin(self) -> None:
        """The host uses `/president start`."""
        self.humans[0].command = self._start
        self.carry_on()

    def rejoin(self) -> None:
        """Everyone uses `/president hand`, at a table that the bot already has."""
        for human in self.humans:
            human.command = payloads.command("hand", {})
        self.carry_on()

    def look_again(self) -> None:
        """Everyone presses the table, as people do when it has stood still."""
        for human in self.humans:
            human.hand, human.caught_up = None, 0
        self.carry_on()

    def stop(self) -> None:
        self._playing = False

    def carry_on(self) -> None:
        self._playing = True
        for human in self.humans:
            self._consider(human)

    def _see(self, message: Message) -> None:
        if message.viewer is None:
            self._see_public(message)
        for human in self.humans:
            if message.viewer == human.id and message.shows_play and _is_newest(message, human.hand):
                human.hand = message
            if message.viewer in (None, human.id):
                self._consider(human)

    def _see_public(self, message: Message) -> None:
        if not message.shows_play:
            if "<@" in message.text and _is_newest(message, self._mention):
                self._mention = message
                late = time.monotonic() - self._moved_at - _SLOW_SECONDS
                if self._moved_at and late > 0 and not self.computers:
                    self._discord.world.tally.mention_lags.append(late)
        elif _is_newest(message, self.table) and not _is_late_podium(message, self.table):
            self.table = message
            # A write that lands sooner than this was drawn before the move.
            lag = time.monotonic() - self.unshown_since if self.unshown_since and message.buttons else 0
            if lag > self._discord.latency:
                self._discord.world.tally.table_lags.append(lag)
                self.unshown_since = None

    def _consider(self, human: Human) -> None:
        if human.busy or not self._playing or (act := self._choose(human)) is None:
            return
        wait = self._reaction * self._discord.rng.uniform(0.5, 1.5)
        if act.is_move:
            since = time.monotonic() - self._moved_at
            if self._mover and not self.computers:
                self._discord.world.tally.turn_lags.append(since)
            self._mover = None
            wait = self._pace() - (since if self._moved_at and not self.computers else 0)
            if not self._moved_at:  # The first turn's clock was running before its player came.
                wait = min(wait, self._reaction)
        human.busy = True
        self._discord.world.clock.call_later(max(wait, 0), self._act, human)

    def _choose(self, human: Human) -> _Act | None:
        if human.command:
            return _Act(human.command)
        hand = human.hand if human.hand and not human.hand.deleted else None
        return (hand and self._on_hand(human, hand)) or self._in_public(human, hand)

    def _on_hand(self, human: Human, hand: Message) -> _Act | None:
        buttons = [button for button in hand.buttons if not button.get("disabled")]
        for button in buttons:
            if button["custom_id"].startswith(("move:", "complete:")):
                return _press(hand, button, is_move=True)
        wanted = ("hand:", "next_round:", *(["rematch:"] if self._asks_again(human) else []))
        return next(
            (_press(hand, button) for button in buttons if button["custom_id"].startswith(wanted)), None
        )

    def _in_public(self, human: Human, hand: Message | None) -> _Act | None:
        mention, table = self._mention, self.table
        if mention and _is_news(mention, human) and f"<@{human.id}>" in mention.text and mention.buttons:
            return _press(mention, mention.buttons[0])
        if table is None or not _is_news(table, human):
            return None
        buttons = dict(zip(table.actions, table.buttons, strict=True))
        keeps_up = hand and hand.changed_at > table.changed_at - 1
        if "deal" in buttons:
            text = table.text.partition(_NOT_BACK)[0]
            if human.name not in text:
                wanted = (
                    ""
                    if hand and hand.changed_at >= table.changed_at - 1 and not _table_id(hand, "rematch")
                    else "join"
                )
            else:
                full = all(other.name in text for other in self.humans)
                wanted = "deal" if full and human is self.humans[0] else ""
        elif "rematch" in buttons:
            wanted = "rematch" if self._asks_again(human) else ""
        elif "next_round" in buttons:
            wanted = "" if keeps_up else "next_round"
        elif len(self.humans) == 1:  # Nothing mentions a player who is alone.
            wanted = "" if keeps_up else "hand"
        else:
            wanted = "" if hand else "hand"
        return _press(table, buttons[wanted]) if wanted in buttons else None

    def _asks_again(self, human: Human) -> bool:
        return self.rematches and human is self.humans[0]

    def _act(self, human: Human) -> None:
        discord = self._discord
        if not (self._playing and discord.open) or (act := self._choose(human)) is None:
            human.busy = False
            return
        if not discord.gateway.serves(self.channel.guild_id):
            discord.world.clock.call_later(_OFFLINE_SECONDS, self._act, human)
            return
        now = time.monotonic()
        self._mover = human if act.is_move else self._mover
        if act.is_move:
            self._moved_at, self.unshown_since = now, self.unshown_since or now
        elif act.data.get("custom_id", "").startswith(("next_round", "rematch")):
            self._mover = None
        user = payloads.user(human.id, human.name)
        discord.world.interact(
            self.channel, user, act.data, act.message, lambda answer: self._answered(human, act, now, answer)
        )

    def _answered(self, human: Human, act: _Act, pressed_at: float, answer: Message | None) -> None:
        human.busy = False
        custom_id = act.data.get("custom_id", "")
        # A blank private message is about to be filled in, and `_see` is told when it has been.
        if answer and answer.text != _BLANK:
            human.caught_up = pressed_at
            if act.message is None:
                human.command = None
            if answer.viewer and not answer.shows_play:
                self._refused(human, act, answer.text)
            elif act.is_move and answer.viewer and not answer.text.startswith("⚠️"):
                self.acknowledged.append(Acknowledged(human.id, custom_id))
                self._discord.world.tally.moves += 1
            elif custom_id.startswith("rematch") and custom_id != self._last_rematch:
                self.matches, self._last_rematch = self.matches + 1, custom_id
        self._consider(human)

    def _refused(self, human: Human, act: _Act, told: str) -> None:
        self.refusals.append(told)
        if act.message is human.hand:
            human.hand = None
        if _CLOSED in told:
            self.begin()


def _press(message: Message, button: Json, is_move: bool = False) -> _Act:
    return _Act({"custom_id": button["custom_id"], "component_type": 2}, message, is_move)


def _is_newest(message: Message, known: Message | None) -> bool:
    return not message.deleted and (known is None or known.deleted or message.id >= known.id)


def _is_late_podium(message: Message, table: Message | None) -> bool:
    """After an instant rematch, the last match's podium can land below the next one's lobby."""
    ended, shown = _table_id(message, "rematch"), table and _table_id(table, "deal", "hand")
    return bool(ended and shown and ended < shown)


def _table_id(message: Message, *actions: str) -> int | None:
    ids = (button.get("custom_id", "").split(":") for button in message.buttons)
    return next((int(values[0]) for name, *values in ids if name in actions), None)


def _is_news(message: Message, human: Human) -> bool:
    return not message.deleted and message.changed_at > human.caught_up
