"""Reading the small files that people write, such as maps and the configuration."""

from pathlib import Path

MAX_FILE_BYTES = 256 * 1024


def read_small(path: Path, errors: str = "strict") -> str:
    """Return the text of a file, or raise `OSError` or `ValueError`."""
    with path.open("rb") as file:
        data = file.read(MAX_FILE_BYTES + 1)
    if len(data) > MAX_FILE_BYTES:
        raise ValueError(f"it may have at most {MAX_FILE_BYTES} bytes")
    return data.decode("utf-8-sig", errors)
