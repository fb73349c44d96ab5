"""Writes small files safely, so that neither a crash nor sudo leaves them unusable."""

import os
from pathlib import Path


def write_whole(path: Path, text: str, mode: int = 0o666) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    replace_whole(path, text.encode(), mode)


def replace_whole(path: Path, content: bytes, mode: int = 0o666) -> None:
    """Replace a file atomically: a crash leaves the old file or the new one."""
    draft = path.with_name(f".{path.name}.{os.getpid()}")
    with open(
        draft, "wb", opener=lambda name, flags: os.open(name, flags | os.O_NOFOLLOW, mode)
    ) as file:
        file.write(content)
        file.flush()
        os.fsync(file.fileno())
    hand_to_folders_owner(draft)
    draft.replace(path)


def hand_to_folders_owner(path: Path) -> None:
    """A command that is run with sudo must not lock the service out of its own files."""
    if os.geteuid() == 0:
        folder = path.parent.stat()
        os.chown(path, folder.st_uid, folder.st_gid, follow_symlinks=False)


def sync_folder(folder: Path) -> None:
    descriptor = os.open(folder, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)


def why_not(error: OSError) -> str:
    """Say why a file could not be used, and suggest sudo if that would help."""
    return f"{error.strerror}{'; try sudo' if isinstance(error, PermissionError) else ''}"
