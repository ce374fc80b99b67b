"""This module adds a feature's cogs to the bot, its buttons to the router and commands to `/president`."""

import functools
import inspect
from collections.abc import Callable, Coroutine, Iterable
from types import MethodType
from typing import Any

import discord
from discord import app_commands

from bot.runtime.client import President
from bot.text.locales import N_, language_for, speaking
from cogs.core.cog import BaseCog, Method, Services
from cogs.core.common_replies import rule_choices
from cogs.core.input_limits import is_within, limited_signature, require_bounded_numbers
from cogs.core.router import UserLocks


class Bot(President):
    services: Services


async def add_cogs(bot: Bot, cogs: Iterable[type[BaseCog]]) -> None:
    """Add a feature's cogs to the bot, and register their handlers with the router."""
    for kind in cogs:
        cog = kind(bot.services)
        for custom_id, method in _marked(kind, "pressed"):
            bot.services.router.route(custom_id, MethodType(method, cog))
        for (name, _description), method in _marked(kind, "slash"):
            bot.services.router.commands[name] = MethodType(method, cog)
        await bot.add_cog(cog)


def command_group(bot: Bot, cogs: Iterable[type[BaseCog]]) -> app_commands.Group:
    """Build the `/president` group from the cog classes, so that it exists before the bot logs in.

    Every option that is called `rules` suggests the server's rule sets.
    """
    group = app_commands.Group(name="president", description=N_("Play President or Daifugo"))
    for kind in cogs:
        added = {}
        for (name, description), method in _marked(kind, "slash"):
            callback = _callback(bot, kind, method)
            added[name] = app_commands.Command[Any, ..., None](
                name=name, description=description, callback=callback
            )
            require_bounded_numbers(added[name])
            if rules := added[name].get_parameter("rules"):
                added[name].autocomplete("rules")(_completer(bot, kind, rule_choices, rules))
            group.add_command(added[name])
        for (name, option), method in _marked(kind, "completes"):
            added[name].autocomplete(option)(_completer(bot, kind, method, added[name].get_parameter(option)))
    return group


@functools.cache
def _marked(kind: type[BaseCog], mark: str) -> list[tuple[Any, Any]]:
    methods = inspect.getmembers(kind, inspect.isfunction)
    return [(getattr(method, mark), method) for _name, method in methods if hasattr(method, mark)]


def _callback(bot: Bot, kind: type[BaseCog], method: Method) -> Callable[..., Coroutine[Any, Any, None]]:
    @functools.wraps(method)
    async def callback(interaction: discord.Interaction, **options: object) -> None:
        cog = bot.cogs[kind.__cog_name__]
        await bot.services.router.attend(interaction, lambda ctx: method(cog, ctx, **options))

    vars(callback)["__signature__"] = limited_signature(method)
    return callback


def _completer(
    bot: Bot, kind: type[BaseCog], method: Method, option: app_commands.Parameter | None
) -> Callable[..., Coroutine[Any, Any, Any]]:
    """Wrap an autocomplete method so that each user's keystrokes run in turn, and stale ones are skipped."""
    assert option is not None
    user_locks, newest = UserLocks(), dict[int, int]()

    async def complete(interaction: discord.Interaction, typed: str) -> Any:
        user_id = interaction.user.id
        if not is_within(option, typed):
            return []
        newest[user_id] = interaction.id
        with bot.services.router.answering(), speaking(language_for(interaction.locale.value)):
            async with user_locks.turn(user_id):
                if newest.get(user_id) != interaction.id:
                    return []
                del newest[user_id]
                return await method(bot.cogs[kind.__cog_name__], interaction, typed)

    return complete
