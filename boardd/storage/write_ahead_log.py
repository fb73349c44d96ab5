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

PAGE_BYTES = 4096
LOG_HEADER_BYTES = 32
FRAME_HEADER = struct.Struct(">II8sII")
FRAME_BYTES = FRAME_HEADER.size + PAGE_BYTES
INDEX_HEADER = struct.Struct("=16xI12x8s")  # how many frames are valid, and the log's salt
PAGE_COUNT_OFFSET = 28


class Frame(NamedTuple):
    page_number: int
    is_commit: bool
    salt: bytes  # the same for all frames since the log last started afresh
    checksum: tuple[int, int]
    summed: bytes  # the start of its header, and its page


def has_commits_after_a_bad_block(path: Path) -> bool:
    """Notice a loss that the note of numbers is too old for, as after a power cut.

    One such transaction proves nothing, because a power cut can tear the last one.
    """
    with suppress(OSError, struct.error, sqlite3.Error):
        log = Path(f"{path}-wal").read_bytes()
        with connect(path) as database:
            database.execute("PRAGMA user_version")
            valid, salt = INDEX_HEADER.unpack_from(Path(f"{path}-shm").read_bytes())
        return sum(frame.is_commit and frame.salt == salt for frame in _frames(log, valid)) > 1
    return False


def copy_with_sound_frames(path: Path, copy: Path) -> None:
    """Copy a database, with the latest sound version of each page that its log has.

    Most pages are in the log many times, so a bad block seldom holds the only version of a row.
    """
    frames = list(_sound_frames(Path(f"{path}-wal").read_bytes()))
    shutil.copyfile(path, copy)
    with copy.open("r+b") as file:
        uncommitted = {}
        for frame in frames:
            if frame.salt != frames[0].salt:
                break
            uncommitted[frame.page_number] = frame.summed[-PAGE_BYTES:]
            while frame.is_commit and uncommitted:
                number, page = uncommitted.popitem()
                file.seek((number - 1) * PAGE_BYTES)
                file.write(page)
        # With no count in its header, SQLite goes by the file's size.
        file.seek(PAGE_COUNT_OFFSET)
        file.write(bytes(4))


def _frames(log: bytes, skipped: int = 0) -> Iterator[Frame]:
    first, last = LOG_HEADER_BYTES + skipped * FRAME_BYTES, len(log) - FRAME_BYTES
    for start in range(first, last + 1, FRAME_BYTES):
        number, size, salt, low, high = FRAME_HEADER.unpack_from(log, start)
        summed = log[start : start + 8] + log[start + FRAME_HEADER.size : start + FRAME_BYTES]
        yield Frame(number, bool(size), salt, (low, high), summed)


def _sound_frames(log: bytes) -> Iterator[Frame]:
    """Each checksum goes on from the one before, so a frame is checked from its neighbour's."""
    before = struct.unpack_from(">II", log, LOG_HEADER_BYTES - 8)
    for frame in _frames(log):
        low, high = before
        # SQLite sums in the byte order of the machine that wrote the log.
        for first, second in struct.iter_unpack("=II", frame.summed):
            low = (low + first + high) & 0xFFFFFFFF
            high = (high + second + low) & 0xFFFFFFFF
        if frame.page_number and (low, high) == frame.checksum:
            yield frame
        before = frame.checksum
