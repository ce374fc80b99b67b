-- 0 from a match's end until its last message is out, so that a restart in between still posts it.
ALTER TABLE matches ADD COLUMN announced INTEGER NOT NULL DEFAULT 1;
CREATE INDEX matches_to_announce ON matches (id) WHERE NOT announced;

-- The host removed this player, so the round counts neither for them nor against them.
ALTER TABLE placings ADD COLUMN removed INTEGER NOT NULL DEFAULT 0
