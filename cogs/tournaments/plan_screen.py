"""The organiser's screen during the sign-up."""

from collections.abc import Iterator, Sequence
from functools import partial

from bot.servers.settings import ServerSettings
from bot.text.locales import _
from bot.text.phrases import day_count, lines, small
from bot.text.render_options import RenderOptions
from bot.text.rule_sets import HOUSE
from bot.text.tournaments import FORMATS, tournament_name, what_is_next
from bot.tournaments.views import TournamentView
from cogs.core import shared_ids
from cogs.core.components import (
    Colour,
    Component,
    Option,
    Screen,
    Style,
    beside,
    button,
    menus,
    panel,
    row,
    select,
    switch,
    text,
)
from cogs.table_screens.rule_menus import saved_options, standard_options
from cogs.tournaments import ids
from engine.options import PRESETS

_STAGE_DAYS = (1, 2, 3, 7, 14)


def plan_screen(
    view: TournamentView, settings: ServerSettings, warnings: Sequence[str], render: RenderOptions
) -> Screen:
    plan = view.plan
    formats = [Option(_(name), key, _(about), key is plan.format) for key, (name, about) in FORMATS.items()]
    standard = "" if plan.rules_name else plan.preset if plan.options == PRESETS[plan.preset] else HOUSE
    rules = standard_options(settings, standard) + saved_options(settings, render, plan.rules_name)
    told = lines(
        f"### {tournament_name(plan, render)}",
        _("The sign-up is open in <#{channel}>.").format(channel=plan.channel_id),
        small(what_is_next(view)),
        *(f"⚠️ {warning}" for warning in warnings),
    )
    return panel(
        Colour.TURN,
        text(told),
        select(ids.plan_format(view.id), _("Format"), formats),
        *(_league_menus(view) if plan.is_league else ()),
        *menus(partial(ids.plan_rules, view.id), _("Rules"), rules),
        weekly_switch(view),
        beside(f"**{_('Server event')}**", switch(partial(ids.plan_event, view.id), plan.wants_event)),
        _ping(view, settings.ping_role),
        row(
            button(_("Begin"), ids.begin(view.id), Style.BLUE),
            button(_("Start time"), ids.plan_start(view.id)),
            button(_("Rename"), ids.plan_name(view.id)),
            button(_("More"), shared_ids.organise(view.id)),
        ),
    )


def weekly_switch(view: TournamentView) -> Component:
    return beside(f"**{_('Repeat weekly')}**", switch(partial(ids.plan_weekly, view.id), view.plan.weekly))


def _league_menus(view: TournamentView) -> Iterator[Component]:
    plan = view.plan
    modes = [
        Option(_("Slow tables"), "slow", _("Everyone moves in their own time."), not plan.when_ready),
        Option(_("When all are ready"), "ready", _("Each table plays at one sitting."), plan.when_ready),
    ]
    yield select(ids.plan_league(view.id), _("How tables play"), modes)
    lengths = [
        Option(_("{days} a stage").format(days=day_count(days)), str(days), chosen=days == plan.stage_days)
        for days in _STAGE_DAYS
    ]
    yield select(ids.plan_days(view.id), _("Length of a stage"), lengths)


def _ping(view: TournamentView, role_id: int) -> Component | None:
    if not role_id:
        return None
    pinged = view.plan.ping_role_id is not None
    control = button(_("Pinged") if pinged else _("Ping"), ids.plan_ping(view.id), disabled=pinged)
    return beside(_("**Tell** <@&{role}>").format(role=role_id), control)
