"""This module puts a server's settings into words, and writes the log line for each change to them."""

from collections.abc import Iterator, Mapping, Sequence

from babel import Locale

from bot.servers.declarations import Control
from bot.servers.settings import SETTINGS, RuleSet, ServerSettings
from bot.servers.store import Change
from bot.text.daily import turn_text, zone_name
from bot.text.decrees import options_text
from bot.text.locales import _, languages, pgettext
from bot.text.orders import list_changes
from bot.text.phrases import duration, listed
from bot.text.powers import power_names
from bot.text.render_options import RenderOptions
from bot.text.roles import role_mention
from bot.text.rules import rule_names, rules_title
from engine.decrees import powers_beyond
from engine.options import PRESETS, Options, Value
from engine.rules.powers import POWERS

_MOST_TOLD = 3
_MOST_CHANNELS = 5


def rule_set_title(rule_set: RuleSet, render: RenderOptions) -> str:
    return render.text(rule_set.name, 64) if rule_set.name else _("House rules")


def channel_list(channels: tuple[int, ...]) -> str:
    return listed(f"<#{channel}>" for channel in channels) or _("any channel")


def where_tables_open(channels: tuple[int, ...]) -> str:
    return _("Tables may open in {channels}.").format(channels=channel_list(channels))


def setting_text(server: ServerSettings, name: str, in_dm: bool = False) -> str:
    """Put one setting's value into words, for its menu and for the log."""
    value = getattr(server, name)
    match SETTINGS[name].control:
        case Control.SWITCH:
            told = pgettext("setting", "On") if value else pgettext("setting", "Off")
        case Control.PACE:
            told = _("{time} a turn").format(time=duration(value))
        case Control.LANGUAGE:
            told = _language_name(value, in_dm)
        case Control.HOUR:
            told = turn_text(server.turn_of_day._replace(hour=value))
        case Control.TIME_ZONE:
            told = zone_name(server.turn_of_day.zone)
        case Control.CHANNELS:
            told = channel_list(value[:_MOST_CHANNELS]) + ("…" if len(value) > _MOST_CHANNELS else "")
        case Control.POSTING_CHANNEL:
            told = f"<#{value}>" if value else pgettext("setting", "Off")
        case Control.ROLE | Control.PRIZE_ROLE:
            told = role_mention(value) if value else _("no role")
        case _:
            told = _(SETTINGS[name].choices[value])
    return told


def _language_name(language: str, in_dm: bool) -> str:
    if not language:
        return _("Each host's own") if in_dm else _("The server's own")
    return (Locale.parse(language).display_name or language) if language in languages() else language


def damaged_fields(fields: Sequence[str]) -> str:
    if len(fields) == len(SETTINGS):
        return _("all settings")
    return listed(dict.fromkeys(_(SETTINGS[field].label) for field in fields))


def damage_warning(stored: ServerSettings) -> str:
    told = _(
        "⚠️ Stored settings are damaged: {fields}. The last readable copy, or else the default, is in use. "
        "A manager's next change or Reset saves that."
    )
    return told.format(fields=damaged_fields(stored.damaged)) if stored.damaged else ""


def change_text(change: Change, render: RenderOptions) -> str:
    before, after = change.before, change.after
    if change.is_repair:
        return _("repaired damaged settings: {fields}").format(fields=damaged_fields(before.damaged))
    if before.damaged or after.damaged:
        return _("⚠️ The record of this change is damaged.")
    told = [
        *_rule_sets(before, after, change.is_undo, render),
        *_rights(before, after),
        *list_changes(before.orders, after.orders, render),
        *(
            _("{name}: {change}").format(name=_(setting.label), change=setting_text(after, name))
            for name, setting in SETTINGS.items()
            if setting.control and getattr(before, name) != getattr(after, name)
        ),
    ]
    # Translators: between the changes that a manager made at once.
    return _("; ").join(told)


def _some(changes: Mapping[str, Value], render: RenderOptions) -> str:
    told = options_text(dict(list(changes.items())[:_MOST_TOLD]), render)
    return f"{told}…" if len(changes) > _MOST_TOLD else told


def _powers(old: Options, new: Options, render: RenderOptions) -> str:
    added, removed = powers_beyond(new, old), powers_beyond(old, new)
    names = {"added": power_names(added, render), "removed": power_names(removed, render)}
    if added and [power.key for power in added] == [power.key for power in removed]:
        return _("renamed {removed} to {added}").format(**names)
    told = (_("added {added}") if added else "", _("removed {removed}") if removed else "")
    return listed(filter(None, told)).format(**names)


def _edit(old: RuleSet, new: RuleSet, is_undo: bool, render: RenderOptions) -> str:
    name, preset = rule_set_title(new, render), rules_title(new.preset, "", render)
    changed, own = new.options.differences(old.options), new.options.differences(PRESETS[new.preset])
    is_small = old.preset == new.preset and 0 < len(changed) <= _MOST_TOLD
    if is_small and changed.keys() == {POWERS.key} and (powers := _powers(old.options, new.options, render)):
        told = _("{name}: {change}").format(name=name, change=powers)
    elif is_small or (own and not is_undo):
        told = _("{name}: {change}").format(name=name, change=_some(changed, render))
    elif own:
        told = _("{name}: back to {preset} with {change}").format(
            name=name, preset=preset, change=_some(own, render)
        )
    elif is_undo:
        told = _("{name}: back to {preset}").format(name=name, preset=preset)
    else:
        told = _("{name}: started again from {preset}").format(name=name, preset=preset)
    return told


def _rule_sets(
    before: ServerSettings, after: ServerSettings, is_undo: bool, render: RenderOptions
) -> Iterator[str]:
    for new in after.rule_sets:
        old = before.find(new.id)
        if old is None:
            told = _("brought back {name}") if is_undo else _("saved {name}")
            yield told.format(name=rule_set_title(new, render))
        elif (old.preset, old.options, old.chosen) != (new.preset, new.options, new.chosen):
            yield _edit(old, new, is_undo, render)
    for old in before.rule_sets:
        if not after.find(old.id):
            yield _("deleted {name}").format(name=rule_set_title(old, render))
    if before.default_id != after.default_id:
        yield _("made {name} the default").format(name=rule_set_title(after.default, render))


def _rights(before: ServerSettings, after: ServerSettings) -> Iterator[str]:
    was, now = before.rights.forbidden, after.rights.forbidden
    if forbidden := [key for key in now if key not in was]:
        yield _("forbade decrees on {rules}").format(rules=rule_names(forbidden))
    if allowed := [key for key in was if key not in now]:
        yield _("allowed decrees on {rules}").format(rules=rule_names(allowed))
    if before.rights.proclamations != after.rights.proclamations:
        yield _("allowed proclamations") if after.rights.proclamations else _("forbade proclamations")
    if before.hosts_may_edit != after.hosts_may_edit:
        yield _("let hosts edit rules") if after.hosts_may_edit else _("stopped hosts editing rules")
