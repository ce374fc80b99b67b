"""Reviews waiting for real workers."""

import asyncio
import multiprocessing

import pytest

from bot.refusals import Reason, Refusal
from bot.reviews.queue import MOST_REVIEWS, ReviewQueue
from bot.runtime.timers import BackgroundTasks
from bot.runtime.workers import SearchPool
from cogs.reviews.progress import refusal_screen
from tests.club import open_club
from tests.cogs.reviews.rounds import reviewed, split_the_pair
from tests.seen import as_sent


def sent(club, since=0):
    return "\n".join(str(request.json) for request in club.env.http_requests[since:])


def progress(club, since=0):
    """Each thing that a message has said while a review was on its way."""
    bodies = (
        request.json.get("data") or request.json
        for request in club.env.http_requests[since:]
        if isinstance(request.json, dict)
    )
    sent = (as_sent(club.env, body) for body in bodies)
    return sorted({seen.text for seen in sent if seen.drawn_by("progress_screen")})


async def test_people_take_turns_and_a_dead_worker_loses_nothing(tmp_path, caplog, snapshot):
    async with open_club(tmp_path / "a.db", workers=1) as club:
        ann, ben = members = await split_the_pair(club, "Ann", "Ben", rounds=5)
        await club.play_match(members)
        for member, number in [(ann, 1), (ann, 1), (ann, 2), (ann, 3), (ann, 4), (ben, 1)]:
            member.send_press("", club.table, f"review:1:{number}")
        await club.settle()
        done = club.query(
            "SELECT name, number FROM reviews JOIN people ON id = person_id ORDER BY reviews.rowid"
        )
        assert done == [("Ann", 1), ("Ben", 1), ("Ann", 2), ("Ann", 3)]
        assert sorted(seen.view.played.number for seen in ann.private if seen.drawn_by("summary_screen")) == [
            1,
            2,
            3,
        ]
        assert not any(seen.drawn_by("progress_screen") for seen in ann.private + ben.private)
        assert progress(club) == snapshot
        assert progress(club)

        (refused,) = (seen for seen in ann.private if seen.refusal is Reason.TOO_MANY_REVIEWS)
        for worker in multiprocessing.active_children():
            worker.kill()
            worker.join()
        assert (await ann.press("review_page", refused)).view.played.number == 4
        assert "A worker failed" in caplog.text


async def test_a_review_is_kept_and_a_lost_one_is_asked_for_again(club):
    (ann,) = await split_the_pair(club, "Ann")
    summary = await reviewed(ann)
    assert "'custom_id': 'review_page:1:1:0'" in str(club.env.http_requests)
    assert progress(club)
    await club.restart()
    since = len(club.env.http_requests)
    assert (await reviewed(ann)).text == summary.text
    assert not progress(club, since)

    for loss in ("DELETE FROM reviews", "UPDATE reviews SET review = '{'"):
        club.query(loss)
        assert (await ann.press_id("review_page:1:1:0")).text == summary.text
        assert (await ann.press("review_page")).drawn_by("moment_screen")


async def test_the_queue_is_bounded_and_keeps_nothing_of_the_forgotten(club):
    (ann,) = await split_the_pair(club, "Ann")
    store, background = club.env.bot.services.store, BackgroundTasks()
    played = await store.played_rounds.find(club.guild.id, ann.id, 1, 1)
    await store.privacy.forget(ann.id, 0)
    queue = ReviewQueue(store.reviews, SearchPool(0), background)
    requests = [queue.ask(user_id, played) for user_id in range(MOST_REVIEWS)]
    assert [queue.ahead_of(request) for request in requests] == list(range(MOST_REVIEWS))
    assert queue.ask(7, played) is requests[7]
    with pytest.raises(Refusal, match="REVIEW_QUEUE_FULL") as refused:
        queue.ask(ann.id, played)
    assert "100" in str(refusal_screen(refused.value, played).components)

    assert (await requests[0].outcome).review.turning_points == (0,)
    assert queue.ahead_of(queue.ask(ann.id, played)) == MOST_REVIEWS - 1
    await background.close(0)
    await asyncio.sleep(0)
    assert club.query("SELECT * FROM reviews") == club.query("SELECT * FROM accuracies") == []
