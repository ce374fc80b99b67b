"""This module draws a tournament's one public message: the sign-up, the stage in play, and the podium."""

from bot.refusals import Refusal
from bot.text.boards import medal
from bot.text.locales import _, ngettext
from bot.text.phrases import (
    columns,
    dotted,
    lines,
    listed,
    points_unit,
    small,
    spaced,
    with_units,
)
from bot.text.refusals import explain_refusal
from bot.text.render_options import RenderOptions
from bot.text.rules import rules_title
from bot.text.tournaments import (
    check_in_note,
    entrant_name,
    format_name,
    how_it_runs,
    how_long,
    player_count,
    stage_name,
    table_name,
    tie_note,
    tournament_name,
    what_is_next,
)
from bot.tournaments.bracket import FEWEST_ENTRANTS, Format, Progress, Status
from bot.tournaments.views import FixtureView, TableState, TournamentView
from cogs.core import shared_ids
from cogs.core.components import (
    Colour,
    Component,
    Screen,
    Style,
    button,
    channel_address,
    divider,
    panel,
    row,
    text,
    unboxed,
    with_avatar,
)
from cogs.tournaments import ids
from cogs.tournaments.standing_lines import standing_lines


def heading(view: TournamentView, render: RenderOptions, *more: str) -> str:
    plan = view.plan
    about = dotted(
        format_name(plan.format) if plan.name else "",
        rules_title(plan.preset, plan.rules_name, render),
        *more,
    )
    return lines(f"### {tournament_name(plan, render)}", small(about))


def table_link(view: TournamentView, table: FixtureView) -> str:
    """Return a short link to a table's thread. A mention would show its whole name and wrap on a phone."""
    if table.channel_id is None:
        return table_name(table)
    return f"[{table_name(table)}]({table_address(view, table)})"


def table_address(view: TournamentView, table: FixtureView) -> str:
    return channel_address(view.plan.guild_id, table.channel_id or view.plan.channel_id)


def table_line(view: TournamentView, table: FixtureView, render: RenderOptions) -> str:
    match table.state:
        case TableState.PLAYING:
            mark = "▶️"
            doing = _("round {number} of {count}").format(number=table.round_number, count=table.rounds)
        case TableState.AWAITING_READY:
            ready = sum(seat.ready_until is not None for seat in table.seats)
            mark, doing = "⏳", _("{ready} of {count} ready").format(ready=ready, count=len(table.seats))
        case TableState.FINISHED:
            best = next((s for s in table.seats if s.place is not None and not s.absent), None)
            unplayed = _("void") if table.void else _("not played")
            mark = "🏁"
            doing = _("{name} won").format(name=entrant_name(best.entrant, render)) if best else unplayed
        case TableState.OPENING:
            mark, doing = (
                "⏳",
                _("needs a thread") if table.trouble and not table.channel_id else _("opening"),
            )
    return dotted(
        # Translators: marks a table that is being played again.
        f"{render.icon(mark)} {table_link(view, table)}",
        doing,
        _("replay") if table.replays else "",
    )


def result_lines(table: FixtureView, render: RenderOptions) -> list[str]:
    scores = columns(with_units([seat.points for seat in table.seats], points_unit))
    return [
        dotted(
            spaced(score, entrant_name(seat.entrant, render)),
            _("goes on") if seat.goes_on else _("absent") if seat.absent else "",
        )
        for score, seat in zip(scores, table.seats, strict=True)
    ]


_MOST_NAMES, _MOST_TABLES, _MOST_STANDINGS = 24, 12, 8


def live_screen(view: TournamentView, render: RenderOptions) -> Screen:
    match view.progress:
        case Progress.SIGN_UP:
            return _sign_up(view, render)
        case Progress.RUNNING:
            return _running(view, render)
        case Progress.FINISHED:
            return _podium(view, render)
    wording = lines(heading(view, render), what_is_next(view))
    return panel(
        Colour.QUIET, text(wording), row(standings_button(view) if view.stage else None, rulings_button(view))
    )


def standings_button(view: TournamentView, style: Style = Style.GREY) -> Component:
    return button(_("Standings"), ids.standings(view.id, 0), style)


def rulings_button(view: TournamentView) -> Component | None:
    return button(_("Rulings"), shared_ids.rulings(0, view.id, 0)) if view.has_rulings else None


def takes_entries(view: TournamentView) -> bool:
    if view.progress is Progress.RUNNING:
        return view.plan.format is not Format.KNOCKOUT and view.stage < view.stages
    return view.progress is Progress.SIGN_UP


def _sign_up(view: TournamentView, render: RenderOptions) -> Screen:
    plan, entered = view.plan, [entrant for entrant in view.standings if entrant.status is Status.IN]
    count = ngettext("{count} signed up", "{count} signed up", len(entered)).format(count=len(entered))
    named = entered
    if view.checking_in:
        named = sorted(
            (e for e in entered if e.attendance.checked_in), key=lambda e: e.attendance.seen_at or 0
        )
        count = _("{here} of {count} checked in").format(here=len(named), count=len(entered))
    # The latest are named, so that whoever has just pressed sees their own name.
    names = listed(entrant_name(entrant, render) for entrant in named[-_MOST_NAMES:])
    rules = button(_("Rules"), shared_ids.tournament_rules(view.id, 0))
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
                ("… " if len(named) > _MOST_NAMES else "") + names,
                small(check_in_note(view)),
            )
        ),
    )
    return unboxed(
        *box.components,
        row(
            button(_("Check in"), ids.check_in(view.id), Style.BLUE) if view.checking_in else None,
            button(_("Sign up"), ids.sign_up(view.id), Style.GREY if view.checking_in else Style.BLUE),
            button(_("Withdraw"), ids.withdraw(view.id)) if entered else None,
            None if view.checking_in else rules,
        ),
        row(
            rules if view.checking_in else None,
            button(_("Begin"), ids.begin(view.id)) if len(entered) >= FEWEST_ENTRANTS else None,
            button(_("Organise"), ids.tournament_plan(view.id)),
            standings_button(view) if len(entered) > _MOST_NAMES else None,
            rulings_button(view),
        ),
    )


def _running(view: TournamentView, render: RenderOptions) -> Screen:
    scored = any(entrant.points for entrant in view.standings)
    leaders = view.standings[:_MOST_STANDINGS]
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
        text(
            lines(
                *_tables(view, render),
                *(small(f"⚠️ {explain_refusal(Refusal(trouble))}") for trouble in troubles),
            )
        ),
        divider() if scored else None,
        text(lines(*standing_lines(view, leaders, render), small(tie_note(leaders))) if scored else ""),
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
    """Return a line for each table. If there are too many, unfinished tables are preferred."""
    finished = sum(table.state is TableState.FINISHED for table in view.tables)
    chosen = sorted(view.tables, key=lambda t: t.state is TableState.FINISHED and not t.is_final)[
        :_MOST_TABLES
    ]
    wording = [table_line(view, table, render) for table in sorted(chosen, key=lambda table: table.number)]
    if len(view.tables) > _MOST_TABLES:
        rest = _("{finished} of {count} tables have finished. **Standings** lists them all.")
        wording.append(small(rest.format(finished=finished, count=len(view.tables))))
    return wording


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
        row(standings_button(view, Style.BLUE), button(_("Organise"), shared_ids.organise(view.id))),
        row(rulings_button(view)),
    )


def _why_no_champion(view: TournamentView) -> str:
    if view.final_is_void:
        return _("The final was voided, so there is no champion.")
    if any(entrant.conceded or entrant.status is Status.DISQUALIFIED for entrant in view.standings):
        return _("Nobody is left who may win, so there is no champion.")
    return _("Nobody played, so there is no champion.")


def order_note(view: TournamentView) -> str:
    """Explain the podium's order if it does not simply follow the points."""
    points = [entrant.points for entrant in view.podium]
    if view.is_final and points != sorted(set(points), reverse=True):
        return _("The final table decides the top places.")
    # Whoever just missed the podium may be level with its last step.
    return "" if view.is_final or not points else tie_note(view.standings[: len(points) + 1])
