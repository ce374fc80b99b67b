"""This module draws the option editor's pages, for a server's rule set, a lobby's rules or a decree."""

from collections.abc import Sequence
from functools import partial
from itertools import combinations_with_replacement
from typing import TypeAlias

from bot.text.cards import SUIT_SIGNS, card_label, rank_label, rank_plural
from bot.text.locales import N_, _
from bot.text.phrases import dotted, lines, small, upper_first
from bot.text.render_options import RenderOptions
from bot.text.rule_texts import ADVANCED, GROUP_NAMES, RULE_TEXTS
from bot.text.rules import idle_warning, value_label
from cogs.core.components import (
    MOST_OPTIONS,
    Colour,
    Component,
    Option,
    Screen,
    Style,
    beside,
    button,
    labelled,
    panel,
    row,
    rows,
    select,
    split,
    switch,
    text,
)
from cogs.house_rules import ids
from cogs.house_rules.power_screens import powers_screen
from cogs.table_screens.rule_menus import EditedOptions, group_menu, keys_in
from engine.cards import CARD_NAMES, RANK_NAMES, RANKS, SUITS, Rank, card_of
from engine.options import (
    CARD_OPTIONS,
    MOST_EXCHANGED,
    MOST_EXCHANGES,
    MOST_REMOVED_RANKS,
    MOST_SPECIAL_CARDS,
    Options,
    choices,
)
from engine.rules import CATALOGUE, unmet_needs
from engine.rules.rule import Group, ListOf

_Menu: TypeAlias = tuple[str, list[tuple[str, str]]]
"""This describes a menu: its placeholder, and each option's label with the card names that it adds."""

_FAMOUS_TRUMPS = {
    "JS JH": N_("One-eyed jacks"),
    "3S 3C": N_("Black threes"),
    "3H 3D": N_("Red threes"),
    "KH": N_("The suicide king"),
}
_ROUND_NUMBERS = (0, 1, 2, 3, 5, 7, 10, 11, 15, 20, 21, 30, 50)
_OPTIONS_A_PAGE = 10
"""A page holds this many options, because each takes three of a message's forty components."""
RANK_ORDER = next(key for key, rule in CATALOGUE.items() if rule.list_of is ListOf.ALL_RANKS)
"""This is the key of the one option that orders all the ranks. `ids.order_ranks` assumes only one."""


def _option_text(edited: EditedOptions, key: str, render: RenderOptions) -> str:
    value, about = edited.options[key], RULE_TEXTS[key]
    name = f"**{_(about.name)}**"
    if value != edited.usual[key]:
        name = _("{rule} (changed)").format(rule=name)
    if _is_dormant(edited, key):
        return lines(name, small(_(about.about)), small(_needs(key, edited.options)))
    shown = "" if isinstance(value, bool) else value_label(key, value, render)
    return lines(
        dotted(name, shown),
        small(_(about.about)),
        small(idle_warning(key, edited.options, edited.usual, render)),
    )


def _is_dormant(edited: EditedOptions, key: str) -> bool:
    """Say whether an option lacks a rule that it needs, and has no change of its own to take back."""
    return bool(unmet_needs(key, edited.options)) and edited.options[key] == edited.usual[key]


def _needs(key: str, options: Options) -> str:
    either = _(" or ").join(_(RULE_TEXTS[need].name) for need in unmet_needs(key, options)[0])
    return _("Needs {rules}.").format(rules=either)


def _option_row(edited: EditedOptions, key: str, render: RenderOptions) -> Component | None:
    """Draw an option with its control. One that cannot act has no switch, so it never shows as on."""
    value, wording = edited.options[key], _option_text(edited, key, render)
    if _is_dormant(edited, key):
        return text(wording)
    if not isinstance(value, bool):
        return beside(wording, button(_("Change"), ids.edit_option(edited.target, key)))
    # The button's id holds the new value, so two people pressing it do not undo each other.
    set_to = partial(ids.switch_option, edited.target, key)
    if unmet_needs(key, edited.options):
        return beside(wording, button(_("Undo"), set_to(int(not value))))
    return beside(wording, switch(set_to, value))


def _pages(edited: EditedOptions, group: Group) -> list[Sequence[str]]:
    """Split a group's options into pages, with the advanced ones on the last."""
    keys = keys_in(edited, group)
    common, advanced = ([key for key in keys if (key in ADVANCED) is wanted] for wanted in (False, True))
    return [*split(common, _OPTIONS_A_PAGE), *split(advanced, _OPTIONS_A_PAGE)] or [()]


def _is_advanced(keys: Sequence[str]) -> bool:
    return not ADVANCED.isdisjoint(keys)


def page_of(edited: EditedOptions, key: str) -> int:
    """Return the number of the page, within its group, that shows an option."""
    return next((page for page, keys in enumerate(_pages(edited, CATALOGUE[key].group)) if key in keys), 0)


def _page_id(target: str, group: Group, page: int) -> str:
    return ids.group_page(target, group, page) if page else ids.show_group(target, group)


def group_screen(edited: EditedOptions, group: Group, render: RenderOptions, page: int = 0) -> Screen:
    pages, turn_to = _pages(edited, group), partial(_page_id, edited.target, group)
    page %= len(pages)
    onward = None
    if following := pages[page + 1 :]:
        onward = button(_("Advanced") if _is_advanced(following[0]) else _("More"), turn_to(page + 1))
    return panel(
        Colour.FELT,
        text(dotted(f"### {_(GROUP_NAMES[group])}", _("Advanced") if _is_advanced(pages[page]) else "")),
        *(_option_row(edited, key, render) for key in pages[page]),
        group_menu(edited, _("Another page")),
        row(
            button(_("Done"), ids.edit_home(edited.target), Style.BLUE),
            button(_("Back"), turn_to(page - 1)) if page else None,
            onward,
        ),
    )


def option_screen(edited: EditedOptions, key: str, render: RenderOptions) -> Screen:
    """Draw the page that edits an option with more values than on and off."""
    values, rule = choices(key), CATALOGUE[key]
    if rule.list_of is ListOf.POWERS:
        return powers_screen(edited, render)
    own, limit = None, ""
    if rule.list_of is ListOf.ALL_RANKS:
        own = button(_("Your own order"), ids.order_ranks(edited.target, ""))
    elif values and (rule.list_of or len(values) > MOST_OPTIONS):
        own = button(_("Your own"), ids.ask_option(edited.target, key))
    if values:
        menus: list[Component | None] = [
            _values_menu(edited, key, render),
            *(labelled(*_one_card_menus(edited, key)) if key in CARD_OPTIONS else ()),
        ]
    elif rule.list_of is ListOf.SIZES:
        menus = [_sizes_menu(edited, key, render)]
    elif rule.list_of is ListOf.RANKS:
        menus = [*_list_menus(edited, key, [_whole_ranks()], MOST_REMOVED_RANKS)]
        limit = _("At most {count} ranks.").format(count=MOST_REMOVED_RANKS)
    else:
        first = _favourites() if rule.list_of is ListOf.CARDS else _whole_ranks()
        menus = labelled(*_list_menus(edited, key, [first, *_single_cards()], MOST_SPECIAL_CARDS))
        limit = _("At most {count} cards in all.").format(count=MOST_SPECIAL_CARDS)
    return panel(
        Colour.FELT,
        text(lines(_option_text(edited, key, render), small(limit))),
        *menus,
        row(button(_("Done"), _page_id(edited.target, rule.group, page_of(edited, key)), Style.BLUE), own),
    )


def _values_menu(edited: EditedOptions, key: str, render: RenderOptions) -> Component:
    current, values = edited.options[key], choices(key)
    options = [
        Option(
            value_label(key, value, render),
            str(index),
            _(RULE_TEXTS[key].values.get(value, ("", ""))[1]),
            value == current,
        )
        for index, value in enumerate(values)
        if len(values) <= MOST_OPTIONS or value in (*_ROUND_NUMBERS, current)
    ]
    return select(ids.pick_option(edited.target, key), _(RULE_TEXTS[key].name), options)


def _sizes_menu(edited: EditedOptions, key: str, render: RenderOptions) -> Component:
    """Build the menu of how many cards each pair of players exchanges.

    No pair swaps more than the pair ranked outside it. A value is the sizes as digits, or 0 for none.
    """
    lists = (
        sizes[::-1]
        for pairs in range(MOST_EXCHANGES + 1)
        for sizes in combinations_with_replacement(range(1, MOST_EXCHANGED + 1), pairs)
    )
    options = [
        Option(
            value_label(key, sizes, render),
            "".join(map(str, sizes)) or "0",
            chosen=sizes == edited.options[key],
        )
        for sizes in lists
    ]
    return select(ids.pick_sizes(edited.target, key), _(RULE_TEXTS[key].name), options)


def _favourites() -> _Menu:
    return _("Old favourites"), [(_(label), names) for names, label in _FAMOUS_TRUMPS.items()]


def _whole_ranks() -> _Menu:
    return _("Whole ranks"), [(upper_first(rank_plural(rank)), RANK_NAMES[rank]) for rank in RANKS]


def _single_cards() -> list[_Menu]:
    return [
        (
            _("Single cards in {suit}").format(suit=SUIT_SIGNS[suit]),
            [(card_label(card_of(rank, suit)), CARD_NAMES[card_of(rank, suit)]) for rank in RANKS],
        )
        for suit in reversed(SUITS)
    ]


def _one_card_menus(edited: EditedOptions, key: str) -> list[Component]:
    return [
        select(
            ids.pick_one_card(edited.target, key, index),
            _("Holder of a card in {suit}").format(suit=SUIT_SIGNS[suit]),
            [Option(label, name, chosen=name == edited.options[key]) for label, name in items],
        )
        for index, (suit, (_title, items)) in enumerate(zip(reversed(SUITS), _single_cards(), strict=True))
    ]


def _list_menus(edited: EditedOptions, key: str, menus: list[_Menu], most: int) -> list[Component]:
    held = set(value) if isinstance(value := edited.options[key], tuple) else set()
    return [
        select(
            ids.pick_cards(edited.target, key, index),
            title,
            [Option(label, names, chosen=set(names.split()) <= held) for label, names in items],
            least=0,
            most=most,
        )
        for index, (title, items) in enumerate(menus)
    ]


def order_screen(edited: EditedOptions, placed: Sequence[Rank]) -> Screen:
    """Draw the page for putting the ranks in order. The buttons' ids hold the order so far, in hex."""
    left = [rank for rank in RANKS if rank not in placed]

    def step(label: str, ranks: Sequence[Rank], style: Style = Style.GREY) -> Component:
        return button(label, ids.order_ranks(edited.target, "".join(f"{rank:x}" for rank in ranks)), style)

    so_far = " ".join(map(rank_label, placed))
    return panel(
        Colour.FELT,
        text(lines(f"**{_('Tap the ranks from weakest to strongest')}**", f"## {so_far} …")),
        *rows(step(rank_label(rank), [*placed, rank]) for rank in left),
        row(step(_("The rest as usual"), [*placed, *left], Style.BLUE) if len(left) > 1 else None),
        row(
            button(_("Back"), ids.edit_option(edited.target, RANK_ORDER)),
            step(_("Undo"), placed[:-1]) if placed else None,
        ),
    )
