"""This module declares the ids of the buttons and menus of reviews and the drill."""

from cogs.core.shared_ids import CustomId


@CustomId
def review_page(match_id: int, number: int, move: int, /) -> None:
    """This button opens a review at the player's own `move`, counted from 1. Move 0 is the summary."""


@CustomId
def pick_review() -> None:
    """This menu picks a round to review. Each value is a match's id and a round, such as `7 2`."""


@CustomId
def try_again(match_id: int, number: int, move: int, /) -> None: ...


@CustomId
def replace_second_try(open_id: int, match_id: int, number: int, move: int, /) -> None: ...


@CustomId
def drill_next() -> None:
    """This button asks the next position that is due, or else one that is new."""


@CustomId
def drill_answer(drill_id: int, answers: int, move: str, /) -> None:
    """This button answers a position that had this many `answers` before. With no move it gives up."""
