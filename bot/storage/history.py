"""Past matches and their finished rounds. A round still in play is never here."""

from bot.model.history import PAGE, PastMatch, PastPlayer, PastRound, Visibility
from bot.storage.database import Database


class History:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def matches(self, visibility: Visibility, newest: int, limit: int = PAGE + 1) -> list[PastMatch]:
        """The matches that the audience may see, from the id `newest` back."""
        rows = await self._database.read(
            """SELECT id, channel_id, opened_at,
                      json_extract(state, '$.preset'), json_extract(state, '$.rules_name'),
                      (SELECT max(number) FROM rounds WHERE match_id = matches.id) AS played,
                      (SELECT name FROM people WHERE id = winner_id), winning_computer, status = 'open'
               FROM matches WHERE guild_id = ?1 AND id <= ?2 AND played AND status != 'unreadable'
               AND json_valid(state) AND json_type(state, '$.preset') = 'text'
               AND coalesce(parent_id, channel_id) IN (SELECT value FROM json_each(?3))
               AND (NOT private OR channel_id = ?4)
               ORDER BY id DESC LIMIT ?5""",
            *(visibility.guild_id, newest, str(list(visibility.channels)), visibility.here, limit),
        )
        return [PastMatch(*row) for row in rows]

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
