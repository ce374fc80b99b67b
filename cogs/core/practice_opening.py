"""The one road to a new practice table, which asks before it closes a table that is still being played."""

from collections.abc import Callable

from bot.tables import lobby, practice
from bot.tables.practice_tables import StillOpen
from bot.tables.states import Policy
from bot.tables.store import Place
from bot.tables.views import TableView
from bot.text.locales import _
from bot.text.render_options import RenderOptions
from cogs.core.components import Screen, confirmation_screen
from cogs.core.context import Context
from cogs.core.table_cog import TableCog
from cogs.table_screens import table_ids
from cogs.table_screens.practice_menu import unfinished_text


async def open_practice(
    cog: TableCog,
    ctx: Context,
    setup: lobby.Setup,
    given: practice.Given | None = None,
    *,
    confirm_id: Callable[[int], str],
    replacing: int = 0,
    resume: bool = False,
    in_place: bool = False,
) -> None:
    """Open a practice table and show it, or ask first if that would close another.

    `confirm_id` takes the open table's id, and returns the id of a button that calls this again with
    `replacing` set.
    """
    await cog.require_not_barred(ctx)
    place, person = Place(ctx.guild_id, ctx.channel_id), await cog.person(ctx)
    try:
        live = await cog.registry.practice.open(
            place, person, setup, given, resume=resume, replacing=replacing
        )
    except StillOpen as still_open:
        table = still_open.live.view()
        answer = ctx.show if in_place else ctx.send
        await answer(lambda render: _replace_screen(table, confirm_id(table.id), render))
    else:
        await cog.show_practice(ctx, live, in_place=in_place)


def _replace_screen(table: TableView, confirm_id: str, render: RenderOptions) -> Screen:
    question = (
        _("End your second try, and start this one?")
        if table.policy is Policy.RETRY
        else _("End your practice match, and start a new one?")
    )
    return confirmation_screen(
        question,
        unfinished_text(table, render),
        label=_("End it and start"),
        confirm_id=confirm_id,
        back_id=table_ids.hand(table.id),
        back_label=_("Carry on"),
    )
