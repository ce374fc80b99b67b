"""This module moves a tournament through time: its start, stages, breaks, pauses, end and weekly repeat."""

from dataclasses import replace
from datetime import datetime, timedelta
from itertools import count

from bot.durations import DAY
from bot.refusals import Reason, Refusal
from bot.servers.calendar import zone_named
from bot.servers.settings import ServerSettings
from bot.tournaments import attendance, stage_draws, timing
from bot.tournaments.bracket import FEWEST_ENTRANTS, Bracket, Cancellation, Progress, Status
from bot.tournaments.entries import require_open
from bot.tournaments.tournament import CheckIn, Plan, Sitting, Tournament


def allows_tournament(settings: ServerSettings, channel_id: int) -> bool:
    return settings.threads != "never" and (not settings.channels or channel_id in settings.channels)


def following(plan: Plan, settings: ServerSettings) -> Plan:
    """Update a plan to a server's current settings.

    If its rule set has been deleted, it keeps those rules.
    """
    plan = replace(
        plan,
        language=settings.speaks or plan.language,
        ping_role_id=(plan.ping_role_id and settings.ping_role) or None,
        allowed=allows_tournament(settings, plan.channel_id),
    )
    if plan.rule_set_id is None:
        return plan
    if rules := settings.localised(plan.language).find(plan.rule_set_id):
        return replace(plan, preset=rules.preset, rules_name=rules.name, options=rules.options)
    return replace(plan, rules_name="", rule_set_id=None)


MOST_WEEKS_CALLED_OFF = 3
"""A weekly tournament that fails to take place this often in a row is not posted again."""
_LATE_SECONDS = 60
"""If a table opens at most this late, its stage is not extended."""
_OUTAGE_GRACE_SECONDS = 5 * 60
_LAPSES = (Cancellation.TOO_FEW, Cancellation.TOO_FEW_CHECKED_IN, Cancellation.MISSED)
"""A weekly tournament that is called off for one of these reasons is still posted for the next week."""


def opened(plan: Plan, now: float) -> Tournament:
    """Return a new tournament that is taking sign-ups. It has no id until it is saved."""
    due_at = now + timing.SIGN_UP_SECONDS if plan.starts_at is None else plan.starts_at
    check_in = CheckIn(wanted=due_at - now > timing.WELL_AHEAD_SECONDS)
    return Tournament(0, plan, Bracket(plan.format, plan.largest_table), due_at, check_in=check_in)


def replan(tournament: Tournament, plan: Plan) -> Tournament:
    """Change a tournament's plan, keeping its start time and any postponement."""
    require_open(tournament.bracket)
    if tournament.bracket.progress is Progress.SIGN_UP:
        bracket = replace(tournament.bracket, format=plan.format, largest_table=plan.largest_table)
        return replace(tournament, plan=plan, bracket=bracket)
    fixed = ("format", "options", "starts_at", "when_ready", "stage_days")
    if any(getattr(plan, name) != getattr(tournament.plan, name) for name in fixed):
        raise Refusal(Reason.ALREADY_BEGUN)
    return replace(tournament, plan=plan)


def reschedule(tournament: Tournament, starts_at: float | None, zone: str, now: float) -> Tournament:
    """Give a tournament a new start time.

    With None it waits for Begin, and cannot repeat or be listed as an event.
    """
    _require_sign_up(tournament)
    plan = replace(tournament.plan, starts_at=starts_at, zone=zone, repeats_from=None, typed_start="")
    if starts_at is None:
        plan = replace(plan, weekly=False, wants_event=False)
    return attendance.moved(tournament, replace(tournament, plan=plan, due_at=opened(plan, now).due_at), now)


def move_week(tournament: Tournament, starts_at: float, now: float) -> Tournament:
    """Move this week's start alone. The plan keeps the usual time, from which next week's follows."""
    _require_sign_up(tournament)
    return attendance.moved(tournament, replace(tournament, due_at=starts_at), now)


def skip_week(tournament: Tournament, now: float) -> Tournament:
    _require_sign_up(tournament)
    return cancel(tournament, Cancellation.SKIPPED, now)


def begin(tournament: Tournament, now: float) -> Tournament:
    """Begin with every entrant. A check-in that is cut short costs nobody their seat."""
    tournament = attendance.closed(tournament)
    return _with_stage(replace(tournament, began_at=now), stage_draws.begin(tournament.bracket), now)


def skip_break(tournament: Tournament, now: float) -> Tournament:
    _require_running(tournament)
    if tournament.in_stage:
        raise Refusal(Reason.STAGE_UNDER_WAY)
    return _with_stage(replace(tournament, paused_at=None), stage_draws.draw_next(tournament.bracket), now)


def end_stage(tournament: Tournament, now: float) -> Tournament:
    """End the current stage now, as if its time had run out."""
    _require_running(tournament)
    return (
        replace(tournament, paused_at=None, due_at=now, out_of_time=True)
        if tournament.in_stage
        else tournament
    )


def after_result(tournament: Tournament, now: float) -> Tournament:
    """After a table's result, end the tournament or schedule the next stage if this one is complete.

    A league's next stage keeps its day, however early this one ends.
    """
    if tournament.bracket.over:
        return _ended(tournament, now)
    if tournament.in_stage:
        return tournament
    after_break = _clock(tournament, now) + timing.BREAK_SECONDS
    due_at = max(after_break, tournament.due_at) if tournament.plan.is_league else after_break
    return replace(tournament, due_at=due_at, out_of_time=False)


def with_time_for_a_match(tournament: Tournament, now: float) -> Tournament:
    is_final = tournament.bracket.stages[-1].is_final
    needed = _clock(tournament, now) + timing.match_seconds(tournament.plan, is_final)
    due_at = needed if needed > tournament.due_at + _LATE_SECONDS else tournament.due_at
    return replace(tournament, due_at=due_at, out_of_time=False)


def pause(tournament: Tournament, now: float) -> Tournament:
    _require_running(tournament)
    return replace(tournament, paused_at=_clock(tournament, now))


def resume(tournament: Tournament, now: float) -> Tournament:
    _require_running(tournament)
    return replace(tournament, paused_at=None, due_at=tournament.due_at + now - _clock(tournament, now))


def extend(tournament: Tournament, seconds: float, now: float) -> Tournament:
    """Postpone the tournament's next deadline. A weekly start keeps its usual time next week."""
    require_open(tournament.bracket)
    later = replace(tournament, due_at=tournament.due_at + seconds, out_of_time=False)
    return attendance.moved(tournament, later, now)


def cancel(tournament: Tournament, why: Cancellation, now: float) -> Tournament:
    tournament = attendance.closed(tournament)
    return _ended(replace(tournament, bracket=stage_draws.cancel(tournament.bracket), cancellation=why), now)


def alarm(tournament: Tournament) -> float | None:
    """Return when `time_up` should next be called, or None if the tournament has no deadline."""
    if tournament.paused_at is not None:
        return tournament.paused_at + timing.PAUSE_SECONDS
    return None if tournament.bracket.over or tournament.out_of_time else tournament.due_at


def time_up(tournament: Tournament, now: float, shut_out: bool) -> Tournament:
    """Take the step that is due at a tournament's deadline, such as starting it or ending a stage.

    `shut_out` says that one of its tables is paused because the bot may not post there.
    """
    if tournament.paused:
        return cancel(tournament, Cancellation.NEGLECTED, now)
    if tournament.bracket.progress is Progress.SIGN_UP:
        if now - tournament.due_at > _LATE_SECONDS:  # The machine has been asleep.
            tournament = after_outage(tournament, now)
        if why := _why_not_start(tournament, now):
            return cancel(tournament, why, now)
        return begin(attendance.closed(tournament, without=attendance.missing(tournament)), now)
    if not tournament.in_stage:
        return skip_break(tournament, now)
    if now - tournament.due_at > _OUTAGE_GRACE_SECONDS:  # The machine has been asleep.
        return after_outage(tournament, now)
    if shut_out or not any(sitting.place for sitting in tournament.sittings):
        # With nowhere to play, going on would crown someone who had played nothing.
        return replace(tournament, paused_at=now, due_at=now + _cap(tournament))
    return replace(tournament, out_of_time=True)


def after_outage(tournament: Tournament, now: float) -> Tournament:
    """Give a stage or a check-in a little more time, if the bot was offline as its time ran out.

    If the start itself has passed, everyone is seated, since nobody can tell who tried to check in.
    """
    if attendance.missing(tournament) and tournament.due_at - now < timing.LEAST_CHECK_IN_SECONDS:
        if tournament.due_at <= now:
            return attendance.excused(tournament)
        return replace(tournament, due_at=now + timing.LEAST_CHECK_IN_SECONDS)
    if tournament.in_stage and not tournament.paused and tournament.due_at < now:
        return replace(tournament, due_at=now + _OUTAGE_GRACE_SECONDS)
    return tournament


def next_week(ended: Tournament, settings: ServerSettings, now: float) -> Tournament | None:
    """Return next week's sign-up for a weekly tournament that has ended, or None if it does not repeat.

    It has the same local time, and follows the current settings.
    """
    plan = following(ended.plan, settings)
    missed = ended.weeks_called_off + (ended.cancellation in _LAPSES) if ended.cancellation else 0
    start = plan.starts_at or ended.began_at
    goes_on = plan.allowed and ended.cancellation in (None, Cancellation.SKIPPED, *_LAPSES)
    if not (plan.weekly and start and goes_on and missed < MOST_WEEKS_CALLED_OFF):
        return None
    first = datetime.fromtimestamp(plan.repeats_from or start, zone_named(plan.zone or settings.time_zone))
    starts = ((first + timedelta(weeks=weeks)).timestamp() for weeks in count(1))
    starts_at = next(at for at in starts if at > max(now, start + DAY))
    plan = replace(plan, starts_at=starts_at, repeats_from=first.timestamp())
    return replace(opened(plan, now), weeks_called_off=missed)


def clashes(one: Tournament, other: Tournament, person_id: int, now: float) -> bool:
    """Return whether entering `one` would need a person at two tables at once, because they are in `other`.

    A league never clashes.
    """
    entrant = other.bracket.find(person_id)
    if one.plan.is_league or other.plan.is_league or not entrant or entrant.status is not Status.IN:
        return False
    if stage_draws.is_knocked_out(other.bracket, person_id):
        return False
    (start, end), (other_start, other_end) = _hours(one, now), _hours(other, now)
    return start < other_end and other_start < end


def _hours(tournament: Tournament, now: float) -> tuple[float, float]:
    """Return when a tournament is expected to start and end.

    One that waits for Begin is taken to start now.
    """
    scheduled = tournament.began_at is None and tournament.plan.starts_at is not None
    start = tournament.due_at if scheduled else tournament.began_at or now
    length = timing.expected_seconds(tournament.plan, len(tournament.bracket.entrants))
    return start, max(start + length, now + timing.BREAK_SECONDS)


def _why_not_start(tournament: Tournament, now: float) -> Cancellation | None:
    if tournament.plan.starts_at is None:
        return Cancellation.NEGLECTED
    if not tournament.plan.allowed:
        return Cancellation.NOT_ALLOWED
    entered = sum(entrant.status is Status.IN for entrant in tournament.bracket.entrants)
    if entered < FEWEST_ENTRANTS:
        return Cancellation.TOO_FEW
    late = now - tournament.due_at > timing.LATEST_START_SECONDS
    if late and not tournament.plan.is_league:
        return Cancellation.MISSED
    too_few = entered - len(attendance.missing(tournament)) < FEWEST_ENTRANTS
    return Cancellation.TOO_FEW_CHECKED_IN if too_few else None


def _with_stage(tournament: Tournament, bracket: Bracket, now: float) -> Tournament:
    tournament = replace(tournament, bracket=bracket)
    if bracket.over:
        return _ended(tournament, now)
    threads = (sitting.place for sitting in tournament.sittings if sitting.place and not sitting.trouble)
    return replace(
        tournament,
        due_at=now + _cap(tournament),
        sittings=(Sitting(),) * len(tournament.fixtures),
        spare_places=tuple(dict.fromkeys((*threads, *tournament.spare_places))),
    )


def _ended(tournament: Tournament, now: float) -> Tournament:
    return replace(tournament, ended_at=now, paused_at=None, out_of_time=False, spare_places=())


def _cap(tournament: Tournament) -> int:
    return timing.cap_seconds(tournament.plan, tournament.bracket.stages[-1].is_final)


def _clock(tournament: Tournament, now: float) -> float:
    """Return the time on the tournament's clock, which stands still during a pause."""
    return now if tournament.paused_at is None else tournament.paused_at


def _require_sign_up(tournament: Tournament) -> None:
    require_open(tournament.bracket)
    if tournament.bracket.progress is not Progress.SIGN_UP:
        raise Refusal(Reason.ALREADY_BEGUN)


def _require_running(tournament: Tournament) -> None:
    require_open(tournament.bracket)
    if tournament.bracket.progress is Progress.SIGN_UP:
        raise Refusal(Reason.NOT_BEGUN)
