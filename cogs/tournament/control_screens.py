"""The organiser's controls, and the questions that come before those that cannot be taken back."""

from collections.abc import Iterator, Sequence
from functools import partial

from bot.text.locales import _
from bot.text.moderation import cost_of_power
from bot.text.phrases import countdown, day_count, duration, first_few, lines, listed, small
from bot.text.render_options import RenderOptions
from bot.text.tournaments import entrant_name, stage_name, table_name, tournament_name, what_is_next
from bot.tournaments.states import Progress, Status
from bot.tournaments.timing import DAY
from bot.tournaments.views import EntrantView, FixtureView, Next, TournamentView
from cogs.core import shared_ids
from cogs.core.components import (
    Colour,
    Component,
    Option,
    Screen,
    Style,
    button,
    member_select,
    note,
    panel,
    row,
    text,
)
from cogs.core.confirmation import confirmation_screen
from cogs.core.paging import menus
from cogs.tournament import ids
from cogs.tournament.live_screens import takes_entries
from cogs.tournament.plan_screen import weekly_switch

_EXTENSION_SECONDS = 300
_MOST_NAMED = 10


def controls_screen(view: TournamentView, warnings: Sequence[str], render: RenderOptions) -> Screen:
    put_out = [entrant_name(e, render) for e in view.standings if e.status is Status.DISQUALIFIED]
    names = first_few(put_out, _MOST_NAMED)
    running = view.progress is Progress.RUNNING
    told = lines(
        f"### {tournament_name(view.plan, render)}",
        f"**{stage_name(view)}**" if running else "",
        what_is_next(view),
        small(_("Disqualified: {names}").format(names=names) if put_out else ""),
        *(f"⚠️ {warning}" for warning in warnings),
    )
    if view.progress is Progress.CANCELLED:
        return panel(Colour.QUIET, text(told))
    return panel(
        Colour.TURN,
        text(told),
        row(*_clock_buttons(view)),
        member_select(ids.pick_entrant(view.id), _("Disqualify or reinstate")),
        weekly_switch(view) if running and view.plan.starts_at else None,
        row(
            button(_("Back"), ids.tournament_plan(view.id)) if view.progress is Progress.SIGN_UP else None,
            button(_("Replay a table"), ids.ask_to_replay(view.id)) if running else None,
            None if view.over else button(_("Call it off"), ids.ask_to_cancel(view.id), Style.RED),
        ),
    )


def begin_screen(view: TournamentView) -> Screen:
    return confirmation_screen(
        _("**Begin now?** It is set to start {when}.").format(when=countdown(view.next_at or 0)),
        small(_("The sign-up closes, and whoever is not here to play scores nothing.")),
        label=_("Begin now"),
        confirm_id=ids.begin_now(view.id),
        back_id=ids.tournament_plan(view.id),
    )


def disqualify_screen(
    view: TournamentView, entrant: EntrantView, user_id: int, render: RenderOptions
) -> Screen:
    name = entrant_name(entrant, render)
    if entrant.status is not Status.DISQUALIFIED:
        told = _("Disqualify **{name}**? They lose their seat and any prize. You can reinstate them.")
        act = ids.disqualify(view.id, entrant.person_id, 1)
        return _question(view, told.format(name=name), _cost(view, user_id), _("Disqualify"), act)
    told = lines(
        _("Reinstate **{name}**? They get back their points, and any prize that those won.").format(
            name=name
        ),
        small("" if view.over else _("They get nothing for a match that was finished without them.")),
        small(
            _("The knockout has gone on, so they stay out of it.")
            if entrant.knocked_out and not view.over
            else ""
        ),
    )
    return note(
        told, button(_("Reinstate"), ids.disqualify(view.id, entrant.person_id, 0), Style.BLUE), _back(view)
    )


def replay_menu_screen(view: TournamentView, render: RenderOptions) -> Screen:
    options = [
        Option(
            table_name(table),
            f"{view.stage} {table.number} {table.replays}",
            listed(render.label(seat.entrant.name) for seat in table.seats),
        )
        for table in view.tables
    ]
    return panel(
        Colour.TURN,
        text(_("Which table of this stage should play again?")),
        *menus(partial(ids.pick_replay, view.id), _("Table"), options),
        row(_back(view)),
    )


def replay_screen(view: TournamentView, table: FixtureView, user_id: int, render: RenderOptions) -> Screen:
    told = _("Replay **{table}**? Its result is struck out, and counts on no board.")
    names = listed(entrant_name(seat.entrant, render) for seat in table.seats)
    act = ids.replay_table(view.id, view.stage, table.number, table.replays)
    loss = lines(small(names), _cost(view, user_id))
    return _question(view, told.format(table=table_name(table)), loss, _("Deal again"), act)


def end_stage_screen(view: TournamentView, user_id: int) -> Screen:
    told = _("End this stage now? Computers finish the rounds in play, and the results count.")
    loss = lines(small(_("Anyone who has not come to their table yet scores nothing.")), _cost(view, user_id))
    return _question(view, told, loss, _("End the stage"), ids.end_stage(view.id, view.stage))


def cancel_screen(view: TournamentView, render: RenderOptions) -> Screen:
    told = _("Call off **{name}**? Its tables close, and nobody wins.").format(
        name=tournament_name(view.plan, render)
    )
    loss = small(_("It will not repeat.") if view.plan.weekly else "")
    return _question(view, told, loss, _("Call it off"), ids.cancel_tournament(view.id))


def _question(view: TournamentView, told: str, loss: str, label: str, confirm_id: str) -> Screen:
    return confirmation_screen(
        told, loss, label=label, confirm_id=confirm_id, back_id=shared_ids.organise(view.id)
    )


def _cost(view: TournamentView, user_id: int) -> str:
    """An organiser who has entered, or still could, is told what a power costs them."""
    if view.of_user(user_id):
        return cost_of_power(tournament=True)
    return small(_("After this, you could not enter it and win.")) if takes_entries(view) else ""


def _clock_buttons(view: TournamentView) -> Iterator[Component]:
    if view.paused:
        yield button(_("Resume"), ids.pause_tournament(view.id, 0), Style.BLUE)
    elif view.progress is Progress.RUNNING:
        yield button(_("Pause"), ids.pause_tournament(view.id, 1))
    if view.next in (Next.START, Next.STAGE_ENDS, Next.NEXT_STAGE):
        by_days = view.plan.is_league and view.next is Next.STAGE_ENDS
        seconds, time = (DAY, day_count(1)) if by_days else (_EXTENSION_SECONDS, duration(_EXTENSION_SECONDS))
        yield button(_("Add {time}").format(time=time), ids.extend_tournament(view.id, seconds))
    if view.next is Next.STAGE_ENDS:
        yield button(_("End the stage"), ids.ask_to_end_stage(view.id))
    if view.next is Next.NEXT_STAGE:
        yield button(_("Skip the break"), ids.skip_break(view.id))


def _back(view: TournamentView) -> Component:
    return button(_("Back"), shared_ids.organise(view.id))
