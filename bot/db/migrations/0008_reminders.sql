-- Who has had the reminder for a slow table's latest deadline, or with -1 the word at its end.
ALTER TABLE matches ADD COLUMN reminded_decision INTEGER NOT NULL DEFAULT 0;
ALTER TABLE matches ADD COLUMN reminded_players TEXT NOT NULL DEFAULT '[]';

-- A row for each user who has asked for direct messages.
CREATE TABLE direct_messages (
    user_id  INTEGER PRIMARY KEY,
    language TEXT NOT NULL,
    refused  INTEGER NOT NULL  -- Discord would not deliver the last one
) STRICT
