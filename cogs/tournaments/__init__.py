"""This feature lets members post, enter and organise tournaments, and keeps their messages up to date."""

from cogs.core.extensions import Bot, add_cogs
from cogs.tournaments.controls import Controls
from cogs.tournaments.entries import Entries
from cogs.tournaments.opening import Opening
from cogs.tournaments.planning import Planning
from cogs.tournaments.publisher import TournamentPublisher
from cogs.tournaments.samples import samples

__all__ = ["COGS", "samples", "setup"]

COGS = (TournamentPublisher, Opening, Planning, Entries, Controls)


async def setup(bot: Bot) -> None:
    await add_cogs(bot, COGS)
