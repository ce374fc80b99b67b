"""This feature's buttons, menus and forms. A `day` is a date's ordinal."""

from cogs.core.shared_ids import CustomId


@CustomId
def daily_post(day: int, /) -> None:
    """On the day's post, which is known again by it. It opens whichever day it is now."""


@CustomId
def daily_play(day: int, /) -> None: ...


@CustomId
def daily_day(day: int, /) -> None: ...


@CustomId
def daily_share(day: int, /) -> None: ...


@CustomId
def daily_board(board: str, day: int, page: int, /) -> None: ...


@CustomId
def pick_daily_board() -> None: ...


@CustomId
def daily_line(day: int, number: int, person_id: int, /) -> None: ...


@CustomId
def pick_daily_line(day: int, number: int, /) -> None: ...
