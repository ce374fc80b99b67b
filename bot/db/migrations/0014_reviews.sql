-- The coach's verdicts on one person's moves in one round.
CREATE TABLE reviews (
    match_id  INTEGER NOT NULL REFERENCES matches ON DELETE CASCADE,
    person_id INTEGER NOT NULL REFERENCES people ON DELETE CASCADE,
    number    INTEGER NOT NULL,
    review    TEXT NOT NULL,
    UNIQUE (match_id, person_id, number)
) STRICT;
CREATE INDEX reviews_by_person ON reviews (person_id);

-- Apart from `reviews`, because accuracy over time outlasts a practice table.
CREATE TABLE accuracies (
    person_id   INTEGER NOT NULL REFERENCES people ON DELETE CASCADE,
    match_id    INTEGER NOT NULL,
    number      INTEGER NOT NULL,
    finished_at INTEGER NOT NULL,
    percent     REAL NOT NULL,
    choices     INTEGER NOT NULL,  -- the moves at which the choice made a difference
    PRIMARY KEY (person_id, match_id, number)
) STRICT, WITHOUT ROWID
