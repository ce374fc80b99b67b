-- A practice table is a row of matches with one of these beside it. Its rounds reach no board.
CREATE TABLE practice_tables (
    match_id   INTEGER PRIMARY KEY REFERENCES matches ON DELETE CASCADE,
    person_id  INTEGER NOT NULL REFERENCES people,
    policy     TEXT NOT NULL,
    tag        TEXT NOT NULL,  -- names given deals that may be played only once
    touched_at REAL NOT NULL
) STRICT;
CREATE INDEX practice_by_person ON practice_tables (person_id);
CREATE INDEX practice_by_use ON practice_tables (touched_at);
CREATE UNIQUE INDEX one_try_a_tag ON practice_tables (person_id, tag) WHERE tag != '';

CREATE TABLE practice_rounds (
    match_id    INTEGER NOT NULL REFERENCES practice_tables ON DELETE CASCADE,
    number      INTEGER NOT NULL,
    finished_at INTEGER NOT NULL,
    seat        INTEGER NOT NULL,
    place       INTEGER NOT NULL,  -- from 0
    record      TEXT NOT NULL,
    PRIMARY KEY (match_id, number)
) STRICT;

-- A private table is read when its player comes back, and not at a start.
DROP INDEX open_matches;
CREATE INDEX open_matches ON matches (id) WHERE status = 'open' AND venue != 'private'
