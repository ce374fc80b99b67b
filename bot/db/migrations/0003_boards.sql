ALTER TABLE matches ADD COLUMN parent_id INTEGER;  -- a thread's channel
ALTER TABLE matches ADD COLUMN private INTEGER NOT NULL DEFAULT 0;
ALTER TABLE matches ADD COLUMN won_in_season INTEGER;  -- null unless its win counts on a board
ALTER TABLE rounds ADD COLUMN season INTEGER NOT NULL DEFAULT 1;
ALTER TABLE rounds ADD COLUMN scoring TEXT NOT NULL DEFAULT 'none';
ALTER TABLE placings ADD COLUMN feats TEXT NOT NULL DEFAULT '';

CREATE INDEX people_by_server ON people (guild_id);
CREATE INDEX matches_by_winner ON matches (winner_id) WHERE winner_id IS NOT NULL;
CREATE INDEX changes_by_person ON changes (person_id);

-- Seasons that have ended. The current one is the next number.
CREATE TABLE seasons (
    guild_id INTEGER NOT NULL,
    number   INTEGER NOT NULL,
    ended_at INTEGER NOT NULL,
    PRIMARY KEY (guild_id, number)
) STRICT, WITHOUT ROWID;

-- Servers that removed the bot, waiting to be purged.
CREATE TABLE departures (
    guild_id INTEGER PRIMARY KEY,
    at       INTEGER NOT NULL
) STRICT;

-- Everything below is worked out from rounds and placings, and can be rebuilt. Season 0 is all time.
CREATE TABLE skills (
    person_id INTEGER NOT NULL REFERENCES people,
    season    INTEGER NOT NULL,
    mu        REAL NOT NULL,
    sigma     REAL NOT NULL,
    PRIMARY KEY (person_id, season)
) STRICT, WITHOUT ROWID;

CREATE TABLE rating_history (
    person_id INTEGER NOT NULL REFERENCES people,
    round_id  INTEGER NOT NULL,
    rating    INTEGER NOT NULL,
    change    INTEGER NOT NULL,
    PRIMARY KEY (person_id, round_id)
) STRICT, WITHOUT ROWID;

CREATE TABLE careers (
    person_id INTEGER PRIMARY KEY REFERENCES people,
    career    TEXT NOT NULL
) STRICT;

CREATE TABLE boards (
    id       INTEGER PRIMARY KEY,
    guild_id INTEGER NOT NULL,
    season   INTEGER NOT NULL,
    name     TEXT NOT NULL,
    UNIQUE (guild_id, season, name)
) STRICT;

CREATE TABLE scores (
    person_id INTEGER NOT NULL REFERENCES people,
    board_id  INTEGER NOT NULL REFERENCES boards,
    score     INTEGER NOT NULL,
    rounds    INTEGER NOT NULL,
    PRIMARY KEY (person_id, board_id)
) STRICT, WITHOUT ROWID;
CREATE INDEX scores_in_order ON scores (board_id, score, person_id);

-- How many people have each score, so that finding a rank does not count everyone above it.
CREATE TABLE score_counts (
    board_id INTEGER NOT NULL REFERENCES boards ON DELETE CASCADE,
    score    INTEGER NOT NULL,
    people   INTEGER NOT NULL,
    PRIMARY KEY (board_id, score)
) STRICT, WITHOUT ROWID;

CREATE TRIGGER score_added AFTER INSERT ON scores BEGIN
    INSERT INTO score_counts VALUES (new.board_id, new.score, 1) ON CONFLICT DO UPDATE SET people = people + 1;
END;
CREATE TRIGGER score_removed AFTER DELETE ON scores BEGIN
    UPDATE score_counts SET people = people - 1 WHERE board_id = old.board_id AND score = old.score;
    DELETE FROM score_counts WHERE board_id = old.board_id AND score = old.score AND people = 0;
END;
CREATE TRIGGER score_changed AFTER UPDATE ON scores WHEN new.score != old.score BEGIN
    INSERT INTO score_counts VALUES (new.board_id, new.score, 1) ON CONFLICT DO UPDATE SET people = people + 1;
    UPDATE score_counts SET people = people - 1 WHERE board_id = old.board_id AND score = old.score;
    DELETE FROM score_counts WHERE board_id = old.board_id AND score = old.score AND people = 0;
END
