"""Puts a staged backup in the journal's place. A daemon does that between two runs of its parts."""

import logging
import shutil
import sqlite3
from contextlib import closing, suppress
from pathlib import Path

from boardd.config import stored
from boardd.config.config import Config
from boardd.journal import checksummed
from boardd.journal.database import FILE_NAME, JournalError, locked, open_for_writing
from boardd.journal.notices import REPAIR_DUE, report_damage
from boardd.journal.numbers import FILE_NAME as NUMBERS
from boardd.journal.numbers import SKIPPED_AFTER_A_LOSS, Numbers, numbers_of, read_numbers
from boardd.journal.replacing import REPLACEMENT, set_aside, unused_folder, use_replacement
from boardd.journal.store import Store
from boardd.storage.repair import COMPANION_FILES
from boardd.storage.staging import SETTINGS_FOLDER, Staged, stage
from boardd.system.files import replace_whole, sync_folder

log = logging.getLogger(__name__)

# Only a whole staged backup gets this name, so a restore that a crash cut short can be finished.
RESTORE_DUE = "restore-due"
SET_ASIDE = "before-restore"


def restore(config: Config, backup: Path) -> tuple[Staged, Path | None]:
    """Restore with no daemon running. Also return where the old journal went, if there was one."""
    data_dir, folder = config.data_dir, config.data_dir / "restoring"
    try:
        with locked(data_dir):
            for earlier in (folder, data_dir / RESTORE_DUE):
                shutil.rmtree(earlier, ignore_errors=True)
            staged = stage(config, backup, folder)
            ask_for_restore(data_dir, folder)
            aside = _put_in_place(data_dir)
    except (OSError, sqlite3.Error) as error:
        raise JournalError(f"cannot restore {backup}: {error}") from None
    return staged, aside if aside.exists() else None


def ask_for_restore(data_dir: Path, staged: Path) -> None:
    """A running daemon notices this, and starts its parts again."""
    sync_folder(staged)
    staged.rename(data_dir / RESTORE_DUE)
    sync_folder(data_dir)


def is_restore_due(data_dir: Path) -> bool:
    with suppress(OSError):
        return (data_dir / RESTORE_DUE).is_dir()
    return False


def restore_if_due(data_dir: Path) -> None:
    """A failure is reported as damage is, and the daemon goes on with the journal that it has."""
    if not is_restore_due(data_dir):
        return
    with locked(data_dir):
        try:
            log.info("restored a backup; what was there is in %s", _put_in_place(data_dir))
        except (JournalError, OSError, sqlite3.Error) as error:
            shutil.rmtree(data_dir / RESTORE_DUE)
            report_damage(data_dir, f"A restore could not be finished ({error}). Try it again.")


def _put_in_place(data_dir: Path) -> Path:
    due, aside = data_dir / RESTORE_DUE, unused_folder(data_dir, SET_ASIDE)
    if (due / FILE_NAME).exists():
        with closing(open_for_writing(due / FILE_NAME)) as database:
            checksummed.save(due / NUMBERS, _go_on_from_todays_numbers(Store(database), data_dir))
        (due / FILE_NAME).rename(data_dir / REPLACEMENT)
    if (data_dir / REPLACEMENT).exists():
        set_aside(data_dir, (*COMPANION_FILES, REPAIR_DUE), aside)
        use_replacement(data_dir, aside)
    if (due / NUMBERS).exists():
        (due / NUMBERS).rename(data_dir / NUMBERS)
    if (settings := due / SETTINGS_FOLDER / stored.FILE_NAME).exists():
        set_aside(data_dir, [file.name for file in stored.stored_files(data_dir)], aside)
        # They are copied, so that all are still there if this has to be done again.
        for file in stored.stored_files(settings.parent):
            replace_whole(data_dir / file.name, file.read_bytes(), mode=0o600)
        sync_folder(data_dir)
        settings.unlink()
    shutil.rmtree(due)
    sync_folder(data_dir)
    return aside


def _go_on_from_todays_numbers(store: Store, data_dir: Path) -> Numbers:
    boards = noted.boards if (noted := read_numbers(data_dir)) else {}
    for board, position in boards.items():
        seq = store.head(board).seq
        store.add_gap(board, seq + 1, max(seq, position.seq) + SKIPPED_AFTER_A_LOSS)
    return numbers_of(store, boards)
