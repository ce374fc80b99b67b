"""What the director announces, and what it asks of Discord."""

from typing import Protocol

from bot.storage.matches import Place
from bot.tournaments.states import Trouble
from bot.tournaments.views import TournamentView


class TournamentSubscriber:
    """Each event comes after its change is saved. None may wait: start a task for anything slow."""

    def tournament_changed(self, tournament_id: int) -> None:
        """Anything in `Director.view` may differ: it is new, was brought back, has changed or has ended.

        One that has ended stays with the director until `Director.mark_announced`, or for one more start.
        """


class NoPlace(Exception):
    """The director uses an earlier thread or the tournament's channel, or else asks again later."""

    def __init__(self, trouble: Trouble) -> None:
        super().__init__(trouble.name)
        self.trouble = trouble


class Places(Protocol):
    """Both are called for all of a stage's tables at once, and again after a kill that hid the answer."""

    async def make(self, tournament: TournamentView, number: int) -> Place:
        """A thread for `tournament.tables[number]`. Raises `NoPlace`."""

    async def announce(self, tournament: TournamentView, number: int, dealing: bool) -> None:
        """Mention a table's players in its place: just before the deal, or else to ask when they are ready.

        The table opens whether or not this succeeds.
        """
