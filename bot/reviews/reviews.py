"""This module stores the coach's reviews of people's rounds, and their accuracy over time."""

from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean
from typing import NamedTuple

from pydantic import TypeAdapter, ValidationError

from bot.boards.played_rounds import PlayedRound
from bot.boards.scores import VOIDED
from bot.db.database import Database
from bot.reviews.drills import add_mistakes
from engine.coach.reviews import Review

RECENT_REVIEWS = 10


@dataclass(frozen=True, slots=True, repr=False)
class RoundReview:
    """This is the review of one person's round.

    It is stored, so give a new field a default and rename none.
    """

    review: Review
    moves: tuple[int, ...]
    """For each verdict, this gives how many of the round's moves came before it."""

    @property
    def choices(self) -> int:
        return sum(verdict.mattered and not verdict.forced for verdict in self.review.verdicts)

    @property
    def moments(self) -> list[int]:
        """Return the indexes of the verdicts worth showing: the turning points and the best move."""
        best = self.review.best_move
        return sorted({*self.review.turning_points, *([] if best is None else [best])})


class Accuracy(NamedTuple):
    """This is a person's accuracy in one reviewed round."""

    match_id: int
    number: int
    finished_at: int
    percent: float
    choices: int
    is_kept: bool
    """This is true if the review can still be opened. A practice round's is deleted with its table."""


def average(rounds: Sequence[Accuracy]) -> float:
    """Return the mean accuracy of some rounds, weighting each by how many choices the player had in it."""
    return fmean([each.percent for each in rounds], [each.choices for each in rounds])


_REVIEW = TypeAdapter(RoundReview)


class Reviews:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def find(self, played: PlayedRound) -> RoundReview | None:
        rows = await self._database.read(
            "SELECT review FROM reviews WHERE match_id = ? AND person_id = ? AND number = ?",
            *(played.match_id, played.person_id, played.number),
        )
        try:
            return _REVIEW.validate_json(rows[0][0]) if rows else None
        except ValidationError:
            return None  # A review that cannot be read is simply worked out again.

    async def keep(self, played: PlayedRound, judged: RoundReview, counts: bool) -> None:
        """Store a review, unless its player was forgotten or its match deleted in the meantime.

        If it `counts`, its accuracy is kept too, and its mistakes join the drill.
        """
        key = played.match_id, played.person_id, played.number
        async with self._database.transaction() as writer:
            kept = await writer.execute_fetchall(
                """INSERT OR REPLACE INTO reviews SELECT ?1, ?2, ?3, ?4 FROM matches, people
                   WHERE matches.id = ?1 AND people.id = ?2 AND user_id IS NOT NULL RETURNING 1""",
                (*key, _REVIEW.dump_json(judged).decode()),
            )
            if kept and counts:
                await add_mistakes(writer, played, zip(judged.moves, judged.review.verdicts, strict=True))
            if kept and counts and judged.review.accuracy is not None:
                await writer.execute(
                    "INSERT OR REPLACE INTO accuracies VALUES (?2, ?1, ?3, ?4, ?5, ?6)",
                    (*key, played.finished_at, judged.review.accuracy, judged.choices),
                )

    async def accuracies(self, guild_id: int, user_id: int, most: int) -> list[Accuracy]:
        """Return a user's latest accuracies in the order of play, leaving out void matches."""
        rows = await self._database.read(
            f"""SELECT match_id, number, finished_at, percent, choices, reviews.rowid IS NOT NULL
               FROM accuracies LEFT JOIN reviews USING (match_id, person_id, number)
               WHERE person_id = (SELECT id FROM people WHERE guild_id = ? AND user_id = ?)
               AND NOT EXISTS (SELECT 1 FROM matches WHERE id = accuracies.match_id AND {VOIDED})
               ORDER BY finished_at DESC, match_id DESC, number DESC LIMIT ?""",
            *(guild_id, user_id, most),
        )
        return [Accuracy._make(row) for row in reversed(rows)]
