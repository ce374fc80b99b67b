"""A President's decree in words."""

from collections.abc import Mapping

from bot.model.decree import LONGEST_PROCLAMATION, Decree
from bot.tables.views import TableView
from bot.text.decree_names import READY_NAMES
from bot.text.locales import _
from bot.text.phrases import dotted, lines, with_icon
from bot.text.render_options import RenderOptions
from bot.text.rule_texts import RULE_TEXTS
from bot.text.rules import card_order, value_label
from engine.decrees import READY_DECREES, carries_out
from engine.options import Options, Value
from engine.rules import CATALOGUE
from engine.rules.rule import ListOf


def setting(key: str, value: Value, render: RenderOptions) -> str:
    return _("{rule}: {value}").format(rule=_(RULE_TEXTS[key].name), value=value_label(key, value, render))


def settings(changes: Mapping[str, Value], render: RenderOptions) -> str:
    return dotted(*(setting(key, value, render) for key, value in changes.items()))


def chosen_ready(usual: Options, decreed: Options) -> list[str]:
    """The ready decrees that `decreed` carries out."""
    return [
        name
        for name, changes in READY_DECREES.items()
        if carries_out(decreed, name)
        and any(usual[key] not in (value, decreed[key]) for key, value in changes.items())
    ]


def overruled_text(lost: Mapping[str, str]) -> str:
    told = _("⚠️ “{kept}” replaces “{lost}”: both set the same rule.")
    return lines(
        *(told.format(kept=_(READY_NAMES[kept]), lost=_(READY_NAMES[name])) for name, kept in lost.items())
    )


def decree_text(table: TableView, decree: Decree, render: RenderOptions) -> str:
    """What it changes, under the ready decrees' names where they fit, then its proclamation."""
    changes = decree.options.differences(table.options)
    ready = chosen_ready(table.options, decree.options)
    named = {key for name in ready for key, value in READY_DECREES[name].items() if changes.get(key) == value}
    # A name such as "the suicide king" does not tell everyone which card is meant.
    spelt_out = {
        key: value
        for key, value in changes.items()
        if key not in named or CATALOGUE[key].list_of is ListOf.CARDS
    }
    told = [*(_(READY_NAMES[name]) for name in ready), settings(spelt_out, render)]
    order = (
        card_order(decree.options)
        if any(CATALOGUE[key].list_of is ListOf.ALL_RANKS for key in changes)
        else ""
    )
    words = render.text(decree.proclamation, LONGEST_PROCLAMATION + 60)
    proclamation = decree.proclamation and _("“{proclamation}”").format(proclamation=words)
    return dotted(*told, order, proclamation)


def decree_lines(table: TableView, render: RenderOptions, in_force: bool = True) -> str:
    """The decree in force, and the next one once its President has closed the menu."""
    told = []
    if in_force and table.decree:
        told.append(_signed(_("📜 **{name} decreed:** {decree}"), table, table.decree, render))
    if table.decreeing:
        told.append(_("📜 {name} is drafting a decree…").format(name=render.name(table.decreeing)))
    elif decree := table.next_decree:
        told.append(_signed(_("📜 **{name} decrees for the next round:** {decree}"), table, decree, render))
    return lines(*(with_icon(line, render.icon) for line in told))


def _signed(wording: str, table: TableView, decree: Decree, render: RenderOptions) -> str:
    return wording.format(
        name=render.name(table.player(decree.by)), decree=decree_text(table, decree, render)
    )
