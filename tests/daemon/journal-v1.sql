-- A journal as version 1 wrote it, with every kind of repair. Never edit it.
BEGIN TRANSACTION;
CREATE TABLE daemon (id TEXT NOT NULL);
INSERT INTO "daemon" VALUES('7750f4');
CREATE TABLE deliveries (board TEXT PRIMARY KEY, delivered INTEGER NOT NULL);
INSERT INTO "deliveries" VALUES('den',40);
CREATE TABLE entries (
        board TEXT NOT NULL,
        first_seq INTEGER NOT NULL, -- of its events
        last_seq INTEGER NOT NULL,
        state_seq INTEGER NOT NULL,
        game INTEGER,               -- the game on the board afterwards
        command_id TEXT,            -- JSON
        entry TEXT NOT NULL,        -- JSON
        events TEXT NOT NULL,       -- JSON, one a line
        delivered INTEGER NOT NULL, -- the last event that the broker had by then
        UNIQUE (board, last_seq)
    );
INSERT INTO "entries" VALUES('den',1,2,2,1,'"a8517225d3174036916ca323527e127d"','{"type":"start","id":"a8517225d3174036916ca323527e127d","game":"x01","players":[{"name":"Ann"},{"name":"Bo"}],"options":{"legs":1,"sets":1,"darts_in_hand":3,"round_limit":null,"start":301,"in":"straight","out":"double","bull":"fat","freeze":false},"seed":280878901570218}','{"seq":1,"type":"started","time":1798857994.68,"game":"x01","sides":[["Ann"],["Bo"]],"options":{"legs":1,"sets":1,"darts_in_hand":3,"round_limit":null,"start":301,"in":"straight","out":"double","bull":"fat","freeze":false}}
{"seq":2,"type":"next","time":1798857994.68,"side":0,"player":"Ann","round":1}',0);
INSERT INTO "entries" VALUES('den',3,3,3,1,NULL,'{"type":"dart","segment":"S1"}','{"seq":3,"type":"dart","time":1798857994.727,"side":0,"player":"Ann","n":1,"segment":"S1","number":1,"multiplier":1,"ring":"single","value":1,"points":1,"marks":0}',0);
INSERT INTO "entries" VALUES('den',4,4,4,1,NULL,'{"type":"dart","segment":"S2"}','{"seq":4,"type":"dart","time":1798857994.729,"side":0,"player":"Ann","n":2,"segment":"S2","number":2,"multiplier":1,"ring":"single","value":2,"points":2,"marks":0}',2);
INSERT INTO "entries" VALUES('den',5,6,6,1,NULL,'{"type":"dart","segment":"S3"}','{"seq":5,"type":"dart","time":1798857994.73,"side":0,"player":"Ann","n":3,"segment":"S3","number":3,"multiplier":1,"ring":"single","value":3,"points":3,"marks":0}
{"seq":6,"type":"turn","time":1798857994.73,"side":0,"player":"Ann","darts":["S1","S2","S3"],"total":6,"marks":0,"awards":[]}',2);
INSERT INTO "entries" VALUES('den',7,8,8,1,NULL,'{"type":"dart","segment":"S9"}','{"seq":7,"type":"next","time":1798857995.527,"side":1,"player":"Bo","round":1}
{"seq":8,"type":"dart","time":1798857995.527,"side":1,"player":"Bo","n":4,"segment":"S9","number":9,"multiplier":1,"ring":"single","value":9,"points":9,"marks":0}',6);
INSERT INTO "entries" VALUES('den',9,10,10,1,NULL,'{"type":"take_back","hits":1}','{"seq":9,"type":"ignored","time":1798857995.528,"segment":"S9","reason":"takeout","dart":4}
{"seq":10,"type":"next","time":1798857995.528,"side":1,"player":"Bo","round":1}',6);
INSERT INTO "entries" VALUES('den',11,11,10,1,NULL,'{"type":"ignore","segment":"T20","reason":"takeout"}','{"seq":11,"type":"ignored","time":1798857995.827,"segment":"T20","reason":"takeout"}',10);
INSERT INTO "entries" VALUES('den',12,12,12,1,'"7612aae414ca443285943ce5c6f8c610"','{"type":"count","id":"7612aae414ca443285943ce5c6f8c610"}','{"seq":12,"type":"count","time":1798857996.129,"dart":4,"darts":4,"segment":"T20"}',11);
INSERT INTO "entries" VALUES('den',13,13,13,1,'"a8ccdd0de71846b59d204a1f2c6173ff"','{"type":"dart","id":"a8ccdd0de71846b59d204a1f2c6173ff","segment":"S5"}','{"seq":13,"type":"dart","time":1798857996.214,"side":1,"player":"Bo","n":5,"segment":"S5","number":5,"multiplier":1,"ring":"single","value":5,"points":5,"marks":0}',12);
INSERT INTO "entries" VALUES('den',14,15,15,1,'"955ed0e32f9f44cbb606836802d0ff6f"','{"type":"dart","id":"955ed0e32f9f44cbb606836802d0ff6f","segment":"S6"}','{"seq":14,"type":"dart","time":1798857996.302,"side":1,"player":"Bo","n":6,"segment":"S6","number":6,"multiplier":1,"ring":"single","value":6,"points":6,"marks":0}
{"seq":15,"type":"turn","time":1798857996.302,"side":1,"player":"Bo","darts":["T20","S5","S6"],"total":71,"marks":0,"awards":[]}',13);
INSERT INTO "entries" VALUES('den',16,16,16,1,'"1ce366de82a34768a8442f0d37aaf640"','{"type":"remove","id":"1ce366de82a34768a8442f0d37aaf640","dart":5}','{"seq":16,"type":"remove","time":1798857996.391,"dart":5,"darts":5}',15);
INSERT INTO "entries" VALUES('den',17,17,17,1,'"60df6e91b97740ffbae4e09d9e461fd4"','{"type":"correct","id":"60df6e91b97740ffbae4e09d9e461fd4","segment":"S20","dart":5}','{"seq":17,"type":"correct","time":1798857996.479,"dart":5,"darts":5,"segment":"S20"}',16);
INSERT INTO "entries" VALUES('den',18,18,18,1,'"07e77fbf130245a4aae4e79ef8566393"','{"type":"insert","id":"07e77fbf130245a4aae4e79ef8566393","segment":"S7","dart":6}','{"seq":18,"type":"insert","time":1798857996.567,"dart":6,"darts":6,"segment":"S7"}',17);
INSERT INTO "entries" VALUES('den',19,19,19,1,'"2417e7d0bdc94c26add4eb74f50997f4"','{"type":"undo","id":"2417e7d0bdc94c26add4eb74f50997f4"}','{"seq":19,"type":"undo","time":1798857996.655,"dart":6,"darts":5}',18);
INSERT INTO "entries" VALUES('den',20,20,20,1,'"b52e06906a2e44f6a7aaf3b75fa6c6a6"','{"type":"undo","id":"b52e06906a2e44f6a7aaf3b75fa6c6a6"}','{"seq":20,"type":"undo","time":1798857996.742,"dart":5,"darts":5}',19);
INSERT INTO "entries" VALUES('den',21,21,21,1,'"cd4a8ecf40f5413d80907d6d6db313e4"','{"type":"redo","id":"cd4a8ecf40f5413d80907d6d6db313e4"}','{"seq":21,"type":"redo","time":1798857996.831,"dart":5,"darts":5}',20);
INSERT INTO "entries" VALUES('den',22,22,22,1,'"9696683680de4262a0950699d326fcbd"','{"type":"split_turn","id":"9696683680de4262a0950699d326fcbd","dart":5}','{"seq":22,"type":"split_turn","time":1798857996.919,"dart":5,"darts":7}',21);
INSERT INTO "entries" VALUES('den',23,23,23,1,'"bb72432bff5742968150e19a809f0f96"','{"type":"undo","id":"bb72432bff5742968150e19a809f0f96"}','{"seq":23,"type":"undo","time":1798857997.006,"dart":5,"darts":5}',22);
INSERT INTO "entries" VALUES('den',24,26,26,1,'"dae9febe083c4acab1e90511b5cfb3c1"','{"type":"next","id":"dae9febe083c4acab1e90511b5cfb3c1"}','{"seq":24,"type":"dart","time":1798857997.095,"side":1,"player":"Bo","n":6,"segment":"MISS","number":0,"multiplier":0,"ring":"miss","value":0,"points":0,"marks":0}
{"seq":25,"type":"turn","time":1798857997.095,"side":1,"player":"Bo","darts":["T20","S20","MISS"],"total":80,"marks":0,"awards":[]}
{"seq":26,"type":"next","time":1798857997.095,"side":0,"player":"Ann","round":2}',23);
INSERT INTO "entries" VALUES('den',27,28,28,27,'"bd0fb735baf048af96f697ec201a26d4"','{"type":"start","id":"bd0fb735baf048af96f697ec201a26d4","game":"x01","players":[{"name":"Ann"},{"name":"Bo"}],"options":{"legs":1,"sets":1,"darts_in_hand":3,"round_limit":null,"start":20,"in":"straight","out":"straight","bull":"fat","freeze":false},"seed":44160393245274}','{"seq":27,"type":"started","time":1798857997.27,"game":"x01","sides":[["Ann"],["Bo"]],"options":{"legs":1,"sets":1,"darts_in_hand":3,"round_limit":null,"start":20,"in":"straight","out":"straight","bull":"fat","freeze":false}}
{"seq":28,"type":"next","time":1798857997.27,"side":0,"player":"Ann","round":1}',26);
INSERT INTO "entries" VALUES('den',29,32,32,27,'"c21b5fffe0c848ef99523bf35106fedf"','{"type":"dart","id":"c21b5fffe0c848ef99523bf35106fedf","segment":"S20"}','{"seq":29,"type":"dart","time":1798857997.358,"side":0,"player":"Ann","n":1,"segment":"S20","number":20,"multiplier":1,"ring":"single","value":20,"points":20,"marks":0}
{"seq":30,"type":"turn","time":1798857997.358,"side":0,"player":"Ann","darts":["S20"],"total":20,"marks":0,"awards":[]}
{"seq":31,"type":"leg","time":1798857997.358,"winner":0,"set":1,"leg":1,"won_set":true}
{"seq":32,"type":"finished","time":1798857997.358,"winner":0,"ranks":[1,2]}',28);
INSERT INTO "entries" VALUES('den',33,33,33,NULL,'"84a8940c8fe64f2b9f06fde34b188aaf"','{"type":"abort","id":"84a8940c8fe64f2b9f06fde34b188aaf"}','{"seq":33,"type":"aborted","time":1798857997.447,"game_id":27}',32);
INSERT INTO "entries" VALUES('den',34,35,35,34,'"0b75bf9466f347cdbced34bcae31d19a"','{"type":"start","id":"0b75bf9466f347cdbced34bcae31d19a","game":"cricket","players":[{"name":"Ann"},{"name":"Bo"}],"options":{"legs":1,"sets":1,"darts_in_hand":3,"round_limit":null,"variant":"standard","overkill":null},"seed":214319534769784}','{"seq":34,"type":"started","time":1798857997.534,"game":"cricket","sides":[["Ann"],["Bo"]],"options":{"legs":1,"sets":1,"darts_in_hand":3,"round_limit":null,"variant":"standard","overkill":null}}
{"seq":35,"type":"next","time":1798857997.534,"side":0,"player":"Ann","round":1}',33);
INSERT INTO "entries" VALUES('den',36,36,36,34,'"3152d8b906f14ad7a3eee26390659815"','{"type":"dart","id":"3152d8b906f14ad7a3eee26390659815","segment":"T20"}','{"seq":36,"type":"dart","time":1798857997.622,"side":0,"player":"Ann","n":1,"segment":"T20","number":20,"multiplier":3,"ring":"triple","value":60,"points":0,"marks":3}',35);
INSERT INTO "entries" VALUES('den',37,37,37,34,'"3ba3216cea2845ab82ed77db22fdc080"','{"type":"dart","id":"3ba3216cea2845ab82ed77db22fdc080","segment":"D20"}','{"seq":37,"type":"dart","time":1798857997.71,"side":0,"player":"Ann","n":2,"segment":"D20","number":20,"multiplier":2,"ring":"double","value":40,"points":40,"marks":2}',36);
INSERT INTO "entries" VALUES('den',38,40,40,34,NULL,'{"type":"button"}','{"seq":38,"type":"dart","time":1798857999.857,"side":0,"player":"Ann","n":3,"segment":"MISS","number":0,"multiplier":0,"ring":"miss","value":0,"points":0,"marks":0}
{"seq":39,"type":"turn","time":1798857999.857,"side":0,"player":"Ann","darts":["T20","D20","MISS"],"total":40,"marks":5,"awards":[]}
{"seq":40,"type":"next","time":1798857999.857,"side":1,"player":"Bo","round":1}',37);
CREATE TABLE games (
        board TEXT NOT NULL,
        id INTEGER NOT NULL,
        result TEXT,                -- the final state, as JSON; null while unfinished
        PRIMARY KEY (board, id)
    );
INSERT INTO "games" VALUES('den',1,NULL);
INSERT INTO "games" VALUES('den',27,'{"version":1,"seq":32,"game":"x01","game_id":27,"options":{"legs":1,"sets":1,"darts_in_hand":3,"round_limit":null,"start":20,"in":"straight","out":"straight","bull":"fat","freeze":false},"phase":"finished","set":1,"leg":1,"round":1,"winner":0,"turn":{"side":0,"player":"Ann","darts":[{"n":1,"segment":"S20"}],"darts_left":0,"total":20,"bust":false,"next":null},"sides":[{"name":"Ann","players":["Ann"],"score":0,"rank":1,"legs":1,"sets":1,"detail":{"opened":true},"stats":{"ppd":20.0,"ppr":60.0}},{"name":"Bo","players":["Bo"],"score":20,"rank":2,"legs":0,"sets":0,"detail":{"opened":true},"stats":{"ppd":0.0,"ppr":0.0}}],"detail":{},"actions":[],"targets":[],"hint":null}');
INSERT INTO "games" VALUES('den',34,NULL);
CREATE INDEX entries_by_command ON entries (board, command_id) WHERE command_id IS NOT NULL;
COMMIT;
PRAGMA user_version = 1;
PRAGMA application_id = 1684107892;
