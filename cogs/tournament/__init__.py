"""Tournaments: posting one, entering it, organising it, and keeping its messages up to date."""

from cogs.core.extensions import Bot, add_cogs
from cogs.tournament.controls import Controls
from cogs.tournament.entries import Entries
from cogs.tournament.opening import Opening
from cogs.tournament.planning import Planning
from cogs.tournament.publisher import TournamentPublisher

COGS = (TournamentPublisher, Opening, Planning, Entries, Controls)


async def setup(bot: Bot) -> None:
    await add_cogs(bot, COGS)
