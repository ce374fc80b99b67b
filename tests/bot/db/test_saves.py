"""Saves that are made at the same moment."""

import asyncio
import sqlite3
from contextlib import closing

import pytest

from bot.db.database import StorageError
from bot.store import Store
from bot.tables.store import Place, Save


@pytest.fixture
async def store(tmp_path):
    store = Store(tmp_path / "president.db")
    await store.database.open()
    for channel in range(1, 21):
        await store.matches.create(Place(1, channel), 1, "before", 0)
    yield store
    await store.database.close()


async def save_all(store):
    saves = (Save(table_id=n, guild_id=1, version=1, state=f"table {n}", at=0) for n in range(1, 21))
    return await asyncio.gather(*map(store.matches.save, saves), return_exceptions=True)


async def states(store):
    return dict(await store.database.read("SELECT id, state FROM matches"))


async def test_each_table_gets_its_own_state(store):
    assert await save_all(store) == [None] * 20
    assert await states(store) == {n: f"table {n}" for n in range(1, 21)}


async def test_a_failed_commit_refuses_exactly_the_saves_that_it_held(store):
    with closing(sqlite3.connect(store.database.path)) as other:
        other.execute(
            "CREATE TRIGGER t BEFORE UPDATE ON matches WHEN new.id = 9 BEGIN SELECT raise(ABORT, 'no'); END"
        )
    outcomes = dict(enumerate(await save_all(store), 1))
    assert isinstance(outcomes[9], StorageError)
    assert await states(store) == {n: "before" if error else f"table {n}" for n, error in outcomes.items()}
