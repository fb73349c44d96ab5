"""The second copy of each competition's log: a file that gains a line with each entry.

It is written after the journal and never waited for, so a failure only leaves it short.
"""

from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from boardd.journal.checksummed import make_folder
from boardd.system.files import replace_whole

FOLDER = "competitions"

# This is an entry and its checksum.
Row = tuple[str, int]


def copied_ids(data_dir: Path) -> list[str]:
    return sorted(path.stem for path in (data_dir / FOLDER).glob("*.log"))


def read_copy(data_dir: Path, competition: str) -> list[Row]:
    """Return the rows before the first that cannot be read."""
    rows = []
    with suppress(OSError, ValueError):
        for line in _path(data_dir, competition).read_bytes().splitlines():
            checksum, entry = line.decode().split(" ", 1)
            rows.append((entry, int(checksum)))
    return rows


def write_copy(data_dir: Path, competition: str, rows: Iterable[Row]) -> None:
    with suppress(OSError):
        make_folder(data_dir / FOLDER)
        replace_whole(_path(data_dir, competition), _lines(rows))


def extend_copy(data_dir: Path, competition: str, rows: Iterable[Row]) -> None:
    with suppress(OSError), _path(data_dir, competition).open("ab") as file:
        file.write(_lines(rows))


def remove_copy(data_dir: Path, competition: str) -> None:
    with suppress(OSError):
        _path(data_dir, competition).unlink()


def _path(data_dir: Path, competition: str) -> Path:
    return data_dir / FOLDER / f"{competition}.log"


def _lines(rows: Iterable[Row]) -> bytes:
    return "".join(f"{checksum} {entry}\n" for entry, checksum in rows).encode()
