"""This module declares the ids of a tournament's buttons, menus and forms."""

from cogs.core.shared_ids import CustomId


@CustomId
def new_tournament() -> None: ...


@CustomId
def sign_up(tournament_id: int, /) -> None: ...


@CustomId
def check_in(tournament_id: int, /) -> None: ...


@CustomId
def check_in_directly(guild_id: int, tournament_id: int, /) -> None: ...


@CustomId
def withdraw(tournament_id: int, /) -> None: ...


@CustomId
def confirm_withdraw(tournament_id: int, /) -> None: ...


@CustomId
def tournament_ready(tournament_id: int, ready: int, /) -> None: ...


@CustomId
def tournament_hand(tournament_id: int, /) -> None: ...


@CustomId
def standings(tournament_id: int, page: int, /) -> None: ...


@CustomId
def tournament_tables(tournament_id: int, page: int, /) -> None: ...


@CustomId
def begin(tournament_id: int, /) -> None: ...


@CustomId
def begin_now(tournament_id: int, /) -> None: ...


@CustomId
def begin_without_them(tournament_id: int, /) -> None: ...


@CustomId
def bring_forward(tournament_id: int, at: int, zone: str, one_week: int, /) -> None: ...


@CustomId
def move_week(tournament_id: int, /) -> None: ...


@CustomId
def move_week_typed(tournament_id: int, /) -> None: ...


@CustomId
def ask_to_skip_week(tournament_id: int, /) -> None: ...


@CustomId
def skip_week(tournament_id: int, /) -> None: ...


@CustomId
def tournament_plan(tournament_id: int, /) -> None: ...


@CustomId
def plan_format(tournament_id: int, /) -> None: ...


@CustomId
def plan_rules(tournament_id: int, menu: int, /) -> None: ...


@CustomId
def plan_league(tournament_id: int, /) -> None: ...


@CustomId
def plan_days(tournament_id: int, /) -> None: ...


@CustomId
def plan_weekly(tournament_id: int, on: int, /) -> None: ...


@CustomId
def plan_event(tournament_id: int, on: int, /) -> None: ...


@CustomId
def plan_ping(tournament_id: int, /) -> None: ...


@CustomId
def plan_name(tournament_id: int, /) -> None: ...


@CustomId
def plan_named(tournament_id: int, /) -> None: ...


@CustomId
def plan_start(tournament_id: int, /) -> None: ...


@CustomId
def plan_start_typed(tournament_id: int, /) -> None: ...


@CustomId
def plan_start_in_zone(tournament_id: int, /) -> None: ...


@CustomId
def pause_tournament(tournament_id: int, paused: int, /) -> None: ...


@CustomId
def extend_tournament(tournament_id: int, seconds: int, /) -> None: ...


@CustomId
def skip_break(tournament_id: int, /) -> None: ...


@CustomId
def ask_to_end_stage(tournament_id: int, /) -> None: ...


@CustomId
def end_stage(tournament_id: int, stage: int, /) -> None: ...


@CustomId
def pick_entrant(tournament_id: int, /) -> None: ...


@CustomId
def disqualify(tournament_id: int, person_id: int, out: int, /) -> None: ...


@CustomId
def ask_to_replay(tournament_id: int, /) -> None: ...


@CustomId
def pick_replay(tournament_id: int, menu: int, /) -> None: ...


@CustomId
def replay_table(tournament_id: int, stage: int, number: int, replays: int, /) -> None: ...


@CustomId
def ask_to_cancel(tournament_id: int, /) -> None: ...


@CustomId
def cancel_tournament(tournament_id: int, /) -> None: ...
