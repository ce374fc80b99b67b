"""Computers search in worker processes, so that no answer to a person ever waits for one."""

import asyncio
import logging
import multiprocessing
import os
import signal
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from contextlib import contextmanager, suppress
from functools import partial
from random import Random
from typing import TypeAlias, TypeVar

from bot.runtime.timers import Timer
from engine.moves import Move
from engine.players import Level
from engine.players.levels import COMPUTERS
from engine.views import SeatView

log = logging.getLogger(__name__)

T = TypeVar("T")
Job: TypeAlias = Callable[[], T]
"""A job goes to another process, so it must be a `partial` of a module's own function."""

THINKING_SECONDS = 1.0
_GIVE_UP_SECONDS = 3.0
"""A move is given up after this long. That is the thinking time, with time for a new worker to start."""
_MOVES_FOR_EACH_WORKER = 2
_PATIENCE_SECONDS = 0.5
"""A background job gives way for this long at most, or busy experts could keep it out for good."""
IDLE_SECONDS = 5 * 60
"""The workers exit after this long without a job, which gives their memory back."""
_MOST_CPU_SECONDS = 60
_THREAD_COUNTS = ("OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS", "MKL_NUM_THREADS", "VECLIB_MAXIMUM_THREADS")


class WorkerFailed(Exception):
    """A worker died, or could not be started."""


class SearchPool:
    def __init__(self, workers: int) -> None:
        self._workers = workers
        self._pool: ProcessPoolExecutor | None = None
        self._moves = 0
        self._jobs = 0
        self._in_workers = 0
        self._idle = Timer()
        self._freed = asyncio.Event()
        self.background_room = max(1, workers - 1)
        """This many background jobs run at once. Of several workers, one is kept for live moves."""
        self._background_turn = asyncio.Semaphore(self.background_room)

    async def think(self, level: Level, view: SeatView, seed: int) -> Move | None:
        """Give a level's move, or None if the workers are busy, slow or dead."""
        if self._moves >= self._workers * _MOVES_FOR_EACH_WORKER:
            return None
        try:
            with self._moving():
                async with asyncio.timeout(_GIVE_UP_SECONDS):
                    deadline = time.time() + THINKING_SECONDS
                    return await self._in_worker(partial(_think, level, view, seed, deadline))
        except TimeoutError:
            self.close()
        except WorkerFailed:
            pass
        log.warning("A worker gave no move, so an expert plays without searching")
        return None

    async def run(self, job: Job[T]) -> T:
        """Run a job that a player is waiting for. It ranks with live moves, and is never turned away."""
        with self._moving():
            return await self._with_retry(job)

    async def run_behind(self, job: Job[T]) -> T:
        """Run a job that gives way to live moves. Nothing interrupts it, so keep it well under a second."""
        async with self._background_turn:
            with suppress(TimeoutError):
                async with asyncio.timeout(_PATIENCE_SECONDS):
                    while self._moves and self._moves + self._jobs >= self._workers:
                        await self._freed.wait()
            self._jobs += 1
            try:
                return await self._with_retry(job)
            finally:
                self._jobs -= 1

    def close(self) -> None:
        """Let the workers go once they have done what they were given. Any later work starts others."""
        self._idle.cancel()
        if self._pool:
            self._pool.shutdown(wait=False)
            self._pool = None

    @contextmanager
    def _moving(self) -> Iterator[None]:
        self._moves += 1
        try:
            yield
        finally:
            self._moves -= 1
            self._freed.set()
            self._freed.clear()

    async def _with_retry(self, job: Job[T]) -> T:
        """Run a job, and again if its worker dies. This raises `WorkerFailed` if the second dies as well."""
        if not self._workers:
            return await asyncio.to_thread(job)
        try:
            return await self._in_worker(job)
        except WorkerFailed:
            return await self._in_worker(job)

    async def _in_worker(self, job: Job[T]) -> T:
        pool = self._pool
        self._in_workers += 1
        self._idle.cancel()
        try:
            if pool is None:
                pool = self._pool = _new_pool(self._workers)
            return await asyncio.get_running_loop().run_in_executor(pool, _within_limit, job)
        except (BrokenExecutor, OSError) as error:
            log.warning("A worker failed (%s)", type(error).__name__)
            if pool is self._pool:
                self.close()
            raise WorkerFailed from None
        finally:
            self._in_workers -= 1
            if self._pool and not self._in_workers:
                self._idle.set(IDLE_SECONDS, self.close)


def _new_pool(workers: int) -> ProcessPoolExecutor:
    # numpy would start a thread a core in each worker. It reads these on import, before `_start_worker`.
    os.environ.update(dict.fromkeys(_THREAD_COUNTS, "1"))
    # A forked worker would inherit the database's locks and the gateway's socket.
    return ProcessPoolExecutor(workers, multiprocessing.get_context("spawn"), _start_worker)


def _start_worker() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if hasattr(os, "nice"):
        os.nice(19)
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    """End this worker when the bot ends, since a bot that is killed cannot tell it to stop."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)


def _within_limit(job: Job[T]) -> T:
    """Run a job under a limit on CPU time that ends its worker, so that it holds up no other for good."""
    if hasattr(signal, "setitimer"):
        signal.setitimer(signal.ITIMER_PROF, _MOST_CPU_SECONDS)
    return job()


def _think(level: Level, view: SeatView, seed: int, deadline: float) -> Move:
    return COMPUTERS[level].choose(view, Random(seed), lambda: time.time() > deadline)
