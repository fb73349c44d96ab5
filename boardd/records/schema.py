"""The records' tables, which are in the journal's file."""

from boardd.journal.store import Store
from boardd.records import version4
from boardd.records.reading import TREND_GAMES

# Version 4 had these too. They are kept as they are, as converting them would take a Pi long.
SUMS = (
    """CREATE TABLE IF NOT EXISTS matches (
        id INTEGER PRIMARY KEY,     -- its record's `place`
        board TEXT NOT NULL,
        game_id INTEGER NOT NULL,
        game TEXT NOT NULL,
        time REAL NOT NULL,
        summary TEXT NOT NULL,      -- JSON
        UNIQUE (board, game_id)
    )""",
    # A player has a row for each match, and one more, with no rank, for each leg of a medley.
    """CREATE TABLE IF NOT EXISTS plays (
        match INTEGER NOT NULL,
        player TEXT NOT NULL,       -- a `key` of `players`
        game TEXT NOT NULL,
        side INTEGER NOT NULL,
        rank INTEGER,               -- null when playing alone, or with a bot
        best_turn NUMERIC NOT NULL,
        figures TEXT NOT NULL       -- JSON
    )""",
    "CREATE INDEX IF NOT EXISTS plays_by_match ON plays (match, player, side, rank)",
    "CREATE INDEX IF NOT EXISTS plays_by_player ON plays (player, match, side, rank)",
    "CREATE INDEX IF NOT EXISTS plays_by_game ON plays (player, game, match, best_turn)",
    """CREATE TABLE IF NOT EXISTS careers (
        player TEXT, game TEXT, figure TEXT, total NUMERIC NOT NULL,
        PRIMARY KEY (player, game, figure)
    ) WITHOUT ROWID""",
)

TABLES = (
    # With this index, a rating is found as quickly however many unrated games came after it.
    "ALTER TABLE plays ADD COLUMN rated INTEGER NOT NULL DEFAULT 0",
    "CREATE INDEX rated_plays ON plays (player, game, match) WHERE rated",
    """CREATE TABLE records (
        id TEXT PRIMARY KEY,
        board TEXT NOT NULL,
        game_id INTEGER NOT NULL,   -- below 0 if it was received from another daemon
        revision INTEGER NOT NULL,
        finished INTEGER NOT NULL,
        unpublished INTEGER NOT NULL,
        record BLOB NOT NULL,       -- zlib of JSON, with placeholders for people's names
        uncopied INTEGER NOT NULL DEFAULT 1, -- its second copy is still to be written
        place INTEGER,              -- in the history; null until it has counted, and so is shared
        UNIQUE (board, game_id)
    )""",
    "CREATE INDEX records_by_place ON records (place) WHERE place NOT NULL",
    "CREATE INDEX records_to_copy ON records (revision) WHERE uncopied",
    "CREATE INDEX records_to_publish ON records (board, revision) WHERE unpublished",
    # A merged or deleted player keeps their row, so that other daemons can be told of it.
    """CREATE TABLE players (
        id TEXT PRIMARY KEY DEFAULT (lower(hex(randomblob(8)))),
        key TEXT UNIQUE,            -- the name without its case; null once merged or deleted
        name TEXT,
        merged_into TEXT,
        given_rating REAL,          -- stands in until they have earned one
        -- These four decide between the changes that different daemons have made.
        deleted INTEGER NOT NULL DEFAULT 0,
        merges INTEGER NOT NULL DEFAULT 0,
        renames INTEGER NOT NULL DEFAULT 0, -- -1 if the name is a stand-in for a lost one
        ratings INTEGER NOT NULL DEFAULT 0,
        revision INTEGER NOT NULL DEFAULT 0 -- rises with each change to the row
    )""",
    """CREATE TABLE seats (
        board TEXT,
        game_id INTEGER,
        number INTEGER,             -- an index into the game's players
        player TEXT,                -- an `id` of `players`; null for a bot
        PRIMARY KEY (board, game_id, number)
    ) WITHOUT ROWID""",
    "CREATE INDEX seats_by_player ON seats (player)",
    # Each game's latest record says how its statistics are worked out.
    """CREATE TABLE formulas (
        game TEXT PRIMARY KEY, formulas TEXT NOT NULL, place INTEGER NOT NULL DEFAULT 0
    ) WITHOUT ROWID""",
    """CREATE TRIGGER add_to_career AFTER INSERT ON plays BEGIN
        INSERT INTO careers SELECT new.player, new.game, key, value FROM json_each(new.figures)
            WHERE true ON CONFLICT DO UPDATE SET total = total + excluded.total;
    END""",
    """CREATE TRIGGER take_from_career AFTER DELETE ON plays
    WHEN old.player IN (SELECT key FROM players) BEGIN
        UPDATE careers SET total = total - each.value FROM json_each(old.figures) AS each
            WHERE (player, game, figure) = (old.player, old.game, each.key);
    END""",
)


def create_tables(store: Store) -> None:
    """Do nothing if they are there. Those of version 4 are taken over."""
    if store.has_table("records"):
        return
    with store.transaction():
        # A command and the daemon may both have got this far.
        if store.has_table("records"):
            return
        old_players = version4.take_players(store)
        for statement in (*SUMS, *TABLES):
            store.database.execute(statement)
        store.database.executemany("INSERT INTO players (key, name) VALUES (?, ?)", old_players)
        version4.add_formulas(store)
        version4.order_drafts(store)
        version4.mark_rated_plays(store, TREND_GAMES)
