"""This module puts a President's decree into words."""

from collections.abc import Mapping

from bot.tables.decree import LONGEST_PROCLAMATION, Decree
from bot.tables.views import TableView
from bot.text.locales import N_, _
from bot.text.phrases import dotted, first_few, lines, listed, small, with_icon
from bot.text.powers import EFFECT_TEXTS, power_heading, power_line, power_name, power_names
from bot.text.render_options import RenderOptions
from bot.text.rule_texts import RULE_TEXTS
from bot.text.rules import card_order, value_label
from bot.text.titles import titled_name
from engine.decrees import READY_DECREES, carries_out, powers_beyond
from engine.options import Options, Power, Value
from engine.rules import CATALOGUE
from engine.rules.powers import POWERS
from engine.rules.rule import ListOf

READY_NAMES = {
    "one_eyed_jacks": N_("One-eyed jacks beat all"),
    "jacks_high": N_("Jokers, jacks and twos high, aces low"),
    "deuces_wild": N_("Jokers and deuces wild"),
    "matching": N_("Equal cards may match"),
    "match_skips": N_("A match skips the next player"),
    "suicide_king": N_("The suicide king beats all"),
    "black_threes": N_("Black threes beat all"),
    "red_threes": N_("Red threes beat all"),
    "aces_high": N_("Aces high, twos low"),
    "upside_down": N_("Low beats high"),
    "suit_order": N_("Suits break ties"),
    "revolution": N_("Four of a kind is a revolution"),
    "runs": N_("Runs may be played"),
    "eight_kill": N_("Eights clear the pile"),
    "seven_pass": N_("Sevens pass a card on"),
    "tribute": N_("The losers pay tribute"),
    "pass_forfeit": N_("Every pass costs a forfeit"),
    "social": N_("Socials go on anything"),
}


_MOST_SPELT_OUT = 3
"""If a decree adds more powers than this, only their names are shown, so that the table still fits."""


def option_text(key: str, value: Value, render: RenderOptions) -> str:
    return _("{rule}: {value}").format(rule=_(RULE_TEXTS[key].name), value=value_label(key, value, render))


def options_text(changes: Mapping[str, Value], render: RenderOptions) -> str:
    return dotted(*(option_text(key, value, render) for key, value in changes.items()))


def chosen_ready(usual: Options, decreed: Options) -> list[str]:
    """Return the ready-made decrees whose changes turn the `usual` options into the `decreed` ones."""
    return [
        name
        for name, changes in READY_DECREES.items()
        if carries_out(decreed, name)
        and any(usual[key] not in (value, decreed[key]) for key, value in changes.items())
    ]


def overruled_text(lost: Mapping[str, str]) -> str:
    told = _("⚠️ “{kept}” replaces “{lost}”: both set the same rule.")
    return lines(
        *(told.format(kept=_(READY_NAMES[kept]), lost=_(READY_NAMES[name])) for name, kept in lost.items())
    )


def decree_text(table: TableView, decree: Decree, render: RenderOptions, is_news: bool = False) -> str:
    """Describe a decree: the rules that it changes, its proclamation, and then any powers that it adds."""
    invented = powers_beyond(decree.options, table.options)
    count = _("a new power") if len(invented) == 1 else _("{count} new powers").format(count=len(invented))
    summary = dotted(
        *_changes(table, decree, render),
        count if invented else "",
        _new_order(table, decree),
        _proclamation(decree, render),
    )
    return lines(summary, *_invented_lines(invented, render, is_news))


def decree_reminder(table: TableView, render: RenderOptions) -> str:
    """Name in one small line what the decree in force changes. The table and the rules have all of it."""
    if table.decree is None:
        return ""
    invented = powers_beyond(table.decree.options, table.options)
    named = [*_changes(table, table.decree, render), *(power_name(power, render) for power in invented)]
    if not named:
        return ""
    reminder = _("📜 Decree: {changes}").format(changes=first_few(named, _MOST_SPELT_OUT))
    return small(with_icon(reminder, render.icon))


def past_proclamation(table: TableView, render: RenderOptions) -> str:
    """Quote the proclamation of a finished round, so that it stays in the channel with the result."""
    if table.decree is None or not table.decree.proclamation:
        return ""
    quoted = _("📜 {name} had proclaimed: {proclamation}").format(
        name=render.name(table.player(table.decree.by)), proclamation=_proclamation(table.decree, render)
    )
    return small(with_icon(quoted, render.icon))


def _proclamation(decree: Decree, render: RenderOptions) -> str:
    words = render.text(decree.proclamation, LONGEST_PROCLAMATION + 60)
    return _("“{proclamation}”").format(proclamation=words) if decree.proclamation else ""


def _new_order(table: TableView, decree: Decree) -> str:
    changes = decree.options.differences(table.options)
    reorders = any(CATALOGUE[key].list_of is ListOf.ALL_RANKS for key in changes)
    return card_order(decree.options) if reorders else ""


def _changes(table: TableView, decree: Decree, render: RenderOptions) -> list[str]:
    """List the rules that a decree changes and the powers that it lifts."""
    changes = decree.options.differences(table.options)
    changes.pop(POWERS.key, None)
    ready = chosen_ready(table.options, decree.options)
    named = {key for name in ready for key, value in READY_DECREES[name].items() if changes.get(key) == value}
    # A name such as "the suicide king" does not tell everyone which card is meant.
    spelt_out = {
        key: value
        for key, value in changes.items()
        if key not in named or CATALOGUE[key].list_of is ListOf.CARDS
    }
    told = [_(READY_NAMES[name]) for name in ready]
    told += [option_text(key, value, render) for key, value in spelt_out.items()]
    if lifted := powers_beyond(table.options, decree.options):
        told.append(_("without {names}").format(names=power_names(lifted, render)))
    return told


def _invented_lines(powers: list[Power], render: RenderOptions, is_news: bool) -> list[str]:
    """Describe the powers that a decree adds: with headings when they are news, and then a line each."""
    if len(powers) > _MOST_SPELT_OUT:
        return [small(listed(power_name(power, render) for power in powers))]
    if is_news:
        return [power_heading(power, render) for power in powers]
    return [small(f"{EFFECT_TEXTS[power.effect].icon} {power_line(power, render)}") for power in powers]


def decree_lines(table: TableView, render: RenderOptions, in_force: bool = True) -> str:
    """Describe the decree in force, and the next one once its author has closed the menu."""
    told = []
    if in_force and table.decree:
        # The deal may follow a decree at once, so the decree is announced as new until the first move.
        told.append(
            _signed(_("📜 **{name} decreed:** {decree}"), table, table.decree, render, not table.sources)
        )
    if table.decreeing:
        told.append(_("📜 {name} is drafting a decree…").format(name=render.name(table.decreeing)))
    elif decree := table.next_decree:
        told.append(
            _signed(
                _("📜 **{name} decrees for the next round:** {decree}"), table, decree, render, is_news=True
            )
        )
    return lines(*(with_icon(line, render.icon) for line in told))


def _signed(wording: str, table: TableView, decree: Decree, render: RenderOptions, is_news: bool) -> str:
    return wording.format(
        name=_author(table, decree, render), decree=decree_text(table, decree, render, is_news)
    )


def _author(table: TableView, decree: Decree, render: RenderOptions) -> str:
    """Name the author of a decree. Until the round that they won is over, they still have their old title."""
    author = table.player(decree.by)
    return titled_name(table, author, render) if table.place_of(author) == 0 else render.name(author)
