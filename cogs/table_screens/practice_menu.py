"""This module draws a practice table's menu, which shows the seats and offers the rules and End match."""

from bot.tables.states import Phase, Policy
from bot.tables.views import HandView, TableView
from bot.text.computers import LEVEL_NAMES
from bot.text.ladder import rung_name, rung_text
from bot.text.locales import _
from bot.text.phrases import dotted, lines, small
from bot.text.render_options import RenderOptions
from cogs.core import shared_ids
from cogs.core.components import Colour, Screen, Style, button, confirmation_screen, panel, row, text, unboxed
from cogs.table_screens import table_ids
from cogs.table_screens.hand import hand_screen
from cogs.table_screens.practice import practice_name, practice_title, resume_hint
from cogs.table_screens.recent_moves import last_turns
from cogs.table_screens.status import narrator_for
from cogs.table_screens.table import seat_lines


def menu_screen(view: HandView, render: RenderOptions) -> Screen:
    table, round_ = view.table, view.table.round
    if table.phase is Phase.CLOSED or round_ is None or not table.policy.is_practice:
        return hand_screen(view, render)
    narrator = narrator_for(table, render)
    level = _("Level: {level}").format(level=_(LEVEL_NAMES[table.level]))
    level = rung_text(table.rung) if table.rung else level
    wording = lines(
        f"**{dotted(practice_name(table), level)}**",
        small(practice_title(table, render)),
        seat_lines(table, round_, last_turns(round_, table.sources, narrator.seats), narrator),
    )
    end = button(_("End match"), table_ids.ask_to_end_practice(table.id), Style.RED)
    return unboxed(
        *panel(Colour.FELT, text(wording), text(small(resume_hint(table)))).components,
        row(
            button(_("Back"), table_ids.hand(table.id), Style.BLUE),
            button(_("Rules"), shared_ids.practice_rules(table.id, 0)),
            end if table.policy.players_may_stop else None,
        ),
    )


def end_screen(view: HandView, render: RenderOptions) -> Screen:
    """Ask before a practice match is ended. A table that cannot be ended shows its menu."""
    table = view.table
    if table.phase is Phase.CLOSED or not table.policy.is_practice or not table.policy.players_may_stop:
        return menu_screen(view, render)
    return confirmation_screen(
        _("End this match?"),
        unfinished_text(table, render),
        label=_("End match"),
        confirm_id=table_ids.end_practice(table.id),
        back_id=table_ids.hand(table.id),
        back_label=_("Carry on"),
    )


def unfinished_text(table: TableView, render: RenderOptions) -> str:
    """Say which match would be ended, and how far it has come."""
    if table.policy is Policy.LADDER:
        return _("It counts as a **loss** to {name}.").format(name=rung_name(table.rung))
    return _("You will not be able to finish **{match}**.").format(match=practice_title(table, render))
