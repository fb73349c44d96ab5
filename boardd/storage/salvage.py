"""Reads the rows that survive in a damaged database."""

import sqlite3
import zlib
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from pydantic_core import from_json

# These can be long enough to fill a page. Each holds one JSON value a line, or null.
JSON_COLUMNS = {
    "entries": ("entry", "events"),
    "games": ("result",),
    "drafts": ("record",),
    "competition_entries": ("entry",),
    "habits": ("habits",),
    "bed_history": ("history",),
    "matches": ("summary",),
    "plays": ("figures",),
}
# The search for the next readable row goes this far past a bad page, in steps that grow.
MOST_ROWS_SKIPPED = 10_000_000
ROWS_SKIPPED_SINGLY = 200

Row = dict[str, Any]


def tables_of(database: sqlite3.Connection) -> dict[str, str]:
    """Return each table's name and definition, or nothing if the list of them cannot be read."""
    try:
        return dict(database.execute("SELECT name, sql FROM sqlite_master WHERE type = 'table'"))
    except (sqlite3.Error, UnicodeError):
        return {}


def surviving_rows(database: sqlite3.Connection, table: str) -> Iterator[Row]:
    if not (definition := tables_of(database).get(table)):
        return
    read = _until_a_bad_page if "WITHOUT ROWID" in definition else _around_bad_pages
    yield from (row for row in read(database, table) if _is_sound(table, row))


def insert(database: sqlite3.Connection, table: str, row: Row) -> None:
    """Do nothing if an earlier source had the row."""
    values = ", ".join("?" * len(row))
    query = f"INSERT OR IGNORE INTO {table} ({', '.join(row)}) VALUES ({values})"
    database.execute(query, tuple(row.values()))


def _until_a_bad_page(database: sqlite3.Connection, table: str) -> Iterator[Row]:
    with suppress(sqlite3.Error):
        rows = database.execute(f"SELECT * FROM {table} NOT INDEXED")
        columns = [column[0] for column in rows.description]
        yield from (dict(zip(columns, row, strict=True)) for row in rows)


def _around_bad_pages(database: sqlite3.Connection, table: str) -> Iterator[Row]:
    """Ask for one row at a time, as a scan ends at the first bad page."""
    query = f"SELECT rowid, * FROM {table} WHERE rowid >= ? ORDER BY rowid LIMIT 1"
    start = skipped = 0
    while skipped < MOST_ROWS_SKIPPED:
        try:
            if not (row := (rows := database.execute(query, (start,))).fetchone()):
                return
        except sqlite3.Error:
            row = None
        if row and row[0] >= start:
            yield {
                each[0]: value for each, value in zip(rows.description[1:], row[1:], strict=True)
            }
            start, skipped = row[0] + 1, 0
        else:
            step = 1 + skipped // ROWS_SKIPPED_SINGLY
            start, skipped = start + step, skipped + step


def _is_sound(table: str, row: Row) -> bool:
    try:
        if table == "records":
            zlib.decompress(row["record"])
        for column in JSON_COLUMNS.get(table, ()):
            for line in () if row[column] is None else row[column].split("\n"):
                from_json(line)
    except (zlib.error, ValueError, TypeError, AttributeError):
        return False
    return True
