"""What a member who may not post in a channel can still do at its table.

They may play out a match that they were dealt into with others, vote and leave, since those only change
what the others' table shows. They may not put their name on a table, start play or have it posted again.
"""

from bot.tables.refusals import ShutOut
from bot.tables.table import Table
from cogs.core.cog import BaseCog, Services
from cogs.core.context import Context
from cogs.core.posting import may_talk, require_may_post, require_may_talk
from cogs.table_screens import table_ids


class MutedMembers(BaseCog):
    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self.router.before_handling.append(self._refuse_posts)

    async def _refuse_posts(self, ctx: Context) -> None:
        live = self.registry.in_channel(ctx.channel_id)
        if live is None:
            return
        if ctx.command == "table":
            require_may_post(ctx.interaction)
            if (lacking := live.view().lacking) is not None:
                raise ShutOut(lacking)
        elif not may_talk(ctx.interaction) and _is_public_act(ctx, live.table):
            require_may_talk(ctx.interaction)


def _is_public_act(ctx: Context, table: Table) -> bool:
    pressed = ctx.data.get("custom_id")
    if pressed == table_ids.join(table.id):
        return table.find(ctx.person_id(table)) is None
    if pressed == table_ids.next_round(table.id):
        return table.solo  # Each round is a new message, and nobody else is playing.
    return pressed in (table_ids.deal(table.id), table_ids.add_computer(table.id))
