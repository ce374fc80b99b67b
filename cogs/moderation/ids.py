"""This module declares the ids of the moderators' buttons, menus and forms."""

from bot.moderation.acts import Kind
from cogs.core.shared_ids import CustomId


@CustomId
def open_tables(page: int, /) -> None: ...


@CustomId
def pick_member() -> None: ...


@CustomId
def moderate_member(user_id: int, /) -> None: ...


@CustomId
def moderation_log(page: int, /) -> None: ...


@CustomId
def pick_removal(table_id: int, /) -> None: ...


@CustomId
def pick_term(kind: Kind, user_id: int, /) -> None: ...


@CustomId
def ask_why(kind: Kind, user_id: int, match_id: int, seconds: int, /) -> None: ...


@CustomId
def moderate(kind: Kind, user_id: int, match_id: int, seconds: int, /) -> None: ...


@CustomId
def ask_why_undo(act_id: int, /) -> None: ...


@CustomId
def undo_act(act_id: int, /) -> None: ...


@CustomId
def overrule(table_id: int, /) -> None: ...
