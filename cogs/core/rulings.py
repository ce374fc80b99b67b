"""This module logs and carries out rulings, which are acts such as removals that change a result.

Whoever makes a ruling gives up winning. `bot.tables.moderator_actions` applies that to a match,
and a tournament reads it from the log.
"""

from functools import partial

from bot.moderation.acts import LONGEST_REASON, Act, Kind
from bot.tables import moderator_actions
from bot.tables.live_table import Action, LiveTable
from bot.tables.table import Table
from bot.text.locales import _
from bot.text.refusals import UserError
from cogs.core import shared_ids
from cogs.core.cog import BaseCog
from cogs.core.components import Component, Style, button, note
from cogs.core.context import Context
from cogs.core.forms import Field, open_form


async def new_act(cog: BaseCog, ctx: Context, kind: Kind, reason: str = "") -> Act:
    return Act(ctx.guild_id, kind, (await cog.person(ctx)).id, int(cog.scheduler.now()), reason)


async def record(cog: BaseCog, act: Act, user_id: int | None = None) -> int:
    """Log a moderator's act, apply it to the server's tournaments, and return its id."""
    act_id = await cog.store.moderation.record(act, user_id)
    if act_id is None:
        raise UserError(_("That has been done already."))
    await cog.director.follow_log(act.guild_id)
    return act_id


def is_playing(cog: BaseCog, table: Table, person_id: int) -> bool:
    """Return whether a person is in a table's match, or in its tournament."""
    tournament = cog.director.view(table.tournament.id or 0)
    entered = tournament is not None and any(
        entrant.person_id == person_id for entrant in tournament.standings
    )
    return entered or table.known(person_id) is not None


async def rule_at_table(
    cog: BaseCog, act: Act, live: LiveTable, action: Action, user_id: int | None = None
) -> int:
    """Log a moderator's act at a table, carry it out, and return its id."""
    table = live.table
    played = is_playing(cog, table, act.moderator_id or 0)
    about = act._replace(match_id=table.id, tournament_id=table.tournament.id, played=played)
    act_id = await record(cog, about, user_id)
    await live.act(action)
    return act_id


async def remove_player(cog: BaseCog, act: Act, live: LiveTable, number: int, *, moderator: bool) -> int:
    action = partial(
        moderator_actions.remove, remover_id=act.moderator_id or 0, number=number, moderator=moderator
    )
    person = action(live.table).player(number).person  # A removal that would be refused is not logged.
    assert person is not None
    return await rule_at_table(cog, act._replace(person_id=person.id), live, action, person.user_id)


async def ask_why(ctx: Context, act_id: int) -> None:
    """Ask a moderator why they acted. If it is too late to open a form, show a button that opens one."""
    if ctx.answered:
        await ctx.show(lambda render: note(_("It is done."), say_why_button(act_id, Style.BLUE)))
    else:
        await open_form(
            ctx, shared_ids.give_reason(act_id), _("It is done"), why_field(_("The players can read this."))
        )


def why_field(about: str) -> Field:
    return Field(_("Why?"), about, longest=LONGEST_REASON)


def say_why_button(act_id: int, style: Style = Style.GREY) -> Component:
    return button(_("Say why"), shared_ids.ask_for_reason(act_id), style)
