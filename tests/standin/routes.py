"""What each REST route does to the world, once a request has got through."""

import base64
import hashlib
import re
import time

import orjson

from tests.standin import payloads
from tests.standin.payloads import APPLICATION_ID, EPHEMERAL, Json
from tests.standin.quirks import Quirk
from tests.standin.world import Channel, Interaction, Message, World

_REPLY, _THINK, _DEFER, _UPDATE = 4, 5, 6, 7
_FORM = 9
_FOLLOW_UPS = 5
_USER_INSTALL = 1
_ENTRY_POINT = 4
_CALLBACKS = {_REPLY: "reply", _UPDATE: "update"}


class Refused(Exception):
    def __init__(self, status: int, code: int, message: str) -> None:
        self.status, self.code, self.message = status, code, message


def no_route() -> Refused:
    return Refused(404, 0, "404: Not Found")


def application(world: World, method: str, path: list[str], body: Json | list[Json]) -> object:
    """The routes that name no channel, most of which a bot uses as it starts."""
    world.tally.count(f"{method} {path[-1]}")
    match method, path, body:
        case "GET", ["users", "@me"], _:
            return payloads.BOT | {"avatar": world.avatar}
        case "PATCH", ["users", "@me"], {"avatar": str(avatar)}:
            world.avatar = _image_hash(avatar)
            return payloads.BOT | {"avatar": world.avatar}
        case "PATCH", ["applications", "@me"], dict(fields):
            return _edit_application(world, fields)
        case "GET", ["oauth2", "applications", "@me"] | ["applications", "@me"], _:
            return _application(world)
        case "POST", ["users", "@me", "channels"], {"recipient_id": str() | int() as user_id}:
            return {
                "id": str(world.inbox(int(user_id)).id),
                "type": 1,
                "recipients": [payloads.user(int(user_id), "A")],
            }
        case "GET", ["gateway", "bot"], _:
            left = 1000 - len(world.gateway.identified)
            logins = {"total": 1000, "remaining": left, "reset_after": 86_400_000, "max_concurrency": 1}
            return {"url": world.gateway.url, "shards": world.gateway.shards, "session_start_limit": logins}
        case "GET", ["applications", _, "commands"], _:
            return world.commands
        case "PUT", ["applications", _, "commands"], list(commands):
            return _sync(world, commands)
        case "GET", ["applications", _, "emojis"], _:
            return {"items": world.emojis}
        case "POST", ["applications", _, "emojis"], {"name": str(name)}:
            if any(emoji["name"] == name for emoji in world.emojis):
                raise Refused(400, 50035, "Invalid Form Body")
            return world.add_emoji(name)
    raise no_route()


def _application(world: World) -> Json:
    return payloads.application(world.interactions_endpoint_url, world.installation) | world.profile


def _edit_application(world: World, fields: Json) -> Json:
    """Discord refuses an install link of its own for an application that is not public."""
    installs = fields.pop("integration_types_config", world.installation)
    if world.refuses_edits or (fields.get("install_params") and not _application(world)["bot_public"]):
        raise Refused(400, 50035, "Invalid Form Body")
    if "icon" in fields:
        fields["icon"] = _image_hash(fields["icon"])
    world.installation = installs
    world.interactions_endpoint_url = fields.pop("interactions_endpoint_url", world.interactions_endpoint_url)
    world.profile |= fields
    return _application(world)


def _image_hash(image: str) -> str:
    kind, _, encoded = image.partition(",")
    if kind != "data:image/png;base64" or not base64.b64decode(encoded).startswith(b"\x89PNG"):
        raise Refused(400, 50035, "Invalid Form Body")
    return hashlib.md5(encoded.encode()).hexdigest()


def _sync(world: World, commands: list[Json]) -> list[Json]:
    for_users = any(_USER_INSTALL in (command.get("integration_types") or ()) for command in commands)
    if world.refuses_syncs or (for_users and str(_USER_INSTALL) not in world.installation):
        raise Refused(400, 50035, "Invalid Form Body")
    had, has = (any(c.get("type") == _ENTRY_POINT for c in each) for each in (world.commands, commands))
    if had and not has:
        raise Refused(400, 50240, "You cannot remove this app's Entry Point command in a bulk update.")
    added = {"application_id": str(APPLICATION_ID), "version": "1"}
    world.commands = [{"id": str(world.new_id())} | _as_stored(command) | added for command in commands]
    return world.commands


def _as_stored(command: Json) -> Json:
    """Discord drops a translation that is the same as the default."""
    stored = dict(command)
    for key in ("name", "description"):
        if given := command.get(f"{key}_localizations"):
            differing = {locale: told for locale, told in given.items() if told != command[key]}
            stored[f"{key}_localizations"] = differing or None
    if command.get("options"):
        stored["options"] = [_as_stored(option) for option in command["options"]]
    return stored


def in_channel(world: World, channel: Channel, method: str, path: list[str], body: Json) -> Json | None:
    match method, path:
        case "POST", ["messages"]:
            world.tally.count("channel post", body, public=True)
            nonce = str(body.get("nonce"))
            if (
                body.get("enforce_nonce")
                and nonce in channel.nonces
                and Quirk.IGNORES_NONCES not in world.quirks
            ):
                world.tally.repeated_nonces += 1
            else:
                channel.nonces[nonce] = world.create(channel, body)
            return channel.nonces[nonce].data
        case "PATCH", _ if Quirk.NO_CHANNEL_EDITS in world.quirks:
            raise Refused(403, 50013, "Missing Permissions")
        case "PATCH" | "DELETE", ["messages", message_id]:
            found = channel.messages.get(int(message_id))
            return _change(world, channel, "channel", method, None if found and found.viewer else found, body)
    raise no_route()


def by_token(world: World, interaction: Interaction, method: str, path: list[str], body: Json) -> Json | None:
    if world.quirks:
        _refuse_for_quirks(world, interaction, method, path, body)
    interaction.edits += method == "PATCH"
    match method, path:
        case "POST", [] if not interaction.thinking:
            return _follow_up(world, interaction, body)
        case ("POST", []) | ("PATCH" | "DELETE", ["messages", "@original"]):
            # After "thinking", the first follow-up fills in that message, whoever sees it.
            message = _existing(interaction.original)
        case "PATCH" | "DELETE", ["messages", name]:
            message = _existing(interaction.channel.messages.get(int(name)))
            # Discord documents ids for follow-ups alone.
            if message.id not in interaction.follow_ups:
                raise Refused(404, 10008, "Unknown Message")
        case _:
            raise no_route()
    changed = _change(world, interaction.channel, "token", method, message, body)
    if message is interaction.original and method != "DELETE":
        interaction.thinking = False
        interaction.show(message)
    return changed


def _refuse_for_quirks(world: World, asked: Interaction, method: str, path: list[str], body: Json) -> None:
    original, is_original = asked.original, path[-1:] == ["@original"]
    is_pressed = is_original and original is not None and original.viewer is None
    buttons = orjson.dumps(body).count(b'"type":2,')
    gone, invalid = Refused(404, 10008, "Unknown Message"), Refused(400, 50035, "Invalid Form Body")
    refusals = {
        Quirk.SMALL_SCREENS: (buttons > 15, invalid),
        Quirk.NO_UPLOADS: (
            body.get("attachments"),
            Refused(403, 400001, "Access to file uploads is limited"),
        ),
        Quirk.EDITS_ARE_FOLLOW_UPS: (
            method == "POST" and asked.edits >= _FOLLOW_UPS,
            Refused(400, 40094, "This interaction has hit the maximum number of follow up messages"),
        ),
        Quirk.NO_FOLLOW_UP_DELETES: (method == "DELETE" and not is_original, gone),
        Quirk.NO_PRESSED_EDITS: (method == "PATCH" and is_pressed, gone),
        Quirk.NO_PRESSED_DELETES: (method == "DELETE" and is_pressed, gone),
        Quirk.TOKEN_DIES_WITH_ORIGINAL: (
            original and original.deleted,
            Refused(404, 10015, "Unknown Webhook"),
        ),
    }
    for quirk, (applies, refusal) in refusals.items():
        if applies and quirk in world.quirks:
            raise refusal


def _made_public(body: Json) -> Json:
    return body | {"flags": (body.get("flags") or 0) & ~EPHEMERAL}


def _with_quirks(world: World, original: Message | None, follow_up: Json) -> Json:
    is_after_public = original is not None and original.viewer is None
    if (Quirk.PUBLIC_AFTER_PRESS if is_after_public else Quirk.PUBLIC_FOLLOW_UPS) in world.quirks:
        return _made_public(follow_up)
    if Quirk.PRIVATE_FOLLOW_UPS in world.quirks:
        return follow_up | {"flags": (follow_up.get("flags") or 0) | EPHEMERAL}
    if Quirk.STRIPS_EMOJIS in world.quirks:
        return dict(orjson.loads(re.sub(rb"<(:\w+:)\d+>", rb"\1", orjson.dumps(follow_up))))
    return follow_up


def _follow_up(world: World, interaction: Interaction, body: Json) -> Json:
    if interaction.channel.installer and len(interaction.follow_ups) >= _FOLLOW_UPS:
        raise Refused(400, 40094, "This interaction has hit the maximum number of follow up messages")
    original = interaction.original
    sent = world.create(interaction.channel, _with_quirks(world, original, body), interaction.user_id)
    if original and Quirk.QUOTES_SOURCE in world.quirks:
        source = {"message_id": str(original.id), "channel_id": str(interaction.channel.id)}
        sent.data |= {"message_reference": source, "referenced_message": dict(original.data)}
    world.tally.count("token post", body, public=sent.viewer is None)
    interaction.follow_ups += (sent.id,)
    interaction.show(sent)
    return sent.data


def callback(world: World, interaction: Interaction, body: Json, injected: float) -> Json:
    if interaction.responded:
        raise Refused(400, 40060, "Interaction has already been acknowledged.")
    kind, data, channel = body["type"], body.get("data") or {}, interaction.channel
    if kind == _FORM:
        if Quirk.NO_FORMS in world.quirks:
            raise Refused(400, 50035, "Invalid Form Body")
        world.forms[interaction.user_id] = data
    if kind == _UPDATE:
        world.edit(channel, _existing(interaction.original), data)
    elif kind in (_REPLY, _THINK):
        data = _made_public(data) if Quirk.PUBLIC_REPLIES in world.quirks else data
        interaction.original = world.create(channel, data, interaction.user_id)
    elif kind != _DEFER:
        interaction.original = None
    interaction.responded, interaction.thinking = True, kind == _THINK
    message, took = interaction.original, time.monotonic() - interaction.made_at
    public = kind in _CALLBACKS and message is not None and message.viewer is None
    world.tally.count(_CALLBACKS.get(kind, "defer"), data, public=public)
    world.tally.answers.append(took)
    world.tally.answers_beyond.append(took - injected)
    about: Json = {"id": str(interaction.id), "type": 3}
    if kind == _DEFER or message is None:
        return {"interaction": about}
    about["response_message_id"] = str(message.id)
    about["response_message_loading"] = interaction.thinking
    about["response_message_ephemeral"] = message.viewer is not None
    if interaction.thinking:
        return {"interaction": about}
    interaction.show(message)
    return {"interaction": about, "resource": {"type": kind, "message": message.data}}


def _existing(message: Message | None) -> Message:
    if message is None or message.deleted:
        raise Refused(404, 10008, "Unknown Message")
    return message


def _change(
    world: World, channel: Channel, way: str, method: str, found: Message | None, body: Json
) -> Json | None:
    message = _existing(found)
    if method == "DELETE":
        world.tally.count(f"{way} delete", public=message.viewer is None)
        world.delete(channel, message)
        return None
    world.tally.count(f"{way} edit", body, public=message.viewer is None)
    message.by_token = way == "token"
    world.edit(channel, message, body)
    return message.data
