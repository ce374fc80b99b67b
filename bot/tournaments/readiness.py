"""This module tracks who is ready at a league table that starts when all are, and who counts as absent."""

from dataclasses import replace

from bot.refusals import Reason, Refusal
from bot.tournaments import entries, timing
from bot.tournaments.tournament import Sitting, Tournament

_MOST_KEPT = 50
"""At most this many of each person's earlier times of being ready are kept."""


def set_ready(tournament: Tournament, person_id: int, ready: bool, now: float) -> Tournament:
    """Record whether a person is ready for their league match.

    Being ready brings back someone who had dropped out.
    """
    entries.require_open(tournament.bracket)
    entrant = tournament.bracket.entrant(person_id)
    number = tournament.bracket.stages[-1].fixture_of(person_id) if tournament.in_stage else None
    if number is None or tournament.fixtures[number].outcomes or not tournament.plan.waits_for_ready:
        raise Refusal(Reason.NO_MATCH_TO_PLAY)
    tournament = without_lapsed(tournament, now)
    others = {person: at for person, at in tournament.sittings[number].ready.items() if person != person_id}
    if not ready:
        return tournament.with_sitting(number, ready=others)
    tournament = replace(tournament, bracket=entries.sign_up(tournament.bracket, person_id, entrant.rating))
    return tournament.with_sitting(number, ready=others | {person_id: now})


def next_lapse(tournament: Tournament) -> float | None:
    waiting = (sitting for sitting in tournament.sittings if tournament.in_stage and not sitting.called)
    return min(
        (at + timing.READY_SECONDS for sitting in waiting for at in sitting.ready.values()), default=None
    )


def without_lapsed(tournament: Tournament, now: float) -> Tournament:
    for number, sitting in enumerate(tournament.sittings):
        old = {person: at for person, at in sitting.ready.items() if at + timing.READY_SECONDS <= now}
        if old and not sitting.called:
            ready = {person: at for person, at in sitting.ready.items() if person not in old}
            lapsed = {
                person: (*sitting.lapsed.get(person, ()), at)[-_MOST_KEPT:] for person, at in old.items()
            }
            tournament = tournament.with_sitting(number, ready=ready, lapsed={**sitting.lapsed, **lapsed})
    return tournament


def ready_now(sitting: Sitting, now: float) -> set[int]:
    return {person for person, at in sitting.ready.items() if now < at + timing.READY_SECONDS}


def willing(sitting: Sitting) -> set[int]:
    """Return the people who tried hardest to play: those in the largest groups that were ready at once.

    This keeps someone from blocking a match at no cost, by being ready only while the others are away.
    """
    times = [*sitting.ready.items(), *((person, at) for person, ats in sitting.lapsed.items() for at in ats)]
    groups = [
        {person for person, at in times if at <= moment < at + timing.READY_SECONDS} for _, moment in times
    ]
    largest = max(map(len, groups), default=0)
    return {person for group in groups if len(group) == largest for person in group}
