"""A change to a server's settings in words, worked out from its two sides."""

from collections.abc import Iterator

from babel import Locale

from bot.storage.house import RuleSet, ServerSettings
from cogs.locales import N_, _
from cogs.words.decrees import settings
from cogs.words.look import Look
from cogs.words.phrases import duration, listed
from cogs.words.rules import rule_names, rules_title

THREAD_CHOICES = {
    "allowed": N_("Tables may open in threads"),
    "always": N_("Every table opens in a thread"),
    "never": N_("No tables in threads"),
}
_MOST_TOLD = 3


def rule_set_title(rule_set: RuleSet, look: Look) -> str:
    return look.text(rule_set.name, 64) if rule_set.name else _("House rules")


def channel_list(channels: tuple[int, ...]) -> str:
    return listed(f"<#{channel}>" for channel in channels) or _("any channel")


def table_language(language: str) -> str:
    if not language:
        return _("Tables in the server's own language")
    return _("Tables in {language}").format(language=Locale.parse(language).display_name)


def change_text(before: ServerSettings, after: ServerSettings, look: Look) -> str:
    told = [*_rule_sets(before, after, look), *_rights(before, after), *_server(before, after)]
    # Translators: between the changes that a manager made at once.
    return _("; ").join(told[:_MOST_TOLD]) + "…" * (len(told) > _MOST_TOLD)


def _rule_sets(before: ServerSettings, after: ServerSettings, look: Look) -> Iterator[str]:
    for new in after.rule_sets:
        old, name = before.find(new.id), rule_set_title(new, look)
        if old is None:
            yield _("saved {name}").format(name=name)
        elif old.preset != new.preset or len(changed := new.options.differences(old.options)) > _MOST_TOLD:
            yield _("{name}: started again from {preset}").format(
                name=name, preset=rules_title(new.preset, "", look)
            )
        elif changed:
            yield _("{name}: {change}").format(name=name, change=settings(changed, look))
    for old in before.rule_sets:
        if not after.find(old.id):
            yield _("deleted {name}").format(name=rule_set_title(old, look))
    if before.default_id != after.default_id:
        yield _("made {name} the default").format(name=rule_set_title(after.default, look))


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
        yield _("tables may open in {channels}").format(channels=channel_list(after.channels[:5]))
    if before.threads != after.threads:
        yield _(THREAD_CHOICES[after.threads])
    if before.turn_seconds != after.turn_seconds:
        yield _("{time} a turn").format(time=duration(after.turn_seconds))
    if before.hints != after.hints:
        yield _("turned hints on") if after.hints else _("turned hints off")
    if before.language != after.language:
        yield table_language(after.language)
