"""This feature's buttons, menus and forms."""

from cogs.core.shared_ids import CustomId


@CustomId
def server_roles() -> None: ...


@CustomId
def time_zone_typed(then: str, /) -> None: ...
