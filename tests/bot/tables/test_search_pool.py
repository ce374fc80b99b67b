"""Jobs in real workers."""

import asyncio
import multiprocessing.connection
import os
import signal
import time
from functools import partial

import pytest

from bot.runtime.workers import IDLE_SECONDS, SearchPool, WorkerFailed


@pytest.fixture
def pool():
    pool = SearchPool(1)
    yield pool
    pool.close()


async def test_a_background_job_gives_way_to_live_work_but_not_for_ever(pool):
    assert await pool.run_behind(partial(os.getenv, "OPENBLAS_NUM_THREADS")) == "1"
    *behind, live = await asyncio.gather(*(pool.run_behind(time.time) for _ in range(3)), pool.run(time.time))
    assert behind[0] < live < behind[1] < behind[2]

    async def play_on():
        while not job.done():
            await pool.run(partial(time.sleep, 0.05))

    players = asyncio.gather(play_on(), play_on())
    job = asyncio.create_task(pool.run_behind(os.getpid))
    await players
    assert job.result() != os.getpid()


async def test_a_job_outlives_one_worker_but_not_two(pool):
    first = await pool.run(os.getpid)
    os.kill(first, signal.SIGKILL)
    assert await pool.run_behind(os.getpid) != first
    with pytest.raises(WorkerFailed):
        await pool.run_behind(partial(os._exit, 1))


async def test_with_no_workers_a_job_runs_in_the_bot():
    assert await SearchPool(0).run_behind(os.getpid) == os.getpid()


async def test_a_worker_exits_after_a_while_without_a_job_and_another_takes_the_next(club):
    pool = club.env.bot.services.search_pool

    async def worker():
        with club.env._bot_scope():
            return await pool.run(os.getpid)

    first = await worker()
    for _ in range(2):
        await club.wait(IDLE_SECONDS - 10)
        assert await worker() == first
    process = next(child for child in multiprocessing.active_children() if child.pid == first)
    await club.wait(IDLE_SECONDS)
    assert multiprocessing.connection.wait([process.sentinel], timeout=60)
    assert await worker() != first
