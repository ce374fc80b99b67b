"""This feature's buttons, menus and forms."""

from cogs.core.shared_ids import CustomId


@CustomId
def pick_channels() -> None: ...


@CustomId
def pick_threads() -> None: ...


@CustomId
def pick_turn_time() -> None: ...


@CustomId
def allow_hints(on: int, /) -> None: ...


@CustomId
def pick_language() -> None: ...


@CustomId
def server_roles() -> None: ...


@CustomId
def pick_role(field: str, /) -> None: ...


@CustomId
def time_zone_typed(then: str, /) -> None: ...
