"""This module finds a week's champions and its best story, for the weekly post.

Nobody who is hidden, barred or forgotten is among them.
"""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby
from typing import NamedTuple

from bot.activity.results import Results, SeatResult
from bot.boards.highlights import Finish, Story, highlights
from bot.boards.history import Visibility
from bot.db.database import Database
from bot.servers.calendar import Week

_NAMED = """SELECT id, name FROM people WHERE guild_id = ?1 AND user_id IS NOT NULL AND id NOT IN
            (SELECT person_id FROM sanctioned WHERE guild_id = ?1 AND person_id IS NOT NULL)"""
_CUPS = """SELECT name, person_id FROM tournaments JOIN entrants ON tournament_id = id
           WHERE guild_id = ? AND ended_at >= ? AND ended_at < ? AND trophy = 0
           AND iif(json_valid(state), json_extract(state, '$.plan.channel_id'), 0)
               IN (SELECT value FROM json_each(?)) ORDER BY ended_at DESC"""
_DAILY_POINTS = """SELECT person_id, sum(points) FROM daily_entries
                   WHERE guild_id = ?1 AND day BETWEEN ?2 AND ?2 + 6 AND ended_at GROUP BY person_id"""


class Leaders(NamedTuple):
    """These are the people who share the best score at something."""

    names: Sequence[str]
    score: int


class Cup(NamedTuple):
    name: str
    champion: str


class BestStory(NamedTuple):
    story: Story
    name: str
    figure: int


class WeekInReview(NamedTuple):
    cups: Sequence[Cup]
    """These are the tournaments that were won, latest first."""
    most_wins: Leaders | None
    daily_deal: Leaders | None
    best_story: BestStory | None

    @property
    def is_quiet(self) -> bool:
        return not any(self)


class WeeklyReviews:
    def __init__(self, database: Database) -> None:
        self._database, self._results = database, Results(database)

    async def of(self, week: Week, visible: Visibility) -> WeekInReview:
        """Review a week from its daily deals, and from the matches and tournaments in visible channels."""
        guild_id, read = visible.guild_id, self._database.read
        wins, stories = Counter[int](), list[tuple[int, int, Story]]()
        async for matches in self._results.matches(visible, week):
            wins.update(match.winner_id for match in matches if match.winner_id and match.win_counts)
            for match in matches:
                seats = [seat async for some in self._results.seats(guild_id, [match]) for seat in some]
                stories += _stories(seats)
        cups = await read(_CUPS, guild_id, week.begins_at, week.ends_at, str(list(visible.channels)))
        points = {row[0]: row[1] for row in await read(_DAILY_POINTS, guild_id, week.monday)}
        # Names are read last, so that someone who was forgotten meanwhile is left out.
        names = {row[0]: row[1] for row in await read(_NAMED, guild_id)}
        told = (
            BestStory(story, names[person], figure) for person, figure, story in stories if person in names
        )
        return WeekInReview(
            [Cup(name, names[person]) for name, person in cups if person in names],
            _leaders(wins, names),
            _leaders(points, names),
            max(told, key=lambda each: (each.figure, -each.story.value), default=None),
        )


def _stories(seats: Sequence[SeatResult]) -> Iterator[tuple[int, int, Story]]:
    """Yield the person, the figure and the story of each kind highlight in a match between people."""
    people = {seat.player: seat.person_id for seat in seats if seat.person_id and not seat.no_show}
    if len(people) < 2:
        return
    rounds = [
        [Finish(seat.player, seat.total, seat.absent, seat.feats) for seat in finishers]
        for _number, finishers in groupby(seats, key=lambda seat: seat.number)
    ]
    for story, player, figure in highlights(rounds):
        if player in people and not story.teases:
            yield people[player], figure, story


def _leaders(scores: Mapping[int, int], names: Mapping[int, str]) -> Leaders | None:
    best = max((score for person, score in scores.items() if person in names), default=0)
    leaders = sorted(names[person] for person, score in scores.items() if person in names and score == best)
    return Leaders(leaders, best) if best > 0 else None
