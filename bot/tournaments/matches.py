"""This module sets up the match for a tournament's fixture, and turns its result into outcomes."""

from bot.servers.settings import DecreeRights, ServerSettings
from bot.tables.lobby import Setup
from bot.tables.match_length import Length
from bot.tables.standings import missed_match, standings
from bot.tables.states import Policy
from bot.tables.table import Table
from bot.tournaments import timing
from bot.tournaments.bracket import Outcome
from bot.tournaments.tournament import Plan, Tournament
from engine.options import Options
from engine.rules import lasting


def match_options(plan: Plan) -> Options:
    """Return the options for a tournament's ordinary matches, which are all but its final."""
    options = plan.options.changed(lasting(timing.rounds_in(plan, is_final=False)))
    # Without points, only the last round would count.
    return options.changed({"points": Options().points}) if options.points == "none" else options


def setup_of(tournament: Tournament, number: int, settings: ServerSettings) -> Setup:
    plan = tournament.plan
    setup = Setup(
        *(plan.preset, plan.rules_name, match_options(plan), timing.turn_seconds(plan), DecreeRights()),
        teasing=settings.teasing,
        language=plan.language,
        policy=Policy.TOURNAMENT,
        time_bank=timing.time_bank(plan, len(tournament.fixtures[number].people)),
    )
    return setup.of_length(
        Length(timing.rounds_in(plan, tournament.bracket.stages[-1].is_final and number == 0))
    )


def outcomes_of(table: Table) -> list[Outcome]:
    """Return the outcome of each human at a finished table, for its tournament to score."""
    return [
        Outcome(
            p.person.id,
            place,
            missed_match(table, p) or p.person.id in table.barred,
            p.is_present and p.arrived,
        )
        for place, p in enumerate(standings(table))
        if p.person
    ]
