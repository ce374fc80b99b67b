-- A row for each server that has played the daily deal. Every `day` is a date's ordinal.
CREATE TABLE daily_calendars (
    guild_id INTEGER PRIMARY KEY,
    secret   TEXT NOT NULL,     -- its deals come from this
    day      INTEGER NOT NULL,  -- the latest day whose end is fixed
    ends_at  INTEGER NOT NULL
) STRICT;

CREATE TABLE daily_days (
    guild_id   INTEGER NOT NULL,
    day        INTEGER NOT NULL,
    ends_at    INTEGER NOT NULL,
    closed     INTEGER NOT NULL,  -- nobody can play it any more
    seats      INTEGER NOT NULL,
    pars       TEXT,              -- the expert's places, from 0; null until it has played
    preset     TEXT NOT NULL,
    rules_name TEXT NOT NULL,
    deals      TEXT NOT NULL,     -- records with no moves
    par_moves  TEXT,
    PRIMARY KEY (guild_id, day)
) STRICT;
CREATE INDEX daily_days_to_close ON daily_days (ends_at) WHERE NOT closed;
CREATE INDEX daily_days_without_par ON daily_days (ends_at) WHERE pars IS NULL;

-- The computers' first answer to each position, kept while the day can be played.
CREATE TABLE daily_replies (
    guild_id INTEGER NOT NULL,
    day      INTEGER NOT NULL,
    position INTEGER NOT NULL,  -- a hash
    move     TEXT NOT NULL,     -- empty for letting a chance to complete a four go by
    PRIMARY KEY (guild_id, day, position)
) STRICT, WITHOUT ROWID;

CREATE TABLE daily_entries (
    person_id INTEGER NOT NULL REFERENCES people,
    guild_id  INTEGER NOT NULL,
    day       INTEGER NOT NULL,
    places    TEXT NOT NULL,     -- from 0
    points    INTEGER NOT NULL,
    ended_at  INTEGER,
    finished  INTEGER NOT NULL,  -- every deal was played to its end
    PRIMARY KEY (person_id, day)
) STRICT, WITHOUT ROWID;
CREATE INDEX daily_entries_by_day ON daily_entries (guild_id, day);

CREATE TABLE daily_ratings (
    person_id INTEGER PRIMARY KEY REFERENCES people,
    guild_id  INTEGER NOT NULL,
    rating    INTEGER NOT NULL
) STRICT;
CREATE INDEX daily_ratings_by_server ON daily_ratings (guild_id);

-- Someone forgotten has seen this day's cards. The row goes when the day closes.
CREATE TABLE daily_marks (
    guild_id INTEGER NOT NULL,
    day      INTEGER NOT NULL,
    mark     INTEGER NOT NULL,  -- a keyed hash of the day and their Discord id
    PRIMARY KEY (guild_id, day, mark)
) STRICT, WITHOUT ROWID;

CREATE TABLE daily_posts (
    guild_id INTEGER PRIMARY KEY,
    due_at   INTEGER,           -- when to look next; null while there is no channel
    day      INTEGER NOT NULL,  -- the latest that was posted, or may have been
    tried_at INTEGER            -- set while it is not known whether that post arrived
) STRICT
