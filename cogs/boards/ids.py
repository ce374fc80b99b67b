"""This module declares the ids of the buttons and menus of leaderboards, stats, seasons and history."""

from cogs.core.shared_ids import CustomId


@CustomId
def pick_board(season: int, /) -> None: ...


@CustomId
def pick_season(key: str, /) -> None: ...


@CustomId
def board_page(season: int, key: str, score: int, person_id: int, back: int, /) -> None: ...


@CustomId
def end_season(season: int, /) -> None: ...


@CustomId
def pick_season_channel() -> None: ...


@CustomId
def stop_monthly_seasons() -> None: ...


@CustomId
def share_board(season: int, key: str, score: int, person_id: int, back: int, /) -> None: ...


@CustomId
def stats_page(user_id: int, detailed: int, /) -> None: ...


@CustomId
def achievements(user_id: int, /) -> None: ...


@CustomId
def share_stats() -> None: ...


@CustomId
def history_page(newest: int, /) -> None: ...


@CustomId
def past_tournaments(page: int, /) -> None: ...


@CustomId
def pick_round(match_id: int, /) -> None: ...


@CustomId
def replay(match_id: int, number: int, step: int, twin: str, /) -> None: ...


@CustomId
def download_match(match_id: int, /) -> None: ...


@CustomId
def share_replay(match_id: int, number: int, step: int, /) -> None: ...
