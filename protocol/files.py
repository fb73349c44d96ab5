"""The small files that people write or keep."""

import os
from pathlib import Path

MAX_FILE_BYTES = 256 * 1024


def read_small(path: Path, errors: str = "strict") -> str:
    """Raises `OSError` or `ValueError`."""
    with path.open("rb") as file:
        data = file.read(MAX_FILE_BYTES + 1)
    if len(data) > MAX_FILE_BYTES:
        raise ValueError(f"it may have at most {MAX_FILE_BYTES} bytes")
    return data.decode("utf-8-sig", errors)


def write_whole(path: Path, text: str, mode: int = 0o666) -> None:
    """A crash leaves the old file or the new one."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{path.name}.{os.getpid()}")
    with open(draft, "wb", opener=lambda name, flags: os.open(name, flags, mode)) as file:
        file.write(text.encode())
        if os.geteuid() == 0:
            # Run with sudo, it must not lock a service out of its own folder's files.
            folder = path.parent.stat()
            os.fchown(file.fileno(), folder.st_uid, folder.st_gid)
        file.flush()
        os.fsync(file.fileno())
    draft.replace(path)
