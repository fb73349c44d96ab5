"""Reads SQLite's write-ahead log beyond a bad block, which SQLite itself takes for the log's end.

The layouts are from sqlite.org/fileformat2.html and sqlite.org/walformat.html.
"""

import shutil
import sqlite3
import struct
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from boardd.journal.database import connect

LOG_HEADER_BYTES = 32
LOG_MAGIC = b"\x37\x7f\x06"
FRAME_HEADER = struct.Struct(">II8sII")
INDEX_HEADER = struct.Struct("=16xI12x8s")  # how many frames are valid, and the log's salt
PAGE_SIZE_OFFSET = 16
PAGE_COUNT_OFFSET = 28


class Frame(NamedTuple):
    page_number: int
    is_commit: bool
    salt: bytes  # the same for all frames since the log last started afresh
    checksum: tuple[int, int]
    summed_header: bytes  # the part of its header that the checksum covers
    page: bytes


def has_commits_after_a_bad_block(path: Path) -> bool:
    """Notice a loss that the note of numbers is too old for, as after a power cut.

    One such transaction proves nothing, because a power cut can tear the last one.
    """
    with suppress(OSError, struct.error, sqlite3.Error):
        log = Path(f"{path}-wal").read_bytes()
        with connect(path) as database:
            database.execute("PRAGMA user_version")
            (page_bytes,) = database.execute("PRAGMA page_size").fetchone()
            valid, salt = INDEX_HEADER.unpack_from(Path(f"{path}-shm").read_bytes())
        frames = _frames(log, page_bytes, valid)
        return sum(frame.is_commit and frame.salt == salt for frame in frames) > 1
    return False


def copy_with_sound_frames(path: Path, copy: Path) -> None:
    """Copy a database, with the latest sound version of each page that its log has.

    Most pages are in the log many times, so a bad block seldom holds the only version of a row.
    """
    log = Path(f"{path}-wal").read_bytes()
    frames = list(_sound_frames(log, _page_bytes(path, log)))
    shutil.copyfile(path, copy)
    with copy.open("r+b") as file:
        uncommitted = {}
        for frame in frames:
            if frame.salt != frames[0].salt:
                break
            uncommitted[frame.page_number] = frame.page
            while frame.is_commit and uncommitted:
                number, page = uncommitted.popitem()
                file.seek((number - 1) * len(page))
                file.write(page)
        # With no count in its header, SQLite goes by the file's size.
        file.seek(PAGE_COUNT_OFFSET)
        file.write(bytes(4))


def _page_bytes(path: Path, log: bytes) -> int:
    """Both files' headers give the size of a page, and a bad block can be in only one."""
    if log.startswith(LOG_MAGIC):
        return int.from_bytes(log[8:12])
    with path.open("rb") as file:
        file.seek(PAGE_SIZE_OFFSET)
        return int.from_bytes(file.read(2))


def _frames(log: bytes, page_bytes: int, skipped: int = 0) -> Iterator[Frame]:
    step = FRAME_HEADER.size + page_bytes
    for start in range(LOG_HEADER_BYTES + skipped * step, len(log) - step + 1, step):
        number, size, salt, low, high = FRAME_HEADER.unpack_from(log, start)
        page = log[start + FRAME_HEADER.size : start + step]
        yield Frame(number, bool(size), salt, (low, high), log[start : start + 8], page)


def _sound_frames(log: bytes, page_bytes: int) -> Iterator[Frame]:
    """Each checksum goes on from the one before, so a frame is checked from its neighbour's."""
    before = struct.unpack_from(">II", log, LOG_HEADER_BYTES - 8)
    for frame in _frames(log, page_bytes):
        low, high = before
        # SQLite sums in the byte order of the machine that wrote the log.
        for first, second in struct.iter_unpack("=II", frame.summed_header + frame.page):
            low = (low + first + high) & 0xFFFFFFFF
            high = (high + second + low) & 0xFFFFFFFF
        if frame.page_number and (low, high) == frame.checksum:
            yield frame
        before = frame.checksum
