"""The small files beside the journal. Each is JSON in gzip, whose checksum shows any damage."""

import gzip
import json
import zlib
from pathlib import Path
from typing import Any

from boardd.system.files import hand_to_folders_owner, replace_whole, sync_folder

GZIP_FORMAT = 16 + zlib.MAX_WBITS


def encode(value: object) -> bytes:
    return gzip.compress(json.dumps(value).encode(), mtime=0)


def load(path: Path) -> Any:
    """Return None if the file is missing or damaged. Bytes after the checksum are ignored."""
    unpacker = zlib.decompressobj(GZIP_FORMAT)
    try:
        text = unpacker.decompress(path.read_bytes())
    except (OSError, zlib.error):
        return None
    return json.loads(text) if unpacker.eof else None


def save(path: Path, value: object) -> None:
    replace_whole(path, encode(value), mode=0o600)
    sync_folder(path.parent)


def make_folder(folder: Path) -> Path:
    """Never make its parent, which may be a stick that was pulled out or a deleted data folder."""
    if not folder.is_dir():
        folder.mkdir(mode=0o700, exist_ok=True)
        hand_to_folders_owner(folder)
        sync_folder(folder.parent)
    return folder
