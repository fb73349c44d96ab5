"""What `boardd doctor` checks in the data folder. Each says what it found, or raises the fix."""

from contextlib import suppress

from boardd.board.bed_watcher import silent_beds, stored_history
from boardd.config.board_setup import BoardSetup
from boardd.config.config import Config
from boardd.journal.database import (
    FILE_NAME,
    JournalError,
    check,
    explaining_errors,
    open_for_reading,
)
from boardd.journal.notices import damage_reports
from boardd.journal.recovery import restore_session
from boardd.journal.schema import MIGRATIONS
from boardd.journal.store import Store
from boardd.plugins import GAMES
from boardd.protocol.status import silence_in_words
from boardd.records.copies import COPIED_AT_ONCE, is_copied, match_files, read_players
from boardd.storage.backups import backups_in
from boardd.storage.inspection import find_damage
from boardd.storage.second_folder import mounted_backup_dir


class RepairNeeded(JournalError):
    """The fix is to rebuild the journal, which the page offers to do."""


def check_database(config: Config) -> str:
    path = config.data_dir.absolute() / FILE_NAME
    if cause := find_damage(config.data_dir, whole=True):
        raise RepairNeeded(f"{path} is damaged ({cause}); start or restart boardd to rebuild it")
    if reports := damage_reports(config.data_dir):
        raise JournalError(" ".join([*reports, "`boardd doctor --dismiss` clears this notice."]))
    version = check(path)
    return f"{path} is sound, at version {version}" if version else "none yet; the daemon makes it"


def check_copies(config: Config) -> str:
    data_dir, records = config.data_dir, []
    if _is_up_to_date(config):
        with open_for_reading(data_dir) as database:
            if Store(database).has_table("records"):
                query = f"SELECT id, revision FROM records {COPIED_AT_ONCE}"
                records = database.execute(query).fetchall()
    bad = sum(not is_copied(data_dir, *record) for record in records)
    if bad := bad + bool(match_files(data_dir) and not read_players(data_dir)):
        raise JournalError(
            f"files of the matches' second copy are damaged or missing ({bad}); boardd writes "
            "them again within a day, or after a restart and two minutes without play"
        )
    found = f"{len(records)} matches have a second copy; {len(backups_in(data_dir))} backups"
    return found + (f"; more go to {mounted_backup_dir(config)}" if config.backup_dir else "")


def problem_of_game(config: Config, board: str) -> str | None:
    """Return why the board's unfinished game cannot go on, as when its plugin is missing."""
    if not _is_up_to_date(config):
        return None
    with open_for_reading(config.data_dir) as database:
        return restore_session(Store(database), GAMES, board).problem


def problem_of_beds(config: Config, setup: BoardSetup) -> str | None:
    """Name the beds that were silent when the daemon stopped."""
    if not _is_up_to_date(config):
        return None
    with open_for_reading(config.data_dir) as database:
        history = stored_history(Store(database), setup.name)
    return silence_in_words(silent_beds(history, setup.driver))


def _is_up_to_date(config: Config) -> bool:
    path = config.data_dir / FILE_NAME
    with suppress(JournalError), explaining_errors(path):
        return check(path) == max(MIGRATIONS)
    return False
