"""Writes the map files that a calibration makes."""

from contextlib import suppress
from pathlib import Path


def earlier_map(file: Path) -> Path:
    return file.with_suffix(".old.csv")


def progress_file(file: Path) -> Path:
    return file.with_suffix(".unfinished.json")


def retire_map(file: Path) -> None:
    """Put a removed board's map aside, as another board that takes its name has other codes."""
    with suppress(OSError):
        progress_file(file).unlink(missing_ok=True)
        file.replace(earlier_map(file))
