"""This module tracks which special rules are still being explained to the players.

A rule is explained when it first acts in a match, until the players have had time to read that. Several moves
can come between two edits of a message, so the time is measured in the players' own moves, which show that
they were looking.
"""

from collections.abc import Collection, Mapping, Sequence

from bot.tables.states import Source
from engine.events import TURNS, Event, Kind

MOST_AT_ONCE = 3
"""At most this many rules are explained at once. A further rule is explained the next time that it acts."""


def unread(
    first_fired: Mapping[str, int],
    decision: int,
    events: Sequence[Event],
    sources: Sequence[Source],
    readers: Collection[int],
) -> list[str]:
    """Give the rules of this round whose explanations may not have been read, oldest first.

    One has been read once each of the `readers`' seats has moved since, and somebody has done more than pass,
    because a pass can be automatic.
    """
    waiting, has_played = set(readers), False
    turns = (event for event in reversed(events) if event.kind in TURNS)
    for turn, source in zip(turns, reversed(sources), strict=False):
        decision -= 1
        if source is Source.PLAYER:
            waiting.discard(turn.seat)
            has_played = has_played or turn.kind is not Kind.PASSED
        if has_played and not waiting:
            break
    return sorted((key for key, at in first_fired.items() if at >= decision), key=first_fired.__getitem__)
