"""This module builds the view of a tournament that screens draw."""

from collections.abc import Mapping, Sequence

from bot.people.people import Person
from bot.tables.table import Table
from bot.tournaments import attendance, timing
from bot.tournaments.bracket import Format, Outcome, Progress
from bot.tournaments.stage_draws import is_knocked_out, stages_for
from bot.tournaments.standings import final_is_void, final_order, going_on, podium, points_for, standings
from bot.tournaments.tournament import Tournament
from bot.tournaments.views import EntrantView, FixtureView, Next, SeatView, TableState, TournamentView


def tournament_view(
    tournament: Tournament,
    people: Mapping[int, Person],
    tables: Mapping[int, Table],
    match_ids: Sequence[int | None],
) -> TournamentView:
    """Build a tournament's view.

    `tables` holds the latest stage's open tables and `match_ids` the ids of all its matches, both by table
    number.
    """
    plan, bracket = tournament.plan, tournament.bracket
    is_final = bool(bracket.stages) and bracket.stages[-1].is_final
    finalists, placed = tournament.fixtures[0].people if is_final else (), final_order(bracket)
    entered = {entrant.person_id: entrant for entrant in bracket.entrants}
    entrants = {
        line.person_id: EntrantView(
            *(line.person_id, people[line.person_id].user_id, people[line.person_id].name, *line[1:]),
            knocked_out=is_knocked_out(bracket, line.person_id),
            conceded=line.person_id in bracket.conceded,
            barred=entered[line.person_id].barred,
            finalist=line.person_id in finalists,
            placed_by_final=line.person_id in placed,
            attendance=entered[line.person_id].attendance,
        )
        for line in standings(bracket)
        if line.stages or not entered[line.person_id].barred
    }
    coming = _next(tournament)
    timed = coming in (Next.START, Next.STAGE_ENDS, Next.NEXT_STAGE)
    check_in_at = attendance.check_in_opens_at(tournament)
    planned = bracket.planned_stages or stages_for(plan.format, len(entrants), bracket.largest_table)
    return TournamentView(
        id=tournament.id,
        plan=plan,
        posted=tournament.posted,
        progress=bracket.progress,
        cancellation=tournament.cancellation,
        paused=tournament.paused,
        next=coming,
        next_at=round(tournament.due_at) if timed else None,
        began_at=round(tournament.began_at) if tournament.began_at else None,
        ended_at=round(tournament.ended_at) if tournament.ended_at else None,
        stage=len(bracket.stages),
        stages=len(bracket.stages) if is_final else max(planned, len(bracket.stages)),
        is_final=is_final,
        tables=tuple(
            _fixture(tournament, n, entrants, tables.get(n), match_ids[n])
            for n in range(len(tournament.fixtures))
        ),
        standings=tuple(entrants.values()),
        podium=tuple(entrants[person] for person in podium(bracket)),
        final_is_void=final_is_void(bracket),
        has_rulings=bracket.rulings > 0,
        check_in_at=round(check_in_at) if check_in_at else None,
        checking_in=attendance.is_checking_in(tournament),
        check_ins=tournament.check_in.number,
        moves=tournament.moves,
    )


def _next(tournament: Tournament) -> Next:
    if tournament.bracket.over:
        return Next.NOTHING
    if tournament.bracket.progress is Progress.SIGN_UP:
        return Next.BEGIN if tournament.plan.starts_at is None else Next.START
    if tournament.paused:
        return Next.RESUME
    if tournament.out_of_time:
        return Next.RESULTS
    return Next.STAGE_ENDS if tournament.in_stage else Next.NEXT_STAGE


def _fixture(
    tournament: Tournament,
    number: int,
    entrants: Mapping[int, EntrantView],
    table: Table | None,
    match_id: int | None,
) -> FixtureView:
    fixture, sitting, bracket = tournament.fixtures[number], tournament.sittings[number], tournament.bracket
    is_final = bracket.stages[-1].is_final and number == 0
    through = going_on(bracket, fixture) if bracket.format is Format.KNOCKOUT and not is_final else []

    def seat(outcome: Outcome) -> SeatView:
        person, points = outcome.person_id, points_for(outcome, fixture) if fixture.outcomes else 0
        until = round(sitting.ready[person] + timing.READY_SECONDS) if person in sitting.ready else None
        return SeatView(entrants[person], until, outcome.place, points, outcome.absent, person in through)

    outcomes = fixture.counted or (Outcome(person, None) for person in fixture.people)
    if fixture.outcomes:
        state = TableState.FINISHED
    elif table:
        state = TableState.PLAYING
    else:
        waiting = tournament.plan.waits_for_ready and sitting.place and not sitting.called
        state = TableState.AWAITING_READY if waiting else TableState.OPENING
    return FixtureView(
        number=number,
        state=state,
        seats=tuple(map(seat, sorted(outcomes, key=lambda outcome: outcome.place or 0))),
        is_final=is_final,
        channel_id=sitting.place.channel_id if sitting.place else None,
        trouble=sitting.trouble,
        table_id=table.id if table else None,
        match_id=match_id,
        round_number=table.round_number if table else 0,
        rounds=timing.rounds_in(tournament.plan, is_final),
        replays=fixture.replays,
        void=fixture.void,
    )
