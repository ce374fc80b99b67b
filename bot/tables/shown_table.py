"""All that the writers of a table's messages can ask of it, and tell it."""

from typing import Protocol

from bot.tables.views import HandView, Mention, TableView


class ShownTable(Protocol):
    def view(self) -> TableView: ...

    def hand(self, user_id: int) -> HandView | None:
        """None for someone who is not at the table."""

    def mentions(self) -> list[Mention]: ...

    def takes_mentions(self, user_id: int) -> bool:
        """Whether a player's own settings allow one."""

    def shown(self, decision: int) -> None:
        """A message that asks for this decision has reached Discord, so its player could know."""

    def set_lacking(self, lacking: tuple[str, ...] | None) -> None:
        """Say which permissions keep the bot from posting, or with None that it may post again.

        Until it may, a match stays paused and takes no move. An empty tuple is a refusal with no known cause.
        """

    async def pause(self) -> None:
        """Nothing can be shown for now."""

    async def close_unshown(self) -> None:
        """Nothing can ever be shown again."""
