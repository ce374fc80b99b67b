-- A reviewed mistake that its player is asked again. It holds its own copy of the round, which outlasts a practice table.
CREATE TABLE drills (
    id           INTEGER PRIMARY KEY AUTOINCREMENT,
    person_id    INTEGER NOT NULL REFERENCES people ON DELETE CASCADE,
    match_id     INTEGER NOT NULL,
    number       INTEGER NOT NULL,
    moves_before INTEGER NOT NULL,
    seat         INTEGER NOT NULL,
    preset       TEXT NOT NULL,
    rules_name   TEXT NOT NULL,
    verdict      TEXT NOT NULL,
    scheduled_at INTEGER NOT NULL,  -- when due_at was set
    due_at       INTEGER NOT NULL,
    record       TEXT NOT NULL,
    answers      INTEGER NOT NULL DEFAULT 0,
    streak       INTEGER NOT NULL DEFAULT 0,
    last_answer  TEXT,
    UNIQUE (person_id, match_id, number, moves_before)
) STRICT;

-- The mistakes in earlier reviews are due at once. Second tries are left out, and each person keeps the newest 200.
INSERT OR IGNORE INTO drills
    (person_id, match_id, number, moves_before, seat, preset, rules_name, verdict, scheduled_at, due_at, record)
SELECT person_id, match_id, number, moves_before, seat, preset, rules_name, verdict, finished_at, finished_at, record
FROM (
    SELECT reviews.person_id, reviews.match_id, reviews.number,
        json_extract(review, '$.moves[' || judged.key || ']') AS moves_before,
        coalesce(placings.seat, practice_rounds.seat) AS seat,
        json_extract(state, '$.preset') AS preset,
        coalesce(json_extract(state, '$.rules_name'), '') AS rules_name,
        judged.value AS verdict,
        coalesce(rounds.finished_at, practice_rounds.finished_at) AS finished_at,
        coalesce(rounds.record, practice_rounds.record) AS record,
        row_number() OVER (PARTITION BY reviews.person_id ORDER BY reviews.rowid DESC) AS age
    FROM reviews
    JOIN matches ON matches.id = reviews.match_id
    JOIN json_each(iif(json_valid(review), review, '{}'), '$.review.verdicts') AS judged
    LEFT JOIN rounds ON rounds.match_id = reviews.match_id AND rounds.number = reviews.number
    LEFT JOIN placings ON placings.round_id = rounds.id AND placings.person_id = reviews.person_id
    LEFT JOIN practice_rounds ON practice_rounds.match_id = reviews.match_id AND practice_rounds.number = reviews.number
    WHERE iif(judged.type = 'object', json_extract(judged.value, '$.mistake'), FALSE)
    AND iif(json_valid(state), json_extract(state, '$.policy') IS NOT 'retry', FALSE)
)
WHERE age <= 200 ORDER BY age DESC
