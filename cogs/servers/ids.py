"""This module declares the ids that only the pages of `/president server` use."""

from cogs.core.shared_ids import CustomId


@CustomId
def server_roles() -> None: ...


@CustomId
def time_zone_typed(then: str, /) -> None: ...


@CustomId
def server_channels() -> None: ...


@CustomId
def order_list() -> None: ...


@CustomId
def standard_orders() -> None: ...


@CustomId
def ask_for_order(is_drink: int, /) -> None: ...


@CustomId
def order_typed(is_drink: int, /) -> None: ...


@CustomId
def ask_to_delete_order(code: str, /) -> None: ...


@CustomId
def delete_order(code: str, /) -> None: ...


@CustomId
def activity() -> None: ...


@CustomId
def downloads(season: int, page: int, /) -> None: ...


@CustomId
def download_season() -> None: ...


@CustomId
def download_results(season: int, /) -> None: ...


@CustomId
def download_board(season: int, menu: int, /) -> None: ...


@CustomId
def download_standings(season: int, page: int, /) -> None: ...
