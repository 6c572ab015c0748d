PRAGMA application_id = 1414680145;
PRAGMA user_version = 5;
BEGIN TRANSACTION;
CREATE TABLE clocks (
        id TEXT PRIMARY KEY,
        elapsed REAL NOT NULL,
        running INTEGER NOT NULL,
        boot TEXT NOT NULL,
        uptime REAL NOT NULL
    );
INSERT INTO "clocks" VALUES('6102e8a198b2/1',0.0,1,'first',0.0);
INSERT INTO "clocks" VALUES('2zh6xghdfz3/1',0.0,1,'first',0.0);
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
INSERT INTO "events" VALUES('326312861ed6',1,'hand','{"hand":{"winner":"us","pips":12,"ending":"domino","capicua":false,"chuchazo":false,"touched":false,"leader":null,"compared":null},"evidence":null}',0.0,'2026-12-31T00:18:38+00:00','first',0.0,'{}');
INSERT INTO "events" VALUES('85817308615b',1,'hand','{"hand":{"winner":"us","pips":5,"ending":"domino","capicua":false,"chuchazo":false,"touched":false,"leader":null,"compared":null},"evidence":null}',0.0,'2026-12-29T07:16:32+00:00','first',0.0,'{}');
INSERT INTO "events" VALUES('aa78515e6ca1',1,'hand','{"hand":{"winner":"us","pips":100,"ending":"domino","capicua":false,"chuchazo":false,"touched":false,"leader":null,"compared":null},"evidence":null}',0.0,'2026-12-31T00:18:38+00:00','first',0.0,'{}');
INSERT INTO "events" VALUES('aa78515e6ca1',2,'hand','{"hand":{"winner":"us","pips":100,"ending":"domino","capicua":false,"chuchazo":false,"touched":false,"leader":null,"compared":null},"evidence":null}',0.0,'2026-12-31T00:18:38+00:00','first',0.0,'{}');
INSERT INTO "events" VALUES('7322d5e0c3a7',1,'hand','{"hand":{"winner":"us","pips":20,"ending":"domino","capicua":false,"chuchazo":false,"touched":false,"leader":null,"compared":null},"evidence":null}',0.0,'2026-12-31T00:18:38+00:00','first',0.0,'{}');
INSERT INTO "events" VALUES('ebc286188549',1,'hand','{"hand":{"winner":"us","pips":20,"ending":"domino","capicua":false,"chuchazo":false,"touched":false,"leader":null,"compared":null},"evidence":null}',0.0,'2026-12-31T00:18:38+00:00','first',0.0,'{"made":0.0}');
INSERT INTO "events" VALUES('7322d5e0c3a7',2,'hand','{"hand":{"winner":"them","pips":7,"ending":"domino","capicua":false,"chuchazo":false,"touched":false,"leader":null,"compared":null},"evidence":null}',0.0,'2026-12-31T00:18:38+00:00','first',0.0,'{}');
CREATE TABLE fixtures (
        match TEXT PRIMARY KEY REFERENCES matches,
        round INTEGER NOT NULL,
        table_number INTEGER NOT NULL,
        clock TEXT NOT NULL,
        desk_match TEXT,
        counted INTEGER NOT NULL -- of this log's entries, by the desk
    , settled INTEGER NOT NULL DEFAULT 0, verdict TEXT);
INSERT INTO "fixtures" VALUES('d299eb4fac3a',1,1,'6102e8a198b2/1',NULL,0,0,NULL);
INSERT INTO "fixtures" VALUES('ebc286188549',1,2,'6102e8a198b2/1',NULL,0,0,NULL);
INSERT INTO "fixtures" VALUES('7322d5e0c3a7',1,2,'2zh6xghdfz3/1','ebc286188549',1,0,NULL);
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
    , at_table INTEGER NOT NULL DEFAULT 1, withdrawn INTEGER NOT NULL DEFAULT 0, origin TEXT NOT NULL DEFAULT 'casual', by_camera TEXT);
INSERT INTO "matches" VALUES('326312861ed6',1,NULL,'parejas','{"set": 6, "sides": "pairs", "target": 200, "minutes": 0, "count": "opponents", "tranque": "pair", "tie": "nobody", "capicua": 25, "capicua_needs": "two-numbers", "opening_pass": 0, "opening_pass_after": "double", "opening_pass_needs_partner": false, "all_pass": 0, "pass_bonus_can_win": true, "chuchazo": 0, "premios": [], "first_opener": "double-six", "next_opener": "winner", "after_tie": "same", "direction": "right", "opening_pass_mixed": 0, "worth": "pips", "streak": false}','{}','2026-12-31T00:18:38+00:00','first',0.0,'{"id": "326312861ed6", "preset": "parejas", "started_at": "2026-12-31T00:18:38+00:00", "updated_at": "2026-12-31T00:18:38+00:00", "names": {}, "score": {"us": 12, "them": 0}, "winner": null, "won_by": null, "calls_judge": false, "shutout": false, "six_love": false, "questions": 0, "hand_count": 1}',1,0,'casual',NULL);
INSERT INTO "matches" VALUES('85817308615b',0,'import-03b12747ede42b43e5ab28556daf4ad7','parejas','{"set": 6, "sides": "pairs", "target": 300, "minutes": 0, "count": "opponents", "tranque": "pair", "tie": "nobody", "capicua": 25, "capicua_needs": "two-numbers", "opening_pass": 0, "opening_pass_after": "double", "opening_pass_needs_partner": false, "all_pass": 25, "pass_bonus_can_win": true, "chuchazo": 0, "premios": [50, 25], "first_opener": "double-six", "next_opener": "winner", "after_tie": "same", "direction": "right", "opening_pass_mixed": 0, "worth": "pips", "streak": false}','{"us": "Los de la \u00d1", "west": "Chucho \"[1, 2]\""}','2026-12-29T07:16:32+00:00','first',0.0,'{"id":"85817308615b","preset":"parejas","started_at":"2026-12-29T07:16:32+00:00","updated_at":"2026-12-29T07:16:32+00:00","names":{"us":"Los de la \u00d1","west":"Chucho \"[1, 2]\""},"score":{"us":55,"them":0},"winner":null,"won_by":null,"calls_judge":false,"shutout":false,"six_love":false,"questions":0,"hand_count":1}',1,0,'import',NULL);
INSERT INTO "matches" VALUES('aa78515e6ca1',2,'camera-first-9cf349601f9ad56b','parejas','{"set": 6, "sides": "pairs", "target": 200, "minutes": 0, "count": "opponents", "tranque": "pair", "tie": "nobody", "capicua": 25, "capicua_needs": "two-numbers", "opening_pass": 0, "opening_pass_after": "double", "opening_pass_needs_partner": false, "all_pass": 0, "pass_bonus_can_win": true, "chuchazo": 0, "premios": [], "first_opener": "double-six", "next_opener": "winner", "after_tie": "same", "direction": "right", "opening_pass_mixed": 0, "worth": "pips", "streak": false}','{}','2026-12-31T00:18:38+00:00','first',0.0,'{"id": "aa78515e6ca1", "preset": "parejas", "started_at": "2026-12-31T00:18:38+00:00", "updated_at": "2026-12-31T00:18:38+00:00", "names": {}, "score": {"us": 200, "them": 0}, "winner": "us", "won_by": "target", "calls_judge": false, "shutout": true, "six_love": false, "questions": 0, "hand_count": 2}',3,0,'casual','first');
INSERT INTO "matches" VALUES('c986551c0a18',3,'camera-rematch-752787d2658068a1','parejas','{"set": 6, "sides": "pairs", "target": 200, "minutes": 0, "count": "opponents", "tranque": "pair", "tie": "nobody", "capicua": 25, "capicua_needs": "two-numbers", "opening_pass": 0, "opening_pass_after": "double", "opening_pass_needs_partner": false, "all_pass": 0, "pass_bonus_can_win": true, "chuchazo": 0, "premios": [], "first_opener": "double-six", "next_opener": "winner", "after_tie": "same", "direction": "right", "opening_pass_mixed": 0, "worth": "pips", "streak": false}','{}','2026-12-31T00:18:38+00:00','first',0.0,'{"id": "c986551c0a18", "preset": "parejas", "started_at": "2026-12-31T00:18:38+00:00", "updated_at": "2026-12-31T00:18:38+00:00", "names": {}, "score": {"us": 0, "them": 0}, "winner": null, "won_by": null, "calls_judge": false, "shutout": false, "six_love": false, "questions": 0, "hand_count": 0}',3,0,'casual','next');
INSERT INTO "matches" VALUES('91289d60e719',4,'camera-first-710c14549a4bf842','parejas','{"set": 6, "sides": "pairs", "target": 200, "minutes": 0, "count": "opponents", "tranque": "pair", "tie": "nobody", "capicua": 25, "capicua_needs": "two-numbers", "opening_pass": 0, "opening_pass_after": "double", "opening_pass_needs_partner": false, "all_pass": 0, "pass_bonus_can_win": true, "chuchazo": 0, "premios": [], "first_opener": "double-six", "next_opener": "winner", "after_tie": "same", "direction": "right", "opening_pass_mixed": 0, "worth": "pips", "streak": false}','{}','2026-12-31T00:18:38+00:00','first',0.0,'{"id": "91289d60e719", "preset": "parejas", "started_at": "2026-12-31T00:18:38+00:00", "updated_at": "2026-12-31T00:18:38+00:00", "names": {}, "score": {"us": 0, "them": 0}, "winner": null, "won_by": null, "calls_judge": false, "shutout": false, "six_love": false, "questions": 0, "hand_count": 0}',4,0,'casual','first');
INSERT INTO "matches" VALUES('d299eb4fac3a',5,NULL,'sfda','{"set": 6, "sides": "pairs", "target": 100, "minutes": 25, "count": "opponents", "tranque": "pair", "tie": "nobody", "capicua": 0, "capicua_needs": "two-numbers", "opening_pass": 0, "opening_pass_after": "double", "opening_pass_needs_partner": false, "all_pass": 0, "pass_bonus_can_win": true, "chuchazo": 0, "premios": [], "first_opener": "double-six", "next_opener": "rotate", "after_tie": "next", "direction": "right", "opening_pass_mixed": 0, "worth": "pips", "streak": false}','{"us": "D", "them": "A"}','2026-12-31T00:18:38+00:00','first',0.0,'{"id": "d299eb4fac3a", "preset": "sfda", "started_at": "2026-12-31T00:18:38+00:00", "updated_at": "2026-12-31T00:18:38+00:00", "names": {"us": "D", "them": "A"}, "score": {"us": 0, "them": 0}, "winner": null, "won_by": null, "calls_judge": false, "shutout": false, "six_love": false, "questions": 0, "hand_count": 0}',1,0,'desk',NULL);
INSERT INTO "matches" VALUES('ebc286188549',6,NULL,'sfda','{"set": 6, "sides": "pairs", "target": 100, "minutes": 25, "count": "opponents", "tranque": "pair", "tie": "nobody", "capicua": 0, "capicua_needs": "two-numbers", "opening_pass": 0, "opening_pass_after": "double", "opening_pass_needs_partner": false, "all_pass": 0, "pass_bonus_can_win": true, "chuchazo": 0, "premios": [], "first_opener": "double-six", "next_opener": "rotate", "after_tie": "next", "direction": "right", "opening_pass_mixed": 0, "worth": "pips", "streak": false}','{"us": "B", "them": "C"}','2026-12-31T00:18:38+00:00','first',0.0,'{"id": "ebc286188549", "preset": "sfda", "started_at": "2026-12-31T00:18:38+00:00", "updated_at": "2026-12-31T00:18:38+00:00", "names": {"us": "B", "them": "C"}, "score": {"us": 20, "them": 0}, "winner": null, "won_by": null, "calls_judge": false, "shutout": false, "six_love": false, "questions": 0, "hand_count": 1}',2,0,'desk',NULL);
INSERT INTO "matches" VALUES('7322d5e0c3a7',8,NULL,'sfda','{"set": 6, "sides": "pairs", "target": 100, "minutes": 25, "count": "opponents", "tranque": "pair", "tie": "nobody", "capicua": 0, "capicua_needs": "two-numbers", "opening_pass": 0, "opening_pass_after": "double", "opening_pass_needs_partner": false, "all_pass": 0, "pass_bonus_can_win": true, "chuchazo": 0, "premios": [], "first_opener": "double-six", "next_opener": "rotate", "after_tie": "next", "direction": "right", "opening_pass_mixed": 0, "worth": "pips", "streak": false}','{"us": "B", "them": "C"}','2026-12-31T00:18:38+00:00','first',0.0,'{"id": "7322d5e0c3a7", "preset": "sfda", "started_at": "2026-12-31T00:18:38+00:00", "updated_at": "2026-12-31T00:18:38+00:00", "names": {"us": "B", "them": "C"}, "score": {"us": 20, "them": 7}, "winner": null, "won_by": null, "calls_judge": false, "shutout": false, "six_love": false, "questions": 0, "hand_count": 2}',1,0,'joined',NULL);
CREATE TABLE nights (
        revision INTEGER PRIMARY KEY AUTOINCREMENT,
        opened_at TEXT NOT NULL,
        night TEXT NOT NULL,
        step TEXT NOT NULL
    );
CREATE TABLE player_names (key TEXT PRIMARY KEY, player TEXT NOT NULL REFERENCES players);
INSERT INTO "player_names" VALUES('chucho "[1, 2]"','a4b8169fa3ec');
CREATE TABLE players (
        id TEXT PRIMARY KEY,
        name TEXT NOT NULL,
        merged_into TEXT,
        listed INTEGER NOT NULL -- on the roster even without a match
    );
INSERT INTO "players" VALUES('a4b8169fa3ec','Chucho "[1, 2]"',NULL,0);
CREATE TABLE requests (
        match TEXT NOT NULL REFERENCES matches,
        id TEXT NOT NULL, entry INTEGER, author TEXT NOT NULL DEFAULT '',
        PRIMARY KEY (match, id)
    ) WITHOUT ROWID;
CREATE TABLE room (number INTEGER PRIMARY KEY);
INSERT INTO "room" VALUES(3);
INSERT INTO "room" VALUES(4);
CREATE TABLE seasons (since TEXT PRIMARY KEY, name TEXT NOT NULL);
CREATE TABLE seatings (
        match TEXT PRIMARY KEY REFERENCES matches,
        names TEXT NOT NULL, -- that the players were found by
        south TEXT REFERENCES players,
        east TEXT REFERENCES players,
        north TEXT REFERENCES players,
        west TEXT REFERENCES players,
        feats TEXT -- each side's capicuas and tranques: a cache
    );
INSERT INTO "seatings" VALUES('85817308615b','{"west": "Chucho \"[1, 2]\""}',NULL,NULL,NULL,'a4b8169fa3ec','{"us": [0, 0], "them": [0, 0]}');
CREATE TABLE steps (
        tournament TEXT NOT NULL REFERENCES tournaments,
        number INTEGER NOT NULL,
        kind TEXT NOT NULL,
        body TEXT NOT NULL,
        written_at TEXT NOT NULL,
        PRIMARY KEY (tournament, number)
    );
INSERT INTO "steps" VALUES('6102e8a198b2',1,'entered','{"pairs":[{"name":"A","players":[],"active":true},{"name":"B","players":[],"active":true},{"name":"C","players":[],"active":true},{"name":"D","players":[],"active":true}]}','2026-12-31T00:18:38+00:00');
INSERT INTO "steps" VALUES('6102e8a198b2',2,'drawn','{"draw":{"tables":[[3,0],[1,2]],"bye":null,"partners":[],"more_byes":[]},"seed":3,"results":null,"final":null}','2026-12-31T00:18:38+00:00');
INSERT INTO "steps" VALUES('6102e8a198b2',3,'started','{"matches":["d299eb4fac3a","ebc286188549"]}','2026-12-31T00:18:38+00:00');
CREATE TABLE tournaments (
        id TEXT PRIMARY KEY,
        position INTEGER NOT NULL UNIQUE,
        name TEXT NOT NULL,
        preset TEXT NOT NULL,
        rules TEXT NOT NULL,
        secret TEXT NOT NULL,
        created_at TEXT NOT NULL
    );
INSERT INTO "tournaments" VALUES('6102e8a198b2',1,'Copa','sfda','{"set": 6, "sides": "pairs", "target": 100, "minutes": 25, "count": "opponents", "tranque": "pair", "tie": "nobody", "capicua": 0, "capicua_needs": "two-numbers", "opening_pass": 0, "opening_pass_after": "double", "opening_pass_needs_partner": false, "all_pass": 0, "pass_bonus_can_win": true, "chuchazo": 0, "premios": [], "first_opener": "double-six", "next_opener": "rotate", "after_tie": "next", "direction": "right", "opening_pass_mixed": 0, "worth": "pips", "streak": false}','9c08fe4b84f5f3da12e14a8289034845','2026-12-31T00:18:38+00:00');
CREATE TABLE twins (
        match TEXT NOT NULL REFERENCES matches,
        number INTEGER,
        remote_match TEXT NOT NULL,
        remote_number INTEGER NOT NULL,
        PRIMARY KEY (match, remote_match, remote_number)
    );
INSERT INTO "twins" VALUES('ebc286188549',1,'7322d5e0c3a7',1);
CREATE TABLE versions (
        kind TEXT NOT NULL,
        key TEXT NOT NULL,
        birth TEXT NOT NULL,
        writes INTEGER NOT NULL,
        PRIMARY KEY (kind, key)
    );
INSERT INTO "versions" VALUES('players','a4b8169fa3ec','',19);
INSERT INTO "versions" VALUES('player_names','chucho "[1, 2]"','',19);
INSERT INTO "versions" VALUES('room','3','',19);
INSERT INTO "versions" VALUES('room','4','',19);
INSERT INTO "versions" VALUES('position','326312861ed6','',19);
INSERT INTO "versions" VALUES('position','7322d5e0c3a7','',19);
INSERT INTO "versions" VALUES('position','85817308615b','',19);
INSERT INTO "versions" VALUES('position','91289d60e719','',19);
INSERT INTO "versions" VALUES('position','aa78515e6ca1','',19);
INSERT INTO "versions" VALUES('position','c986551c0a18','',19);
INSERT INTO "versions" VALUES('position','d299eb4fac3a','',19);
INSERT INTO "versions" VALUES('position','ebc286188549','',19);
INSERT INTO "versions" VALUES('withdrawn','326312861ed6','',19);
INSERT INTO "versions" VALUES('withdrawn','7322d5e0c3a7','',19);
INSERT INTO "versions" VALUES('withdrawn','85817308615b','',19);
INSERT INTO "versions" VALUES('withdrawn','91289d60e719','',19);
INSERT INTO "versions" VALUES('withdrawn','aa78515e6ca1','',19);
INSERT INTO "versions" VALUES('withdrawn','c986551c0a18','',19);
INSERT INTO "versions" VALUES('withdrawn','d299eb4fac3a','',19);
INSERT INTO "versions" VALUES('withdrawn','ebc286188549','',19);
CREATE TRIGGER events_are_not_changed BEFORE UPDATE ON events
        BEGIN SELECT RAISE(ABORT, 'the event log is append-only'); END;
CREATE TRIGGER events_are_not_deleted BEFORE DELETE ON events
        BEGIN SELECT RAISE(ABORT, 'the event log is append-only'); END;
CREATE TRIGGER steps_are_not_changed BEFORE UPDATE ON steps
        BEGIN SELECT RAISE(ABORT, 'the event log is append-only'); END;
CREATE TRIGGER steps_are_not_deleted BEFORE DELETE ON steps
        BEGIN SELECT RAISE(ABORT, 'the event log is append-only'); END;
CREATE INDEX fixtures_by_clock ON fixtures (clock);
CREATE INDEX matches_by_table ON matches (at_table, position);
CREATE INDEX matches_by_date ON matches (started_at);
CREATE TRIGGER players_insert AFTER INSERT ON players WHEN 1 BEGIN
            INSERT INTO versions SELECT 'players', NEW.id, hex(randomblob(8)), 0
                WHERE NOT EXISTS (SELECT 1 FROM versions WHERE kind = 'players' AND key = CAST(NEW.id AS TEXT));
            UPDATE versions SET writes = writes + 1 WHERE kind = 'players' AND key = CAST(NEW.id AS TEXT);
        END;
CREATE TRIGGER players_update AFTER UPDATE ON players WHEN 1 BEGIN
            INSERT INTO versions SELECT 'players', NEW.id, hex(randomblob(8)), 0
                WHERE NOT EXISTS (SELECT 1 FROM versions WHERE kind = 'players' AND key = CAST(NEW.id AS TEXT));
            UPDATE versions SET writes = writes + 1 WHERE kind = 'players' AND key = CAST(NEW.id AS TEXT);
        END;
CREATE TRIGGER players_delete AFTER DELETE ON players WHEN 1 BEGIN
            INSERT INTO versions SELECT 'players', OLD.id, hex(randomblob(8)), 0
                WHERE NOT EXISTS (SELECT 1 FROM versions WHERE kind = 'players' AND key = CAST(OLD.id AS TEXT));
            UPDATE versions SET writes = writes + 1 WHERE kind = 'players' AND key = CAST(OLD.id AS TEXT);
        END;
CREATE TRIGGER player_names_insert AFTER INSERT ON player_names WHEN 1 BEGIN
            INSERT INTO versions SELECT 'player_names', NEW.key, hex(randomblob(8)), 0
                WHERE NOT EXISTS (SELECT 1 FROM versions WHERE kind = 'player_names' AND key = CAST(NEW.key AS TEXT));
            UPDATE versions SET writes = writes + 1 WHERE kind = 'player_names' AND key = CAST(NEW.key AS TEXT);
        END;
CREATE TRIGGER player_names_update AFTER UPDATE ON player_names WHEN 1 BEGIN
            INSERT INTO versions SELECT 'player_names', NEW.key, hex(randomblob(8)), 0
                WHERE NOT EXISTS (SELECT 1 FROM versions WHERE kind = 'player_names' AND key = CAST(NEW.key AS TEXT));
            UPDATE versions SET writes = writes + 1 WHERE kind = 'player_names' AND key = CAST(NEW.key AS TEXT);
        END;
CREATE TRIGGER player_names_delete AFTER DELETE ON player_names WHEN 1 BEGIN
            INSERT INTO versions SELECT 'player_names', OLD.key, hex(randomblob(8)), 0
                WHERE NOT EXISTS (SELECT 1 FROM versions WHERE kind = 'player_names' AND key = CAST(OLD.key AS TEXT));
            UPDATE versions SET writes = writes + 1 WHERE kind = 'player_names' AND key = CAST(OLD.key AS TEXT);
        END;
CREATE TRIGGER house_rules_insert AFTER INSERT ON house_rules WHEN 1 BEGIN
            INSERT INTO versions SELECT 'house_rules', NEW.name, hex(randomblob(8)), 0
                WHERE NOT EXISTS (SELECT 1 FROM versions WHERE kind = 'house_rules' AND key = CAST(NEW.name AS TEXT));
            UPDATE versions SET writes = writes + 1 WHERE kind = 'house_rules' AND key = CAST(NEW.name AS TEXT);
        END;
CREATE TRIGGER house_rules_update AFTER UPDATE ON house_rules WHEN 1 BEGIN
            INSERT INTO versions SELECT 'house_rules', NEW.name, hex(randomblob(8)), 0
                WHERE NOT EXISTS (SELECT 1 FROM versions WHERE kind = 'house_rules' AND key = CAST(NEW.name AS TEXT));
            UPDATE versions SET writes = writes + 1 WHERE kind = 'house_rules' AND key = CAST(NEW.name AS TEXT);
        END;
CREATE TRIGGER house_rules_delete AFTER DELETE ON house_rules WHEN 1 BEGIN
            INSERT INTO versions SELECT 'house_rules', OLD.name, hex(randomblob(8)), 0
                WHERE NOT EXISTS (SELECT 1 FROM versions WHERE kind = 'house_rules' AND key = CAST(OLD.name AS TEXT));
            UPDATE versions SET writes = writes + 1 WHERE kind = 'house_rules' AND key = CAST(OLD.name AS TEXT);
        END;
CREATE TRIGGER seasons_insert AFTER INSERT ON seasons WHEN 1 BEGIN
            INSERT INTO versions SELECT 'seasons', NEW.since, hex(randomblob(8)), 0
                WHERE NOT EXISTS (SELECT 1 FROM versions WHERE kind = 'seasons' AND key = CAST(NEW.since AS TEXT));
            UPDATE versions SET writes = writes + 1 WHERE kind = 'seasons' AND key = CAST(NEW.since AS TEXT);
        END;
CREATE TRIGGER seasons_update AFTER UPDATE ON seasons WHEN 1 BEGIN
            INSERT INTO versions SELECT 'seasons', NEW.since, hex(randomblob(8)), 0
                WHERE NOT EXISTS (SELECT 1 FROM versions WHERE kind = 'seasons' AND key = CAST(NEW.since AS TEXT));
            UPDATE versions SET writes = writes + 1 WHERE kind = 'seasons' AND key = CAST(NEW.since AS TEXT);
        END;
CREATE TRIGGER seasons_delete AFTER DELETE ON seasons WHEN 1 BEGIN
            INSERT INTO versions SELECT 'seasons', OLD.since, hex(randomblob(8)), 0
                WHERE NOT EXISTS (SELECT 1 FROM versions WHERE kind = 'seasons' AND key = CAST(OLD.since AS TEXT));
            UPDATE versions SET writes = writes + 1 WHERE kind = 'seasons' AND key = CAST(OLD.since AS TEXT);
        END;
CREATE TRIGGER room_insert AFTER INSERT ON room WHEN 1 BEGIN
            INSERT INTO versions SELECT 'room', NEW.number, hex(randomblob(8)), 0
                WHERE NOT EXISTS (SELECT 1 FROM versions WHERE kind = 'room' AND key = CAST(NEW.number AS TEXT));
            UPDATE versions SET writes = writes + 1 WHERE kind = 'room' AND key = CAST(NEW.number AS TEXT);
        END;
CREATE TRIGGER room_update AFTER UPDATE ON room WHEN 1 BEGIN
            INSERT INTO versions SELECT 'room', NEW.number, hex(randomblob(8)), 0
                WHERE NOT EXISTS (SELECT 1 FROM versions WHERE kind = 'room' AND key = CAST(NEW.number AS TEXT));
            UPDATE versions SET writes = writes + 1 WHERE kind = 'room' AND key = CAST(NEW.number AS TEXT);
        END;
CREATE TRIGGER room_delete AFTER DELETE ON room WHEN 1 BEGIN
            INSERT INTO versions SELECT 'room', OLD.number, hex(randomblob(8)), 0
                WHERE NOT EXISTS (SELECT 1 FROM versions WHERE kind = 'room' AND key = CAST(OLD.number AS TEXT));
            UPDATE versions SET writes = writes + 1 WHERE kind = 'room' AND key = CAST(OLD.number AS TEXT);
        END;
CREATE TRIGGER night_insert AFTER INSERT ON nights WHEN 1 BEGIN
            INSERT INTO versions SELECT 'night', '', hex(randomblob(8)), 0
                WHERE NOT EXISTS (SELECT 1 FROM versions WHERE kind = 'night' AND key = CAST('' AS TEXT));
            UPDATE versions SET writes = writes + 1 WHERE kind = 'night' AND key = CAST('' AS TEXT);
        END;
CREATE TRIGGER night_delete AFTER DELETE ON nights WHEN 1 BEGIN
            INSERT INTO versions SELECT 'night', '', hex(randomblob(8)), 0
                WHERE NOT EXISTS (SELECT 1 FROM versions WHERE kind = 'night' AND key = CAST('' AS TEXT));
            UPDATE versions SET writes = writes + 1 WHERE kind = 'night' AND key = CAST('' AS TEXT);
        END;
CREATE TRIGGER position_update AFTER UPDATE OF position ON matches WHEN OLD.position != NEW.position BEGIN
            INSERT INTO versions SELECT 'position', NEW.id, hex(randomblob(8)), 0
                WHERE NOT EXISTS (SELECT 1 FROM versions WHERE kind = 'position' AND key = CAST(NEW.id AS TEXT));
            UPDATE versions SET writes = writes + 1 WHERE kind = 'position' AND key = CAST(NEW.id AS TEXT);
        END;
CREATE TRIGGER withdrawn_update AFTER UPDATE OF withdrawn ON matches WHEN OLD.withdrawn != NEW.withdrawn BEGIN
            INSERT INTO versions SELECT 'withdrawn', NEW.id, hex(randomblob(8)), 0
                WHERE NOT EXISTS (SELECT 1 FROM versions WHERE kind = 'withdrawn' AND key = CAST(NEW.id AS TEXT));
            UPDATE versions SET writes = writes + 1 WHERE kind = 'withdrawn' AND key = CAST(NEW.id AS TEXT);
        END;
DELETE FROM "sqlite_sequence";
COMMIT;
