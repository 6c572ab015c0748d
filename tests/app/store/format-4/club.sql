PRAGMA application_id = 1414680145;
PRAGMA user_version = 4;
BEGIN TRANSACTION;
CREATE TABLE clocks (
        id TEXT PRIMARY KEY,
        elapsed REAL NOT NULL,
        running INTEGER NOT NULL,
        boot TEXT NOT NULL,
        uptime REAL NOT NULL
    );
INSERT INTO "clocks" VALUES('fa9e546d9d71/1',0.0,1,'first',0.0);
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
INSERT INTO "events" VALUES('c3cae4c6d73b',1,'hand','{"hand":{"winner":"them","pips":0,"ending":"domino","capicua":false,"chuchazo":false,"touched":false,"leader":null,"compared":null},"evidence":null}',0.0,'2026-12-29T12:39:25+00:00','first',0.0,'{}');
INSERT INTO "events" VALUES('c3cae4c6d73b',2,'hand','{"hand":{"winner":"them","pips":0,"ending":"domino","capicua":false,"chuchazo":false,"touched":false,"leader":null,"compared":null},"evidence":null}',0.0,'2026-12-29T12:39:25+00:00','first',0.0,'{}');
INSERT INTO "events" VALUES('c3cae4c6d73b',3,'hand','{"hand":{"winner":"them","pips":0,"ending":"domino","capicua":false,"chuchazo":false,"touched":false,"leader":null,"compared":null},"evidence":null}',0.0,'2026-12-29T12:39:25+00:00','first',0.0,'{}');
INSERT INTO "events" VALUES('c3cae4c6d73b',4,'hand','{"hand":{"winner":"them","pips":0,"ending":"domino","capicua":false,"chuchazo":false,"touched":false,"leader":null,"compared":null},"evidence":null}',0.0,'2026-12-29T12:39:25+00:00','first',0.0,'{}');
INSERT INTO "events" VALUES('c3cae4c6d73b',5,'hand','{"hand":{"winner":"them","pips":0,"ending":"domino","capicua":false,"chuchazo":false,"touched":false,"leader":null,"compared":null},"evidence":null}',0.0,'2026-12-29T12:39:25+00:00','first',0.0,'{}');
INSERT INTO "events" VALUES('c3cae4c6d73b',6,'hand','{"hand":{"winner":"them","pips":0,"ending":"domino","capicua":false,"chuchazo":false,"touched":false,"leader":null,"compared":null},"evidence":null}',0.0,'2026-12-29T12:39:25+00:00','first',0.0,'{}');
CREATE TABLE fixtures (
        match TEXT PRIMARY KEY REFERENCES matches,
        round INTEGER NOT NULL,
        table_number INTEGER NOT NULL,
        clock TEXT NOT NULL,
        desk_match TEXT,
        counted INTEGER NOT NULL -- of this log's entries, by the desk
    , settled INTEGER NOT NULL DEFAULT 0);
INSERT INTO "fixtures" VALUES('334ee0b882a3',1,1,'fa9e546d9d71/1',NULL,0,0);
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
    , at_table INTEGER NOT NULL DEFAULT 1, withdrawn INTEGER NOT NULL DEFAULT 0);
INSERT INTO "matches" VALUES('334ee0b882a3',1,NULL,'sfda','{"set": 6, "sides": "pairs", "target": 100, "minutes": 25, "count": "opponents", "tranque": "pair", "tie": "nobody", "capicua": 0, "capicua_needs": "two-numbers", "opening_pass": 0, "opening_pass_after": "double", "opening_pass_needs_partner": false, "all_pass": 0, "pass_bonus_can_win": true, "chuchazo": 0, "premios": [], "first_opener": "double-six", "next_opener": "rotate", "after_tie": "next", "direction": "right", "opening_pass_mixed": 0, "worth": "pips", "streak": false}','{"us": "G / H", "south": "G", "north": "H", "them": "A / B", "east": "A", "west": "B"}','2026-12-29T12:39:24+00:00','first',0.0,'{"id": "334ee0b882a3", "preset": "sfda", "started_at": "2026-12-29T12:39:24+00:00", "updated_at": "2026-12-29T12:39:24+00:00", "names": {"us": "G / H", "south": "G", "north": "H", "them": "A / B", "east": "A", "west": "B"}, "score": {"us": 0, "them": 0}, "winner": null, "won_by": null, "calls_judge": false, "shutout": false, "six_love": false, "questions": 0, "hand_count": 0}',1,0);
INSERT INTO "matches" VALUES('c3cae4c6d73b',2,NULL,'jamaicano','{"set": 6, "sides": "pairs", "target": 6, "minutes": 0, "count": "opponents", "tranque": "player", "tie": "nobody", "capicua": 0, "capicua_needs": "two-numbers", "opening_pass": 0, "opening_pass_after": "double", "opening_pass_needs_partner": false, "all_pass": 0, "pass_bonus_can_win": true, "chuchazo": 0, "premios": [], "first_opener": "double-six", "next_opener": "winning-pair", "after_tie": "double-six", "direction": "right", "opening_pass_mixed": 0, "worth": "one", "streak": true}','{"south": "Ana", "east": "Ramon", "north": "Luis", "west": "Eva"}','2026-12-29T12:39:25+00:00','first',0.0,'{"id": "c3cae4c6d73b", "preset": "jamaicano", "started_at": "2026-12-29T12:39:25+00:00", "updated_at": "2026-12-29T12:39:25+00:00", "names": {"south": "Ana", "east": "Ramon", "north": "Luis", "west": "Eva"}, "score": {"us": 0, "them": 6}, "winner": "them", "won_by": "target", "calls_judge": false, "shutout": false, "six_love": true, "questions": 0, "hand_count": 6}',1,0);
CREATE TABLE nights (
        revision INTEGER PRIMARY KEY AUTOINCREMENT,
        opened_at TEXT NOT NULL,
        night TEXT NOT NULL,
        step TEXT NOT NULL
    );
INSERT INTO "nights" VALUES(1,'2026-12-29T12:39:24+00:00','{"opened_at":"2026-12-29T12:39:24+00:00","preset":"jamaicano","rules":{"set":6,"sides":"pairs","target":6,"minutes":0,"count":"opponents","tranque":"player","tie":"nobody","capicua":0,"capicua_needs":"two-numbers","opening_pass":0,"opening_pass_after":"double","opening_pass_needs_partner":false,"all_pass":0,"pass_bonus_can_win":true,"chuchazo":0,"premios":[],"first_opener":"double-six","next_opener":"winning-pair","after_tie":"double-six","direction":"right","opening_pass_mixed":0,"worth":"one","streak":true},"queue":{"rules":{"tables":2,"winners_stay":true,"most_wins":3,"split_winners":false},"line":[],"away":[],"ended":[],"cleared":[],"table_order":[],"merges":[]},"closed":false}','{"kind":"opened","players":[],"table":null,"match":null}');
INSERT INTO "nights" VALUES(2,'2026-12-29T12:39:24+00:00','{"opened_at":"2026-12-29T12:39:24+00:00","preset":"jamaicano","rules":{"set":6,"sides":"pairs","target":6,"minutes":0,"count":"opponents","tranque":"player","tie":"nobody","capicua":0,"capicua_needs":"two-numbers","opening_pass":0,"opening_pass_after":"double","opening_pass_needs_partner":false,"all_pass":0,"pass_bonus_can_win":true,"chuchazo":0,"premios":[],"first_opener":"double-six","next_opener":"winning-pair","after_tie":"double-six","direction":"right","opening_pass_mixed":0,"worth":"one","streak":true},"queue":{"rules":{"tables":2,"winners_stay":true,"most_wins":3,"split_winners":false},"line":[["77e8b1113bc3","c49af44f9fdc"]],"away":[],"ended":[],"cleared":[],"table_order":[],"merges":[]},"closed":false}','{"kind":"arrived","players":["77e8b1113bc3","c49af44f9fdc"],"table":null,"match":null}');
INSERT INTO "nights" VALUES(3,'2026-12-29T12:39:24+00:00','{"opened_at":"2026-12-29T12:39:24+00:00","preset":"jamaicano","rules":{"set":6,"sides":"pairs","target":6,"minutes":0,"count":"opponents","tranque":"player","tie":"nobody","capicua":0,"capicua_needs":"two-numbers","opening_pass":0,"opening_pass_after":"double","opening_pass_needs_partner":false,"all_pass":0,"pass_bonus_can_win":true,"chuchazo":0,"premios":[],"first_opener":"double-six","next_opener":"winning-pair","after_tie":"double-six","direction":"right","opening_pass_mixed":0,"worth":"one","streak":true},"queue":{"rules":{"tables":2,"winners_stay":true,"most_wins":3,"split_winners":false},"line":[["77e8b1113bc3","c49af44f9fdc"],["6e25ee15ef73"]],"away":[],"ended":[],"cleared":[],"table_order":[],"merges":[]},"closed":false}','{"kind":"arrived","players":["6e25ee15ef73"],"table":null,"match":null}');
INSERT INTO "nights" VALUES(4,'2026-12-29T12:39:24+00:00','{"opened_at":"2026-12-29T12:39:24+00:00","preset":"jamaicano","rules":{"set":6,"sides":"pairs","target":6,"minutes":0,"count":"opponents","tranque":"player","tie":"nobody","capicua":0,"capicua_needs":"two-numbers","opening_pass":0,"opening_pass_after":"double","opening_pass_needs_partner":false,"all_pass":0,"pass_bonus_can_win":true,"chuchazo":0,"premios":[],"first_opener":"double-six","next_opener":"winning-pair","after_tie":"double-six","direction":"right","opening_pass_mixed":0,"worth":"one","streak":true},"queue":{"rules":{"tables":2,"winners_stay":true,"most_wins":3,"split_winners":false},"line":[["77e8b1113bc3","c49af44f9fdc"],["6e25ee15ef73"],["6dd287da3b4a"]],"away":[],"ended":[],"cleared":[],"table_order":[],"merges":[]},"closed":false}','{"kind":"arrived","players":["6dd287da3b4a"],"table":null,"match":null}');
INSERT INTO "nights" VALUES(5,'2026-12-29T12:39:24+00:00','{"opened_at":"2026-12-29T12:39:24+00:00","preset":"jamaicano","rules":{"set":6,"sides":"pairs","target":6,"minutes":0,"count":"opponents","tranque":"player","tie":"nobody","capicua":0,"capicua_needs":"two-numbers","opening_pass":0,"opening_pass_after":"double","opening_pass_needs_partner":false,"all_pass":0,"pass_bonus_can_win":true,"chuchazo":0,"premios":[],"first_opener":"double-six","next_opener":"winning-pair","after_tie":"double-six","direction":"right","opening_pass_mixed":0,"worth":"one","streak":true},"queue":{"rules":{"tables":2,"winners_stay":true,"most_wins":3,"split_winners":false},"line":[["77e8b1113bc3","c49af44f9fdc"],["6e25ee15ef73"],["6dd287da3b4a"],["99f8b69773db"]],"away":[],"ended":[],"cleared":[],"table_order":[],"merges":[]},"closed":false}','{"kind":"arrived","players":["99f8b69773db"],"table":null,"match":null}');
INSERT INTO "nights" VALUES(6,'2026-12-29T12:39:24+00:00','{"opened_at":"2026-12-29T12:39:24+00:00","preset":"jamaicano","rules":{"set":6,"sides":"pairs","target":6,"minutes":0,"count":"opponents","tranque":"player","tie":"nobody","capicua":0,"capicua_needs":"two-numbers","opening_pass":0,"opening_pass_after":"double","opening_pass_needs_partner":false,"all_pass":0,"pass_bonus_can_win":true,"chuchazo":0,"premios":[],"first_opener":"double-six","next_opener":"winning-pair","after_tie":"double-six","direction":"right","opening_pass_mixed":0,"worth":"one","streak":true},"queue":{"rules":{"tables":2,"winners_stay":true,"most_wins":3,"split_winners":false},"line":[["77e8b1113bc3","c49af44f9fdc"],["6e25ee15ef73"],["6dd287da3b4a"],["99f8b69773db"],["34292342f0b0"]],"away":[],"ended":[],"cleared":[],"table_order":[],"merges":[]},"closed":false}','{"kind":"arrived","players":["34292342f0b0"],"table":null,"match":null}');
INSERT INTO "nights" VALUES(7,'2026-12-29T12:39:24+00:00','{"opened_at":"2026-12-29T12:39:24+00:00","preset":"jamaicano","rules":{"set":6,"sides":"pairs","target":6,"minutes":0,"count":"opponents","tranque":"player","tie":"nobody","capicua":0,"capicua_needs":"two-numbers","opening_pass":0,"opening_pass_after":"double","opening_pass_needs_partner":false,"all_pass":0,"pass_bonus_can_win":true,"chuchazo":0,"premios":[],"first_opener":"double-six","next_opener":"winning-pair","after_tie":"double-six","direction":"right","opening_pass_mixed":0,"worth":"one","streak":true},"queue":{"rules":{"tables":2,"winners_stay":true,"most_wins":3,"split_winners":false},"line":[["77e8b1113bc3","c49af44f9fdc"],["6e25ee15ef73"],["6dd287da3b4a"],["99f8b69773db"],["34292342f0b0"],["d937c44c4406"]],"away":[],"ended":[],"cleared":[],"table_order":[],"merges":[]},"closed":false}','{"kind":"arrived","players":["d937c44c4406"],"table":null,"match":null}');
INSERT INTO "nights" VALUES(8,'2026-12-29T12:39:24+00:00','{"opened_at":"2026-12-29T12:39:24+00:00","preset":"jamaicano","rules":{"set":6,"sides":"pairs","target":6,"minutes":0,"count":"opponents","tranque":"player","tie":"nobody","capicua":0,"capicua_needs":"two-numbers","opening_pass":0,"opening_pass_after":"double","opening_pass_needs_partner":false,"all_pass":0,"pass_bonus_can_win":true,"chuchazo":0,"premios":[],"first_opener":"double-six","next_opener":"winning-pair","after_tie":"double-six","direction":"right","opening_pass_mixed":0,"worth":"one","streak":true},"queue":{"rules":{"tables":2,"winners_stay":true,"most_wins":3,"split_winners":false},"line":[["99f8b69773db"],["34292342f0b0"],["d937c44c4406"],["77e8b1113bc3","c49af44f9fdc"],["6dd287da3b4a"]],"away":[],"ended":["c3cae4c6d73b"],"cleared":[],"table_order":[1],"merges":[{"player":"6e25ee15ef73","into":"34292342f0b0","was_here":true,"other_was_here":true}]},"closed":false}','{"kind":"seated","players":[],"table":1,"match":"c3cae4c6d73b"}');
INSERT INTO "nights" VALUES(9,'2026-12-29T12:39:24+00:00','{"opened_at":"2026-12-29T12:39:24+00:00","preset":"jamaicano","rules":{"set":6,"sides":"pairs","target":6,"minutes":0,"count":"opponents","tranque":"player","tie":"nobody","capicua":0,"capicua_needs":"two-numbers","opening_pass":0,"opening_pass_after":"double","opening_pass_needs_partner":false,"all_pass":0,"pass_bonus_can_win":true,"chuchazo":0,"premios":[],"first_opener":"double-six","next_opener":"winning-pair","after_tie":"double-six","direction":"right","opening_pass_mixed":0,"worth":"one","streak":true},"queue":{"rules":{"tables":2,"winners_stay":true,"most_wins":3,"split_winners":false},"line":[["99f8b69773db"],["34292342f0b0"],["77e8b1113bc3","c49af44f9fdc"],["6dd287da3b4a"]],"away":["d937c44c4406"],"ended":["c3cae4c6d73b"],"cleared":[],"table_order":[1],"merges":[{"player":"6e25ee15ef73","into":"34292342f0b0","was_here":true,"other_was_here":true}]},"closed":false}','{"kind":"left","players":["d937c44c4406"],"table":null,"match":null}');
CREATE TABLE player_names (key TEXT PRIMARY KEY, player TEXT NOT NULL REFERENCES players);
INSERT INTO "player_names" VALUES('g','3b43961d7932');
INSERT INTO "player_names" VALUES('a','cf6d9263cf71');
INSERT INTO "player_names" VALUES('h','6b862daac3c4');
INSERT INTO "player_names" VALUES('b','840fca440045');
INSERT INTO "player_names" VALUES('ana','77e8b1113bc3');
INSERT INTO "player_names" VALUES('luis','c49af44f9fdc');
INSERT INTO "player_names" VALUES('ramon','6e25ee15ef73');
INSERT INTO "player_names" VALUES('eva','6dd287da3b4a');
INSERT INTO "player_names" VALUES('iris','99f8b69773db');
INSERT INTO "player_names" VALUES('ramón','34292342f0b0');
INSERT INTO "player_names" VALUES('tito','d937c44c4406');
CREATE TABLE players (
        id TEXT PRIMARY KEY,
        name TEXT NOT NULL,
        merged_into TEXT,
        listed INTEGER NOT NULL -- on the roster even without a match
    );
INSERT INTO "players" VALUES('3b43961d7932','G',NULL,0);
INSERT INTO "players" VALUES('cf6d9263cf71','A',NULL,0);
INSERT INTO "players" VALUES('6b862daac3c4','H',NULL,0);
INSERT INTO "players" VALUES('840fca440045','B',NULL,0);
INSERT INTO "players" VALUES('77e8b1113bc3','Ana',NULL,1);
INSERT INTO "players" VALUES('c49af44f9fdc','Luis',NULL,1);
INSERT INTO "players" VALUES('6e25ee15ef73','Ramon','34292342f0b0',1);
INSERT INTO "players" VALUES('6dd287da3b4a','Eva',NULL,1);
INSERT INTO "players" VALUES('99f8b69773db','Iris',NULL,1);
INSERT INTO "players" VALUES('34292342f0b0','Ramón',NULL,1);
INSERT INTO "players" VALUES('d937c44c4406','Tito',NULL,1);
CREATE TABLE requests (
        match TEXT NOT NULL REFERENCES matches,
        id TEXT NOT NULL, entry INTEGER, author TEXT NOT NULL DEFAULT '',
        PRIMARY KEY (match, id)
    ) WITHOUT ROWID;
CREATE TABLE room (number INTEGER PRIMARY KEY);
INSERT INTO "room" VALUES(2);
CREATE TABLE seasons (since TEXT PRIMARY KEY, name TEXT NOT NULL);
INSERT INTO "seasons" VALUES('2026-01-01T00:00:00+00:00','Invierno');
CREATE TABLE seatings (
        match TEXT PRIMARY KEY REFERENCES matches,
        names TEXT NOT NULL, -- that the players were found by
        south TEXT REFERENCES players,
        east TEXT REFERENCES players,
        north TEXT REFERENCES players,
        west TEXT REFERENCES players,
        feats TEXT -- each side's capicuas and tranques: a cache
    );
INSERT INTO "seatings" VALUES('334ee0b882a3','{"south": "G", "east": "A", "north": "H", "west": "B"}','3b43961d7932','cf6d9263cf71','6b862daac3c4','840fca440045','{"us": [0, 0], "them": [0, 0]}');
INSERT INTO "seatings" VALUES('c3cae4c6d73b','{"south": "Ana", "east": "Ramon", "north": "Luis", "west": "Eva"}','77e8b1113bc3','6e25ee15ef73','c49af44f9fdc','6dd287da3b4a','{"us": [0, 0], "them": [0, 0]}');
CREATE TABLE steps (
        tournament TEXT NOT NULL REFERENCES tournaments,
        number INTEGER NOT NULL,
        kind TEXT NOT NULL,
        body TEXT NOT NULL,
        written_at TEXT NOT NULL,
        PRIMARY KEY (tournament, number)
    );
INSERT INTO "steps" VALUES('fa9e546d9d71',1,'plan','{"plan":{"format":"round-robin","tables":1,"tie_breaks":["wins","efectividad","points"]}}','2026-12-29T12:39:24+00:00');
INSERT INTO "steps" VALUES('fa9e546d9d71',2,'entered','{"pairs":[{"name":"A / B","players":[],"active":true},{"name":"C / D","players":[],"active":true},{"name":"E / F","players":[],"active":true},{"name":"G / H","players":[],"active":true}]}','2026-12-29T12:39:24+00:00');
INSERT INTO "steps" VALUES('fa9e546d9d71',3,'drawn','{"draw":{"tables":[[3,0],[1,2]],"bye":null,"partners":[],"more_byes":[]},"seed":3,"results":null,"final":null}','2026-12-29T12:39:24+00:00');
INSERT INTO "steps" VALUES('fa9e546d9d71',4,'started','{"matches":["334ee0b882a3"]}','2026-12-29T12:39:24+00:00');
INSERT INTO "steps" VALUES('fa9e546d9d71',5,'result','{"round":1,"table":1,"outcome":{"points":[115,70],"winner":0,"status":"played"},"reported":null,"reason":"","match":null}','2026-12-29T12:39:24+00:00');
CREATE TABLE tournaments (
        id TEXT PRIMARY KEY,
        position INTEGER NOT NULL UNIQUE,
        name TEXT NOT NULL,
        preset TEXT NOT NULL,
        rules TEXT NOT NULL,
        secret TEXT NOT NULL,
        created_at TEXT NOT NULL
    );
INSERT INTO "tournaments" VALUES('fa9e546d9d71',1,'Copa','sfda','{"set": 6, "sides": "pairs", "target": 100, "minutes": 25, "count": "opponents", "tranque": "pair", "tie": "nobody", "capicua": 0, "capicua_needs": "two-numbers", "opening_pass": 0, "opening_pass_after": "double", "opening_pass_needs_partner": false, "all_pass": 0, "pass_bonus_can_win": true, "chuchazo": 0, "premios": [], "first_opener": "double-six", "next_opener": "rotate", "after_tie": "next", "direction": "right", "opening_pass_mixed": 0, "worth": "pips", "streak": false}','4f38925ff07124957e094dd9a7063704','2026-12-29T12:39:24+00:00');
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
CREATE INDEX matches_by_table ON matches (at_table, position);
CREATE INDEX matches_by_date ON matches (started_at);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('nights',9);
COMMIT;
