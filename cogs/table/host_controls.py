"""This module draws and handles the host's private controls: rules, length, pace, computers and seats."""

from bot.moderation.acts import Kind
from bot.refusals import Reason, Refusal
from bot.servers.settings import RuleSet, ServerSettings
from bot.tables import lobby, seats
from bot.tables.live_table import Action
from bot.tables.match_length import MINUTES, Length, plays_differently
from bot.tables.states import Phase, Venue
from bot.tables.views import TableView
from bot.text import rule_sets
from bot.text.computers import LEVEL_NAMES
from bot.text.locales import _, ngettext
from bot.text.phrases import dotted, lines, small
from bot.text.refusals import explain_refusal
from bot.text.render_options import RenderOptions
from bot.text.rules import all_warnings, rules_title
from cogs.core import shared_ids
from cogs.core.cog import pressed
from cogs.core.components import (
    Colour,
    Component,
    Option,
    Screen,
    button,
    confirmation_screen,
    menus,
    panel,
    row,
    select,
    text,
)
from cogs.core.context import Context
from cogs.core.permissions import is_moderator, may_edit
from cogs.core.rulings import new_act, remove_player
from cogs.core.table_cog import TableCog
from cogs.table_screens import table_ids
from cogs.table_screens.lobby import (
    MOST_WARNED,
    estimate,
    length_and_pace,
    length_name,
    length_of_table,
    lobby_title,
    own_rules_loss,
)
from cogs.table_screens.rule_menus import (
    EditedOptions,
    add_power_button,
    group_menu,
    pace_menu,
    saved_options,
    standard_options,
    which_game,
)
from engine.options import PRESETS
from engine.players import Level


def replace_rules_screen(table: TableView, rule_set: RuleSet, key: str, render: RenderOptions) -> Screen:
    question = _("Play **{rules}** in place of this table's own rules?")
    return confirmation_screen(
        question.format(rules=rules_title(rule_set.preset, rule_set.name, render)),
        own_rules_loss(table, render),
        label=_("Replace"),
        confirm_id=table_ids.confirm_rules(table.id, key),
        back_id=shared_ids.host_controls(table.id),
    )


LENGTHS = (
    *(Length(minutes=minutes) for minutes in MINUTES),
    *(Length(rounds=rounds) for rounds in (1, 3, 5, 10, 20)),
    *(Length(target_points=points) for points in (5, 11, 21)),
    Length(),
)


def seats_screen(table: TableView, user_id: int, moderator: bool, render: RenderOptions) -> Screen:
    """Draw the controls that remove a player or lock the table, for a moderator or a host in mid-match."""
    if table.tournament_id:
        cost = _("If you remove a player, you cannot win this tournament.")
    elif table.is_host(user_id):
        cost = _("If you remove a player who is not away, you cannot win this match.")
    else:
        cost = _("If you remove a player, you cannot win this match.") if table.round_number else ""
    wording = lines(
        f"### {_('Host controls')}",
        _("A locked table takes no newcomers. A removed player cannot come back to it."),
        "" if moderator else small(_("Whoever you remove finishes this round first, unless they are away.")),
        small(cost),
    )
    return panel(
        Colour.QUIET,
        text(wording),
        _removal(table, user_id, moderator, render),
        _host_buttons(table, moderator),
    )


def _host_buttons(
    table: TableView, moderator: bool = False, add_power: Component | None = None
) -> Component | None:
    lock = _("Unlock table") if table.locked else _("Lock table")
    return row(
        button(_("Read the rules"), shared_ids.rule_page(0)),
        add_power,
        button(lock, table_ids.lock(table.id, int(not table.locked))),
        button(_("Moderate"), shared_ids.moderate_table(table.id)) if moderator else None,
    )


def host_screen(
    table: TableView,
    user_id: int,
    settings: ServerSettings,
    edited: EditedOptions | None,
    render: RenderOptions,
) -> Screen:
    """Draw the host's controls for a lobby. `edited` is None if the host may not edit the rules."""
    chosen = (
        "" if table.rules_name or plays_differently(table.options, PRESETS[table.preset]) else table.preset
    )
    saved = saved_options(settings, render, table.rules_name)
    found = all_warnings(table.options, PRESETS[table.preset], render)[:MOST_WARNED]
    warnings = [small(_("{rule}: {sentence}").format(rule=name, sentence=wording)) for name, wording in found]
    on_tokens = table.venue is Venue.TOKENS
    return panel(
        Colour.FELT,
        text(
            lines(
                f"### {_('Set the table')}",
                small(dotted(lobby_title(table, render), length_and_pace(table))),
                *warnings,
                small(explain_refusal(Refusal(Reason.NO_SLOW_GAME))) if on_tokens else "",
                which_game(),
            )
        ),
        # The menu of saved rule sets has number 1, so the menus of presets take the even numbers.
        *menus(
            lambda menu: table_ids.choose_rules(table.id, 2 * menu),
            _("Rules"),
            standard_options(settings, chosen),
        ),
        select(table_ids.choose_rules(table.id, 1), _("Saved rule sets"), saved) if saved else None,
        group_menu(edited, _("Change options")) if edited else None,
        _lengths(table),
        pace_menu(table_ids.choose_pace(table.id), table.turn_seconds, slow=not on_tokens),
        *_computers(table),
        _removal(table, user_id, False, render),
        _host_buttons(table, add_power=add_power_button(edited) if edited else None),
    )


def _lengths(table: TableView) -> Component:
    current, scored = length_of_table(table), table.options.points != "none"
    lengths = [
        Option(length_name(length), "{} {} {}".format(*length), estimate(table, length), length == current)
        for length in dict.fromkeys((*LENGTHS, current))
        if scored or not length.target_points or length == current
    ]
    return select(table_ids.choose_length(table.id), _("Length"), lengths)


def _computers(table: TableView) -> list[Component]:
    """Build the menus that choose how many computers play, and at what level."""
    seated, room = len(table.players) - len(table.members), table.options.max_players - len(table.members)
    counts = [Option(_computer_count(count), str(count), chosen=count == seated) for count in range(room + 1)]
    levels = [
        Option(_("Level: {level}").format(level=_(name)), level, chosen=level is table.level)
        for level, name in LEVEL_NAMES.items()
    ]
    return [
        *([select(table_ids.choose_computers(table.id), _("Computers"), counts)] if room else []),
        *([select(table_ids.choose_level(table.id), _("Level"), levels)] if seated else []),
    ]


def _computer_count(count: int) -> str:
    if not count:
        return _("No computers")
    return ngettext("{count} computer", "{count} computers", count).format(count=count)


def _removal(table: TableView, user_id: int, moderator: bool, render: RenderOptions) -> Component | None:
    others = [
        Option(render.label(player.name, str(player.number + 1)), str(player.number))
        for player in table.members
        if player.user_id != user_id and (moderator or not player.is_removed)
    ]
    return select(table_ids.remove_player(table.id), _("Remove a player"), others) if others else None


async def _show_controls(ctx: Context, table: TableView, settings: ServerSettings) -> None:
    moderator = is_moderator(ctx)
    if not moderator and not table.is_host(ctx.user_id):
        raise Refusal(Reason.NOT_HOST)
    if table.phase is not Phase.LOBBY or not table.is_host(ctx.user_id):
        await ctx.show(lambda render: seats_screen(table, ctx.user_id, moderator, render))
        return
    edited = EditedOptions(f"t{table.id}", table.options, PRESETS[table.preset])
    editable = edited if may_edit(ctx, settings) else None
    await ctx.show(lambda render: host_screen(table, ctx.user_id, settings, editable, render))


class HostControls(TableCog):
    @pressed(table_ids.rules)
    async def rules(self, ctx: Context, table_id: int) -> None:
        table = self.registry.at(ctx.channel_id, table_id).view()
        if table.phase is Phase.LOBBY and table.is_host(ctx.user_id):
            await _show_controls(ctx, table, await self.settings(ctx))
        else:
            await self.router.forward(ctx, shared_ids.rule_page(0))

    @pressed(shared_ids.host_controls)
    async def host_controls(self, ctx: Context, table_id: int) -> None:
        await self._change(ctx, table_id, lambda table: table)

    @pressed(table_ids.choose_rules)
    async def choose_rules(self, ctx: Context, table_id: int, _menu: int) -> None:
        settings, table = await self.settings(ctx), self.registry.at(ctx.channel_id, table_id).view()
        rule_set = rule_sets.named(settings, ctx.values[0])
        key = rule_sets.key_of(settings, rule_set)
        may_choose = table.phase is Phase.LOBBY and table.is_host(ctx.user_id)
        if may_choose and not rule_sets.is_on_offer(settings, table.options):
            await ctx.show(lambda render: replace_rules_screen(table, rule_set, key, render))
        else:
            await self.confirm_rules(ctx, table_id, key)

    @pressed(table_ids.confirm_rules)
    async def confirm_rules(self, ctx: Context, table_id: int, rules: str) -> None:
        rule_set = rule_sets.by_key(await self.settings(ctx), rules)
        await self._change(
            ctx,
            table_id,
            lambda table: lobby.choose_rules(
                table, ctx.person_id(table), rule_set.preset, rule_set.name, rule_set.options
            ),
        )

    @pressed(table_ids.choose_length)
    async def choose_length(self, ctx: Context, table_id: int) -> None:
        length = Length(*map(int, ctx.values[0].split()))
        await self._change(ctx, table_id, lambda table: lobby.set_length(table, ctx.person_id(table), length))

    @pressed(table_ids.choose_computers)
    async def choose_computers(self, ctx: Context, table_id: int) -> None:
        count = int(ctx.values[0])
        await self._change(
            ctx, table_id, lambda table: lobby.set_computers(table, ctx.person_id(table), count)
        )

    @pressed(table_ids.choose_level)
    async def choose_level(self, ctx: Context, table_id: int) -> None:
        level = Level(ctx.values[0])
        await self._change(ctx, table_id, lambda table: lobby.set_level(table, ctx.person_id(table), level))

    @pressed(table_ids.choose_pace)
    async def choose_pace(self, ctx: Context, table_id: int) -> None:
        await self._change(
            ctx, table_id, lambda table: lobby.set_pace(table, ctx.person_id(table), int(ctx.values[0]))
        )

    @pressed(table_ids.remove_player)
    async def remove_player(self, ctx: Context, table_id: int) -> None:
        number, table = int(ctx.values[0]), self.registry.at(ctx.channel_id, table_id).view()
        if is_moderator(ctx) and not (table.phase is Phase.LOBBY and table.is_host(ctx.user_id)):
            await self.router.forward(ctx, shared_ids.remove_at_once(table_id, number))
        else:
            live = self.enter_table(ctx, table_id)
            live.table.require_host(ctx.person_id(live.table))
            await remove_player(self, await new_act(self, ctx, Kind.REMOVE), live, number, moderator=False)
            await _show_controls(ctx, live.view(), await self.settings(ctx))

    @pressed(table_ids.lock)
    async def lock(self, ctx: Context, table_id: int, locked: int) -> None:
        await self._change(
            ctx,
            table_id,
            lambda table: seats.set_locked(table, ctx.person_id(table), bool(locked), is_moderator(ctx)),
        )

    async def _change(self, ctx: Context, table_id: int, action: Action) -> None:
        live = self.registry.at(ctx.channel_id, table_id)
        await live.act(action)
        await _show_controls(ctx, live.view(), await self.settings(ctx))
