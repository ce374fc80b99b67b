"""This feature's buttons and menus."""

from cogs.core.custom_ids import CustomId


@CustomId
def review_page(match_id: int, number: int, move: int, /) -> None:
    """`move` counts the player's own from 1, and 0 is the summary."""


@CustomId
def pick_review() -> None:
    """Its values are a match and a round, such as `7 2`."""


@CustomId
def try_again(match_id: int, number: int, move: int, /) -> None: ...


@CustomId
def replace_second_try(open_id: int, match_id: int, number: int, move: int, /) -> None: ...
