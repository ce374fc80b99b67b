"""This module holds replies that several features give: a file, cards, a shared post and rule sets."""

import discord
from discord import app_commands

from bot.servers.settings import LONGEST_NAME
from bot.text import rule_sets
from bot.text.game_names import begins_a_name_of, folded
from bot.text.locales import _
from bot.text.phrases import dotted
from bot.text.refusals import UserError, explain_permissions
from bot.text.render_options import RenderOptions
from cogs.core.cog import BaseCog, locale_language, public_language
from cogs.core.components import LONGEST_OPTION, MOST_OPTIONS, Draw, Upload, file_screen
from cogs.core.context import Context
from cogs.core.forms import Field, open_form
from cogs.core.permissions import require_manager
from cogs.core.where import locate
from cogs.table_screens.rule_menus import saved_options, standard_options


async def send_file(ctx: Context, about: str, upload: Upload) -> None:
    if not ctx.can_attach:
        raise UserError(explain_permissions(["attach_files"]))
    await ctx.send(lambda render: file_screen(about, upload))


async def show_cards(cog: BaseCog, ctx: Context, draw: Draw, *, anew: bool = False) -> None:
    """Answer as `ctx.show` does, or with `anew` as `ctx.send` does, with text cards if the reader prefers."""
    as_text = (await cog.store.people.preferences(ctx.user_id)).text_cards
    await (ctx.send if anew else ctx.show)(lambda render: draw(render.in_text() if as_text else render))


async def share(cog: BaseCog, ctx: Context, draw: Draw) -> None:
    await cog.router.sharing.post(ctx, public_language(ctx, await cog.settings(ctx)), draw)


async def ask_rules_name(ctx: Context, custom_id: str) -> None:
    """Open the form in which a manager names the rules that they are saving."""
    require_manager(ctx)
    field = Field(_("Name"), _("Players will find it under /president start."), longest=LONGEST_NAME)
    await open_form(ctx, custom_id, _("Save these rules"), field)


async def rule_choices(
    cog: BaseCog, interaction: discord.Interaction, typed: str
) -> list[app_commands.Choice[str]]:
    """Suggest the rule sets that match what has been typed into a command's `rules` option."""
    _where, guild_id = locate(interaction)
    settings = (await cog.store.servers.settings(guild_id)).localised(locale_language(interaction))
    drinks = cog.delivery.render_options(interaction.channel).drinks
    # A name of nothing but signs or emojis is matched as it was typed.
    wanted, meant = folded(typed) or typed.strip(), rule_sets.find(settings, typed)
    found = [
        option
        for option in standard_options(settings, drinks=drinks) + saved_options(settings, RenderOptions())
        if wanted in folded(option.label) or wanted in option.value or begins_a_name_of(option.value, typed)
    ]
    # The rules that the typed name would open come first.
    found.sort(key=lambda option: meant is None or option.value != (meant.name or meant.preset))
    return [
        app_commands.Choice(
            name=dotted(option.label, option.description)[:LONGEST_OPTION], value=option.value
        )
        for option in found
    ][:MOST_OPTIONS]
