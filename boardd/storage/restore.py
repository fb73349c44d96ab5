"""Puts a backup in the journal's place."""

import sqlite3
from contextlib import closing
from pathlib import Path

from boardd.journal import checksummed
from boardd.journal.backup import write_snapshot
from boardd.journal.database import JournalError, check, connect, locked, open_for_writing
from boardd.journal.notices import REPAIR_DUE
from boardd.journal.numbers import FILE_NAME as NUMBERS
from boardd.journal.numbers import SKIPPED_AFTER_A_LOSS, Numbers, numbers_of, read_numbers
from boardd.journal.replacing import REPLACEMENT, set_aside, unused_folder, use_replacement
from boardd.journal.store import Store
from boardd.records.copies import mark_all_uncopied
from boardd.records.schema import create_tables
from boardd.storage.repair import COMPANION_FILES


def restore(data_dir: Path, copy: Path) -> Path | None:
    """Return the folder that the old journal was moved to, if there was one."""
    draft = data_dir / "restoring"
    try:
        if not check(copy, whole=True):
            raise JournalError(f"{copy} is not a boardd backup")
        with locked(data_dir):
            with connect(copy) as source:
                write_snapshot(source, draft)
            with closing(open_for_writing(draft)) as database:
                create_tables(store := Store(database))
                mark_all_uncopied(store)
                numbers = _go_on_from_todays_numbers(store, data_dir)
            aside = unused_folder(data_dir, "before-restore")
            draft.rename(data_dir / REPLACEMENT)
            set_aside(data_dir, (*COMPANION_FILES, REPAIR_DUE), aside)
            use_replacement(data_dir, aside)
            checksummed.save(data_dir / NUMBERS, numbers)
    except OSError as error:
        raise JournalError(f"cannot restore {copy}: {error}") from None
    except sqlite3.Error as error:
        raise JournalError(f"{copy} is not a sound backup: {error}") from None
    return aside if aside.exists() else None


def _go_on_from_todays_numbers(store: Store, data_dir: Path) -> Numbers:
    boards = noted.boards if (noted := read_numbers(data_dir)) else {}
    for board, position in boards.items():
        seq = store.head(board).seq
        store.add_gap(board, seq + 1, max(seq, position.seq) + SKIPPED_AFTER_A_LOSS)
    return numbers_of(store, boards)
