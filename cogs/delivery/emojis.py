"""Uploads whichever card emojis the application lacks, in the background."""

import asyncio
import logging
from collections.abc import Callable
from contextlib import AbstractAsyncContextManager, nullcontext
from functools import cache

from cogs.core.errors import Failure
from cogs.delivery.card_art import ART_VERSION, draw_card
from cogs.delivery.rate_limiter import Priority
from cogs.delivery.services import DeliveryServices
from cogs.delivery.writer import Writer
from engine.cards import CARD_NAMES, CARDS, Card

log = logging.getLogger(__name__)

card_image = cache(draw_card)
_MOST_FAILURES = 20
_RETRY_SECONDS = 60


def emoji_name(card: Card) -> str:
    """An emoji's image cannot be changed, so its name carries the version of the art."""
    return f"{CARD_NAMES[card]}_{ART_VERSION}"


class EmojiUploader(Writer):
    """Cards stay as text until all of them are there: half a deck would look like a fault."""

    def __init__(self, services: DeliveryServices, on_ready: Callable[[], None]) -> None:
        super().__init__(services)
        self._on_ready = on_ready
        self._uploaded: dict[str, str] | None = None
        self._failed = 0

    def due(self) -> Priority | None:
        return None if self.services.emojis or self._failed >= _MOST_FAILURES else Priority.CHORE

    def deadline(self) -> AbstractAsyncContextManager[object]:
        """None: discord.py may rightly wait an hour for the upload limit, and nobody waits for this."""
        return nullcontext()

    async def write(self) -> None:
        client = self.services.client
        if self._uploaded is None:
            self._uploaded = {emoji.name: str(emoji) for emoji in await client.fetch_application_emojis()}
        else:
            card = next(card for card in CARDS if emoji_name(card) not in self._uploaded)
            image = await asyncio.to_thread(card_image, card)
            emoji = await client.create_application_emoji(name=emoji_name(card), image=image)
            self._uploaded[emoji.name] = str(emoji)
        if all(emoji_name(card) in self._uploaded for card in CARDS):
            self.services.emojis = {card: self._uploaded[emoji_name(card)] for card in CARDS}
            self._on_ready()

    def recover(self, failure: Failure) -> bool:
        # The upload may have landed after all, or another process may have made it.
        self._uploaded = None
        self._failures = 0  # It keeps its own count, and never waits for a change to try again.
        if failure is not Failure.RATE_LIMITED:
            self._failed += _MOST_FAILURES if failure is Failure.NO_ACCESS else 1
        if self._failed >= _MOST_FAILURES:
            log.warning("Discord refuses the card emojis, so cards are shown as text")
        self.rest(_RETRY_SECONDS)
        return True
