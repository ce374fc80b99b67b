"""This module makes and reads `guild_id`, the id under which a place's boards and settings are kept.

A server that has added the app uses its Discord id. Any other place gets a negative id, so that it is never
taken for a server. That id comes from the channel of a DM or group, or from the server where guests play
through their own installs of the app.
"""

_GUESTS = -(2**63)
_LOWEST_DM = -(2**62)
"""The ids of DMs lie between this and zero, since Discord's ids stay below 2 ** 62 until 2049."""


def of_dm(channel_id: int) -> int:
    return -channel_id


def of_guests(server_id: int) -> int:
    """Return the `guild_id` for guests, who use their own install of the app in a server that lacks it."""
    return _GUESTS + server_id


def is_dm_or_guest(guild_id: int) -> bool:
    """Return whether this id belongs to a DM, a group or a server's guests, and not to a server itself."""
    return guild_id < 0


def is_dm(guild_id: int) -> bool:
    return _LOWEST_DM < guild_id < 0


def server_id(guild_id: int) -> int | None:
    """Return the Discord server's id behind a `guild_id`, or None for a DM or a group."""
    if is_dm(guild_id):
        return None
    return guild_id - _GUESTS if is_dm_or_guest(guild_id) else guild_id


def bound_by(guild_id: int) -> tuple[int, ...]:
    """Return the ids whose bars and channel lists apply in a place: its own, and a guest's server's."""
    server = server_id(guild_id)
    return (guild_id, server) if server and server != guild_id else (guild_id,)


def shard_of(guild_id: int, shard_count: int) -> int:
    """Return the shard on which a place's interactions arrive. DMs and groups always use the first."""
    return ((server_id(guild_id) or 0) >> 22) % shard_count
