"""Playing at a table: the hand, moves, and coming and going."""

from cogs.core.extensions import Bot, add_cogs
from cogs.play.closed_unseen import ClosedUnseen
from cogs.play.cog import Play
from cogs.play.games import Games
from cogs.play.gateway_events import GatewayEvents
from cogs.play.muted_members import MutedMembers
from cogs.play.practice import PracticePlay
from cogs.play.seats import Seats
from cogs.play.typed_play import TypedPlay

COGS = (Play, TypedPlay, Seats, PracticePlay, Games, GatewayEvents, ClosedUnseen, MutedMembers)


async def setup(bot: Bot) -> None:
    await add_cogs(bot, COGS)
