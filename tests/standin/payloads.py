"""Discord's objects, with the fields that it really sends: parsing them is part of a bot's cost."""

from typing import Any, TypeAlias

Json: TypeAlias = dict[str, Any]

APPLICATION_ID = 900_000_000_000_000_001
EPHEMERAL = 1 << 6
ATTACH_FILES = 1 << 15
MANAGE_THREADS = 1 << 34
OWNER_ID = APPLICATION_ID + 1
_PERMISSIONS = str(0x4C_0001_CC40 | 1 << 50)
"""Those of an ordinary member, with Use External Apps."""
ORGANISING = str(int(_PERMISSIONS) | 1 << 33)
"""With Manage Events."""
_WITHOUT_BOT = str(0x2_C000)
"""The `app_permissions` wherever the bot is not: Embed Links, Attach Files and Mention Everyone."""
_LONG_AGO = "2024-01-01T00:00:00+00:00"


def user(user_id: int, name: str) -> Json:
    return {
        "id": str(user_id),
        "username": name.lower(),
        "global_name": name,
        "discriminator": "0",
        "avatar": None,
        "public_flags": 0,
    }


BOT = user(APPLICATION_ID, "President") | {"bot": True}


def installation(*scopes: str, permissions: str = _PERMISSIONS) -> Json:
    """Guild Install, with a link that asks for these."""
    return {"0": {"oauth2_install_params": {"scopes": list(scopes), "permissions": permissions}}}


def application(interactions_endpoint_url: str | None, installation: Json) -> Json:
    return {
        "id": str(APPLICATION_ID),
        "name": "President",
        "description": "",
        "icon": None,
        "bot_public": True,
        "bot_require_code_grant": False,
        "owner": user(APPLICATION_ID + 1, "Owner"),
        "verify_key": "0" * 64,
        "flags": 0,
        "interactions_endpoint_url": interactions_endpoint_url,
        "integration_types_config": installation,
    }


def member(who: Json) -> Json:
    return {
        "user": who,
        "roles": [],
        "joined_at": _LONG_AGO,
        "flags": 0,
        "deaf": False,
        "mute": False,
        "permissions": _PERMISSIONS,
    }


def channel(guild_id: int, channel_id: int) -> Json:
    return {
        "id": str(channel_id),
        "guild_id": str(guild_id),
        "type": 0,
        "name": "cards",
        "position": 0,
        "permission_overwrites": [],
        "nsfw": False,
        "parent_id": None,
    }


def thread(guild_id: int, thread_id: int, parent_id: int, body: Json) -> Json:
    return {
        "id": str(thread_id),
        "guild_id": str(guild_id),
        "parent_id": str(parent_id),
        "owner_id": BOT["id"],
        "type": body["type"],
        "name": body["name"],
        "message_count": 0,
        "member_count": 1,
        "rate_limit_per_user": 0,
        "thread_metadata": {
            "archived": False,
            "archive_timestamp": _LONG_AGO,
            "auto_archive_duration": body["auto_archive_duration"],
            "locked": False,
        },
    }


def guild(guild_id: int, channel_id: int) -> Json:
    return {
        "id": str(guild_id),
        "name": "Card club",
        "owner_id": str(APPLICATION_ID + 1),
        "unavailable": False,
        "member_count": 5,
        "preferred_locale": "en-US",
        "roles": [{"id": str(guild_id), "name": "@everyone", "permissions": _PERMISSIONS, "position": 0}],
        "channels": [channel(guild_id, channel_id)],
        "threads": [],
        "members": [member(BOT)],
    }


def message(message_id: int, channel_id: int, body: Json) -> Json:
    return {
        "id": str(message_id),
        "channel_id": str(channel_id),
        "type": 0,
        "author": BOT,
        "content": body.get("content") or "",
        "components": body.get("components") or [],
        "flags": body.get("flags") or 0,
        "timestamp": _LONG_AGO,
        "edited_timestamp": None,
        "tts": False,
        "pinned": False,
        "mention_everyone": False,
        "mentions": [],
        "mention_roles": [],
        "attachments": [],
        "embeds": [],
    }


def interaction(interaction_id: int, token: str, channel_id: int) -> Json:
    return {
        "id": str(interaction_id),
        "application_id": str(APPLICATION_ID),
        "token": token,
        "version": 1,
        "channel_id": str(channel_id),
        "locale": "en-US",
        "entitlements": [],
        "attachment_size_limit": 10 << 20,
    }


def in_server(guild_id: int, channel_id: int, who: Json, *, has_bot: bool) -> Json:
    """The rest of an interaction."""
    return {
        "guild_id": str(guild_id),
        "guild": {"id": str(guild_id), "locale": "en-US", "features": []},
        "channel": channel(guild_id, channel_id),
        "member": member(who),
        "app_permissions": _PERMISSIONS if has_bot else _WITHOUT_BOT,
        "guild_locale": "en-US",
        "context": 0,
        "authorizing_integration_owners": {"0": str(guild_id)},
    }


def in_group_dm(channel_id: int, who: Json) -> Json:
    return {
        "channel": {"id": str(channel_id), "type": 3, "name": "Friends", "icon": None, "owner_id": who["id"]},
        "user": who,
        "app_permissions": _WITHOUT_BOT,
        "context": 2,
    }


def command(name: str, options: dict[str, int | str]) -> Json:
    given = [
        {"name": option, "type": 3 if isinstance(value, str) else 4, "value": value}
        for option, value in options.items()
    ]
    return {
        "id": "1",
        "name": "president",
        "type": 1,
        "options": [{"name": name, "type": 1, "options": given}],
    }
