"""A person, as one server knows them, and their own choices."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Preferences:
    auto_pass: bool = False
    mentions: bool = True
    text_cards: bool = False


@dataclass(frozen=True, slots=True)
class DirectMessageChoice:
    """A user's request to be reminded by direct message."""

    language: str
    """That of their Discord when they asked."""
    refused: bool
    """Discord would not deliver one, so none is sent until they ask again."""


@dataclass(frozen=True, slots=True)
class Person:
    id: int
    user_id: int | None
    """None once they have been forgotten."""
    name: str
    preferences: Preferences = Preferences()
