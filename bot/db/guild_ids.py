"""The id that boards and settings are kept under, which is called `guild_id` everywhere.

A server that added the app has its own. Any other place has a negative one, so it can never be taken for a
server: a DM or group by its channel, and a server that only its members' own apps reach, by the server.
"""

_GUESTS = -(2**63)
_LOWEST_DM = -(2**62)
"""Discord's ids stay below 2 ** 62 until 2049."""


def of_dm(channel_id: int) -> int:
    return -channel_id


def of_guests(server_id: int) -> int:
    """For those who bring their own app to a server that has not added it."""
    return _GUESTS + server_id


def is_dm_or_guest(guild_id: int) -> bool:
    """Whether this is a DM, a group or a server's guests, and not a server."""
    return guild_id < 0


def is_dm(guild_id: int) -> bool:
    return _LOWEST_DM < guild_id < 0


def server_id(guild_id: int) -> int | None:
    """The server as Discord knows it, if there is one."""
    if is_dm(guild_id):
        return None
    return guild_id - _GUESTS if is_dm_or_guest(guild_id) else guild_id


def bound_by(guild_id: int) -> tuple[int, ...]:
    """Whose bars and channel lists hold in a place: its own, and for guests those of their server too."""
    server = server_id(guild_id)
    return (guild_id, server) if server and server != guild_id else (guild_id,)


def shard_of(guild_id: int, shard_count: int) -> int:
    """The shard on which a place's interactions arrive. All that have no server arrive on the first."""
    return ((server_id(guild_id) or 0) >> 22) % shard_count
