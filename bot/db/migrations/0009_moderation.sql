-- What moderators have done. Undoing an act is an act too.
CREATE TABLE acts (
    id           INTEGER PRIMARY KEY AUTOINCREMENT,
    guild_id     INTEGER NOT NULL,
    kind         TEXT NOT NULL CHECK (kind IN ('remove', 'bar', 'hide', 'void')),
    moderator_id INTEGER REFERENCES people,
    at           INTEGER NOT NULL,
    reason       TEXT NOT NULL,
    person_id    INTEGER REFERENCES people,  -- null for a void
    match_id     INTEGER,                    -- for a removal or a void
    until        INTEGER,                    -- null is for good
    played       INTEGER NOT NULL,           -- the moderator played in that match, or was playing with that person
    state        TEXT NOT NULL CHECK (state IN ('in force', 'undone', 'over', 'undo'))
) STRICT;
CREATE INDEX acts_by_server ON acts (guild_id, id);
CREATE INDEX acts_by_person ON acts (person_id);
CREATE INDEX acts_by_moderator ON acts (moderator_id);
CREATE INDEX acts_to_end ON acts (until) WHERE state = 'in force';
CREATE UNIQUE INDEX one_void_a_match ON acts (match_id) WHERE kind = 'void' AND state = 'in force';

-- A row for each bar in force. It holds the Discord id, so that being forgotten does not lift it.
CREATE TABLE bars (
    user_id  INTEGER NOT NULL,
    guild_id INTEGER NOT NULL,
    act_id   INTEGER NOT NULL UNIQUE REFERENCES acts,
    PRIMARY KEY (user_id, guild_id)
) STRICT, WITHOUT ROWID;

-- The rows of `scores` for those who are hidden. Kept apart, they are in no board's order or counts.
CREATE TABLE hidden_scores (
    person_id INTEGER NOT NULL REFERENCES people,
    board_id  INTEGER NOT NULL REFERENCES boards,
    score     INTEGER NOT NULL,
    rounds    INTEGER NOT NULL,
    PRIMARY KEY (person_id, board_id)
) STRICT, WITHOUT ROWID;

-- Servers whose boards are still to be worked out again, and the latest act that asked for it.
CREATE TABLE recounts (
    guild_id INTEGER PRIMARY KEY,
    act_id   INTEGER NOT NULL REFERENCES acts
) STRICT
