"""This module draws the pages for writing a custom power. The buttons' ids hold the choices so far."""

from bot.text.cards import lettered
from bot.text.locales import _
from bot.text.phrases import lines, small, upper_first
from bot.text.powers import (
    EFFECT_TEXTS,
    WELL_KNOWN,
    power_cards,
    power_heading,
    power_line,
    power_sentence,
    usual_name,
)
from bot.text.render_options import RenderOptions
from bot.text.rule_texts import RULE_TEXTS
from bot.text.rules import power_warnings
from cogs.core import shared_ids
from cogs.core.components import (
    Colour,
    Component,
    Option,
    Screen,
    Style,
    beside,
    button,
    panel,
    row,
    rows,
    select,
    text,
)
from cogs.house_rules import ids
from cogs.table_screens.rule_menus import EditedOptions
from engine.cards import RANK_NAMES
from engine.options import ANY_RANK, MOST_POWERS, Power
from engine.plays import QUAD
from engine.rules.powers import POWERS

_STEPS = 3


def parts_of(power: Power) -> tuple[str, int, str]:
    """Return the values that identify a power in a `custom_id`. Its index could change meanwhile."""
    return power.rank, power.count, power.effect


def is_full(edited: EditedOptions) -> bool:
    return len(edited.options.powers) >= MOST_POWERS


def full_notice() -> str:
    return _("There can be {count} powers at most. Remove one to add another.").format(count=MOST_POWERS)


def powers_screen(edited: EditedOptions, render: RenderOptions) -> Screen:
    about, options = RULE_TEXTS[POWERS.key], edited.options
    items: dict[str, Component] = {}
    for power, warning in zip(options.powers, power_warnings(options, render), strict=True):
        # Powers are collected by key, because a file may list one twice and no two buttons may share an id.
        change = button(_("Change"), ids.show_power(edited.target, *parts_of(power)))
        wording = lines(power_line(power, render), small(warning))
        items[power.key] = beside(wording, change)
    return panel(
        Colour.FELT,
        text(lines(f"### {_(about.name)}", small(full_notice() if is_full(edited) else _(about.about)))),
        *items.values(),
        row(
            button(_("Back"), ids.edit_home(edited.target)),
            None
            if is_full(edited)
            else button(_("Add a power"), shared_ids.add_power(edited.target), Style.BLUE),
        ),
    )


def _question(step: int, question: str) -> Component | None:
    progress = _("Add a power · {step} of {steps}").format(step=step, steps=_STEPS)
    return text(lines(small(progress), f"### {question}"))


def ranks_screen(edited: EditedOptions) -> Screen:
    target, options = edited.target, edited.options
    ranks = [RANK_NAMES[rank] for rank in options.order]
    held = {power.key for power in options.powers}
    known = [
        Option(usual_name(power), " ".join(map(str, parts_of(power))), power_sentence(power))
        for power in WELL_KNOWN
        if power.key not in held and power.rank in (*ranks, ANY_RANK)
    ]
    labels = {rank: lettered(rank) for rank in ranks} | {ANY_RANK: _("Any rank")}
    return panel(
        Colour.FELT,
        _question(1, _("Which cards?")),
        *rows(button(label, ids.power_rank(target, rank)) for rank, label in labels.items()),
        select(ids.pick_known_power(target), _("Or take a well-known power"), known) if known else None,
        row(button(_("Back"), ids.edit_home(target)), _list_button(edited)),
    )


def _list_button(edited: EditedOptions) -> Component | None:
    return (
        button(_("All powers"), ids.edit_option(edited.target, POWERS.key)) if edited.options.powers else None
    )


def counts_screen(target: str, rank: str) -> Screen:
    counts = range(2 if rank == ANY_RANK else 0, QUAD + 1)
    return panel(
        Colour.FELT,
        _question(2, _("How many?")),
        *rows(button(_cards_label(rank, count), ids.power_count(target, rank, count)) for count in counts),
        row(button(_("Back"), shared_ids.add_power(target))),
    )


def _cards_label(rank: str, count: int) -> str:
    return upper_first(power_cards(rank, count)) if count else _("Any number")


def effects_screen(target: str, rank: str, count: int) -> Screen:
    effects = [
        Option(
            f"{about.icon} {_(about.label)}",
            effect,
            power_sentence(Power(rank=rank, count=count, effect=effect)),
        )
        for effect, about in EFFECT_TEXTS.items()
    ]
    return panel(
        Colour.FELT,
        _question(3, _("Play {cards} to…").format(cards=power_cards(rank, count))),
        select(ids.pick_effect(target, rank, count), _("What happens?"), effects),
        row(button(_("Back"), ids.power_rank(target, rank))),
    )


def power_screen(edited: EditedOptions, power: Power, render: RenderOptions) -> Screen:
    """Draw the page of one power, which describes it and offers to name or remove it."""
    which = (edited.target, *parts_of(power))
    warning = power_warnings(edited.options, render)[edited.options.powers.index(power)]
    naming = button(_("Rename") if power.name else _("Name it"), ids.ask_power_name(*which))
    return panel(
        Colour.GOLD,
        text(lines(power_heading(power, render), warning)),
        row(
            button(_("Done"), ids.edit_home(edited.target), Style.BLUE),
            None if power in edited.fixed_names else naming,
            button(_("Remove"), ids.remove_power(*which)),
        ),
        row(
            None if is_full(edited) else button(_("Add another"), shared_ids.add_power(edited.target)),
            _list_button(edited),
        ),
    )
