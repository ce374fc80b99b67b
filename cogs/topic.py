"""What a cog is made of: the services that it uses, its commands and its presses."""

import functools
import inspect
from collections.abc import Callable, Coroutine
from dataclasses import dataclass
from typing import Any, TypeVar

import discord
from discord import app_commands
from discord.ext import commands

from bot.config import Settings
from bot.storage.house import ServerSettings
from bot.storage.people import Person
from bot.storage.servers import Author, Edit
from bot.storage.store import Store
from bot.tables.hall import Hall
from bot.tables.live import Action, LiveTable
from bot.tables.refusals import Reason, Refusal
from cogs.delivery.call import Call
from cogs.delivery.courier import Courier
from cogs.desk import Desk
from cogs.locales import _, language_for, speaking
from cogs.open_tables import following
from cogs.screens.hand import hand_screen
from cogs.screens.kit import Upload, file_screen
from cogs.words.names import names_of
from cogs.words.refusals import Objection, explain_move, explain_permissions, explain_refusal
from engine.moves import IllegalMove

Method = TypeVar("Method", bound=Callable[..., Coroutine[Any, Any, Any]])

_SHOWN_IN_HAND = (Reason.STALE, Reason.NO_ROUND)


@dataclass(frozen=True)
class Services:
    config: Settings
    store: Store
    hall: Hall
    courier: Courier
    desk: Desk


def slash(name: str, description: str) -> Callable[[Method], Method]:
    """Mark a method as `/president NAME`. It takes a `Call`, then the command's options."""
    return lambda method: _marked(method, "slash", (name, description))


def completes(command: str, option: str) -> Callable[[Method], Method]:
    """Mark a method as the autocomplete of a command's option."""
    return lambda method: _marked(method, "completes", (command, option))


def pressed(method: Method) -> Method:
    """Mark a method as the answer to `press_id(its name, ...)`. Its annotations read the arguments."""
    return _marked(method, "pressed", True)


def _marked(method: Method, mark: str, value: object) -> Method:
    vars(method)[mark] = value
    return method


def require_manager(call: Call) -> None:
    if not call.interaction.permissions.manage_guild:
        raise Objection(_("Only a member with **Manage Server** can do that."))


def public_language(call: Call, settings: ServerSettings) -> str:
    return settings.language or language_for(str(call.interaction.guild_locale))


class Topic(commands.Cog):
    def __init__(self, services: Services) -> None:
        self.store = services.store
        self.hall = services.hall
        self.courier = services.courier
        self.desk = services.desk

    def attach(self, group: app_commands.Group) -> None:
        """Add this cog's commands to the one group, and its presses to the desk."""
        methods = inspect.getmembers(self, inspect.iscoroutinefunction)
        added = {}
        for name, method in methods:
            if hasattr(method, "pressed"):
                _, *parameters = inspect.signature(method).parameters.values()
                self.desk.route(name, method, [parameter.annotation for parameter in parameters])
            if hasattr(method, "slash"):
                command = added[method.slash[0]] = self._command(method.__func__, *method.slash)
                group.add_command(command)
        for _name, method in methods:
            if hasattr(method, "completes"):
                added[method.completes[0]].autocomplete(method.completes[1])(self._completer(method))

    async def person(self, call: Call) -> Person:
        return await self.store.people.meet(call.guild_id, call.user_id, *names_of(call.interaction.user))

    async def settings(self, call: Call) -> ServerSettings:
        return await self.store.servers.settings(call.guild_id)

    async def author(self, call: Call) -> Author:
        """The manager behind a change. Anyone else is refused."""
        require_manager(call)
        return Author(call.guild_id, (await self.person(call)).id, discord.utils.utcnow().timestamp())

    async def change_settings(self, call: Call, edit: Edit) -> ServerSettings:
        settings = await self.store.servers.change(await self.author(call), edit)
        await self.update_tables(call)
        return settings

    async def update_tables(self, call: Call) -> None:
        """Bring the server's open tables in line with its settings, read afresh in case of another change."""
        settings = await self.settings(call)
        language = public_language(call, settings)
        await self.hall.throughout(call.guild_id, lambda table: following(table, settings, language))

    async def send_file(self, call: Call, about: str, upload: Upload) -> None:
        if not call.can_attach:
            raise Objection(explain_permissions(["attach_files"]))
        await call.send(lambda look: file_screen(about, upload))

    async def act_and_show_hand(self, call: Call, live: LiveTable, action: Action) -> bool:
        """Act at a table and answer with the hand, which carries the reason if a move is refused."""
        hand = self.courier.of(live).hand(call.user_id)
        with hand.answering():
            try:
                await live.act(action)
            except IllegalMove as error:
                illegal = error
                choices = illegal.readings if len(illegal.readings) > 1 else ()
                await hand.answer(
                    call,
                    lambda view, look: hand_screen(view, look, explain_move(illegal, view, look), choices),
                    choosing=bool(choices),
                )
            except Refusal as refusal:
                if refusal.reason not in _SHOWN_IN_HAND:
                    raise
                notice = explain_refusal(refusal)
                await hand.answer(call, lambda view, look: hand_screen(view, look, notice))
            else:
                await hand.answer(call)
                return True
        return False

    def _command(self, method: Method, name: str, description: str) -> app_commands.Command[Any, ..., None]:
        @functools.wraps(method)
        async def callback(cog: "Topic", interaction: discord.Interaction, **options: object) -> None:
            await self.desk.attend(interaction, lambda call: method(cog, call, **options))

        return app_commands.Command(name=name, description=description, callback=callback.__get__(self))

    def _completer(self, method: Method) -> Callable[..., Coroutine[Any, Any, Any]]:
        async def complete(interaction: discord.Interaction, typed: str) -> Any:
            with self.desk.answering(), speaking(language_for(interaction.locale.value)):
                return await method(interaction, typed)

        return complete
