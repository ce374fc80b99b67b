"""This module tracks who is coming to a tournament: who has checked in, and who has yet to hear of a move.

It decides when entrants are to be told something, and `cogs.tournaments.reminders` tells them.
"""

from collections.abc import Callable, Collection
from dataclasses import replace

from bot.durations import DAY
from bot.tournaments import timing
from bot.tournaments.bracket import Attendance, Entrant, Progress, Status
from bot.tournaments.tournament import Tournament

MOST_CHECK_INS = 3
"""After this many, a start that is moved again has no check-in, so that reminders cannot pester."""
_AT_BEGIN = 0.0
"""This stands for the start of a tournament that waits for Begin."""
_SETTLING_SECONDS = 60
"""A move is told once the start has stood this long, so that a slip and its correction are one move."""
_SECONDS_BETWEEN_MOVES = (0, 15 * 60, 3 * 60 * 60, DAY)
"""Each notice of a move waits this long after the one before. The last wait is repeated."""
_STILL_HERE_SECONDS = 30 * 60
"""Someone who signed up is taken to be at hand for this long."""


def has_check_in(tournament: Tournament) -> bool:
    """Return whether a tournament's check-in is open or is still to come. A league has none."""
    plan, check_in = tournament.plan, tournament.check_in
    timed = tournament.bracket.progress is Progress.SIGN_UP and plan.starts_at is not None
    return timed and check_in.wanted and not plan.is_league


def is_checking_in(tournament: Tournament) -> bool:
    return has_check_in(tournament) and tournament.check_in.is_open


def arrived(tournament: Tournament, person_id: int, now: float) -> Tournament:
    """Record that an entrant has signed up or checked in, and so has seen when the tournament starts."""
    if tournament.bracket.progress is not Progress.SIGN_UP:
        return tournament
    here = Attendance(seen_at=now, checked_in=is_checking_in(tournament))
    return _with_each(tournament, lambda e: here if e.person_id == person_id else e.attendance)


def asked(tournament: Tournament, number: int, people: Collection[int], now: float) -> Tournament:
    """Record that a check-in's reminder has reached these people, if that leaves them time to answer."""
    in_time = tournament.due_at - now >= timing.LEAST_CHECK_IN_SECONDS
    if not (is_checking_in(tournament) and number == tournament.check_in.number and in_time):
        return tournament
    return _with_each(
        tournament, lambda e: replace(e.attendance, asked=True) if e.person_id in people else e.attendance
    )


def missing(tournament: Tournament) -> set[int]:
    """Return the people who were asked to check in and have not. Nobody else can lose a seat."""
    entrants = _playing(tournament) if is_checking_in(tournament) else []
    return {e.person_id for e in entrants if e.attendance.asked and not e.attendance.checked_in}


def excused(tournament: Tournament) -> Tournament:
    """Let everyone keep their seat, whether they have checked in or not."""
    return _with_each(tournament, lambda entrant: replace(entrant.attendance, asked=False))


def closed(tournament: Tournament, without: Collection[int] = ()) -> Tournament:
    """Drop what was noted of everyone's attendance, and take these people off the list of entrants."""
    staying = (e for e in tournament.bracket.entrants if e.person_id not in without)
    entrants = tuple(replace(entrant, attendance=Attendance()) for entrant in staying)
    return replace(tournament, bracket=replace(tournament.bracket, entrants=entrants))


def moved(before: Tournament, after: Tournament, now: float) -> Tournament:
    """Follow a change of the start. An open check-in stays open if the new start is still near."""
    old, new = _start(before), _start(after)
    if before.bracket.progress is not Progress.SIGN_UP or old == new:
        return after
    is_far = new - now > timing.WELL_AHEAD_SECONDS
    check_in = before.check_in
    if is_far or new == _AT_BEGIN:
        check_in = replace(check_in, is_open=False, wanted=is_far and check_in.number < MOST_CHECK_INS)
    elif (new < old or old == _AT_BEGIN) and not check_in.is_open:
        check_in = replace(check_in, wanted=False)

    def follow(entrant: Entrant) -> Attendance:
        was = entrant.attendance
        expects = old if was.expects is None else was.expects
        return replace(
            was,
            expects=None if expects == new else expects,
            checked_in=was.checked_in and check_in.is_open,
            # Whoever was asked was given until the old start.
            asked=was.asked and check_in.is_open and new > old,
        )

    return _with_each(replace(after, check_in=check_in, moves=replace(after.moves, made_at=now)), follow)


def caught_out(tournament: Tournament, start: float, now: float) -> list[int]:
    """Return the people who are not at hand, and whom this start would give less than a day's notice."""
    if tournament.plan.is_league or start - now >= DAY:
        return []

    def is_caught_out(attendance: Attendance) -> bool:
        if attendance.checked_in or now - (attendance.seen_at or 0) < _STILL_HERE_SECONDS:
            return False
        expects = _start(tournament) if attendance.expects is None else attendance.expects
        # Taking the start away is no way round this.
        return tournament.moves.told > 0 if expects == _AT_BEGIN else start < expects

    return [entrant.person_id for entrant in _playing(tournament) if is_caught_out(entrant.attendance)]


def alarm(tournament: Tournament) -> float | None:
    """Return when `time_up` should next be called, or None if nothing is to be told."""
    return min(filter(None, (check_in_opens_at(tournament), _move_is_told_at(tournament))), default=None)


def time_up(tournament: Tournament, now: float) -> Tournament:
    """Open the check-in, or make a move known, if it is time to."""
    opens_at, told_at = check_in_opens_at(tournament), _move_is_told_at(tournament)
    if opens_at and opens_at <= now:
        check_in = replace(tournament.check_in, is_open=True, number=tournament.check_in.number + 1)
        # The reminder names the start, so it stands in for a move that is yet to be told.
        return _with_each(
            replace(tournament, check_in=check_in), lambda e: Attendance(seen_at=e.attendance.seen_at)
        )
    if told_at and told_at <= now:
        moves = replace(tournament.moves, told=tournament.moves.told + 1, told_at=now)

        def tell(entrant: Entrant) -> Attendance:
            was = entrant.attendance
            return replace(was, expects=None, hears_of_move=was.expects is not None)

        return _with_each(replace(tournament, moves=moves), tell)
    return tournament


def check_in_opens_at(tournament: Tournament) -> float | None:
    is_to_come = has_check_in(tournament) and not tournament.check_in.is_open
    return tournament.due_at - timing.CHECK_IN_SECONDS if is_to_come else None


def _move_is_told_at(tournament: Tournament) -> float | None:
    if all(entrant.attendance.expects is None for entrant in _playing(tournament)):
        return None
    moves = tournament.moves
    wait = _SECONDS_BETWEEN_MOVES[min(moves.told, len(_SECONDS_BETWEEN_MOVES) - 1)]
    return max(moves.made_at + _SETTLING_SECONDS, moves.told_at + wait)


def _start(tournament: Tournament) -> float:
    return _AT_BEGIN if tournament.plan.starts_at is None else tournament.due_at


def _playing(tournament: Tournament) -> list[Entrant]:
    return [entrant for entrant in tournament.bracket.entrants if entrant.status is Status.IN]


def _with_each(tournament: Tournament, change: Callable[[Entrant], Attendance]) -> Tournament:
    entrants = tuple(replace(e, attendance=change(e)) for e in tournament.bracket.entrants)
    return replace(tournament, bracket=replace(tournament.bracket, entrants=entrants))
