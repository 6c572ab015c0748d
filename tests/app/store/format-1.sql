-- A score file of format 1. Never regenerate it.
PRAGMA application_id = 1414680145;
PRAGMA user_version = 1;
BEGIN TRANSACTION;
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
INSERT INTO "events" VALUES('4a1b6331680a',1,'names','{"names":{"us":"Los Primos","east":"Toño"}}',0.0,'2026-12-25T05:44:14+00:00','first',0.0);
INSERT INTO "events" VALUES('4a1b6331680a',2,'opener','{"opener":"south"}',0.0,'2026-12-25T05:44:14+00:00','first',0.0);
INSERT INTO "events" VALUES('4a1b6331680a',3,'redeal','{"seat":"east"}',0.0,'2026-12-25T05:44:14+00:00','first',0.0);
INSERT INTO "events" VALUES('4a1b6331680a',4,'pass','{"side":"us","kind":"opening"}',0.0,'2026-12-25T05:44:14+00:00','first',0.0);
INSERT INTO "events" VALUES('4a1b6331680a',5,'hand','{"hand":{"winner":"us","pips":30,"ending":"domino","capicua":true,"chuchazo":false,"touched":false,"leader":"north","compared":null},"evidence":{"photos":[{"id":"000000001-0123456789abcdef","size":[900,500]}],"tiles":[{"pips":[6,4],"place":"pool","photo":0,"corners":[[0,0],[0,9],[18,9],[18,0]]}],"links":[]}}',0.0,'2026-12-25T05:44:14+00:00','first',0.0);
INSERT INTO "events" VALUES('4a1b6331680a',6,'edit','{"target":5,"hand":{"winner":"us","pips":35,"ending":"domino","capicua":true,"chuchazo":false,"touched":false,"leader":"north","compared":null}}',0.0,'2026-12-25T05:44:14+00:00','first',0.0);
INSERT INTO "events" VALUES('4a1b6331680a',7,'hand','{"hand":{"winner":"them","pips":20,"ending":"tranque","capicua":false,"chuchazo":false,"touched":false,"leader":null,"compared":[10,12]},"evidence":null}',0.0,'2026-12-25T05:44:14+00:00','first',0.0);
INSERT INTO "events" VALUES('4a1b6331680a',8,'strike','{"target":7,"undo":true}',0.0,'2026-12-25T05:44:14+00:00','first',0.0);
INSERT INTO "events" VALUES('4a1b6331680a',9,'infraction','{"seat":"east","offence":"pass-by-mistake"}',0.0,'2026-12-25T05:44:15+00:00','first',0.0);
INSERT INTO "events" VALUES('4a1b6331680a',10,'adjustment','{"side":"them","points":-20,"reason":"caballeros"}',0.0,'2026-12-25T05:44:15+00:00','first',0.0);
INSERT INTO "events" VALUES('4a1b6331680a',11,'clock','{"running":false}',1600.0,'2026-12-25T05:44:15+00:00','first',1600.0);
INSERT INTO "events" VALUES('4a1b6331680a',12,'time','{}',1600.0,'2026-12-25T05:44:15+00:00','first',1600.0);
CREATE TABLE house_rules (name TEXT PRIMARY KEY, rules TEXT NOT NULL);
INSERT INTO "house_rules" VALUES('Casa','{"set": 6, "sides": "pairs", "target": 150, "minutes": 0, "count": "opponents", "tranque": "pair", "tie": "nobody", "capicua": 25, "capicua_needs": "two-numbers", "opening_pass": 0, "opening_pass_after": "double", "opening_pass_needs_partner": false, "all_pass": 0, "pass_bonus_can_win": true, "chuchazo": 0, "premios": [], "first_opener": "double-six", "next_opener": "winner", "after_tie": "same", "direction": "right"}');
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
INSERT INTO "matches" VALUES('4a1b6331680a',1,NULL,'dominicano','{"set": 6, "sides": "pairs", "target": 200, "minutes": 25, "count": "all", "tranque": "duel", "tie": "opener", "capicua": 25, "capicua_needs": "two-numbers", "opening_pass": 25, "opening_pass_after": "any", "opening_pass_needs_partner": false, "all_pass": 25, "pass_bonus_can_win": false, "chuchazo": 0, "premios": [], "first_opener": "double-six", "next_opener": "winner", "after_tie": "next", "direction": "right"}','{}','2026-12-25T05:44:14+00:00','first',0.0,'{"id": "4a1b6331680a", "preset": "dominicano", "started_at": "2026-12-25T05:44:14+00:00", "updated_at": "2026-12-25T05:44:15+00:00", "names": {"us": "Los Primos", "east": "To\u00f1o"}, "score": {"us": 85, "them": -45}, "winner": "us", "shutout": true, "hand_count": 1}');
CREATE TABLE requests (
        match TEXT NOT NULL REFERENCES matches,
        id TEXT NOT NULL,
        PRIMARY KEY (match, id)
    ) WITHOUT ROWID;
INSERT INTO "requests" VALUES('4a1b6331680a','a');
CREATE TRIGGER events_are_not_changed BEFORE UPDATE ON events
        BEGIN SELECT RAISE(ABORT, 'the event log is append-only'); END;
CREATE TRIGGER events_are_not_deleted BEFORE DELETE ON events
        BEGIN SELECT RAISE(ABORT, 'the event log is append-only'); END;
COMMIT;
