"""This feature's buttons, menus and forms."""

from cogs.core.custom_ids import CustomId
from engine.players import Level


@CustomId
def choose_rules(table_id: int, menu: int, /) -> None: ...


@CustomId
def choose_length(table_id: int, /) -> None: ...


@CustomId
def choose_pace(table_id: int, /) -> None: ...


@CustomId
def choose_computers(table_id: int, /) -> None: ...


@CustomId
def choose_level(table_id: int, /) -> None: ...


@CustomId
def remove_player(table_id: int, /) -> None: ...


@CustomId
def lock(table_id: int, locked: int, /) -> None: ...


@CustomId
def practice_with(rules: str, rounds: int, computers: int, /) -> None:
    """`rules` is a preset's key or a rule set's id."""


@CustomId
def replace_practice(open_id: int, rules: str, rounds: int, computers: int, level: Level, /) -> None:
    """It closes the open practice table that was asked about, and opens a new one."""


@CustomId
def replace_with_rematch(open_id: int, table_id: int, level: Level, /) -> None: ...


@CustomId
def confirm_rules(table_id: int, rules: str, /) -> None: ...
