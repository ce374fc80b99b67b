"""Turns rounds into boards. One round as it ends and a whole server's rebuild go through the same sums."""

from collections.abc import Collection, Mapping, Sequence
from itertools import groupby

from bot.model.boards import ALL_TIME, COMPUTERS, LAST_PLACES, POINTS, PRESIDENCIES, RATING, WINS
from bot.model.careers import Career
from bot.model.ratings import RATING_VERSION, Field, Skill, field_of, skills_after
from bot.model.results import Placing
from bot.storage.database import Connection, Database
from engine.players import Level

_AMONG = "person_id IN (SELECT value FROM json_each(?))"
_OF_SERVER = "person_id IN (SELECT id FROM people WHERE guild_id = ?)"
_SERVERS = "SELECT guild_id FROM people UNION SELECT guild_id FROM matches UNION SELECT guild_id FROM boards"


class Ledger:
    def __init__(self, guild_id: int) -> None:
        self._guild_id = guild_id
        self._skills: dict[tuple[int, int], Skill] = {}
        self._careers: dict[int, Career] = {}
        self._scores: dict[tuple[int, str, int], tuple[int, int]] = {}
        self._history: list[tuple[int, int, int, int]] = []

    async def load(self, writer: Connection, people: Collection[int], season: int) -> None:
        ids = str(list(people))
        skills = f"SELECT * FROM skills WHERE {_AMONG} AND season IN (?, ?)"
        for person, period, mu, sigma in await writer.execute_fetchall(skills, (ids, ALL_TIME, season)):
            self._skills[person, period] = Skill(mu, sigma)
        for person, career in await writer.execute_fetchall(f"SELECT * FROM careers WHERE {_AMONG}", (ids,)):
            self._careers[person] = Career.model_validate_json(career)

    def count_round(
        self,
        round_id: int,
        season: int,
        scoring: str,
        placings: Sequence[Placing],
        version: int = RATING_VERSION,
    ) -> list[tuple[int, str]]:
        """Gives the achievements that it earned, by player number."""
        fields = {
            placing.person_id: (placing, field_of(placing, placings, version))
            for placing in placings
            if placing.person_id and not placing.removed
        }
        last = max(placings, key=lambda placing: placing.place)
        # A mixed table of computers counts as its weakest.
        level = next((level.value for level in Level if any(p.level == level for p in placings)), None)
        earned = []
        for person, (placing, field) in fields.items():
            counted, rivals = last if placing.absent else placing, level if len(field) == 1 else None
            for period in (ALL_TIME, season):
                if rivals:
                    self._add(period, COMPUTERS + rivals, person, counted.place == 0)
                elif len(field) > 1:
                    self._add(period, WINS, person, 0)
                    self._add(period, PRESIDENCIES, person, counted.place == 0)
                    self._add(period, LAST_PLACES, person, counted is last)
                    if scoring != "none":
                        self._add(period, POINTS + scoring, person, counted.points)
            career = self._careers.setdefault(person, Career())
            earned += [(placing.player, key) for key in career.count(placing, len(placings), rivals)]
        for period in (ALL_TIME, season):
            self._rate(round_id, period, {person: f for person, (_, f) in fields.items() if len(f) > 1})
        return earned

    def count_win(self, season: int, person: int) -> None:
        for period in (ALL_TIME, season):
            self._add(period, WINS, person, 1, rounds=0)

    async def write(self, writer: Connection) -> None:
        people = str(list({*self._careers, *(person for _, _, person in self._scores)}))
        forgotten = """SELECT id, coalesce(season, 0) FROM people LEFT JOIN forgettings ON person_id = id
                       WHERE user_id IS NULL AND id IN (SELECT value FROM json_each(?))"""
        # A forgotten person keeps a nameless skill, because their rivals' ratings are worked out from it.
        gone = {row[0]: row[1] for row in await writer.execute_fetchall(forgotten, (people,))}
        scores = [
            (season, board, person, *value)
            for (season, board, person), value in self._scores.items()
            if person not in gone or ALL_TIME < season < gone[person]
        ]
        await writer.executemany(
            "REPLACE INTO skills VALUES (?, ?, ?, ?)", [(*k, *v) for k, v in self._skills.items()]
        )
        await writer.executemany(
            "REPLACE INTO careers VALUES (?, ?)",
            [
                (person, career.model_dump_json())
                for person, career in self._careers.items()
                if person not in gone
            ],
        )
        await writer.executemany(
            "INSERT INTO rating_history VALUES (?, ?, ?, ?)",
            [row for row in self._history if row[0] not in gone],
        )
        await writer.executemany(
            "INSERT OR IGNORE INTO boards (guild_id, season, name) VALUES (?, ?, ?)",
            sorted({(self._guild_id, season, board) for season, board, _ in self._scores}),
        )
        await writer.executemany(
            f"""INSERT INTO scores SELECT ?4, id, ?5, ?6 FROM boards
                WHERE guild_id = ?1 AND season = ?2 AND name = ?3
                ON CONFLICT DO UPDATE SET score = excluded.score + iif(?3 = '{RATING}', 0, score),
                                          rounds = rounds + excluded.rounds""",
            [(self._guild_id, *score) for score in scores],
        )

    def _add(self, season: int, board: str, person: int, score: int, rounds: int = 1) -> None:
        before, played = self._scores.get((season, board, person), (0, 0))
        self._scores[season, board, person] = (score if board == RATING else before + score), played + rounds

    def _rate(self, round_id: int, season: int, fields: Mapping[int, Field]) -> None:
        before = {p: self._skills.get((p, season), Skill()) for field in fields.values() for p, _ in field}
        after = {field: skills_after(field, before) for field in set(fields.values())}
        for person, field in fields.items():
            new = self._skills[person, season] = after[field][person]
            self._add(season, RATING, person, new.rating)
            if season == ALL_TIME:
                self._history.append((person, round_id, new.rating, new.rating - before[person].rating))


async def forget_scores(writer: Connection, user_id: int) -> None:
    """Take a user off every board but those of ended seasons, where others' ranks rest on their row."""
    await writer.execute(
        """INSERT INTO forgettings
           SELECT id, (SELECT count(*) + 1 FROM seasons WHERE guild_id = people.guild_id)
           FROM people WHERE user_id = ?""",
        (user_id,),
    )
    await writer.execute(
        """DELETE FROM scores WHERE person_id IN (SELECT id FROM people WHERE user_id = ?) AND NOT EXISTS
           (SELECT 1 FROM boards JOIN seasons ON seasons.guild_id = boards.guild_id AND number = season
            WHERE id = board_id)""",
        (user_id,),
    )


async def clear_boards(writer: Connection, guild_id: int) -> None:
    for table in ("scores", "skills", "careers", "rating_history"):
        await writer.execute(f"DELETE FROM {table} WHERE {_OF_SERVER}", (guild_id,))
    await writer.execute("DELETE FROM boards WHERE guild_id = ?", (guild_id,))


async def rebuild_boards(writer: Connection, guild_id: int) -> None:
    """Work a server's boards out again from its stored rounds."""
    await clear_boards(writer, guild_id)
    ledger = Ledger(guild_id)
    rows = await writer.execute_fetchall(
        """SELECT rounds.id, season, scoring, rating_version, placings.* FROM matches
           JOIN rounds ON match_id = matches.id JOIN placings ON round_id = rounds.id
           WHERE guild_id = ? ORDER BY rounds.id, place""",
        (guild_id,),
    )
    for (round_id, season, scoring, version), placings in groupby(rows, key=lambda row: row[:4]):
        ledger.count_round(round_id, season, scoring, [Placing(*row[5:]) for row in placings], version)
    wins = "SELECT won_in_season, winner_id FROM matches WHERE guild_id = ? AND won_in_season IS NOT NULL"
    for season, winner in await writer.execute_fetchall(wins, (guild_id,)):
        ledger.count_win(season, winner)
    await ledger.write(writer)


async def rebuild_every_board(database: Database) -> int:
    """Gives the number of servers. It is one transaction, so an interruption leaves the old boards."""
    async with database.transaction() as writer:
        servers = list(await writer.execute_fetchall(_SERVERS))
        for (guild_id,) in servers:
            await rebuild_boards(writer, guild_id)
    return len(servers)
