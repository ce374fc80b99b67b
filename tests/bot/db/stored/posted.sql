-- Made at 2026-01-01T19:00:00.002000+00:00
-- server: 1456074443980800087
-- cards: 1456074443980800090
-- role: 1456361334382788690
-- won/table: 1456361334382788623
-- weekly: 1456074443980800091
-- won: 1456074443980800092
BEGIN TRANSACTION;
CREATE TABLE accuracies (
    person_id   INTEGER NOT NULL REFERENCES people ON DELETE CASCADE,
    match_id    INTEGER NOT NULL,
    number      INTEGER NOT NULL,
    finished_at INTEGER NOT NULL,
    percent     REAL NOT NULL,
    choices     INTEGER NOT NULL,  -- the moves at which the choice made a difference
    PRIMARY KEY (person_id, match_id, number)
) STRICT, WITHOUT ROWID
;
CREATE TABLE acts (
    id           INTEGER PRIMARY KEY AUTOINCREMENT,
    guild_id     INTEGER NOT NULL,
    kind         TEXT NOT NULL CHECK (kind IN ('remove', 'bar', 'hide', 'void')),
    moderator_id INTEGER REFERENCES people,
    at           INTEGER NOT NULL,
    reason       TEXT NOT NULL,
    person_id    INTEGER REFERENCES people,  -- null for a void
    match_id     INTEGER,                    -- for a removal or a void
    until        INTEGER,                    -- null is for good
    played       INTEGER NOT NULL,           -- the moderator played in that match, or was playing with that person
    state        TEXT NOT NULL CHECK (state IN ('in force', 'undone', 'over', 'undo'))
) STRICT;
CREATE TABLE bars (
    user_id  INTEGER NOT NULL,
    guild_id INTEGER NOT NULL,
    act_id   INTEGER NOT NULL UNIQUE REFERENCES acts,
    PRIMARY KEY (user_id, guild_id)
) STRICT, WITHOUT ROWID;
CREATE TABLE boards (
    id       INTEGER PRIMARY KEY,
    guild_id INTEGER NOT NULL,
    season   INTEGER NOT NULL,
    name     TEXT NOT NULL,
    UNIQUE (guild_id, season, name)
) STRICT;
INSERT INTO "boards" VALUES(1,1456074443980800087,0,'last');
INSERT INTO "boards" VALUES(2,1456074443980800087,0,'points president');
INSERT INTO "boards" VALUES(3,1456074443980800087,0,'presidencies');
INSERT INTO "boards" VALUES(4,1456074443980800087,0,'rating');
INSERT INTO "boards" VALUES(5,1456074443980800087,0,'wins');
INSERT INTO "boards" VALUES(6,1456074443980800087,1,'last');
INSERT INTO "boards" VALUES(7,1456074443980800087,1,'points president');
INSERT INTO "boards" VALUES(8,1456074443980800087,1,'presidencies');
INSERT INTO "boards" VALUES(9,1456074443980800087,1,'rating');
INSERT INTO "boards" VALUES(10,1456074443980800087,1,'wins');
CREATE TABLE careers (
    person_id INTEGER PRIMARY KEY REFERENCES people,
    career    TEXT NOT NULL
) STRICT;
INSERT INTO "careers" VALUES(5,'{"rounds":3,"places":[2,0,1],"last_places":1,"streak":1,"best_streak":1,"feats":{"never_passed":2,"last_to_first":1},"achievements":["inauguration","landslide","rags_to_riches"]}');
INSERT INTO "careers" VALUES(6,'{"rounds":3,"places":[0,2,1],"last_places":1,"streak":0,"best_streak":0,"feats":{},"achievements":[]}');
INSERT INTO "careers" VALUES(7,'{"rounds":3,"places":[1,1,1],"last_places":1,"streak":0,"best_streak":1,"feats":{"last_to_first":1,"never_passed":1},"achievements":["inauguration","rags_to_riches","landslide"]}');
CREATE TABLE changes (
    id        INTEGER PRIMARY KEY AUTOINCREMENT,
    guild_id  INTEGER NOT NULL,
    person_id INTEGER REFERENCES people,
    at        INTEGER NOT NULL,
    before    TEXT NOT NULL,
    after     TEXT NOT NULL,
    undone    INTEGER NOT NULL DEFAULT 0,
    is_undo   INTEGER NOT NULL DEFAULT 0
) STRICT;
INSERT INTO "changes" VALUES(1,1456074443980800087,8,1767294000,'{"rule_sets":[{"id":0,"name":"","preset":"president","changes":{},"chosen":false}],"next_id":1,"default_id":0,"rights":{"forbidden":[],"proclamations":true},"hosts_may_edit":true,"channels":[],"threads":"allowed","turn_seconds":60,"hints":true,"language":"","organiser_role":0,"ping_role":0,"champion_role":0,"season_role":0,"season_channel":0,"daily_hour":0,"daily_zone":"UTC","daily_rules":"weekday","daily_channel":0}','{"rule_sets":[{"id":0,"name":"","preset":"president","changes":{},"chosen":false}],"next_id":1,"default_id":0,"rights":{"forbidden":[],"proclamations":true},"hosts_may_edit":true,"channels":[],"threads":"allowed","turn_seconds":60,"hints":true,"language":"","organiser_role":0,"ping_role":1456361334382788690,"champion_role":0,"season_role":0,"season_channel":0,"daily_hour":0,"daily_zone":"UTC","daily_rules":"weekday","daily_channel":0}',0,0);
INSERT INTO "changes" VALUES(2,1456074443980800087,10,1767294000,'{"rule_sets":[{"id":0,"name":"","preset":"president","changes":{},"chosen":false}],"next_id":1,"default_id":0,"rights":{"forbidden":[],"proclamations":true},"hosts_may_edit":true,"channels":[],"threads":"allowed","turn_seconds":60,"hints":true,"language":"","organiser_role":0,"ping_role":1456361334382788690,"champion_role":0,"season_role":0,"season_channel":0,"daily_hour":0,"daily_zone":"UTC","daily_rules":"weekday","daily_channel":0}','{"rule_sets":[{"id":0,"name":"","preset":"president","changes":{},"chosen":false}],"next_id":1,"default_id":0,"rights":{"forbidden":[],"proclamations":true},"hosts_may_edit":true,"channels":[],"threads":"allowed","turn_seconds":60,"hints":true,"language":"","organiser_role":0,"ping_role":1456361334382788690,"champion_role":0,"season_role":0,"season_channel":0,"daily_hour":0,"daily_zone":"UTC","daily_rules":"weekday","daily_channel":1456074443980800090}',0,0);
CREATE TABLE daily_calendars (
    guild_id INTEGER PRIMARY KEY,
    secret   TEXT NOT NULL,     -- its deals come from this
    day      INTEGER NOT NULL,  -- the latest day whose end is fixed
    ends_at  INTEGER NOT NULL
) STRICT;
CREATE TABLE daily_days (
    guild_id   INTEGER NOT NULL,
    day        INTEGER NOT NULL,
    ends_at    INTEGER NOT NULL,
    closed     INTEGER NOT NULL,  -- nobody can play it any more
    seats      INTEGER NOT NULL,
    pars       TEXT,              -- the expert's places, from 0; null until it has played
    preset     TEXT NOT NULL,
    rules_name TEXT NOT NULL,
    deals      TEXT NOT NULL,     -- records with no moves
    par_moves  TEXT,
    PRIMARY KEY (guild_id, day)
) STRICT;
CREATE TABLE daily_entries (
    person_id INTEGER NOT NULL REFERENCES people,
    guild_id  INTEGER NOT NULL,
    day       INTEGER NOT NULL,
    places    TEXT NOT NULL,     -- from 0
    points    INTEGER NOT NULL,
    ended_at  INTEGER,
    finished  INTEGER NOT NULL,  -- every deal was played to its end
    PRIMARY KEY (person_id, day)
) STRICT, WITHOUT ROWID;
CREATE TABLE daily_marks (
    guild_id INTEGER NOT NULL,
    day      INTEGER NOT NULL,
    mark     INTEGER NOT NULL,  -- a keyed hash of the day and their Discord id
    PRIMARY KEY (guild_id, day, mark)
) STRICT, WITHOUT ROWID;
CREATE TABLE daily_posts (
    guild_id INTEGER PRIMARY KEY,
    due_at   INTEGER,           -- when to look next; null while there is no channel
    day      INTEGER NOT NULL,  -- the latest that was posted, or may have been
    tried_at INTEGER            -- set while it is not known whether that post arrived
) STRICT
;
INSERT INTO "daily_posts" VALUES(1456074443980800087,1767312000,739617,NULL);
CREATE TABLE daily_ratings (
    person_id INTEGER PRIMARY KEY REFERENCES people,
    guild_id  INTEGER NOT NULL,
    rating    INTEGER NOT NULL
) STRICT;
CREATE TABLE daily_replies (
    guild_id INTEGER NOT NULL,
    day      INTEGER NOT NULL,
    position INTEGER NOT NULL,  -- a hash
    move     TEXT NOT NULL,     -- empty for letting a chance to complete a four go by
    PRIMARY KEY (guild_id, day, position)
) STRICT, WITHOUT ROWID;
CREATE TABLE departures (
    guild_id INTEGER PRIMARY KEY,
    at       INTEGER NOT NULL
) STRICT;
CREATE TABLE direct_messages (
    user_id  INTEGER PRIMARY KEY,
    language TEXT NOT NULL,
    refused  INTEGER NOT NULL  -- Discord would not deliver the last one
) STRICT
;
INSERT INTO "direct_messages" VALUES(1456074443980800093,'en',0);
CREATE TABLE entrants (
    tournament_id INTEGER NOT NULL REFERENCES tournaments ON DELETE CASCADE,
    person_id     INTEGER NOT NULL REFERENCES people,
    status        TEXT NOT NULL,
    place         INTEGER,  -- from 0, once it has finished
    points        INTEGER,
    trophy        INTEGER,  -- their place on the podium, from 0
    PRIMARY KEY (tournament_id, person_id)
) STRICT, WITHOUT ROWID;
INSERT INTO "entrants" VALUES(1,5,'in',0,14,0);
INSERT INTO "entrants" VALUES(1,6,'in',2,2,2);
INSERT INTO "entrants" VALUES(1,7,'in',1,8,1);
CREATE TABLE fixtures (
    tournament_id INTEGER NOT NULL REFERENCES tournaments ON DELETE CASCADE,
    stage         INTEGER NOT NULL,
    number        INTEGER NOT NULL,
    replays       INTEGER NOT NULL,
    match_id      INTEGER NOT NULL UNIQUE REFERENCES matches ON DELETE CASCADE,
    PRIMARY KEY (tournament_id, stage, number, replays)
) STRICT, WITHOUT ROWID
;
INSERT INTO "fixtures" VALUES(1,0,0,0,2);
CREATE TABLE forgettings (
    person_id INTEGER PRIMARY KEY REFERENCES people ON DELETE CASCADE,
    season    INTEGER NOT NULL
) STRICT;
CREATE TABLE hidden_scores (
    person_id INTEGER NOT NULL REFERENCES people,
    board_id  INTEGER NOT NULL REFERENCES boards,
    score     INTEGER NOT NULL,
    rounds    INTEGER NOT NULL,
    PRIMARY KEY (person_id, board_id)
) STRICT, WITHOUT ROWID;
CREATE TABLE matches (
    id            INTEGER PRIMARY KEY AUTOINCREMENT,
    guild_id      INTEGER NOT NULL,
    channel_id    INTEGER NOT NULL,
    status        TEXT NOT NULL CHECK (status IN ('open', 'closed', 'unreadable')),
    opened_at     INTEGER NOT NULL,
    winner_id     INTEGER REFERENCES people,
    message_id    INTEGER,
    message_round INTEGER NOT NULL DEFAULT 0,
    mention_id    INTEGER,
    version       INTEGER NOT NULL,
    state         TEXT NOT NULL
, parent_id INTEGER, private INTEGER NOT NULL DEFAULT 0, won_in_season INTEGER, announced INTEGER NOT NULL DEFAULT 1, mention_decision INTEGER, winning_computer INTEGER, venue TEXT NOT NULL DEFAULT 'channel', reminded_decision INTEGER NOT NULL DEFAULT 0, reminded_players TEXT NOT NULL DEFAULT '[]') STRICT;
INSERT INTO "matches" VALUES(1,1456074443980800087,1456074443980800090,'open',1767225600,NULL,1456074443980800098,1,1456077967200354304,1,'{"id":1,"guild_id":1456074443980800087,"channel_id":1456074443980800090,"preset":"president","rules_name":"","match":{"options":{"max_players":16,"jokers":0,"jokers_wild":false,"wild_cards":[],"wilds_in_quads":true,"natural_beats_wild":true,"rank_order":"two_high","suit_order":false,"trumps":[],"matching":"exceed","runs":false,"run_overlap":true,"revolution":"off","revolution_run":0,"eight_kill":false,"suit_lock":false,"wilds_start_lock":false,"spade_three":false,"pass_locks_out":false,"answer_own_play":false,"clear_after":3,"unbeatable_clears":true,"first_lead":"dealer_left","later_lead":"president","reseat":true,"exchange":"off","capital_fall":false,"points":"president","target_points":0,"rounds":2,"titles":"president","decree_limit":3,"pass_forfeit":false,"social":"off","jack_back":false,"five_skip":false,"seven_pass":false,"nine_reverse":false,"ten_discard":false,"twos_clear":false,"four_in_row_clears":false,"number_lock":false,"forbidden_finish":false,"gekokujo":false,"open_with_card":false,"removed_ranks":[],"even_deal":false,"bigger_sets":"off","complete_four":false,"strict_lock":false,"going_out_clears":false,"run_effects":true,"exchange_sizes":[],"powers":[]},"seating":[0,1,2],"order":[],"totals":{"0":0,"1":0,"2":0},"rounds_played":0},"turn_seconds":86400,"players":[{"number":0,"person":1,"level":"normal","nickname":0,"presence":"here","timeouts":0,"passing_ahead":false,"ready":false,"votes_to_stop":false,"forfeits":0,"driver":false,"vacancy":null,"first_round":1,"missed":0,"removed_rival":false,"arrived":true},{"number":1,"person":2,"level":"normal","nickname":0,"presence":"here","timeouts":0,"passing_ahead":false,"ready":false,"votes_to_stop":false,"forfeits":0,"driver":false,"vacancy":null,"first_round":1,"missed":0,"removed_rival":false,"arrived":true},{"number":2,"person":3,"level":"normal","nickname":0,"presence":"here","timeouts":0,"passing_ahead":false,"ready":false,"votes_to_stop":false,"forfeits":0,"driver":false,"vacancy":null,"first_round":1,"missed":0,"removed_rival":false,"arrived":true}],"host":0,"next_number":3,"phase":"playing","ending":null,"round":{"options":{"max_players":16,"jokers":0,"jokers_wild":false,"wild_cards":[],"wilds_in_quads":true,"natural_beats_wild":true,"rank_order":"two_high","suit_order":false,"trumps":[],"matching":"exceed","runs":false,"run_overlap":true,"revolution":"off","revolution_run":0,"eight_kill":false,"suit_lock":false,"wilds_start_lock":false,"spade_three":false,"pass_locks_out":false,"answer_own_play":false,"clear_after":3,"unbeatable_clears":true,"first_lead":"dealer_left","later_lead":"president","reseat":true,"exchange":"off","capital_fall":false,"points":"president","target_points":0,"rounds":2,"titles":"president","decree_limit":3,"pass_forfeit":false,"social":"off","jack_back":false,"five_skip":false,"seven_pass":false,"nine_reverse":false,"ten_discard":false,"twos_clear":false,"four_in_row_clears":false,"number_lock":false,"forbidden_finish":false,"gekokujo":false,"open_with_card":false,"removed_ranks":[],"even_deal":false,"bigger_sets":"off","complete_four":false,"strict_lock":false,"going_out_clears":false,"run_effects":true,"exchange_sizes":[],"powers":[]},"hands":["3S 9S 2C","4C 4S 5C","5S 7C QC"],"dealer":2,"moves":[]},"round_number":1,"sources":[],"draws":[[[0,0],[1,0],[2,51]]],"decision":1,"level":"normal","locked":false,"removed":[],"departed":[],"opener":1,"waiting_since":1767225600.001,"resting":false,"last_round":false,"rights":{"forbidden":[],"proclamations":true},"hints":true,"language":"en","first_fired":{},"winner":null,"decreeing":false,"decree":null,"next_decree":null,"last_decree":null,"previous":null,"venue":"channel","policy":"casual","ends_at":null,"minutes":0,"clock":{"read_at":0.0,"played":0.0,"thinking":{},"called":false},"length_chosen":true,"rematch_of":null,"tournament_id":null,"held":false,"out_of_time":false,"given":[],"tag":"","earlier_place":null,"moves_seen":0,"declined":null}',NULL,0,NULL,1,1,NULL,'channel',1,'[0]');
INSERT INTO "matches" VALUES(2,1456074443980800087,1456361334382788623,'closed',1767294000,5,1456361334382788686,4,NULL,1,'{"id":2,"guild_id":1456074443980800087,"channel_id":1456361334382788623,"preset":"president","rules_name":"","match":{"options":{"max_players":16,"jokers":0,"jokers_wild":false,"wild_cards":[],"wilds_in_quads":true,"natural_beats_wild":true,"rank_order":"two_high","suit_order":false,"trumps":[],"matching":"exceed","runs":false,"run_overlap":true,"revolution":"off","revolution_run":0,"eight_kill":false,"suit_lock":false,"wilds_start_lock":false,"spade_three":false,"pass_locks_out":false,"answer_own_play":false,"clear_after":3,"unbeatable_clears":true,"first_lead":"dealer_left","later_lead":"president","reseat":true,"exchange":"off","capital_fall":false,"points":"president","target_points":0,"rounds":3,"titles":"president","decree_limit":3,"pass_forfeit":false,"social":"off","jack_back":false,"five_skip":false,"seven_pass":false,"nine_reverse":false,"ten_discard":false,"twos_clear":false,"four_in_row_clears":false,"number_lock":false,"forbidden_finish":false,"gekokujo":false,"open_with_card":false,"removed_ranks":[],"even_deal":false,"bigger_sets":"off","complete_four":false,"strict_lock":false,"going_out_clears":false,"run_effects":true,"exchange_sizes":[],"powers":[]},"seating":[2,1,0],"order":[0,2,1],"totals":{"0":4,"1":2,"2":3},"rounds_played":3},"turn_seconds":30,"players":[{"number":0,"person":5,"level":"normal","nickname":0,"presence":"here","timeouts":0,"passing_ahead":false,"ready":false,"votes_to_stop":false,"forfeits":0,"driver":false,"vacancy":null,"first_round":1,"missed":0,"removed_rival":false,"arrived":true},{"number":1,"person":6,"level":"normal","nickname":0,"presence":"here","timeouts":0,"passing_ahead":false,"ready":false,"votes_to_stop":false,"forfeits":0,"driver":false,"vacancy":null,"first_round":1,"missed":0,"removed_rival":false,"arrived":true},{"number":2,"person":7,"level":"normal","nickname":0,"presence":"here","timeouts":0,"passing_ahead":false,"ready":false,"votes_to_stop":false,"forfeits":0,"driver":false,"vacancy":null,"first_round":1,"missed":0,"removed_rival":false,"arrived":true}],"host":null,"next_number":3,"phase":"closed","ending":"won","round":{"options":{"max_players":16,"jokers":0,"jokers_wild":false,"wild_cards":[],"wilds_in_quads":true,"natural_beats_wild":true,"rank_order":"two_high","suit_order":false,"trumps":[],"matching":"exceed","runs":false,"run_overlap":true,"revolution":"off","revolution_run":0,"eight_kill":false,"suit_lock":false,"wilds_start_lock":false,"spade_three":false,"pass_locks_out":false,"answer_own_play":false,"clear_after":3,"unbeatable_clears":true,"first_lead":"dealer_left","later_lead":"president","reseat":true,"exchange":"off","capital_fall":false,"points":"president","target_points":0,"rounds":3,"titles":"president","decree_limit":3,"pass_forfeit":false,"social":"off","jack_back":false,"five_skip":false,"seven_pass":false,"nine_reverse":false,"ten_discard":false,"twos_clear":false,"four_in_row_clears":false,"number_lock":false,"forbidden_finish":false,"gekokujo":false,"open_with_card":false,"removed_ranks":[],"even_deal":false,"bigger_sets":"off","complete_four":false,"strict_lock":false,"going_out_clears":false,"run_effects":true,"exchange_sizes":[],"powers":[]},"hands":["6H KS 2S","10H KH AC","3H JS 2H"],"dealer":2,"previous":[0,1,2],"moves":["0 6H","1 10H","2 JS","0 KS","1 AC","2 2H","2 3H","0 2S"]},"round_number":3,"sources":["player","player","player","player","player","player","player","player"],"draws":[],"decision":38,"level":"normal","locked":false,"removed":[],"departed":[],"opener":null,"waiting_since":1767294000.002,"resting":false,"last_round":false,"rights":{"forbidden":[],"proclamations":true},"hints":true,"language":"en","first_fired":{"unbeatable_clears":35},"winner":0,"decreeing":false,"decree":null,"next_decree":null,"last_decree":null,"previous":null,"venue":"channel","policy":"tournament","ends_at":null,"minutes":0,"clock":{"read_at":0.0,"played":0.0,"thinking":{},"called":false},"length_chosen":true,"rematch_of":null,"tournament_id":1,"held":false,"out_of_time":false,"given":[],"tag":"","earlier_place":null,"moves_seen":0,"declined":null}',1456074443980800092,0,1,1,1,NULL,'channel',0,'[]');
CREATE TABLE monthly_seasons (
    guild_id INTEGER PRIMARY KEY,
    ends_at  INTEGER NOT NULL,
    unposted INTEGER  -- an ended season whose podium is still to be posted
) STRICT;
CREATE TABLE people (
    id       INTEGER PRIMARY KEY AUTOINCREMENT,
    guild_id INTEGER NOT NULL,
    user_id  INTEGER,
    name     TEXT NOT NULL,
    UNIQUE (user_id, guild_id)
) STRICT;
INSERT INTO "people" VALUES(1,1456074443980800087,1456074443980800093,'Ann');
INSERT INTO "people" VALUES(2,1456074443980800087,1456074443980800094,'Ben');
INSERT INTO "people" VALUES(3,1456074443980800087,1456074443980800095,'Cy');
INSERT INTO "people" VALUES(4,1456074443980800087,1456361334382788609,'Olga');
INSERT INTO "people" VALUES(5,1456074443980800087,1456361334382788613,'Dee');
INSERT INTO "people" VALUES(6,1456074443980800087,1456361334382788616,'Eve');
INSERT INTO "people" VALUES(7,1456074443980800087,1456361334382788619,'Fay');
INSERT INTO "people" VALUES(8,1456074443980800087,1456361334382788692,'Boss');
INSERT INTO "people" VALUES(9,1456074443980800087,1456361334382788689,'Olga (Olga)');
INSERT INTO "people" VALUES(10,1456074443980800087,1456361334382788702,'Manager');
CREATE TABLE pinged_tables (
    match_id  INTEGER PRIMARY KEY REFERENCES matches ON DELETE CASCADE,
    person_id INTEGER NOT NULL REFERENCES people ON DELETE CASCADE,
    at        INTEGER NOT NULL
) STRICT
;
CREATE TABLE placings (
    round_id  INTEGER NOT NULL REFERENCES rounds ON DELETE CASCADE,
    seat      INTEGER NOT NULL,
    player    INTEGER NOT NULL,  -- the same in every round of a match
    person_id INTEGER REFERENCES people,
    level     TEXT,              -- a computer's level
    nickname  INTEGER NOT NULL,  -- which of the computers' names it had
    place     INTEGER NOT NULL,  -- from 0
    points    INTEGER NOT NULL,
    total     INTEGER NOT NULL,
    absent    INTEGER NOT NULL, feats TEXT NOT NULL DEFAULT '', removed INTEGER NOT NULL DEFAULT 0,  -- walked out, or a computer made most of their moves
    PRIMARY KEY (round_id, seat)
) STRICT, WITHOUT ROWID;
INSERT INTO "placings" VALUES(1,0,0,5,NULL,0,0,2,2,0,'never_passed',0);
INSERT INTO "placings" VALUES(1,1,1,6,NULL,0,1,1,1,0,'',0);
INSERT INTO "placings" VALUES(1,2,2,7,NULL,0,2,0,0,0,'',0);
INSERT INTO "placings" VALUES(2,0,0,5,NULL,0,2,0,2,0,'',0);
INSERT INTO "placings" VALUES(2,1,1,6,NULL,0,1,1,2,0,'',0);
INSERT INTO "placings" VALUES(2,2,2,7,NULL,0,0,2,2,0,'last_to_first never_passed',0);
INSERT INTO "placings" VALUES(3,0,2,7,NULL,0,1,1,3,0,'',0);
INSERT INTO "placings" VALUES(3,1,1,6,NULL,0,2,0,2,0,'',0);
INSERT INTO "placings" VALUES(3,2,0,5,NULL,0,0,2,4,0,'last_to_first never_passed',0);
CREATE TABLE practice_rounds (
    match_id    INTEGER NOT NULL REFERENCES practice_tables ON DELETE CASCADE,
    number      INTEGER NOT NULL,
    finished_at INTEGER NOT NULL,
    seat        INTEGER NOT NULL,
    place       INTEGER NOT NULL,  -- from 0
    record      TEXT NOT NULL,
    PRIMARY KEY (match_id, number)
) STRICT;
CREATE TABLE practice_tables (
    match_id   INTEGER PRIMARY KEY REFERENCES matches ON DELETE CASCADE,
    person_id  INTEGER NOT NULL REFERENCES people,
    policy     TEXT NOT NULL,
    tag        TEXT NOT NULL,  -- names given deals that may be played only once
    touched_at REAL NOT NULL
) STRICT;
CREATE TABLE preferences (
    user_id    INTEGER PRIMARY KEY,
    auto_pass  INTEGER NOT NULL,
    mentions   INTEGER NOT NULL,
    text_cards INTEGER NOT NULL
) STRICT;
CREATE TABLE rating_history (
    person_id INTEGER NOT NULL REFERENCES people,
    round_id  INTEGER NOT NULL,
    rating    INTEGER NOT NULL,
    change    INTEGER NOT NULL,
    PRIMARY KEY (person_id, round_id)
) STRICT, WITHOUT ROWID;
INSERT INTO "rating_history" VALUES(5,1,1065,65);
INSERT INTO "rating_history" VALUES(5,2,1003,-62);
INSERT INTO "rating_history" VALUES(5,3,1066,63);
INSERT INTO "rating_history" VALUES(6,1,1031,31);
INSERT INTO "rating_history" VALUES(6,2,1062,31);
INSERT INTO "rating_history" VALUES(6,3,1006,-56);
INSERT INTO "rating_history" VALUES(7,1,945,-55);
INSERT INTO "rating_history" VALUES(7,2,1012,67);
INSERT INTO "rating_history" VALUES(7,3,1044,32);
CREATE TABLE recounts (
    guild_id INTEGER PRIMARY KEY,
    act_id   INTEGER NOT NULL REFERENCES acts
) STRICT
;
CREATE TABLE reviews (
    match_id  INTEGER NOT NULL REFERENCES matches ON DELETE CASCADE,
    person_id INTEGER NOT NULL REFERENCES people ON DELETE CASCADE,
    number    INTEGER NOT NULL,
    review    TEXT NOT NULL,
    UNIQUE (match_id, person_id, number)
) STRICT;
CREATE TABLE role_holders (
    guild_id  INTEGER NOT NULL,
    prize     TEXT NOT NULL,
    role_id   INTEGER NOT NULL,
    person_id INTEGER NOT NULL REFERENCES people ON DELETE CASCADE,
    won_at    INTEGER NOT NULL,
    state     TEXT NOT NULL CHECK (state IN ('to give', 'held', 'to take')),
    PRIMARY KEY (guild_id, prize, role_id, person_id)
) STRICT, WITHOUT ROWID;
CREATE TABLE rounds (
    id          INTEGER PRIMARY KEY,
    match_id    INTEGER NOT NULL REFERENCES matches ON DELETE CASCADE,
    number      INTEGER NOT NULL,
    finished_at INTEGER NOT NULL,
    record      TEXT NOT NULL, season INTEGER NOT NULL DEFAULT 1, scoring TEXT NOT NULL DEFAULT 'none', rating_version INTEGER NOT NULL DEFAULT 1,
    UNIQUE (match_id, number)
) STRICT;
INSERT INTO "rounds" VALUES(1,2,1,1767294000,'{"options": {"max_players": 16, "jokers": 0, "jokers_wild": false, "wild_cards": [], "wilds_in_quads": true, "natural_beats_wild": true, "rank_order": "two_high", "suit_order": false, "trumps": [], "matching": "exceed", "runs": false, "run_overlap": true, "revolution": "off", "revolution_run": 0, "eight_kill": false, "suit_lock": false, "wilds_start_lock": false, "spade_three": false, "pass_locks_out": false, "answer_own_play": false, "clear_after": 3, "unbeatable_clears": true, "first_lead": "dealer_left", "later_lead": "president", "reseat": true, "exchange": "off", "capital_fall": false, "points": "president", "target_points": 0, "rounds": 3, "titles": "president", "decree_limit": 3, "pass_forfeit": false, "social": "off", "jack_back": false, "five_skip": false, "seven_pass": false, "nine_reverse": false, "ten_discard": false, "twos_clear": false, "four_in_row_clears": false, "number_lock": false, "forbidden_finish": false, "gekokujo": false, "open_with_card": false, "removed_ranks": [], "even_deal": false, "bigger_sets": "off", "complete_four": false, "strict_lock": false, "going_out_clears": false, "run_effects": true, "exchange_sizes": [], "powers": []}, "hands": ["5C 8C QS", "4H 5H 8S", "3D 4C 5D"], "dealer": 2, "moves": ["0 5C", "1 8S", "2 pass", "0 QS", "1 pass", "2 pass", "0 8C", "1 pass", "2 pass", "1 4H", "2 5D", "1 pass", "2 3D", "1 5H"], "sources": ["player", "player", "player", "player", "player", "player", "player", "player", "player", "player", "player", "player", "player", "player"]}',1,'president',2);
INSERT INTO "rounds" VALUES(2,2,2,1767294000,'{"options": {"max_players": 16, "jokers": 0, "jokers_wild": false, "wild_cards": [], "wilds_in_quads": true, "natural_beats_wild": true, "rank_order": "two_high", "suit_order": false, "trumps": [], "matching": "exceed", "runs": false, "run_overlap": true, "revolution": "off", "revolution_run": 0, "eight_kill": false, "suit_lock": false, "wilds_start_lock": false, "spade_three": false, "pass_locks_out": false, "answer_own_play": false, "clear_after": 3, "unbeatable_clears": true, "first_lead": "dealer_left", "later_lead": "president", "reseat": true, "exchange": "off", "capital_fall": false, "points": "president", "target_points": 0, "rounds": 3, "titles": "president", "decree_limit": 3, "pass_forfeit": false, "social": "off", "jack_back": false, "five_skip": false, "seven_pass": false, "nine_reverse": false, "ten_discard": false, "twos_clear": false, "four_in_row_clears": false, "number_lock": false, "forbidden_finish": false, "gekokujo": false, "open_with_card": false, "removed_ranks": [], "even_deal": false, "bigger_sets": "off", "complete_four": false, "strict_lock": false, "going_out_clears": false, "run_effects": true, "exchange_sizes": [], "powers": []}, "hands": ["3D 4S 9H", "4C 8C 8S", "4D 8D AD"], "dealer": 2, "previous": [0, 1, 2], "moves": ["0 3D", "1 4C", "2 8D", "0 9H", "1 pass", "2 AD", "0 pass", "1 pass", "2 4D", "0 pass", "1 8C", "0 pass", "1 8S"], "sources": ["player", "player", "player", "player", "player", "player", "player", "player", "player", "player", "player", "player", "player"]}',1,'president',2);
INSERT INTO "rounds" VALUES(3,2,3,1767294000,'{"options": {"max_players": 16, "jokers": 0, "jokers_wild": false, "wild_cards": [], "wilds_in_quads": true, "natural_beats_wild": true, "rank_order": "two_high", "suit_order": false, "trumps": [], "matching": "exceed", "runs": false, "run_overlap": true, "revolution": "off", "revolution_run": 0, "eight_kill": false, "suit_lock": false, "wilds_start_lock": false, "spade_three": false, "pass_locks_out": false, "answer_own_play": false, "clear_after": 3, "unbeatable_clears": true, "first_lead": "dealer_left", "later_lead": "president", "reseat": true, "exchange": "off", "capital_fall": false, "points": "president", "target_points": 0, "rounds": 3, "titles": "president", "decree_limit": 3, "pass_forfeit": false, "social": "off", "jack_back": false, "five_skip": false, "seven_pass": false, "nine_reverse": false, "ten_discard": false, "twos_clear": false, "four_in_row_clears": false, "number_lock": false, "forbidden_finish": false, "gekokujo": false, "open_with_card": false, "removed_ranks": [], "even_deal": false, "bigger_sets": "off", "complete_four": false, "strict_lock": false, "going_out_clears": false, "run_effects": true, "exchange_sizes": [], "powers": []}, "hands": ["6H KS 2S", "10H KH AC", "3H JS 2H"], "dealer": 2, "previous": [0, 1, 2], "moves": ["0 6H", "1 10H", "2 JS", "0 KS", "1 AC", "2 2H", "2 3H", "0 2S"], "sources": ["player", "player", "player", "player", "player", "player", "player", "player"]}',1,'president',2);
CREATE TABLE score_counts (
    board_id INTEGER NOT NULL REFERENCES boards ON DELETE CASCADE,
    score    INTEGER NOT NULL,
    people   INTEGER NOT NULL, established INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (board_id, score)
) STRICT, WITHOUT ROWID;
INSERT INTO "score_counts" VALUES(1,1,3,0);
INSERT INTO "score_counts" VALUES(2,2,1,0);
INSERT INTO "score_counts" VALUES(2,3,1,0);
INSERT INTO "score_counts" VALUES(2,4,1,0);
INSERT INTO "score_counts" VALUES(3,0,1,0);
INSERT INTO "score_counts" VALUES(3,1,1,0);
INSERT INTO "score_counts" VALUES(3,2,1,0);
INSERT INTO "score_counts" VALUES(4,1006,1,0);
INSERT INTO "score_counts" VALUES(4,1044,1,0);
INSERT INTO "score_counts" VALUES(4,1066,1,0);
INSERT INTO "score_counts" VALUES(5,0,2,0);
INSERT INTO "score_counts" VALUES(5,1,1,0);
INSERT INTO "score_counts" VALUES(6,1,3,0);
INSERT INTO "score_counts" VALUES(7,2,1,0);
INSERT INTO "score_counts" VALUES(7,3,1,0);
INSERT INTO "score_counts" VALUES(7,4,1,0);
INSERT INTO "score_counts" VALUES(8,0,1,0);
INSERT INTO "score_counts" VALUES(8,1,1,0);
INSERT INTO "score_counts" VALUES(8,2,1,0);
INSERT INTO "score_counts" VALUES(9,1006,1,0);
INSERT INTO "score_counts" VALUES(9,1044,1,0);
INSERT INTO "score_counts" VALUES(9,1066,1,0);
INSERT INTO "score_counts" VALUES(10,0,2,0);
INSERT INTO "score_counts" VALUES(10,1,1,0);
CREATE TABLE scores (
    person_id INTEGER NOT NULL REFERENCES people,
    board_id  INTEGER NOT NULL REFERENCES boards,
    score     INTEGER NOT NULL,
    rounds    INTEGER NOT NULL,
    PRIMARY KEY (person_id, board_id)
) STRICT, WITHOUT ROWID;
INSERT INTO "scores" VALUES(5,1,1,3);
INSERT INTO "scores" VALUES(5,2,4,3);
INSERT INTO "scores" VALUES(5,3,2,3);
INSERT INTO "scores" VALUES(5,4,1066,3);
INSERT INTO "scores" VALUES(5,5,1,3);
INSERT INTO "scores" VALUES(5,6,1,3);
INSERT INTO "scores" VALUES(5,7,4,3);
INSERT INTO "scores" VALUES(5,8,2,3);
INSERT INTO "scores" VALUES(5,9,1066,3);
INSERT INTO "scores" VALUES(5,10,1,3);
INSERT INTO "scores" VALUES(6,1,1,3);
INSERT INTO "scores" VALUES(6,2,2,3);
INSERT INTO "scores" VALUES(6,3,0,3);
INSERT INTO "scores" VALUES(6,4,1006,3);
INSERT INTO "scores" VALUES(6,5,0,3);
INSERT INTO "scores" VALUES(6,6,1,3);
INSERT INTO "scores" VALUES(6,7,2,3);
INSERT INTO "scores" VALUES(6,8,0,3);
INSERT INTO "scores" VALUES(6,9,1006,3);
INSERT INTO "scores" VALUES(6,10,0,3);
INSERT INTO "scores" VALUES(7,1,1,3);
INSERT INTO "scores" VALUES(7,2,3,3);
INSERT INTO "scores" VALUES(7,3,1,3);
INSERT INTO "scores" VALUES(7,4,1044,3);
INSERT INTO "scores" VALUES(7,5,0,3);
INSERT INTO "scores" VALUES(7,6,1,3);
INSERT INTO "scores" VALUES(7,7,3,3);
INSERT INTO "scores" VALUES(7,8,1,3);
INSERT INTO "scores" VALUES(7,9,1044,3);
INSERT INTO "scores" VALUES(7,10,0,3);
CREATE TABLE seasons (
    guild_id INTEGER NOT NULL,
    number   INTEGER NOT NULL,
    ended_at INTEGER NOT NULL,
    PRIMARY KEY (guild_id, number)
) STRICT, WITHOUT ROWID;
CREATE TABLE servers (
    guild_id INTEGER PRIMARY KEY,
    settings TEXT NOT NULL
) STRICT;
INSERT INTO "servers" VALUES(1456074443980800087,'{"rule_sets":[{"id":0,"name":"","preset":"president","changes":{},"chosen":false}],"next_id":1,"default_id":0,"rights":{"forbidden":[],"proclamations":true},"hosts_may_edit":true,"channels":[],"threads":"allowed","turn_seconds":60,"hints":true,"language":"","organiser_role":0,"ping_role":1456361334382788690,"champion_role":0,"season_role":0,"season_channel":0,"daily_hour":0,"daily_zone":"UTC","daily_rules":"weekday","daily_channel":1456074443980800090}');
CREATE TABLE skills (
    person_id INTEGER NOT NULL REFERENCES people,
    season    INTEGER NOT NULL,
    mu        REAL NOT NULL,
    sigma     REAL NOT NULL,
    PRIMARY KEY (person_id, season)
) STRICT, WITHOUT ROWID;
INSERT INTO "skills" VALUES(5,0,26.7078311278113,7.80536189258253632061e+00);
INSERT INTO "skills" VALUES(5,1,26.7078311278113,7.80536189258253632061e+00);
INSERT INTO "skills" VALUES(6,0,2.29540217099813332875e+01,7.55564164859479170388e+00);
INSERT INTO "skills" VALUES(6,1,2.29540217099813332875e+01,7.55564164859479170388e+00);
INSERT INTO "skills" VALUES(7,0,2.53145616777133604098e+01,7.69747280352869100994e+00);
INSERT INTO "skills" VALUES(7,1,2.53145616777133604098e+01,7.69747280352869100994e+00);
CREATE TABLE table_pings (
    channel_id INTEGER NOT NULL,
    person_id  INTEGER NOT NULL REFERENCES people ON DELETE CASCADE,
    pinged_at  INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (channel_id, person_id)
) STRICT, WITHOUT ROWID;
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
INSERT INTO "tournaments" VALUES(1,1456074443980800087,4,'Cup','knockout','finished',1767294000,0,1,'{"id":1,"plan":{"guild_id":1456074443980800087,"channel_id":1456074443980800092,"organiser_id":4,"name":"Cup","format":"knockout","preset":"president","rules_name":"","options":{"max_players":16,"jokers":0,"jokers_wild":false,"wild_cards":[],"wilds_in_quads":true,"natural_beats_wild":true,"rank_order":"two_high","suit_order":false,"trumps":[],"matching":"exceed","runs":false,"run_overlap":true,"revolution":"off","revolution_run":0,"eight_kill":false,"suit_lock":false,"wilds_start_lock":false,"spade_three":false,"pass_locks_out":false,"answer_own_play":false,"clear_after":3,"unbeatable_clears":true,"first_lead":"dealer_left","later_lead":"president","reseat":true,"exchange":"off","capital_fall":false,"points":"president","target_points":11,"rounds":0,"titles":"president","decree_limit":3,"pass_forfeit":false,"social":"off","jack_back":false,"five_skip":false,"seven_pass":false,"nine_reverse":false,"ten_discard":false,"twos_clear":false,"four_in_row_clears":false,"number_lock":false,"forbidden_finish":false,"gekokujo":false,"open_with_card":false,"removed_ranks":[],"even_deal":false,"bigger_sets":"off","complete_four":false,"strict_lock":false,"going_out_clears":false,"run_effects":true,"exchange_sizes":[],"powers":[]},"language":"en","starts_at":null,"weekly":false,"when_ready":false,"stage_days":7,"ping_role_id":null,"wants_event":false},"bracket":{"format":"knockout","largest_table":5,"progress":"finished","entrants":[{"person_id":5,"rating":1000,"status":"in"},{"person_id":6,"rating":1000,"status":"in"},{"person_id":7,"rating":1000,"status":"in"}],"planned_stages":1,"stages":[{"fixtures":[{"people":[5,6,7],"outcomes":[{"person_id":5,"place":0,"absent":false},{"person_id":7,"place":1,"absent":false},{"person_id":6,"place":2,"absent":false}],"replays":0}],"is_final":true}]},"due_at":1767295800.002,"paused_at":null,"out_of_time":false,"sittings":[{"place":[1456074443980800087,1456361334382788623,1456074443980800092,false],"trouble":null,"invited":false,"called":true,"ready":{},"losses":0,"came":[]}],"spare_places":[],"posted":{"message_id":1456361334382788611,"event_id":null,"done":["champion 5","table 1 0 0"]},"began_at":1767294000.002,"ended_at":1767294000.002,"cancellation":null,"weeks_called_off":0}');
INSERT INTO "tournaments" VALUES(2,1456074443980800087,9,'Cup','night','sign_up',NULL,0,1,'{"id":2,"plan":{"guild_id":1456074443980800087,"channel_id":1456074443980800091,"organiser_id":9,"name":"Cup","format":"night","preset":"president","rules_name":"","options":{"max_players":16,"jokers":0,"jokers_wild":false,"wild_cards":[],"wilds_in_quads":true,"natural_beats_wild":true,"rank_order":"two_high","suit_order":false,"trumps":[],"matching":"exceed","runs":false,"run_overlap":true,"revolution":"off","revolution_run":0,"eight_kill":false,"suit_lock":false,"wilds_start_lock":false,"spade_three":false,"pass_locks_out":false,"answer_own_play":false,"clear_after":3,"unbeatable_clears":true,"first_lead":"dealer_left","later_lead":"president","reseat":true,"exchange":"off","capital_fall":false,"points":"president","target_points":11,"rounds":0,"titles":"president","decree_limit":3,"pass_forfeit":false,"social":"off","jack_back":false,"five_skip":false,"seven_pass":false,"nine_reverse":false,"ten_discard":false,"twos_clear":false,"four_in_row_clears":false,"number_lock":false,"forbidden_finish":false,"gekokujo":false,"open_with_card":false,"removed_ranks":[],"even_deal":false,"bigger_sets":"off","complete_four":false,"strict_lock":false,"going_out_clears":false,"run_effects":true,"exchange_sizes":[],"powers":[]},"language":"en","starts_at":null,"weekly":false,"when_ready":false,"stage_days":7,"ping_role_id":1456361334382788690,"wants_event":false},"bracket":{"format":"night","largest_table":5,"progress":"sign_up","entrants":[],"planned_stages":0,"stages":[]},"due_at":1769886000.002,"paused_at":null,"out_of_time":false,"sittings":[],"spare_places":[],"posted":{"message_id":1456361334382788697,"event_id":null,"done":["ping"]},"began_at":null,"ended_at":null,"cancellation":null,"weeks_called_off":0}');
CREATE TABLE visits (
    guild_id        INTEGER PRIMARY KEY,
    used_at         INTEGER NOT NULL,
    manager_id      INTEGER REFERENCES people,  -- of a group
    manager_seen_at INTEGER NOT NULL DEFAULT 0
) STRICT;
CREATE INDEX matches_by_server ON matches (guild_id);
CREATE INDEX placings_by_person ON placings (person_id, round_id) WHERE person_id IS NOT NULL;
CREATE INDEX changes_by_server ON changes (guild_id, id);
CREATE INDEX people_by_server ON people (guild_id);
CREATE INDEX matches_by_winner ON matches (winner_id) WHERE winner_id IS NOT NULL;
CREATE INDEX changes_by_person ON changes (person_id);
CREATE INDEX scores_in_order ON scores (board_id, score, person_id);
CREATE INDEX matches_to_announce ON matches (id) WHERE NOT announced;
CREATE INDEX people_by_name ON people (guild_id, name COLLATE NOCASE)
;
CREATE INDEX acts_by_server ON acts (guild_id, id);
CREATE INDEX acts_by_person ON acts (person_id);
CREATE INDEX acts_by_moderator ON acts (moderator_id);
CREATE INDEX acts_to_end ON acts (until) WHERE state = 'in force';
CREATE UNIQUE INDEX one_void_a_match ON acts (match_id) WHERE kind = 'void' AND state = 'in force';
CREATE INDEX scores_by_tier ON scores (board_id, rounds >= 30, score, person_id);
CREATE TRIGGER score_added AFTER INSERT ON scores BEGIN
    INSERT INTO score_counts VALUES (new.board_id, new.score, 1, new.rounds >= 30)
    ON CONFLICT DO UPDATE SET people = people + 1, established = established + excluded.established;
END;
CREATE TRIGGER score_removed AFTER DELETE ON scores BEGIN
    UPDATE score_counts SET people = people - 1, established = established - (old.rounds >= 30)
    WHERE board_id = old.board_id AND score = old.score;
    DELETE FROM score_counts WHERE board_id = old.board_id AND score = old.score AND people = 0;
END;
CREATE TRIGGER score_changed AFTER UPDATE ON scores
WHEN new.score != old.score OR (new.rounds >= 30) != (old.rounds >= 30) BEGIN
    INSERT INTO score_counts VALUES (new.board_id, new.score, 1, new.rounds >= 30)
    ON CONFLICT DO UPDATE SET people = people + 1, established = established + excluded.established;
    UPDATE score_counts SET people = people - 1, established = established - (old.rounds >= 30)
    WHERE board_id = old.board_id AND score = old.score;
    DELETE FROM score_counts WHERE board_id = old.board_id AND score = old.score AND people = 0;
END;
CREATE INDEX role_holders_by_person ON role_holders (person_id)
;
CREATE INDEX tournaments_by_server ON tournaments (guild_id);
CREATE INDEX tournaments_by_organiser ON tournaments (organiser_id);
CREATE INDEX unannounced_tournaments ON tournaments (id) WHERE NOT announced;
CREATE INDEX entrants_by_person ON entrants (person_id);
CREATE INDEX table_pings_by_person ON table_pings (person_id);
CREATE INDEX practice_by_person ON practice_tables (person_id);
CREATE INDEX practice_by_use ON practice_tables (touched_at);
CREATE UNIQUE INDEX one_try_a_tag ON practice_tables (person_id, tag) WHERE tag != '';
CREATE INDEX open_matches ON matches (id) WHERE status = 'open' AND venue != 'private'
;
CREATE INDEX reviews_by_person ON reviews (person_id);
CREATE INDEX daily_days_to_close ON daily_days (ends_at) WHERE NOT closed;
CREATE INDEX daily_days_without_par ON daily_days (ends_at) WHERE pars IS NULL;
CREATE INDEX daily_entries_by_day ON daily_entries (guild_id, day);
CREATE INDEX daily_ratings_by_server ON daily_ratings (guild_id);
CREATE UNIQUE INDEX one_table_a_channel ON matches (channel_id) WHERE status = 'open' AND venue != 'private';
CREATE INDEX visits_by_manager ON visits (manager_id) WHERE manager_id IS NOT NULL
;
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('people',10);
INSERT INTO "sqlite_sequence" VALUES('matches',2);
INSERT INTO "sqlite_sequence" VALUES('tournaments',2);
INSERT INTO "sqlite_sequence" VALUES('changes',2);
COMMIT;
PRAGMA user_version = 17;
