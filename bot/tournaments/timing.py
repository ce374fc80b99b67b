"""This module sets how long a tournament's turns, matches, stages and breaks last."""

from bot.durations import DAY
from bot.tables import match_length
from bot.tournaments.bracket import FEWEST_ENTRANTS, Format
from bot.tournaments.stage_draws import stages_for, table_sizes
from bot.tournaments.tournament import Plan

TURN_SECONDS, SLOW_TURN_SECONDS = 30, 8 * 60 * 60
ROUNDS, FINAL_ROUNDS, LEAGUE_ROUNDS = 2, 3, 4
BREAK_SECONDS = 60
CAP_SECONDS_A_ROUND = 20 * 60
"""A stage at one sitting gets this long for each round. With time banks, a round nearly always fits."""
READY_SECONDS = 30 * 60
"""Someone who says that they are ready counts as ready for this long."""
SIGN_UP_SECONDS, PAUSE_SECONDS = 30 * DAY, 14 * DAY
"""A tournament is called off if it waits this long for Begin, or for Resume."""
LATEST_START_SECONDS = 60 * 60
"""A tournament that would start more than this late is called off, since its players will have gone."""
CHECK_IN_SECONDS, LEAST_CHECK_IN_SECONDS = 15 * 60, 5 * 60
"""The check-in opens this long before the start, and nobody loses a seat who had less than the least."""
WELL_AHEAD_SECONDS = 30 * 60
"""A start has a check-in if it was set more than this long ahead."""
_DAYS_A_SLOW_ROUND = 3


def turn_seconds(plan: Plan) -> int:
    return SLOW_TURN_SECONDS if plan.is_league and not plan.when_ready else TURN_SECONDS


def rounds_in(plan: Plan, is_final: bool) -> int:
    if not plan.is_league:
        return FINAL_ROUNDS if is_final else ROUNDS
    return LEAGUE_ROUNDS if plan.when_ready else max(plan.stage_days // _DAYS_A_SLOW_ROUND, 1)


def cap_seconds(plan: Plan, is_final: bool) -> int:
    """Return the longest time that a stage may last."""
    return plan.stage_days * DAY if plan.is_league else rounds_in(plan, is_final) * CAP_SECONDS_A_ROUND


def reminder_seconds(plan: Plan) -> float:
    """Return how long before the end of a league's stage those who have not played are reminded."""
    return min(plan.stage_days * DAY / 4, DAY)


def match_seconds(plan: Plan, is_final: bool) -> int:
    """Return the least time that a table must be given for its match, counted from the deal."""
    return DAY if plan.is_league and not plan.when_ready else rounds_in(plan, is_final) * CAP_SECONDS_A_ROUND


def time_bank(plan: Plan, people: int) -> tuple[float, float]:
    """Return the seconds that each turn adds to a player's time bank, and the seconds that it starts with.

    A slow table's turns earn an equal share of the stage, and no player starts with over an eighth of it.
    """
    turn = turn_seconds(plan)
    if turn == TURN_SECONDS:
        return turn / 2, 3 * turn
    stage, turns = cap_seconds(plan, False), rounds_in(plan, False) * match_length.TURNS_A_SEAT * people
    return min(stage / turns, turn / 2), min(stage / 8, 3 * turn)


def expected_seconds(plan: Plan, people: int) -> float:
    """Estimate how long a tournament takes from its first deal to its podium, at a usual pace."""
    people = max(people, FEWEST_ENTRANTS)
    stages = stages_for(plan.format, people, plan.largest_table)
    if plan.is_league:
        return stages * cap_seconds(plan, is_final=False)
    sizes = table_sizes(people, plan.largest_table)
    has_final = plan.format is Format.KNOCKOUT or len(sizes) > 1
    length = match_length.Length((stages - 1) * ROUNDS + rounds_in(plan, has_final))
    return match_length.expected_seconds(plan.options, length, sizes[0], 0, 0) + (stages - 1) * BREAK_SECONDS
