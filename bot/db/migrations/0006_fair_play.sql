-- Which way of rating absences the round was played under, so that a rebuild leaves old results as they are.
ALTER TABLE rounds ADD COLUMN rating_version INTEGER NOT NULL DEFAULT 1;

-- The nickname of a computer that won the match.
ALTER TABLE matches ADD COLUMN winning_computer INTEGER;

-- The season in which someone was forgotten. Their nameless rows stay on earlier boards, to hold the ranks.
CREATE TABLE forgettings (
    person_id INTEGER PRIMARY KEY REFERENCES people ON DELETE CASCADE,
    season    INTEGER NOT NULL
) STRICT;

CREATE INDEX people_by_name ON people (guild_id, name COLLATE NOCASE)
