"""This feature's buttons, menus and forms."""

from cogs.core.custom_ids import CustomId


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
def share_stats() -> None: ...
