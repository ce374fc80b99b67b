"""A change to a server's settings in words, worked out from its two sides."""

from collections.abc import Iterator, Mapping, Sequence

from babel import Locale

from bot.servers.damaged_settings import FIELDS
from bot.servers.settings import RuleSet, ServerSettings
from bot.servers.store import Change
from bot.text.daily import DAILY_RULES, turn_text, zone_name
from bot.text.decrees import settings
from bot.text.locales import N_, _, languages
from bot.text.phrases import duration, listed
from bot.text.powers import power_names
from bot.text.render_options import RenderOptions
from bot.text.roles import ROLE_TEXTS, role_mention
from bot.text.rules import rule_names, rules_title
from engine.decrees import powers_beyond
from engine.options import PRESETS, Options, Value
from engine.rules.powers import POWERS

THREAD_CHOICES = {
    "allowed": N_("Tables may open in threads"),
    "always": N_("Every table opens in a thread"),
    "never": N_("No tables in threads"),
}
_FIELD_NAMES = {
    "rule_sets": N_("Rule sets"),
    "next_id": N_("Rule sets"),
    "default_id": N_("Default rules"),
    "rights": N_("Decree rights"),
    "hosts_may_edit": N_("Hosts may edit rules"),
    "channels": N_("Channels for tables"),
    "threads": N_("Threads"),
    "turn_seconds": N_("Pace"),
    "hints": N_("Hints"),
    "language": N_("Language"),
    "season_channel": N_("Monthly seasons"),
    "time_zone": N_("Time zone"),
    **dict.fromkeys(("daily_hour", "daily_rules", "daily_channel"), N_("Daily deal")),
    **{field: name for field, (name, _about) in ROLE_TEXTS.items()},
}
_MOST_TOLD = 3
_MOST_CHANNELS = 5


def rule_set_title(rule_set: RuleSet, render: RenderOptions) -> str:
    return render.text(rule_set.name, 64) if rule_set.name else _("House rules")


def channel_list(channels: tuple[int, ...]) -> str:
    return listed(f"<#{channel}>" for channel in channels) or _("any channel")


def where_tables_open(channels: tuple[int, ...]) -> str:
    return _("Tables may open in {channels}.").format(channels=channel_list(channels))


def table_language(language: str, in_dm: bool = False) -> str:
    if not language:
        return _("Language: each host's own") if in_dm else _("Language: the server's own")
    name = Locale.parse(language).display_name if language in languages() else language
    return _("Tables in {language}").format(language=name)


def damaged_fields(fields: Sequence[str]) -> str:
    if len(fields) == len(FIELDS):
        return _("all settings")
    return listed(dict.fromkeys(_(_FIELD_NAMES[field]) for field in fields))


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
        *_server(before, after),
        *_daily(before, after),
        *_roles(before, after),
    ]
    # Translators: between the changes that a manager made at once.
    return _("; ").join(told)


def _some(changes: Mapping[str, Value], render: RenderOptions) -> str:
    return settings(dict(list(changes.items())[:_MOST_TOLD]), render) + "…" * (len(changes) > _MOST_TOLD)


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


def _server(before: ServerSettings, after: ServerSettings) -> Iterator[str]:
    if before.channels != after.channels:
        some = channel_list(after.channels[:_MOST_CHANNELS]) + "…" * (len(after.channels) > _MOST_CHANNELS)
        yield _("tables may open in {channels}").format(channels=some)
    if before.threads != after.threads:
        yield _(THREAD_CHOICES[after.threads])
    if before.turn_seconds != after.turn_seconds:
        yield _("{time} a turn").format(time=duration(after.turn_seconds))
    if before.hints != after.hints:
        yield _("turned hints on") if after.hints else _("turned hints off")
    if before.language != after.language:
        yield table_language(after.language)
    if before.season_channel != after.season_channel:
        monthly = _("seasons end monthly, in {channel}").format(channel=f"<#{after.season_channel}>")
        yield monthly if after.season_channel else _("turned monthly seasons off")


def _daily(before: ServerSettings, after: ServerSettings) -> Iterator[str]:
    if before.time_zone != after.time_zone:
        yield _("{name}: {change}").format(name=_("Time zone"), change=zone_name(after.turn_of_day.zone))
    if before.daily_hour != after.daily_hour:
        yield _("the daily deal changes at {time}").format(time=turn_text(after.turn_of_day))
    if before.daily_rules != after.daily_rules:
        yield _("{name}: {change}").format(name=_("Daily deal"), change=_(DAILY_RULES[after.daily_rules]))
    if before.daily_channel != after.daily_channel:
        posted = _("the daily deal is posted in {channel}").format(channel=f"<#{after.daily_channel}>")
        yield posted if after.daily_channel else _("turned the daily post off")


def _roles(before: ServerSettings, after: ServerSettings) -> Iterator[str]:
    for field in ROLE_TEXTS:
        if (role_id := getattr(after, field)) != getattr(before, field):
            role = role_mention(role_id) if role_id else _("no role")
            yield _("{name}: {change}").format(name=_(_FIELD_NAMES[field]), change=role)
