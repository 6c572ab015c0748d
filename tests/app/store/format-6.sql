PRAGMA application_id = 1414680145;
PRAGMA user_version = 6;
BEGIN TRANSACTION;
CREATE TABLE clocks (
        id TEXT PRIMARY KEY,
        elapsed REAL NOT NULL,
        running INTEGER NOT NULL,
        boot TEXT NOT NULL,
        uptime REAL NOT NULL
    );
INSERT INTO "clocks" VALUES('46deed7cd9ea/1',0.0,0,'first',0.0);
INSERT INTO "clocks" VALUES('46deed7cd9ea/2',0.0,1,'first',0.0);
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
INSERT INTO "events" VALUES('0d0a506fc150',1,'adjustment','{"side":"them","points":192,"reason":"total"}',0.0,'2025-05-02T17:37:00+00:00','first',0.0,'{}');
INSERT INTO "events" VALUES('0d0a506fc150',2,'adjustment','{"side":"us","points":202,"reason":"total"}',0.0,'2025-05-02T17:37:00+00:00','first',0.0,'{}');
INSERT INTO "events" VALUES('cc10d62143ac',1,'adjustment','{"side":"us","points":0,"reason":"total"}',0.0,'2025-05-16T18:00:00+00:00','first',0.0,'{}');
INSERT INTO "events" VALUES('cc10d62143ac',2,'adjustment','{"side":"them","points":200,"reason":"total"}',0.0,'2025-05-16T18:00:00+00:00','first',0.0,'{}');
INSERT INTO "events" VALUES('cb45eb285fb5',1,'adjustment','{"side":"them","points":40,"reason":"total"}',0.0,'2025-06-01T20:00:00+00:00','first',0.0,'{}');
INSERT INTO "events" VALUES('cb45eb285fb5',2,'adjustment','{"side":"us","points":105,"reason":"total"}',0.0,'2025-06-01T20:00:00+00:00','first',0.0,'{}');
CREATE TABLE fixtures (
        match TEXT PRIMARY KEY REFERENCES matches,
        round INTEGER NOT NULL,
        table_number INTEGER NOT NULL,
        clock TEXT NOT NULL,
        desk_match TEXT,
        counted INTEGER NOT NULL -- of this log's entries, by the desk
    , settled INTEGER NOT NULL DEFAULT 0, verdict TEXT);
INSERT INTO "fixtures" VALUES('847372f4f416',1,1,'46deed7cd9ea/1',NULL,0,0,NULL);
INSERT INTO "fixtures" VALUES('49296354f51b',1,2,'46deed7cd9ea/1',NULL,0,0,NULL);
INSERT INTO "fixtures" VALUES('f83e9f36f8f0',1,1,'46deed7cd9ea/1',NULL,0,0,NULL);
INSERT INTO "fixtures" VALUES('2131ab9a4e06',1,2,'46deed7cd9ea/1',NULL,0,0,NULL);
INSERT INTO "fixtures" VALUES('500e98c07fa6',2,7,'46deed7cd9ea/2',NULL,0,0,NULL);
INSERT INTO "fixtures" VALUES('a06885a9dccd',2,2,'46deed7cd9ea/2',NULL,0,0,NULL);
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
INSERT INTO "matches" VALUES('0d0a506fc150',0,'import-81305b87baf763b5a2c2df31ceaa488e-1','parejas','{"set": 6, "sides": "pairs", "target": 200, "minutes": 0, "count": "opponents", "tranque": "pair", "tie": "nobody", "capicua": 25, "capicua_needs": "two-numbers", "opening_pass": 0, "opening_pass_after": "double", "opening_pass_needs_partner": false, "all_pass": 0, "pass_bonus_can_win": true, "chuchazo": 0, "premios": [], "first_opener": "double-six", "next_opener": "winner", "after_tie": "same", "direction": "right", "opening_pass_mixed": 0, "worth": "pips", "streak": false}','{"south": "Ana", "north": "Luis", "east": "Eva", "west": "Pe\u00f1a"}','2025-05-02T17:37:00+00:00','first',0.0,'{"id":"0d0a506fc150","preset":"parejas","started_at":"2025-05-02T17:37:00+00:00","names":{"south":"Ana","north":"Luis","east":"Eva","west":"Peña"},"score":{"us":202,"them":192},"winner":"us","won_by":"target","shutout":false,"six_love":false,"calls_judge":false,"updated_at":"2025-05-02T17:37:00+00:00","hand_count":0,"table":1,"questions":0}',1,0,'import',NULL,1,'fcb01260');
INSERT INTO "matches" VALUES('cc10d62143ac',-1,'import-90a3cc9661c2de4faa46956eea23a724-1','parejas','{"set": 6, "sides": "pairs", "target": 200, "minutes": 0, "count": "opponents", "tranque": "pair", "tie": "nobody", "capicua": 25, "capicua_needs": "two-numbers", "opening_pass": 0, "opening_pass_after": "double", "opening_pass_needs_partner": false, "all_pass": 0, "pass_bonus_can_win": true, "chuchazo": 0, "premios": [], "first_opener": "double-six", "next_opener": "winner", "after_tie": "same", "direction": "right", "opening_pass_mixed": 0, "worth": "pips", "streak": false}','{"south": "Eva", "north": "Ana", "east": "Luis", "west": "Tito"}','2025-05-16T18:00:00+00:00','first',0.0,'{"id":"cc10d62143ac","preset":"parejas","started_at":"2025-05-16T18:00:00+00:00","names":{"south":"Eva","north":"Ana","east":"Luis","west":"Tito"},"score":{"us":0,"them":200},"winner":"them","won_by":"target","shutout":true,"six_love":false,"calls_judge":false,"updated_at":"2025-05-16T18:00:00+00:00","hand_count":0,"table":1,"questions":0}',1,0,'import',NULL,2,'fcb01260');
INSERT INTO "matches" VALUES('cb45eb285fb5',-2,'import-7ba6086ae729cedeeccbd7ed2dd77add-1','parejas','{"set": 6, "sides": "pairs", "target": 100, "minutes": 0, "count": "opponents", "tranque": "pair", "tie": "nobody", "capicua": 25, "capicua_needs": "two-numbers", "opening_pass": 0, "opening_pass_after": "double", "opening_pass_needs_partner": false, "all_pass": 0, "pass_bonus_can_win": true, "chuchazo": 0, "premios": [], "first_opener": "double-six", "next_opener": "winner", "after_tie": "same", "direction": "right", "opening_pass_mixed": 0, "worth": "pips", "streak": false}','{"south": "Ana", "north": "Tito", "east": "Eva", "west": "Luis"}','2025-06-01T20:00:00+00:00','first',0.0,'{"id":"cb45eb285fb5","preset":"parejas","started_at":"2025-06-01T20:00:00+00:00","names":{"south":"Ana","north":"Tito","east":"Eva","west":"Luis"},"score":{"us":105,"them":40},"winner":"us","won_by":"target","shutout":false,"six_love":false,"calls_judge":false,"updated_at":"2025-06-01T20:00:00+00:00","hand_count":0,"table":1,"questions":0}',1,1,'import',NULL,3,'9219c581');
INSERT INTO "matches" VALUES('847372f4f416',1,NULL,'sfda','{"set": 6, "sides": "pairs", "target": 100, "minutes": 25, "count": "opponents", "tranque": "pair", "tie": "nobody", "capicua": 0, "capicua_needs": "two-numbers", "opening_pass": 0, "opening_pass_after": "double", "opening_pass_needs_partner": false, "all_pass": 0, "pass_bonus_can_win": true, "chuchazo": 0, "premios": [], "first_opener": "double-six", "next_opener": "rotate", "after_tie": "next", "direction": "right", "opening_pass_mixed": 0, "worth": "pips", "streak": false}','{"us": "\u00d13", "them": "\u00d10"}','2026-12-31T03:29:36+00:00','first',0.0,'{"id":"847372f4f416","preset":"sfda","started_at":"2026-12-31T03:29:36+00:00","names":{"us":"Ñ3","them":"Ñ0"},"score":{"us":0,"them":0},"winner":null,"won_by":null,"shutout":false,"six_love":false,"calls_judge":false,"updated_at":"2026-12-31T03:29:36+00:00","hand_count":0,"table":1,"questions":0}',1,0,'desk',NULL,4,NULL);
INSERT INTO "matches" VALUES('49296354f51b',2,NULL,'sfda','{"set": 6, "sides": "pairs", "target": 100, "minutes": 25, "count": "opponents", "tranque": "pair", "tie": "nobody", "capicua": 0, "capicua_needs": "two-numbers", "opening_pass": 0, "opening_pass_after": "double", "opening_pass_needs_partner": false, "all_pass": 0, "pass_bonus_can_win": true, "chuchazo": 0, "premios": [], "first_opener": "double-six", "next_opener": "rotate", "after_tie": "next", "direction": "right", "opening_pass_mixed": 0, "worth": "pips", "streak": false}','{"us": "\u00d11", "them": "\u00d12"}','2026-12-31T03:29:36+00:00','first',0.0,'{"id":"49296354f51b","preset":"sfda","started_at":"2026-12-31T03:29:36+00:00","names":{"us":"Ñ1","them":"Ñ2"},"score":{"us":0,"them":0},"winner":null,"won_by":null,"shutout":false,"six_love":false,"calls_judge":false,"updated_at":"2026-12-31T03:29:36+00:00","hand_count":0,"table":2,"questions":0}',2,0,'desk',NULL,5,NULL);
INSERT INTO "matches" VALUES('f83e9f36f8f0',3,NULL,'sfda','{"set": 6, "sides": "pairs", "target": 100, "minutes": 25, "count": "opponents", "tranque": "pair", "tie": "nobody", "capicua": 0, "capicua_needs": "two-numbers", "opening_pass": 0, "opening_pass_after": "double", "opening_pass_needs_partner": false, "all_pass": 0, "pass_bonus_can_win": true, "chuchazo": 0, "premios": [], "first_opener": "double-six", "next_opener": "rotate", "after_tie": "next", "direction": "right", "opening_pass_mixed": 0, "worth": "pips", "streak": false}','{"us": "\u00d13", "them": "\u00d10"}','2026-12-31T03:29:36+00:00','first',0.0,'{"id":"f83e9f36f8f0","preset":"sfda","started_at":"2026-12-31T03:29:36+00:00","names":{"us":"Ñ3","them":"Ñ0"},"score":{"us":0,"them":0},"winner":null,"won_by":null,"shutout":false,"six_love":false,"calls_judge":false,"updated_at":"2026-12-31T03:29:36+00:00","hand_count":0,"table":1,"questions":0}',1,0,'desk',NULL,6,NULL);
INSERT INTO "matches" VALUES('2131ab9a4e06',4,NULL,'sfda','{"set": 6, "sides": "pairs", "target": 100, "minutes": 25, "count": "opponents", "tranque": "pair", "tie": "nobody", "capicua": 0, "capicua_needs": "two-numbers", "opening_pass": 0, "opening_pass_after": "double", "opening_pass_needs_partner": false, "all_pass": 0, "pass_bonus_can_win": true, "chuchazo": 0, "premios": [], "first_opener": "double-six", "next_opener": "rotate", "after_tie": "next", "direction": "right", "opening_pass_mixed": 0, "worth": "pips", "streak": false}','{"us": "\u00d11", "them": "\u00d12"}','2026-12-31T03:29:36+00:00','first',0.0,'{"id":"2131ab9a4e06","preset":"sfda","started_at":"2026-12-31T03:29:36+00:00","names":{"us":"Ñ1","them":"Ñ2"},"score":{"us":0,"them":0},"winner":null,"won_by":null,"shutout":false,"six_love":false,"calls_judge":false,"updated_at":"2026-12-31T03:29:36+00:00","hand_count":0,"table":2,"questions":0}',2,0,'desk',NULL,7,NULL);
INSERT INTO "matches" VALUES('500e98c07fa6',5,NULL,'sfda','{"set": 6, "sides": "pairs", "target": 100, "minutes": 25, "count": "opponents", "tranque": "pair", "tie": "nobody", "capicua": 0, "capicua_needs": "two-numbers", "opening_pass": 0, "opening_pass_after": "double", "opening_pass_needs_partner": false, "all_pass": 0, "pass_bonus_can_win": true, "chuchazo": 0, "premios": [], "first_opener": "double-six", "next_opener": "rotate", "after_tie": "next", "direction": "right", "opening_pass_mixed": 0, "worth": "pips", "streak": false}','{"us": "\u00d13", "them": "\u00d11"}','2026-12-31T03:29:37+00:00','first',0.0,'{"id":"500e98c07fa6","preset":"sfda","started_at":"2026-12-31T03:29:37+00:00","names":{"us":"Ñ3","them":"Ñ1"},"score":{"us":0,"them":0},"winner":null,"won_by":null,"shutout":false,"six_love":false,"calls_judge":false,"updated_at":"2026-12-31T03:29:37+00:00","hand_count":0,"table":7,"questions":0}',7,0,'desk',NULL,8,NULL);
INSERT INTO "matches" VALUES('a06885a9dccd',6,NULL,'sfda','{"set": 6, "sides": "pairs", "target": 100, "minutes": 25, "count": "opponents", "tranque": "pair", "tie": "nobody", "capicua": 0, "capicua_needs": "two-numbers", "opening_pass": 0, "opening_pass_after": "double", "opening_pass_needs_partner": false, "all_pass": 0, "pass_bonus_can_win": true, "chuchazo": 0, "premios": [], "first_opener": "double-six", "next_opener": "rotate", "after_tie": "next", "direction": "right", "opening_pass_mixed": 0, "worth": "pips", "streak": false}','{"us": "\u00d10", "them": "\u00d12"}','2026-12-31T03:29:37+00:00','first',0.0,'{"id":"a06885a9dccd","preset":"sfda","started_at":"2026-12-31T03:29:37+00:00","names":{"us":"Ñ0","them":"Ñ2"},"score":{"us":0,"them":0},"winner":null,"won_by":null,"shutout":false,"six_love":false,"calls_judge":false,"updated_at":"2026-12-31T03:29:37+00:00","hand_count":0,"table":2,"questions":0}',2,0,'desk',NULL,9,NULL);
CREATE TABLE nights (
        revision INTEGER PRIMARY KEY AUTOINCREMENT,
        opened_at TEXT NOT NULL,
        night TEXT NOT NULL,
        step TEXT NOT NULL
    );
CREATE TABLE past_sheets (id TEXT PRIMARY KEY, name TEXT NOT NULL, imported_at TEXT NOT NULL);
INSERT INTO "past_sheets" VALUES('fcb01260','club.csv','2026-12-31T03:29:35+00:00');
INSERT INTO "past_sheets" VALUES('9219c581','club.csv','2026-12-31T03:29:35+00:00');
CREATE TABLE player_names (key TEXT PRIMARY KEY, player TEXT NOT NULL REFERENCES players);
INSERT INTO "player_names" VALUES('ana','77e8b1113bc3');
INSERT INTO "player_names" VALUES('eva','6dd287da3b4a');
INSERT INTO "player_names" VALUES('luis','c49af44f9fdc');
INSERT INTO "player_names" VALUES('peña','1744a2b52c24');
INSERT INTO "player_names" VALUES('tito','d937c44c4406');
CREATE TABLE players (
        id TEXT PRIMARY KEY,
        name TEXT NOT NULL,
        merged_into TEXT,
        listed INTEGER NOT NULL -- on the roster even without a match
    );
INSERT INTO "players" VALUES('77e8b1113bc3','Ana',NULL,0);
INSERT INTO "players" VALUES('6dd287da3b4a','Eva',NULL,0);
INSERT INTO "players" VALUES('c49af44f9fdc','Luis',NULL,0);
INSERT INTO "players" VALUES('1744a2b52c24','Peña',NULL,0);
INSERT INTO "players" VALUES('d937c44c4406','Tito',NULL,0);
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
    );
INSERT INTO "seatings" VALUES('0d0a506fc150','{"south": "Ana", "east": "Eva", "north": "Luis", "west": "Pe\u00f1a"}','77e8b1113bc3','6dd287da3b4a','c49af44f9fdc','1744a2b52c24','{"us": [0, 0], "them": [0, 0]}');
INSERT INTO "seatings" VALUES('cc10d62143ac','{"south": "Eva", "east": "Luis", "north": "Ana", "west": "Tito"}','6dd287da3b4a','c49af44f9fdc','77e8b1113bc3','d937c44c4406','{"us": [0, 0], "them": [0, 0]}');
INSERT INTO "seatings" VALUES('cb45eb285fb5','{"south": "Ana", "east": "Eva", "north": "Tito", "west": "Luis"}','77e8b1113bc3','6dd287da3b4a','d937c44c4406','c49af44f9fdc','{"us": [0, 0], "them": [0, 0]}');
CREATE TABLE steps (
        tournament TEXT NOT NULL REFERENCES tournaments,
        number INTEGER NOT NULL,
        kind TEXT NOT NULL,
        body TEXT NOT NULL,
        written_at TEXT NOT NULL,
        PRIMARY KEY (tournament, number)
    );
INSERT INTO "steps" VALUES('46deed7cd9ea',1,'plan','{"plan":{"format":"knockout","tables":null,"tie_breaks":["wins","efectividad","points"],"third_place":true}}','2026-12-31T03:29:35+00:00');
INSERT INTO "steps" VALUES('46deed7cd9ea',2,'entered','{"pairs":[{"name":"Ñ0","players":[],"active":true,"table":null},{"name":"Ñ1","players":[],"active":true,"table":null},{"name":"Ñ2","players":[],"active":true,"table":null},{"name":"Ñ3","players":[],"active":true,"table":null}]}','2026-12-31T03:29:35+00:00');
INSERT INTO "steps" VALUES('46deed7cd9ea',3,'drawn','{"draw":{"tables":[[3,0],[1,2]],"bye":null,"partners":[],"more_byes":[],"for_third":false},"seed":3,"results":null,"final":null}','2026-12-31T03:29:36+00:00');
INSERT INTO "steps" VALUES('46deed7cd9ea',4,'started','{"matches":["847372f4f416","49296354f51b"],"places":[[1,1],[2,2]]}','2026-12-31T03:29:36+00:00');
INSERT INTO "steps" VALUES('46deed7cd9ea',5,'unstarted','{}','2026-12-31T03:29:36+00:00');
INSERT INTO "steps" VALUES('46deed7cd9ea',6,'started','{"matches":["f83e9f36f8f0","2131ab9a4e06"],"places":[[1,1],[2,2]]}','2026-12-31T03:29:36+00:00');
INSERT INTO "steps" VALUES('46deed7cd9ea',7,'pair','{"pair":3,"now":{"name":"Ñ3","players":[],"active":true,"table":7}}','2026-12-31T03:29:36+00:00');
INSERT INTO "steps" VALUES('46deed7cd9ea',8,'result','{"round":1,"table":1,"outcome":{"points":[100,10],"winner":0,"status":"played"},"reported":null,"reason":"","match":null}','2026-12-31T03:29:36+00:00');
INSERT INTO "steps" VALUES('46deed7cd9ea',9,'result','{"round":1,"table":2,"outcome":{"points":[100,19],"winner":0,"status":"played"},"reported":null,"reason":"","match":null}','2026-12-31T03:29:36+00:00');
INSERT INTO "steps" VALUES('46deed7cd9ea',10,'drawn','{"draw":{"tables":[[3,1],[0,2]],"bye":null,"partners":[],"more_byes":[],"for_third":true},"seed":null,"results":"368ccefebb6e0a33","final":null}','2026-12-31T03:29:37+00:00');
INSERT INTO "steps" VALUES('46deed7cd9ea',11,'started','{"matches":["500e98c07fa6","a06885a9dccd"],"places":[[1,7],[2,2]]}','2026-12-31T03:29:37+00:00');
CREATE TABLE tournaments (
        id TEXT PRIMARY KEY,
        position INTEGER NOT NULL UNIQUE,
        name TEXT NOT NULL,
        preset TEXT NOT NULL,
        rules TEXT NOT NULL,
        secret TEXT NOT NULL,
        created_at TEXT NOT NULL
    );
INSERT INTO "tournaments" VALUES('46deed7cd9ea',1,'Copa','sfda','{"set": 6, "sides": "pairs", "target": 100, "minutes": 25, "count": "opponents", "tranque": "pair", "tie": "nobody", "capicua": 0, "capicua_needs": "two-numbers", "opening_pass": 0, "opening_pass_after": "double", "opening_pass_needs_partner": false, "all_pass": 0, "pass_bonus_can_win": true, "chuchazo": 0, "premios": [], "first_opener": "double-six", "next_opener": "rotate", "after_tie": "next", "direction": "right", "opening_pass_mixed": 0, "worth": "pips", "streak": false}','0496a56424d2500156faa4aeb96d206e','2026-12-31T03:29:35+00:00');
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
INSERT INTO "versions" VALUES('players','77e8b1113bc3','D15F4245338B1A6B',2);
INSERT INTO "versions" VALUES('player_names','ana','3FADBAAD37E0C8B0',1);
INSERT INTO "versions" VALUES('players','6dd287da3b4a','56EB2A24F645F1D1',2);
INSERT INTO "versions" VALUES('player_names','eva','ED1E4AEC44228E48',1);
INSERT INTO "versions" VALUES('players','c49af44f9fdc','E3834067B92C0408',2);
INSERT INTO "versions" VALUES('player_names','luis','C0D79A3F368ABF8C',1);
INSERT INTO "versions" VALUES('players','1744a2b52c24','CAF7155C8741AB3A',2);
INSERT INTO "versions" VALUES('player_names','peña','052C6C6E9068D0CA',1);
INSERT INTO "versions" VALUES('players','d937c44c4406','96E148F000B2A92A',2);
INSERT INTO "versions" VALUES('player_names','tito','CD2F6EA5FCACF4D9',1);
INSERT INTO "versions" VALUES('withdrawn','cb45eb285fb5','0F5BAB7160DE7C08',1);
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
