"""The new President's menu."""

from bot.tables import decrees
from bot.tables.table import Phase, Table
from bot.tables.views import TableView
from bot.text.decrees import READY_NAMES, chosen_ready, decree_text, settings
from bot.text.locales import _, ngettext
from bot.text.phrases import countdown, lines, small
from bot.text.render_options import RenderOptions
from cogs.core.components import Colour, Option, Screen, Style, button, panel, row, select, text
from cogs.house_rules import ids
from cogs.table_screens.rule_menus import EditedOptions, group_menu
from engine.decrees import ready_decrees


def decree_draft(table: Table) -> EditedOptions:
    target = f"d{table.id}.{table.round_number}"
    return EditedOptions(target, decrees.draft(table).options, table.options, decrees.allowed(table))


def decree_screen(view: TableView, render: RenderOptions, notice: str = "") -> Screen:
    table = view.table
    draft, limit, where = decree_draft(table), table.options.decree_limit, (table.id, table.round_number)
    chosen = chosen_ready(table.options, draft.options)
    ready = [
        Option(_(READY_NAMES[name]), name, settings(changes, render), name in chosen)
        for name, changes in ready_decrees(table.options, table.rights.forbidden).items()
    ]
    right = ngettext(
        "You may change {count} rule, for the next round only.",
        "You may change up to {count} rules, for the next round only.",
        limit,
    ).format(count=limit)
    so_far = f"📜 {decree_text(table, table.next_decree, render)}" if table.next_decree else ""
    deadline = view.deadline if table.phase is Phase.BETWEEN else None
    hurry = _("The cards are dealt {when}.").format(when=countdown(deadline)) if deadline else ""
    return panel(
        Colour.GOLD,
        text(lines(f"### 👑 {_('Your decree')}", right, so_far, notice, small(hurry))),
        select(ids.pick_decrees(*where), _("Ready decrees"), ready, least=0, most=max(limit, len(chosen)))
        if ready
        else None,
        group_menu(draft, _("Compose your own")),
        row(
            button(_("Done") if so_far else _("No decree"), ids.close_decree(*where), Style.BLUE),
            button(_("Proclamation"), ids.ask_proclamation(*where)) if table.rights.proclamations else None,
            button(_("Repeat the last decree"), ids.repeat_decree(*where)) if table.last_decree else None,
            button(_("Start again"), ids.clear_decree(*where)) if so_far else None,
        ),
    )
