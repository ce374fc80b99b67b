"""The option editor's pages. The same ones edit a server's rule set, a lobby's rules and a decree."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from cogs.locales import N_, _
from cogs.screens.forms import Field
from cogs.screens.kit import (
    MOST_OPTIONS,
    Colour,
    Component,
    Option,
    Screen,
    Style,
    beside,
    button,
    panel,
    press_id,
    row,
    rows,
    select,
    text,
)
from cogs.words.cards import SUIT_SIGNS, card_label, rank_plural
from cogs.words.look import Look
from cogs.words.phrases import dotted, lines, small
from cogs.words.rule_texts import GROUP_NAMES, RULE_TEXTS
from cogs.words.rules import CHANGED, idle_warning, rule_names, value_label
from cogs.words.titles import title_set
from engine.cards import CARD_NAMES, RANK_NAMES, RANKS, SUITS, Rank, card_of
from engine.options import LIST_FORMS, MOST_SPECIAL_CARDS, Options, Value, choices
from engine.rules import CATALOGUE
from engine.rules.rule import Group

_FAMOUS_TRUMPS = {
    "JS JH": N_("One-eyed jacks"),
    "3S 3C": N_("Black threes"),
    "3H 3D": N_("Red threes"),
    "KH": N_("The suicide king"),
}
_ROUND_NUMBERS = (0, 1, 2, 3, 5, 7, 10, 11, 15, 20, 21, 30, 50)


@dataclass(frozen=True)
class Draft:
    """The options being edited."""

    target: str
    """Says whose they are, in each `custom_id` (see `cogs.drafts`)."""
    options: Options
    usual: Options
    """What changes are marked against."""
    keys: Collection[str] = tuple(CATALOGUE)


def group_menu(draft: Draft, placeholder: str) -> Component | None:
    groups = {group: _keys_in(draft, group) for group in Group}
    options = [
        Option(_(GROUP_NAMES[group]), group, rule_names(keys)) for group, keys in groups.items() if keys
    ]
    return select(press_id("edit_group", draft.target), placeholder, options) if options else None


def _keys_in(draft: Draft, group: Group) -> list[str]:
    return [key for key, rule in CATALOGUE.items() if rule.group is group and key in draft.keys]


def _option_text(draft: Draft, key: str, look: Look) -> str:
    value, about = draft.options[key], RULE_TEXTS[key]
    name = f"**{_(about.name)}**" + (f" {CHANGED}" if value != draft.usual[key] else "")
    shown = "" if isinstance(value, bool) else value_label(key, value, look)
    return lines(
        dotted(name, shown), small(_(about.about)), small(idle_warning(key, draft.options, draft.usual))
    )


def group_screen(draft: Draft, group: Group, look: Look) -> Screen:
    items = []
    for key in _keys_in(draft, group):
        value = draft.options[key]
        if isinstance(value, bool):
            # The button names the value that it sets, so two people pressing it agree.
            action = press_id("switch_option", draft.target, key, int(not value))
            control = button(value_label(key, value, look), action, Style.BLUE if value else Style.GREY)
        else:
            control = button(_("Change"), press_id("edit_option", draft.target, key))
        items.append(beside(_option_text(draft, key, look), control))
    return panel(
        Colour.FELT,
        text(f"### {_(GROUP_NAMES[group])}"),
        *items,
        group_menu(draft, _("Another page")),
        row(button(_("Back"), press_id("edit_home", draft.target))),
    )


def option_screen(draft: Draft, key: str, look: Look) -> Screen:
    """The page of an option that is more than on or off."""
    value, values = draft.options[key], choices(key)
    own = None
    if key == "rank_order":
        own = button(_("Your own order"), press_id("order_ranks", draft.target, ""))
    elif values and (key in LIST_FORMS or len(values) > MOST_OPTIONS):
        own = button(_("Your own"), press_id("ask_option", draft.target, key))
    menus = [_values_menu(draft, key, look)] if values else _card_menus(draft, key, value)
    limit = "" if values else small(_("At most {count} cards in all.").format(count=MOST_SPECIAL_CARDS))
    return panel(
        Colour.FELT,
        text(lines(_option_text(draft, key, look), limit)),
        *menus,
        row(button(_("Back"), press_id("show_group", draft.target, CATALOGUE[key].group)), own),
    )


def _values_menu(draft: Draft, key: str, look: Look) -> Component:
    current, values = draft.options[key], choices(key)
    options = [
        Option(
            value_label(key, value, look),
            str(index),
            _(RULE_TEXTS[key].values.get(value, ("", ""))[1]),
            value == current,
        )
        for index, value in enumerate(values)
        if len(values) <= MOST_OPTIONS or value in (*_ROUND_NUMBERS, current)
    ]
    return select(press_id("pick_option", draft.target, key), _(RULE_TEXTS[key].name), options)


def _card_menus(draft: Draft, key: str, value: Value) -> list[Component]:
    """Each option's value is the names that it adds to the list."""
    held = set(value) if isinstance(value, tuple) else set()
    if key == "trumps":
        groups = [(_("Old favourites"), [(_(label), names) for names, label in _FAMOUS_TRUMPS.items()])]
    else:
        groups = [(_("Whole ranks"), [(rank_plural(rank).capitalize(), RANK_NAMES[rank]) for rank in RANKS])]
    for suit in reversed(SUITS):
        cards = [card_of(rank, suit) for rank in RANKS]
        title = _("Single cards in {suit}").format(suit=SUIT_SIGNS[suit])
        groups.append((title, [(card_label(card), CARD_NAMES[card]) for card in cards]))
    return [
        select(
            press_id("pick_cards", draft.target, key, index),
            title,
            [Option(label, names, chosen=set(names.split()) <= held) for label, names in items],
            least=0,
            most=MOST_SPECIAL_CARDS,
        )
        for index, (title, items) in enumerate(groups)
    ]


def order_screen(draft: Draft, placed: Sequence[Rank]) -> Screen:
    """Composing a rank order. The ranks placed so far travel in the buttons, a hex digit each."""
    left = [rank for rank in RANKS if rank not in placed]

    def step(label: str, ranks: Sequence[Rank], style: Style = Style.GREY) -> Component:
        return button(
            label, press_id("order_ranks", draft.target, "".join(f"{rank:x}" for rank in ranks)), style
        )

    so_far = " ".join(RANK_NAMES[rank] for rank in placed)
    return panel(
        Colour.FELT,
        text(lines(f"**{_('Tap the ranks from weakest to strongest')}**", f"## {so_far} …")),
        *rows(step(RANK_NAMES[rank], [*placed, rank]) for rank in left),
        row(
            button(_("Back"), press_id("edit_option", draft.target, "rank_order")),
            step(_("Undo"), placed[:-1]) if placed else None,
            step(_("The rest as usual"), [*placed, *left], Style.BLUE) if len(left) > 1 else None,
        ),
    )


def option_field(options: Options, key: str) -> Field:
    """The field in which a number, custom points or custom titles are typed."""
    name, value = _(RULE_TEXTS[key].name), options[key]
    if key == "titles":
        titles = title_set(options.titles) if isinstance(options.titles, str) else options.titles
        about = _("One a line: first, second, third (optional), the rest, second last, last.")
        return Field(name, about, "\n".join(filter(None, titles)), 200, several_lines=True)
    if key == "points":
        given = " ".join(map(str, value)) if isinstance(value, tuple) else ""
        return Field(name, _("From first place down, such as 30 20 10. The other places score 0."), given)
    return Field(name, _(RULE_TEXTS[key].about), str(value), 4)
