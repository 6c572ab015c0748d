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
INSERT INTO "events" VALUES('8bd8b9301a03',1,'hand','{"hand":{"winner":"us","pips":40,"ending":"domino","capicua":true,"chuchazo":false,"touched":false,"leader":null,"compared":null},"evidence":null}',1.58920029998625977896e-02,'2026-12-29T11:04:31+00:00','00044386-a68c-43a8-914f-b168706ac1b9',1999.839894595,'{}');
INSERT INTO "events" VALUES('b1f6256129bd',1,'hand','{"hand":{"winner":"us","pips":40,"ending":"domino","capicua":true,"chuchazo":false,"touched":false,"leader":null,"compared":null},"evidence":null}',3.649142999847754254e-03,'2026-12-29T11:04:31+00:00','00044386-a68c-43a8-914f-b168706ac1b9',1999.85663279,'{}');
INSERT INTO "events" VALUES('9dd4f33198d8',1,'hand','{"hand":{"winner":"us","pips":40,"ending":"domino","capicua":true,"chuchazo":false,"touched":false,"leader":null,"compared":null},"evidence":null}',1.01683259999845176935e-02,'2026-12-29T11:04:31+00:00','00044386-a68c-43a8-914f-b168706ac1b9',1999.872652443,'{}');
CREATE TABLE fixtures (
        match TEXT PRIMARY KEY REFERENCES matches,
        round INTEGER NOT NULL,
        table_number INTEGER NOT NULL,
        clock TEXT NOT NULL,
        desk_match TEXT,
        counted INTEGER NOT NULL -- of this log's entries, by the desk
    , settled INTEGER NOT NULL DEFAULT 0);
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
INSERT INTO "matches" VALUES('8bd8b9301a03',1,NULL,'parejas','{"set": 6, "sides": "pairs", "target": 50, "minutes": 0, "count": "opponents", "tranque": "pair", "tie": "nobody", "capicua": 25, "capicua_needs": "two-numbers", "opening_pass": 0, "opening_pass_after": "double", "opening_pass_needs_partner": false, "all_pass": 0, "pass_bonus_can_win": true, "chuchazo": 0, "premios": [], "first_opener": "double-six", "next_opener": "winner", "after_tie": "same", "direction": "right"}','{"south": "Ram\u00f3n", "north": "Ana", "east": "Luis", "west": "Eva"}','2026-12-29T11:04:31+00:00','00044386-a68c-43a8-914f-b168706ac1b9',1999.823925347,'{"id": "8bd8b9301a03", "preset": "parejas", "started_at": "2026-12-29T11:04:31+00:00", "updated_at": "2026-12-29T11:04:31+00:00", "names": {"south": "Ram\u00f3n", "north": "Ana", "east": "Luis", "west": "Eva"}, "score": {"us": 65, "them": 0}, "winner": "us", "won_by": "target", "calls_judge": false, "shutout": true, "questions": 0, "hand_count": 1}');
INSERT INTO "matches" VALUES('b1f6256129bd',2,NULL,'parejas','{"set": 6, "sides": "pairs", "target": 50, "minutes": 0, "count": "opponents", "tranque": "pair", "tie": "nobody", "capicua": 25, "capicua_needs": "two-numbers", "opening_pass": 0, "opening_pass_after": "double", "opening_pass_needs_partner": false, "all_pass": 0, "pass_bonus_can_win": true, "chuchazo": 0, "premios": [], "first_opener": "double-six", "next_opener": "winner", "after_tie": "same", "direction": "right"}','{"south": "Ramon", "north": "Ana", "east": "Luis", "west": "Eva", "us": "Los Primos"}','2026-12-29T11:04:31+00:00','00044386-a68c-43a8-914f-b168706ac1b9',1999.852903267,'{"id": "b1f6256129bd", "preset": "parejas", "started_at": "2026-12-29T11:04:31+00:00", "updated_at": "2026-12-29T11:04:31+00:00", "names": {"south": "Ramon", "north": "Ana", "east": "Luis", "west": "Eva", "us": "Los Primos"}, "score": {"us": 65, "them": 0}, "winner": "us", "won_by": "target", "calls_judge": false, "shutout": true, "questions": 0, "hand_count": 1}');
INSERT INTO "matches" VALUES('9dd4f33198d8',3,NULL,'parejas','{"set": 6, "sides": "pairs", "target": 50, "minutes": 0, "count": "opponents", "tranque": "pair", "tie": "nobody", "capicua": 25, "capicua_needs": "two-numbers", "opening_pass": 0, "opening_pass_after": "double", "opening_pass_needs_partner": false, "all_pass": 0, "pass_bonus_can_win": true, "chuchazo": 0, "premios": [], "first_opener": "double-six", "next_opener": "winner", "after_tie": "same", "direction": "right"}','{"north": "Ana", "east": "RAM\u00d3N"}','2026-12-29T11:04:31+00:00','00044386-a68c-43a8-914f-b168706ac1b9',1999.86241263,'{"id": "9dd4f33198d8", "preset": "parejas", "started_at": "2026-12-29T11:04:31+00:00", "updated_at": "2026-12-29T11:04:31+00:00", "names": {"north": "Ana", "east": "RAM\u00d3N"}, "score": {"us": 65, "them": 0}, "winner": "us", "won_by": "target", "calls_judge": false, "shutout": true, "questions": 0, "hand_count": 1}');
CREATE TABLE requests (
        match TEXT NOT NULL REFERENCES matches,
        id TEXT NOT NULL, entry INTEGER, author TEXT NOT NULL DEFAULT '',
        PRIMARY KEY (match, id)
    ) WITHOUT ROWID;
CREATE TABLE steps (
        tournament TEXT NOT NULL REFERENCES tournaments,
        number INTEGER NOT NULL,
        kind TEXT NOT NULL,
        body TEXT NOT NULL,
        written_at TEXT NOT NULL,
        PRIMARY KEY (tournament, number)
    );
CREATE TABLE tournaments (
        id TEXT PRIMARY KEY,
        position INTEGER NOT NULL UNIQUE,
        name TEXT NOT NULL,
        preset TEXT NOT NULL,
        rules TEXT NOT NULL,
        secret TEXT NOT NULL,
        created_at TEXT NOT NULL
    );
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
