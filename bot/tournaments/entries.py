"""This module handles entrants signing up, withdrawing and being disqualified."""

from dataclasses import replace
from itertools import starmap

from bot.moderation.acts import Rulings
from bot.refusals import Reason, Refusal
from bot.tournaments.bracket import MOST_ENTRANTS, Bracket, Entrant, Format, Progress, Stage, Status


def sign_up(bracket: Bracket, person_id: int, rating: int) -> Bracket:
    """Enter a person or let them come back. Once the tournament has begun, they sit from the next stage."""
    require_open(bracket)
    entrant = bracket.find(person_id)
    if entrant and entrant.status is Status.DISQUALIFIED:
        raise Refusal(Reason.DISQUALIFIED)
    if entrant and entrant.status is Status.IN:
        return bracket
    if bracket.progress is Progress.RUNNING and not _has_match_to_play(bracket, person_id):
        if bracket.format is Format.KNOCKOUT:
            raise Refusal(Reason.KNOCKOUT_UNDER_WAY)
        if len(bracket.stages) >= bracket.planned_stages:
            raise Refusal(Reason.NO_MORE_STAGES)
    if entrant:
        return bracket.with_dropped(person_id, False)
    if len(bracket.entrants) >= MOST_ENTRANTS:
        raise Refusal(Reason.TOURNAMENT_FULL, MOST_ENTRANTS)
    return replace(bracket, entrants=(*bracket.entrants, Entrant(person_id, rating)))


def withdraw(bracket: Bracket, person_id: int) -> Bracket:
    """Withdraw a person. If they have ever been seated, they stay in the standings with their points."""
    require_open(bracket)
    if bracket.entrant(person_id).status is not Status.IN:
        return bracket
    if any(stage.fixture_of(person_id) is not None for stage in bracket.stages):
        return bracket.with_dropped(person_id, True)
    return replace(bracket, entrants=tuple(e for e in bracket.entrants if e.person_id != person_id))


def with_rulings(bracket: Bracket, rulings: Rulings) -> Bracket:
    """Apply the moderation log's disqualifications, bars and voids to a bracket, even after it has ended."""
    entrants = tuple(
        replace(e, disqualified=e.person_id in rulings.disqualified, barred=e.person_id in rulings.barred)
        for e in bracket.entrants
    )

    def voided(index: int, stage: Stage) -> Stage:
        fixtures = (
            replace(f, void=(index, n, f.replays) in rulings.void) for n, f in enumerate(stage.fixtures)
        )
        return replace(stage, fixtures=tuple(fixtures))

    return replace(
        bracket,
        entrants=entrants,
        stages=tuple(starmap(voided, enumerate(bracket.stages))),
        conceded=tuple(sorted(rulings.conceded.union(bracket.conceded))),
        rulings=rulings.acts,
    )


def require_open(bracket: Bracket) -> None:
    if bracket.over:
        raise Refusal(Reason.TOURNAMENT_OVER)


def _has_match_to_play(bracket: Bracket, person_id: int) -> bool:
    return any(person_id in f.people and not f.outcomes for f in bracket.stages[-1].fixtures)
