"""This module builds one reader's views of the daily deal.

It shows only cards from deals that they finished.
"""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import NamedTuple, Self

from bot.boards.played_rounds import PlayedRound
from bot.daily.dailies import Dailies
from bot.daily.scores import FIRST_RATING, DailyBoard, DailyStanding, Entry, Line, points, solo_rating, streak
from bot.people.people import Person
from bot.servers.calendar import Day
from bot.servers.settings import ServerSettings
from engine.records import Record, RefusedMove
from engine.round import Round


class Heading(NamedTuple):
    day: int
    preset: str
    rules_name: str


@dataclass(frozen=True)
class Invitation:
    """This is the view of today's deals for someone who has not finished them."""

    heading: Heading
    ends_at: int
    streak: int
    finishers: int
    deal: int
    """This is the deal that the reader has reached, from 1, or 0 if they have not begun."""
    used_up: bool
    """This is true if the reader has had today's try and it left no result."""
    yesterday: Entry | None


@dataclass(frozen=True)
class Result:
    heading: Heading
    today: Day
    entry: Entry
    table_id: int | None
    """This is the id of the reader's table, or None once that has been deleted."""
    standing: DailyStanding | None
    streak: int
    rating: int | None
    rating_change: int
    yesterday: Entry | None


@dataclass(frozen=True)
class BoardPage:
    board: DailyBoard
    day: int
    today: int
    number: int
    rows: Sequence[DailyStanding]
    has_more: bool
    own: DailyStanding | None
    par: int | None
    """On a single day's board, this is par in points."""


class Rival(NamedTuple):
    """A rival is a person, or par, whose play the reader can compare with their own."""

    person_id: int
    """The id is 0 for par."""
    name: str
    points: int


@dataclass(frozen=True, repr=False)
class Comparison:
    """This is the view of one deal with all hands shown, and of how one rival played it."""

    day: int
    number: int
    reader_id: int
    own_place: int
    rivals: Sequence[Rival]
    shown: Rival
    place: int
    steps: Sequence[Round]
    """These are the round as dealt, and then the round after each move of the rival's play."""
    own_moves: Sequence[str]


PAGE = 10
PAR = 0
"""This takes the place of a person's id when the rival is par."""
_MOST_RIVALS = 23
"""This many rivals, with par and the reader, fill a menu of 25."""


@dataclass(frozen=True)
class Reader:
    """A reader builds the daily deal's views for one user at one moment. It stores nothing about them."""

    dailies: Dailies
    guild_id: int
    user_id: int
    settings: ServerSettings
    today: Day
    person: Person | None
    entries: dict[int, Entry]
    """These are the user's entries by day, oldest first."""
    days_off: set[int]

    @classmethod
    async def of(
        cls, dailies: Dailies, guild_id: int, user_id: int, person: Person | None, settings: ServerSettings
    ) -> Self:
        today = await dailies.today(guild_id, settings)
        entries = {
            entry.day: entry for entry in (await dailies.entries(guild_id, person.id) if person else ())
        }
        days_off = await dailies.outages.days_off(settings.turn_of_day)
        return cls(dailies, guild_id, user_id, settings, today, person, entries, days_off)

    def has_finished(self, day: int) -> bool:
        return day in self.entries and self.entries[day].finished

    async def invitation(self) -> Invitation:
        day, entry = self.today.number, self.entries.get(self.today.number)
        top = await self.dailies.tries.board(self.guild_id, DailyBoard.DAY, day, 1)
        played = await self.dailies.rounds(self.person.id, day) if self.person and entry else []
        return Invitation(
            await self._heading(day),
            self.today.ends_at,
            self._streak(),
            finishers=top[0].among if top else 0,
            deal=len(played) + 1 if entry else 0,
            used_up=entry.ended if entry else await self.is_marked(),
            yesterday=self.entries.get(day - 1),
        )

    async def is_marked(self) -> bool:
        return await self.dailies.tries.is_marked(self.guild_id, self.today.number, self.user_id)

    async def result(self, day: int) -> Result | None:
        if not (self.person and self.has_finished(day)):
            return None
        played = await self.dailies.rounds(self.person.id, day)
        rating = solo_rating([entry for entry in self.entries.values() if entry.day <= day])
        before = solo_rating([entry for entry in self.entries.values() if entry.day < day]) or FIRST_RATING
        return Result(
            await self._heading(day),
            self.today,
            self.entries[day],
            played[0].match_id if played else None,
            await self._standing(DailyBoard.DAY, day),
            self._streak(),
            rating,
            (rating or before) - before,
            self.entries.get(day - 1) if day == self.today.number else None,
        )

    async def board(self, board: DailyBoard, day: int, number: int) -> BoardPage:
        rows = await self.dailies.tries.board(self.guild_id, board, day, PAGE + 1, number * PAGE)
        dealt = await self.dailies.days.find(self.guild_id, day) if board is DailyBoard.DAY else None
        par = points(dealt.pars, dealt.seats) if dealt and dealt.par else None
        own = await self._standing(board, day)
        return BoardPage(board, day, self.today.number, number, rows[:PAGE], len(rows) > PAGE, own, par)

    async def comparison(self, day: int, number: int, person_id: int) -> Comparison | None:
        """Compare the reader's play of a deal with a rival's.

        Return None unless the reader has finished that day and their table is still stored.
        """
        dealt = await self.dailies.days.find(self.guild_id, day)
        if not (self.person and dealt and self.has_finished(day)):
            return None
        if not (own := await self._played(day, number, self.person.id)):
            return None
        reader = Rival(self.person.id, self.person.name, points(self.entries[day].places, dealt.seats))
        top = await self.dailies.tries.board(self.guild_id, DailyBoard.DAY, day, _MOST_RIVALS)
        rivals = [Rival(PAR, "", points(dealt.pars, dealt.seats))] if dealt.par else []
        rivals += [reader, *(Rival(*row[1:4]) for row in top if row.person_id != reader.person_id)]
        shown = next((rival for rival in rivals if rival.person_id == person_id), reader)
        if shown.person_id == PAR:
            line = dealt.par[number - 1]
        elif theirs := await self._played(day, number, shown.person_id):
            line = _line(theirs)
        else:
            shown, line = reader, _line(own)
        steps: list[Round] = []
        # If a rule has been corrected since, the replay stops at the first move that is now illegal.
        with suppress(RefusedMove):
            steps.extend(Record.model_validate({**dealt.deals[number - 1], "moves": [*line.moves]}).rounds())
        return Comparison(
            day, number, reader.person_id, own.place, rivals, shown, line.place, steps, _line(own).moves
        )

    async def _played(self, day: int, number: int, person_id: int) -> PlayedRound | None:
        rounds = await self.dailies.rounds(person_id, day)
        return next((played for played in rounds if played.number == number), None)

    async def _heading(self, day: int) -> Heading:
        rules = await self.dailies.rules(self.guild_id, self.settings, day)
        return Heading(day, rules.preset, rules.rules_name)

    async def _standing(self, board: DailyBoard, day: int) -> DailyStanding | None:
        person, entries = self.person, self.dailies.tries
        return await entries.standing(self.guild_id, board, day, person.id) if person else None

    def _streak(self) -> int:
        return streak(set(filter(self.has_finished, self.entries)), self.today.number, self.days_off)


def _line(played: PlayedRound) -> Line:
    return Line(played.place, tuple(played.record["moves"]))
