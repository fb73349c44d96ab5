"""Makes the journal fit for use, before the daemon or a command opens it."""

import logging
import time
from contextlib import closing, suppress
from pathlib import Path

from boardd.config.config import Config
from boardd.journal import competition_copies, numbers
from boardd.journal.database import (
    FILE_NAME,
    JournalDamaged,
    JournalError,
    JournalInUse,
    explaining_errors,
    locked,
    open_for_writing,
    refuse_a_foreign,
    roll_back_after_a_crash,
)
from boardd.journal.notices import REPAIR_DUE, ask_for_repair, repair_due, report_damage
from boardd.journal.replacing import REPLACEMENT, set_aside, unused_folder, use_replacement
from boardd.journal.store import Store
from boardd.records import copies
from boardd.storage import backups
from boardd.storage.inspection import find_damage, is_another_journal
from boardd.storage.rebuild import rebuild
from boardd.storage.rescue import bring_back, rescued_folder
from boardd.storage.second_folder import second_folder_to_rebuild_from

log = logging.getLogger(__name__)

# These belong to one journal, and leave the data folder with it.
COMPANION_FILES = (numbers.FILE_NAME, copies.FOLDER, competition_copies.FOLDER, backups.FOLDER)
DAEMON_REPAIRS_WITHIN_SECONDS = 600
LOOK_AGAIN_SECONDS = 2


def repair_if_damaged(config: Config, whole: bool = False) -> None:
    """A journal that is newer or another program's is refused, and left as it is."""
    data_dir = config.data_dir.absolute()
    path = data_dir / FILE_NAME
    with explaining_errors(path), locked(data_dir):
        if rescued := rescued_folder():
            _take_back(rescued, data_dir)
        if (data_dir / REPLACEMENT).exists():
            (data_dir / REPAIR_DUE).unlink(missing_ok=True)
            use_replacement(data_dir, aside := unused_folder(data_dir, "damaged"))
            log.warning("finished replacing the journal; any old files are in %s", aside)
        roll_back_after_a_crash(path)
        if cause := find_damage(data_dir, whole) or _is_only_in_the_second_folder(config):
            _repair(config, data_dir, cause)
        elif path.exists() and is_another_journal(data_dir):
            set_aside(data_dir, COMPANION_FILES, aside := unused_folder(data_dir, "replaced"))
            report_damage(
                data_dir,
                "Another journal has taken this one's place. "
                f"The copies and backups of the earlier one are in {aside}.",
            )


def repair_for_a_command(config: Config, whole: bool) -> None:
    """Take the lock only if there is damage. A running daemon is left to do the repair itself."""
    data_dir, deadline = config.data_dir, time.monotonic() + DAEMON_REPAIRS_WITHIN_SECONDS
    was_seen = False
    while cause := find_damage(data_dir, whole):
        with suppress(JournalInUse):
            repair_if_damaged(config, whole)
            return
        if time.monotonic() > deadline:
            raise JournalDamaged(data_dir / FILE_NAME, cause)
        # At first sight, the daemon may be about to put a deleted file back.
        if was_seen and not repair_due(data_dir):
            ask_for_repair(data_dir, cause)
        was_seen = not repair_due(data_dir)
        time.sleep(LOOK_AGAIN_SECONDS)


def report_put_back(data_dir: Path, aside: Path) -> None:
    report_damage(
        data_dir,
        "The journal was deleted or replaced during play, and has been put back. Lost: nothing."
        + f" What was found in its place is in {aside}." * aside.exists(),
    )


def _take_back(rescued: Path, data_dir: Path) -> None:
    refuse_a_foreign(data_dir / FILE_NAME)
    set_aside(data_dir, COMPANION_FILES, aside := unused_folder(data_dir, "replaced"))
    bring_back(rescued, data_dir)
    use_replacement(data_dir, aside)
    with closing(open_for_writing(data_dir / FILE_NAME)) as database:
        copies.mark_all_uncopied(Store(database))
    report_put_back(data_dir, aside)


def _is_only_in_the_second_folder(config: Config) -> str | None:
    is_new = not (config.data_dir / FILE_NAME).exists()
    return "the data folder is empty" if is_new and second_folder_to_rebuild_from(config) else None


def _repair(config: Config, data_dir: Path, cause: str) -> None:
    log.warning("the journal is damaged (%s); rebuilding it", cause)
    # A crash from here on leaves the repair still due.
    ask_for_repair(data_dir, cause)
    try:
        with explaining_errors(data_dir / REPLACEMENT):
            losses = rebuild(data_dir, second_folder_to_rebuild_from(config))
    except JournalError as error:
        raise JournalError(
            f"the journal is damaged ({cause}), and was left as it is: {error}"
        ) from None
    aside = unused_folder(data_dir, "damaged")
    has_files = any(data_dir.glob(f"{FILE_NAME}*"))
    report_damage(
        data_dir,
        f"The journal was damaged ({cause}) and has been rebuilt. {losses.describe()}"
        + f" The damaged files are in {aside}." * has_files,
    )
    (data_dir / REPAIR_DUE).unlink(missing_ok=True)
    use_replacement(data_dir, aside)
