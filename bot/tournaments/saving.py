"""This module turns a tournament into JSON and back, and makes the database rows for its entrants."""

from dataclasses import replace

from pydantic import TypeAdapter

from bot.tournaments.bracket import Progress
from bot.tournaments.standings import podium, standings
from bot.tournaments.store import Entry, SavedTournament, TournamentSave
from bot.tournaments.tournament import Tournament

VERSION = 2
_TOURNAMENT = TypeAdapter(Tournament)


class UnreadableTournament(Exception):
    """This is raised for a saved tournament that cannot be loaded."""


def save_of(before: Tournament | None, after: Tournament) -> TournamentSave:
    plan, bracket = after.plan, after.bracket
    # The rows of a tournament that is under way hold only who has entered.
    same = before and not bracket.over and before.bracket.entrants == bracket.entrants
    return TournamentSave(
        *(after.id, plan.guild_id, plan.organiser_id, plan.name, plan.format, bracket.progress),
        ended_at=None if after.ended_at is None else int(after.ended_at),
        version=VERSION,
        state=_TOURNAMENT.dump_json(after).decode(),
        entries=None if same else _entries(after),
    )


def load(saved: SavedTournament) -> Tournament:
    if saved.version != VERSION:
        raise UnreadableTournament(f"it has format {saved.version}, and this version reads {VERSION}")
    try:
        tournament = _TOURNAMENT.validate_json(saved.state)
    except ValueError as error:
        raise UnreadableTournament(f"its state is damaged ({type(error).__name__})") from None
    seated = {person for stage in tournament.bracket.stages for f in stage.fixtures for person in f.people}
    if not seated <= {entrant.person_id for entrant in tournament.bracket.entrants}:
        raise UnreadableTournament("someone is seated who has not entered")
    if len(tournament.sittings) != len(tournament.fixtures):
        raise UnreadableTournament("its tables are miscounted")
    return replace(tournament, id=saved.id)


def _entries(tournament: Tournament) -> tuple[Entry, ...]:
    bracket = tournament.bracket
    if bracket.progress is not Progress.FINISHED:
        return tuple(Entry(entrant.person_id, entrant.status) for entrant in bracket.entrants)
    trophies = {person: place for place, person in enumerate(podium(bracket))}
    return tuple(
        Entry(line.person_id, line.status, place, line.points, trophies.get(line.person_id))
        for place, line in enumerate(standings(bracket))
    )
