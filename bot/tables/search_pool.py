"""Computers search in worker processes, so that no answer to a person ever waits for one."""

import asyncio
import logging
import multiprocessing
import os
import signal
import threading
import time
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from random import Random

from engine.moves import Move
from engine.players import Level
from engine.players.levels import COMPUTERS
from engine.views import SeatView

log = logging.getLogger(__name__)

THINKING_SECONDS = 1.0
_GIVE_UP_SECONDS = 3.0
"""Beyond the cap, this leaves a new worker time to start."""
_WAITING_A_WORKER = 2


class SearchPool:
    def __init__(self, workers: int) -> None:
        self._workers = workers
        self._pool: ProcessPoolExecutor | None = None
        self._busy = 0

    async def think(self, level: Level, view: SeatView, seed: int) -> Move | None:
        """A level's move; or None if the workers are busy, slow or dead."""
        if self._busy >= self._workers * _WAITING_A_WORKER:
            return None
        self._busy += 1
        pool = self._pool
        try:
            if pool is None:
                # A forked worker would inherit the database's locks and the gateway's socket.
                pool = self._pool = ProcessPoolExecutor(
                    self._workers, multiprocessing.get_context("spawn"), _start_worker
                )
            async with asyncio.timeout(_GIVE_UP_SECONDS):
                return await asyncio.get_running_loop().run_in_executor(
                    pool, _think, level, view, seed, time.time() + THINKING_SECONDS
                )
        except (BrokenExecutor, OSError) as error:
            log.warning("A thinking worker failed (%s), so an expert plays as normal", type(error).__name__)
            if pool is self._pool:
                self.close()
            return None
        finally:
            self._busy -= 1

    def close(self) -> None:
        if self._pool:
            self._pool.shutdown(wait=False, cancel_futures=True)
            self._pool = None


def _start_worker() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if hasattr(os, "nice"):
        os.nice(19)
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    """A bot that is killed cannot tell its workers to stop."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)


def _think(level: Level, view: SeatView, seed: int, deadline: float) -> Move:
    return COMPUTERS[level].choose(view, Random(seed), lambda: time.time() > deadline)
