"""This module draws and handles `/president rules` and `/president decrees`, which explain the rules."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto
from functools import cached_property, partial

from bot.servers.settings import RuleSet, ServerSettings
from bot.tables.states import Phase, Policy
from bot.tables.views import TableView
from bot.text.locales import N_, _, ngettext
from bot.text.phrases import dotted, lines, listed, small, spaced
from bot.text.powers import power_line
from bot.text.render_options import PLAIN, RenderOptions
from bot.text.rule_texts import GROUP_NAMES, RULE_TEXTS
from bot.text.rules import (
    card_order_lines,
    headline_keys,
    how_to_play,
    idle_warning,
    power_warnings,
    rule_line,
    rules_title,
)
from bot.text.settings_changes import damage_warning
from bot.text.tournaments import scoring
from bot.tournaments.matches import match_options
from cogs.core import shared_ids
from cogs.core.cog import pressed, slash
from cogs.core.components import (
    Colour,
    Component,
    Option,
    Screen,
    Style,
    button,
    divider,
    menus,
    more_button,
    pages,
    panel,
    row,
    split,
    text,
)
from cogs.core.context import Context
from cogs.core.permissions import is_manager, is_moderator
from cogs.core.table_cog import TableCog
from cogs.house_rules import ids
from cogs.table_screens import table_ids
from cogs.table_screens.buttons import rulings_button
from cogs.table_screens.lobby import instant_passes_line
from engine.decrees import DECREEABLE
from engine.match import ROUNDS_APART
from engine.options import PRESETS, Options, Power
from engine.rules import CATALOGUE, acts
from engine.rules.powers import POWERS
from engine.rules.rule import Group

PAGE_ROOM = 900
"""A page of rules holds about this many characters, which fill a phone's screen."""
_MOST_LEADING = 9


class Origin(Enum):
    """This says where a rule comes from."""

    DECREE = auto()
    HOUSE = auto()
    PRESET = auto()


@dataclass(frozen=True)
class RuleBook:
    preset: str
    name: str
    options: Options
    decreed: Options | None = None
    reversed_order: bool = False
    notes: str = ""
    """This text goes under the first page's title."""
    minor: Collection[str] = ()
    """These rules are kept off the first page, even if they were changed."""

    @property
    def played(self) -> Options:
        return self.decreed or self.options

    @cached_property
    def origins(self) -> dict[str, Origin]:
        changed = dict.fromkeys(self.options.differences(PRESETS[self.preset]), Origin.HOUSE)
        return changed | dict.fromkeys(self.played.differences(self.options), Origin.DECREE)

    def origin_of(self, power: Power) -> Origin:
        if power not in self.options.powers:
            return Origin.DECREE
        return Origin.PRESET if power in PRESETS[self.preset].powers else Origin.HOUSE

    def warning(self, key: str, render: RenderOptions = PLAIN) -> str:
        return idle_warning(key, self.played, PRESETS[self.preset], render)

    @cached_property
    def listed_keys(self) -> list[str]:
        """Return the keys of the rules to list: those that act, were changed or have a warning."""
        return [
            key
            for key in CATALOGUE
            if key in self.origins
            or self.warning(key)
            or (acts(key, self.played) and not RULE_TEXTS[key].only_if_changed)
        ]

    @cached_property
    def special(self) -> list[str]:
        """Return the keys of the rules that would most surprise a player, which are listed first.

        Decrees lead, followed by powers, the house's changes and the preset's own special rules.
        """
        decreed = [key for key in self.listed_keys if self.origins.get(key) is Origin.DECREE]
        in_play = [
            k for k in self.listed_keys if CATALOGUE[k].group is not Group.MATCH and not self.warning(k)
        ]
        in_play = [key for key in in_play if key not in self.minor]
        changed = [key for key in in_play if key in self.origins]
        own = [key for key in in_play if key in headline_keys(self.played) or RULE_TEXTS[key].leads]
        return list(dict.fromkeys([*decreed, *([POWERS.key] if self.played.powers else []), *changed, *own]))


def rules_screen(
    book: RuleBook,
    page: int,
    turn_to: Callable[[int], str],
    render: RenderOptions,
    buttons: Sequence[Component | None] = (),
    below: Sequence[Component | None] = (),
) -> Screen:
    """Draw one page of the rule book.

    `turn_to` gives the `custom_id` that opens a page, and `below` goes at the foot of the first.
    """
    leading = book.special[:_MOST_LEADING]
    rest = [key for key in dict.fromkeys([*book.special, *book.listed_keys]) if key not in leading]
    basics = _(
        "Whoever leads plays one card, or a set of one rank. When the others have passed, the pile clears, "
        "and whoever played last leads."
    )
    others = _listed(book, rest, render)
    later = pages([*others, small(basics)], PAGE_ROOM)
    number = page % (len(later) + 1)
    title = f"### {rules_title(book.preset, book.name, render)}"
    if number:
        on_page = {line: origin for line, origin in others.items() if line in later[number - 1]}
        wording = lines(_by_origin(book, on_page, render), small(basics) if number == len(later) else "")
        parts = [text(lines(dotted(title, f"{number + 1}/{len(later) + 1}"), wording))]
    else:
        wording = _by_origin(book, _listed(book, leading, render), render)
        left = len(book.special) - len(leading)
        more = ngettext("…and {count} more", "…and {count} more", left).format(count=left) if left else ""
        parts = [
            text(lines(title, book.notes, wording, more)),
            divider(),
            text(lines(card_order_lines(book.played, book.reversed_order), small(how_to_play()))),
            *below,
        ]
    back = button(_("Previous"), turn_to(number - 1)) if number else None
    onward = button(_("More"), turn_to(number + 1)) if number < len(later) else None
    return panel(Colour.FELT, *parts, row(back, onward, *buttons))


def _listed(book: RuleBook, keys: Sequence[str], render: RenderOptions) -> dict[str, Origin]:
    """Return the line that explains each of these rules, and each of the powers, with its origin."""
    found = {}
    for key in keys:
        if key == POWERS.key and book.played.powers:
            for power, warning in zip(book.played.powers, power_warnings(book.played, render), strict=True):
                found[spaced(power_line(power, render), warning)] = book.origin_of(power)
        else:
            line = spaced(rule_line(key, book.played[key], render), book.warning(key, render))
            found[line] = book.origins.get(key, Origin.PRESET)
    return found


def _by_origin(book: RuleBook, rules: Mapping[str, Origin], render: RenderOptions) -> str:
    """List a page's rules under headings that say where they come from, unless all are the preset's."""
    if set(rules.values()) <= {Origin.PRESET}:
        return lines(*rules)
    headings = {
        Origin.DECREE: _("Decreed for this round"),
        Origin.HOUSE: _("Different from {preset}"),
        Origin.PRESET: _("As in {preset}"),
    }
    preset = rules_title(book.preset, "", render)
    return lines(
        *(
            lines(small(heading.format(preset=preset)), *(line for line in rules if rules[line] is origin))
            for origin, heading in headings.items()
            if origin in rules.values()
        )
    )


_NAMES_A_LINE = 12


def house_screen(
    settings: ServerSettings, shown: RuleSet, page: int, is_manager: bool, render: RenderOptions
) -> Screen:
    def about(rule_set: RuleSet) -> str:
        based = _("Based on {preset}").format(preset=rules_title(rule_set.preset, "", render))
        return dotted(based, _("the default") if rule_set.id == settings.default.id else "")

    others = [
        Option(render.label(other.name) if other.name else _("House rules"), str(other.id), about(other))
        for other in settings.rule_sets
        if other.id != shown.id
    ]
    notes = lines(small(about(shown)) if shown.name else "", damage_warning(settings))
    return rules_screen(
        RuleBook(shown.preset, shown.name, shown.options, notes=notes),
        page,
        partial(ids.house_page, shown.id),
        render,
        [
            button(_("Rights"), ids.read_rights(shown.id, 0)),
            button(_("Edit"), ids.edit_home(str(shown.id)), Style.BLUE) if is_manager else None,
        ],
        menus(ids.read_rule_set, _("Read another rule set"), others),
    )


def house_rights_screen(settings: ServerSettings, origin: int, page: int) -> Screen:
    rights = settings.rights
    forbidden = [key for key in DECREEABLE if key in rights.forbidden]
    allowed = [key for key in DECREEABLE if key not in rights.forbidden]
    anything = _("A decree may change any rule of play, but not the scoring or the length of a match.")
    wording = pages(
        [
            _("Hosts may edit their own table's rules.")
            if settings.hosts_may_edit
            else _("Hosts may not edit the rules."),
            _("Proclamations are allowed.") if rights.proclamations else _("Proclamations are not allowed."),
            *_listing(_("No decree may change"), forbidden),
            *(_listing(_("A decree may change"), allowed) if forbidden else [anything]),
        ],
        PAGE_ROOM,
    )
    page %= len(wording)
    return panel(
        Colour.FELT,
        text(lines(f"### {_('Rights')}", wording[page])),
        row(
            button(_("Back"), ids.house_page(origin, 0)),
            more_button(partial(ids.read_rights, origin), page, len(wording)),
        ),
    )


def _listing(heading: str, keys: list[str]) -> list[str]:
    """List the names of rules by group, in lines short enough for a page to break between them."""
    found = [
        small(_("{rule}: {sentence}").format(rule=f"**{_(GROUP_NAMES[group])}**", sentence=listed(names)))
        for group in Group
        for names in split(
            [_(RULE_TEXTS[k].name) for k in keys if CATALOGUE[k].group is group], _NAMES_A_LINE
        )
    ]
    return [lines(f"**{heading}**", found[0]), *found[1:]] if found else []


class RuleBookPages(TableCog):
    @slash("rules", N_("Explain the rules in force here"))
    async def rules_command(self, ctx: Context) -> None:
        practice = await self.practice_in_channel(ctx.guild_id, ctx.channel_id, ctx.user_id)
        await (self.practice_rules(ctx, practice.table.id, 0) if practice else self.rule_page(ctx, 0))

    @pressed(shared_ids.rule_page)
    async def rule_page(self, ctx: Context, page: int) -> None:
        live = self.registry.in_channel(ctx.channel_id)
        if live is None:
            await self.house_page(ctx, (await self.settings(ctx)).default.id, page)
            return
        table = live.view()
        book = _book_of(table)
        in_charge = table.is_host(ctx.user_id) or is_moderator(ctx)
        controls = button(_("Host controls"), shared_ids.host_controls(table.id)) if in_charge else None
        await ctx.show(
            lambda render: rules_screen(
                book, page, shared_ids.rule_page, render, [controls, rulings_button(table)]
            )
        )

    @pressed(shared_ids.practice_rules)
    async def practice_rules(self, ctx: Context, table_id: int, page: int) -> None:
        book = _book_of((await self.table_at(ctx, table_id)).view())
        turn_to = partial(shared_ids.practice_rules, table_id)
        back = button(_("Back"), table_ids.hand(table_id))
        await ctx.show(lambda render: rules_screen(book, page, turn_to, render, [back]))

    @pressed(shared_ids.daily_rules)
    async def daily_rules(self, ctx: Context, day: int, page: int) -> None:
        book = RuleBook(
            *await self.dailies.rules(ctx.guild_id, await self.settings(ctx), day), minor=ROUNDS_APART
        )
        turn_to, back = partial(shared_ids.daily_rules, day), button(_("Back"), shared_ids.daily())
        await ctx.show(lambda render: rules_screen(book, page, turn_to, render, [back]))

    @pressed(shared_ids.tournament_rules)
    async def tournament_rules(self, ctx: Context, tournament_id: int, page: int) -> None:
        view = await self.visible_tournament(ctx, tournament_id)
        plan, points = view.plan, text(small(scoring()))
        standings = button(_("Standings"), shared_ids.past_standings(view.id)) if view.stage else None
        book = RuleBook(plan.preset, plan.rules_name, match_options(plan))
        turn_to = partial(shared_ids.tournament_rules, tournament_id)
        await ctx.show(lambda render: rules_screen(book, page, turn_to, render, [standings], [points]))

    @slash("decrees", N_("The rules of the house"))
    async def decrees(self, ctx: Context) -> None:
        await self.house_page(ctx, (await self.settings(ctx)).default.id, 0)

    @pressed(ids.house_page)
    async def house_page(self, ctx: Context, rule_set_id: int, page: int) -> None:
        settings = await self.settings(ctx)
        shown = settings.find(rule_set_id)
        await ctx.show(
            lambda render: house_screen(
                settings, shown or settings.default, page if shown else 0, is_manager(ctx), render
            )
        )
        if shown is None:
            await ctx.say(_("That rule set has been deleted, so these are the default rules."))

    @pressed(ids.read_rule_set)
    async def read_rule_set(self, ctx: Context, _menu: int) -> None:
        await self.house_page(ctx, int(ctx.values[0]), 0)

    @pressed(ids.read_rights)
    async def read_rights(self, ctx: Context, rule_set_id: int, page: int) -> None:
        settings = await self.settings(ctx)
        await ctx.show(lambda render: house_rights_screen(settings, rule_set_id, page))


def _book_of(table: TableView) -> RuleBook:
    minor = ROUNDS_APART if table.policy is Policy.DAILY else ()
    book = RuleBook(
        table.preset, table.rules_name, table.options, notes=instant_passes_line(table), minor=minor
    )
    if table.round and table.phase is Phase.PLAYING:
        board = table.round.board
        return replace(book, decreed=board.rules.options, reversed_order=board.reversed)
    return book
