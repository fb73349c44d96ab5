"""Finds this journal's place in `backup_dir`, which may be a stick that is not plugged in."""

from contextlib import suppress
from pathlib import Path

from boardd.config.config import Config
from boardd.journal.database import JournalError
from boardd.journal.numbers import read_numbers
from boardd.records.copies import match_files, read_players


def second_folder(config: Config, journal: str) -> Path:
    """Each journal has a folder of its own, so that a fresh start overwrites nothing."""
    return mounted_backup_dir(config) / f"boardd-{journal}"


def mounted_backup_dir(config: Config) -> Path:
    """Refuse an empty mount point, through which the backups would fill the card."""
    if not (folder := config.backup_dir) or not folder.is_dir():
        raise JournalError(f"{folder} is not there; plug its drive in, or make the folder")
    on_the_card = {each.stat().st_dev for each in (Path("/"), config.data_dir) if each.exists()}
    if folder.stat().st_dev in on_the_card:
        raise JournalError(f"{folder} is not on a drive of its own; plug one in, and mount it")
    return folder


def second_folder_to_rebuild_from(config: Config) -> Path | None:
    """With nothing left that names the journal, take the one with the most matches."""
    with suppress(JournalError, OSError):
        if noted := read_numbers(config.data_dir) or read_players(config.data_dir):
            return second_folder(config, noted.journal)
        folders = filter(read_players, mounted_backup_dir(config).glob("boardd-*"))
        return max(folders, key=lambda folder: len(match_files(folder)), default=None)
    return None
