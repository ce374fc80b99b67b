"""What entrants and organisers do to a tournament, and what its tables do. Each gives the next value."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from bot.storage.matches import Place
from bot.tournaments import entries, schedule, stages, timing
from bot.tournaments.bracket import Outcome
from bot.tournaments.refusals import Objection, TournamentRefusal
from bot.tournaments.states import Status, Trouble
from bot.tournaments.tournament import Sitting, Tournament

MOST_LOSSES = 3
"""A table that closes this often without a result is scored as unplayed."""


def sign_up(tournament: Tournament, person_id: int, rating: int) -> Tournament:
    return replace(tournament, bracket=entries.sign_up(tournament.bracket, person_id, rating))


def withdraw(tournament: Tournament, person_id: int) -> Tournament:
    return replace(tournament, bracket=entries.withdraw(tournament.bracket, person_id))


def disqualify(tournament: Tournament, person_id: int) -> Tournament:
    return replace(tournament, bracket=entries.disqualify(tournament.bracket, person_id))


def reinstate(tournament: Tournament, person_id: int) -> Tournament:
    return replace(tournament, bracket=entries.reinstate(tournament.bracket, person_id))


def set_ready(tournament: Tournament, person_id: int, ready: bool, now: float) -> Tournament:
    """Saying so brings back someone who had dropped out."""
    entries.require_open(tournament.bracket)
    entrant = tournament.bracket.entrant(person_id)
    number = tournament.bracket.stages[-1].fixture_of(person_id) if tournament.in_stage else None
    if number is None or tournament.fixtures[number].outcomes or not tournament.plan.waits_for_ready:
        raise TournamentRefusal(Objection.NO_MATCH_TO_PLAY)
    others = {person: at for person, at in tournament.sittings[number].ready.items() if person != person_id}
    if not ready:
        return tournament.with_sitting(number, ready=others)
    return sign_up(tournament, person_id, entrant.rating).with_sitting(
        number, ready=others | {person_id: now}
    )


def with_status(tournament: Tournament, number: int, status: Status) -> list[int]:
    """Those at one table who have this status."""
    people = tournament.fixtures[number].people
    return [person for person in people if tournament.bracket.entrant(person).status is status]


def may_deal(tournament: Tournament, number: int, now: float) -> bool:
    sitting = tournament.sittings[number]
    if sitting.called or not tournament.plan.waits_for_ready:
        return True
    fresh = {person for person, at in sitting.ready.items() if now < at + timing.READY_SECONDS}
    return fresh.issuperset(with_status(tournament, number, Status.IN))


def called(tournament: Tournament, number: int, now: float) -> Tournament:
    """A table that was kept waiting for its thread still gets its whole time."""
    tournament = tournament.with_sitting(number, called=True)
    return tournament if tournament.plan.is_league else schedule.with_time_for_a_match(tournament, now)


def borrow_place(tournament: Tournament, number: int, trouble: Trouble, taken: Collection[int]) -> Tournament:
    """Seat a table that can have no thread in one that is finished with, or in the tournament's channel."""
    plan, pairs = tournament.plan, list(zip(tournament.sittings, tournament.fixtures, strict=True))
    in_use = {*taken, *(s.place.channel_id for s, fixture in pairs if s.place and not fixture.outcomes)}
    finished = (s.place for s, fixture in pairs if s.place and fixture.outcomes)
    # The channel is not taken over for a trouble that will pass.
    channel = [] if trouble is Trouble.UNREACHABLE else [Place(plan.guild_id, plan.channel_id)]
    free = (p for p in (*tournament.spare_places, *finished, *channel) if p.channel_id not in in_use)
    return tournament.with_sitting(number, place=next(free, None), trouble=trouble)


def without_place(tournament: Tournament, number: int) -> Tournament:
    """A table's thread is gone or taken, and is no use to any other."""
    place = tournament.sittings[number].place
    sittings = (
        replace(sitting, place=None, invited=False, called=False) if sitting.place == place else sitting
        for sitting in tournament.sittings
    )
    spare = tuple(other for other in tournament.spare_places if other != place)
    return replace(tournament, sittings=tuple(sittings), spare_places=spare)


def record(tournament: Tournament, number: int, outcomes: Sequence[Outcome], now: float) -> Tournament:
    replays = tournament.fixtures[number].replays
    bracket = stages.record(tournament.bracket, tournament.stage, number, replays, outcomes)
    return schedule.after_result(replace(tournament, bracket=bracket), now)


def record_unplayed(tournament: Tournament, number: int, now: float) -> Tournament:
    """Nobody is to blame, unless the table waited for them to be ready and they never were.

    Those who came to a table that was lost are listed first. The rest keep the order of their seeds.
    """
    sitting, willing = tournament.sittings[number], set(with_status(tournament, number, Status.IN))
    if sitting.invited and not sitting.losses:
        willing &= sitting.ready.keys()
    people = sorted(tournament.fixtures[number].people, key=lambda person: person not in sitting.came)
    outcomes = [Outcome(person, None, person not in willing) for person in people]
    return record(tournament, number, outcomes, now)


def replay(tournament: Tournament, number: int, now: float) -> Tournament:
    tournament = replace(tournament, bracket=stages.replay(tournament.bracket, number))
    old = tournament.sittings[number]
    sittings = list(tournament.sittings)
    sittings[number] = Sitting(old.place, old.trouble, losses=old.losses, came=old.came)
    return schedule.with_time_for_a_match(replace(tournament, sittings=tuple(sittings)), now)


def table_lost(
    tournament: Tournament, number: int, place_gone: bool, came: Collection[int], now: float
) -> Tournament:
    """It closed without a result: a moderator stopped it, its thread went, or it could not be read."""
    sitting = tournament.sittings[number]
    losses = sitting.losses + 1
    tournament = tournament.with_sitting(number, losses=losses, came=tuple(sorted({*sitting.came, *came})))
    tournament = without_place(tournament, number) if place_gone else tournament
    if losses >= MOST_LOSSES or tournament.out_of_time:
        return record_unplayed(tournament, number, now)
    return replay(tournament, number, now)
