"""The journal's tables, and the steps that bring an older file up to date.

The records keep their tables in the same file. Those are in `boardd/records/schema.py`.
"""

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

VERSION_5 = """
    -- What the referee has learned of how people play at each board, as JSON.
    CREATE TABLE habits (board TEXT PRIMARY KEY, habits TEXT NOT NULL);

    -- The hits that each board has reported over its life, as JSON, to find beds that go silent.
    CREATE TABLE bed_history (board TEXT PRIMARY KEY, history TEXT NOT NULL);

    -- Event numbers that no entry has: they were lost, or left out so that none is used twice.
    CREATE TABLE gaps (board TEXT NOT NULL, first_seq INTEGER NOT NULL, last_seq INTEGER NOT NULL);

    -- The match of another board in which a board plays, with a recent state of it as JSON.
    CREATE TABLE joined_matches (board TEXT PRIMARY KEY, host TEXT NOT NULL, state TEXT NOT NULL);

    -- Such a board's signals wait here until the match's host has them. The table is nearly
    -- always empty, and an index would only add to each dart's writes.
    CREATE TABLE kept_signals (
        id TEXT NOT NULL,
        board TEXT NOT NULL,
        host TEXT NOT NULL,
        came_at REAL NOT NULL,      -- by the monotonic clock, so only differences mean anything
        relay TEXT NOT NULL         -- the command, as JSON
    );

    -- The boards of other daemons that have been seen on the broker.
    CREATE TABLE known_boards (name TEXT PRIMARY KEY);

    -- The unfinished games that were deleted. Their events stay, since the numbers have no gaps.
    CREATE TABLE discarded (board TEXT NOT NULL, game_id INTEGER NOT NULL, UNIQUE (board, game_id));

    -- The log of each competition that this daemon keeps.
    CREATE TABLE competition_entries (
        competition TEXT NOT NULL,
        number INTEGER NOT NULL,    -- from 1
        entry TEXT NOT NULL,        -- JSON
        checksum INTEGER NOT NULL,  -- of this entry and all before it
        UNIQUE (competition, number)
    );
    CREATE TABLE deleted_competitions (id TEXT PRIMARY KEY);

    -- How far each of their unfinished matches has got, so that another board can go on with it.
    CREATE TABLE match_progress (
        competition TEXT NOT NULL,
        match INTEGER NOT NULL,
        token TEXT NOT NULL,        -- of the call that it was played under
        revision INTEGER NOT NULL,
        progress TEXT NOT NULL
    );

    -- A game's record waits here, from the write that ends the game until it is filed.
    CREATE TABLE drafts (
        board TEXT NOT NULL,
        game_id INTEGER NOT NULL,
        seq INTEGER NOT NULL,       -- of the state that it is of; 0 for a game of version 4
        record TEXT,                -- JSON; null if it has to be made from the entries
        UNIQUE (board, game_id)
    );
    CREATE INDEX new_drafts ON drafts (seq > 0) WHERE seq > 0;
    INSERT INTO drafts SELECT board, id, 0, NULL FROM games ORDER BY board, id;
    -- Version 4 had not yet added these to its players' careers. `recorded` is no longer used.
    REPLACE INTO drafts SELECT board, id, last_seq, NULL FROM games INDEXED BY games_to_record
        WHERE result NOT NULL AND NOT recorded;
    DROP INDEX games_to_record;
"""

# The script that leads to each version. A released script never changes.
MIGRATIONS = {4: VERSION_4, 5: VERSION_5}
