"""One request with the bot's own token, for work that has no message to keep up to date."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from cogs.delivery.rate_limiter import Priority
from cogs.delivery.services import DeliveryServices


@asynccontextmanager
async def paced_request(services: DeliveryServices, priority: Priority) -> AsyncIterator[None]:
    """Waits for room in the rate limiter, and then times the one request that is made inside."""
    turn = asyncio.Event()
    services.rate_limiter.submit(priority, turn.set)
    try:
        await turn.wait()
        async with services.monitor.deadline():
            yield
    finally:
        services.rate_limiter.finished(turn.set)
