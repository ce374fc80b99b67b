"""What the registry announces, each time after the change has been saved."""

from bot.tables.live_table import LiveTable
from bot.tables.store import SavedTable


class TableSubscriber:
    """Override the events that matter. None may wait: start a task for anything slow."""

    def table_opened(self, live: LiveTable) -> None:
        """It is new, or was brought back at a start."""

    def table_changed(self, live: LiveTable) -> None:
        """Any change, those below included."""

    def round_finished(self, live: LiveTable) -> None:
        """The table holds the round's result."""

    def match_closed(self, live: LiveTable) -> None:
        """However it ended. A kill can lose this event, so whatever depends on it checks again at a start."""

    def table_lost(self, saved: SavedTable) -> None:
        """It could not be brought back, and its messages still show it running."""
