"""This module reads all of a server's results that someone may see, for a download or the weekly post.

It reads a few milliseconds' worth at a time, so that no move waits for it.
"""

import json
from collections.abc import AsyncIterator, Sequence
from typing import NamedTuple

from bot.boards.boards import ALL_TIME, COUNTS, RATING
from bot.boards.history import IN_SIGHT, Visibility
from bot.boards.ratings import PROVISIONAL_ROUNDS
from bot.boards.scores import VOIDED
from bot.db.database import Database
from bot.servers.calendar import Week

_MATCHES_AT_ONCE, _ROUNDS_AT_ONCE = 100, 50
_HIDDEN = "SELECT person_id FROM sanctioned WHERE guild_id = ?1 AND kind = 'hide' AND person_id IS NOT NULL"
_NEXT_MATCHES = f"""SELECT max(id) FROM
    (SELECT id FROM matches WHERE guild_id = ? AND id > ? ORDER BY id LIMIT {_MATCHES_AT_ONCE})"""
_MATCHES = f"""SELECT id, coalesce(parent_id, channel_id),
        iif(json_valid(state), json_extract(state, '$.preset'), NULL),
        iif(json_valid(state), json_extract(state, '$.rules_name'), NULL),
        (SELECT name FROM fixtures JOIN tournaments ON tournaments.id = tournament_id
         WHERE match_id = matches.id),
        winner_id, winning_computer, won_in_season IS NOT NULL,
        (SELECT json_group_array(id) FROM rounds WHERE match_id = matches.id)
    FROM matches WHERE guild_id = ?1 AND id > ?4 AND id <= ?5
    AND (SELECT finished_at FROM rounds WHERE match_id = matches.id ORDER BY number DESC LIMIT 1)
        BETWEEN ?6 AND ?7
    AND {IN_SIGHT} AND NOT {VOIDED} ORDER BY id"""
_SEATS = f"""SELECT match_id, number, finished_at, season, player, person_id,
        iif(person_id IN ({_HIDDEN}), NULL, user_id), iif(person_id IN ({_HIDDEN}), '', name),
        nickname, place, points, total, absent, removed, no_show, feats
    FROM rounds JOIN placings ON round_id = rounds.id LEFT JOIN people ON people.id = person_id
    WHERE rounds.id IN (SELECT value FROM json_each(?2)) AND ?3 IN ({ALL_TIME}, season)
    ORDER BY match_id, number, place"""


class MatchResult(NamedTuple):
    id: int
    channel_id: int
    """For a match in a thread, this is the thread's channel."""
    preset: str | None
    rules_name: str | None
    tournament: str | None
    winner_id: int | None
    winning_computer: int | None
    win_counts: bool
    """This is true if a person won it, and played against another person."""
    round_ids: Sequence[int]


class SeatResult(NamedTuple):
    """This is how one seat finished a round."""

    match_id: int
    number: int
    finished_at: int
    season: int
    player: int
    person_id: int | None
    user_id: int | None
    name: str | None
    """The name is None for a computer, and empty for someone who is hidden or forgotten."""
    nickname: int
    place: int
    points: int
    total: int
    absent: bool
    removed: bool
    no_show: bool
    feats: str


class BoardRow(NamedTuple):
    rank: int
    user_id: int | None
    name: str
    score: int
    rounds: int
    provisional: bool


class Results:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def matches(
        self, visible: Visibility, week: Week | None = None
    ) -> AsyncIterator[list[MatchResult]]:
        """Yield the matches that count, oldest first. With a `week`, yield those that ended in it."""
        ended = (week.begins_at, week.ends_at - 1) if week else (0, 1 << 62)
        after = 0
        while last := (await self._database.read(_NEXT_MATCHES, visible.guild_id, after))[0][0]:
            rows = await self._database.read(_MATCHES, *visible.values, after, last, *ended)
            yield [MatchResult._make((*row[:-1], sorted(json.loads(row[-1])))) for row in rows]
            after = last

    async def seats(
        self, guild_id: int, matches: Sequence[MatchResult], season: int = ALL_TIME
    ) -> AsyncIterator[list[SeatResult]]:
        """Yield the seats of these matches' rounds, each round in its finishing order."""
        ids = [round_id for match in matches for round_id in match.round_ids]
        for start in range(0, len(ids), _ROUNDS_AT_ONCE):
            await self._database.yield_to_writers()
            rows = await self._database.read(
                _SEATS, guild_id, str(ids[start : start + _ROUNDS_AT_ONCE]), season
            )
            yield list(map(SeatResult._make, rows))

    async def board(self, board_id: int, board: str) -> list[BoardRow]:
        """Return a whole board, with the same rows and ranks as the leaderboard."""
        provisional = f"rounds < {PROVISIONAL_ROUNDS}" if board == RATING else "FALSE"
        rows = await self._database.read(
            f"""SELECT rank() OVER (ORDER BY {provisional}, score DESC) AS rank,
                       user_id, name, score, rounds, {provisional}
                FROM scores JOIN people ON id = person_id WHERE board_id = ? AND (score > 0 OR NOT ?)
                ORDER BY rank, person_id DESC""",
            *(board_id, board in COUNTS),
        )
        return list(map(BoardRow._make, rows))

    async def hidden(self, guild_id: int) -> set[int]:
        """Return the people whom a moderator has hidden."""
        return {person_id for (person_id,) in await self._database.read(_HIDDEN, guild_id)}
