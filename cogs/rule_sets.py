"""The ways to play that a server has on offer: the presets, its house rules and its saved sets."""

from bot.storage.house import LONGEST_NAME, MOST_RULE_SETS, RuleSet, ServerSettings
from bot.tables.lobby import Setup
from cogs.locales import _
from cogs.screens.kit import Option
from cogs.words.escaping import escaped, one_line
from cogs.words.look import Look
from cogs.words.phrases import listed
from cogs.words.refusals import Objection
from cogs.words.rule_texts import PRESET_TEXTS
from cogs.words.rules import plays_differently
from engine.options import PRESETS, Options

HOUSE = "house"


def presets(chosen: str = "") -> list[Option]:
    return [Option(_(name), key, _(about), key == chosen) for key, (name, about) in PRESET_TEXTS.items()]


def standard(settings: ServerSettings, chosen: str = "") -> list[Option]:
    """The presets, after the house rules if those differ from theirs."""
    house = settings.rule_sets[0]
    own = [Option(_("House rules"), HOUSE, _based_on(house), chosen == HOUSE)] if house.changes else []
    return own + presets(chosen)


def saved(settings: ServerSettings, look: Look, chosen: str = "") -> list[Option]:
    return [
        Option(
            look.label(rule_set.name, str(rule_set.id)),
            rule_set.name,
            _based_on(rule_set),
            rule_set.name == chosen,
        )
        for rule_set in settings.named
    ]


def _based_on(rule_set: RuleSet) -> str:
    return _("Based on {preset}").format(preset=_(PRESET_TEXTS[rule_set.preset][0]))


def find(settings: ServerSettings, name: str) -> RuleSet | None:
    wanted = one_line(name).casefold()
    if own := next((rule_set for rule_set in settings.named if rule_set.name.casefold() == wanted), None):
        return own
    if wanted in (HOUSE, _("House rules").casefold()):
        return settings.rule_sets[0]
    keys = (option.value for option in presets() if wanted in (option.value, option.label.casefold()))
    return next((RuleSet(preset=key) for key in keys), None)


def setup_for(settings: ServerSettings, name: str | None) -> Setup:
    """The rules of this name, or the server's default, at the server's pace."""
    rule_set = find(settings, name) if name else settings.default
    if rule_set is None:
        names = listed([*PRESETS, *(escaped(rule_set.name) for rule_set in settings.named)])
        told = _("There are no rules called “{name}”. Choose from: {names}.")
        raise Objection(told.format(name=escaped(name or ""), names=names))
    return Setup(rule_set.preset, rule_set.name, rule_set.options, settings.turn_seconds, settings.rights)


def is_on_offer(settings: ServerSettings, options: Options) -> bool:
    """Whether a host could pick these rules without the editor."""
    offered = (*PRESETS.values(), *(rule_set.options for rule_set in settings.rule_sets))
    return not all(plays_differently(options, other) for other in offered)


def with_saved(settings: ServerSettings, name: str, rules: RuleSet) -> ServerSettings:
    """The settings with `rules` saved under a new name."""
    name = one_line(name, LONGEST_NAME)
    if not name:
        raise Objection(_("A rule set needs a name."))
    if find(settings, name):
        raise Objection(
            _("There are already rules called “{name}”. Choose another name.").format(name=escaped(name))
        )
    if len(settings.named) >= MOST_RULE_SETS:
        raise Objection(
            _("A server can keep {count} rule sets. Delete one first.").format(count=MOST_RULE_SETS)
        )
    return settings.with_rule_set(rules.model_copy(update={"id": settings.next_id, "name": name}))
