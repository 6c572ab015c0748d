PRAGMA application_id = 1414680145;
PRAGMA user_version = 3;
BEGIN TRANSACTION;
CREATE TABLE clocks (
        id TEXT PRIMARY KEY,
        elapsed REAL NOT NULL,
        running INTEGER NOT NULL,
        boot TEXT NOT NULL,
        uptime REAL NOT NULL
    );
INSERT INTO "clocks" VALUES('2fcc49ce55d6/1',0.0,1,'first',0.0);
CREATE TABLE disputes (
        match TEXT NOT NULL REFERENCES matches,
        remote_match TEXT NOT NULL,
        written TEXT NOT NULL,
        PRIMARY KEY (match, remote_match)
    );
CREATE TABLE events (
        match TEXT NOT NULL REFERENCES matches,
        number INTEGER NOT NULL,
        kind TEXT NOT NULL,
        body TEXT NOT NULL,
        elapsed REAL NOT NULL,
        written_at TEXT NOT NULL,
        boot TEXT NOT NULL,
        uptime REAL NOT NULL, stamp TEXT NOT NULL DEFAULT '{}',
        PRIMARY KEY (match, number)
    );
INSERT INTO "events" VALUES('087b98af2960',1,'hand','{"hand":{"winner":"them","pips":40,"ending":"domino","capicua":false,"chuchazo":false,"touched":false,"leader":null,"compared":null},"evidence":null}',0.0,'2026-12-29T07:07:23+00:00','first',0.0,'{"by_judge":true}');
INSERT INTO "events" VALUES('84c3f7ca1e2b',1,'opener','{"opener":"east"}',107.0,'2026-12-29T07:07:23+00:00','first',107.0,'{"author":"camera","made":99.999}');
INSERT INTO "events" VALUES('84c3f7ca1e2b',2,'hand','{"hand":{"winner":"us","pips":36,"ending":"domino","capicua":false,"chuchazo":false,"touched":false,"leader":"south","compared":null},"evidence":{"photos":[{"id":"000000001-6fc3967cc355771a","size":[80,60]}],"tiles":[{"pips":[1,1],"place":"chain"},{"pips":[1,4],"place":"chain"},{"pips":[4,4],"place":"chain"},{"pips":[4,2],"place":"chain"},{"pips":[2,0],"place":"chain"},{"pips":[0,1],"place":"chain"},{"pips":[1,6],"place":"chain"},{"pips":[6,0],"place":"chain"},{"pips":[0,3],"place":"chain"},{"pips":[3,3],"place":"chain"},{"pips":[3,2],"place":"chain"},{"pips":[2,2],"place":"chain"},{"pips":[2,5],"place":"chain"},{"pips":[5,5],"place":"chain"},{"pips":[5,0],"place":"chain"},{"pips":[0,0],"place":"chain"},{"pips":[0,4],"place":"chain"},{"pips":[4,6],"place":"chain"},{"pips":[6,5],"place":"chain"},{"pips":[5,1],"place":"chain"},{"pips":[1,3],"place":"chain"},{"pips":[3,6],"place":"chain"},{"pips":[6,2],"place":"chain"},{"pips":[6,6],"place":"east"},{"pips":[4,3],"place":"east"},{"pips":[2,1],"place":"north"},{"pips":[5,4],"place":"west"},{"pips":[5,3],"place":"west"}],"links":[{"tile":0,"turned":false},{"tile":1,"turned":false},{"tile":2,"turned":false},{"tile":3,"turned":false},{"tile":4,"turned":false},{"tile":5,"turned":false},{"tile":6,"turned":false},{"tile":7,"turned":false},{"tile":8,"turned":false},{"tile":9,"turned":false},{"tile":10,"turned":false},{"tile":11,"turned":false},{"tile":12,"turned":false},{"tile":13,"turned":false},{"tile":14,"turned":false},{"tile":15,"turned":false},{"tile":16,"turned":false},{"tile":17,"turned":false},{"tile":18,"turned":false},{"tile":19,"turned":false},{"tile":20,"turned":false},{"tile":21,"turned":false},{"tile":22,"turned":false}],"moves":[{"seat":"east","tile":[1,1],"end":null,"time":0},{"seat":"north","tile":null},{"seat":"west","tile":[1,4],"end":1,"time":7.5,"sure":false}]}}',107.0,'2026-12-29T07:07:23+00:00','first',107.0,'{"author":"camera","made":100.0,"request":"camera-4b653a5f-1-23"}');
INSERT INTO "events" VALUES('84c3f7ca1e2b',3,'hand','{"hand":{"winner":"them","pips":20,"ending":"domino","capicua":false,"chuchazo":false,"touched":false,"leader":null,"compared":null},"evidence":null}',207.0,'2026-12-29T07:07:23+00:00','first',207.0,'{"author":"one","request":"a"}');
INSERT INTO "events" VALUES('84c3f7ca1e2b',4,'question','{"target":3,"cause":"two_versions","rival":2}',207.0,'2026-12-29T07:07:23+00:00','first',207.0,'{}');
INSERT INTO "events" VALUES('84c3f7ca1e2b',5,'hand','{"hand":{"winner":"them","pips":22,"ending":"domino","capicua":false,"chuchazo":false,"touched":false,"leader":null,"compared":null},"evidence":null}',207.0,'2026-12-29T07:07:23+00:00','first',207.0,'{"author":"two","request":"b"}');
INSERT INTO "events" VALUES('84c3f7ca1e2b',6,'question','{"target":5,"cause":"two_versions","rival":2}',207.0,'2026-12-29T07:07:23+00:00','first',207.0,'{}');
INSERT INTO "events" VALUES('84c3f7ca1e2b',7,'open','{"kind":"hand","proposal":"camera-4b653a5f-2-21","stopped":false}',307.0,'2026-12-29T07:07:23+00:00','first',307.0,'{"author":"camera","made":307.0,"request":"camera-4b653a5f-2-21-open"}');
CREATE TABLE fixtures (
        match TEXT PRIMARY KEY REFERENCES matches,
        round INTEGER NOT NULL,
        table_number INTEGER NOT NULL,
        clock TEXT NOT NULL,
        desk_match TEXT,
        counted INTEGER NOT NULL -- of this log's entries, by the desk
    , settled INTEGER NOT NULL DEFAULT 0);
INSERT INTO "fixtures" VALUES('50372d0cee51',1,1,'2fcc49ce55d6/1',NULL,0,0);
INSERT INTO "fixtures" VALUES('087b98af2960',1,2,'2fcc49ce55d6/1',NULL,0,0);
CREATE TABLE house_rules (name TEXT PRIMARY KEY, rules TEXT NOT NULL);
CREATE TABLE matches (
        id TEXT PRIMARY KEY,
        position INTEGER NOT NULL UNIQUE,
        request TEXT UNIQUE,
        preset TEXT NOT NULL,
        rules TEXT NOT NULL,
        names TEXT NOT NULL,
        started_at TEXT NOT NULL,
        boot TEXT NOT NULL,
        uptime REAL NOT NULL,
        summary TEXT NOT NULL
    );
INSERT INTO "matches" VALUES('50372d0cee51',1,NULL,'sfda','{"set": 6, "sides": "pairs", "target": 100, "minutes": 25, "count": "opponents", "tranque": "pair", "tie": "nobody", "capicua": 0, "capicua_needs": "two-numbers", "opening_pass": 0, "opening_pass_after": "double", "opening_pass_needs_partner": false, "all_pass": 0, "pass_bonus_can_win": true, "chuchazo": 0, "premios": [], "first_opener": "double-six", "next_opener": "rotate", "after_tie": "next", "direction": "right"}','{"us": "D", "them": "A"}','2026-12-29T07:07:23+00:00','first',0.0,'{"id": "50372d0cee51", "preset": "sfda", "started_at": "2026-12-29T07:07:23+00:00", "updated_at": "2026-12-29T07:07:23+00:00", "names": {"us": "D", "them": "A"}, "score": {"us": 0, "them": 0}, "winner": null, "won_by": null, "calls_judge": false, "shutout": false, "questions": 0, "hand_count": 0}');
INSERT INTO "matches" VALUES('087b98af2960',2,NULL,'sfda','{"set": 6, "sides": "pairs", "target": 100, "minutes": 25, "count": "opponents", "tranque": "pair", "tie": "nobody", "capicua": 0, "capicua_needs": "two-numbers", "opening_pass": 0, "opening_pass_after": "double", "opening_pass_needs_partner": false, "all_pass": 0, "pass_bonus_can_win": true, "chuchazo": 0, "premios": [], "first_opener": "double-six", "next_opener": "rotate", "after_tie": "next", "direction": "right"}','{"us": "B", "them": "C"}','2026-12-29T07:07:23+00:00','first',0.0,'{"id": "087b98af2960", "preset": "sfda", "started_at": "2026-12-29T07:07:23+00:00", "updated_at": "2026-12-29T07:07:23+00:00", "names": {"us": "B", "them": "C"}, "score": {"us": 0, "them": 40}, "winner": null, "won_by": null, "calls_judge": false, "shutout": false, "questions": 0, "hand_count": 1}');
INSERT INTO "matches" VALUES('84c3f7ca1e2b',3,NULL,'dominicano','{"set": 6, "sides": "pairs", "target": 200, "minutes": 0, "count": "all", "tranque": "duel", "tie": "opener", "capicua": 25, "capicua_needs": "two-numbers", "opening_pass": 25, "opening_pass_after": "any", "opening_pass_needs_partner": false, "all_pass": 25, "pass_bonus_can_win": false, "chuchazo": 0, "premios": [], "first_opener": "double-six", "next_opener": "winner", "after_tie": "next", "direction": "right"}','{"us": "Los Primos"}','2026-12-29T07:07:23+00:00','first',0.0,'{"id": "84c3f7ca1e2b", "preset": "dominicano", "started_at": "2026-12-29T07:07:23+00:00", "updated_at": "2026-12-29T07:07:23+00:00", "names": {"us": "Los Primos"}, "score": {"us": 36, "them": 0}, "winner": null, "won_by": null, "calls_judge": false, "shutout": false, "questions": 2, "hand_count": 1}');
CREATE TABLE requests (
        match TEXT NOT NULL REFERENCES matches,
        id TEXT NOT NULL, entry INTEGER, author TEXT NOT NULL DEFAULT '',
        PRIMARY KEY (match, id)
    ) WITHOUT ROWID;
INSERT INTO "requests" VALUES('84c3f7ca1e2b','a',NULL,'one');
INSERT INTO "requests" VALUES('84c3f7ca1e2b','b',NULL,'two');
INSERT INTO "requests" VALUES('84c3f7ca1e2b','camera-4b653a5f-1-23',NULL,'camera');
INSERT INTO "requests" VALUES('84c3f7ca1e2b','camera-4b653a5f-2-21-open',NULL,'camera');
CREATE TABLE steps (
        tournament TEXT NOT NULL REFERENCES tournaments,
        number INTEGER NOT NULL,
        kind TEXT NOT NULL,
        body TEXT NOT NULL,
        written_at TEXT NOT NULL,
        PRIMARY KEY (tournament, number)
    );
INSERT INTO "steps" VALUES('2fcc49ce55d6',1,'entered','{"pairs":[{"name":"A","players":[],"active":true},{"name":"B","players":[],"active":true},{"name":"C","players":[],"active":true},{"name":"D","players":[],"active":true}]}','2026-12-29T07:07:22+00:00');
INSERT INTO "steps" VALUES('2fcc49ce55d6',2,'drawn','{"draw":{"tables":[[3,0],[1,2]],"bye":null},"seed":3,"results":null}','2026-12-29T07:07:23+00:00');
INSERT INTO "steps" VALUES('2fcc49ce55d6',3,'started','{"matches":["50372d0cee51","087b98af2960"]}','2026-12-29T07:07:23+00:00');
CREATE TABLE tournaments (
        id TEXT PRIMARY KEY,
        position INTEGER NOT NULL UNIQUE,
        name TEXT NOT NULL,
        preset TEXT NOT NULL,
        rules TEXT NOT NULL,
        secret TEXT NOT NULL,
        created_at TEXT NOT NULL
    );
INSERT INTO "tournaments" VALUES('2fcc49ce55d6',1,'Copa','sfda','{"set": 6, "sides": "pairs", "target": 100, "minutes": 25, "count": "opponents", "tranque": "pair", "tie": "nobody", "capicua": 0, "capicua_needs": "two-numbers", "opening_pass": 0, "opening_pass_after": "double", "opening_pass_needs_partner": false, "all_pass": 0, "pass_bonus_can_win": true, "chuchazo": 0, "premios": [], "first_opener": "double-six", "next_opener": "rotate", "after_tie": "next", "direction": "right"}','8cd61696e80bf8265102946e644a6cc1','2026-12-29T07:07:22+00:00');
CREATE TABLE twins (
        match TEXT NOT NULL REFERENCES matches,
        number INTEGER,
        remote_match TEXT NOT NULL,
        remote_number INTEGER NOT NULL,
        PRIMARY KEY (match, remote_match, remote_number)
    );
CREATE TRIGGER events_are_not_changed BEFORE UPDATE ON events
        BEGIN SELECT RAISE(ABORT, 'the event log is append-only'); END;
CREATE TRIGGER events_are_not_deleted BEFORE DELETE ON events
        BEGIN SELECT RAISE(ABORT, 'the event log is append-only'); END;
CREATE TRIGGER steps_are_not_changed BEFORE UPDATE ON steps
        BEGIN SELECT RAISE(ABORT, 'the event log is append-only'); END;
CREATE TRIGGER steps_are_not_deleted BEFORE DELETE ON steps
        BEGIN SELECT RAISE(ABORT, 'the event log is append-only'); END;
CREATE INDEX fixtures_by_clock ON fixtures (clock);
COMMIT;
