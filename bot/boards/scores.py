"""This module adds rounds up into scores, skills, careers and rating history, and stores those."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from itertools import groupby

from bot.boards.boards import ALL_TIME, COMPUTERS, LAST_PLACES, POINTS, PRESIDENCIES, RATING, WINS
from bot.boards.ratings import RATING_VERSION, Field, Skill, field_of, skills_after
from bot.boards.results import Career, Placing
from bot.db.database import Connection, Database, Row, Statements
from engine.players import Level


class ScoreTally:
    """A tally adds up rounds in memory before they are written.

    Its skills and careers start from what is stored, but its scores and history hold only the rounds counted
    here.
    """

    def __init__(self) -> None:
        self.skills: dict[tuple[int, int], Skill] = {}
        """The skills are keyed by person and season."""
        self.careers: dict[int, Career] = {}
        self.scores: dict[tuple[int, str, int], tuple[int, int]] = {}
        """This maps a season, a board and a person to their score and their count of rounds."""
        self.history: list[tuple[int, int, int, int]] = []
        """Each entry holds a person, a round, their new rating and its change."""
        self.boards: set[tuple[int, str]] = set()
        """This holds the season and the name of each board that has a score in the tally."""

    def count_round(
        self,
        round_id: int,
        season: int,
        scoring: str,
        placings: Sequence[Placing],
        version: int = RATING_VERSION,
    ) -> list[tuple[int, str]]:
        """Add a round to the tally, and return the achievements that it earned, by player number."""
        fields = {
            placing.person_id: (placing, field_of(placing, placings, version))
            for placing in placings
            if placing.person_id and not (placing.removed or placing.no_show)
        }
        last = max(placings, key=lambda placing: placing.place)
        # If the computers are of several levels, the round counts as one against the weakest.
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
            career = self.careers.setdefault(person, Career())
            earned += [(placing.player, key) for key in career.count(placing, len(placings), rivals)]
        for period in (ALL_TIME, season) if scoring != "none" or version < 3 else ():
            self._rate(round_id, period, {person: f for person, (_, f) in fields.items() if len(f) > 1})
        return earned

    def count_win(self, season: int, person: int) -> None:
        for period in (ALL_TIME, season):
            self._add(period, WINS, person, 1, rounds=0)

    def of(self, people: Collection[int]) -> "ScoreTally":
        """Return the part of the tally that concerns these people, without the rating history."""
        part = ScoreTally()
        for person in people:
            if person in self.careers:
                part.careers[person] = self.careers[person]
            for season, board in self.boards:
                if score := self.scores.get((season, board, person)):
                    part.scores[season, board, person] = score
                if skill := self.skills.get((person, season)):
                    part.skills[person, season] = skill
        return part

    def _add(self, season: int, board: str, person: int, score: int, rounds: int = 1) -> None:
        self.boards.add((season, board))
        before, played = self.scores.get((season, board, person), (0, 0))
        self.scores[season, board, person] = (score if board == RATING else before + score), played + rounds

    def _rate(self, round_id: int, season: int, fields: Mapping[int, Field]) -> None:
        before = {p: self.skills.get((p, season), Skill()) for field in fields.values() for p, _ in field}
        after = {field: skills_after(field, before) for field in set(fields.values())}
        for person, field in fields.items():
            new = self.skills[person, season] = after[field][person]
            self._add(season, RATING, person, new.rating)
            if season == ALL_TIME:
                self.history.append((person, round_id, new.rating, new.rating - before[person].rating))


_AMONG = "person_id IN (SELECT value FROM json_each(?))"
_OF_SERVER = "person_id IN (SELECT id FROM people WHERE guild_id = ?)"
_SERVERS = "SELECT guild_id FROM people UNION SELECT guild_id FROM matches UNION SELECT guild_id FROM boards"
_SCORES = ("scores", "hidden_scores")
_SCORE_COLUMNS = "person_id, board_id, score, rounds"

VOIDED = """(struck_out OR EXISTS
    (SELECT 1 FROM acts WHERE match_id = matches.id AND kind = 'void' AND state = 'in force'))"""
BARRED_AT = """kind = 'bar' AND acts.state IN ('in force', 'over') AND acts.at <= {0}
               AND coalesce(until > {0}, TRUE)"""
"""This tests whether a row of `acts` is a bar that held at some time. One that was undone never did."""
PLACINGS = """SELECT rounds.id, season, scoring, rating_version, placings.* FROM matches
              JOIN rounds ON match_id = matches.id JOIN placings ON round_id = rounds.id
              WHERE {} ORDER BY rounds.id, place"""


async def load_tally(writer: Statements, tally: ScoreTally, people: Collection[int], season: int) -> None:
    ids = str(list(people))
    skills = f"SELECT * FROM skills WHERE {_AMONG} AND season IN (?, ?)"
    for person, period, mu, sigma in await writer.execute_fetchall(skills, (ids, ALL_TIME, season)):
        tally.skills[person, period] = Skill(mu, sigma)
    for person, career in await writer.execute_fetchall(f"SELECT * FROM careers WHERE {_AMONG}", (ids,)):
        tally.careers[person] = Career.model_validate_json(career)


async def write_tally(writer: Statements, guild_id: int, tally: ScoreTally) -> None:
    people = str(list({*tally.careers, *(person for _, _, person in tally.scores)}))
    forgotten = """SELECT id, coalesce(season, 0) FROM people LEFT JOIN forgettings ON person_id = id
                   WHERE user_id IS NULL AND id IN (SELECT value FROM json_each(?))"""
    # A forgotten person keeps a nameless skill, because their rivals' ratings are worked out from it.
    gone = {row[0]: row[1] for row in await writer.execute_fetchall(forgotten, (people,))}
    scores = [
        (season, board, person, *value)
        for (season, board, person), value in tally.scores.items()
        if person not in gone or ALL_TIME < season < gone[person]
    ]
    await writer.executemany(
        "REPLACE INTO skills VALUES (?, ?, ?, ?)", [(*k, *v) for k, v in tally.skills.items()]
    )
    await writer.executemany(
        "REPLACE INTO careers VALUES (?, ?)",
        [
            (person, career.model_dump_json())
            for person, career in tally.careers.items()
            if person not in gone
        ],
    )
    await writer.executemany(
        "INSERT INTO rating_history VALUES (?, ?, ?, ?)",
        [row for row in tally.history if row[0] not in gone],
    )
    await writer.executemany(
        "INSERT OR IGNORE INTO boards (guild_id, season, name) VALUES (?, ?, ?)",
        sorted({(guild_id, season, board) for season, board, _ in tally.scores}),
    )
    hidings = f"SELECT person_id FROM sanctioned WHERE {_AMONG} AND kind = 'hide'"
    hidden = {person for (person,) in await writer.execute_fetchall(hidings, (people,))}
    for is_hidden, table in enumerate(_SCORES):
        if rows := [(guild_id, *score) for score in scores if (score[2] in hidden) == is_hidden]:
            await writer.executemany(
                f"""INSERT INTO {table} ({_SCORE_COLUMNS}) SELECT ?4, id, ?5, ?6 FROM boards
                    WHERE guild_id = ?1 AND season = ?2 AND name = ?3
                    ON CONFLICT DO UPDATE SET score = excluded.score + iif(?3 = '{RATING}', 0, score),
                                              rounds = rounds + excluded.rounds""",
                rows,
            )


async def ask_for_recount(writer: Statements, guild_id: int) -> None:
    sql = "INSERT INTO recounts VALUES (?, 1) ON CONFLICT DO UPDATE SET serial = serial + 1"
    await writer.execute(sql, (guild_id,))


async def set_hidden(writer: Connection, person_id: int, hidden: bool) -> None:
    source, target = _SCORES if hidden else _SCORES[::-1]
    await writer.execute(
        f"INSERT INTO {target} ({_SCORE_COLUMNS}) SELECT {_SCORE_COLUMNS} FROM {source} WHERE person_id = ?",
        (person_id,),
    )
    await writer.execute(f"DELETE FROM {source} WHERE person_id = ?", (person_id,))


async def replace_tally(
    writer: Connection, guild_id: int, tally: ScoreTally, people: Collection[int]
) -> None:
    """Replace these people's scores, skills and careers with those from a whole server's tally."""
    for table in (*_SCORES, "skills", "careers"):
        await writer.execute(f"DELETE FROM {table} WHERE {_AMONG}", (str(list(people)),))
    await write_tally(writer, guild_id, tally.of(people))


def rounds_in(rows: Iterable[Row]) -> Iterator[tuple[int, int, str, list[Placing], int]]:
    """Group the rows of the `PLACINGS` query by round, as the arguments of `ScoreTally.count_round`."""
    for (round_id, season, scoring, version), placings in groupby(rows, key=lambda row: row[:4]):
        yield round_id, season, scoring, [Placing(*row[5:]) for row in placings], version


async def clear_boards(writer: Connection, guild_id: int) -> None:
    for table in (*_SCORES, "skills", "careers", "rating_history"):
        await writer.execute(f"DELETE FROM {table} WHERE {_OF_SERVER}", (guild_id,))
    await writer.execute("DELETE FROM boards WHERE guild_id = ?", (guild_id,))


async def rebuild_boards(writer: Connection, guild_id: int) -> None:
    """Work a server's boards out again from its stored rounds."""
    await clear_boards(writer, guild_id)
    tally = ScoreTally()
    counted = f"guild_id = ? AND NOT {VOIDED}"
    for round_ in rounds_in(await writer.execute_fetchall(PLACINGS.format(counted), (guild_id,))):
        tally.count_round(*round_)
    wins = f"SELECT won_in_season, winner_id FROM matches WHERE {counted} AND won_in_season IS NOT NULL"
    for season, winner in await writer.execute_fetchall(wins, (guild_id,)):
        tally.count_win(season, winner)
    await write_tally(writer, guild_id, tally)


async def rebuild_every_board(database: Database) -> int:
    """Rebuild every server's boards, and return the number of servers.

    It is one transaction, so an interruption leaves the old boards.
    """
    async with database.transaction() as writer:
        servers = list(await writer.execute_fetchall(_SERVERS))
        for (guild_id,) in servers:
            await rebuild_boards(writer, guild_id)
    return len(servers)
