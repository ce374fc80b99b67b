"""This feature's buttons, menus and forms."""

from cogs.core.custom_ids import CustomId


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
