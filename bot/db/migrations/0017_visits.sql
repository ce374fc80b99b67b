-- A row for each place that is played in without the bot, which is never told when such a place is gone.
-- A negative `guild_id` is a DM, a group or a server's guests (see bot.model.guild_ids).
CREATE TABLE visits (
    guild_id        INTEGER PRIMARY KEY,
    used_at         INTEGER NOT NULL,
    manager_id      INTEGER REFERENCES people,  -- of a group
    manager_seen_at INTEGER NOT NULL DEFAULT 0
) STRICT;
CREATE INDEX visits_by_manager ON visits (manager_id) WHERE manager_id IS NOT NULL
