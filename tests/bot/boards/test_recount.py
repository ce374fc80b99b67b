"""A void leaves the boards of a server in which the match was never played."""

import asyncio
from contextlib import asynccontextmanager
from itertools import count
from random import Random

import pytest

from bot.boards.results import FinishedRound, Placing
from bot.boards.scores import rebuild_every_board
from bot.moderation.acts import Act, Kind, State
from bot.store import Store
from bot.tables.store import Place, Save
from tests.bot.boards.recounting import boards, recount

SERVER, PEOPLE, ROUNDS = 1, 24, 3


@asynccontextmanager
async def server(path):
    store = Store(path)
    await store.database.open()
    await store.database.write("PRAGMA synchronous = OFF")
    for user in range(1, PEOPLE + 1):
        await store.people.meet(SERVER, user, f"Player {user}")
    try:
        yield store
    finally:
        await store.database.close()


async def play(store, *seeds):
    """Matches side by side. Each is in the channel of its seed, and the first has scoring of its own."""
    tables = {seed: await store.matches.create(Place(SERVER, seed), 1, "{}", 0) for seed in seeds}
    for number in range(1, ROUNDS + 1):
        for seed, table_id in tables.items():
            people = Random(seed).sample(range(1, PEOPLE + 1), 4)
            Random(seed * ROUNDS + number).shuffle(people)
            placings = [Placing(n, n, person, None, 0, n, 2 - n, 0, False) for n, person in enumerate(people)]
            finished = FinishedRound(number, "odd" if seed == 1 else "daifugo", {}, tuple(placings))
            await store.matches.save(
                Save(table_id, SERVER, 1, "{}", 0, finished, number == ROUNDS, people[0])
            )


async def story(store, without=()):
    await play(store, *(seed for seed in range(1, 7) if seed not in without))
    await store.seasons.end(SERVER, 1, 0)
    await store.moderation.record(Act(SERVER, Kind.HIDE, 1, 0, "", person_id=5))
    await play(store, *(seed for seed in range(7, 13) if seed not in without))
    await store.privacy.forget(9, 0)


async def void(store, match_id):
    return await store.moderation.record(Act(SERVER, Kind.VOID, 1, 0, "", match_id=match_id))


@pytest.fixture
async def stores(tmp_path):
    async with server(tmp_path / "voided.db") as voided, server(tmp_path / "never.db") as never:
        await story(voided)
        yield voided, never


async def test_a_void_is_as_if_never_played_and_its_undoing_as_if_never_voided(stores):
    store, never = stores
    await story(never, without=[1])
    before, act_id = await boards(store), await void(store, 1)
    await store.database.write("INSERT INTO monthly_seasons VALUES (?, 0, NULL)", SERVER)
    assert await store.seasons.due(1) == []
    await recount(store)
    assert await store.seasons.due(1) == [SERVER]
    assert await boards(store) == await boards(never) != before
    await rebuild_every_board(store.database)
    assert await boards(store) == await boards(never)
    await store.moderation.undo(act_id, Act(SERVER, Kind.VOID, 1, 0, "", match_id=1, state=State.UNDO))
    await recount(store)
    assert await boards(store) == before
    assert await store.recounts.due() == {}


async def test_rounds_that_finish_during_the_recount_count_once(stores):
    store, never = stores
    await story(never, without=[1])
    await void(store, 1)
    running = asyncio.create_task(recount(store))
    for seed in count(20, 2):
        await play(store, seed, seed + 1)
        if running.done() or seed == 30:
            break
    await running
    for again in range(20, seed + 1, 2):
        await play(never, again, again + 1)
    assert seed > 20
    assert await boards(store) == await boards(never)


@pytest.mark.parametrize("killed", [True, False])
async def test_a_recount_that_is_overtaken_or_killed_halfway_is_finished_by_the_next(stores, killed):
    store, never = stores
    await story(never, without=[1, 8])
    careers = await store.database.read("SELECT * FROM careers")
    await void(store, 1)
    running = asyncio.create_task(recount(store))
    while await store.database.read("SELECT * FROM careers") == careers:
        pass
    if killed:
        running.cancel()
    await void(store, 8)
    await asyncio.wait([running])
    assert await store.recounts.due()
    await recount(store)
    assert await boards(store) == await boards(never)
