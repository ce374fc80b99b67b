"""This module queues reviews for a worker. Users take turns, so asking for several holds up nobody else."""

import asyncio
import logging
from dataclasses import dataclass, field
from functools import partial
from itertools import chain, zip_longest

from bot.boards.played_rounds import PlayedRound
from bot.db.database import StorageError
from bot.refusals import Reason, Refusal
from bot.reviews.reviews import Reviews, RoundReview
from bot.runtime.timers import BackgroundTasks
from bot.runtime.workers import SearchPool
from bot.tables.states import Policy, Source
from engine.coach.judging import verdict_on
from engine.coach.reviews import Decision, decisions, summarise
from engine.records import Record, RefusedMove

log = logging.getLogger(__name__)


def sources(played: PlayedRound) -> dict[int, Source]:
    """Return who made each of the seat's moves, by its index in the record. The default is the player."""
    noted = played.record.get("sources", [])
    return {
        index: Source(noted[index]) if index < len(noted) else Source.PLAYER
        for index, move in enumerate(played.record["moves"])
        if move.startswith(f"{played.seat} ")
    }


def own_decisions(played: PlayedRound) -> list[Decision]:
    """Return the decisions that the player made themselves.

    Raises `RefusedMove` if a rule has since changed.
    """
    made_by, round_ = sources(played), Record.model_validate(played.record).round()
    return [each for each in decisions(round_, played.seat) if made_by[each.after] is Source.PLAYER]


MOST_REVIEWS = 100
REVIEWS_A_USER = 3


@dataclass(eq=False, repr=False)
class Request:
    """A request is one pending review. Asking for the same review again shares it."""

    user_id: int
    played: PlayedRound
    outcome: asyncio.Future[RoundReview | Refusal] = field(default_factory=asyncio.Future)
    moves: int = 0
    """This is how many moves there are to judge, which is known once the review has begun."""
    judged: int = 0


class ReviewQueue:
    """This queue gives users' reviews to the workers in turn.

    It is not saved, so after a restart the next press asks again.
    """

    def __init__(self, reviews: Reviews, pool: SearchPool, background: BackgroundTasks) -> None:
        self._reviews = reviews
        self._pool = pool
        self._background = background
        self._running: list[Request] = []
        self._waiting: dict[int, list[Request]] = {}
        """This holds each user's waiting requests, with the users in the order of their turns."""

    def ask(self, user_id: int, played: PlayedRound) -> Request:
        everyone = self._in_order()
        own = [request for request in everyone if request.user_id == user_id]
        for request in own:
            if (request.played.match_id, request.played.number) == (played.match_id, played.number):
                return request
        if len(own) >= REVIEWS_A_USER:
            raise Refusal(Reason.TOO_MANY_REVIEWS, REVIEWS_A_USER)
        if len(everyone) >= MOST_REVIEWS:
            raise Refusal(Reason.REVIEW_QUEUE_FULL, MOST_REVIEWS)
        request = Request(user_id, played)
        self._waiting.setdefault(user_id, []).append(request)
        self._start_next()
        return request

    def ahead_of(self, request: Request) -> int:
        """Return how many reviews are queued before this one, or 0 if it has begun."""
        waiting = request in self._waiting.get(request.user_id, ())
        return self._in_order().index(request) if waiting else 0

    def _in_order(self) -> list[Request]:
        return [*self._running, *filter(None, chain(*zip_longest(*self._waiting.values())))]

    def _start_next(self) -> None:
        if self._waiting and len(self._running) < self._pool.background_room:
            user_id = next(iter(self._waiting))
            request = self._waiting[user_id].pop(0)
            self._send_to_back(user_id)
            self._running.append(request)
            self._background.run(self._work(request))

    def _send_to_back(self, user_id: int) -> None:
        if requests := self._waiting.pop(user_id, None):
            self._waiting[user_id] = requests

    async def _work(self, request: Request) -> None:
        played = request.played
        outcome: RoundReview | Refusal
        try:
            outcome = await self._reviews.find(played) or await self._judge(request)
        except RefusedMove:
            outcome = Refusal(Reason.RULES_CORRECTED)
        except Exception as error:  # Only the error's type is logged, since its text could name cards.
            log.error(
                "Match %d, round %d: no review (%s)", played.match_id, played.number, type(error).__name__
            )
            outcome = Refusal(Reason.REVIEW_FAILED)
        request.outcome.set_result(outcome)
        self._running.remove(request)
        self._send_to_back(request.user_id)  # The user goes behind anyone who has asked in the meantime.
        self._start_next()

    async def _judge(self, request: Request) -> RoundReview:
        played, verdicts = request.played, []
        decisions = own_decisions(played)
        request.moves = len(decisions)
        for decision in decisions:
            job = partial(verdict_on, decision.view, decision.move, decision.after)
            verdicts.append(await self._pool.run_behind(job))
            request.judged += 1
        review = summarise(verdicts, len(played.record["hands"]), played.place + 1)
        judged = RoundReview(review, tuple(decision.after for decision in decisions))
        try:
            # A second try is made with hindsight, so its accuracy counts for nothing.
            await self._reviews.keep(played, judged, counts=played.policy != Policy.RETRY)
        except StorageError as error:
            log.error("A review could not be kept: %s", error)
        return judged
