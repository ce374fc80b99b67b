"""This feature runs a table: opening it, its lobby, the hand, the moves and the results."""

from cogs.core.extensions import Bot, add_cogs
from cogs.table.closed_tables import ClosedTables
from cogs.table.games import Games
from cogs.table.gateway_events import GatewayEvents
from cogs.table.host_controls import HostControls
from cogs.table.match_scores import MatchScores
from cogs.table.moves import Play
from cogs.table.practice import PracticeLobby, PracticePlay
from cogs.table.samples import samples
from cogs.table.seats import MutedMembers, Seats
from cogs.table.start import Lobby
from cogs.table.teasing import Teasing
from cogs.table.typed_play import TypedPlay

__all__ = ["COGS", "samples", "setup"]

COGS = (
    Lobby,
    HostControls,
    PracticeLobby,
    Play,
    TypedPlay,
    Seats,
    Teasing,
    PracticePlay,
    Games,
    GatewayEvents,
    ClosedTables,
    MatchScores,
    MutedMembers,
)


async def setup(bot: Bot) -> None:
    await add_cogs(bot, COGS)
