"""Par: what the expert makes of a day's deals, in the player's seat and against the same replies."""

import asyncio
import logging
from functools import partial
from random import Random

from bot.daily.days import DailyDays
from bot.daily.rivals import SEAT, Replies, asked
from bot.daily.scores import Line
from bot.db.database import StorageError
from bot.runtime.timers import BackgroundTasks
from bot.runtime.workers import SearchPool, WorkerFailed
from engine.moves import Move
from engine.players import Level
from engine.players.levels import choose, completion
from engine.records import Record
from engine.round import Round, apply
from engine.views import seat_view

log = logging.getLogger(__name__)

RETRY_SECONDS = 60


class ParPlayer:
    """Only a whole day's par is stored, so after a restart the expert begins that day again."""

    def __init__(self, days: DailyDays, pool: SearchPool, background: BackgroundTasks, pause: float) -> None:
        self._days, self._pool, self._background = days, pool, background
        self._pause = pause
        """Before each of the expert's moves. It has the minutes that a player takes, and needs seconds."""
        self._playing: dict[tuple[int, int], asyncio.Task[object] | None] = {}
        self._one_job = asyncio.Lock()
        """So that a review waits behind one move at most, however many servers' days have just begun."""

    def begin(self, guild_id: int, day: int) -> None:
        if (guild_id, day) not in self._playing:
            self._playing[guild_id, day] = None
            self._background.run(self._play_day(guild_id, day))

    def stop(self) -> None:
        for task in filter(None, self._playing.values()):
            task.cancel()

    async def _play_day(self, guild_id: int, day: int) -> None:
        self._playing[guild_id, day] = asyncio.current_task()
        replies = Replies(self._days, guild_id, day)
        try:
            while True:
                try:
                    if (dealt := await self._days.find(guild_id, day)) and not dealt.par:
                        rounds = (Record.model_validate(deal).round() for deal in dealt.deals)
                        par = [await self._play(round_, replies) for round_ in rounds]
                        await self._days.set_par(guild_id, day, par)
                    return
                except (WorkerFailed, StorageError) as error:
                    log.warning("Server %d's par is put off (%s)", guild_id, type(error).__name__)
                    await asyncio.sleep(RETRY_SECONDS)
        except Exception as error:  # Its own text could name cards that are still to be played.
            log.error("Server %d has no par until its next player (%s)", guild_id, type(error).__name__)
        finally:
            del self._playing[guild_id, day]

    async def _play(self, round_: Round, replies: Replies) -> Line:
        while not round_.over:
            for seat in asked(round_.position):
                if move := await (self._think(round_) if seat == SEAT else replies.to(round_, seat)):
                    round_, _ = apply(round_, seat, move)
                    break
        return Line(round_.position.out.index(SEAT), round_.moves)

    async def _think(self, round_: Round) -> Move | None:
        view = seat_view(round_, SEAT)
        if not view.to_act:
            return completion(Level.EXPERT, view)
        await asyncio.sleep(self._pause)
        async with self._one_job:
            return await self._pool.run_behind(partial(choose, Level.EXPERT, view, Random(len(round_.moves))))
