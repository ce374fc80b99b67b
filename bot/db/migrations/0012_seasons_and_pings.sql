-- A row for each server whose seasons end by themselves.
CREATE TABLE monthly_seasons (
    guild_id INTEGER PRIMARY KEY,
    ends_at  INTEGER NOT NULL,
    unposted INTEGER  -- an ended season whose podium is still to be posted
) STRICT;

-- Who has asked to be pinged when a table opens in a channel, or in one of its public threads.
CREATE TABLE table_pings (
    channel_id INTEGER NOT NULL,
    person_id  INTEGER NOT NULL REFERENCES people ON DELETE CASCADE,
    pinged_at  INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (channel_id, person_id)
) STRICT, WITHOUT ROWID;
CREATE INDEX table_pings_by_person ON table_pings (person_id);

-- The last few hours' tables for which anyone was pinged, and who opened each.
CREATE TABLE pinged_tables (
    match_id  INTEGER PRIMARY KEY REFERENCES matches ON DELETE CASCADE,
    person_id INTEGER NOT NULL REFERENCES people ON DELETE CASCADE,
    at        INTEGER NOT NULL
) STRICT
