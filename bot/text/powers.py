"""This module puts powers (custom card rules) into words, and finds the words for an event's rule."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from bot.text.cards import lettered, rank_name, with_ranks
from bot.text.locales import N_, _, cached_by_language, pgettext
from bot.text.phrases import first_few, lines, upper_first
from bot.text.render_options import RenderOptions
from bot.text.rule_texts import RULE_TEXTS, RuleText
from engine.cards import RANK_NAMES
from engine.events import Kind
from engine.options import ANY_RANK, LONGEST_POWER_NAME, Effect, Options, Power, option_behind

_MOST_NAMED = 3
_NAME_ROOM = 2 * LONGEST_POWER_NAME
"""The room for a name is doubled because escaping may add a backslash to each character."""

WELL_KNOWN = {
    Power(rank="Q", effect="purge"): N_("Q-bomber"),
    Power(rank="3", count=3, effect="sweep"): N_("Sandstorm"),
    Power(rank="9", count=2, effect="clear"): N_("Ambulance"),
    Power(rank="6", count=2, effect="clear"): N_("Rokurokubi"),
    Power(rank="9", count=3, effect="revolution"): N_("Coup d'état"),
    Power(rank="K", effect="skip"): N_("K-skip"),
    Power(rank=ANY_RANK, count=4, effect="sweep"): N_("Bombs"),
    Power(rank="3", effect="transparent"): N_("Transparent 3s"),
    Power(rank="4", effect="forfeit"): N_("4s as the Social"),
}


class EffectText(NamedTuple):
    icon: str
    label: str
    word: str
    """This noun is used to make up a name, such as "9-clear", for a power that has none."""
    once: str
    """This sentence describes the effect, with `{cards}` for the cards that trigger it."""
    each: str = ""
    """This sentence is for an effect that repeats for each card, when any play of `{rank}` triggers it."""
    several: str = ""
    """This sentence is for an effect that repeats for each card, when `{count}` cards trigger it."""


EFFECT_TEXTS: dict[Effect, EffectText] = {
    # Translators: the single word in each of these is a noun: the {effect} in a name such as "9-clear".
    "clear": EffectText("💨", N_("Clear the pile"), N_("clear"), N_("Play {cards} to clear the pile.")),
    "skip": EffectText(
        "⏭️", N_("Skip players"), N_("skip"),
        N_("Play {cards} to skip a player."),
        N_("Each {rank} that you play skips one player."),
        N_("Play {cards} to skip {count} players."),
    ),
    "give": EffectText(
        "🎁", N_("Give cards away"), N_("gift"),
        N_("Play {cards}, and give the next player a card."),
        N_("For each {rank} that you play, give the next player a card."),
        N_("Play {cards}, and give the next player {count} cards."),
    ),
    "discard": EffectText(
        "🗑️", N_("Discard cards"), N_("discard"),
        N_("Play {cards}, and discard a card."),
        N_("For each {rank} that you play, discard a card."),
        N_("Play {cards}, and discard {count} cards."),
    ),
    "reverse": EffectText(
        "↩️", N_("Reverse the turn order"), N_("reverse"), N_("Play {cards} to reverse the turn order.")
    ),
    "revolution": EffectText(
        "🔥", N_("Start a revolution"), N_("revolution"),
        N_("Play {cards} to flip the card order for the round."),
    ),
    "back": EffectText(
        "🔃", N_("Flip the order for one pile"), N_("flip"),
        N_("Play {cards} to flip the card order until the pile clears."),
    ),
    "forfeit": EffectText(
        "🎉", N_("Cost everyone a forfeit"), N_("forfeit"), N_("Play {cards}, and everyone owes a forfeit.")
    ),
    "foul": EffectText("🚫", N_("Forbid going out"), N_("foul"), N_("Go out on {cards}, and you come last.")),
    "purge": EffectText(
        "💣", N_("Bomb a rank"), N_("bomber"),
        N_("Play {cards}, and name a rank. Everyone discards it."),
        N_("For each {rank} that you play, name a rank. Everyone discards it."),
        N_("Play {cards}, and name {count} ranks. Everyone discards them."),
    ),
    "sweep": EffectText(
        "🌪️", N_("Beat anything"), N_("sweep"), N_("Play {cards} on anything to clear the pile.")
    ),
    "transparent": EffectText(
        "👻", N_("Be transparent"), N_("ghost"),
        N_("Play {cards} on any set of as many cards. The play to beat stays the same."),
    ),
}  # fmt: skip

_SETS = {2: N_("a pair of {ranks}"), 3: N_("three {ranks}"), 4: N_("four {ranks}")}
_OF_ANY_RANK = {2: N_("any pair"), 3: N_("any three of a kind"), 4: N_("any four of a kind")}
# Translators: the name of a power that has none, such as "Double 9-skip".
_NAMES = (
    N_("{rank}-{effect}"),
    N_("Lone {rank}-{effect}"),
    N_("Double {rank}-{effect}"),
    N_("Triple {rank}-{effect}"),
    N_("Quad {rank}-{effect}"),
)
_NAMES_OF_ANY_RANK = {2: N_("Pair {effect}"), 3: N_("Triple {effect}"), 4: N_("Quad {effect}")}


def power_cards(rank: str, count: int) -> str:
    """Name the cards that trigger a power, such as "a pair of 9s"."""
    if rank == ANY_RANK:
        return _(_OF_ANY_RANK[count])
    if count > 1:
        return with_ranks(_(_SETS[count]), RANK_NAMES.index(rank))
    return _any_and_single(rank)[count].format(rank=rank)


def _any_and_single(rank: str) -> tuple[str, str]:
    """Return the phrases for any cards of a rank and for a single one.

    Each rank has its own, because an article may have to agree with it.
    """
    # Translators: the {cards} in "Play {cards} to…". "Any" is one or more, and {rank} is a number.
    return {
        "J": (pgettext("to play", "any jack"), pgettext("to play", "a single jack")),
        "Q": (pgettext("to play", "any queen"), pgettext("to play", "a single queen")),
        "K": (pgettext("to play", "any king"), pgettext("to play", "a single king")),
        "A": (pgettext("to play", "any ace"), pgettext("to play", "a single ace")),
        "JK": (pgettext("to play", "any joker"), pgettext("to play", "a single joker")),
    }.get(rank, (pgettext("to play", "any {rank}"), pgettext("to play", "a single {rank}")))


def power_sentence(power: Power) -> str:
    text, cards = EFFECT_TEXTS[power.effect], power_cards(power.rank, power.count)
    if not text.each or power.rank == ANY_RANK or power.count == 1:
        return _(text.once).format(cards=cards)
    if power.count:
        return _(text.several).format(cards=cards, count=power.count)
    return _(text.each).format(rank=rank_name(RANK_NAMES.index(power.rank)))


def usual_name(power: Power) -> str:
    """Return the default name of a power, which is used if its author gave it none."""
    if known := WELL_KNOWN.get(power.named("")):
        return _(known)
    name = _NAMES_OF_ANY_RANK[power.count] if power.rank == ANY_RANK else _NAMES[power.count]
    return upper_first(_(name).format(rank=lettered(power.rank), effect=_(EFFECT_TEXTS[power.effect].word)))


def power_name(power: Power, render: RenderOptions) -> str:
    """Return a power's name, escaped for use inside a message."""
    return render.text(power.name, _NAME_ROOM, usual_name(power))


def power_names(powers: Sequence[Power], render: RenderOptions) -> str:
    """List the names of the first few powers."""
    return first_few([power_name(power, render) for power in powers], _MOST_NAMED)


def power_heading(power: Power, render: RenderOptions) -> str:
    """Return a power's name as a heading, with its description below."""
    return lines(f"### {EFFECT_TEXTS[power.effect].icon} {power_name(power, render)}", power_sentence(power))


def power_label(power: Power, render: RenderOptions) -> str:
    """Return a power's name for a button or a menu, where Discord does not format text."""
    return render.label(power.name, usual_name(power))


def power_line(power: Power, render: RenderOptions) -> str:
    return _("{rule}: {sentence}").format(
        rule=f"**{power_name(power, render)}**", sentence=power_sentence(power)
    )


def power_of(key: str, options: Options) -> Power | None:
    """Return the power in these options that has an event's rule key, or None if there is none."""
    return next((power for power in options.powers if power.key == key), None)


def rule_text(key: str, options: Options, render: RenderOptions, label: bool = False) -> RuleText:
    """Return the words for an event's rule. They are already translated, so never pass them to `_` again.

    `about` says what holds under these options. With `label`, a power's name is fit for a button, and not for
    a message. Format `moments` and `lock` once, and nothing else.
    """
    if power := power_of(key, options):
        return _power_text(power, power_label(power, render) if label else power_name(power, render))
    option = option_behind(key)
    return _translated(option, options[option])


@cached_by_language
def _translated(option: str, value: Any) -> RuleText:
    text = RULE_TEXTS[option]
    return replace(
        text,
        name=_(text.name),
        about=_(text.values.get(value, ("", ""))[1] or text.about),
        effect=_(text.effect),
        moments={kind: _(line) for kind, line in text.moments.items()},
        toast=text.toast and (_(text.toast[0]), _(text.toast[1])),
        lock=(_(text.lock[0]), _(text.lock[1])),
    )


def _power_text(power: Power, name: str) -> RuleText:
    text = RuleText(name, power_sentence(power), effect=name, always_foretold=True)
    if power.effect == "forfeit":
        plain, drink = _("🎉 **{power}**! Everyone owes a forfeit."), _("🍻 **{power}**! Everyone drinks.")
        return replace(text, toast=(plain.format(power=name), drink.format(power=name)))
    if power.effect == "foul":
        kind, line = Kind.DEMOTED, _("**{power}**! **{name}** goes to the bottom.")
    else:
        kind, line = Kind.FIRED, _("**{name}** sets off **{power}**!")
    # The line is formatted again, with the player's name.
    told = line.format(name="{name}", power=name.replace("{", "{{").replace("}", "}}"))
    return replace(text, moments={kind: f"{EFFECT_TEXTS[power.effect].icon} {told}"})
