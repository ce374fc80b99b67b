"""This module turns a screen into the arguments with which discord.py sends or edits a message."""

import io
from collections.abc import Iterable
from typing import Any

import discord

from bot.runtime.discord_internals import (
    RawView,
    edit_by_token,
    edit_in_channel,
    upload_by_token,
)
from cogs.core.components import Screen

NO_MENTIONS = discord.AllowedMentions.none()
_COMPONENTS_V2 = discord.MessageFlags(components_v2=True).value


class _File(discord.File):
    """This frees its content once it is sent. discord.py leaves that to the rare garbage collections."""

    __slots__ = ()

    def close(self) -> None:
        super().close()
        self.fp.close()


def notifying(user_ids: Iterable[int]) -> discord.AllowedMentions:
    users = [discord.Object(user_id) for user_id in user_ids]
    return discord.AllowedMentions(everyone=False, roles=False, users=users, replied_user=False)


async def edit(place: discord.PartialMessageable, message_id: int, screen: Screen) -> None:
    """Edit a message to show a screen, using the channel and not an interaction token."""
    if screen.uploads:
        await place.get_partial_message(message_id).edit(**arguments(screen, editing=True))
    else:
        await edit_in_channel(place, message_id, edit_body(screen))


async def edit_through(token: discord.Webhook, follow_up_id: int | None, screen: Screen) -> None:
    """Edit one of a token's follow-ups to show a screen. With no id, edit its `@original` message."""
    if screen.uploads:
        await upload_by_token(token, follow_up_id, **arguments(screen, editing=True))
    else:
        await edit_by_token(token, follow_up_id, edit_body(screen))


def edit_body(screen: Screen) -> dict[str, Any]:
    """Return the JSON body that edits a message to show a screen with no uploads."""
    form = {"content": screen.content} if screen.content else {"flags": _COMPONENTS_V2}
    return {"components": screen.components, "allowed_mentions": {"parse": []}, **form}


def arguments(
    screen: Screen, *, editing: bool, mentions: discord.AllowedMentions = NO_MENTIONS
) -> dict[str, Any]:
    """Return the keyword arguments with which discord.py sends a screen, or edits a message to show it."""
    view = RawView(screen.components, version_2=not screen.content)
    given: dict[str, Any] = {"view": view, "allowed_mentions": mentions}
    if screen.content:
        given["content"] = screen.content
    if screen.uploads:
        given["attachments" if editing else "files"] = [
            _File(io.BytesIO(upload.content), upload.name, description=upload.description)
            for upload in screen.uploads
        ]
    return given
