"""This feature's buttons, menus and forms."""

from cogs.core.custom_ids import CustomId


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
