PRAGMA application_id = 1414680145;
PRAGMA user_version = 7;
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
INSERT INTO "events" VALUES('29c2348c22cc',1,'adjustment','{"side":"east","points":10,"reason":"manual"}',0.0,'2026-12-31T05:14:59+00:00','first',0.0,'{"stored":0.0}');
INSERT INTO "events" VALUES('29c2348c22cc',2,'left','{"number":1,"side":"south","pips":0,"evidence":null}',0.0,'2026-12-31T05:14:59+00:00','first',0.0,'{"request":"left-2","stored":0.0}');
INSERT INTO "events" VALUES('29c2348c22cc',3,'left','{"number":1,"side":"east","pips":5,"evidence":null}',0.0,'2026-12-31T05:14:59+00:00','first',0.0,'{"request":"left-2","stored":0.0}');
INSERT INTO "events" VALUES('29c2348c22cc',4,'left','{"number":1,"side":"north","pips":30,"evidence":null}',0.0,'2026-12-31T05:14:59+00:00','first',0.0,'{"request":"left-2","stored":0.0}');
INSERT INTO "events" VALUES('29c2348c22cc',5,'left','{"number":1,"side":"west","pips":40,"evidence":null}',0.0,'2026-12-31T05:14:59+00:00','first',0.0,'{"request":"left-2","stored":0.0}');
INSERT INTO "events" VALUES('29c2348c22cc',6,'left','{"number":1,"side":"fifth","pips":50,"evidence":null}',0.0,'2026-12-31T05:14:59+00:00','first',0.0,'{"request":"left-2","stored":0.0}');
INSERT INTO "events" VALUES('29c2348c22cc',7,'left','{"number":1,"side":"sixth","pips":8,"evidence":null}',0.0,'2026-12-31T05:14:59+00:00','first',0.0,'{"request":"left-2","stored":0.0}');
INSERT INTO "events" VALUES('29c2348c22cc',8,'left','{"number":2,"side":"south","pips":8,"evidence":null}',0.0,'2026-12-31T05:14:59+00:00','first',0.0,'{"request":"left-8","stored":0.0}');
INSERT INTO "events" VALUES('29c2348c22cc',9,'left','{"number":2,"side":"east","pips":0,"evidence":null}',0.0,'2026-12-31T05:14:59+00:00','first',0.0,'{"request":"left-8","stored":0.0}');
INSERT INTO "events" VALUES('29c2348c22cc',10,'left','{"number":2,"side":"north","pips":30,"evidence":null}',0.0,'2026-12-31T05:14:59+00:00','first',0.0,'{"request":"left-8","stored":0.0}');
INSERT INTO "events" VALUES('29c2348c22cc',11,'left','{"number":2,"side":"west","pips":40,"evidence":null}',0.0,'2026-12-31T05:14:59+00:00','first',0.0,'{"request":"left-8","stored":0.0}');
INSERT INTO "events" VALUES('29c2348c22cc',12,'left','{"number":2,"side":"fifth","pips":50,"evidence":null}',0.0,'2026-12-31T05:14:59+00:00','first',0.0,'{"request":"left-8","stored":0.0}');
INSERT INTO "events" VALUES('29c2348c22cc',13,'left','{"number":2,"side":"sixth","pips":0,"evidence":null}',0.0,'2026-12-31T05:14:59+00:00','first',0.0,'{"request":"left-8","stored":0.0}');
INSERT INTO "events" VALUES('29c2348c22cc',14,'left','{"number":1,"side":"north","pips":31,"evidence":null}',0.0,'2026-12-31T05:14:59+00:00','first',0.0,'{"request":"left-14","stored":0.0}');
INSERT INTO "events" VALUES('edd39f8d7c39',1,'ends','{"side":"south","points":15}',0.0,'2026-12-31T05:15:00+00:00','first',0.0,'{"stored":0.0}');
INSERT INTO "events" VALUES('edd39f8d7c39',2,'hand','{"hand":{"winner":"north","pips":13,"ending":"domino","capicua":false,"chuchazo":false,"touched":false,"leader":"north","compared":null},"evidence":null}',0.0,'2026-12-31T05:15:00+00:00','first',0.0,'{"stored":0.0}');
INSERT INTO "events" VALUES('8573a33f6a4e',1,'left','{"number":1,"side":"east","pips":34,"evidence":null}',0.0,'2026-12-31T05:15:00+00:00','first',0.0,'{"author":"luis","request":"left-1","stored":0.0}');
INSERT INTO "events" VALUES('8573a33f6a4e',2,'left','{"number":1,"side":"east","pips":43,"evidence":null}',0.0,'2026-12-31T05:15:00+00:00','first',0.0,'{"author":"ana","request":"left-2","stored":0.0}');
INSERT INTO "events" VALUES('8573a33f6a4e',3,'question','{"target":2,"cause":"two_versions","rival":1}',0.0,'2026-12-31T05:15:00+00:00','first',0.0,'{"stored":0.0}');
CREATE TABLE fixtures (
        match TEXT PRIMARY KEY REFERENCES matches,
        round INTEGER NOT NULL,
        table_number INTEGER NOT NULL,
        clock TEXT NOT NULL,
        desk_match TEXT,
        counted INTEGER NOT NULL -- of this log's entries, by the desk
    , settled INTEGER NOT NULL DEFAULT 0, verdict TEXT);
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
    , at_table INTEGER NOT NULL DEFAULT 1, withdrawn INTEGER NOT NULL DEFAULT 0, origin TEXT NOT NULL DEFAULT 'casual', by_camera TEXT, began INTEGER NOT NULL DEFAULT 0, past_sheet TEXT);
INSERT INTO "matches" VALUES('29c2348c22cc',1,NULL,'mexican-train','{"set": 12, "sides": "individual", "target": 0, "minutes": 0, "count": "opponents", "tranque": "pair", "tie": "nobody", "capicua": 0, "capicua_needs": "two-numbers", "opening_pass": 0, "opening_pass_after": "double", "opening_pass_needs_partner": false, "all_pass": 0, "pass_bonus_can_win": true, "chuchazo": 0, "premios": [], "first_opener": "highest-double", "next_opener": "winner", "after_tie": "same", "direction": "right", "opening_pass_mixed": 0, "worth": "pips", "streak": false, "players": 6, "draw": true, "score_ends": false, "lowest_wins": true, "hands": 2, "double_blank": 0}','{"south": "Ana", "east": "Luis", "north": "Eva", "west": "Rey", "fifth": "Mar", "sixth": "Gil"}','2026-12-31T05:14:59+00:00','first',0.0,'{"id":"29c2348c22cc","preset":"mexican-train","started_at":"2026-12-31T05:14:59+00:00","names":{"south":"Ana","east":"Luis","north":"Eva","west":"Rey","fifth":"Mar","sixth":"Gil"},"score":{"south":8,"east":15,"north":61,"west":80,"fifth":100,"sixth":8},"winner":"south","winners":["south","sixth"],"lowest_wins":true,"won_by":"hands","shutout":false,"six_love":false,"calls_judge":false,"updated_at":"2026-12-31T05:14:59+00:00","hand_count":2,"table":1,"questions":0}',1,0,'casual',NULL,1,NULL);
INSERT INTO "matches" VALUES('edd39f8d7c39',2,NULL,'all-fives','{"set": 6, "sides": "individual", "target": 150, "minutes": 0, "count": "opponents", "tranque": "player", "tie": "nobody", "capicua": 0, "capicua_needs": "two-numbers", "opening_pass": 0, "opening_pass_after": "double", "opening_pass_needs_partner": false, "all_pass": 0, "pass_bonus_can_win": true, "chuchazo": 0, "premios": [], "first_opener": "highest-double-or-tile", "next_opener": "winner", "after_tie": "next", "direction": "right", "opening_pass_mixed": 0, "worth": "fives", "streak": false, "players": 3, "draw": true, "score_ends": true, "lowest_wins": false, "hands": 0, "double_blank": 0}','{}','2026-12-31T05:15:00+00:00','first',0.0,'{"id":"edd39f8d7c39","preset":"all-fives","started_at":"2026-12-31T05:15:00+00:00","names":{},"score":{"south":15,"east":0,"north":15},"winner":null,"winners":[],"lowest_wins":false,"won_by":null,"shutout":false,"six_love":false,"calls_judge":false,"updated_at":"2026-12-31T05:15:00+00:00","hand_count":1,"table":1,"questions":0}',1,0,'casual',NULL,2,NULL);
INSERT INTO "matches" VALUES('8573a33f6a4e',3,NULL,'mexican-train','{"set": 12, "sides": "individual", "target": 0, "minutes": 0, "count": "opponents", "tranque": "pair", "tie": "nobody", "capicua": 0, "capicua_needs": "two-numbers", "opening_pass": 0, "opening_pass_after": "double", "opening_pass_needs_partner": false, "all_pass": 0, "pass_bonus_can_win": true, "chuchazo": 0, "premios": [], "first_opener": "highest-double", "next_opener": "winner", "after_tie": "same", "direction": "right", "opening_pass_mixed": 0, "worth": "pips", "streak": false, "players": 3, "draw": true, "score_ends": false, "lowest_wins": true, "hands": 0, "double_blank": 0}','{"south": "Ana", "east": "Luis", "north": "Eva"}','2026-12-31T05:15:00+00:00','first',0.0,'{"id":"8573a33f6a4e","preset":"mexican-train","started_at":"2026-12-31T05:15:00+00:00","names":{"south":"Ana","east":"Luis","north":"Eva"},"score":{"south":0,"east":0,"north":0},"winner":null,"winners":[],"lowest_wins":true,"won_by":null,"shutout":false,"six_love":false,"calls_judge":false,"updated_at":"2026-12-31T05:15:00+00:00","hand_count":0,"table":1,"questions":1}',1,0,'casual',NULL,3,NULL);
CREATE TABLE nights (
        revision INTEGER PRIMARY KEY AUTOINCREMENT,
        opened_at TEXT NOT NULL,
        night TEXT NOT NULL,
        step TEXT NOT NULL
    );
CREATE TABLE past_sheets (id TEXT PRIMARY KEY, name TEXT NOT NULL, imported_at TEXT NOT NULL);
CREATE TABLE player_names (key TEXT PRIMARY KEY, player TEXT NOT NULL REFERENCES players);
INSERT INTO "player_names" VALUES('ana','77e8b1113bc3');
INSERT INTO "player_names" VALUES('luis','c49af44f9fdc');
INSERT INTO "player_names" VALUES('eva','6dd287da3b4a');
INSERT INTO "player_names" VALUES('rey','9ff3f8ee3c1a');
INSERT INTO "player_names" VALUES('mar','11c3cff06f63');
INSERT INTO "player_names" VALUES('gil','dc73e2ecc2fb');
CREATE TABLE players (
        id TEXT PRIMARY KEY,
        name TEXT NOT NULL,
        merged_into TEXT,
        listed INTEGER NOT NULL -- on the roster even without a match
    );
INSERT INTO "players" VALUES('77e8b1113bc3','Ana',NULL,0);
INSERT INTO "players" VALUES('c49af44f9fdc','Luis',NULL,0);
INSERT INTO "players" VALUES('6dd287da3b4a','Eva',NULL,0);
INSERT INTO "players" VALUES('9ff3f8ee3c1a','Rey',NULL,0);
INSERT INTO "players" VALUES('11c3cff06f63','Mar',NULL,0);
INSERT INTO "players" VALUES('dc73e2ecc2fb','Gil',NULL,0);
CREATE TABLE requests (
        match TEXT NOT NULL REFERENCES matches,
        id TEXT NOT NULL, entry INTEGER, author TEXT NOT NULL DEFAULT '',
        PRIMARY KEY (match, id)
    ) WITHOUT ROWID;
CREATE TABLE room (number INTEGER PRIMARY KEY);
CREATE TABLE seasons (since TEXT PRIMARY KEY, name TEXT NOT NULL);
CREATE TABLE seatings (
        match TEXT PRIMARY KEY REFERENCES matches,
        names TEXT NOT NULL, -- that the players were found by
        south TEXT REFERENCES players,
        east TEXT REFERENCES players,
        north TEXT REFERENCES players,
        west TEXT REFERENCES players,
        feats TEXT -- each side's capicuas and tranques: a cache
    , fifth TEXT REFERENCES players, sixth TEXT REFERENCES players, seventh TEXT REFERENCES players, eighth TEXT REFERENCES players);
INSERT INTO "seatings" VALUES('29c2348c22cc','{"south": "Ana", "east": "Luis", "north": "Eva", "west": "Rey", "fifth": "Mar", "sixth": "Gil"}','77e8b1113bc3','c49af44f9fdc','6dd287da3b4a','9ff3f8ee3c1a','{"south": [0, 0], "east": [0, 0], "north": [0, 0], "west": [0, 0], "fifth": [0, 0], "sixth": [0, 0]}','11c3cff06f63','dc73e2ecc2fb',NULL,NULL);
INSERT INTO "seatings" VALUES('8573a33f6a4e','{"south": "Ana", "east": "Luis", "north": "Eva"}','77e8b1113bc3','c49af44f9fdc','6dd287da3b4a',NULL,'{"south": [0, 0], "east": [0, 0], "north": [0, 0]}',NULL,NULL,NULL,NULL);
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
CREATE TABLE versions (
        kind TEXT NOT NULL,
        key TEXT NOT NULL,
        birth TEXT NOT NULL,
        writes INTEGER NOT NULL,
        PRIMARY KEY (kind, key)
    );
INSERT INTO "versions" VALUES('players','77e8b1113bc3','6EFDBBA1690A50C3',2);
INSERT INTO "versions" VALUES('player_names','ana','1586803E0180F1CF',1);
INSERT INTO "versions" VALUES('players','c49af44f9fdc','DD778798932F7808',2);
INSERT INTO "versions" VALUES('player_names','luis','A586CCEDAF023A72',1);
INSERT INTO "versions" VALUES('players','6dd287da3b4a','485DAB1FBA6A93F4',2);
INSERT INTO "versions" VALUES('player_names','eva','043302E9D6CB8206',1);
INSERT INTO "versions" VALUES('players','9ff3f8ee3c1a','D94740D685D5E676',2);
INSERT INTO "versions" VALUES('player_names','rey','0A3598C76AA8F950',1);
INSERT INTO "versions" VALUES('players','11c3cff06f63','05F17E72E8D02C62',2);
INSERT INTO "versions" VALUES('player_names','mar','3B8B540271692120',1);
INSERT INTO "versions" VALUES('players','dc73e2ecc2fb','7DA79D599576FBC1',2);
INSERT INTO "versions" VALUES('player_names','gil','3DBC0BE35B5C523B',1);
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
CREATE INDEX matches_by_start ON matches (began);
DELETE FROM "sqlite_sequence";
COMMIT;
