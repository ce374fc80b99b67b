"""Hints are worked out in a thread, and only once for a decision, however often they are asked for."""

import asyncio
from typing import NamedTuple
from weakref import WeakKeyDictionary

from bot.tables.live_table import LiveTable
from bot.tables.views import HandView
from cogs.core.one_at_a_time import OneAtATime
from engine.coach.advice import Advice, advise


class _Hint(NamedTuple):
    decision: int
    advice: Advice


class Hints:
    def __init__(self) -> None:
        self._latest: WeakKeyDictionary[LiveTable, dict[int, _Hint]] = WeakKeyDictionary()
        """Each table's latest hints are kept by player, since two can return cards at the same time."""
        self._one_at_a_time = OneAtATime()

    async def prepare(self, live: LiveTable, user_id: int) -> None:
        """Work out a player's hint, if they are to act and it is not known yet."""
        async with self._one_at_a_time.turn(user_id):
            view = live.hand(user_id)
            if view and view.seat and view.seat.to_act and not self.advice(live, view):
                advice = await asyncio.to_thread(advise, view.seat)
                self._latest.setdefault(live, {})[view.player.number] = _Hint(view.table.decision, advice)

    def advice(self, live: LiveTable, view: HandView) -> Advice | None:
        """Give the hint that was prepared, unless the table has moved on since."""
        hint = self._latest.get(live, {}).get(view.player.number)
        is_current = hint and hint.decision == view.table.decision and view.seat and view.seat.to_act
        return hint.advice if hint and is_current else None
