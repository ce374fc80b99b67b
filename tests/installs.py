"""What SimCord lacks of Discord: user installs, DMs and servers without the bot, and their limits.

It leans on private parts of the pinned version, and changes only a backend that has been given `Installs`.
"""

from collections import defaultdict
from contextlib import contextmanager

import discord
import simcord
from simcord import actors, interactions
from simcord.backend import access, errors, serializers
from simcord.http import router

from tests.seen import EPHEMERAL, as_sent

GUILD, BOT_DM, OTHER_DM = 0, 1, 2
GROUP_DM = discord.ChannelType.group.value
FOLLOW_UPS = 5
FOLLOW_UPS_A_MINUTE = 30
"""All the tokens in a channel share this limit."""
WITHOUT_BOT = discord.Permissions(attach_files=True, embed_links=True, mention_everyone=True).value
"""The `app_permissions` in a DM, and in a server that does not have the bot."""


class Installs:
    """Who has added the app, and where. Of all that happens, the bot hears only what it could see."""

    def __init__(self, backend, user_install):
        self.user_install = user_install
        """The switch on the portal's Installation page. The bot reads it when it starts."""
        self.users = set()
        self.commands_only = set()
        """The servers that added the commands without the bot."""
        self.private_follow_ups = False
        """Whether follow-ups in DMs are forced private, as they were in Discord's preview."""
        self.forced_private = 0
        """So many of the next public answers are forced private, as by slow mode, AutoMod or a rate limit."""
        self.follow_ups = defaultdict(list)
        """The times of each channel's follow-ups."""
        self.refused = []
        """The code, method and path of each request that Discord would not take."""
        self.lost_replies = []
        """The next request of each kind here, such as "POST webhooks", takes effect and seems to fail."""
        self.lost_connections = []
        """Pairs of such a kind and an error, which the next request of that kind raises on its way."""
        self.published = []
        """Every state that any public message has been in."""
        self.owners = {}
        """The `authorizing_integration_owners` of each interaction."""
        self._backend, self._emit, self._muted = backend, backend.emit, False
        backend.installs, backend.emit = self, self._emit_if_heard

    @contextmanager
    def unheard(self):
        self._muted = True
        try:
            yield
        finally:
            self._muted = False

    def has_bot(self, guild_id):
        return self._backend.bot_user.id in self._backend.guilds[guild_id].members

    def reaches(self, channel_id):
        """Whether the bot may know of a channel by its id. One that is gone is left to SimCord."""
        channel = self._backend.channels.get(channel_id)
        return channel is None or access.channel_accessible(
            self._backend, channel_id, self._backend.bot_user.id
        )

    def owners_for(self, user_id, channel):
        """The installs through which a user's command would reach the bot."""
        owners = {"1": str(user_id)} if self.user_install and user_id in self.users else {}
        if channel.guild_id is not None:
            if self.has_bot(channel.guild_id) or channel.guild_id in self.commands_only:
                owners["0"] = str(channel.guild_id)
        elif _context(channel) == BOT_DM:
            guilds = self._backend.guilds.values()
            if any(user_id in guild.members and self.has_bot(guild.id) for guild in guilds):
                owners["0"] = "0"
        return owners

    def count_follow_up(self, channel_id):
        now, times = self._backend.clock.elapsed, self.follow_ups[channel_id]
        if sum(now - time < 60 for time in times) >= FOLLOW_UPS_A_MINUTE:
            raise errors.BackendError(429, 0, "You are being rate limited.")
        times.append(now)

    def use_up_follow_ups(self, channel_id, seconds):
        """For so many seconds, a channel takes no follow-up."""
        self.follow_ups[channel_id] = [self._backend.clock.elapsed + seconds - 60] * FOLLOW_UPS_A_MINUTE

    def forces_private(self, record, message, follow_up):
        if self.forced_private and not (message.get("flags") or 0) & EPHEMERAL:
            self.forced_private -= 1
            return True
        if record.guild_id is None:
            return follow_up and self.private_follow_ups
        if "0" in self.owners[record.id]:
            return False
        may = discord.Permissions(
            self._backend.compute_permissions(record.guild_id, record.user_id, record.channel_id)
        )
        in_thread = self._backend.channels[record.channel_id].is_thread
        return not (
            may.use_external_apps and (may.send_messages_in_threads if in_thread else may.send_messages)
        )

    def _emit_if_heard(self, event, payload):
        if event in ("MESSAGE_CREATE", "MESSAGE_UPDATE") and not payload.get("flags", 0) & EPHEMERAL:
            self.published.append(as_sent(None, payload))
        if event == "INTERACTION_CREATE":
            self._emit(event, self._placed(payload))
        elif not self._muted and self._hears(event, payload):
            self._emit(event, payload)

    def _hears(self, event, payload):
        if event.startswith("MESSAGE_"):
            return self.reaches(int(payload["channel_id"]))
        guild_id = int(payload.get("guild_id") or payload.get("id") or 0)
        return event == "GUILD_DELETE" or guild_id not in self._backend.guilds or self.has_bot(guild_id)

    def _placed(self, payload):
        backend = self._backend
        record = backend.interactions[int(payload["id"])]
        channel = backend.channels[record.channel_id]
        owners = self.owners_for(record.user_id, channel)
        # A press goes by the install that made its message, so the presser needs none.
        cause = payload.get("message", {}).get("interaction_metadata")
        if cause and (installer := self.owners.get(int(cause["id"]), {}).get("1")):
            owners["1"] = installer
        self.owners[record.id] = owners
        placed = {**payload, "authorizing_integration_owners": owners, "context": _context(channel)}
        if channel.guild_id is None:
            placed["app_permissions"] = str(WITHOUT_BOT)
            placed["channel"] = _dm_payload(backend, channel)
        elif not self.has_bot(channel.guild_id):
            placed["app_permissions"] = str(WITHOUT_BOT)
            placed["guild"] = {"id": payload["guild_id"], "locale": "en-US", "features": []}
        return placed


class Guest(simcord.MemberActor):
    """Someone in a DM or a group DM, who acts as a member does."""

    def __init__(self, env, user):
        self._env, self.guild, self.user = env, None, user

    def _check(self, channel, *permissions):
        if not access.can_access_channel(self._env, channel.id, self):
            raise errors.missing_access()


def _context(channel):
    if channel.guild_id:
        return GUILD
    return OTHER_DM if channel.type == GROUP_DM or len(channel.recipient_ids) > 1 else BOT_DM


def _dm_payload(backend, channel):
    payload = {"id": str(channel.id), "type": channel.type, "flags": 0, "last_message_id": None}
    payload["recipients"] = [serializers.user_payload(backend.users[one]) for one in channel.recipient_ids]
    if channel.type == GROUP_DM:
        payload |= {"name": channel.name, "icon": None, "owner_id": str(channel.recipient_ids[0])}
    return payload


def _channel_accessible(backend, channel_id, viewer_id, *, history=False, plain=access.channel_accessible):
    channel = backend.channels.get(channel_id)
    if channel is not None and _context(channel) == OTHER_DM:
        return viewer_id in channel.recipient_ids
    return plain(backend, channel_id, viewer_id, history=history)


def _check_command_access(actor, channel_id, name, root, plain=actors._check_command_access):
    backend = actor._env.backend
    if installs := getattr(backend, "installs", None):
        channel = backend.channels[channel_id]
        through = set(map(int, installs.owners_for(actor.id, channel)))
        contexts = root.get("contexts") or ([0, 1, 2] if root.get("dm_permission", True) else [0])
        if not through & set(root.get("integration_types") or [0, 1]) or _context(channel) not in contexts:
            raise errors.SetupError(f"Command '/{name}' is not visible to this user here")
        if channel.guild_id is None:
            return
    plain(actor, channel_id, name, root)


def _application(ctx, installs, plain):
    return {
        **plain(ctx),
        "integration_types_config": {"0": {}, "1": {}} if installs.user_install else {"0": {}},
    }


def _commands(ctx, installs, plain):
    for command in [] if installs.user_install else ctx.json:
        if 1 in (command.get("integration_types") or []) or OTHER_DM in (command.get("contexts") or []):
            raise errors.invalid_form_body("user install is not switched on")
    return plain(ctx)


def _by_channel(ctx, installs, plain):
    if not installs.reaches(ctx.int_arg("channel_id")):
        raise errors.missing_access()
    return plain(ctx)


def _callback(ctx, installs, plain):
    record = ctx.backend.interactions.get(ctx.int_arg("interaction_id"))
    message = ctx.json.get("data") or {}
    if record and ctx.json["type"] in (4, 5) and installs.forces_private(record, message, follow_up=False):
        ctx.json = {**ctx.json, "data": _made_private(message)}
    return plain(ctx)


def _follow_up(ctx, installs, plain):
    if ctx.args["token"] in ctx.backend.interaction_tokens:
        record = ctx.backend.interaction_by_token(ctx.args["token"])
        if not record.responded:
            raise errors.unknown_webhook()
        if len(record.followup_ids) >= FOLLOW_UPS and "0" not in installs.owners[record.id]:
            raise errors.BackendError(400, 40094, "This interaction has hit the maximum number of follow ups")
        installs.count_follow_up(record.channel_id)
        if not record.loading and installs.forces_private(record, ctx.json, follow_up=True):
            ctx.json = _made_private(ctx.json)
    return plain(ctx)


def _by_follow_up_id(ctx, installs, plain):
    """Discord documents ids for follow-ups alone. A token's other message is `@original`."""
    if ctx.int_arg("message_id") not in ctx.backend.interaction_by_token(ctx.args["token"]).followup_ids:
        raise errors.unknown_message()
    return plain(ctx)


def _made_private(message):
    return {**message, "flags": (message.get("flags") or 0) | EPHEMERAL}


def _wrapped(plain, wrapper):
    def handle(ctx):
        installs = getattr(ctx.backend, "installs", None)
        if installs is None:
            return plain(ctx)
        kind = f"{ctx.method} {ctx.path.split('/')[1]}"
        if installs.lost_connections and installs.lost_connections[0][0] == kind:
            raise installs.lost_connections.pop(0)[1]
        try:
            reply = wrapper(ctx, installs, plain) if wrapper else plain(ctx)
        except errors.BackendError as error:
            installs.refused.append((error.code, ctx.method, ctx.path))
            raise
        if kind in installs.lost_replies:
            installs.lost_replies.remove(kind)
            raise errors.BackendError(503, 0, "upstream error")
        return reply

    return handle


def _patch():
    wrappers = {
        "GET oauth2/applications/@me": _application,
        "PUT applications/{application_id}/commands": _commands,
        "POST interactions/{interaction_id}/{token}/callback": _callback,
        "POST webhooks/{webhook_id}/{token}": _follow_up,
        "PATCH webhooks/{webhook_id}/{token}/messages/{message_id}": _by_follow_up_id,
        "DELETE webhooks/{webhook_id}/{token}/messages/{message_id}": _by_follow_up_id,
    }
    for method, routes in router._ROUTES.items():
        for index, (path, plain) in enumerate(routes):
            wrapper = _by_channel if path[0] == "channels" else wrappers.get(f"{method} {'/'.join(path)}")
            routes[index] = path, _wrapped(plain, wrapper)
    access.channel_accessible = interactions.channel_accessible = _channel_accessible
    actors._check_command_access = _check_command_access


_patch()
