"""This module works out par: the places that the expert computer reaches in a day's deals.

It plays the human's seat against the same replies.
"""

import asyncio
import logging
from dataclasses import dataclass, field
from functools import partial
from random import Random

from bot.daily.computer_replies import SEAT, Replies, asked
from bot.daily.days import DailyDays
from bot.daily.scores import Line
from bot.db.database import StorageError
from bot.runtime.scheduler import Scheduler, TryAgain
from bot.runtime.workers import SearchPool, WorkerFailed
from engine.moves import Move
from engine.players import Level
from engine.players.levels import choose, completion
from engine.records import Record
from engine.round import Round, apply
from engine.views import seat_view

log = logging.getLogger(__name__)

RETRY_SECONDS = 60


@dataclass
class _Play:
    """This is the expert's play of one day, as far as it has got."""

    replies: Replies
    rounds: list[Round] = field(default_factory=list)


class ParPlayer:
    """This has the expert play each day's deals in the background to set par.

    Only a whole day's par is stored, so after a restart the expert begins that day again.
    """

    def __init__(self, days: DailyDays, pool: SearchPool, scheduler: Scheduler, pause: float) -> None:
        """The expert waits for `pause` seconds before each move, to leave the workers mostly free."""
        self._days, self._pool, self._scheduler, self._pause = days, pool, scheduler, pause
        self._playing: dict[tuple[int, int], _Play] = {}
        self._one_job = asyncio.Lock()
        """Only one search runs at a time, so that a review waits behind one move at most."""

    def begin(self, guild_id: int, day: int) -> None:
        if (guild_id, day) not in self._playing:
            self._playing[guild_id, day] = _Play(Replies(self._days, guild_id, day))
            self._scheduler.soon(("par", guild_id, day), partial(self._step, guild_id, day))

    async def _step(self, guild_id: int, day: int) -> float | None:
        try:
            if await self._play_on(guild_id, day):
                return self._scheduler.now() + self._pause
        except (WorkerFailed, StorageError) as error:
            log.warning("Server %d's par is put off (%s)", guild_id, type(error).__name__)
            raise TryAgain(RETRY_SECONDS) from None
        except Exception as error:  # Only the error's type is logged, since its text could name cards.
            log.error("Server %d has no par until its next player (%s)", guild_id, type(error).__name__)
        del self._playing[guild_id, day]
        return None

    async def _play_on(self, guild_id: int, day: int) -> bool:
        """Play up to the expert's next turn, and say whether there is one. If there is none, store par."""
        play = self._playing[guild_id, day]
        rounds, may_think = play.rounds, bool(play.rounds)
        if not rounds:
            if (dealt := await self._days.find(guild_id, day)) is None or dealt.par:
                return False
            rounds += (Record.model_validate(deal).round() for deal in dealt.deals)
        for number in range(len(rounds)):
            while not (round_ := rounds[number]).over:
                for seat in asked(round_.position):
                    if seat == SEAT and seat in round_.position.to_act():
                        if not may_think:
                            return True
                        may_think = False
                    if move := await (self._think(round_) if seat == SEAT else play.replies.to(round_, seat)):
                        rounds[number], _ = apply(round_, seat, move)
                        break
        await self._days.set_par(guild_id, day, [Line(r.position.out.index(SEAT), r.moves) for r in rounds])
        return False

    async def _think(self, round_: Round) -> Move | None:
        view = seat_view(round_, SEAT)
        if not view.to_act:
            return completion(Level.EXPERT, view)
        async with self._one_job:
            return await self._pool.run_behind(partial(choose, Level.EXPERT, view, Random(len(round_.moves))))
