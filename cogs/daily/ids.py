"""This module declares the ids of the daily deal's buttons and menus. A `day` is a date's ordinal."""

from cogs.core.shared_ids import CustomId


@CustomId
def daily_post(day: int, /) -> None:
    """This is the button on a day's public post. It opens today's deals, however old the post is."""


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
def daily_move(day: int, number: int, person_id: int, page: int, /) -> None:
    """This button opens one page of a comparison, where `daily_line` opens it at the first difference."""


@CustomId
def pick_daily_line(day: int, number: int, /) -> None: ...
