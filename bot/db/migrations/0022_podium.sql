-- Who came last in a match, if that was a person who played it.
ALTER TABLE matches ADD COLUMN loser_id INTEGER REFERENCES people;
CREATE INDEX matches_by_loser ON matches (loser_id) WHERE loser_id IS NOT NULL;

-- When a match ended, if it decides its server's reigning President and Scumbag.
ALTER TABLE matches ADD COLUMN reign_from INTEGER;
CREATE INDEX reigns ON matches (guild_id, reign_from) WHERE reign_from IS NOT NULL;

-- The message that asks players back for a rematch, which is deleted once nobody is awaited.
ALTER TABLE matches ADD COLUMN invitation_id INTEGER;
