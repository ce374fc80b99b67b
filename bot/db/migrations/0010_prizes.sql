-- A rating is established after 30 rounds, and then ranks above every provisional one.
CREATE INDEX scores_by_tier ON scores (board_id, rounds >= 30, score, person_id);
ALTER TABLE score_counts ADD COLUMN established INTEGER NOT NULL DEFAULT 0;  -- how many of those people
UPDATE score_counts SET established = (
    SELECT count(*) FROM scores
    WHERE board_id = score_counts.board_id AND (rounds >= 30) = 1 AND score = score_counts.score
);

DROP TRIGGER score_added;
DROP TRIGGER score_removed;
DROP TRIGGER score_changed;
CREATE TRIGGER score_added AFTER INSERT ON scores BEGIN
    INSERT INTO score_counts VALUES (new.board_id, new.score, 1, new.rounds >= 30)
    ON CONFLICT DO UPDATE SET people = people + 1, established = established + excluded.established;
END;
CREATE TRIGGER score_removed AFTER DELETE ON scores BEGIN
    UPDATE score_counts SET people = people - 1, established = established - (old.rounds >= 30)
    WHERE board_id = old.board_id AND score = old.score;
    DELETE FROM score_counts WHERE board_id = old.board_id AND score = old.score AND people = 0;
END;
CREATE TRIGGER score_changed AFTER UPDATE ON scores
WHEN new.score != old.score OR (new.rounds >= 30) != (old.rounds >= 30) BEGIN
    INSERT INTO score_counts VALUES (new.board_id, new.score, 1, new.rounds >= 30)
    ON CONFLICT DO UPDATE SET people = people + 1, established = established + excluded.established;
    UPDATE score_counts SET people = people - 1, established = established - (old.rounds >= 30)
    WHERE board_id = old.board_id AND score = old.score;
    DELETE FROM score_counts WHERE board_id = old.board_id AND score = old.score AND people = 0;
END;

-- Who has a role as a prize, since a bot without the members intent cannot ask Discord.
CREATE TABLE role_holders (
    guild_id  INTEGER NOT NULL,
    prize     TEXT NOT NULL,
    role_id   INTEGER NOT NULL,
    person_id INTEGER NOT NULL REFERENCES people ON DELETE CASCADE,
    won_at    INTEGER NOT NULL,
    state     TEXT NOT NULL CHECK (state IN ('to give', 'held', 'to take')),
    PRIMARY KEY (guild_id, prize, role_id, person_id)
) STRICT, WITHOUT ROWID;
CREATE INDEX role_holders_by_person ON role_holders (person_id)
