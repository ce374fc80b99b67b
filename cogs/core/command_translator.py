"""Command descriptions in each language. Names stay as they are, so that help and docs hold everywhere."""

import asyncio

import discord
from discord import app_commands

from bot.text.locales import ENGLISH, catalogue, language_for, languages

_DESCRIPTIONS = (
    app_commands.TranslationContextLocation.group_description,
    app_commands.TranslationContextLocation.command_description,
    app_commands.TranslationContextLocation.parameter_description,
)


class CommandTranslator(app_commands.Translator):
    async def load(self) -> None:
        """Read the catalogues one a turn of the event loop, because a sync needs them all at once."""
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
