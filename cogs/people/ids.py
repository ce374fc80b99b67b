"""This module declares the ids of the buttons for a person's settings, privacy and invitations."""

from cogs.core.shared_ids import CustomId


@CustomId
def prefer(key: str, on: int, /) -> None: ...


@CustomId
def direct_messages(on: int, /) -> None: ...


@CustomId
def table_pings(on: int, /) -> None: ...


@CustomId
def invite_members(table_id: int, /) -> None: ...


@CustomId
def own_settings() -> None: ...


@CustomId
def privacy() -> None: ...


@CustomId
def download_mine() -> None: ...


@CustomId
def ask_to_forget() -> None: ...


@CustomId
def forget_me() -> None: ...
