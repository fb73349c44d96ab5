"""The journal's tables, and the steps that bring an older file up to date."""

# Versions before this one were never released.
OLDEST_VERSION = 4

VERSION_4 = """
    CREATE TABLE daemon (id TEXT NOT NULL);
    INSERT INTO daemon VALUES (lower(hex(randomblob(3))));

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
    CREATE INDEX entries_by_command ON entries (board, command_id) WHERE command_id IS NOT NULL;

    CREATE TABLE games (
        board TEXT NOT NULL,
        id INTEGER NOT NULL,
        result TEXT,                -- the final state, as JSON; null while unfinished
        last_seq INTEGER,           -- null while the game is on its board and unfinished
        recorded INTEGER NOT NULL DEFAULT 0,
        PRIMARY KEY (board, id)
    );
    CREATE INDEX games_to_record ON games (recorded) WHERE result NOT NULL AND NOT recorded;
    CREATE INDEX games_unfinished ON games (board, id) WHERE result IS NULL;

    CREATE TABLE deliveries (board TEXT PRIMARY KEY, delivered INTEGER NOT NULL);

    -- What this daemon has left on the broker, so that it can clear a removed board's topics.
    CREATE TABLE retained (topic TEXT PRIMARY KEY, board TEXT NOT NULL);

    -- A dart that is still stuck after a restart must not score again.
    CREATE TABLE stuck (board TEXT PRIMARY KEY, beds TEXT NOT NULL);
"""

RECORDS = """
    -- `key` is the name without its case.
    CREATE TABLE players (key TEXT PRIMARY KEY, name TEXT NOT NULL) WITHOUT ROWID;
    CREATE TABLE matches (
        id INTEGER PRIMARY KEY,     -- in the order in which they ended
        board TEXT NOT NULL,
        game_id INTEGER NOT NULL,
        game TEXT NOT NULL,
        time REAL NOT NULL,
        summary TEXT NOT NULL,      -- JSON
        UNIQUE (board, game_id)
    );
    CREATE TABLE plays (
        match INTEGER NOT NULL,
        player TEXT NOT NULL,
        game TEXT NOT NULL,
        side INTEGER NOT NULL,
        rank INTEGER,               -- null alone, or with a bot
        best_turn NUMERIC NOT NULL,
        figures TEXT NOT NULL       -- JSON sums, by name
    );
    CREATE INDEX plays_by_match ON plays (match, player, side, rank);
    CREATE INDEX plays_by_player ON plays (player, match, side, rank);
    CREATE INDEX plays_by_game ON plays (player, game, match, best_turn);
    CREATE TABLE careers (
        player TEXT, game TEXT, figure TEXT, total NUMERIC NOT NULL,
        PRIMARY KEY (player, game, figure)
    ) WITHOUT ROWID;
    -- For games that began under the old name, and are recorded or redone later.
    CREATE TABLE renamings (
        id INTEGER PRIMARY KEY,
        board TEXT NOT NULL,
        last_game INTEGER NOT NULL,
        old_key TEXT NOT NULL,
        new_name TEXT               -- null for a player who was deleted
    );

    CREATE TRIGGER add_to_career AFTER INSERT ON plays BEGIN
        INSERT INTO careers SELECT new.player, new.game, key, value FROM json_each(new.figures)
            WHERE true ON CONFLICT DO UPDATE SET total = total + excluded.total;
    END;
    CREATE TRIGGER take_from_career AFTER DELETE ON plays
    WHEN old.player IN (SELECT key FROM players) BEGIN
        UPDATE careers SET total = total - each.value FROM json_each(old.figures) AS each
            WHERE (player, game, figure) = (old.player, old.game, each.key);
    END;
    -- An undo or a repair of a finished game takes it out, to be recorded again.
    CREATE TRIGGER unrecord AFTER INSERT ON games BEGIN
        DELETE FROM plays
            WHERE match = (SELECT id FROM matches WHERE (board, game_id) = (new.board, new.id));
        DELETE FROM matches WHERE (board, game_id) = (new.board, new.id);
    END;
"""

VERSION_5 = """
    -- What the referee has learned of how people play at each board, as JSON.
    CREATE TABLE habits (board TEXT PRIMARY KEY, habits TEXT NOT NULL);
"""

# The script that leads to each version. A released script never changes.
MIGRATIONS = {4: VERSION_4 + RECORDS, 5: VERSION_5}
