"""**Review**: only of a finished round, and only for the player of a seat."""

from cogs.core import shared_ids
from cogs.core.cog import BaseCog
from cogs.core.context import Context
from cogs.core.decorators import pressed


class Coach(BaseCog):
    @pressed(shared_ids.review)
    async def review(self, ctx: Context, match_id: int, number: int) -> None:
        await self.router.forward(ctx, f"replay:{match_id}:{number or 1}:0:open")
