-- The only table that names anyone. Everything else refers to a row here.
CREATE TABLE people (
    id       INTEGER PRIMARY KEY AUTOINCREMENT,
    guild_id INTEGER NOT NULL,
    user_id  INTEGER,
    name     TEXT NOT NULL,
    UNIQUE (user_id, guild_id)
) STRICT;

CREATE TABLE preferences (
    user_id    INTEGER PRIMARY KEY,
    auto_pass  INTEGER NOT NULL,
    mentions   INTEGER NOT NULL,
    text_cards INTEGER NOT NULL
) STRICT;

CREATE TABLE servers (
    guild_id INTEGER PRIMARY KEY,
    settings TEXT NOT NULL
) STRICT;

CREATE TABLE matches (
    id            INTEGER PRIMARY KEY AUTOINCREMENT,
    guild_id      INTEGER NOT NULL,
    channel_id    INTEGER NOT NULL,
    status        TEXT NOT NULL CHECK (status IN ('open', 'closed', 'unreadable')),
    opened_at     INTEGER NOT NULL,
    winner_id     INTEGER REFERENCES people,
    message_id    INTEGER,
    message_round INTEGER NOT NULL DEFAULT 0,
    mention_id    INTEGER,
    version       INTEGER NOT NULL,
    state         TEXT NOT NULL
) STRICT;
CREATE UNIQUE INDEX one_table_a_channel ON matches (channel_id) WHERE status = 'open';
CREATE INDEX matches_by_server ON matches (guild_id);

CREATE TABLE rounds (
    id          INTEGER PRIMARY KEY,
    match_id    INTEGER NOT NULL REFERENCES matches ON DELETE CASCADE,
    number      INTEGER NOT NULL,
    finished_at INTEGER NOT NULL,
    record      TEXT NOT NULL,
    UNIQUE (match_id, number)
) STRICT;

CREATE TABLE placings (
    round_id  INTEGER NOT NULL REFERENCES rounds ON DELETE CASCADE,
    seat      INTEGER NOT NULL,
    player    INTEGER NOT NULL,  -- the same in every round of a match
    person_id INTEGER REFERENCES people,
    level     TEXT,              -- a computer's level
    nickname  INTEGER NOT NULL,  -- which of the computers' names it had
    place     INTEGER NOT NULL,  -- from 0
    points    INTEGER NOT NULL,
    total     INTEGER NOT NULL,
    absent    INTEGER NOT NULL,  -- walked out, or a computer made most of their moves
    PRIMARY KEY (round_id, seat)
) STRICT, WITHOUT ROWID;
CREATE INDEX placings_by_person ON placings (person_id, round_id) WHERE person_id IS NOT NULL;
