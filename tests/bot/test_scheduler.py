from datetime import timedelta

import pytest

from bot.runtime.scheduler import TryAgain


@pytest.fixture
def scheduler(club):
    scheduler = club.env.bot.services.scheduler
    scheduler.now = lambda: club.env.now().timestamp()  # The bot's own clock is simulated only in its tasks.
    return scheduler


def noting(scheduler, runs, failures=0):
    """A job that notes when it runs, and fails at first."""
    began = scheduler.now()

    async def job():
        runs.append(round(scheduler.now() - began))
        if len(runs) <= failures:
            raise KeyError

    return job


async def schedule(club, call, *arguments, **options):
    with club.env._bot_scope():
        call(*arguments, **options)
    await club.settle()


async def test_a_job_is_run_again_after_any_failure_and_then_no_more(club, scheduler):
    runs = []
    await schedule(club, scheduler.at, scheduler.now() + 100, "job", noting(scheduler, runs, failures=4))
    await club.wait(3600)
    assert runs == [100, 110, 120, 130, 160]


async def test_a_repeated_job_outlives_a_failure(club, scheduler):
    runs = []
    await schedule(club, scheduler.every, 100, "job", noting(scheduler, runs, failures=1), first=50)
    await club.wait(300)
    assert runs == [50, 60, 160, 260]


async def test_a_later_request_replaces_the_earlier_and_a_cancelled_job_never_runs(club, scheduler):
    runs = []
    for key, seconds in ("moved", 50), ("moved", 70), ("cancelled", 60):
        await schedule(club, scheduler.at, scheduler.now() + seconds, key, noting(scheduler, runs))
    scheduler.cancel("cancelled")
    await club.wait(300)
    assert runs == [70]


@pytest.mark.parametrize(("jump", "ran_at"), [(7000, 7200), (9000, 9072), (-3600, 7200)])
async def test_a_job_follows_the_wall_clock_when_that_jumps(club, scheduler, jump, ran_at):
    runs = []
    await schedule(club, scheduler.at, scheduler.now() + 7200, "job", noting(scheduler, runs))
    club.env.backend.clock._epoch += timedelta(seconds=jump)
    await club.wait(4 * 3600)
    assert runs == [ran_at]


async def test_a_job_that_asks_to_be_tried_again_logs_nothing(club, scheduler, caplog):
    runs, waits = [], [None, 500]

    async def job():
        await noted()
        if waits:
            raise TryAgain(waits.pop(0))

    noted = noting(scheduler, runs)
    await schedule(club, scheduler.soon, "job", job)
    await club.wait(3600)
    assert (runs, caplog.records) == ([0, 10, 510], [])


async def test_a_failure_does_not_bring_forward_the_job_that_has_replaced_it(club, scheduler):
    runs = []

    async def replaced():
        scheduler.at(scheduler.now() + 100, "job", noting(scheduler, runs))
        raise TryAgain

    await schedule(club, scheduler.soon, "job", replaced)
    await club.wait(300)
    assert runs == [100]


async def test_a_clock_that_is_put_back_holds_a_chore_up_for_one_wait_at_most(club, scheduler):
    runs = []
    await schedule(club, scheduler.every, 3600, "job", noting(scheduler, runs), first=3600)
    club.env.backend.clock._epoch -= timedelta(days=365)
    await club.wait(3 * 3600)
    assert len(runs) == 2
