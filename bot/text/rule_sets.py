"""This module finds a rule set by its name or key, saves one, and says what a change would lose."""

from collections.abc import Mapping
from itertools import accumulate, chain

from bot.servers.settings import LONGEST_NAME, MOST_RULE_SETS, RuleSet, ServerSettings
from bot.tables.lobby import Setup
from bot.tables.match_length import plays_differently
from bot.text.decrees import option_text
from bot.text.escaping import escaped, one_line
from bot.text.game_names import folded, preset_called
from bot.text.locales import _
from bot.text.phrases import DOT, dotted, lines, listed
from bot.text.refusals import UserError
from bot.text.render_options import RenderOptions
from bot.text.rule_texts import PRESET_TEXTS
from engine.options import PRESETS, Options, Value

HOUSE = "house"


def find(settings: ServerSettings, name: str) -> RuleSet | None:
    """Return the rules that go by a name, however it was typed. The server's own come before a preset."""
    if listed_as := _listed_as(settings, name):
        return listed_as
    wanted = folded(name)
    if own := next((each for each in settings.named if wanted and folded(each.name) == wanted), None):
        return own
    preset = preset_called(name)
    return RuleSet(preset=preset) if preset else None


def _listed_as(settings: ServerSettings, name: str) -> RuleSet | None:
    """Return the rules that have this very name or key, in any case."""
    wanted = one_line(name).casefold()
    # An earlier release could store a name with hidden characters, which a menu sends back as it is.
    exact = (rule_set for rule_set in settings.named if rule_set.name == name)
    alike = (each for each in settings.named if wanted and one_line(each.name).casefold() == wanted)
    if own := next(chain(exact, alike), None):
        return own
    if wanted in (HOUSE, _("House rules").casefold()):
        return settings.rule_sets[0]
    keys = (key for key, (title, _about) in PRESET_TEXTS.items() if wanted in (key, _(title).casefold()))
    return next((RuleSet(preset=key) for key in keys), None)


def named(settings: ServerSettings, name: str | None) -> RuleSet:
    """Return the rule set of this name, or the server's default if no name is given."""
    # Discord sends a suggestion's whole line once a command has been pasted or recalled.
    rule_set = find(settings, name) or find(settings, name.rpartition(DOT)[0]) if name else settings.default
    if rule_set is None:
        names = listed([*PRESET_TEXTS, *(escaped(rule_set.name) for rule_set in settings.named)])
        told = _("There are no rules called “{name}”. Choose from: {names}.")
        raise UserError(told.format(name=escaped(name or ""), names=names))
    return rule_set


def key_of(settings: ServerSettings, rule_set: RuleSet) -> str:
    """Give what a `custom_id` calls these rules: a rule set's id, or a preset's key."""
    return str(rule_set.id) if rule_set in settings.rule_sets else rule_set.preset


def by_key(settings: ServerSettings, key: str) -> RuleSet:
    """Find the rules that `key_of` named."""
    rule_set = RuleSet(preset=key) if key in PRESETS else settings.find(int(key))
    if rule_set is None:
        raise UserError(_("That rule set has been deleted."))
    return rule_set


def setup_for(settings: ServerSettings, name: str | None) -> Setup:
    rule_set = named(settings, name)
    return Setup(rule_set.preset, rule_set.name, rule_set.options, settings.turn_seconds, settings.rights)


def is_on_offer(settings: ServerSettings, options: Options) -> bool:
    """Return whether these options match a preset or a saved rule set, apart from the match's length."""
    offered = (*PRESETS.values(), *(rule_set.options for rule_set in settings.rule_sets))
    return not all(plays_differently(options, other) for other in offered)


def with_saved(settings: ServerSettings, name: str, rules: RuleSet) -> ServerSettings:
    """Return the settings with `rules` saved under a new name."""
    name = one_line(name, LONGEST_NAME)
    if not name:
        raise UserError(_("A rule set needs a name."))
    if _listed_as(settings, name):
        raise UserError(
            _("There are already rules called “{name}”. Choose another name.").format(name=escaped(name))
        )
    if len(settings.named) >= MOST_RULE_SETS:
        raise UserError(_("You can keep {count} rule sets. Delete one first.").format(count=MOST_RULE_SETS))
    return settings.with_rule_set(rules.model_copy(update={"id": settings.next_id, "name": name}))


_ROOM_FOR_LOSSES = 500
"""A confirmation lists at most this many characters of changes, so that its buttons fit on a phone."""


def fitting(parts: list[str], room: int) -> list[str]:
    """Give the first parts that fit in `room` characters, and then an ellipsis if any are left out."""
    count = sum(used <= room for used in accumulate(len(part) + 4 for part in parts))
    return parts if count == len(parts) else [*parts[:count], "…"]


def loss_text(changes: Mapping[str, Value], render: RenderOptions, *others: str) -> str:
    """Say which options would go, after any `others` that would go with them."""
    parts = [*filter(None, others), *(option_text(key, value, render) for key, value in changes.items())]
    return lines(_("This will go:"), dotted(*fitting(parts, _ROOM_FOR_LOSSES))) if parts else ""
