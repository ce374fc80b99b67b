"""Everything that is worked out from rounds, in a form that two databases can be compared by."""

from bot.db.database import Row
from bot.store import Store

DERIVED = (
    *(
        f"SELECT season, name, person_id, score, rounds FROM {table} JOIN boards ON id = board_id"
        for table in ("scores", "hidden_scores")
    ),
    "SELECT season, name, score, people FROM score_counts JOIN boards ON id = board_id",
    "SELECT season, name FROM boards",
    "SELECT * FROM skills",
    "SELECT * FROM careers",
    """SELECT person_id, channel_id, number, rating, change FROM rating_history
       JOIN rounds ON rounds.id = round_id JOIN matches ON matches.id = match_id""",
)


async def boards(store: Store) -> list[list[Row]]:
    return [sorted(await store.database.read(sql), key=tuple) for sql in DERIVED]


async def recount(store: Store) -> None:
    for due in (await store.recounts.due()).items():
        await store.recounts.run(*due)
