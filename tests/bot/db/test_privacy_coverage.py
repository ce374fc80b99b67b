"""No table escapes the export, forgetting or the purge. A new one fails here until it is dealt with."""

import sqlite3
from contextlib import closing

import pytest

from bot import privacy
from bot.db.personal_data import Fact
from bot.store import Store

USER = 777_000_777
ABOUT_NOBODY = {
    "boards",
    "daily_calendars",
    "daily_days",
    "daily_replies",
    "departures",
    "fixtures",
    "heartbeats",
    "invitations",
    "outages",
    "monthly_seasons",
    "quarter_hours",
    "recounts",
    "score_counts",
    "seasons",
    "servers",
}
"""These hold nothing of any one user's."""
NOT_EXPORTED = dict.fromkeys(
    ("forgettings", "daily_marks"), "it has rows only for people whom no user is linked to"
)
KEPT_WHEN_FORGOTTEN = {
    "sanctions": "being forgotten lifts no sanction",
    "lobby_calls": "being forgotten lifts no limit on mentions",
    "matches": "others' results stay whole",
    "rounds": "others' results stay whole",
    "placings": "others' results stay whole",
    "tournaments": "others' results stay whole",
    "entrants": "others' results stay whole",
    "player_weeks": "a server's totals stay whole",
    "skills": "rivals' ratings are worked out from them",
}
"""All but `sanctions` keep only a nameless person or a checksum. The privacy policy must say why."""


def tables(connection):
    sql = "SELECT name FROM sqlite_schema WHERE type = 'table' AND name NOT LIKE 'sqlite%'"
    return {name for (name,) in connection.execute(sql)}


def fill(connection):
    """One row in every table, whatever its columns: all of one user in server 1, with every other id 1."""
    connection.execute("PRAGMA ignore_check_constraints = ON")
    for table in sorted(tables(connection), key=lambda name: name != "scores"):
        columns = connection.execute("SELECT name, type FROM pragma_table_info(?)", (table,)).fetchall()
        values = [
            USER if name.endswith("user_id") else "{}" if kind == "TEXT" else 1 for name, kind in columns
        ]
        connection.execute(f"INSERT OR IGNORE INTO {table} VALUES ({', '.join('?' * len(values))})", values)


def holding(connection, test):
    return {
        table for table in tables(connection) if any(map(test, connection.execute(f"SELECT * FROM {table}")))
    }


@pytest.fixture
async def store(tmp_path):
    store = Store(tmp_path / "president.db")
    await store.database.open()
    yield store
    await store.database.close()


@pytest.fixture
def file(store):
    with closing(sqlite3.connect(store.database.path, isolation_level=None)) as connection:
        yield connection


async def touched(store, *actions):
    """A set that gathers the tables on which statements take these actions."""
    found = set()

    def note(action, table, *_):
        if action in actions:
            found.add(table)
        return sqlite3.SQLITE_OK

    for connection in store.database._connections:
        await connection.set_authorizer(note)
    return found


def test_the_exceptions_are_true(file):
    assert ABOUT_NOBODY | NOT_EXPORTED.keys() | KEPT_WHEN_FORGOTTEN.keys() <= tables(file)
    for table in ABOUT_NOBODY:
        assert not file.execute(
            "SELECT 1 FROM pragma_table_info(?) WHERE name LIKE '%user_id'", (table,)
        ).fetchall()
        assert "people" not in {key[2] for key in file.execute(f"PRAGMA foreign_key_list({table})")}


async def test_the_export_reads_every_table(store, file):
    read = await touched(store, sqlite3.SQLITE_READ)
    await store.privacy.export(USER)
    assert tables(file) - read - ABOUT_NOBODY == NOT_EXPORTED.keys()


async def test_forgetting_reaches_every_table_and_leaves_an_id_only_for_a_sanction_or_a_role(store, file):
    fill(file)
    file.execute("DELETE FROM forgettings")
    written = await touched(store, sqlite3.SQLITE_INSERT, sqlite3.SQLITE_UPDATE, sqlite3.SQLITE_DELETE)
    await store.privacy.forget(USER, 0)
    assert tables(file) - written - ABOUT_NOBODY == KEPT_WHEN_FORGOTTEN.keys()
    assert holding(file, lambda row: USER in row) == {"sanctions", "roles_to_take"}


async def test_the_purge_empties_every_table(store, file):
    fill(file)
    assert holding(file, bool) == tables(file)
    await store.privacy.purge(1)
    assert holding(file, bool) == {"heartbeats", "outages"}  # These are about the bot, and no server.


async def test_a_new_fact_needs_only_its_table_and_one_declaration(store, file, monkeypatch):
    """This is the example in docs/adding-a-feature.md."""
    monkeypatch.setattr(privacy, "FACTS", [Fact("lucky_cards"), *privacy.FACTS])
    file.execute(
        "CREATE TABLE lucky_cards (person_id INTEGER PRIMARY KEY REFERENCES people, card TEXT) STRICT"
    )
    for user, card in ((USER, "QH"), (USER + 1, "3S")):
        person = await store.people.meet(1, user, "Ann", "ann")
        file.execute("INSERT INTO lucky_cards VALUES (?, ?)", (person.id, card))

    assert (await store.privacy.export(USER))["lucky_cards"] == [{"server": "1", "card": "QH"}]
    await store.privacy.forget(USER, 0)
    assert file.execute("SELECT card FROM lucky_cards").fetchall() == [("3S",)]
    await store.privacy.purge(1)
    assert not file.execute("SELECT card FROM lucky_cards").fetchall()
