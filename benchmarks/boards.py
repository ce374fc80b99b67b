"""This benchmark times the queries of the boards and the stats, in a database of 1,000,000 rounds.

One server has 100,000 of those rounds and 5,000 players, and the bot's own code builds its boards. The other
servers are copies of one small one. The same is done at a tenth of the size. It needs about 3 GB in the
temporary folder.
"""

import asyncio
import json
import statistics
import tempfile
import time
from collections.abc import Awaitable, Callable
from functools import partial
from pathlib import Path
from random import Random

from bot.boards import scores
from bot.boards.boards import ALL_TIME, LAST_PLACES, POINTS, PRESIDENCIES, RATING, WINS, Cursor
from bot.boards.history import Visibility
from bot.store import Store
from bot.tables.store import Save
from engine.match import deal_cards
from engine.options import PRESETS
from engine.players import easy
from engine.records import record_of
from engine.round import apply, start
from engine.views import seat_view

BIG, SMALL = 1, 2
SMALL_ROUNDS, SMALL_PLAYERS, ROUNDS_A_MATCH = 1000, 50, 10
REPEATS = 200
BOARDS = (RATING, WINS, PRESIDENCIES, LAST_PLACES, POINTS + "daifugo")
_STEP = 1 << 24
"""Each further copy of the small server adds this much more to every id."""
_COPIES = {
    "people": "id + {n}, guild_id + {n}, user_id, name FROM people WHERE id < {step} AND guild_id = {small}",
    "matches (id, guild_id, channel_id, status, opened_at, version, state)": (
        "id + {n}, guild_id + {n}, 1, status, 0, 1, state FROM matches WHERE guild_id = {small}"
    ),
    "rounds": "id + {n}, match_id + {n}, number, 0, record, 1, scoring, 2 FROM rounds WHERE id <= {rounds}",
    "placings": (
        "round_id + {n}, seat, player, person_id + {n}, level, 0, place, points, total, 0, '', 0, 0"
        " FROM placings WHERE round_id <= {rounds}"
    ),
    "boards": "id + {n}, guild_id + {n}, season, name FROM boards WHERE guild_id = {small}",
    "scores": "person_id + {n}, board_id + {n}, score, rounds FROM scores WHERE person_id <= {players}",
    "careers": "person_id + {n}, career FROM careers WHERE person_id <= {players}",
    "rating_history": (
        "person_id + {n}, round_id + {n}, rating, change FROM rating_history WHERE person_id <= {players}"
    ),
}


def _record() -> str:
    round_ = start(deal_cards(PRESETS["daifugo"], 4, 0, (), Random(0)))
    while (seat := round_.position.turn) is not None:
        round_, _ = apply(round_, seat, easy.choose(seat_view(round_, seat)))
    return json.dumps(record_of(round_))


async def fill(store: Store, guild_id: int, rounds: int, players: int, times: range = range(1)) -> list[int]:
    """Store a server's rounds, spread evenly over the Unix `times`, and return its people."""
    rng, record, state = Random(guild_id), _record(), json.dumps({"preset": "daifugo", "rules_name": ""})
    async with store.database.transaction() as writer:
        sql = "INSERT INTO people SELECT NULL, ?, value, 'Player' FROM json_each(?) RETURNING id"
        people = [row[0] for row in await writer.execute_fetchall(sql, (guild_id, str(list(range(players)))))]
        skill = {person: rng.gauss(0, 0.5) for person in people}
        ((done,),) = await writer.execute_fetchall("SELECT count(*) FROM rounds")
        matches, played, placings = [], [], []
        for first in range(done, done + rounds, ROUNDS_A_MATCH):
            match_id, table = first // ROUNDS_A_MATCH + 1, rng.sample(people, 4)
            for round_id in range(first + 1, first + ROUNDS_A_MATCH + 1):
                order = sorted(table, key=lambda person: -rng.gauss(skill[person], 1))
                at = times[(round_id - done - 1) * len(times) // rounds]
                played.append((round_id, match_id, round_id - first, at, record))
                placings += [
                    (round_id, table.index(person), person, place, (2, 1, -1, -2)[place])
                    for place, person in enumerate(order)
                ]
            matches.append((match_id, guild_id, order[0], state))
        await writer.executemany(
            """INSERT INTO matches
               (id, guild_id, channel_id, status, opened_at, winner_id, won_in_season, version, state)
               VALUES (?, ?, 1, 'closed', 0, ?, 1, 1, ?)""",
            matches,
        )
        await writer.executemany("INSERT INTO rounds VALUES (?, ?, ?, ?, ?, 1, 'daifugo', 2)", played)
        await writer.executemany(
            "INSERT INTO placings VALUES (?1, ?2, ?2, ?3, NULL, 0, ?4, ?5, 0, 0, '', 0, 0)", placings
        )
        await scores.rebuild_boards(writer, guild_id)
    return people


async def _milliseconds(ask: Callable[[], Awaitable[object]]) -> list[float]:
    times = []
    for _ in range(REPEATS):
        began = time.perf_counter()
        await ask()
        times.append(1000 * (time.perf_counter() - began))
    return times


async def _queries(store: Store) -> dict[str, Callable[[], Awaitable[object]]]:
    boards = store.boards

    async def leaderboard(board: str, cursor: Cursor, person: int) -> None:
        """Read everything that one press of the leaderboard reads."""
        await boards.names(BIG, ALL_TIME)
        await store.people.find(BIG, 0)
        await boards.standing(BIG, ALL_TIME, board, person)
        await boards.page(BIG, ALL_TIME, board, cursor)
        await boards.season(BIG)

    queries: dict[str, Callable[[], Awaitable[object]]] = {}
    for board in BOARDS:
        # The worst case is the last page, asked for by the player at the very bottom.
        bottom = await boards.page(BIG, ALL_TIME, board, Cursor(-(1 << 50), 0, back=True))
        top, last = bottom.rows[0], bottom.rows[-1].person_id
        queries[f"{board}, first page"] = partial(leaderboard, board, Cursor(), last)
        queries[f"{board}, last page"] = partial(leaderboard, board, top.cursor(), last)
    queries["stats"] = partial(boards.stats, BIG, last)
    queries["history"] = partial(store.history.matches, Visibility(BIG, [1], 1), 1 << 62)
    return queries


async def _measure(folder: Path, rounds: int) -> dict[str, list[float]]:
    store = Store(folder / f"{rounds}.db")
    await store.database.open()
    await fill(store, SMALL, SMALL_ROUNDS, SMALL_PLAYERS)
    await fill(store, BIG, rounds // 10, rounds // 200)
    sizes = {"step": _STEP, "small": SMALL, "rounds": SMALL_ROUNDS, "players": SMALL_PLAYERS}
    for copy in range(1, rounds * 9 // 10 // SMALL_ROUNDS):
        async with store.database.transaction() as writer:
            for table, source in _COPIES.items():
                await writer.execute(f"INSERT INTO {table} SELECT {source.format(n=copy * _STEP, **sizes)}")
    assert await store.database.read("SELECT count(*) FROM rounds") == [(rounds,)]
    times = {name: await _milliseconds(ask) for name, ask in (await _queries(store)).items()}

    save = partial(store.matches.save, Save(1, SMALL, 1, "{}", 0))
    times["saving a move"] = await _milliseconds(save)
    scan = asyncio.ensure_future(store.database.read("SELECT sum(length(record)) FROM rounds"))
    times["saving a move beside a scan of every round"] = await _milliseconds(save)
    await scan
    await store.database.close()
    return times


async def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        tenth, full = [await _measure(Path(folder), rounds) for rounds in (100_000, 1_000_000)]
    print(f"{'milliseconds':44} tenth   full  ratio  slowest")
    for name, times in full.items():
        small, large = statistics.median(tenth[name]), statistics.median(times)
        print(f"{name:44}{small:6.2f} {large:6.2f} {large / small:6.2f} {max(times):8.2f}")


if __name__ == "__main__":
    asyncio.run(main())
