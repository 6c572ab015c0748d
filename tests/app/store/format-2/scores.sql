-- A score file of format 2, with a tournament. Never regenerate it.
PRAGMA application_id = 1414680145;
PRAGMA user_version = 2;
BEGIN TRANSACTION;
CREATE TABLE clocks (
        id TEXT PRIMARY KEY,
        elapsed REAL NOT NULL,
        running INTEGER NOT NULL,
        boot TEXT NOT NULL,
        uptime REAL NOT NULL
    );
INSERT INTO "clocks" VALUES('5bf79bfeaf88/1',0.0,1,'first',0.0);
CREATE TABLE disputes (
        match TEXT NOT NULL REFERENCES matches,
        remote_match TEXT NOT NULL,
        written TEXT NOT NULL,
        PRIMARY KEY (match, remote_match)
    );
INSERT INTO "disputes" VALUES('a7040631a9e3','pi','{"number":2,"kind":"hand","body":"{\"hand\":{\"winner\":\"us\",\"pips\":12,\"ending\":\"domino\",\"capicua\":false,\"chuchazo\":false,\"touched\":false,\"leader\":null,\"compared\":null},\"evidence\":null}","elapsed":300.0,"hand_number":2,"copy_of":null}');
CREATE TABLE events (
        match TEXT NOT NULL REFERENCES matches,
        number INTEGER NOT NULL,
        kind TEXT NOT NULL,
        body TEXT NOT NULL,
        elapsed REAL NOT NULL,
        written_at TEXT NOT NULL,
        boot TEXT NOT NULL,
        uptime REAL NOT NULL,
        PRIMARY KEY (match, number)
    );
INSERT INTO "events" VALUES('a7040631a9e3',1,'infraction','{"seat":"east","offence":"pass-by-mistake"}',400.0,'2026-12-29T03:17:33+00:00','first',400.0);
INSERT INTO "events" VALUES('a7040631a9e3',2,'hand','{"hand":{"winner":"us","pips":10,"ending":"domino","capicua":false,"chuchazo":false,"touched":false,"leader":null,"compared":null},"evidence":null}',400.0,'2026-12-29T03:17:33+00:00','first',400.0);
INSERT INTO "events" VALUES('a7040631a9e3',3,'hand','{"hand":{"winner":"us","pips":21,"ending":"domino","capicua":false,"chuchazo":false,"touched":false,"leader":null,"compared":null},"evidence":null}',400.0,'2026-12-29T03:17:33+00:00','first',400.0);
INSERT INTO "events" VALUES('8aa33cb604ad',1,'hand','{"hand":{"winner":"them","pips":12,"ending":"domino","capicua":false,"chuchazo":false,"touched":false,"leader":null,"compared":null},"evidence":null}',0.0,'2026-12-29T03:17:33+00:00','first',400.0);
CREATE TABLE fixtures (
        match TEXT PRIMARY KEY REFERENCES matches,
        round INTEGER NOT NULL,
        table_number INTEGER NOT NULL,
        clock TEXT NOT NULL,
        desk_match TEXT,
        counted INTEGER NOT NULL -- of this log's entries, by the desk
    );
INSERT INTO "fixtures" VALUES('a7040631a9e3',1,1,'5bf79bfeaf88/1',NULL,0);
INSERT INTO "fixtures" VALUES('fa5961736bc2',1,2,'5bf79bfeaf88/1',NULL,0);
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
INSERT INTO "matches" VALUES('a7040631a9e3',1,NULL,'sfda','{"set": 6, "sides": "pairs", "target": 100, "minutes": 25, "count": "opponents", "tranque": "pair", "tie": "nobody", "capicua": 0, "capicua_needs": "two-numbers", "opening_pass": 0, "opening_pass_after": "double", "opening_pass_needs_partner": false, "all_pass": 0, "pass_bonus_can_win": true, "chuchazo": 0, "premios": [], "first_opener": "double-six", "next_opener": "rotate", "after_tie": "next", "direction": "right"}','{"us": "D", "them": "Los Primos", "east": "Ana", "west": "Luis"}','2026-12-29T03:17:33+00:00','first',0.0,'{"id": "a7040631a9e3", "preset": "sfda", "started_at": "2026-12-29T03:17:33+00:00", "updated_at": "2026-12-29T03:17:33+00:00", "names": {"us": "D", "them": "Los Primos", "east": "Ana", "west": "Luis"}, "score": {"us": 31, "them": -25}, "winner": null, "won_by": null, "calls_judge": false, "shutout": false, "hand_count": 2}');
INSERT INTO "matches" VALUES('fa5961736bc2',2,NULL,'sfda','{"set": 6, "sides": "pairs", "target": 100, "minutes": 25, "count": "opponents", "tranque": "pair", "tie": "nobody", "capicua": 0, "capicua_needs": "two-numbers", "opening_pass": 0, "opening_pass_after": "double", "opening_pass_needs_partner": false, "all_pass": 0, "pass_bonus_can_win": true, "chuchazo": 0, "premios": [], "first_opener": "double-six", "next_opener": "rotate", "after_tie": "next", "direction": "right"}','{"us": "B", "them": "C"}','2026-12-29T03:17:33+00:00','first',0.0,'{"id": "fa5961736bc2", "preset": "sfda", "started_at": "2026-12-29T03:17:33+00:00", "updated_at": "2026-12-29T03:17:33+00:00", "names": {"us": "B", "them": "C"}, "score": {"us": 0, "them": 0}, "winner": null, "won_by": null, "calls_judge": false, "shutout": false, "hand_count": 0}');
INSERT INTO "matches" VALUES('8aa33cb604ad',3,NULL,'parejas','{"set": 6, "sides": "pairs", "target": 200, "minutes": 0, "count": "opponents", "tranque": "pair", "tie": "nobody", "capicua": 25, "capicua_needs": "two-numbers", "opening_pass": 0, "opening_pass_after": "double", "opening_pass_needs_partner": false, "all_pass": 0, "pass_bonus_can_win": true, "chuchazo": 0, "premios": [], "first_opener": "double-six", "next_opener": "winner", "after_tie": "same", "direction": "right"}','{}','2026-12-29T03:17:33+00:00','first',400.0,'{"id": "8aa33cb604ad", "preset": "parejas", "started_at": "2026-12-29T03:17:33+00:00", "updated_at": "2026-12-29T03:17:33+00:00", "names": {}, "score": {"us": 0, "them": 12}, "winner": null, "won_by": null, "calls_judge": false, "shutout": false, "hand_count": 1}');
CREATE TABLE requests (
        match TEXT NOT NULL REFERENCES matches,
        id TEXT NOT NULL,
        PRIMARY KEY (match, id)
    ) WITHOUT ROWID;
INSERT INTO "requests" VALUES('a7040631a9e3','desk-10');
INSERT INTO "requests" VALUES('a7040631a9e3','desk-21');
CREATE TABLE steps (
        tournament TEXT NOT NULL REFERENCES tournaments,
        number INTEGER NOT NULL,
        kind TEXT NOT NULL,
        body TEXT NOT NULL,
        written_at TEXT NOT NULL,
        PRIMARY KEY (tournament, number)
    );
INSERT INTO "steps" VALUES('5bf79bfeaf88',1,'entered','{"pairs":[{"name":"Los Primos","players":["Ana","Luis"],"active":true},{"name":"B","players":[],"active":true},{"name":"C","players":[],"active":true},{"name":"D","players":[],"active":true}]}','2026-12-29T03:17:33+00:00');
INSERT INTO "steps" VALUES('5bf79bfeaf88',2,'drawn','{"draw":{"tables":[[3,0],[1,2]],"bye":null},"seed":3}','2026-12-29T03:17:33+00:00');
INSERT INTO "steps" VALUES('5bf79bfeaf88',3,'started','{"matches":["a7040631a9e3","fa5961736bc2"]}','2026-12-29T03:17:33+00:00');
INSERT INTO "steps" VALUES('5bf79bfeaf88',4,'result','{"round":1,"table":2,"outcome":{"points":[100,40],"winner":0,"status":"played"},"reported":null,"reason":"En papel"}','2026-12-29T03:17:33+00:00');
CREATE TABLE tournaments (
        id TEXT PRIMARY KEY,
        position INTEGER NOT NULL UNIQUE,
        name TEXT NOT NULL,
        preset TEXT NOT NULL,
        rules TEXT NOT NULL,
        secret TEXT NOT NULL,
        created_at TEXT NOT NULL
    );
INSERT INTO "tournaments" VALUES('5bf79bfeaf88',1,'Copa','sfda','{"set": 6, "sides": "pairs", "target": 100, "minutes": 25, "count": "opponents", "tranque": "pair", "tie": "nobody", "capicua": 0, "capicua_needs": "two-numbers", "opening_pass": 0, "opening_pass_after": "double", "opening_pass_needs_partner": false, "all_pass": 0, "pass_bonus_can_win": true, "chuchazo": 0, "premios": [], "first_opener": "double-six", "next_opener": "rotate", "after_tie": "next", "direction": "right"}','fefebd47d2b9c61c08c9426d3267773d','2026-12-29T03:17:33+00:00');
CREATE TABLE twins (
        match TEXT NOT NULL REFERENCES matches,
        number INTEGER,
        remote_match TEXT NOT NULL,
        remote_number INTEGER NOT NULL,
        PRIMARY KEY (match, remote_match, remote_number)
    );
INSERT INTO "twins" VALUES('a7040631a9e3',2,'pi',1);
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
