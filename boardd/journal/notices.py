"""Two text files in the data folder: that a repair is due, and what past damage has cost."""

import logging
from contextlib import suppress
from pathlib import Path

from boardd.system.files import replace_whole, sync_folder

log = logging.getLogger(__name__)

REPAIR_DUE = "repair-due.txt"
DAMAGE = "damage.txt"
MOST_DAMAGE_SHOWN = 5


def ask_for_repair(data_dir: Path, cause: object) -> None:
    """Any process that meets damage leaves this note, for the one that holds the folder's lock."""
    with suppress(OSError):
        replace_whole(data_dir / REPAIR_DUE, str(cause).encode())


def repair_due(data_dir: Path) -> str | None:
    """Return the cause that was given."""
    return _read(data_dir / REPAIR_DUE)


def report_damage(data_dir: Path, report: str) -> None:
    log.error("%s", report)
    earlier = _read(data_dir / DAMAGE)
    replace_whole(data_dir / DAMAGE, f"{earlier or ''}\n{report}\n".lstrip().encode())
    sync_folder(data_dir)


def damage_reports(data_dir: Path) -> list[str]:
    return (_read(data_dir / DAMAGE) or "").splitlines()[-MOST_DAMAGE_SHOWN:]


def dismiss_damage(data_dir: Path) -> None:
    (data_dir / DAMAGE).unlink(missing_ok=True)


def _read(path: Path) -> str | None:
    try:
        text = path.read_text("utf-8").strip()
    except (FileNotFoundError, NotADirectoryError):
        return None
    except (OSError, ValueError):
        text = ""
    return text if text and "\0" not in text else f"{path} cannot be read"
