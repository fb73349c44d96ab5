"""Lets a process tell others on the machine that something is so, for as long as it lives.

A marker is the name of an abstract socket. Unlike a file, it needs no disk, survives the loss of
the data folder, and cannot be left behind by a crash.
"""

import errno
import os
import socket
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path


@contextmanager
def marked(name: str) -> Iterator[bool]:
    """Set a marker. Yield false if another process has set it already."""
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as marker:
        try:
            marker.bind(_address(name))
            is_ours = True
        except OSError as error:
            # Any other error means that the system has no abstract sockets.
            is_ours = error.errno != errno.EADDRINUSE
        yield is_ours


def is_marked(name: str) -> bool:
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as asker, suppress(OSError):
        asker.connect(_address(name))
        return True
    return False


def folder_id(folder: Path) -> str:
    """Return a short word that is the same for every path to a folder."""
    return f"{zlib.crc32(os.fsencode(os.path.realpath(folder))):08x}"


def page_marker(data_dir: Path, port: int) -> str:
    """It is set while the daemon of this folder has its page on this port."""
    return f"{folder_id(data_dir)}/page/{port}"


def _address(name: str) -> str:
    return f"\0boardd/markers/{name}"
