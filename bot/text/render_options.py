"""This module decides how cards, icons and people's names are written on a screen."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import NamedTuple, Self

from bot.tables.views import PlayerView
from bot.text.card_words import own_letters
from bot.text.cards import card_label, meaning
from bot.text.computers import ROBOT, computer_name, nickname
from bot.text.escaping import fitted, one_line
from bot.text.locales import _
from engine.cards import Card
from engine.plays import Play

NAME_ROOM = 32


class Face(NamedTuple):
    """A computer character's face is an emoji, whose image also serves as an avatar."""

    emoji: str
    url: str


@dataclass(frozen=True, slots=True)
class RenderOptions:
    """These options say how one screen shows cards, icons and text that users wrote."""

    emojis: Mapping[Card, str] = field(default_factory=dict)
    """This maps each card to its custom emoji. It is empty if cards are shown as text."""
    plain: bool = False
    """This is true after Discord has rejected the message, which is then sent without users' text."""
    drinks: bool = False
    """This is true if forfeits may be called drinks here."""
    icons: Mapping[str, str] = field(default_factory=dict)
    """This maps a standard emoji, or a translated card label such as `R♥`, to the bot's own emoji."""
    faces: Mapping[str, Face] = field(default_factory=dict)
    """This maps each computer character's name to its face. It is empty until all have been uploaded."""
    avatars: Mapping[int, str] = field(default_factory=dict)
    """This maps each user's id to the URL of their avatar."""
    lagging: bool = False
    """This is true if a hand's message might not be updated while other people move."""

    def in_text(self) -> Self:
        return replace(self, emojis={}, icons={}, faces={})

    def icon(self, standard: str) -> str:
        return self.icons.get(standard, standard)

    def avatar(self, player: PlayerView | None) -> str | None:
        if player and not player.is_human and self.faces:
            return self.faces[nickname(player.nickname)].url
        return self.avatars.get(player.user_id) if player and player.user_id else None

    def card(self, card: Card) -> str:
        if not self._has_pictures():
            return f"`{card_label(card)}`"
        return self.icons.get(card_label(card), self.emojis[card]) if own_letters() else self.emojis[card]

    def _has_pictures(self) -> bool:
        """Return whether cards can be shown as emojis.

        A language with its own rank letters also needs the icons, which include those cards.
        """
        return bool(self.emojis) and (bool(self.icons) or not own_letters())

    def cards(self, cards: Iterable[Card]) -> str:
        if self.emojis and not own_letters():
            return "".join([self.emojis[card] for card in cards])
        return ("" if self._has_pictures() else " ").join(map(self.card, cards))

    def play(self, play: Play) -> str:
        if not play.stand_ins:
            return self.cards([face.card for face in play.faces])
        parts = (self.card(face.card) + (meaning(face) and f"{meaning(face)} ") for face in play.faces)
        return ("" if self._has_pictures() else " ").join(parts).strip()

    def text(self, written: str, room: int = 200, instead: str = "…") -> str:
        """Escape text that a user wrote. Return `instead` if it is empty, or if the screen must be plain."""
        return instead if self.plain else fitted(written, room) or instead

    def person(self, name: str, number: int) -> str:
        return self.text(name, NAME_ROOM, "") or _("Player {number}").format(number=number + 1)

    def computer(self, index: int) -> str:
        return computer_name(index, self.faces[nickname(index)].emoji if self.faces else ROBOT)

    def name(self, player: PlayerView) -> str:
        if not player.is_human:
            return self.computer(player.nickname)
        return self.person(player.name, player.number)

    def label(self, written: str, instead: str = "…") -> str:
        """Prepare text that a user wrote for a button or a menu, falling back to `instead`."""
        return instead if self.plain else one_line(written, 80) or instead


PLAIN = RenderOptions(plain=True)
