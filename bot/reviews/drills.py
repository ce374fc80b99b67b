"""This module stores the mistakes that a player is asked again, and decides when each is next due."""

import json
from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from typing import NamedTuple

from pydantic import TypeAdapter, ValidationError

from bot.boards.played_rounds import PlayedRound
from bot.db.database import Connection, Database, Row
from bot.durations import DAY
from bot.reviews.mistake_kinds import MistakeKind, kind_of
from bot.tables import practice
from engine.coach.reviews import Verdict
from engine.moves import IllegalMove, parse_move
from engine.records import RefusedMove
from engine.round import apply
from engine.views import SeatView, seat_view

DAYS_APART = (1, 3, 7, 21, 60, 180)
"""A position comes back after this many days, by how many times running it was answered right."""
MOST_KEPT = 200
"""Each person keeps this many of their newest mistakes."""
RECENT_MISTAKES = 50
_LEEWAY = 4 * 60 * 60
"""A position is due this much early, so that someone who drills each evening never just misses it."""


@dataclass(frozen=True, slots=True, repr=False)
class Answer:
    """This is a judged answer to a drill. It is stored, so give a new field a default and rename none."""

    move: str
    """The move is written as in a record. It is empty if the player asked to be shown."""
    is_right: bool
    lesson: Verdict
    """This holds the reason. It compares a wrong answer with the best, or a right one with the mistake."""


@dataclass(frozen=True, slots=True, repr=False)
class Drill:
    """A drill is the position of one mistake, as its player saw it, with how they have answered it since."""

    id: int
    preset: str
    rules_name: str
    view: SeatView
    verdict: Verdict
    due_at: int
    answers: int = 0
    streak: int = 0
    last_answer: Answer | None = None


class Agenda(NamedTuple):
    """An agenda says what a person has to drill."""

    ready: int
    """This many positions are due, or are new and so may be tried early."""
    next_at: int | None
    """This is when the first position is due. It is None if the person has none."""


_VERDICT, _ANSWER = TypeAdapter(Verdict), TypeAdapter(Answer)
_THEIRS = "person_id = (SELECT id FROM people WHERE guild_id = ?1 AND user_id = ?2)"
# A date that was set while the clock ran far ahead would keep its position away for as long, so it is due.
_DUE = f"(due_at <= ?3 OR scheduled_at > ?3 + {DAY})"
_COLUMNS = "id, preset, rules_name, record, moves_before, seat, verdict, due_at, answers, streak, last_answer"


def _due_after(at: int, streak: int) -> int:
    return at + DAYS_APART[min(streak, len(DAYS_APART) - 1)] * DAY - _LEEWAY


async def add_mistakes(
    writer: Connection, played: PlayedRound, judged: Iterable[tuple[int, Verdict]]
) -> None:
    """Add a review's mistakes to the drill. Each verdict comes with the number of moves before it."""
    for moves_before, verdict in judged:
        if verdict.mistake:
            await writer.execute(
                """INSERT OR IGNORE INTO drills (person_id, match_id, number, moves_before, seat, preset,
                   rules_name, verdict, scheduled_at, due_at, record)
                   VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)""",
                (
                    *(played.person_id, played.match_id, played.number, moves_before, played.seat),
                    *(played.preset, played.rules_name or "", _VERDICT.dump_json(verdict).decode()),
                    *(played.finished_at, _due_after(played.finished_at, 0), json.dumps(played.record)),
                ),
            )
    await writer.execute(
        """DELETE FROM drills WHERE id IN
           (SELECT id FROM drills WHERE person_id = ? ORDER BY id DESC LIMIT -1 OFFSET ?)""",
        (played.person_id, MOST_KEPT),
    )


def _drill(row: Row) -> Drill:
    drill_id, preset, rules_name, record, moves_before, seat, verdict, due_at, answers, streak, last = row
    round_, mistake = practice.cut(json.loads(record), moves_before), _VERDICT.validate_json(verdict)
    for move in (mistake.played, mistake.best):
        apply(round_, seat, parse_move(move))  # This raises if the rules no longer allow the move.
    answer = _ANSWER.validate_json(last) if last else None
    return Drill(
        drill_id, preset, rules_name, seat_view(round_, seat), mistake, due_at, answers, streak, answer
    )


class Drills:
    """This reads and reschedules drills. Every query names the user, so nobody gets another's hand."""

    def __init__(self, database: Database) -> None:
        self._database = database

    async def agenda(self, guild_id: int, user_id: int, now: float) -> Agenda:
        sql = f"SELECT count(*) FILTER (WHERE {_DUE} OR answers = 0), min(due_at) FROM drills WHERE {_THEIRS}"
        (row,) = await self._database.read(sql, guild_id, user_id, now)
        return Agenda._make(row)

    async def find(self, guild_id: int, user_id: int, drill_id: int) -> Drill | None:
        return await self._first("id = ?3", guild_id, user_id, drill_id)

    async def next(self, guild_id: int, user_id: int, now: float, early: bool) -> Drill | None:
        """Return the position that has been due the longest. With `early`, one never asked will also do."""
        return await self._first(f"({_DUE} OR (?4 AND answers = 0))", guild_id, user_id, now, early)

    async def record(self, drill: Drill, answer: Answer, now: float) -> None:
        """Store an answer and set the next date, unless this asking has been answered already.

        A right answer that comes early does not lengthen the wait, since the review is still fresh.
        """
        await self._database.write(
            f"""UPDATE drills SET answers = answers + 1, last_answer = ?4, scheduled_at = ?3,
                streak = iif(?5, streak + {_DUE}, 0), due_at = iif(?5 AND {_DUE}, ?6, ?7)
                WHERE id = ?1 AND answers = ?2""",
            *(drill.id, drill.answers, int(now), _ANSWER.dump_json(answer).decode(), answer.is_right),
            *(_due_after(int(now), drill.streak + 1), _due_after(int(now), 0)),
        )

    async def commonest_kind(self, guild_id: int, user_id: int) -> MistakeKind | None:
        """Return the commonest kind among a user's recent mistakes. Of equals, it is the latest."""
        sql = f"SELECT verdict FROM drills WHERE {_THEIRS} ORDER BY id DESC LIMIT ?3"
        kinds: Counter[MistakeKind] = Counter()
        for (verdict,) in await self._database.read(sql, guild_id, user_id, RECENT_MISTAKES):
            with suppress(ValidationError):
                kinds[kind_of(_VERDICT.validate_json(verdict))] += 1
        return max(kinds, key=kinds.__getitem__, default=None)

    async def _first(self, condition: str, *values: float) -> Drill | None:
        """Return the first drill that fits. One that a corrected rule refuses, or is damaged, is dropped."""
        sql = f"SELECT {_COLUMNS} FROM drills WHERE {_THEIRS} AND {condition} ORDER BY due_at, id LIMIT 1"
        while rows := await self._database.read(sql, *values):
            with suppress(RefusedMove, IllegalMove, ValueError):
                return _drill(rows[0])
            await self._database.write("DELETE FROM drills WHERE id = ?", rows[0][0])
        return None
