"""This module holds the reactions at one table. They last for seconds, so they are never saved.

A reaction appears with the next move and leaves with a later one, so it adds no edit of the table. Each
person has one at a time, which limits their rate.
"""

from bot.refusals import Reason, Refusal
from bot.tables.states import Phase, Reaction
from bot.tables.table import Table

SHOWN_SECONDS = 8
"""A reaction stays for at least this long."""


class Reactions:
    """These are a table's reactions, by the Discord id of whoever made each."""

    __slots__ = ("_shown", "_waiting")

    def __init__(self) -> None:
        self._waiting: dict[int, Reaction] = {}
        self._shown: dict[int, tuple[Reaction, float]] = {}

    def of(self, user_id: int) -> Reaction | None:
        """Return a user's reaction, if it is on the table or will be after the next move."""
        return self._shown[user_id][0] if user_id in self._shown else self._waiting.get(user_id)

    def add(self, user_id: int, reaction: Reaction) -> None:
        if self.of(user_id):
            raise Refusal(Reason.ALREADY_REACTED)
        self._waiting[user_id] = reaction

    def advance(self, now: float) -> None:
        """Show the reactions that were waiting for this move, and drop those that have had their time."""
        self._shown = {user: shown for user, shown in self._shown.items() if now - shown[1] < SHOWN_SECONDS}
        self._shown |= {user: (reaction, now) for user, reaction in self._waiting.items()}
        self._waiting = {}

    def on(self, table: Table) -> tuple[tuple[int | None, Reaction], ...]:
        """Return the reactions to show, each with its player's number, or with None for a watcher's."""
        if not table.teasing or table.phase is Phase.CLOSED:
            return ()
        shown: list[tuple[int | None, Reaction]] = []
        for user_id, (reaction, _) in self._shown.items():
            player = table.known(table.person_id(user_id))
            if player is None or not table.is_removed(player):
                shown.append(
                    (player.number if player and player.number in table.match.seating else None, reaction)
                )
        return tuple(shown)
