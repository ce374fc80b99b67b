ALTER TABLE matches ADD COLUMN venue TEXT NOT NULL DEFAULT 'channel';

-- Only a public table takes up its channel.
DROP INDEX one_table_a_channel;
CREATE UNIQUE INDEX one_table_a_channel ON matches (channel_id) WHERE status = 'open' AND venue = 'channel';
CREATE INDEX open_matches ON matches (id) WHERE status = 'open';
