"""This module uploads, in the background, whichever of our emojis the application lacks."""

import logging
from collections.abc import Callable

import discord

from bot.runtime.scheduler import TryAgain
from bot.text.render_options import Face
from cogs.art.drawing_thread import drawn
from cogs.art.emojis import IMAGES, LETTERED_CARDS, emoji_name, face_name, icon_name
from cogs.art.face_art import FACES
from cogs.art.icon_art import ICONS
from cogs.core.errors import REQUEST_ERRORS, Failure, describe, failure_of
from cogs.delivery.rate_limiter import Priority
from cogs.delivery.services import DeliveryServices
from engine.cards import CARDS

log = logging.getLogger(__name__)

_MOST_FAILURES = 20
_RETRY_SECONDS = 60


class EmojiUploader:
    """This uploads the card emojis, then the icons, and then the computers' faces.

    Each set is used only once it is complete, because half a set would look like a fault.
    """

    def __init__(self, delivery: DeliveryServices, on_ready: Callable[[], None]) -> None:
        self._delivery, self._on_ready = delivery, on_ready
        self._uploaded: dict[str, str] | None = None
        self._failures = 0

    def start(self) -> None:
        self._delivery.scheduler.soon("emojis", self._step)

    async def _step(self) -> float | None:
        try:
            # There is no time limit, because discord.py may rightly wait an hour for the upload limit.
            async with self._delivery.rate_limiter.turn(Priority.CHORE):
                self._use(await self._request())
        except REQUEST_ERRORS as error:
            log.warning("An emoji was not uploaded (%s)", describe(error))
            self._uploaded = None  # The upload may have landed, or another process may have made it.
            if (failure := failure_of(error)) is not Failure.RATE_LIMITED:
                self._failures += _MOST_FAILURES if failure is Failure.NO_ACCESS else 1
            if self._failures < _MOST_FAILURES:
                raise TryAgain(_RETRY_SECONDS) from None
            log.warning(
                "Discord refuses the icons, so standard emojis are shown"
                if self._delivery.emojis
                else "Discord refuses the card emojis, so cards are shown as text"
            )
            return None
        return None if self._delivery.faces else self._delivery.scheduler.now()

    async def _request(self) -> dict[str, str]:
        """List the application's emojis, or upload the next missing one. Return all that it has, by name."""
        client = self._delivery.client
        if self._uploaded is None:
            self._uploaded = {emoji.name: str(emoji) for emoji in await client.fetch_application_emojis()}
        else:
            name = next(name for name in IMAGES if name not in self._uploaded)
            image = await drawn(IMAGES[name])
            self._uploaded[name] = str(await client.create_application_emoji(name=name, image=image))
        return self._uploaded

    def _use(self, uploaded: dict[str, str]) -> None:
        delivery = self._delivery
        if not delivery.emojis and all(emoji_name(card) in uploaded for card in CARDS):
            delivery.emojis = {card: uploaded[emoji_name(card)] for card in CARDS}
            self._on_ready()
        missing = IMAGES.keys() - uploaded.keys()
        if not delivery.icons and missing <= set(map(face_name, FACES)):
            lettered = {label: uploaded[emoji_name(*face)] for label, face in LETTERED_CARDS.items()}
            delivery.icons = {standard: uploaded[icon_name(standard)] for standard in ICONS} | lettered
            self._on_ready()
        if not missing:
            emojis = {character: uploaded[face_name(character)] for character in FACES}
            delivery.faces = {
                character: Face(emoji, discord.PartialEmoji.from_str(emoji).url)
                for character, emoji in emojis.items()
            }
            self._on_ready()
