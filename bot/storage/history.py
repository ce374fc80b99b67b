"""Past matches and their finished rounds. A round still in play is never here."""

from bot.model.history import PAGE, HistoryPage, PastMatch, PastPlayer, PastRound, Visibility, Void
from bot.storage.database import Database

_ABOVE_ANY_ID = 1 << 62
_VISIBLE = """guild_id = ?1 AND status != 'unreadable'
    AND EXISTS (SELECT 1 FROM rounds WHERE match_id = matches.id)
    AND json_valid(state) AND json_type(state, '$.preset') = 'text'
    AND coalesce(parent_id, channel_id) IN (SELECT value FROM json_each(?2))
    AND (NOT private OR channel_id = ?3)
    AND (?6 = 0 OR id IN (SELECT match_id FROM placings JOIN rounds ON id = round_id WHERE person_id = ?6))"""


def _values(visibility: Visibility) -> tuple[int, str, int]:
    return visibility.guild_id, str(list(visibility.channels)), visibility.here


class History:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def matches(
        self, visibility: Visibility, newest: int, limit: int = PAGE + 1, person_id: int = 0
    ) -> list[PastMatch]:
        """The matches that the audience may see, from the id `newest` back: all, or one person's."""
        rows = await self._database.read(
            f"""SELECT id, guild_id, channel_id, opened_at,
                       json_extract(state, '$.preset'), json_extract(state, '$.rules_name'),
                       (SELECT max(number) FROM rounds WHERE match_id = matches.id),
                       (SELECT name FROM people WHERE id = winner_id), winning_computer, status = 'open',
                       struck_out
                FROM matches WHERE {_VISIBLE} AND id <= ?4 ORDER BY id DESC LIMIT ?5""",
            *(*_values(visibility), newest, limit, person_id),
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
        """From the id `newest` back, or with 0 from the latest match."""
        newest = newest or _ABOVE_ANY_ID
        found = await self.matches(visibility, newest, person_id=person_id)
        newer = await self._database.read(
            f"SELECT id FROM matches WHERE {_VISIBLE} AND id > ?4 ORDER BY id LIMIT ?5",
            *(*_values(visibility), newest, PAGE, person_id),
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
