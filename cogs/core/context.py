"""This module holds `Context`, through which a handler reads an interaction and answers it."""

import asyncio
import logging
from collections import OrderedDict
from collections.abc import Awaitable, Callable, Iterable, Iterator, Mapping
from typing import Any, Protocol, TypeAlias

import discord

from bot.db.guild_ids import is_dm, is_dm_or_guest
from bot.runtime.discord_internals import QuickResponse
from bot.servers.visits import Visit
from bot.text.locales import _, language_for
from bot.text.member_names import names_of
from bot.text.render_options import RenderOptions
from cogs.core import payloads, posting, shared_ids
from cogs.core.components import TEXT_FIELD, Draw, Screen, note
from cogs.core.errors import REQUEST_ERRORS, REQUEST_SECONDS, Failure, Undelivered, describe, failure_of
from cogs.core.plain_fallback import PlainFallback
from cogs.core.shared_ids import more_menu_button
from cogs.core.tokens import FollowUpLimit, PrivacyRecord, PublicHandle, Token, blank_screen
from cogs.core.where import Where, locate

log = logging.getLogger(__name__)

_Request: TypeAlias = Callable[[Screen], Awaitable[int | None]]

_LONGEST_WAIT_SECONDS = 5 * 60
"""An answer waits at most this long when its channel has reached Discord's limit on follow-ups."""


Drafts: TypeAlias = OrderedDict[int, str]
"""This maps the id of a message that refused a form to the text that had been typed into the form."""


class KnowsPeople(Protocol):
    def person_id(self, user_id: int) -> int: ...


class Context:
    """This wraps one interaction, and sends the answers to it.

    The first response decides whether an answer is private, and only `post` makes that response public.
    """

    def __init__(
        self,
        interaction: discord.Interaction,
        render: RenderOptions,
        limit: FollowUpLimit,
        privacy: PrivacyRecord,
        drafts: Drafts,
    ) -> None:
        self.interaction = interaction
        self.drafts = drafts
        self.render = render
        self.user_id = interaction.user.id
        self.where, self.guild_id = locate(interaction)
        """`guild_id` is the key of this place's boards and settings, even in a DM. See `bot.db.guild_ids`."""
        self.visit = Visit()
        """This records the last use of a place without the bot. The router loads it before any handler."""
        self.channel_id = interaction.channel_id or 0
        self.language = language_for(interaction.locale.value)
        self.data: Mapping[str, Any] = interaction.data or {}
        self.answered = False
        self.token = Token(interaction, limit, privacy)
        self.lacked_room = False
        """This is true if the latest answer was not sent because the channel was at its follow-up limit."""
        self.keeps_pressed = False
        """If this is true, answers are follow-ups, so that the token can still edit the pressed message."""
        self._thinking = False
        """This is true while the first response is a private placeholder that the answer will replace."""
        self._posted = False
        """This is true once the first response may be public. Nothing private may then go to `@original`."""
        self._first_response = asyncio.Lock()
        # `interaction.response` would make a reference cycle of each press, and collecting those stalls play.
        self._response = QuickResponse(interaction)

    @property
    def name(self) -> str:
        return names_of(self.interaction.user)[0]

    @property
    def has_bot(self) -> bool:
        """Return whether the bot is a member of this server. If not, only interaction tokens can write."""
        return self.where is Where.SERVER

    @property
    def in_dm(self) -> bool:
        return is_dm(self.guild_id)

    @property
    def parent_id(self) -> int:
        """Return the id of the channel or, in a thread, the id of the thread's parent channel."""
        channel = self.interaction.channel
        return channel.parent_id if isinstance(channel, discord.Thread) else self.channel_id

    @property
    def command(self) -> str:
        """Return the name of the `/president` subcommand that was typed or pressed, or "" if none was."""
        for typed in self.data.get("options", ()):
            return str(typed["name"])
        action, _colon, name = str(self.data.get("custom_id", "")).partition(":")
        return name if action == shared_ids.command.name else ""

    @property
    def values(self) -> list[str]:
        """Return the values that were picked in a menu."""
        return list(self.data.get("values", []))

    @property
    def typed(self) -> str:
        """Return the text that was typed into a form's text field."""
        fields = (item["component"] for item in self.data.get("components", []))
        return next(
            (str(field.get("value") or "").strip() for field in fields if field["custom_id"] == TEXT_FIELD),
            "",
        )

    @property
    def can_attach(self) -> bool:
        return self.interaction.app_permissions.attach_files

    def person_id(self, table: KnowsPeople) -> int:
        """Return the id by which a table knows the user who pressed."""
        return table.person_id(self.user_id)

    def menu_changes(self) -> tuple[list[str], list[str]]:
        """Return the values that the user ticked in a menu, and those that they unticked.

        Applying only these keeps the changes that other people made while the menu was open.
        """
        shown: list[str] = []
        for menu in self.pressed_controls():
            if isinstance(menu, discord.SelectMenu) and menu.custom_id == self.data["custom_id"]:
                shown += [option.value for option in menu.options if option.default]
                shown += [str(default.id) for default in menu.default_values]
        ticked = [value for value in self.values if value not in shown]
        return ticked, [value for value in shown if value not in self.values]

    def pressed_controls(self) -> Iterator[discord.Button | discord.SelectMenu]:
        """Yield the buttons and menus in the rows of the message that was pressed."""
        message = self.interaction.message
        return _controls(message.components if message else [])

    @property
    def private_message_id(self) -> int | None:
        """Return the id of the pressed message if only this user can see it, and otherwise None."""
        message = self.interaction.message
        return message.id if message and message.flags.ephemeral else None

    @property
    def can_follow_up(self) -> bool:
        """Return whether a follow-up would be a new message, and not a replacement of the first response."""
        return self._response.is_done() and not self._thinking

    @property
    def opened_form(self) -> bool:
        return self._response.type is discord.InteractionResponseType.modal

    @property
    def pressed_handle(self) -> PublicHandle | None:
        """Return a handle to the public message that was pressed, if this token can still edit it."""
        message = self.interaction.message
        kept = self._response.type is discord.InteractionResponseType.deferred_message_update
        return self.token.public(message.id) if kept and message and not message.flags.ephemeral else None

    def lacking(self, *instead: str) -> list[str]:
        """Return the permissions that the bot needs for a table here and does not have."""
        return posting.bot_lacks(self.interaction, *instead)

    async def say(self, wording: str) -> None:
        # The reader may have no slash commands here, so a reply that names one also gets the More button.
        stranded = is_dm_or_guest(self.guild_id) and "/president" in wording
        await self.send(lambda render: note(wording, *([more_menu_button()] if stranded else [])))

    async def send(self, draw: Draw, *, waits: bool = True) -> int | None:
        """Answer with a new private message, and return its id, or None if Discord did not take it.

        If the channel is at its follow-up limit, this waits for room unless `waits` is false.
        """
        return await self._deliver(draw, self._send, waits=waits)

    async def show(self, draw: Draw) -> int | None:
        """Answer by replacing the private message that was pressed, or else with a new private message."""
        return await self._deliver(draw, self._replace if self.private_message_id else self._send)

    async def redraw(self, message_id: int, draw: Draw) -> int | None:
        """Edit a private message that answered this interaction. Discord allows that for 15 minutes."""

        async def edit(screen: Screen) -> int:
            await self.token.private(message_id).edit(screen)
            return message_id

        return await self._deliver(draw, edit)

    async def announce(
        self, draw: Draw, mentions: discord.AllowedMentions = payloads.NO_MENTIONS
    ) -> int | None:
        """Post to the whole channel after a private answer. Return None if nothing may be posted."""

        async def post(screen: Screen) -> int:
            return (await self.token.send_public(screen, mentions)).message_id

        return await self._deliver(draw, post) if self.can_follow_up and self.token.may_post else None

    async def post(self, screen: Screen) -> PublicHandle:
        """Post a table in public, as the first response if possible, or raise one of `REQUEST_ERRORS`."""
        if not self.token.may_post:
            raise Undelivered(Failure.NO_ACCESS)
        async with self._first_response, asyncio.timeout(REQUEST_SECONDS):
            if self._thinking:
                filler = note(_("The table is on its way down."))
                await self.interaction.edit_original_response(**payloads.arguments(filler, editing=True))
            if self._response.is_done():
                return await self.token.send_public(screen, payloads.NO_MENTIONS)
            self.answered = self._posted = True
            answer = await self._response.send_message(**payloads.arguments(screen, editing=False))
            if answer.is_ephemeral():
                self._thinking = True
                raise Undelivered(Failure.FORCED_PRIVATE)
            assert answer.message_id
            self.token.answered(answer.message_id, private=False)
            return self.token.public(answer.message_id)

    async def ask(self, modal: discord.ui.Modal) -> None:
        """Open a form. Its answers come back by `custom_id`, like any press."""
        modal.stop()
        if self.answered:  # A form can only be a first response.
            await self.say(_("That took too long. Please press it again."))
        await self._respond(lambda: self._response.send_modal(modal))

    async def ask_or_raise(self, modal: discord.ui.Modal) -> None:
        """Open a form as `ask` does, but raise one of `REQUEST_ERRORS` if that fails."""
        modal.stop()
        async with self._first_response:
            if self.answered:
                raise Undelivered(Failure.TRANSIENT)
            await self._response.send_modal(modal)
            self.answered = True

    async def defer(self) -> None:
        """Acknowledge the interaction without a message, unless it has been answered already."""

        async def acknowledge() -> None:
            answer = await self._acknowledge()
            self._thinking = self.interaction.type is discord.InteractionType.application_command
            if self._thinking and answer and answer.message_id and not answer.is_ephemeral():
                # Whatever came next would fill in this public placeholder, even a private follow-up.
                self.token.answered(answer.message_id, private=False)
                self._thinking, self._posted = False, True
                await self.token.take_back(answer.message_id, blank_screen())

        await self._respond(acknowledge)

    async def _acknowledge(self) -> discord.InteractionCallbackResponse[Any] | None:
        answer = await self._response.defer(ephemeral=True)
        self._note_original()
        return answer

    def _note_original(self) -> None:
        """Record that `@original` is the pressed message, because the first response made no new one."""
        if message := self.interaction.message:
            self.token.answered(message.id, private=message.flags.ephemeral)

    async def _respond(self, request: Callable[[], Awaitable[object]]) -> None:
        async with self._first_response:
            if not self.answered:
                self.answered = True
                try:
                    async with asyncio.timeout(REQUEST_SECONDS):
                        await request()
                except REQUEST_ERRORS as error:
                    log.warning("An answer was lost (%s)", describe(error))

    async def _deliver(self, draw: Draw, request: _Request, *, waits: bool = True) -> int | None:
        """Send a screen. If the channel is at its follow-up limit, wait for room and send it again."""
        message_id = await self._try(draw, request)
        while waits and self.lacked_room and self.token.age + self.token.wait < _LONGEST_WAIT_SECONDS:
            await asyncio.sleep(self.token.wait)
            message_id = await self._try(draw, request)
        return message_id

    async def _try(self, draw: Draw, request: _Request) -> int | None:
        async def answer(render: RenderOptions) -> int | None:
            screen = draw(render)
            self.answered = True
            async with asyncio.timeout(REQUEST_SECONDS):
                return await request(screen)

        async with self._first_response:
            self.lacked_room = False
            try:
                return await PlainFallback().send(answer, self.render)
            except REQUEST_ERRORS as error:
                self.lacked_room = failure_of(error) is Failure.FOLLOW_UPS_LIMITED
                if not self.lacked_room:
                    log.warning("An answer was lost (%s)", describe(error))
            return None

    async def _send(self, screen: Screen) -> int | None:
        if self.keeps_pressed and not self._response.is_done():
            await self._acknowledge()
        if self.can_follow_up:
            return await self._follow_up(screen)
        if self._thinking:
            given = payloads.arguments(screen, editing=True)
            sent, message = screen, await self.interaction.edit_original_response(**given)
            message_id, is_private, self._thinking = message.id, message.flags.ephemeral, False
        else:
            sent = blank_screen() if self.token.privacy.broken else screen
            given = payloads.arguments(sent, editing=False)
            answer = await self._response.send_message(ephemeral=True, **given)
            if not answer.message_id:
                return None
            made = answer.resource
            is_private = made.flags.ephemeral if isinstance(made, discord.Message) else answer.is_ephemeral()
            message_id = answer.message_id
        self.token.answered(message_id, private=is_private)
        self._posted |= not is_private
        return (await self.token.fill(message_id, sent, screen)).message_id

    async def _follow_up(self, screen: Screen) -> int:
        """Send a private follow-up.

        Discord does not document that one stays private after a press on a public message, so the first such
        follow-up in each kind of place is sent blank.
        """
        proven = self.token.privacy.proven
        is_trial = self.pressed_handle is not None and self.where not in proven
        handle = await self.token.send_private(screen, blank_first=is_trial)
        if is_trial:
            proven.add(self.where)
        return handle.message_id

    async def _replace(self, screen: Screen) -> int | None:
        # After a first response that made a message, the token does not reach the one that was pressed.
        if self._posted or (self._response.is_done() and self.token.original != self.private_message_id):
            return await self._send(screen)
        had_files = self.interaction.message and self.interaction.message.attachments
        if not (had_files or screen.uploads or self._response.is_done()):
            await self._response.update(payloads.edit_body(screen))
        else:
            given = payloads.arguments(screen, editing=True)
            if had_files:
                given.setdefault("attachments", [])
            if self._response.is_done():
                await self.interaction.edit_original_response(**given)
            else:
                await self._response.edit_message(**given)
        self._note_original()
        return self.private_message_id


def _controls(components: Iterable[discord.Component]) -> Iterator[discord.Button | discord.SelectMenu]:
    for component in components:
        if isinstance(component, discord.Button | discord.SelectMenu):
            yield component
        yield from _controls(getattr(component, "children", ()))
