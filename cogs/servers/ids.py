"""This module declares the ids that only the pages of `/president server` use."""

from cogs.core.shared_ids import CustomId


@CustomId
def server_roles() -> None: ...


@CustomId
def time_zone_typed(then: str, /) -> None: ...


@CustomId
def server_channels() -> None: ...
