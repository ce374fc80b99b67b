"""The one mention that asks a match's players back for its rematch."""

import discord

from bot.tables.live_table import LiveTable
from bot.tables.states import Vacancy
from bot.tables.views import TableView
from bot.text.locales import _, speaking
from bot.text.render_options import RenderOptions
from cogs.core.components import Screen, Style, plain_message
from cogs.core.context import Context
from cogs.table_screens import table_ids
from cogs.table_screens.buttons import table_button


async def invite(ctx: Context, live: LiveTable) -> None:
    """Mention whoever is not back yet, unless they have turned mentions off."""
    table = live.view()
    people = (p.person for p in live.table.departed if p.person and p.vacancy is Vacancy.INVITED)
    user_ids = [person.user_id for person in people if person.user_id and person.preferences.mentions]
    if not user_ids or not table.members or table.channel_id != ctx.channel_id:
        return
    users = [discord.Object(user_id) for user_id in user_ids]
    allowed = discord.AllowedMentions(everyone=False, roles=False, users=users, replied_user=False)
    with speaking(table.language):
        await ctx.announce(lambda render: _invitation(table, user_ids, render), allowed)


def _invitation(table: TableView, user_ids: list[int], render: RenderOptions) -> Screen:
    mentions = " ".join(f"<@{user_id}>" for user_id in user_ids)
    told = _("{name} wants a rematch: {mentions}").format(
        name=render.name(table.members[0]), mentions=mentions
    )
    return plain_message(told, table_button(table_ids.join, table, Style.BLUE))
