"""This module reads past matches and their finished rounds. It never returns a round still in play."""

from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from bot.db.database import Database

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
