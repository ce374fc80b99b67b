"""This module puts tournaments into words: their formats, tables, length and what happens next."""

from collections.abc import Sequence

from bot.text.escaping import one_line
from bot.text.locales import N_, _, ngettext
from bot.text.phrases import countdown, day_count, dotted, roughly, sentences
from bot.text.render_options import NAME_ROOM, RenderOptions
from bot.tournaments.bracket import Cancellation, Format, Progress, Status
from bot.tournaments.standings import FIRST_POINTS, LAST_POINTS
from bot.tournaments.timing import expected_seconds
from bot.tournaments.tournament import Plan
from bot.tournaments.views import EntrantView, FixtureView, Next, TournamentView

LONGEST_NAME = 50
USUAL_FIELD = 16

FORMATS = {
    Format.NIGHT: (
        N_("Game night"),
        N_("Short matches, then a final if there are several tables. Nobody is knocked out."),
    ),
    Format.KNOCKOUT: (N_("Knockout"), N_("The top two of each table go on, to one final. Seeded by rating.")),
    Format.LEAGUE: (N_("League"), N_("One match a stage, redrawn by standing. Most points wins.")),
}
CANCELLATIONS = {
    Cancellation.ORGANISER: N_("An organiser cancelled it."),
    Cancellation.SKIPPED: N_("An organiser skipped this week."),
    Cancellation.TOO_FEW_CHECKED_IN: N_("It was called off, because too few checked in."),
    Cancellation.TOO_FEW: N_("It was called off, because too few signed up."),
    Cancellation.NEGLECTED: N_("It was called off, because it was left waiting for too long."),
    Cancellation.MISSED: N_("It was called off, because I was offline at its start."),
    Cancellation.CHANNEL_GONE: N_("It was called off, because its channel was deleted."),
    Cancellation.NOT_ALLOWED: N_("It was called off, because this server allows no tournament here."),
}


def format_name(format_: Format) -> str:
    return _(FORMATS[format_][0])


def tournament_name(plan: Plan, render: RenderOptions) -> str:
    return render.text(plan.name, 2 * LONGEST_NAME, format_name(plan.format))


def entrant_name(entrant: EntrantView, render: RenderOptions) -> str:
    if render.plain and entrant.user_id:
        return f"<@{entrant.user_id}>"
    return render.text(entrant.name, NAME_ROOM, _("A former player"))


def table_name(table: FixtureView) -> str:
    return _("Final table") if table.is_final else _("Table {number}").format(number=table.number + 1)


def stage_name(view: TournamentView) -> str:
    return _("Stage {number} of {count}").format(number=view.stage, count=view.stages)


def thread_name(view: TournamentView, table: FixtureView, plain: bool = False) -> str:
    """Name the thread of a tournament's table. The table comes first, since a phone shows only the start."""
    stage = "" if table.is_final else _("stage {number}").format(number=view.stage)
    name = "" if plain else one_line(view.plan.name, LONGEST_NAME)
    return dotted(table_name(table), stage, name or format_name(view.plan.format))


def player_count(count: int) -> str:
    return ngettext("{count} player", "{count} players", count).format(count=count)


def how_it_runs(plan: Plan) -> str:
    about = _(FORMATS[plan.format][1])
    if not plan.is_league:
        return about
    if plan.when_ready:
        told = _("Each table has {days} to meet, and plays when all are ready.")
    else:
        told = _("Each stage lasts up to {days}, with hours for each turn.")
    return sentences(about, told.format(days=day_count(plan.stage_days)))


def how_long(plan: Plan, people: int) -> str:
    """Say roughly how long a tournament takes.

    While few have entered, also say how long a usual field takes.
    """
    present, fuller = (roughly(expected_seconds(plan, n)) for n in (people, max(people, USUAL_FIELD)))
    if present == fuller:
        return _("About {time}").format(time=present)
    return _("About {time}, or {longer} for {count} players").format(
        time=present, longer=fuller, count=USUAL_FIELD
    )


def _tie_breaks() -> str:
    return _("Ties go to tables won, then opponents' points, then who signed up first.")


def scoring() -> str:
    told = _("In the tournament, first at a table scores {first}, last {last} and a no-show 0.")
    return sentences(told.format(first=FIRST_POINTS, last=LAST_POINTS), _tie_breaks())


def tie_note(shown: Sequence[EntrantView]) -> str:
    """Say how ties are broken, if any of these entrants who may win are level on points."""
    points = [e.points for e in shown if e.points and not (e.conceded or e.status is Status.DISQUALIFIED)]
    return _tie_breaks() if len(set(points)) < len(points) else ""


def what_is_next(view: TournamentView) -> str:
    when = countdown(view.next_at or 0)
    match view.next:
        case Next.BEGIN:
            return _("Starts when an organiser presses **Begin**")
        case Next.START:
            return _("Starts <t:{time}:f> ({when})").format(time=view.next_at, when=when)
        case Next.STAGE_ENDS:
            return _("Ends {when} at the latest").format(when=when)
        case Next.RESULTS:
            return _("Time is up. Computers are finishing the tables")
        case Next.NEXT_STAGE:
            return _("Stage {number} starts {when}").format(number=view.stage + 1, when=when)
        case Next.RESUME:
            return _("Paused until an organiser presses **Resume**")
    if view.progress is Progress.FINISHED:
        return _("The tournament is over.")
    return _(CANCELLATIONS[view.cancellation or Cancellation.ORGANISER])


def check_in_note(view: TournamentView) -> str:
    if not view.check_in_at:
        return ""
    return _("Check in from <t:{time}:t> to keep your seat.").format(time=view.check_in_at)


def why_champion_changed(view: TournamentView, render: RenderOptions) -> str:
    """Say why the champion is no longer the one who was announced, or nothing if none has been."""
    if not view.posted.champions:
        return ""
    old = next((e for e in view.standings if e.person_id == view.posted.champions[-1]), None)
    if old and old.status is Status.DISQUALIFIED:
        return _("{name} was disqualified.").format(name=entrant_name(old, render))
    if old and old.conceded:
        return _("{name} made a ruling, and so cannot win.").format(name=entrant_name(old, render))
    if view.final_is_void:
        return _("The final was voided.")
    if view.podium and view.podium[0].person_id in view.posted.disqualified:
        return _("{name} was reinstated.").format(name=entrant_name(view.podium[0], render))
    return _("A ruling on a match changed the results.")


def after_a_match(view: TournamentView) -> str:
    """Tell the players whose tournament table has ended what happens next."""
    if view.next is not Next.STAGE_ENDS:
        return what_is_next(view)
    if view.stage == view.stages:
        told = _("The podium follows when the other tables finish, {when} at the latest.")
    else:
        told = _("The next stage follows when the other tables finish, {when} at the latest.")
    return told.format(when=countdown(view.next_at or 0))
