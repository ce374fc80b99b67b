-- A table that has only tokens takes up its channel like any other public one.
DROP INDEX one_table_a_channel;
CREATE UNIQUE INDEX one_table_a_channel ON matches (channel_id) WHERE status = 'open' AND venue != 'private';
