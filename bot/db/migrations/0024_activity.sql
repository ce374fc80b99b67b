-- How much a server played in each quarter of an hour. Every time zone's hours begin at one of these.
CREATE TABLE quarter_hours (
    guild_id INTEGER NOT NULL,
    began_at INTEGER NOT NULL,
    rounds INTEGER NOT NULL,
    matches INTEGER NOT NULL, -- those whose first round ended then
    PRIMARY KEY (guild_id, began_at)
) STRICT, WITHOUT ROWID;

-- A person's first and last round in each Unix week, which runs from Thursday to Thursday. A server's own Monday
-- cuts such a week in two, and these times tell in which of the parts they played, whatever the time zone.
CREATE TABLE player_weeks (
    guild_id INTEGER NOT NULL,
    week INTEGER NOT NULL,
    person_id INTEGER NOT NULL REFERENCES people ON DELETE CASCADE,
    first_at INTEGER NOT NULL,
    last_at INTEGER NOT NULL,
    PRIMARY KEY (guild_id, week, person_id)
) STRICT, WITHOUT ROWID;
CREATE INDEX player_weeks_by_person ON player_weeks (person_id);

INSERT INTO quarter_hours
SELECT guild_id, finished_at / 900 * 900, count(*),
       sum(NOT EXISTS (SELECT 1 FROM rounds AS earlier WHERE match_id = matches.id AND number < rounds.number))
FROM rounds JOIN matches ON matches.id = match_id GROUP BY 1, 2;

INSERT INTO player_weeks
SELECT guild_id, finished_at / 604800, person_id, min(finished_at), max(finished_at)
FROM rounds JOIN placings ON round_id = rounds.id JOIN people ON people.id = person_id
WHERE NOT no_show GROUP BY 1, 2, 3;

CREATE TRIGGER round_counted AFTER INSERT ON rounds BEGIN
    INSERT INTO quarter_hours
    SELECT guild_id, new.finished_at / 900 * 900, 1,
           NOT EXISTS (SELECT 1 FROM rounds WHERE match_id = new.match_id AND number < new.number)
    FROM matches WHERE id = new.match_id
    ON CONFLICT DO UPDATE SET rounds = rounds + 1, matches = matches + excluded.matches;
END;

CREATE TRIGGER player_counted AFTER INSERT ON placings WHEN NOT new.no_show BEGIN
    INSERT INTO player_weeks
    SELECT guild_id, finished_at / 604800, people.id, finished_at, finished_at
    FROM rounds, people WHERE rounds.id = new.round_id AND people.id = new.person_id
    ON CONFLICT DO UPDATE SET first_at = min(first_at, excluded.first_at), last_at = max(last_at, excluded.last_at);
END;
