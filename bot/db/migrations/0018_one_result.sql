-- The log takes every use of a power that changes a result. SQLite cannot alter a CHECK, so it is made again.
CREATE TEMP TABLE old_acts AS SELECT * FROM acts;
CREATE TEMP TABLE old_bars AS SELECT * FROM bars;
CREATE TEMP TABLE old_recounts AS SELECT * FROM recounts;
DROP TABLE bars;
DROP TABLE recounts;
DROP TABLE acts;

CREATE TABLE acts (
    id            INTEGER PRIMARY KEY AUTOINCREMENT,
    guild_id      INTEGER NOT NULL,
    kind          TEXT NOT NULL,
    moderator_id  INTEGER REFERENCES people,  -- a moderator, an organiser or a host
    at            INTEGER NOT NULL,
    reason        TEXT NOT NULL,
    person_id     INTEGER REFERENCES people,  -- for an act against a person
    match_id      INTEGER,
    until         INTEGER,                    -- null is for good
    played        INTEGER NOT NULL,           -- whoever did it was playing too
    state         TEXT NOT NULL CHECK (state IN ('in force', 'undone', 'over', 'undo')),
    tournament_id INTEGER
) STRICT;
INSERT INTO acts SELECT *, (SELECT tournament_id FROM fixtures WHERE match_id = old_acts.match_id) FROM old_acts;
CREATE INDEX acts_by_server ON acts (guild_id, id);
CREATE INDEX acts_by_person ON acts (person_id);
CREATE INDEX acts_by_moderator ON acts (moderator_id);
CREATE INDEX acts_by_match ON acts (match_id) WHERE match_id IS NOT NULL;
CREATE INDEX acts_by_tournament ON acts (tournament_id) WHERE tournament_id IS NOT NULL;
CREATE INDEX acts_to_end ON acts (until) WHERE state = 'in force';
CREATE UNIQUE INDEX one_void_a_match ON acts (match_id) WHERE kind = 'void' AND state = 'in force';

-- Disqualifications, and hosts' removals from tables that are still open, were not logged.
INSERT INTO acts (guild_id, kind, at, reason, person_id, played, state, tournament_id)
SELECT guild_id, 'disqualify', coalesce(ended_at, CAST(strftime('%s') AS INTEGER)), '', person_id, 0, 'in force', id
FROM entrants JOIN tournaments ON id = tournament_id WHERE status = 'disqualified';
INSERT INTO acts (guild_id, kind, at, reason, person_id, match_id, played, state)
SELECT matches.guild_id, 'remove', opened_at, '', people.id, matches.id, 0, 'in force'
FROM matches, json_each(iif(json_valid(state), state, '{}'), '$.removed') JOIN people ON people.id = value
WHERE status = 'open' AND matches.id NOT IN (SELECT match_id FROM fixtures) AND NOT EXISTS
    (SELECT 1 FROM acts WHERE match_id = matches.id AND person_id = people.id AND acts.state = 'in force');

-- A row for each act that keeps someone out. It holds the Discord id, so that being forgotten does not lift it.
CREATE TABLE sanctions (
    act_id  INTEGER PRIMARY KEY REFERENCES acts ON DELETE CASCADE,
    user_id INTEGER NOT NULL
) STRICT;
CREATE INDEX sanctions_by_user ON sanctions (user_id);
INSERT INTO sanctions SELECT act_id, user_id FROM old_bars;
INSERT INTO sanctions SELECT acts.id, user_id FROM acts JOIN people ON people.id = person_id
WHERE user_id IS NOT NULL AND acts.state = 'in force' AND (
    kind = 'hide'
    OR kind = 'remove' AND match_id IN (SELECT id FROM matches WHERE status = 'open')
    OR kind = 'disqualify' AND tournament_id IN (SELECT id FROM tournaments WHERE ended_at IS NULL)
);
CREATE TRIGGER removals_end AFTER UPDATE OF status ON matches WHEN new.status != 'open' BEGIN
    DELETE FROM sanctions WHERE act_id IN (SELECT id FROM acts WHERE match_id = new.id);
END;
CREATE TRIGGER disqualifications_end AFTER UPDATE OF ended_at ON tournaments WHEN new.ended_at IS NOT NULL BEGIN
    DELETE FROM sanctions WHERE act_id IN (SELECT id FROM acts WHERE tournament_id = new.id);
END;

-- Whom each bar and hiding in force holds for: its person, and whoever they have become since being forgotten.
CREATE VIEW sanctioned AS
SELECT id AS act_id, guild_id, kind, person_id FROM acts WHERE state = 'in force' AND kind IN ('bar', 'hide')
UNION
SELECT acts.id, acts.guild_id, kind, people.id
FROM sanctions JOIN acts ON acts.id = act_id JOIN people USING (user_id, guild_id) WHERE kind IN ('bar', 'hide');

-- Servers whose boards are still to be worked out again. Each new request raises `serial`.
CREATE TABLE recounts (
    guild_id INTEGER PRIMARY KEY,
    serial   INTEGER NOT NULL
) STRICT;
INSERT INTO recounts SELECT * FROM old_recounts;
DROP TABLE old_acts;
DROP TABLE old_bars;
DROP TABLE old_recounts;

-- A tournament's table that was dealt again. It counts no more than a void match does.
ALTER TABLE matches ADD COLUMN struck_out INTEGER NOT NULL DEFAULT 0;
-- Someone who was seated with no lobby and had pressed nothing. The round is counted as if they had no seat.
ALTER TABLE placings ADD COLUMN no_show INTEGER NOT NULL DEFAULT 0;

-- Roles that are still to be taken from someone who has been forgotten.
CREATE TABLE roles_to_take (
    guild_id INTEGER NOT NULL,
    role_id  INTEGER NOT NULL,
    user_id  INTEGER NOT NULL,
    until    INTEGER NOT NULL,  -- when the bot gives up and deletes this row
    PRIMARY KEY (guild_id, role_id, user_id)
) STRICT, WITHOUT ROWID;

-- When each process, known by its shards, last could hear Discord, and the long gaps in that.
CREATE TABLE heartbeats (
    shards TEXT PRIMARY KEY,
    at     INTEGER NOT NULL
) STRICT;
CREATE TABLE outages (
    began_at INTEGER NOT NULL,
    ended_at INTEGER NOT NULL
) STRICT;

-- The daily deal's zone becomes the server's. UTC was what a server had if nobody had chosen.
UPDATE servers SET
    settings = replace(replace(settings, '"daily_zone":"UTC"', '"time_zone":""'), '"daily_zone":', '"time_zone":');
UPDATE changes SET
    before = replace(replace(before, '"daily_zone":"UTC"', '"time_zone":""'), '"daily_zone":', '"time_zone":'),
    after = replace(replace(after, '"daily_zone":"UTC"', '"time_zone":""'), '"daily_zone":', '"time_zone":');

-- An entrant's status becomes flags, so that undoing a disqualification leaves the rest as it was.
UPDATE tournaments SET version = 2, state = replace(replace(replace(state,
    '"status":"in"', '"dropped":false'),
    '"status":"dropped"', '"dropped":true'),
    '"status":"disqualified"', '"disqualified":true')
WHERE version = 1;

-- A plan names the server's rule set that it follows. The house rules have no name, and are rule set 0.
UPDATE tournaments SET state = json_set(state, '$.plan.rule_set_id', (
    SELECT json_extract(value, '$.id')
    FROM servers, json_each(iif(json_valid(settings), settings, '{}'), '$.rule_sets')
    WHERE servers.guild_id = tournaments.guild_id AND type = 'object'
    AND json_extract(value, '$.name') = json_extract(state, '$.plan.rules_name')
    AND json_extract(value, '$.preset') = json_extract(state, '$.plan.preset')
    AND (json_extract(value, '$.name') != '' OR json_extract(value, '$.changes') != '{}' AND NOT EXISTS (
        SELECT 1 FROM json_each(value, '$.changes') AS changed
        WHERE changed.value IS NOT json_extract(state, '$.plan.options.' || changed.key)))
))
WHERE ended_at IS NULL AND json_valid(state);

-- A table lists those who gave up winning it, and keeps the disqualified apart from the removed.
UPDATE matches SET state = json_set(state, '$.conceded', json((
    SELECT json_group_array(json_extract(player.value, '$.person'))
    FROM json_each('["$.players", "$.departed"]') AS list, json_each(state, list.value) AS player
    WHERE json_extract(player.value, '$.removed_rival')
)))
WHERE instr(state, '"removed_rival":true') AND json_valid(state);
UPDATE matches SET state = json_set(state, '$.barred', json_extract(state, '$.removed'), '$.removed', json('[]'))
WHERE status = 'open' AND json_valid(state) AND id IN (SELECT match_id FROM fixtures)
AND NOT EXISTS (SELECT 1 FROM acts WHERE match_id = matches.id)
