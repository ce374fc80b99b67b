-- Who changed a server's settings, with both sides of each change so that it can be told and undone.
CREATE TABLE changes (
    id        INTEGER PRIMARY KEY AUTOINCREMENT,
    guild_id  INTEGER NOT NULL,
    person_id INTEGER REFERENCES people,
    at        INTEGER NOT NULL,
    before    TEXT NOT NULL,
    after     TEXT NOT NULL,
    undone    INTEGER NOT NULL DEFAULT 0,
    is_undo   INTEGER NOT NULL DEFAULT 0
) STRICT;
CREATE INDEX changes_by_server ON changes (guild_id, id);
