BEGIN TRANSACTION;
CREATE TABLE boards (
    id       INTEGER PRIMARY KEY,
    guild_id INTEGER NOT NULL,
    season   INTEGER NOT NULL,
    name     TEXT NOT NULL,
    UNIQUE (guild_id, season, name)
) STRICT;
INSERT INTO "boards" VALUES(1,1456074443980800056,0,'last');
INSERT INTO "boards" VALUES(2,1456074443980800056,0,'points president');
INSERT INTO "boards" VALUES(3,1456074443980800056,0,'presidencies');
INSERT INTO "boards" VALUES(4,1456074443980800056,0,'rating');
INSERT INTO "boards" VALUES(5,1456074443980800056,0,'wins');
INSERT INTO "boards" VALUES(6,1456074443980800056,1,'last');
INSERT INTO "boards" VALUES(7,1456074443980800056,1,'points president');
INSERT INTO "boards" VALUES(8,1456074443980800056,1,'presidencies');
INSERT INTO "boards" VALUES(9,1456074443980800056,1,'rating');
INSERT INTO "boards" VALUES(10,1456074443980800056,1,'wins');
CREATE TABLE careers (
    person_id INTEGER PRIMARY KEY REFERENCES people,
    career    TEXT NOT NULL
) STRICT;
INSERT INTO "careers" VALUES(2,'{"rounds":2,"places":[1,0,1],"last_places":1,"streak":0,"best_streak":1,"feats":{},"achievements":["inauguration"]}');
INSERT INTO "careers" VALUES(3,'{"rounds":2,"places":[1,0,1],"last_places":1,"streak":1,"best_streak":1,"feats":{"never_passed":1},"achievements":["inauguration","landslide"]}');
INSERT INTO "careers" VALUES(4,'{"rounds":2,"places":[0,2,0],"last_places":0,"streak":0,"best_streak":0,"feats":{},"achievements":[]}');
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
INSERT INTO "changes" VALUES(1,1456074443980800056,1,1767225600,'{"rule_sets":[{"id":0,"name":"","preset":"president","changes":{}}],"next_id":1,"default_id":0,"rights":{"forbidden":[],"proclamations":true},"hosts_may_edit":true,"channels":[],"threads":"allowed","turn_seconds":60,"hints":true,"language":""}','{"rule_sets":[{"id":0,"name":"","preset":"president","changes":{}},{"id":1,"name":"Imported rules","preset":"president","changes":{"jokers":1}}],"next_id":2,"default_id":0,"rights":{"forbidden":[],"proclamations":true},"hosts_may_edit":true,"channels":[],"threads":"allowed","turn_seconds":60,"hints":true,"language":""}',0,0);
INSERT INTO "changes" VALUES(2,1456074443980800056,1,1767225600,'{"rule_sets":[{"id":0,"name":"","preset":"president","changes":{}},{"id":1,"name":"Imported rules","preset":"president","changes":{"jokers":1}}],"next_id":2,"default_id":0,"rights":{"forbidden":[],"proclamations":true},"hosts_may_edit":true,"channels":[],"threads":"allowed","turn_seconds":60,"hints":true,"language":""}','{"rule_sets":[{"id":0,"name":"","preset":"president","changes":{}},{"id":1,"name":"Imported rules","preset":"president","changes":{"jokers":1}}],"next_id":2,"default_id":1,"rights":{"forbidden":[],"proclamations":true},"hosts_may_edit":true,"channels":[],"threads":"allowed","turn_seconds":60,"hints":true,"language":""}',0,0);
CREATE TABLE departures (
    guild_id INTEGER PRIMARY KEY,
    at       INTEGER NOT NULL
) STRICT;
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
, parent_id INTEGER, private INTEGER NOT NULL DEFAULT 0, won_in_season INTEGER, announced INTEGER NOT NULL DEFAULT 1) STRICT;
INSERT INTO "matches" VALUES(1,1456074443980800056,1456074443980800059,'closed',1767225600,2,1456074443980800147,2,NULL,1,'{"id":1,"guild_id":1456074443980800056,"channel_id":1456074443980800059,"preset":"president","rules_name":"Imported rules","match":{"options":{"max_players":16,"jokers":1,"jokers_wild":false,"wild_cards":[],"wilds_in_quads":true,"natural_beats_wild":true,"rank_order":"two_high","suit_order":false,"trumps":[],"matching":"exceed","runs":false,"run_overlap":true,"revolution":"off","revolution_run":0,"eight_kill":false,"suit_lock":false,"wilds_start_lock":false,"spade_three":false,"pass_locks_out":false,"answer_own_play":false,"clear_after":3,"unbeatable_clears":true,"first_lead":"dealer_left","later_lead":"president","reseat":true,"exchange":"off","capital_fall":false,"points":"president","target_points":0,"rounds":1,"titles":"president","decree_limit":3,"pass_forfeit":false,"social":"off","jack_back":false,"five_skip":false,"seven_pass":false,"nine_reverse":false,"ten_discard":false,"twos_clear":false,"four_in_row_clears":false,"number_lock":false,"forbidden_finish":false,"gekokujo":false},"seating":[0,1,2],"order":[0,2,1],"totals":{"0":2,"2":1,"1":0},"rounds_played":1},"turn_seconds":60,"players":[{"number":0,"person":2,"level":"normal","nickname":0,"presence":"here","timeouts":0,"passing_ahead":false,"ready":false,"votes_to_stop":false,"forfeits":0,"driver":false},{"number":1,"person":3,"level":"normal","nickname":0,"presence":"here","timeouts":0,"passing_ahead":false,"ready":false,"votes_to_stop":false,"forfeits":0,"driver":false},{"number":2,"person":4,"level":"normal","nickname":0,"presence":"here","timeouts":0,"passing_ahead":false,"ready":false,"votes_to_stop":false,"forfeits":0,"driver":false}],"host":0,"next_number":3,"phase":"closed","ending":"won","round":{"options":{"max_players":16,"jokers":1,"jokers_wild":false,"wild_cards":[],"wilds_in_quads":true,"natural_beats_wild":true,"rank_order":"two_high","suit_order":false,"trumps":[],"matching":"exceed","runs":false,"run_overlap":true,"revolution":"off","revolution_run":0,"eight_kill":false,"suit_lock":false,"wilds_start_lock":false,"spade_three":false,"pass_locks_out":false,"answer_own_play":false,"clear_after":3,"unbeatable_clears":true,"first_lead":"dealer_left","later_lead":"president","reseat":true,"exchange":"off","capital_fall":false,"points":"president","target_points":0,"rounds":1,"titles":"president","decree_limit":3,"pass_forfeit":false,"social":"off","jack_back":false,"five_skip":false,"seven_pass":false,"nine_reverse":false,"ten_discard":false,"twos_clear":false,"four_in_row_clears":false,"number_lock":false,"forbidden_finish":false,"gekokujo":false},"hands":["4C 4H 5D 5S 7H 8D 9D 9H 10S JH JS QD QH QS KD KH AC AS","3C 3D 3H 4S 5C 5H 6C 6D 6H 7S 10H JC KC KS AD 2C 2D 2S","3S 4D 6S 7C 7D 8C 8H 8S 9C 9S 10C 10D JD QC AH 2H JK"],"dealer":2,"moves":["0 4C","1 5C","2 6S","0 7H","1 10H","2 JD","0 QD","1 KC","2 AH","0 pass","1 2C","2 JK","2 3S","0 4H","1 5H","2 7C","0 8D","1 JC","2 QC","0 KD","1 AD","2 2H","2 4D","0 5D","1 6C","2 7D","0 9D","1 KS","2 pass","0 AC","1 2D","1 3C","2 8C","0 9H","1 2S","1 3D","2 8H","0 10S","1 pass","2 pass","0 5S","1 6D","2 8S","0 JH","1 pass","2 pass","0 JS","1 pass","2 pass","0 QH","1 pass","2 pass","0 QS","1 pass","2 pass","0 KH","1 pass","2 pass","0 AS","1 3H","2 9C","1 pass","2 9S","1 pass","2 10C","2 10D"]},"round_number":1,"sources":["player","player","player","player","player","player","player","player","player","player","player","player","player","player","player","player","player","player","player","player","player","player","player","player","player","player","player","player","player","player","player","player","player","player","player","player","player","player","player","player","player","player","player","player","player","player","player","player","player","player","player","player","player","player","player","player","player","player","player","player","player","player","player","player","player","player"],"draws":[[[0,8],[1,36],[2,51]]],"decision":67,"level":"normal","locked":false,"removed":[],"resting":false,"last_round":false,"rights":{"forbidden":[],"proclamations":true},"hints":true,"language":"en","first_fired":{"unbeatable_clears":12},"winner":0,"decreeing":false,"decree":null,"next_decree":null,"last_decree":null}',NULL,0,1,1);
INSERT INTO "matches" VALUES(2,1456074443980800056,1456074443980800059,'open',1767225600,NULL,1456074506895360000,2,NULL,1,'{"id":2,"guild_id":1456074443980800056,"channel_id":1456074443980800059,"preset":"president","rules_name":"Imported rules","match":{"options":{"max_players":16,"jokers":1,"jokers_wild":false,"wild_cards":[],"wilds_in_quads":true,"natural_beats_wild":true,"rank_order":"two_high","suit_order":false,"trumps":[],"matching":"exceed","runs":false,"run_overlap":true,"revolution":"off","revolution_run":0,"eight_kill":false,"suit_lock":false,"wilds_start_lock":false,"spade_three":false,"pass_locks_out":false,"answer_own_play":false,"clear_after":3,"unbeatable_clears":true,"first_lead":"dealer_left","later_lead":"president","reseat":true,"exchange":"off","capital_fall":false,"points":"president","target_points":0,"rounds":2,"titles":"president","decree_limit":3,"pass_forfeit":false,"social":"off","jack_back":false,"five_skip":false,"seven_pass":false,"nine_reverse":false,"ten_discard":false,"twos_clear":false,"four_in_row_clears":false,"number_lock":false,"forbidden_finish":false,"gekokujo":false},"seating":[1,2,0],"order":[1,2,0],"totals":{"0":0,"1":2,"2":1},"rounds_played":1},"turn_seconds":60,"players":[{"number":0,"person":2,"level":"normal","nickname":0,"presence":"here","timeouts":0,"passing_ahead":false,"ready":false,"votes_to_stop":false,"forfeits":0,"driver":false},{"number":1,"person":3,"level":"normal","nickname":0,"presence":"here","timeouts":0,"passing_ahead":false,"ready":false,"votes_to_stop":false,"forfeits":0,"driver":false},{"number":2,"person":4,"level":"normal","nickname":0,"presence":"here","timeouts":0,"passing_ahead":false,"ready":false,"votes_to_stop":false,"forfeits":0,"driver":false}],"host":0,"next_number":3,"phase":"playing","ending":null,"round":{"options":{"max_players":16,"jokers":1,"jokers_wild":false,"wild_cards":[],"wilds_in_quads":true,"natural_beats_wild":true,"rank_order":"two_high","suit_order":false,"trumps":["JS","JH"],"matching":"exceed","runs":false,"run_overlap":true,"revolution":"off","revolution_run":0,"eight_kill":false,"suit_lock":false,"wilds_start_lock":false,"spade_three":false,"pass_locks_out":false,"answer_own_play":false,"clear_after":3,"unbeatable_clears":true,"first_lead":"dealer_left","later_lead":"president","reseat":true,"exchange":"off","capital_fall":false,"points":"president","target_points":0,"rounds":2,"titles":"president","decree_limit":3,"pass_forfeit":false,"social":"off","jack_back":false,"five_skip":false,"seven_pass":false,"nine_reverse":false,"ten_discard":false,"twos_clear":false,"four_in_row_clears":false,"number_lock":false,"forbidden_finish":false,"gekokujo":false},"hands":["3C 3D 3H 4D 5C 6D 7D 9D 9H 10D 10H JH JS QS KC KS AS JK","3S 4S 6H 6S 7C 7H 7S 8C 8H JC QC KH AD AH 2C 2D 2H 2S","4C 4H 5D 5H 5S 6C 8D 8S 9C 9S 10C 10S JD QD QH KD AC"],"dealer":2,"previous":[0,1,2],"moves":["0 3C","1 4S","2 5D","0 6D","1 7C","2 8D","0 9D","1 JC","2 QD","0 KC","1 AD","2 pass"]},"round_number":2,"sources":["player","player","player","player","player","player","player","player","player","player","player","player"],"draws":[],"decision":69,"level":"normal","locked":false,"removed":[],"resting":false,"last_round":false,"rights":{"forbidden":[],"proclamations":true},"hints":true,"language":"en","first_fired":{"unbeatable_clears":13},"winner":null,"decreeing":false,"decree":{"by":1,"options":{"max_players":16,"jokers":1,"jokers_wild":false,"wild_cards":[],"wilds_in_quads":true,"natural_beats_wild":true,"rank_order":"two_high","suit_order":false,"trumps":["JS","JH"],"matching":"exceed","runs":false,"run_overlap":true,"revolution":"off","revolution_run":0,"eight_kill":false,"suit_lock":false,"wilds_start_lock":false,"spade_three":false,"pass_locks_out":false,"answer_own_play":false,"clear_after":3,"unbeatable_clears":true,"first_lead":"dealer_left","later_lead":"president","reseat":true,"exchange":"off","capital_fall":false,"points":"president","target_points":0,"rounds":2,"titles":"president","decree_limit":3,"pass_forfeit":false,"social":"off","jack_back":false,"five_skip":false,"seven_pass":false,"nine_reverse":false,"ten_discard":false,"twos_clear":false,"four_in_row_clears":false,"number_lock":false,"forbidden_finish":false,"gekokujo":false},"proclamation":"No pointing"},"next_decree":null,"last_decree":{"by":1,"options":{"max_players":16,"jokers":1,"jokers_wild":false,"wild_cards":[],"wilds_in_quads":true,"natural_beats_wild":true,"rank_order":"two_high","suit_order":false,"trumps":["JS","JH"],"matching":"exceed","runs":false,"run_overlap":true,"revolution":"off","revolution_run":0,"eight_kill":false,"suit_lock":false,"wilds_start_lock":false,"spade_three":false,"pass_locks_out":false,"answer_own_play":false,"clear_after":3,"unbeatable_clears":true,"first_lead":"dealer_left","later_lead":"president","reseat":true,"exchange":"off","capital_fall":false,"points":"president","target_points":0,"rounds":2,"titles":"president","decree_limit":3,"pass_forfeit":false,"social":"off","jack_back":false,"five_skip":false,"seven_pass":false,"nine_reverse":false,"ten_discard":false,"twos_clear":false,"four_in_row_clears":false,"number_lock":false,"forbidden_finish":false,"gekokujo":false},"proclamation":"No pointing"}}',NULL,0,NULL,1);
CREATE TABLE people (
    id       INTEGER PRIMARY KEY AUTOINCREMENT,
    guild_id INTEGER NOT NULL,
    user_id  INTEGER,
    name     TEXT NOT NULL,
    UNIQUE (user_id, guild_id)
) STRICT;
INSERT INTO "people" VALUES(1,1456074443980800056,1456074443980800061,'Boss');
INSERT INTO "people" VALUES(2,1456074443980800056,1456074443980800069,'Ann');
INSERT INTO "people" VALUES(3,1456074443980800056,1456074443980800070,'Ben');
INSERT INTO "people" VALUES(4,1456074443980800056,1456074443980800071,'Cy');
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
INSERT INTO "placings" VALUES(1,0,0,2,NULL,0,0,2,2,0,'',0);
INSERT INTO "placings" VALUES(1,1,1,3,NULL,0,2,0,0,0,'',0);
INSERT INTO "placings" VALUES(1,2,2,4,NULL,0,1,1,1,0,'',0);
INSERT INTO "placings" VALUES(2,0,0,2,NULL,0,2,0,0,0,'',0);
INSERT INTO "placings" VALUES(2,1,1,3,NULL,0,0,2,2,0,'never_passed',0);
INSERT INTO "placings" VALUES(2,2,2,4,NULL,0,1,1,1,0,'',0);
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
INSERT INTO "rating_history" VALUES(2,1,1065,65);
INSERT INTO "rating_history" VALUES(2,2,1003,-62);
INSERT INTO "rating_history" VALUES(3,1,945,-55);
INSERT INTO "rating_history" VALUES(3,2,1012,67);
INSERT INTO "rating_history" VALUES(4,1,1031,31);
INSERT INTO "rating_history" VALUES(4,2,1062,31);
CREATE TABLE rounds (
    id          INTEGER PRIMARY KEY,
    match_id    INTEGER NOT NULL REFERENCES matches ON DELETE CASCADE,
    number      INTEGER NOT NULL,
    finished_at INTEGER NOT NULL,
    record      TEXT NOT NULL, season INTEGER NOT NULL DEFAULT 1, scoring TEXT NOT NULL DEFAULT 'none',
    UNIQUE (match_id, number)
) STRICT;
INSERT INTO "rounds" VALUES(1,1,1,1767225600,'{"options": {"max_players": 16, "jokers": 1, "jokers_wild": false, "wild_cards": [], "wilds_in_quads": true, "natural_beats_wild": true, "rank_order": "two_high", "suit_order": false, "trumps": [], "matching": "exceed", "runs": false, "run_overlap": true, "revolution": "off", "revolution_run": 0, "eight_kill": false, "suit_lock": false, "wilds_start_lock": false, "spade_three": false, "pass_locks_out": false, "answer_own_play": false, "clear_after": 3, "unbeatable_clears": true, "first_lead": "dealer_left", "later_lead": "president", "reseat": true, "exchange": "off", "capital_fall": false, "points": "president", "target_points": 0, "rounds": 1, "titles": "president", "decree_limit": 3, "pass_forfeit": false, "social": "off", "jack_back": false, "five_skip": false, "seven_pass": false, "nine_reverse": false, "ten_discard": false, "twos_clear": false, "four_in_row_clears": false, "number_lock": false, "forbidden_finish": false, "gekokujo": false}, "hands": ["4C 4H 5D 5S 7H 8D 9D 9H 10S JH JS QD QH QS KD KH AC AS", "3C 3D 3H 4S 5C 5H 6C 6D 6H 7S 10H JC KC KS AD 2C 2D 2S", "3S 4D 6S 7C 7D 8C 8H 8S 9C 9S 10C 10D JD QC AH 2H JK"], "dealer": 2, "moves": ["0 4C", "1 5C", "2 6S", "0 7H", "1 10H", "2 JD", "0 QD", "1 KC", "2 AH", "0 pass", "1 2C", "2 JK", "2 3S", "0 4H", "1 5H", "2 7C", "0 8D", "1 JC", "2 QC", "0 KD", "1 AD", "2 2H", "2 4D", "0 5D", "1 6C", "2 7D", "0 9D", "1 KS", "2 pass", "0 AC", "1 2D", "1 3C", "2 8C", "0 9H", "1 2S", "1 3D", "2 8H", "0 10S", "1 pass", "2 pass", "0 5S", "1 6D", "2 8S", "0 JH", "1 pass", "2 pass", "0 JS", "1 pass", "2 pass", "0 QH", "1 pass", "2 pass", "0 QS", "1 pass", "2 pass", "0 KH", "1 pass", "2 pass", "0 AS", "1 3H", "2 9C", "1 pass", "2 9S", "1 pass", "2 10C", "2 10D"], "sources": ["player", "player", "player", "player", "player", "player", "player", "player", "player", "player", "player", "player", "player", "player", "player", "player", "player", "player", "player", "player", "player", "player", "player", "player", "player", "player", "player", "player", "player", "player", "player", "player", "player", "player", "player", "player", "player", "player", "player", "player", "player", "player", "player", "player", "player", "player", "player", "player", "player", "player", "player", "player", "player", "player", "player", "player", "player", "player", "player", "player", "player", "player", "player", "player", "player", "player"]}',1,'president');
INSERT INTO "rounds" VALUES(2,2,1,1767225600,'{"options": {"max_players": 16, "jokers": 1, "jokers_wild": false, "wild_cards": [], "wilds_in_quads": true, "natural_beats_wild": true, "rank_order": "two_high", "suit_order": false, "trumps": [], "matching": "exceed", "runs": false, "run_overlap": true, "revolution": "off", "revolution_run": 0, "eight_kill": false, "suit_lock": false, "wilds_start_lock": false, "spade_three": false, "pass_locks_out": false, "answer_own_play": false, "clear_after": 3, "unbeatable_clears": true, "first_lead": "dealer_left", "later_lead": "president", "reseat": true, "exchange": "off", "capital_fall": false, "points": "president", "target_points": 0, "rounds": 2, "titles": "president", "decree_limit": 3, "pass_forfeit": false, "social": "off", "jack_back": false, "five_skip": false, "seven_pass": false, "nine_reverse": false, "ten_discard": false, "twos_clear": false, "four_in_row_clears": false, "number_lock": false, "forbidden_finish": false, "gekokujo": false}, "hands": ["3C 3H 3S 4D 4H 4S 5D 6H 7C 7H 8S 10D JC QH KH AD AS 2H", "3D 5C 5S 6D 6S 7S 8C 9S 10S JH QC KC KS AC AH 2C 2S", "4C 5H 6C 7D 8D 8H 9C 9D 9H 10C 10H JD JS QD QS KD 2D JK"], "dealer": 1, "moves": ["2 4C", "0 5D", "1 6D", "2 7D", "0 8S", "1 9S", "2 10C", "0 JC", "1 QC", "2 KD", "0 AD", "1 2C", "2 JK", "2 5H", "0 6H", "1 7S", "2 8D", "0 10D", "1 JH", "2 QD", "0 KH", "1 AC", "2 2D", "2 6C", "0 7C", "1 8C", "2 9C", "0 QH", "1 KC", "2 pass", "0 AS", "1 2S", "1 3D", "2 8H", "0 2H", "0 3C", "1 5C", "2 9D", "0 pass", "1 10S", "2 JD", "0 pass", "1 KS", "2 pass", "0 pass", "1 5S", "2 9H", "0 pass", "1 AH", "1 6S", "2 10H", "0 pass", "2 JS", "0 pass", "2 QS"], "sources": ["player", "player", "player", "player", "player", "player", "player", "player", "player", "player", "player", "player", "player", "player", "player", "player", "player", "player", "player", "player", "player", "player", "player", "player", "player", "player", "player", "player", "player", "player", "player", "player", "player", "player", "player", "player", "player", "player", "player", "player", "player", "player", "player", "player", "player", "player", "player", "player", "player", "player", "player", "player", "player", "player", "player"]}',1,'president');
CREATE TABLE score_counts (
    board_id INTEGER NOT NULL REFERENCES boards ON DELETE CASCADE,
    score    INTEGER NOT NULL,
    people   INTEGER NOT NULL,
    PRIMARY KEY (board_id, score)
) STRICT, WITHOUT ROWID;
INSERT INTO "score_counts" VALUES(1,0,1);
INSERT INTO "score_counts" VALUES(1,1,2);
INSERT INTO "score_counts" VALUES(2,2,3);
INSERT INTO "score_counts" VALUES(3,0,1);
INSERT INTO "score_counts" VALUES(3,1,2);
INSERT INTO "score_counts" VALUES(4,1003,1);
INSERT INTO "score_counts" VALUES(4,1012,1);
INSERT INTO "score_counts" VALUES(4,1062,1);
INSERT INTO "score_counts" VALUES(5,0,2);
INSERT INTO "score_counts" VALUES(5,1,1);
INSERT INTO "score_counts" VALUES(6,0,1);
INSERT INTO "score_counts" VALUES(6,1,2);
INSERT INTO "score_counts" VALUES(7,2,3);
INSERT INTO "score_counts" VALUES(8,0,1);
INSERT INTO "score_counts" VALUES(8,1,2);
INSERT INTO "score_counts" VALUES(9,1003,1);
INSERT INTO "score_counts" VALUES(9,1012,1);
INSERT INTO "score_counts" VALUES(9,1062,1);
INSERT INTO "score_counts" VALUES(10,0,2);
INSERT INTO "score_counts" VALUES(10,1,1);
CREATE TABLE scores (
    person_id INTEGER NOT NULL REFERENCES people,
    board_id  INTEGER NOT NULL REFERENCES boards,
    score     INTEGER NOT NULL,
    rounds    INTEGER NOT NULL,
    PRIMARY KEY (person_id, board_id)
) STRICT, WITHOUT ROWID;
INSERT INTO "scores" VALUES(2,1,1,2);
INSERT INTO "scores" VALUES(2,2,2,2);
INSERT INTO "scores" VALUES(2,3,1,2);
INSERT INTO "scores" VALUES(2,4,1003,2);
INSERT INTO "scores" VALUES(2,5,1,2);
INSERT INTO "scores" VALUES(2,6,1,2);
INSERT INTO "scores" VALUES(2,7,2,2);
INSERT INTO "scores" VALUES(2,8,1,2);
INSERT INTO "scores" VALUES(2,9,1003,2);
INSERT INTO "scores" VALUES(2,10,1,2);
INSERT INTO "scores" VALUES(3,1,1,2);
INSERT INTO "scores" VALUES(3,2,2,2);
INSERT INTO "scores" VALUES(3,3,1,2);
INSERT INTO "scores" VALUES(3,4,1012,2);
INSERT INTO "scores" VALUES(3,5,0,2);
INSERT INTO "scores" VALUES(3,6,1,2);
INSERT INTO "scores" VALUES(3,7,2,2);
INSERT INTO "scores" VALUES(3,8,1,2);
INSERT INTO "scores" VALUES(3,9,1012,2);
INSERT INTO "scores" VALUES(3,10,0,2);
INSERT INTO "scores" VALUES(4,1,0,2);
INSERT INTO "scores" VALUES(4,2,2,2);
INSERT INTO "scores" VALUES(4,3,0,2);
INSERT INTO "scores" VALUES(4,4,1062,2);
INSERT INTO "scores" VALUES(4,5,0,2);
INSERT INTO "scores" VALUES(4,6,0,2);
INSERT INTO "scores" VALUES(4,7,2,2);
INSERT INTO "scores" VALUES(4,8,0,2);
INSERT INTO "scores" VALUES(4,9,1062,2);
INSERT INTO "scores" VALUES(4,10,0,2);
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
INSERT INTO "servers" VALUES(1456074443980800056,'{"rule_sets":[{"id":0,"name":"","preset":"president","changes":{}},{"id":1,"name":"Imported rules","preset":"president","changes":{"jokers":1}}],"next_id":2,"default_id":1,"rights":{"forbidden":[],"proclamations":true},"hosts_may_edit":true,"channels":[],"threads":"allowed","turn_seconds":60,"hints":true,"language":""}');
CREATE TABLE skills (
    person_id INTEGER NOT NULL REFERENCES people,
    season    INTEGER NOT NULL,
    mu        REAL NOT NULL,
    sigma     REAL NOT NULL,
    PRIMARY KEY (person_id, season)
) STRICT, WITHOUT ROWID;
INSERT INTO "skills" VALUES(2,0,2.39108314017005128002e+01,7.91985986680586684371e+00);
INSERT INTO "skills" VALUES(2,1,2.39108314017005128002e+01,7.91985986680586684371e+00);
INSERT INTO "skills" VALUES(3,0,2.44495742618500031548e+01,7.95442491443045);
INSERT INTO "skills" VALUES(3,1,2.44495742618500031548e+01,7.95442491443045);
INSERT INTO "skills" VALUES(4,0,2.64990352350487690102e+01,7.80032142744935885758e+00);
INSERT INTO "skills" VALUES(4,1,2.64990352350487690102e+01,7.80032142744935885758e+00);
CREATE UNIQUE INDEX one_table_a_channel ON matches (channel_id) WHERE status = 'open';
CREATE INDEX matches_by_server ON matches (guild_id);
CREATE INDEX placings_by_person ON placings (person_id, round_id) WHERE person_id IS NOT NULL;
CREATE INDEX changes_by_server ON changes (guild_id, id);
CREATE INDEX people_by_server ON people (guild_id);
CREATE INDEX matches_by_winner ON matches (winner_id) WHERE winner_id IS NOT NULL;
CREATE INDEX changes_by_person ON changes (person_id);
CREATE INDEX scores_in_order ON scores (board_id, score, person_id);
CREATE TRIGGER score_added AFTER INSERT ON scores BEGIN
    INSERT INTO score_counts VALUES (new.board_id, new.score, 1) ON CONFLICT DO UPDATE SET people = people + 1;
END;
CREATE TRIGGER score_removed AFTER DELETE ON scores BEGIN
    UPDATE score_counts SET people = people - 1 WHERE board_id = old.board_id AND score = old.score;
    DELETE FROM score_counts WHERE board_id = old.board_id AND score = old.score AND people = 0;
END;
CREATE TRIGGER score_changed AFTER UPDATE ON scores WHEN new.score != old.score BEGIN
    INSERT INTO score_counts VALUES (new.board_id, new.score, 1) ON CONFLICT DO UPDATE SET people = people + 1;
    UPDATE score_counts SET people = people - 1 WHERE board_id = old.board_id AND score = old.score;
    DELETE FROM score_counts WHERE board_id = old.board_id AND score = old.score AND people = 0;
END;
CREATE INDEX matches_to_announce ON matches (id) WHERE NOT announced;
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('people',4);
INSERT INTO "sqlite_sequence" VALUES('changes',2);
INSERT INTO "sqlite_sequence" VALUES('matches',2);
COMMIT;
PRAGMA user_version = 4;
