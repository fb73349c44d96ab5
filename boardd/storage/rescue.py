"""Carries the journal over a restart of the service, whose data folder only systemd can make.

The unit gives the service a cache folder for this. Elsewhere, the daemon makes the folder itself.
"""

import os
import shutil
from collections.abc import Mapping
from pathlib import Path

from boardd.journal.backup import write_snapshot
from boardd.journal.database import FILE_NAME, connect
from boardd.journal.replacing import REPLACEMENT
from boardd.journal.store import Store
from boardd.system.files import replace_whole


def rescue_folder() -> Path | None:
    folder = os.environ.get("BOARDD_RESCUE_DIR")
    return Path(folder) if folder else None


def rescue(store: Store, folder: Path, settings: Mapping[str, bytes]) -> None:
    for name, content in settings.items():
        replace_whole(folder / name, content, mode=0o600)
    write_snapshot(store.database, folder / FILE_NAME)


def rescued_folder() -> Path | None:
    folder = rescue_folder()
    return folder if folder and (folder / FILE_NAME).exists() else None


def bring_back(folder: Path, data_dir: Path) -> None:
    """Leave the rescued journal as the replacement, and empty the rescue folder."""
    with connect(folder / FILE_NAME) as rescued:
        write_snapshot(rescued, data_dir / REPLACEMENT)
    (folder / FILE_NAME).unlink()
    for file in folder.iterdir():
        shutil.move(file, data_dir / file.name)
