"""The rules in force, and help."""

from collections.abc import Callable
from dataclasses import dataclass

from bot.model.server_settings import ServerSettings
from bot.text.locales import _
from bot.text.phrases import lines, listed, small
from bot.text.render_options import RenderOptions
from bot.text.rule_texts import GROUP_NAMES
from bot.text.rules import CHANGED, card_order, idle_warning, rule_line, rule_names, rules_title
from bot.text.settings_changes import damage_warning
from cogs.core.components import Colour, Component, Screen, pages, panel, row, text
from cogs.table_screens.paging import more_button
from engine.options import PRESETS, Options
from engine.rules import CATALOGUE, acts
from engine.rules.rule import Group

_DECREED = "📜"


@dataclass(frozen=True)
class RuleBook:
    preset: str
    name: str
    options: Options
    decreed: Options | None = None
    reversed_order: bool = False


def rules_screen(
    book: RuleBook,
    page: int,
    turn_to: Callable[[int], str],
    render: RenderOptions,
    extra: Component | None,
    notes: str = "",
) -> Screen:
    """The rules in force, with changes marked. `turn_to` gives a page's `custom_id`."""
    options, usual = book.decreed or book.options, PRESETS[book.preset]
    marks = dict.fromkeys(book.options.differences(usual), CHANGED)
    marks |= dict.fromkeys(options.differences(book.options), _DECREED)
    legend = {
        CHANGED: _("{mark} differs from {preset}").format(
            mark=CHANGED, preset=rules_title(book.preset, "", render)
        ),
        _DECREED: _("{mark} decreed for this round").format(mark=_DECREED),
    }
    told = [
        f"## {rules_title(book.preset, book.name, render)}",
        _(
            "The leader plays one card, or a set of one rank. In turn, each player passes or plays as many "
            "cards of a stronger rank. When the others have all passed, the pile clears and its owner leads. "
            "The sooner you empty your hand, the better your place."
        ),
        lines(
            f"**{card_order(options, book.reversed_order)}**",
            small(listed(legend[m] for m in legend if m in marks.values())),
        ),
    ]
    for group in Group:
        rules = [
            " ".join(filter(None, (marks.get(key), rule_line(key, options[key], render), warning)))
            for key, rule in CATALOGUE.items()
            if rule.group is group
            and ((warning := idle_warning(key, options, usual)) or key in marks or acts(key, options))
        ]
        told += pages([f"### {_(GROUP_NAMES[group])}", *rules]) if rules else []
    turned = pages(filter(None, [*told, notes]))
    number = page % len(turned)
    return panel(Colour.FELT, text(turned[number]), row(more_button(turn_to, number, len(turned)), extra))


def house_notes(settings: ServerSettings, render: RenderOptions) -> str:
    """What the house says beyond its default rules."""
    rights, names = settings.rights, listed(render.text(rule_set.name, 48) for rule_set in settings.named)
    told = lines(
        damage_warning(settings),
        _("No decree may change: {rules}").format(rules=rule_names(rights.forbidden))
        if rights.forbidden
        else "",
        "" if rights.proclamations else _("Proclamations are not allowed."),
        _("Saved rule sets, for `/president start rules:` {names}").format(names=names) if names else "",
    )
    return told and f"\n{told}"
