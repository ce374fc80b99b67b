"""This module draws a member's private views of a tournament: their place, the standings and the tables."""

from collections.abc import Callable, Sequence
from functools import partial
from math import ceil

from bot.text.locales import _
from bot.text.phrases import countdown, dotted, lines, listed, point_count, small
from bot.text.render_options import RenderOptions
from bot.text.tournaments import (
    after_a_match,
    check_in_note,
    entrant_name,
    player_count,
    stage_name,
    tie_note,
    tournament_name,
    what_is_next,
)
from bot.tournaments.bracket import Progress, Status
from bot.tournaments.views import EntrantView, FixtureView, TableState, TournamentView
from cogs.core import shared_ids
from cogs.core.components import (
    Colour,
    Component,
    Screen,
    Style,
    beside,
    button,
    link_button,
    note,
    panel,
    row,
    text,
)
from cogs.tournaments import ids
from cogs.tournaments.live_screens import (
    heading,
    result_lines,
    standings_button,
    table_address,
    table_line,
    takes_entries,
)
from cogs.tournaments.standing_lines import standing_lines


def entrant_screen(
    view: TournamentView, user_id: int, channel_id: int, left_table: bool, render: RenderOptions
) -> Screen:
    entrant, table = view.of_user(user_id), view.table_of(user_id)
    is_in = entrant is not None and entrant.status is Status.IN and not entrant.knocked_out and not view.over
    title = lines(f"### {tournament_name(view.plan, render)}", small(stage_name(view) if view.stage else ""))
    return panel(
        Colour.FELT if is_in else Colour.QUIET,
        text(lines(title, _place(view, entrant))),
        text(_table(view, table, render) if table and not view.over else ""),
        text(
            _("You left your table, so a computer plays for you.")
            if left_table and is_in
            else _what_happens_next(view, entrant, table)
        ),
        row(
            _next_step_button(view, user_id, channel_id, left_table),
            standings_button(view) if view.stage else None,
            button(_("Withdraw"), ids.withdraw(view.id)) if is_in else None,
        ),
    )


def withdraw_screen(view: TournamentView) -> Screen:
    if takes_entries(view):
        wording = _(
            "Withdraw? A match that you leave scores nothing. You keep your points, and can come back."
        )
    else:
        wording = _("Withdraw? A match that you leave scores nothing, and you will not be seated again.")
    return note(
        wording,
        button(_("Withdraw"), ids.confirm_withdraw(view.id), Style.RED),
        button(_("Back"), shared_ids.my_table(view.id)),
    )


def open_tournaments_screen(views: Sequence[TournamentView], may_add: bool, render: RenderOptions) -> Screen:
    entries = (
        beside(
            lines(
                f"**{tournament_name(view.plan, render)}**",
                small(dotted(f"<#{view.plan.channel_id}>", stage_name(view) if view.stage else "")),
                small(what_is_next(view)),
            ),
            button(_("Organise"), ids.tournament_plan(view.id))
            if may_add
            else button(_("Open"), shared_ids.my_table(view.id)),
        )
        for view in views
    )
    add = button(_("New tournament"), ids.new_tournament(), Style.BLUE) if may_add else None
    return panel(Colour.GOLD, text(f"### {_('Tournaments')}"), *entries, row(add))


def _place(view: TournamentView, entrant: EntrantView | None) -> str:
    if entrant and entrant.conceded:
        return _("You made a ruling in this tournament, so you cannot win it.")
    if entrant is None or entrant.status is Status.DISQUALIFIED or not entrant.points:
        return ""
    wording = _("Your place: **{place}** of {count}")
    return dotted(
        wording.format(place=view.standings.index(entrant) + 1, count=len(view.standings)),
        point_count(entrant.points),
    )


def _table(view: TournamentView, table: FixtureView, render: RenderOptions) -> str:
    if table.state is TableState.FINISHED:
        return lines(table_line(view, table, render), *result_lines(table, render))
    seats = (
        dotted(
            entrant_name(seat.entrant, render),
            _("ready until <t:{time}:t>").format(time=seat.ready_until)
            if seat.ready_until and table.state is TableState.AWAITING_READY
            else "",
        )
        for seat in table.seats
    )
    wording = seats if table.state is TableState.AWAITING_READY else [listed(seats)]
    return lines(table_line(view, table, render), *map(small, wording))


def _what_happens_next(view: TournamentView, entrant: EntrantView | None, table: FixtureView | None) -> str:
    if view.over:
        return what_is_next(view)
    if entrant is None:
        missed = (
            _("Whoever did not check in was taken off the list.") if view.stage and view.check_ins else ""
        )
        return lines(_("You are not signed up."), small(missed), small(what_is_next(view)))
    if entrant.status is Status.DISQUALIFIED:
        return _("You were disqualified from that tournament.")
    if entrant.knocked_out:
        return _("You are knocked out. Thank you for playing!")
    if entrant.status is Status.DROPPED:
        return _("You withdrew or missed a match, so you are not being seated.")
    if view.progress is Progress.SIGN_UP:
        if entrant.attendance.checked_in:
            told = _("✅ You are checked in. I will mention you at your table.")
        elif view.checking_in:
            told = _("Check in to keep your seat.")
        elif view.check_in_at:
            told = lines(_("✅ You are in."), check_in_note(view))
        else:
            told = _("✅ You are in. I will mention you at your table.")
        return lines(told, small(what_is_next(view)))
    if table is None:
        return lines(_("✅ You are in from the next stage."), small(after_a_match(view)))
    if table.state is TableState.FINISHED:
        return after_a_match(view)
    if table.state is TableState.AWAITING_READY and view.next_at:
        return _("It is dealt when all are ready at once. It closes {when}.").format(
            when=countdown(view.next_at)
        )
    return small(what_is_next(view))


def _next_step_button(
    view: TournamentView, user_id: int, channel_id: int, left_table: bool
) -> Component | None:
    entrant, table = view.of_user(user_id), view.table_of(user_id)
    to_play = table if table and table.state is not TableState.FINISHED and not view.over else None
    if entrant is None or entrant.status is Status.DROPPED or (left_table and entrant.status is Status.IN):
        label = _("Come back") if entrant else _("Sign up")
        return button(label, ids.sign_up(view.id), Style.BLUE) if takes_entries(view) or to_play else None
    if view.checking_in and entrant.status is Status.IN and not entrant.attendance.checked_in:
        return button(_("Check in"), ids.check_in(view.id), Style.BLUE)
    if to_play is None or entrant.status is Status.DISQUALIFIED:
        return None
    if to_play.state is TableState.AWAITING_READY:
        if any(seat.ready_until for seat in to_play.seats if seat.entrant == entrant):
            return button(_("Not ready"), ids.tournament_ready(view.id, 0))
        return button(_("Ready"), ids.tournament_ready(view.id, 1), Style.BLUE)
    if to_play.channel_id == channel_id:
        return button(_("My hand"), ids.tournament_hand(view.id), Style.BLUE)
    return link_button(_("Go to my table"), table_address(view, to_play)) if to_play.channel_id else None


_ENTRANTS_A_PAGE, _TABLES_A_PAGE = 25, 8


def standings_screen(view: TournamentView, page: int, reader: int, render: RenderOptions) -> Screen:
    count = ceil(len(view.standings) / _ENTRANTS_A_PAGE) or 1
    page %= count
    first = page * _ENTRANTS_A_PAGE
    shown, own = view.standings[first : first + _ENTRANTS_A_PAGE], view.of_user(reader)
    wording = standing_lines(view, shown, render, reader)
    if own and own not in shown:
        wording += ["…", *standing_lines(view, [own], render, reader)]
    return panel(
        Colour.FELT,
        text(heading(view, render, player_count(len(view.standings)))),
        text(lines(*wording, small(tie_note(shown)))),
        row(
            *_page_buttons(partial(ids.standings, view.id), page, count),
            button(_("Tables"), ids.tournament_tables(view.id, 0)) if view.tables else None,
            button(_("Rules"), shared_ids.tournament_rules(view.id, 0)),
        ),
    )


def tables_screen(view: TournamentView, page: int, render: RenderOptions) -> Screen:
    count = ceil(len(view.tables) / _TABLES_A_PAGE) or 1
    page %= count
    wording = (
        lines(
            table_line(view, table, render),
            small(listed(entrant_name(s.entrant, render) for s in table.seats)),
        )
        for table in view.tables[page * _TABLES_A_PAGE :][:_TABLES_A_PAGE]
    )
    return panel(
        Colour.FELT,
        text(heading(view, render, stage_name(view))),
        text(lines(*wording)),
        row(*_page_buttons(partial(ids.tournament_tables, view.id), page, count), standings_button(view)),
    )


def _page_buttons(turn_to: Callable[[int], str], page: int, count: int) -> list[Component]:
    """Build previous and next buttons that wrap round. Page numbers may overflow, to keep ids distinct."""
    return [button("◀", turn_to(page - 1)), button("▶", turn_to(page + 1))] if count > 1 else []
