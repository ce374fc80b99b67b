"""This module draws the questions that the editors ask before they remove something that a person made."""

from collections.abc import Mapping, Sequence

from bot.servers.settings import RuleSet, ServerSettings
from bot.tables.decree import LONGEST_PROCLAMATION
from bot.text.locales import _
from bot.text.phrases import lines, small
from bot.text.powers import power_name, power_sentence
from bot.text.render_options import RenderOptions
from bot.text.rule_sets import loss_text
from bot.text.rules import rules_title
from bot.text.settings_changes import rule_set_title
from cogs.core.components import Screen, confirmation_screen
from cogs.house_rules import ids
from cogs.house_rules.power_screens import parts_of
from engine.options import PRESETS, Power, Value


def preset_screen(rule_set: RuleSet, preset: str, render: RenderOptions) -> Screen:
    question = _("Start **{name}** again from {preset}?")
    old_game = rules_title(rule_set.preset, "", render) if rule_set.preset != preset else ""
    return confirmation_screen(
        question.format(name=rule_set_title(rule_set, render), preset=rules_title(preset, "", render)),
        lines(
            loss_text(_changes(rule_set), render, old_game),
            small(_("To keep a copy, go back and press **Save as…**")),
        ),
        label=_("Replace"),
        confirm_id=ids.confirm_preset(rule_set.id, preset),
        back_id=ids.back_to_rule_set(rule_set.id),
    )


def delete_screen(settings: ServerSettings, rule_set: RuleSet, render: RenderOptions) -> Screen:
    return confirmation_screen(
        _("Delete **{name}**?").format(name=rule_set_title(rule_set, render)),
        lines(
            loss_text(_changes(rule_set), render),
            _("The house rules become the default.") if rule_set.id == settings.default.id else "",
        ),
        label=_("Delete"),
        confirm_id=ids.confirm_delete(rule_set.id),
        back_id=ids.back_to_rule_set(rule_set.id),
    )


def reset_screen(house: RuleSet, origin: int, render: RenderOptions) -> Screen:
    return confirmation_screen(
        _("Reset the house rules, the default and the decree rights?"),
        lines(loss_text(_changes(house), render), _("Saved rule sets stay.")),
        label=_("Reset"),
        confirm_id=ids.confirm_reset(),
        back_id=ids.back_to_rule_set(origin),
    )


def undo_screen(
    deleted: Sequence[RuleSet], lost: Mapping[str, Value], change_id: int, origin: int, render: RenderOptions
) -> Screen:
    names = (_("the rule set **{name}**").format(name=rule_set_title(each, render)) for each in deleted)
    return confirmation_screen(
        _("Undo the last change? An undo cannot be taken back."),
        loss_text(lost, render, *names),
        label=_("Undo"),
        confirm_id=ids.confirm_undo(change_id),
        back_id=ids.back_to_rule_set(origin),
    )


def replace_option_screen(
    lost: Mapping[str, Value], confirm_id: str, back_id: str, render: RenderOptions
) -> Screen:
    """Ask before a ready-made choice replaces titles, points or a rank order that a person wrote."""
    return confirmation_screen(
        _("Replace what was written here?"),
        loss_text(lost, render),
        label=_("Replace"),
        confirm_id=confirm_id,
        back_id=back_id,
    )


def remove_power_screen(target: str, power: Power, render: RenderOptions) -> Screen:
    return confirmation_screen(
        _("Remove **{name}**?").format(name=power_name(power, render)),
        power_sentence(power),
        label=_("Remove"),
        confirm_id=ids.confirm_remove_power(target, *parts_of(power)),
        back_id=ids.show_power(target, *parts_of(power)),
    )


def replace_decree_screen(
    lost: Mapping[str, Value], proclamation: str, confirm_id: str, back_id: str, render: RenderOptions
) -> Screen:
    words = render.text(proclamation, LONGEST_PROCLAMATION + 60)
    quoted = _("“{proclamation}”").format(proclamation=words) if proclamation else ""
    return confirmation_screen(
        _("Replace the decree that you have written?"),
        loss_text(lost, render, quoted),
        label=_("Replace"),
        confirm_id=confirm_id,
        back_id=back_id,
    )


def _changes(rule_set: RuleSet) -> Mapping[str, Value]:
    return rule_set.options.differences(PRESETS[rule_set.preset])
