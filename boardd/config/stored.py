"""The settings and maps that the owner's page keeps in the data folder."""

import hashlib
import re
import tomllib
from contextlib import suppress
from pathlib import Path
from typing import Any

from pydantic import Field, ValidationError

from boardd.config.origins import Origins
from boardd.drivers.files import MAX_FILE_BYTES, read_small
from boardd.protocol.errors import BoarddError
from boardd.protocol.invalid import explain
from boardd.protocol.models import Input, name_key
from boardd.protocol.topics import TopicLevel
from boardd.system.files import why_not, write_whole

FILE_NAME = "settings.json"
SET_ASIDE = "settings.damaged.json"
# Version 0.1.0 kept the board that it found in this file. The first change replaces it.
FOUND_BOARD = "found-board.toml"

Table = dict[str, Any]


class Stored(Input):
    """What `settings.json` holds."""

    boards: dict[TopicLevel, Table] = Field({})
    # The board that the daemon found by itself, which gives way to any in the configuration file.
    found: str | None = None
    # This is false once the owner has added or removed a board, so a removed one stays removed.
    searches: bool = True
    shares_records: bool = True
    framed_by: Origins = Field([])

    def table_of(self, board: str) -> Table:
        return table_named(self.boards, board)

    def with_table(self, board: str, table: Table) -> "Stored":
        """Return a copy in which the board has this table. An empty one is left out."""
        boards = {name: t for name, t in self.boards.items() if name_key(name) != name_key(board)}
        if table:
            boards = (
                self.boards | {board: table} if board in self.boards else boards | {board: table}
            )
        return self.model_copy(update={"boards": boards})


def table_named(tables: dict[str, Table], board: str) -> Table:
    return next((table for name, table in tables.items() if name_key(name) == name_key(board)), {})


def read_stored(data_dir: Path) -> Stored:
    """Return the stored settings, or raise `BoarddError` if their file is damaged."""
    file = data_dir / FILE_NAME
    try:
        if file.exists():
            return Stored.model_validate_json(read_small(file))
        if (file := data_dir / FOUND_BOARD).exists():
            boards = Stored.model_validate(tomllib.loads(read_small(file))).boards
            return Stored(boards=boards, found=next(iter(boards), None))
    except OSError as error:
        raise BoarddError(f"cannot read {file}: {why_not(error)}") from None
    except (ValueError, RecursionError) as error:
        cause = explain(error) if isinstance(error, ValidationError) else error
        raise BoarddError(f"{file} is damaged: {cause}") from None
    return Stored()


def write_stored(data_dir: Path, stored: Stored) -> None:
    """Save the settings, or raise `BoarddError`. A damaged file is kept under another name."""
    file, text = data_dir / FILE_NAME, stored.model_dump_json(indent=2)
    if len(text.encode()) >= MAX_FILE_BYTES:
        raise BoarddError("the settings are too long to keep")
    try:
        read_stored(data_dir)
    except BoarddError:
        with suppress(OSError):
            file.replace(data_dir / SET_ASIDE)
    try:
        # It may hold a broker's password.
        write_whole(file, f"{text}\n", mode=0o600)
        (data_dir / FOUND_BOARD).unlink(missing_ok=True)
    except OSError as error:
        raise BoarddError(f"cannot write {file}: {error.strerror}") from None


def stored_map(data_dir: Path, board: str, family: str) -> Path:
    """Return where the page keeps a board's map. Any board's name makes a short, plain one."""
    key = name_key(board)
    plain, digest = re.sub("[^a-z0-9]", "", key), hashlib.sha256(key.encode()).hexdigest()[:8]
    return data_dir / f"map-{plain}-{digest}.{family}.csv"


def stored_files(data_dir: Path) -> list[Path]:
    """Return the files of settings and maps that the folder holds."""
    patterns = FILE_NAME, FOUND_BOARD, "map-*.csv"
    return [file for pattern in patterns for file in sorted(data_dir.glob(pattern))]
