"""Notes how far each board has got, outside the journal, so that a loss inside it is noticed.

SQLite takes a bad block in its write-ahead log for the log's end, and reports nothing. The note
is written after a dart is shown and is not synced, so it may be behind the journal but never ahead.
"""

import os
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from boardd.journal import checksummed
from boardd.journal.schema import MIGRATIONS
from boardd.journal.store import Store

FILE_NAME = "numbers.json.gz"
# After a loss, numbers go on from this far ahead, in case the note was behind as well.
SKIPPED_AFTER_A_LOSS = 100_000


class Position(NamedTuple):
    seq: int = 0
    game: int | None = None
    is_finished: bool = False


class Numbers(NamedTuple):
    journal: str  # the daemon's id
    boards: dict[str, Position]
    version: int = max(MIGRATIONS)


def numbers_of(store: Store, boards: Iterable[str]) -> Numbers:
    positions = {}
    for board in boards:
        head = store.head(board)
        is_finished = bool(head.game and store.result(board, head.game))
        positions[board] = Position(head.seq, head.game, is_finished)
    return Numbers(store.daemon_id(), positions)


def read_numbers(folder: Path) -> Numbers | None:
    if not (noted := checksummed.load(folder / FILE_NAME)):
        return None
    journal, boards, version = noted[:3]
    return Numbers(journal, {name: Position(*at[:3]) for name, at in boards.items()}, version)


def write_numbers(folder: Path, numbers: Numbers) -> None:
    """Write over the old note, as a new file for each dart would wear the card."""
    descriptor = os.open(folder / FILE_NAME, os.O_WRONLY | os.O_CREAT, 0o600)
    try:
        os.write(descriptor, checksummed.encode(numbers))
    finally:
        os.close(descriptor)


def sync_numbers(folder: Path) -> None:
    with suppress(FileNotFoundError), (folder / FILE_NAME).open("rb") as file:
        os.fsync(file.fileno())
