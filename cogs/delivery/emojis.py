"""Uploads whichever of our emojis the application lacks, in the background."""

import asyncio
import logging
from collections.abc import Callable
from contextlib import AbstractAsyncContextManager, nullcontext
from functools import cache, partial

from bot.text.card_words import CARD_WORDS
from bot.text.cards import SUIT_SIGNS
from cogs.art.card_art import ART_VERSION, draw_card
from cogs.art.icon_art import ICON_VERSION, ICONS, draw_icon
from cogs.core.errors import Failure
from cogs.delivery.rate_limiter import Priority
from cogs.delivery.services import DeliveryServices
from cogs.delivery.writer import Writer
from engine.cards import CARD_NAMES, CARDS, RANK_NAMES, Card, rank_of, suit_of

log = logging.getLogger(__name__)

_MOST_FAILURES = 20
_RETRY_SECONDS = 60
LETTERED_CARDS = {
    letter + SUIT_SIGNS[suit_of(card)]: (card, letter)
    for words in CARD_WORDS.values()
    for card in CARDS
    if (letter := words.letters.get(RANK_NAMES[rank_of(card)]))
}
"""The cards that some language prints with a letter of its own, by label."""


def emoji_name(card: Card, letter: str = "") -> str:
    """An emoji's image cannot be changed, so its name carries the version of the art."""
    name = letter + CARD_NAMES[card][-1] if letter else CARD_NAMES[card]
    return f"{name}_{ART_VERSION}"


def icon_name(standard: str) -> str:
    return f"{ICONS[standard].name}_{ICON_VERSION}"


IMAGES: dict[str, Callable[[], bytes]] = {
    **{emoji_name(card): cache(partial(draw_card, card)) for card in CARDS},
    **{icon_name(standard): cache(partial(draw_icon, standard)) for standard in ICONS},
    **{emoji_name(*face): cache(partial(draw_card, *face)) for face in LETTERED_CARDS.values()},
}
"""What draws each emoji, by its name. The cards come first, so that they never wait for the icons."""


class EmojiUploader(Writer):
    """The cards come into use all together, and then the icons: half a set would look like a fault."""

    def __init__(self, services: DeliveryServices, on_ready: Callable[[], None]) -> None:
        super().__init__(services)
        self._on_ready = on_ready
        self._uploaded: dict[str, str] | None = None
        self._failed = 0

    def due(self) -> Priority | None:
        return None if self.services.icons or self._failed >= _MOST_FAILURES else Priority.CHORE

    def deadline(self) -> AbstractAsyncContextManager[object]:
        """None: discord.py may rightly wait an hour for the upload limit, and nobody waits for this."""
        return nullcontext()

    async def write(self) -> None:
        client = self.services.client
        if self._uploaded is None:
            self._uploaded = {emoji.name: str(emoji) for emoji in await client.fetch_application_emojis()}
        else:
            name = next(name for name in IMAGES if name not in self._uploaded)
            image = await asyncio.to_thread(IMAGES[name])
            self._uploaded[name] = str(await client.create_application_emoji(name=name, image=image))
        self._use(self._uploaded)

    def _use(self, uploaded: dict[str, str]) -> None:
        services = self.services
        if not services.emojis and all(emoji_name(card) in uploaded for card in CARDS):
            services.emojis = {card: uploaded[emoji_name(card)] for card in CARDS}
            self._on_ready()
        if IMAGES.keys() <= uploaded.keys():
            lettered = {label: uploaded[emoji_name(*face)] for label, face in LETTERED_CARDS.items()}
            services.icons = {standard: uploaded[icon_name(standard)] for standard in ICONS} | lettered
            self._on_ready()

    def recover(self, failure: Failure) -> bool:
        # The upload may have landed after all, or another process may have made it.
        self._uploaded = None
        self._failures = 0  # It keeps its own count, and never waits for a change to try again.
        if failure is not Failure.RATE_LIMITED:
            self._failed += _MOST_FAILURES if failure is Failure.NO_ACCESS else 1
        if self._failed >= _MOST_FAILURES:
            log.warning(
                "Discord refuses the icons, so standard emojis are shown"
                if self.services.emojis
                else "Discord refuses the card emojis, so cards are shown as text"
            )
        self.rest(_RETRY_SECONDS)
        return True
