"""This module reads past matches and their finished rounds. It never returns a round still in play."""

import json
from collections.abc import Collection, Mapping, Sequence
from typing import Any, NamedTuple

from bot.db.database import Database, Row

PAGE = 5


class Visibility(NamedTuple):
    """This describes which channels a member can see, and so which past matches they may be shown."""

    guild_id: int
    channels: Collection[int]
    here: int
    """This is the channel in which the member is asking.

    A private thread's matches are shown only inside it, because its members are not known.
    """

    @property
    def values(self) -> tuple[int, str, int]:
        """Return the first three values of a query that uses `IN_SIGHT`."""
        return self.guild_id, str(list(self.channels)), self.here


class Void(NamedTuple):
    act_id: int
    moderator: str
    """This is the moderator's name, which is empty if they have been forgotten."""
    played: bool


class PastMatch(NamedTuple):
    id: int
    guild_id: int
    channel_id: int
    opened_at: int
    preset: str
    rules_name: str
    rounds: int
    winner: str | None
    """This is the winner's name. It is empty if they have been forgotten, and None if no human won."""
    winning_computer: int | None
    is_open: bool
    struck_out: bool
    """This is true if the match's tournament had it played again, so that it counts for nothing."""
    void: Void | None = None


class PastPlayer(NamedTuple):
    player: int
    name: str | None
    """The name is None for a computer, and empty for someone who has been forgotten."""
    nickname: int
    place: int


class HistoryPage(NamedTuple):
    matches: Sequence[PastMatch]
    players: Mapping[int, Sequence[PastPlayer]]
    """This maps each match's id to its players, with the highest total first."""
    newer: int | None
    older: int | None
    """`newer` and `older` are the ids of the matches that start the neighbouring pages, if any."""


class PastRound(NamedTuple):
    number: int
    record: str
    players: list[PastPlayer]


class PlayedRound(NamedTuple):
    """This is one person's part in a finished round, public or practice. Its record holds every hand."""

    match_id: int
    number: int
    person_id: int
    seat: int
    place: int
    finished_at: int
    record: dict[str, Any]
    preset: str
    rules_name: str
    policy: str
    level: str
    """This is the level of the table's computers."""


_ABOVE_ANY_ID = 1 << 62
IN_SIGHT = """guild_id = ?1 AND coalesce(parent_id, channel_id) IN (SELECT value FROM json_each(?2))
    AND (NOT private OR channel_id = ?3)"""
"""This SQL condition selects the matches that were played where a `Visibility` can see."""
_VISIBLE = f"""{IN_SIGHT} AND status != 'unreadable'
    AND EXISTS (SELECT 1 FROM rounds WHERE match_id = matches.id)
    AND json_valid(state) AND json_type(state, '$.preset') = 'text'
    AND (?6 = 0 OR id IN (SELECT match_id FROM placings JOIN rounds ON id = round_id WHERE person_id = ?6))"""


class History:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def matches(
        self, visibility: Visibility, newest: int, limit: int = PAGE + 1, person_id: int = 0
    ) -> list[PastMatch]:
        """Return the matches that a member may see, from the id `newest` backwards.

        With a `person_id`, return only that person's matches.
        """
        rows = await self._database.read(
            f"""SELECT id, guild_id, channel_id, opened_at,
                       json_extract(state, '$.preset'), json_extract(state, '$.rules_name'),
                       (SELECT max(number) FROM rounds WHERE match_id = matches.id),
                       (SELECT name FROM people WHERE id = winner_id), winning_computer, status = 'open',
                       struck_out
                FROM matches WHERE {_VISIBLE} AND id <= ?4 ORDER BY id DESC LIMIT ?5""",
            *(*visibility.values, newest, limit, person_id),
        )
        voided = await self._database.read(
            """SELECT match_id, acts.id, coalesce(name, ''), played
               FROM acts LEFT JOIN people ON people.id = moderator_id
               WHERE match_id IN (SELECT value FROM json_each(?)) AND kind = 'void' AND state = 'in force'""",
            str([row[0] for row in rows]),
        )
        voids = {row[0]: Void(*row[1:]) for row in voided}
        return [PastMatch._make((*row, voids.get(row[0]))) for row in rows]

    async def tournament_of(self, match_id: int) -> int | None:
        rows = await self._database.read("SELECT tournament_id FROM fixtures WHERE match_id = ?", match_id)
        return rows[0][0] if rows else None

    async def has_played(self, person_id: int, match_id: int) -> bool:
        sql = (
            "SELECT 1 FROM rounds JOIN placings ON round_id = id WHERE match_id = ? AND person_id = ? LIMIT 1"
        )
        return bool(await self._database.read(sql, match_id, person_id))

    async def page(self, visibility: Visibility, newest: int, person_id: int = 0) -> HistoryPage:
        """Return a page of history that starts at the match `newest`, or at the latest if that is 0."""
        newest = newest or _ABOVE_ANY_ID
        found = await self.matches(visibility, newest, person_id=person_id)
        newer = await self._database.read(
            f"SELECT id FROM matches WHERE {_VISIBLE} AND id > ?4 ORDER BY id LIMIT ?5",
            *(*visibility.values, newest, PAGE, person_id),
        )
        return HistoryPage(
            found[:PAGE],
            {match.id: await self._players(match.id) for match in found[:PAGE]},
            newer=max((match_id for (match_id,) in newer), default=None),
            older=found[PAGE].id if len(found) > PAGE else None,
        )

    async def _players(self, match_id: int) -> list[PastPlayer]:
        # With max(), SQLite takes the other columns from that row: each player's last round.
        rows = await self._database.read(
            """SELECT max(number), player, name, nickname, place
               FROM rounds JOIN placings ON round_id = rounds.id LEFT JOIN people ON people.id = person_id
               WHERE match_id = ? GROUP BY player ORDER BY total DESC, place""",
            match_id,
        )
        return [PastPlayer(*row[1:]) for row in rows]

    async def match(self, visibility: Visibility, match_id: int) -> PastMatch | None:
        return next(
            (found for found in await self.matches(visibility, match_id, 1) if found.id == match_id), None
        )

    async def rounds(self, match_id: int, first: int, last: int) -> list[PastRound]:
        rows = await self._database.read(
            """SELECT number, iif(seat = 0, record, ''), player, name, nickname, place
               FROM rounds JOIN placings ON round_id = rounds.id LEFT JOIN people ON people.id = person_id
               WHERE match_id = ? AND number BETWEEN ? AND ? ORDER BY number, seat""",
            *(match_id, first, last),
        )
        found: dict[int, PastRound] = {}
        for number, record, *player in rows:
            found.setdefault(number, PastRound(number, record, [])).players.append(PastPlayer(*player))
        return list(found.values())


COLUMNS = """match_id, number, person_id, seat, place, finished_at, record, json_extract(state, '$.preset'),
    json_extract(state, '$.rules_name'), coalesce(json_extract(state, '$.policy'), 'casual'),
    coalesce(json_extract(state, '$.level'), 'normal')"""
PRACTICE = "practice_rounds JOIN practice_tables USING (match_id) JOIN matches ON matches.id = match_id"
_PUBLIC = "rounds JOIN placings ON round_id = rounds.id JOIN matches ON matches.id = match_id"
_THEIRS = """match_id = ?3 AND json_valid(state) AND status != 'unreadable'
    AND person_id = (SELECT id FROM people WHERE guild_id = ?1 AND user_id = ?2)"""


def played_round(row: Row) -> PlayedRound:
    return PlayedRound._make((*row[:6], json.loads(row[6]), *row[7:]))


def _of_both(columns: str, condition: str) -> str:
    return " UNION ALL ".join(
        f"SELECT {columns} FROM {kind} WHERE {condition}" for kind in (_PUBLIC, PRACTICE)
    )


class Practised(NamedTuple):
    """This counts a person's recent practice rounds, and how many of them they won."""

    rounds: int = 0
    won: int = 0


class PlayedRounds:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def find(self, guild_id: int, user_id: int, match_id: int, number: int) -> PlayedRound | None:
        sql = _of_both(COLUMNS, f"{_THEIRS} AND number = ?4")
        rows = await self._database.read(sql, guild_id, user_id, match_id, number)
        return played_round(rows[0]) if rows else None

    async def last_to_review(self, guild_id: int, user_id: int) -> tuple[int, int] | None:
        """Return the match and number of a user's last round, unless it has been reviewed.

        It passes over second tries, and a daily deal or a ladder match that they have not finished.
        """
        rounds = _of_both(
            "match_id, number, person_id, finished_at",
            """person_id = (SELECT id FROM people WHERE guild_id = ?1 AND user_id = ?2)
               AND status != 'unreadable'
               AND NOT EXISTS (SELECT 1 FROM practice_tables AS own WHERE own.match_id = matches.id
                               AND (own.policy = 'retry'
                                    OR (own.policy IN ('daily', 'ladder') AND status = 'open')))""",
        )
        rows = await self._database.read(
            f"""SELECT match_id, number
                FROM ({rounds} ORDER BY finished_at DESC, match_id DESC, number DESC LIMIT 1)
                LEFT JOIN reviews USING (match_id, person_id, number) WHERE review IS NULL""",
            *(guild_id, user_id),
        )
        return (rows[0][0], rows[0][1]) if rows else None

    async def practised(self, person_id: int) -> Practised:
        """Count a person's finished rounds at the practice tables that are still kept."""
        sql = """SELECT count(*), total(place = 0) FROM practice_rounds JOIN practice_tables USING (match_id)
                 WHERE person_id = ?"""
        ((rounds, won),) = await self._database.read(sql, person_id)
        return Practised(rounds, int(won))

    async def places(self, guild_id: int, user_id: int, match_id: int) -> dict[int, int]:
        """Return a user's finishing place, counted from 0, in each round of a match."""
        rows = await self._database.read(_of_both("number, place", _THEIRS), guild_id, user_id, match_id)
        return {row[0]: row[1] for row in rows}
