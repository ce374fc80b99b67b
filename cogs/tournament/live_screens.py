"""A tournament's one public message: the sign-up, the stage in play, and the podium."""

from bot.text.board_names import medal
from bot.text.columns import columns, points_unit, spaced, with_units
from bot.text.locales import _, ngettext
from bot.text.phrases import lines, listed, small
from bot.text.render_options import RenderOptions
from bot.text.rules import headline_names
from bot.text.tournaments import (
    TROUBLES,
    entrant_name,
    how_it_runs,
    how_long,
    player_count,
    scoring,
    stage_name,
    what_is_next,
)
from bot.tournaments.states import Format, Progress, Status
from bot.tournaments.views import TableState, TournamentView
from cogs.core import shared_ids
from cogs.core.components import (
    Colour,
    Component,
    Screen,
    Style,
    button,
    divider,
    panel,
    row,
    text,
    unboxed,
    with_avatar,
)
from cogs.tournament import ids
from cogs.tournament.lines import heading, standing_lines, table_line

_MOST_NAMES, _MOST_TABLES, _MOST_STANDINGS = 24, 12, 8


def live_screen(view: TournamentView, render: RenderOptions) -> Screen:
    match view.progress:
        case Progress.SIGN_UP:
            return _sign_up(view, render)
        case Progress.RUNNING:
            return _running(view, render)
        case Progress.FINISHED:
            return _podium(view, render)
    told = lines(heading(view, render), what_is_next(view))
    return panel(
        Colour.QUIET, text(told), row(standings_button(view) if view.stage else None, rulings_button(view))
    )


def standings_button(view: TournamentView) -> Component:
    return button(_("Standings"), ids.standings(view.id, 0))


def rulings_button(view: TournamentView) -> Component | None:
    return button(_("Rulings"), shared_ids.rulings(0, view.id, 0)) if view.has_rulings else None


def takes_entries(view: TournamentView) -> bool:
    if view.progress is Progress.RUNNING:
        return view.plan.format is not Format.KNOCKOUT and view.stage < view.stages
    return view.progress is Progress.SIGN_UP


def _sign_up(view: TournamentView, render: RenderOptions) -> Screen:
    plan, entered = view.plan, [entrant for entrant in view.standings if entrant.status is Status.IN]
    # The latest are named, so that whoever has just pressed sees their own.
    names = listed(entrant_name(entrant, render) for entrant in entered[-_MOST_NAMES:])
    count = ngettext("{count} signed up", "{count} signed up", len(entered)).format(count=len(entered))
    box = panel(
        Colour.GOLD,
        text(
            lines(
                heading(view, render, _("weekly") if plan.weekly else ""),
                f"📅 {what_is_next(view)}",
                f"⏱️ {how_long(plan, len(entered))}",
                small(how_it_runs(plan)),
            )
        ),
        divider(),
        text(
            lines(
                f"**{count if entered else _('Be the first to sign up')}**",
                "… " * (len(entered) > _MOST_NAMES) + names,
            )
        ),
        divider(),
        text(lines(small(headline_names(plan.options, render)), small(scoring()))),
    )
    return unboxed(
        *box.components,
        row(
            button(_("Sign up"), ids.sign_up(view.id), Style.BLUE),
            button(_("Withdraw"), ids.withdraw(view.id)),
            button(_("Rules"), shared_ids.tournament_rules(view.id, 0)),
        ),
        row(
            button(_("Begin"), ids.begin(view.id)),
            button(_("Organise"), ids.tournament_plan(view.id)),
            standings_button(view) if len(entered) > _MOST_NAMES else None,
            rulings_button(view),
        ),
    )


def _running(view: TournamentView, render: RenderOptions) -> Screen:
    scored = any(entrant.points for entrant in view.standings)
    troubles = dict.fromkeys(
        t.trouble for t in view.tables if t.trouble and t.state is not TableState.FINISHED
    )
    box = panel(
        Colour.QUIET if view.paused else Colour.FELT,
        text(
            lines(
                heading(view, render, player_count(len(view.standings))),
                f"**{stage_name(view)}**",
                what_is_next(view),
            )
        ),
        text(lines(*_tables(view, render), *(small(f"⚠️ {_(TROUBLES[trouble])}") for trouble in troubles))),
        divider() if scored else None,
        text(lines(*standing_lines(view.standings[:_MOST_STANDINGS], 0, render)) if scored else ""),
    )
    return unboxed(
        *box.components,
        row(
            button(_("My table"), shared_ids.my_table(view.id), Style.BLUE),
            standings_button(view),
            button(_("Organise"), shared_ids.organise(view.id)),
        ),
        row(
            button(_("Sign up"), ids.sign_up(view.id)) if takes_entries(view) else None,
            button(_("Withdraw"), ids.withdraw(view.id)),
            rulings_button(view),
        ),
    )


def _tables(view: TournamentView, render: RenderOptions) -> list[str]:
    """Of too many, those that everyone is waiting for."""
    finished = sum(table.state is TableState.FINISHED for table in view.tables)
    chosen = sorted(view.tables, key=lambda t: t.state is TableState.FINISHED and not t.is_final)[
        :_MOST_TABLES
    ]
    told = [table_line(view, table, render) for table in sorted(chosen, key=lambda table: table.number)]
    if len(view.tables) > _MOST_TABLES:
        rest = _("{finished} of {count} tables have finished. **Standings** lists them all.")
        told.append(small(rest.format(finished=finished, count=len(view.tables))))
    return told


def _podium(view: TournamentView, render: RenderOptions) -> Screen:
    champion = next(iter(view.podium), None)
    verdict = _("{name} is the champion!").format(name=entrant_name(champion, render)) if champion else ""
    scores = columns(with_units([entrant.points for entrant in view.podium], points_unit))
    places = [
        spaced(medal(place), scores[place], f"**{entrant_name(entrant, render)}**")
        for place, entrant in enumerate(view.podium)
    ]
    avatar = render.avatars.get(champion.user_id or 0) if champion else None
    return panel(
        Colour.GOLD if champion else Colour.QUIET,
        text(heading(view, render, player_count(len(view.standings)))),
        with_avatar(lines(f"## {render.icon('🏆')}", f"### {verdict}"), avatar) if champion else None,
        text(lines(*places, small(order_note(view))) or _why_no_champion(view)),
        row(
            standings_button(view), button(_("Organise"), shared_ids.organise(view.id)), rulings_button(view)
        ),
    )


def _why_no_champion(view: TournamentView) -> str:
    if view.final_is_void:
        return _("The final was voided, so there is no champion.")
    if any(entrant.conceded or entrant.status is Status.DISQUALIFIED for entrant in view.standings):
        return _("Nobody is left who may win, so there is no champion.")
    return _("Nobody played, so there is no champion.")


def order_note(view: TournamentView) -> str:
    """Why the podium is not in the order of its points, if it is not."""
    points = [entrant.points for entrant in view.podium]
    if view.is_final and points != sorted(set(points), reverse=True):
        return _("The final table decides the top places.")
    return _("Ties go to tables won, then opponents' points.") if len(set(points)) < len(points) else ""
