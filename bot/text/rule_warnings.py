"""Rules that are on, and would not do what they say."""

from bot.text.locales import N_, _
from bot.text.powers import power_name, rule_text
from bot.text.render_options import RenderOptions
from bot.text.rule_texts import RULE_TEXTS
from engine.flaws import Cause, Flaw, option_flaw, power_flaws
from engine.options import Options
from engine.rules import CATALOGUE, acts, unmet_needs

_FLAWS = {
    Cause.NOT_IN_DECK: N_("⚠️ Has no effect: the deck has no such card."),
    Cause.NO_POINTS: N_("⚠️ Nobody can reach the target, since no place scores."),
    Cause.NO_LEAD_CARD: N_("⚠️ Has no effect, since no card picks the leader."),
    Cause.HIDDEN: N_("⚠️ Never acts: “{other}” takes the same cards."),
    Cause.HIDDEN_IF_NATURAL: N_("⚠️ Acts only in a run or with a wild card: “{other}” takes the rest."),
    Cause.HIDDEN_ON_A_PILE: N_("⚠️ Does not act when its cards are played as “{other}”."),
    Cause.CLEARED_FIRST: N_("⚠️ Has no effect: “{other}” clears the pile at once."),
    Cause.CANCELLED: N_("⚠️ This and “{other}” cancel each other."),
    Cause.REPEATED: N_("⚠️ Adds nothing: “{other}” already does this."),
}


def flaw_text(flaw: Flaw | None, options: Options, render: RenderOptions) -> str:
    if flaw is None:
        return ""
    return _(_FLAWS[flaw.cause]).format(other=flaw.by and rule_text(flaw.by, options, render).name)


def idle_warning(key: str, options: Options, usual: Options, render: RenderOptions) -> str:
    """Why a rule that is on cannot act, unless its preset has it that way too."""
    needs = unmet_needs(key, options) if CATALOGUE[key].is_on(options) else []
    flaw = option_flaw(key, options)
    if flaw or not needs or (options[key] == usual[key] and not acts(key, usual)):
        return flaw_text(flaw, options, render)
    either = _(" or ").join(_(RULE_TEXTS[need].name) for need in needs[0])
    return _("⚠️ Has no effect without {rules}.").format(rules=either)


def power_warnings(options: Options, render: RenderOptions) -> list[str]:
    """One for each of the house's powers, empty if nothing is wrong with it."""
    return [flaw_text(flaw, options, render) for flaw in power_flaws(options)]


def all_warnings(options: Options, usual: Options, render: RenderOptions) -> list[tuple[str, str]]:
    """The name of each power and rule that has a warning, and the warning."""
    names = (power_name(power, render) for power in options.powers)
    found = [
        *zip(names, power_warnings(options, render), strict=True),
        *((_(RULE_TEXTS[key].name), idle_warning(key, options, usual, render)) for key in CATALOGUE),
    ]
    return [(name, warning) for name, warning in found if warning]
