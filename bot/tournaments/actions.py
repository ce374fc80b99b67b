"""This module holds the changes that entrants, organisers and tables make to a tournament."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from bot.refusals import Reason
from bot.tables.store import Place
from bot.tournaments import entries, readiness, schedule, stage_draws
from bot.tournaments.bracket import Outcome, Status
from bot.tournaments.tournament import Sitting, Tournament

MOST_LOSSES = 3
"""A table that loses its thread this many times is finished by computers."""


def sign_up(tournament: Tournament, person_id: int, rating: int) -> Tournament:
    return replace(tournament, bracket=entries.sign_up(tournament.bracket, person_id, rating))


def withdraw(tournament: Tournament, person_id: int) -> Tournament:
    return replace(tournament, bracket=entries.withdraw(tournament.bracket, person_id))


def with_status(tournament: Tournament, number: int, status: Status) -> list[int]:
    """Return the people at one of the stage's tables who have this status."""
    people = tournament.fixtures[number].people
    return [person for person in people if tournament.bracket.entrant(person).status is status]


def may_deal(tournament: Tournament, number: int, now: float) -> bool:
    sitting = tournament.sittings[number]
    if sitting.called or not tournament.plan.waits_for_ready:
        return True
    return readiness.ready_now(sitting, now).issuperset(with_status(tournament, number, Status.IN))


def called(tournament: Tournament, number: int, now: float) -> Tournament:
    """Record that a table's players have been called, and extend the stage if their match needs it."""
    return schedule.with_time_for_a_match(tournament.with_sitting(number, called=True), now)


def borrow_place(tournament: Tournament, number: int, trouble: Reason, taken: Collection[int]) -> Tournament:
    """Place a table that could get no thread in one that is no longer used, or else in the channel."""
    plan, pairs = tournament.plan, list(zip(tournament.sittings, tournament.fixtures, strict=True))
    in_use = {*taken, *(s.place.channel_id for s, fixture in pairs if s.place and not fixture.outcomes)}
    finished = (s.place for s, fixture in pairs if s.place and fixture.outcomes)
    # The channel is not used if Discord is only unreachable for now.
    channel = [] if trouble is Reason.DISCORD_UNREACHABLE else [Place(plan.guild_id, plan.channel_id)]
    free = (p for p in (*tournament.spare_places, *finished, *channel) if p.channel_id not in in_use)
    return tournament.with_sitting(number, place=next(free, None), trouble=trouble)


def without_place(tournament: Tournament, number: int) -> Tournament:
    """Take away a table's thread, which is gone or taken, and keep any other table from borrowing it."""
    place = tournament.sittings[number].place
    sittings = (
        replace(sitting, place=None, invited=False, called=False) if sitting.place == place else sitting
        for sitting in tournament.sittings
    )
    spare = tuple(other for other in tournament.spare_places if other != place)
    return replace(tournament, sittings=tuple(sittings), spare_places=spare)


def record(tournament: Tournament, number: int, outcomes: Sequence[Outcome], now: float) -> Tournament:
    replays = tournament.fixtures[number].replays
    bracket = stage_draws.record(tournament.bracket, tournament.stage, number, replays, outcomes)
    return schedule.after_result(replace(tournament, bracket=bracket), now)


def record_unplayed(tournament: Tournament, number: int, now: float) -> Tournament:
    """Record a table's match as not played, with its players in order of seed.

    Nobody counts as absent, unless the table was waiting for them to be ready.
    """
    sitting, willing = tournament.sittings[number], set(with_status(tournament, number, Status.IN))
    if sitting.invited and not sitting.called and not sitting.losses:
        willing &= readiness.willing(sitting)
    tried = {*sitting.ready, *sitting.lapsed}
    outcomes = [
        Outcome(person, None, person not in willing, person in tried)
        for person in tournament.fixtures[number].people
    ]
    return record(tournament, number, outcomes, now)


def replay(tournament: Tournament, number: int, now: float) -> Tournament:
    tournament = replace(tournament, bracket=stage_draws.replay(tournament.bracket, number))
    old = tournament.sittings[number]
    sittings = list(tournament.sittings)
    sittings[number] = Sitting(old.place, old.trouble, losses=old.losses)
    return schedule.with_time_for_a_match(replace(tournament, sittings=tuple(sittings)), now)


def thread_lost(tournament: Tournament, number: int) -> Tournament:
    """Record that a table's thread was deleted. The table carries on in another, so no result changes."""
    return without_place(
        tournament.with_sitting(number, losses=tournament.sittings[number].losses + 1), number
    )


def table_lost(tournament: Tournament, number: int, now: float) -> Tournament:
    """Handle a table that cannot be read or closed with no result, by dealing it again if there is time."""
    losses = tournament.sittings[number].losses + 1
    tournament = tournament.with_sitting(number, losses=losses)
    if losses >= MOST_LOSSES or tournament.out_of_time:
        struck_out = replace(tournament, bracket=stage_draws.replay(tournament.bracket, number))
        return record_unplayed(struck_out, number, now)
    return replay(tournament, number, now)
