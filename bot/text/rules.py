"""This module describes a rule set: each rule, how it differs from its preset, and what has no effect."""

from collections.abc import Iterable
from functools import lru_cache

from bot.text.cards import card_label, lettered, rank_label, rank_plural, suits_label
from bot.text.locales import N_, _
from bot.text.phrases import (
    dotted,
    first_few,
    lines,
    listed,
    point_count,
    round_count,
    signed,
    small,
    with_icon,
)
from bot.text.powers import power_line, power_name, power_names, rule_text
from bot.text.render_options import PLAIN, RenderOptions
from bot.text.rule_texts import DRINKING_GAME, PRESET_TEXTS, RULE_TEXTS
from engine.cards import JOKER_RANK, RANK_NAMES, parse_card
from engine.options import CARD_OPTIONS, LONGEST_TITLE, Options, Power, Value
from engine.position import Lock, Position
from engine.rule_flaws import Cause, Flaw, option_flaw, power_flaws
from engine.rules import CATALOGUE, acts, unmet_needs
from engine.rules.powers import POWERS
from engine.rules.rule import Group, ListOf


def conditions(board: Position, render: RenderOptions = PLAIN) -> str:
    """Describe the temporary conditions in force, such as a revolution, a reversed direction or a lock."""
    told = []
    if board.reversed != board.revolution:
        told.append(_flip_status(board))
    elif board.revolution:
        told.append(_("🔥 Revolution: low beats high"))
    if board.direction < 0:
        told.append(_("↩️ Play runs backwards"))
    told += map(lock_status, board.locks)
    return dotted(*(with_icon(line, render.icon) for line in told))


def _flip_status(board: Position) -> str:
    if any(power.effect == "back" for power in board.rules.options.powers):
        return _("🔃 This pile: low beats high") if board.reversed else _("🔃 This pile: high beats low")
    return _("🔃 Jack back: low beats high") if board.reversed else _("🔃 Jack back: high beats low")


def lock_status(lock: Lock) -> str:
    return _(RULE_TEXTS[lock.rule].lock[0]).format(suits=suits_label(lock.value))


_NOT_HEADLINES = (Group.ROUNDS, Group.MATCH)
_TAKEN_FOR_GRANTED = Options()
_MOST_HEADLINES = 9


def rules_title(preset: str, rules_name: str, render: RenderOptions) -> str:
    name = _("Drinking game") if render.drinks and preset == DRINKING_GAME else _(PRESET_TEXTS[preset][0])
    return render.text(rules_name, 64, name) if rules_name else name


def value_label(key: str, value: Value, render: RenderOptions) -> str:
    """Describe an option's value in a few words."""
    if isinstance(value, bool):
        return _("On") if value else _("Off")
    if not isinstance(value, tuple):
        named = RULE_TEXTS[key].values.get(value)
        if named:
            return _(named[0])
        return card_label(parse_card(str(value))) if key in CARD_OPTIONS else str(value)
    if not value:
        return _(RULE_TEXTS[key].empty)
    items = [str(item) for item in value]
    match CATALOGUE[key].list_of:
        case ListOf.NUMBERS:
            return " ".join(signed(int(points)) for points in items)
        case ListOf.TITLES:
            return listed(render.text(title, LONGEST_TITLE + 8) for title in items if title.strip())
        case ListOf.ALL_RANKS:
            return " ".join(map(lettered, items))
        case ListOf.SIZES:
            return listed(items)
        case ListOf.POWERS:
            return power_names([power for power in value if isinstance(power, Power)], render)
        case _:
            return listed(map(_rank_or_card, items))


def _rank_or_card(name: str) -> str:
    return rank_plural(RANK_NAMES.index(name)) if name in RANK_NAMES[:13] else card_label(parse_card(name))


def _what_holds(key: str, value: Value, render: RenderOptions) -> str:
    text, label = RULE_TEXTS[key], value_label(key, value, render)
    if isinstance(value, bool):
        told = text.about if value else text.otherwise
    elif value in text.values:
        told = text.values[value][1]
    else:
        told = text.stated if value else ""
    return _(told).format(value=label) if told else label


def rule_line(key: str, value: Value, render: RenderOptions) -> str:
    """Return a line with a rule's name and what it does at this value. Each power gets its own line."""
    if isinstance(value, tuple) and (powers := [item for item in value if isinstance(item, Power)]):
        return lines(*(power_line(power, render) for power in powers))
    name = f"**{_(RULE_TEXTS[key].name)}**"
    return _("{rule}: {sentence}").format(rule=name, sentence=_what_holds(key, value, render))


def in_force(options: Options) -> list[str]:
    """Return the keys of the rules that have an effect under these options, group by group."""
    return [
        key
        for group in Group
        for key, rule in CATALOGUE.items()
        if rule.group is group and acts(key, options)
    ]


def ranks_in_order(options: Options, reversed_order: bool = False) -> str:
    """List the ranks from weakest to strongest."""
    ranks = [
        *(options.order[::-1] if reversed_order else options.order),
        *([JOKER_RANK] if options.jokers else []),
    ]
    return " ".join(map(rank_label, ranks))


def card_order(options: Options, reversed_order: bool = False) -> str:
    return _("Weakest to strongest: {ranks}").format(ranks=ranks_in_order(options, reversed_order))


def card_order_lines(options: Options, reversed_order: bool = False) -> str:
    """Show the order of ranks below a caption, so that they all fit on one line of a phone's screen."""
    caption = _("Weakest to strongest, reversed just now") if reversed_order else _("Weakest to strongest")
    return lines(small(caption), f"**{ranks_in_order(options, reversed_order)}**")


def how_to_play() -> str:
    return _("Beat the last play with as many stronger cards, or pass. Go out first to win the round.")


@lru_cache(maxsize=128)
def headline_keys(options: Options) -> list[str]:
    """Return the keys of the rules in force that would surprise someone who knows only the plain game."""
    return [
        key
        for key in in_force(options)
        if options[key] != _TAKEN_FOR_GRANTED[key]
        and CATALOGUE[key].group not in _NOT_HEADLINES
        and all(CATALOGUE[need].adds_cards for group in CATALOGUE[key].needs for need in group)
        and not ((other := CATALOGUE[key].implied_by) and acts(other, options))
    ]


def rule_names(keys: Iterable[str]) -> str:
    return first_few([_(RULE_TEXTS[key].name) for key in keys], _MOST_HEADLINES)


def headline_names(options: Options, render: RenderOptions) -> str:
    """List the first few names of the powers, and then of the other unusual rules."""
    named = [_(RULE_TEXTS[key].name) for key in headline_keys(options) if key != POWERS.key]
    return first_few([*(power_name(power, render) for power in options.powers), *named], _MOST_HEADLINES)


def match_length(rounds: int, target_points: int) -> str:
    target = _("first to {points}").format(points=point_count(target_points)) if target_points else ""
    return dotted(round_count(rounds) if rounds else "", target) or _("until it is stopped")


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
    """Warn that a rule is on but can have no effect, unless it is like that in the preset too."""
    needs = unmet_needs(key, options) if CATALOGUE[key].is_on(options) else []
    flaw = option_flaw(key, options)
    if flaw or not needs or (options[key] == usual[key] and not acts(key, usual)):
        return flaw_text(flaw, options, render)
    either = _(" or ").join(_(RULE_TEXTS[need].name) for need in needs[0])
    return _("⚠️ Has no effect without {rules}.").format(rules=either)


def power_warnings(options: Options, render: RenderOptions) -> list[str]:
    """Return a warning for each power in the options, which is empty if nothing is wrong with it."""
    return [flaw_text(flaw, options, render) for flaw in power_flaws(options)]


def all_warnings(options: Options, usual: Options, render: RenderOptions) -> list[tuple[str, str]]:
    """Return a name and a warning for each power and rule that has something wrong with it."""
    names = (power_name(power, render) for power in options.powers)
    found = [
        *zip(names, power_warnings(options, render), strict=True),
        *((_(RULE_TEXTS[key].name), idle_warning(key, options, usual, render)) for key in CATALOGUE),
    ]
    return [(name, warning) for name, warning in found if warning]
