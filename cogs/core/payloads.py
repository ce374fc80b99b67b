"""Between our screens and discord.py: what to hand it, and what its errors mean."""

import io
from typing import Any

import discord

from cogs.core.components import Component, Screen

NO_MENTIONS = discord.AllowedMentions.none()


class _Drawing(discord.ui.LayoutView):
    """A view for drawing only. It is never stored or timed out; `cogs.core.router` routes the presses."""

    def __init__(self, screen: Screen) -> None:
        super().__init__(timeout=None)
        self._screen = screen
        self.stop()

    def to_components(self) -> list[Component]:
        return self._screen.components

    def has_components_v2(self) -> bool:
        return not self._screen.content


class _Token(discord.Webhook):
    __slots__ = ()

    def _create_message(self, data: Any, **_: Any) -> discord.Object:
        """Only a hand's id is ever wanted, so the rest of each reply is left unparsed."""
        return discord.Object(data["id"])


def token_of(interaction: discord.Interaction) -> discord.Webhook:
    """Like `interaction.followup`."""
    token = _Token.partial(interaction.application_id, interaction.token, client=interaction.client)
    token.type = discord.WebhookType.application
    return token


def arguments(
    screen: Screen, *, editing: bool, mentions: discord.AllowedMentions = NO_MENTIONS
) -> dict[str, Any]:
    """The keyword arguments with which any of discord.py's methods sends a screen, or edits to it."""
    given: dict[str, Any] = {"view": _Drawing(screen), "allowed_mentions": mentions}
    if screen.content:
        given["content"] = screen.content
    if screen.uploads:
        given["attachments" if editing else "files"] = [
            discord.File(io.BytesIO(upload.content), upload.name, description=upload.description)
            for upload in screen.uploads
        ]
    return given
