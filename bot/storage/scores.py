"""Stores what rounds add up to: scores, skills, careers and rating history."""

from collections.abc import Collection, Iterable, Iterator
from itertools import groupby

from bot.model.boards import ALL_TIME, RATING
from bot.model.careers import Career
from bot.model.ratings import Skill
from bot.model.results import Placing
from bot.model.score_tally import ScoreTally
from bot.storage.database import Connection, Database, Row, Statements

_AMONG = "person_id IN (SELECT value FROM json_each(?))"
_OF_SERVER = "person_id IN (SELECT id FROM people WHERE guild_id = ?)"
_SERVERS = "SELECT guild_id FROM people UNION SELECT guild_id FROM matches UNION SELECT guild_id FROM boards"
_SCORES = ("scores", "hidden_scores")
_SCORE_COLUMNS = "person_id, board_id, score, rounds"

VOIDED = """(struck_out OR EXISTS
    (SELECT 1 FROM acts WHERE match_id = matches.id AND kind = 'void' AND state = 'in force'))"""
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
    """Give these people the scores, skills and careers of a tally of all the server's rounds."""
    for table in (*_SCORES, "skills", "careers"):
        await writer.execute(f"DELETE FROM {table} WHERE {_AMONG}", (str(list(people)),))
    await write_tally(writer, guild_id, tally.of(people))


def rounds_in(rows: Iterable[Row]) -> Iterator[tuple[int, int, str, list[Placing], int]]:
    """The rows of `PLACINGS`, as the arguments of `ScoreTally.count_round`."""
    for (round_id, season, scoring, version), placings in groupby(rows, key=lambda row: row[:4]):
        yield round_id, season, scoring, [Placing(*row[5:]) for row in placings], version


async def forget_scores(writer: Connection, user_id: int) -> None:
    """Take a user off every board but those of ended seasons, where others' ranks rest on their row."""
    await writer.execute(
        """INSERT INTO forgettings
           SELECT id, (SELECT count(*) + 1 FROM seasons WHERE guild_id = people.guild_id)
           FROM people WHERE user_id = ?""",
        (user_id,),
    )
    for table in _SCORES:
        await writer.execute(
            f"""DELETE FROM {table} WHERE person_id IN (SELECT id FROM people WHERE user_id = ?)
                AND NOT EXISTS
                (SELECT 1 FROM boards JOIN seasons ON seasons.guild_id = boards.guild_id AND number = season
                 WHERE boards.id = board_id)""",
            (user_id,),
        )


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
    """Gives the number of servers. It is one transaction, so an interruption leaves the old boards."""
    async with database.transaction() as writer:
        servers = list(await writer.execute_fetchall(_SERVERS))
        for (guild_id,) in servers:
            await rebuild_boards(writer, guild_id)
    return len(servers)
