CREATE TABLE tournaments (
    id           INTEGER PRIMARY KEY AUTOINCREMENT,
    guild_id     INTEGER NOT NULL,
    organiser_id INTEGER NOT NULL REFERENCES people,
    name         TEXT NOT NULL,
    format       TEXT NOT NULL,
    progress     TEXT NOT NULL,
    ended_at     INTEGER,
    announced    INTEGER NOT NULL DEFAULT 0,  -- it has ended, and its last message is out
    version      INTEGER NOT NULL,
    state        TEXT NOT NULL
) STRICT;
CREATE INDEX tournaments_by_server ON tournaments (guild_id);
CREATE INDEX tournaments_by_organiser ON tournaments (organiser_id);
CREATE INDEX unannounced_tournaments ON tournaments (id) WHERE NOT announced;

CREATE TABLE entrants (
    tournament_id INTEGER NOT NULL REFERENCES tournaments ON DELETE CASCADE,
    person_id     INTEGER NOT NULL REFERENCES people,
    status        TEXT NOT NULL,
    place         INTEGER,  -- from 0, once it has finished
    points        INTEGER,
    trophy        INTEGER,  -- their place on the podium, from 0
    PRIMARY KEY (tournament_id, person_id)
) STRICT, WITHOUT ROWID;
CREATE INDEX entrants_by_person ON entrants (person_id);

-- Written with its match, so that no fixture is opened twice.
CREATE TABLE fixtures (
    tournament_id INTEGER NOT NULL REFERENCES tournaments ON DELETE CASCADE,
    stage         INTEGER NOT NULL,
    number        INTEGER NOT NULL,
    replays       INTEGER NOT NULL,
    match_id      INTEGER NOT NULL UNIQUE REFERENCES matches ON DELETE CASCADE,
    PRIMARY KEY (tournament_id, stage, number, replays)
) STRICT, WITHOUT ROWID
