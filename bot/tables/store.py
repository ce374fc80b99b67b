"""This module holds the SQL that stores tables, their finished rounds and the ids of their messages."""

import json
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import NamedTuple

from bot.boards.highlights import Finish, highlights
from bot.boards.ratings import RATING_VERSION
from bot.boards.results import Awards, FinishedRound
from bot.boards.scores import ScoreTally, load_tally, write_tally
from bot.boards.seasons import current_season
from bot.db.database import BatchedUpdate, Connection, Database, Row, Statements

# The state is read as bytes, so that one row with invalid UTF-8 cannot fail the whole query.
_SELECT = "SELECT id, guild_id, channel_id, version, CAST(state AS BLOB), status = 'open', venue FROM matches"
SAVE = "UPDATE matches SET version = ?, state = ? WHERE id = ?"
RUNNING = "status = 'open' AND venue != 'private'"
"""This SQL condition matches open public tables, which stay in memory until they close."""
_RECENT_ROUNDS = 500


class SavedTable(NamedTuple):
    id: int
    guild_id: int
    channel_id: int
    version: int
    state: bytes
    is_open: bool
    venue: str


class Place(NamedTuple):
    """A place is the server and the channel or thread that a table is in."""

    guild_id: int
    channel_id: int
    parent_id: int | None = None
    """For a thread, this is the id of its parent channel."""
    private: bool = False


class FixtureKey(NamedTuple):
    """This key identifies the tournament match that a table plays."""

    tournament_id: int
    stage: int
    number: int
    replays: int


@dataclass(frozen=True, slots=True, repr=False)
class Save:
    """A save is one change to a table, which is stored whole or not at all."""

    table_id: int
    guild_id: int
    version: int
    state: str
    at: float
    finished: FinishedRound | None = None
    closed: bool = False
    winner_id: int | None = None
    winning_computer: int | None = None
    loser_id: int | None = None
    decides_reign: bool = False


def _saved_table(row: Row) -> SavedTable:
    return SavedTable(row[0], row[1], row[2], row[3], row[4], bool(row[5]), row[6])


async def insert_match(
    writer: Connection, place: Place, version: int, state: str, at: float, venue: str
) -> int:
    ((table_id,),) = await writer.execute_fetchall(
        """INSERT INTO matches
           (guild_id, channel_id, parent_id, private, status, opened_at, version, state, venue)
           VALUES (?, ?, ?, ?, 'open', ?, ?, ?, ?) RETURNING id""",
        (*place, int(at), version, state, venue),
    )
    return int(table_id)


class Matches:
    """This store reads and writes saved tables and their results."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._states = BatchedUpdate(database, "matches", "version", "state")

    async def create(
        self,
        place: Place,
        version: int,
        state: str,
        at: float,
        venue: str = "channel",
        fixture: FixtureKey | None = None,
    ) -> int:
        async with self._database.transaction() as writer:
            table_id = await insert_match(writer, place, version, state, at, venue)
            if fixture:
                await writer.execute("INSERT INTO fixtures VALUES (?, ?, ?, ?, ?)", (*fixture, table_id))
        return table_id

    async def save(self, save: Save) -> Awards | None:
        """Store a change to a table, with any round's result and ratings in the same transaction."""
        if not save.finished and not save.closed:
            await self._states.write(save.table_id, save.version, save.state)
            return None
        async with self._database.short_transaction() as writer:
            await writer.execute(SAVE, (save.version, save.state, save.table_id))
            tally, season = ScoreTally(), await current_season(writer, save.guild_id)
            earned = await _finish(writer, save, save.finished, tally, season) if save.finished else []
            if save.closed:
                await _close(writer, save, tally, season)
            # A match that its tournament has annulled may still finish a round, which must not reach the
            # boards.
            struck_out = "SELECT 1 FROM matches WHERE id = ? AND struck_out"
            if await writer.execute_fetchall(struck_out, (save.table_id,)):
                return None
            await write_tally(writer, save.guild_id, tally)
            rows = await writer.execute_fetchall(_SUMMARY, (save.table_id,)) if save.closed else ()
            return replace(_summary(rows), achievements=tuple(earned))

    async def reopen(self, table_id: int, place: Place, version: int, state: str) -> None:
        """Open a closed table again in another channel."""
        async with self._database.transaction() as writer:
            await writer.execute(
                """UPDATE matches SET channel_id = ?, parent_id = ?, version = ?, state = ?, status = 'open',
                   announced = 1, message_id = NULL, message_round = 0, mention_id = NULL WHERE id = ?""",
                (place.channel_id, place.parent_id, version, state, table_id),
            )

    async def set_aside(self, table_id: int) -> None:
        """Mark a table as unreadable, which frees its channel and keeps its row for repair."""
        await self._database.write(
            "UPDATE matches SET status = 'unreadable', announced = 1 WHERE id = ?", table_id
        )

    async def mark_announced(self, table_id: int) -> None:
        await self._database.write("UPDATE matches SET announced = 1 WHERE id = ?", table_id)

    async def unfinished(self) -> list[SavedTable]:
        """Return the closed tables whose last message was never posted, and then the open public tables."""
        sql = f"{_SELECT} WHERE NOT announced UNION ALL {_SELECT} WHERE {RUNNING}"
        return [_saved_table(row) for row in await self._database.read(sql)]

    async def open_places(self, guild_id: int) -> dict[int, Place]:
        """Return the place of each open public table in a server, by table id."""
        rows = await self._database.read(
            f"""SELECT id, guild_id, channel_id, parent_id, private FROM matches INDEXED BY open_matches
                WHERE guild_id = ? AND {RUNNING} ORDER BY id""",
            guild_id,
        )
        return {row[0]: Place(*row[1:]) for row in rows}

    async def is_latest(self, guild_id: int, channel_id: int, table_id: int) -> bool:
        """Return whether this is the newest public table in its channel."""
        return not await self._database.read(
            """SELECT 1 FROM matches
               WHERE guild_id = ? AND channel_id = ? AND id > ? AND venue != 'private' LIMIT 1""",
            *(guild_id, channel_id, table_id),
        )

    async def is_last_played(self, guild_id: int, channel_id: int, table_id: int) -> bool:
        """Return whether no later table in this one's channel has finished a round."""
        return not await self._database.read(
            """SELECT 1 FROM matches JOIN rounds ON match_id = matches.id
               WHERE guild_id = ? AND channel_id = ? AND matches.id > ? LIMIT 1""",
            *(guild_id, channel_id, table_id),
        )

    async def awards(self, table_id: int) -> Awards:
        """Return a closed match's ratings, running totals and highlights."""
        return _summary(await self._database.read(_SUMMARY, table_id))

    async def last_opened(self, guild_id: int, user_id: int) -> int | None:
        """Return the id of the latest closed table that a user opened and finished a round at.

        Only their recent rounds are searched, so that a long history cannot slow a start down.
        """
        rows = await self._database.read(
            f"""WITH them AS (SELECT id FROM people WHERE guild_id = ? AND user_id = ?)
                SELECT id FROM matches WHERE id IN (
                    SELECT match_id FROM placings JOIN rounds ON rounds.id = round_id
                    WHERE person_id = (SELECT id FROM them) ORDER BY round_id DESC LIMIT {_RECENT_ROUNDS})
                AND status = 'closed'
                AND iif(json_valid(state), json_extract(state, '$.opener'), NULL) = (SELECT id FROM them)
                ORDER BY id DESC LIMIT 1""",
            *(guild_id, user_id),
        )
        return int(rows[0][0]) if rows else None

    async def private(self, table_id: int) -> SavedTable | None:
        """Return a saved practice table, open or closed."""
        rows = await self._database.read(
            f"{_SELECT} WHERE id = ? AND venue = 'private' AND status != 'unreadable'", table_id
        )
        return _saved_table(rows[0]) if rows else None

    async def closed(self, guild_id: int, table_id: int) -> SavedTable | None:
        rows = await self._database.read(
            f"{_SELECT} WHERE id = ? AND guild_id = ? AND status = 'closed'", table_id, guild_id
        )
        return _saved_table(rows[0]) if rows else None


async def _finish(
    writer: Statements, save: Save, finished: FinishedRound, tally: ScoreTally, season: int
) -> list[tuple[int, str]]:
    ((round_id,),) = await writer.execute_fetchall(
        """INSERT INTO rounds (match_id, number, finished_at, record, season, scoring, rating_version)
           VALUES (?, ?, ?, ?, ?, ?, ?) RETURNING id""",
        (
            *(save.table_id, finished.number, int(save.at), json.dumps(finished.record)),
            *(season, finished.scoring, RATING_VERSION),
        ),
    )
    await writer.executemany(
        "INSERT INTO placings VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
        [(round_id, *placing) for placing in finished.placings],
    )
    await load_tally(
        writer, tally, [placing.person_id for placing in finished.placings if placing.person_id], season
    )
    return tally.count_round(round_id, season, finished.scoring, finished.placings)


async def _close(writer: Statements, save: Save, tally: ScoreTally, season: int) -> None:
    # A win counts on the board only if the winner played at least one round against another human.
    ((contested,),) = await writer.execute_fetchall(
        """SELECT max((SELECT count(person_id) > 1 FROM placings
                       WHERE round_id = rounds.id AND NOT removed AND NOT no_show))
           FROM rounds JOIN placings ON round_id = id WHERE match_id = ? AND person_id = ?""",
        (save.table_id, save.winner_id),
    )
    if save.winner_id and contested:
        tally.count_win(season, save.winner_id)
    await writer.execute(
        """UPDATE matches SET status = 'closed', announced = 0, winner_id = ?, winning_computer = ?,
                              won_in_season = ?, loser_id = ?, reign_from = ? WHERE id = ?""",
        (
            *(save.winner_id, save.winning_computer, season if contested else None),
            *(save.loser_id, int(save.at) if save.decides_reign else None, save.table_id),
        ),
    )


_SUMMARY = """SELECT number, player, points, total, absent, feats, rating, change
    FROM rounds JOIN placings ON placings.round_id = id
    LEFT JOIN rating_history USING (person_id, round_id) WHERE match_id = ? ORDER BY number, place"""


def _summary(rows: Iterable[Row]) -> Awards:
    """Work out each player's rating change and running totals in a match, and its highlights."""
    ratings: dict[int, tuple[int, int]] = {}
    totals: dict[int, dict[int, int]] = {}
    rounds: dict[int, list[Finish]] = {}
    for number, player, points, total, absent, feats, rating, change in rows:
        totals.setdefault(player, {number - 1: total - points})[number] = total
        rounds.setdefault(number, []).append(Finish(player, total, bool(absent), feats))
        if rating is not None:
            ratings[player] = rating, ratings.get(player, (0, 0))[1] + change
    return Awards((), ratings, totals, highlights(list(rounds.values())))


class Posted(NamedTuple):
    """These are the ids of a table's public messages, stored so that they are reused after a restart."""

    message_id: int | None = None
    message_round: int = 0
    mention_id: int | None = None
    mention_decision: int | None = None
    """This is the number of the last decision for which the awaited players were mentioned."""
    invitation_id: int | None = None
    """This is the message that asks the earlier table's players back."""


class Messages:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._posted = BatchedUpdate(database, "matches", *Posted._fields)

    async def remember(self, table_id: int, posted: Posted) -> None:
        await self._posted.write(table_id, *posted)

    async def of_unfinished(self) -> dict[int, Posted]:
        select = f"SELECT id, {', '.join(Posted._fields)} FROM matches"
        rows = await self._database.read(f"{select} WHERE NOT announced UNION ALL {select} WHERE {RUNNING}")
        return {row[0]: Posted(*row[1:]) for row in rows}

    async def is_last_by_token(self, table_id: int, message_id: int) -> bool:
        """Return whether a table that used only interaction tokens has no later known message."""
        sql = "SELECT 1 FROM matches WHERE id = ? AND venue = 'tokens' AND ifnull(message_id, 0) <= ?"
        return bool(await self._database.read(sql, table_id, message_id))
