"""This module declares the ids of the ladder's buttons and menus."""

from cogs.core.shared_ids import CustomId


@CustomId
def pick_rung() -> None: ...


@CustomId
def replace_ladder_match(open_id: int, rung: int, /) -> None: ...


@CustomId
def ladder_board(page: int, /) -> None: ...
