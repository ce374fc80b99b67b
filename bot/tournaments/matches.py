"""The match that a fixture is played as, and the result that it gives."""

from bot.model.match_length import Length
from bot.model.server_settings import DecreeRights
from bot.tables.lobby import Setup
from bot.tables.policy import Policy
from bot.tables.standings import forfeited
from bot.tables.table import Table
from bot.tournaments import timing
from bot.tournaments.bracket import Outcome
from bot.tournaments.tournament import Plan, Tournament
from engine.options import Options
from engine.rules import lasting


def match_options(plan: Plan) -> Options:
    """The rules of any of its matches but a final."""
    options = plan.options.changed(lasting(timing.rounds_in(plan, is_final=False)))
    # Without points, only the last round would count.
    return options.changed({"points": Options().points}) if options.points == "none" else options


def setup_of(tournament: Tournament, number: int) -> Setup:
    plan = tournament.plan
    setup = Setup(
        *(plan.preset, plan.rules_name, match_options(plan), timing.turn_seconds(plan), DecreeRights()),
        language=plan.language,
        policy=Policy.TOURNAMENT,
    )
    return setup.of_length(
        Length(timing.rounds_in(plan, tournament.bracket.stages[-1].is_final and number == 0))
    )


def outcomes_of(table: Table) -> list[Outcome]:
    placed = enumerate(map(table.player, table.match.standings()))
    return [Outcome(p.person.id, place, forfeited(table, p)) for place, p in placed if p.person]
