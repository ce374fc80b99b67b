-- The outbox has a row for each message that has lately been tried, and for a notice one for each recipient.
CREATE TABLE outbox (
    guild_id      INTEGER NOT NULL,
    key           TEXT NOT NULL,
    person_id     INTEGER NOT NULL,  -- 0 for a message to a whole channel
    channel_id    INTEGER NOT NULL,  -- where it was last tried
    message_id    INTEGER,           -- null until it is out, and 0 if its id is not known
    unanswered_at REAL,              -- the time of a request to which no answer came
    failures      INTEGER NOT NULL,  -- how often it has failed as a direct message
    kept_until    INTEGER NOT NULL,
    PRIMARY KEY (guild_id, key, person_id)
) STRICT, WITHOUT ROWID;

-- Each feature kept its own record of what it had posted. Those records move to the outbox.
INSERT INTO outbox
SELECT guild_id, 'daily ' || day, 0,
       CAST(ifnull(json_extract(iif(json_valid(settings), settings, '{}'), '$.daily_channel'), 0) AS INTEGER),
       iif(tried_at IS NULL, 0, NULL), tried_at, 0, strftime('%s', 'now', '+9 days')
FROM daily_posts JOIN servers USING (guild_id) WHERE day > 0;
DROP TABLE daily_posts;

INSERT OR IGNORE INTO outbox
SELECT guild_id, 'table ' || matches.id || iif(reminded_decision = -1, ' end', ' reminder ' || reminded_decision),
       json_extract(player.value, '$.person'), 0, 0, NULL, 0, strftime('%s', 'now', '+9 days')
FROM matches, json_each(iif(json_valid(state), state, '{}'), '$.players') AS player
WHERE reminded_players != '[]' AND (status = 'open' OR NOT announced) AND player.type = 'object'
AND json_extract(player.value, '$.number') IN (SELECT value FROM json_each(reminded_players));
ALTER TABLE matches DROP COLUMN reminded_decision;
ALTER TABLE matches DROP COLUMN reminded_players;

INSERT OR IGNORE INTO outbox
SELECT guild_id, 'tournament ' || tournaments.id || ' ' || done.value, 0, 0, 0, NULL, 0,
       strftime('%s', 'now', '+1 year')
FROM tournaments, json_each(iif(json_valid(state), state, '{}'), '$.posted.done') AS done
WHERE done.value NOT LIKE 'champion %';
-- A champion can change at any time, so a tournament itself remembers whom it has announced.
UPDATE tournaments SET state = json_set(json_remove(state, '$.posted.done'), '$.posted.champions', json((
    SELECT json_group_array(CAST(substr(value, 10) AS INTEGER)) FROM json_each(state, '$.posted.done')
    WHERE value LIKE 'champion %'
)))
WHERE json_valid(state)
