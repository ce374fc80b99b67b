"""How long a tournament's turns, matches, stages and breaks are."""

from bot.tables import match_length
from bot.tournaments.bracket import FEWEST_ENTRANTS, Format
from bot.tournaments.stages import stages_for, table_sizes
from bot.tournaments.tournament import Plan

DAY = 24 * 60 * 60
WEEK = 7 * DAY
TURN_SECONDS, SLOW_TURN_SECONDS = 30, 8 * 60 * 60
ROUNDS, FINAL_ROUNDS, LEAGUE_ROUNDS = 2, 3, 4
BREAK_SECONDS = 60
CAP_SECONDS_A_ROUND = 20 * 60
"""With time banks, a round at one sitting nearly always ends within this, however slowly it is played."""
READY_SECONDS = 30 * 60
"""How long someone who has said that they are ready is taken to be."""
SIGN_UP_SECONDS, PAUSE_SECONDS = 30 * DAY, 14 * DAY
"""How long a tournament waits for Begin, or to be resumed, before it is called off."""
LATEST_START_SECONDS = 60 * 60
"""Later than this, those who signed up for an evening have gone."""
_DAYS_A_SLOW_ROUND = 3


def turn_seconds(plan: Plan) -> int:
    return SLOW_TURN_SECONDS if plan.is_league and not plan.when_ready else TURN_SECONDS


def rounds_in(plan: Plan, is_final: bool) -> int:
    if not plan.is_league:
        return FINAL_ROUNDS if is_final else ROUNDS
    return LEAGUE_ROUNDS if plan.when_ready else max(plan.stage_days // _DAYS_A_SLOW_ROUND, 1)


def cap_seconds(plan: Plan, is_final: bool) -> int:
    """The longest that a stage lasts."""
    return plan.stage_days * DAY if plan.is_league else rounds_in(plan, is_final) * CAP_SECONDS_A_ROUND


def match_seconds(plan: Plan, is_final: bool) -> int:
    """The least time that a table needs from its deal."""
    return DAY if plan.is_league and not plan.when_ready else rounds_in(plan, is_final) * CAP_SECONDS_A_ROUND


def time_bank(plan: Plan, people: int) -> tuple[float, float]:
    """The seconds that each turn earns, and those that each player starts with.

    A slow table's turns earn an equal share of the stage, and no player starts with over an eighth of it.
    """
    turn = turn_seconds(plan)
    if turn == TURN_SECONDS:
        return turn / 2, 3 * turn
    stage, turns = cap_seconds(plan, False), rounds_in(plan, False) * match_length.TURNS_A_SEAT * people
    return min(stage / turns, turn / 2), min(stage / 8, 3 * turn)


def expected_seconds(plan: Plan, people: int) -> float:
    """From the first deal to the podium, at a usual pace."""
    people = max(people, FEWEST_ENTRANTS)
    stages = stages_for(plan.format, people, plan.largest_table)
    if plan.is_league:
        return stages * cap_seconds(plan, is_final=False)
    sizes = table_sizes(people, plan.largest_table)
    has_final = plan.format is Format.KNOCKOUT or len(sizes) > 1
    length = match_length.Length((stages - 1) * ROUNDS + rounds_in(plan, has_final))
    return match_length.expected_seconds(plan.options, length, sizes[0], 0, 0) + (stages - 1) * BREAK_SECONDS
