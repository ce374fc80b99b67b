"""This module draws the menu in which a new President chooses a decree."""

from bot.tables.states import Phase
from bot.tables.views import DecreeView
from bot.text.decrees import READY_NAMES, chosen_ready, decree_text, options_text
from bot.text.locales import _, ngettext
from bot.text.phrases import countdown, lines, small
from bot.text.render_options import RenderOptions
from cogs.core.components import (
    MOST_OPTIONS,
    Colour,
    Option,
    Screen,
    Style,
    button,
    labelled,
    menus,
    panel,
    row,
    split,
    text,
)
from cogs.house_rules import ids
from cogs.table_screens.rule_menus import EditedOptions, add_power_button, group_menu
from engine.decrees import ready_decrees


def decree_options(view: DecreeView) -> EditedOptions:
    table = view.table
    target = f"d{table.id}.{table.round_number}"
    options = (view.chosen or table).options
    fixed_names = (table.options if view.rights.proclamations else options).powers
    return EditedOptions(target, options, table.options, view.allowed, fixed_names)


def chosen_in_other_menus(view: DecreeView, menu: int) -> list[str]:
    usual = view.table.options
    chosen = chosen_ready(usual, (view.chosen or view.table).options)
    parts = split(list(ready_decrees(usual, view.rights.forbidden)), MOST_OPTIONS)
    return [name for index, part in enumerate(parts) if index != menu for name in part if name in chosen]


def decree_screen(view: DecreeView, render: RenderOptions, notice: str = "") -> Screen:
    table = view.table
    edited, limit, where = decree_options(view), table.options.decree_limit, (table.id, table.round_number)
    chosen = chosen_ready(table.options, edited.options)
    ready = [
        Option(_(READY_NAMES[name]), name, options_text(changes, render), name in chosen)
        for name, changes in ready_decrees(table.options, view.rights.forbidden).items()
    ]
    right = ngettext(
        "You may change {count} rule, for the next round only.",
        "You may change up to {count} rules, for the next round only.",
        limit,
    ).format(count=limit)
    so_far = f"📜 {decree_text(table, view.chosen, render, is_news=True)}" if view.chosen else ""
    deadline = table.deadline if table.phase is Phase.BETWEEN else None
    hurry = _("The cards are dealt {when}.").format(when=countdown(deadline)) if deadline else ""
    ready_menus = menus(
        lambda menu: ids.pick_more_decrees(*where, menu) if menu else ids.pick_decrees(*where),
        _("Ready decrees"),
        ready,
        least=0,
        most=max(limit, len(chosen)),
    )
    return panel(
        Colour.GOLD,
        text(lines(f"### 👑 {_('Your decree')}", right, so_far, notice, small(hurry))),
        *labelled(*ready_menus),
        group_menu(edited, _("Compose your own")),
        row(
            button(_("Done") if so_far else _("No decree"), ids.close_decree(*where), Style.BLUE),
            add_power_button(edited),
            button(_("Proclamation"), ids.ask_proclamation(*where)) if view.rights.proclamations else None,
            button(_("Repeat the last decree"), ids.repeat_decree(*where)) if view.can_repeat else None,
            button(_("Start again"), ids.clear_decree(*where)) if so_far else None,
        ),
    )
