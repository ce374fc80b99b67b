"""This module keeps Discord's copy of the slash commands and their translations the same as ours."""

import asyncio
import logging
from typing import Any, TypeAlias

import discord
from discord import app_commands
from discord.ext import commands

from bot.runtime.discord_internals import command_payloads, get_commands, put_commands
from bot.text.locales import ENGLISH, catalogue, language_for, languages
from cogs.core.errors import REQUEST_ERRORS, describe
from cogs.delivery.request_monitor import RequestMonitor

log = logging.getLogger(__name__)


_DESCRIPTIONS = (
    app_commands.TranslationContextLocation.group_description,
    app_commands.TranslationContextLocation.command_description,
    app_commands.TranslationContextLocation.parameter_description,
)


class CommandTranslator(app_commands.Translator):
    async def load(self) -> None:
        """Load every translation catalogue, and let the event loop run between one and the next."""
        for language in languages():
            catalogue(language)
            await asyncio.sleep(0)

    async def translate(
        self,
        string: app_commands.locale_str,
        locale: discord.Locale,
        context: app_commands.TranslationContextTypes,
    ) -> str | None:
        language = language_for(locale.value)
        if language == ENGLISH or context.location not in _DESCRIPTIONS:
            return None
        translated = catalogue(language).gettext(string.message)
        return None if translated == string.message else translated


Command: TypeAlias = dict[str, Any]

_ENTRY_POINT = 4
"""This is the type of the command that launches an Activity. Discord refuses a sync that omits it."""
_COMPARED = (
    *("name", "description", "type", "required", "choices", "autocomplete", "value", "nsfw"),
    *("min_value", "max_value", "min_length", "max_length", "channel_types"),
)
_UNORDERED = ("contexts", "integration_types")
_SENT_BACK = (
    *("id", "type", "name", "description", "handler", "nsfw", *_UNORDERED),
    *("name_localizations", "description_localizations"),
)


async def sync(bot: commands.AutoShardedBot, monitor: RequestMonitor) -> None:
    """Register our slash commands if Discord's copy differs. If that fails, log it and carry on."""
    try:
        async with monitor.deadline():
            ours, theirs = await command_payloads(bot.tree), await get_commands(bot)
            if _differ(ours, theirs):
                kept = [_sent_back(command) for command in theirs if command.get("type") == _ENTRY_POINT]
                await put_commands(bot, ours + kept)
                log.info("Commands synced")
    except REQUEST_ERRORS as error:
        said = f": {error.text[:500]!r}" if isinstance(error, discord.HTTPException) else ""
        log.warning(
            "The commands could not be synced (%s%s). Carrying on with those that Discord has; "
            "the next start tries again. `president doctor` checks the application.",
            describe(error),
            said,
        )


async def commands_differ(bot: commands.AutoShardedBot) -> bool:
    """Return whether the commands that Discord has differ from ours."""
    return _differ(await command_payloads(bot.tree), await get_commands(bot))


def _differ(ours: list[Command], theirs: list[Command]) -> bool:
    compared = (command for command in theirs if command.get("type") != _ENTRY_POINT)
    return list(map(_definition, compared)) != list(map(_definition, ours))


def _definition(command: Command) -> Command:
    """Return a command, option or choice without the ids and defaults that Discord adds or omits."""
    kept = {key: command[key] for key in _COMPARED if command.get(key) or type(command.get(key)) is int}
    for key in _UNORDERED:
        kept[key] = sorted(command.get(key) or [])
    for key in ("name", "description"):
        # Discord drops a translation that is the same as the default.
        translations = (command.get(f"{key}_localizations") or {}).items()
        kept[f"{key}_localizations"] = {
            locale: wording for locale, wording in translations if wording != command[key]
        }
    for key in ("options", "choices"):
        kept[key] = [_definition(part) for part in command.get(key) or []]
    return kept


def _sent_back(command: Command) -> Command:
    kept = {key: command[key] for key in _SENT_BACK if command.get(key) is not None}
    if (permissions := command.get("default_member_permissions")) is not None:
        kept["default_member_permissions"] = int(permissions)
    return kept
