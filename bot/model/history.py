"""Past matches and their finished rounds, as the history shows them."""

from collections.abc import Collection, Mapping, Sequence
from typing import Any, NamedTuple

PAGE = 5


class Visibility(NamedTuple):
    """What a member can see."""

    guild_id: int
    channels: Collection[int]
    here: int
    """Where they are asking. A private thread's members are not known, so its matches show only inside it."""


class Void(NamedTuple):
    act_id: int
    moderator: str
    """Empty for someone forgotten."""
    played: bool


class PastMatch(NamedTuple):
    id: int
    guild_id: int
    channel_id: int
    opened_at: int
    preset: str
    rules_name: str
    rounds: int
    winner: str | None
    """Empty for someone forgotten."""
    winning_computer: int | None
    is_open: bool
    struck_out: bool
    """Its tournament dealt it again, so it counts for nothing."""
    void: Void | None = None


class PastPlayer(NamedTuple):
    player: int
    name: str | None
    """None for a computer, and empty for someone forgotten."""
    nickname: int
    place: int


class HistoryPage(NamedTuple):
    matches: Sequence[PastMatch]
    players: Mapping[int, Sequence[PastPlayer]]
    """By match, the highest total first."""
    newer: int | None
    older: int | None
    """The match with which the page on either side starts."""


class PastRound(NamedTuple):
    number: int
    record: str
    players: list[PastPlayer]


class PlayedRound(NamedTuple):
    """A finished round, at any kind of table, as one person played it. Its record holds every hand."""

    match_id: int
    number: int
    person_id: int
    seat: int
    place: int
    finished_at: int
    record: dict[str, Any]
    preset: str
    rules_name: str
    policy: str
    level: str
    """That of the table's computers."""
