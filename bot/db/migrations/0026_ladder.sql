-- A match is counted when it is dealt and a win when it is won, so every other end to a match is a loss.
CREATE TABLE ladder_records (
    person_id       INTEGER NOT NULL REFERENCES people,
    rung            INTEGER NOT NULL,
    matches         INTEGER NOT NULL,
    wins            INTEGER NOT NULL,
    first_win_match INTEGER,  -- how many matches the first win took
    first_win_at    INTEGER,
    PRIMARY KEY (person_id, rung)
) STRICT
