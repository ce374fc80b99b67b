"""Discord's state: channels, their messages, and the interactions that people make in them."""

import asyncio
import time
from collections.abc import Callable
from dataclasses import dataclass, field

from tests.standin import payloads
from tests.standin.clock import Clock
from tests.standin.gateway import Gateway
from tests.standin.limits import Bucket, Limits
from tests.standin.messages import Message as Message
from tests.standin.payloads import EPHEMERAL, Json
from tests.standin.quirks import Quirk
from tests.standin.tally import Tally

ANSWER_SECONDS = 3
TOKEN_SECONDS = 15 * 60
TOKEN_PREFIX = "aW50ZXJhY3Rpb246"
"""How every interaction's token begins, here as on Discord."""
_DEFERRED_SECONDS = 7
"""How much longer a user waits for an answer that was deferred."""
_PRIVATE_SECONDS = 0.5
"""How long a user who has had a public answer waits for a private one."""
_EPOCH_MS = 1_420_070_400_000
_FIRST_GUILD = 200_000_000_000


@dataclass(slots=True, eq=False)
class Channel:
    id: int
    guild_id: int
    """0 in a group DM, whose events go to shard 0."""
    bucket: Bucket
    follow_up_bucket: Bucket
    has_bot: bool = False
    installer: int | None = None
    """The one user here who has the app, if its server has not added even the commands."""
    forced_private: int = 0
    """So many of the next public answers are forced private, as by slow mode, AutoMod or a rate limit."""
    requests: int = 0
    """How many have named its id, refused or not."""
    messages: dict[int, Message] = field(default_factory=dict)
    nonces: dict[str, Message] = field(default_factory=dict)
    on_change: Callable[[Message], None] = lambda message: None
    thread: Json | None = None
    """What Discord says of it, if it is one."""
    thread_bucket: Bucket | None = None
    on_thread: Callable[["Channel"], None] = lambda thread: None


@dataclass(slots=True, eq=False)
class Interaction:
    id: int
    channel: Channel
    user_id: int
    bucket: Bucket
    original: Message | None
    """What `@original` names: the pressed message, until a response makes a new one."""
    on_outcome: Callable[[Message | None], None] | None
    dies_at: float
    """By `World.now`."""
    clock: Clock
    made_at: float = field(default_factory=time.monotonic)
    responded: bool = False
    thinking: bool = False
    """Whether its response is a message that has yet to be filled in."""
    follow_ups: tuple[int, ...] = ()
    edits: int = 0

    def show(self, answer: Message) -> None:
        if answer.viewer is not None:
            self.settle(answer)
        elif self.on_outcome:
            self.clock.call_later(_PRIVATE_SECONDS, self.settle, answer)

    def settle(self, answer: Message | None) -> None:
        """Tell the user, once, of the message that answers them, or that none came in time."""
        tell, self.on_outcome = self.on_outcome, None
        if tell:
            tell(answer)


class World:
    answer_seconds: float = ANSWER_SECONDS

    def __init__(self, gateway: Gateway, limits: Limits) -> None:
        self.gateway = gateway
        self.limits = limits
        self.tally = Tally()
        self.channels: dict[int, Channel] = {}
        self.inboxes: dict[int, Channel] = {}
        self.interactions: dict[str, Interaction] = {}
        self.commands: list[Json] = []
        self.emojis: list[Json] = []
        self.interactions_endpoint_url: str | None = None
        self.installation = payloads.installation("applications.commands", "bot")
        """The portal's Installation page."""
        self.profile: Json = {}
        """The other fields in which the application differs from a new one, such as its description."""
        self.avatar: str | None = None
        self.refuses_edits = False
        """Whether a change to the application is refused."""
        self.refuses_syncs = False
        self.organisers: set[int] = set()
        """The users who may manage events."""
        self.forms: dict[int, Json] = {}
        """The form that each user has open."""
        self.quirks: set[Quirk] = set()
        self.clock = Clock()
        self.exposed: list[str] = []
        """The text of each public message that has held a hand."""
        self._last_id = 0

    def now(self) -> float:
        return time.time() + self.clock.ahead

    def new_id(self) -> int:
        self._last_id = max(self._last_id + 1, (int(self.now() * 1000) - _EPOCH_MS) << 22)
        return self._last_id

    def allow_user_install(self) -> None:
        self.installation["1"] = {
            "oauth2_install_params": {"scopes": ["applications.commands"], "permissions": "0"}
        }

    def add_group_dm(self) -> Channel:
        """Nobody in it can use a command until it has an `installer`."""
        return self._new_channel(0)

    def inbox(self, user_id: int) -> Channel:
        """The channel of a user's direct messages with the bot."""
        if user_id not in self.inboxes:
            self.inboxes[user_id] = self._new_channel(0)
            self.inboxes[user_id].has_bot = True
        return self.inboxes[user_id]

    def add_channel(self, with_bot: bool = True) -> Channel:
        """A channel in a server of its own. Servers go to the shards in turn."""
        guild_id = (_FIRST_GUILD + len(self.channels)) << 22
        channel = self._new_channel(guild_id)
        channel.thread_bucket = Bucket("threads", *self.limits.threads)
        if with_bot:
            self.invite(channel)
        return channel

    def invite(self, channel: Channel) -> None:
        """Add the bot to a channel's server, which until now had only its commands."""
        channel.has_bot, channel.installer = True, None
        self.gateway.add_guild(channel.guild_id, payloads.guild(channel.guild_id, channel.id))

    def add_thread(self, parent: Channel, body: Json) -> Json:
        thread = self._new_channel(parent.guild_id)
        thread.has_bot = True
        thread.thread = payloads.thread(parent.guild_id, thread.id, parent.id, body)
        self.tally.count("thread post", body)
        self.gateway.add_thread(parent.guild_id, thread.thread)
        parent.on_thread(thread)
        return thread.thread

    def add_emoji(self, name: str) -> Json:
        self.emojis.append({"id": str(self.new_id()), "name": name, "animated": False, "available": True})
        return self.emojis[-1]

    def interact(
        self,
        channel: Channel,
        user: Json,
        data: Json,
        pressed: Message | None = None,
        on_outcome: Callable[[Message | None], None] | None = None,
    ) -> None:
        """Press a component of a message or submit its form, or with no message use a command."""
        user_id, bucket = int(user["id"]), Bucket("token", *self.limits.token, now=self.now)
        assert pressed or channel.installer in (None, user_id), "only whoever has the app sees its commands"
        assert channel.guild_id or channel.installer, "nobody in this group DM has the app"
        dies_at = self.now() + (10 * 60 if Quirk.SHORT_TOKENS in self.quirks else TOKEN_SECONDS)
        made = Interaction(self.new_id(), channel, user_id, bucket, pressed, on_outcome, dies_at, self.clock)
        token = f"{TOKEN_PREFIX}{made.id}".ljust(200, "x")
        self.interactions[token] = made
        event = payloads.interaction(made.id, token, channel.id) | {"data": data}
        event |= (
            payloads.in_server(channel.guild_id, channel.id, user, has_bot=channel.has_bot)
            if channel.guild_id
            else payloads.in_group_dm(channel.id, user)
        )
        event |= (
            {"type": 5 if "components" in data else 3, "message": pressed.data} if pressed else {"type": 2}
        )
        event["channel"] = channel.thread or event["channel"]
        if channel.installer:
            event["authorizing_integration_owners"] = {"1": str(channel.installer)}
        if user_id in self.organisers:
            event["member"]["permissions"] = payloads.ORGANISING
        if Quirk.FEWER_PERMISSIONS in self.quirks:
            event["app_permissions"] = str(
                int(event["app_permissions"]) & ~(payloads.ATTACH_FILES | payloads.MANAGE_THREADS)
            )
        self.tally.presses += 1
        self.gateway.dispatch(channel.guild_id, "INTERACTION_CREATE", event)
        asyncio.get_running_loop().call_later(self.answer_seconds, self._time_up, token)

    def create(self, channel: Channel, body: Json, user_id: int | None = None) -> Message:
        message_id = self.new_id()
        if channel.thread:
            channel.thread["last_message_id"] = str(message_id)
        if user_id and channel.forced_private and not (body.get("flags") or 0) & EPHEMERAL:
            channel.forced_private -= 1
            body = body | {"flags": (body.get("flags") or 0) | EPHEMERAL}
        viewer = user_id if (body.get("flags") or 0) & EPHEMERAL else None
        message = Message(message_id, payloads.message(message_id, channel.id, body), viewer)
        if (Quirk.SILENT_FOLLOW_UPS if user_id else Quirk.SILENT_POSTS) not in self.quirks:
            allowed = (body.get("allowed_mentions") or {}).get("users", ())
            named = (int(one) for one in allowed if f"<@{one}>" in message.text)
            message.data["mentions"] = [payloads.user(one, "Player") for one in named]
        channel.messages[message_id] = message
        self._announce(channel, message, "MESSAGE_CREATE", message.data)
        return message

    def edit(self, channel: Channel, message: Message, body: Json) -> None:
        message.edit(body)
        self._announce(channel, message, "MESSAGE_UPDATE", message.data)

    def delete(self, channel: Channel, message: Message) -> None:
        message.deleted = True
        del channel.messages[message.id]
        self._announce(
            channel, message, "MESSAGE_DELETE", {"id": str(message.id), "channel_id": str(channel.id)}
        )

    def awaits_response(self) -> bool:
        return not all(interaction.responded for interaction in self.interactions.values())

    def give_up(self) -> None:
        """A bot is dead, so nobody on its shards need sit out their 3 seconds."""
        for interaction in list(self.interactions.values()):
            if interaction.on_outcome and not self.gateway.serves(interaction.channel.guild_id):
                interaction.settle(None)

    def _new_channel(self, guild_id: int) -> Channel:
        by_id = Bucket("channel", *self.limits.channel, now=self.now)
        follow_ups = Bucket("follow-ups", *self.limits.follow_ups, now=self.now)
        channel = Channel(self.new_id(), guild_id, by_id, follow_ups)
        self.channels[channel.id] = channel
        return channel

    def _announce(self, channel: Channel, message: Message, event: str, data: Json) -> None:
        if message.viewer is None:
            if message.holds_hand:
                self.exposed.append(message.text)
            if channel.has_bot and Quirk.NO_MESSAGE_EVENTS not in self.quirks:
                self.gateway.dispatch(channel.guild_id, event, data | {"guild_id": str(channel.guild_id)})
        channel.on_change(message)

    def _time_up(self, token: str) -> None:
        interaction = self.interactions[token]
        if interaction.responded:
            if interaction.on_outcome:
                asyncio.get_running_loop().call_later(_DEFERRED_SECONDS, interaction.settle, None)
            asyncio.get_running_loop().call_later(
                TOKEN_SECONDS - ANSWER_SECONDS, self.interactions.pop, token
            )
        else:
            self.tally.unanswered += 1
            del self.interactions[token]
            interaction.settle(None)
