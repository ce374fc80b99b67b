"""This module defines the events that the table registry announces after it has saved a change."""

from bot.tables.live_table import LiveTable
from bot.tables.store import SavedTable


class TableSubscriber:
    """A subscriber overrides the table events that it needs.

    A handler must not block, so it starts a task for anything slow.
    """

    def table_opened(self, live: LiveTable) -> None:
        """Handle a table that has just opened, or has been restored at start-up."""

    def table_changed(self, live: LiveTable) -> None:
        """Handle any saved change to a table, including a finished round or a closed match."""

    def round_finished(self, live: LiveTable) -> None:
        """Handle a finished round, whose result the table now holds."""

    def match_closed(self, live: LiveTable) -> None:
        """Handle a match that has closed, for any reason.

        This event is lost if the process is killed, so a subscriber that depends on it checks again at
        start-up.
        """

    def table_lost(self, saved: SavedTable) -> None:
        """Handle a saved table that could not be restored, and whose messages still show it as running."""
