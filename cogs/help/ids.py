"""This module declares the ids of the buttons in the help pages and the tutorial."""

from cogs.core.shared_ids import CustomId


@CustomId
def lesson(number: int, /) -> None: ...


@CustomId
def lesson_move(table_id: int, number: int, code: str, /) -> None: ...


@CustomId
def lesson_choose(table_id: int, number: int, code: str, page: int, readings: int, twin: str, /) -> None: ...


@CustomId
def help_home() -> None: ...


@CustomId
def help_commands() -> None: ...
