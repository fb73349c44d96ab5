"""What codes stand for: the words that people write, and their map files."""

import csv
from collections.abc import Callable
from pathlib import Path

from boardd.protocol.errors import BoarddError, quoted
from boardd.protocol.segments import Segment
from boardd.protocol.signals import Cue, Hit

MAX_MAP_BYTES = 256 * 1024

Meaning = Hit | Cue

_CUES = {"BUTTON": Cue.BUTTON, "NEXT": Cue.BUTTON, "TAKEOUT": Cue.TAKEOUT}


def meaning_of(word: str) -> Meaning:
    """A segment's name, `BUTTON` or `TAKEOUT`. Anything else raises `ValueError`."""
    return _CUES.get(word.strip().upper()) or Hit.on(Segment(word))


def read_map(path: Path, tidy_code: Callable[[str], str]) -> dict[str, Meaning]:
    """Read rows of `wire,segment`. `tidy_code` raises `ValueError` for an impossible code."""
    try:
        if path.stat().st_size > MAX_MAP_BYTES:
            raise ValueError(f"a map has at most {MAX_MAP_BYTES} bytes")
        rows = list(csv.reader(path.read_text("utf-8-sig").splitlines(), skipinitialspace=True))
    except (OSError, ValueError, csv.Error) as error:
        raise BoarddError(f"cannot read the map {path}: {error}") from None
    meanings: dict[str, Meaning] = {}
    for line, row in enumerate(rows, 1):
        cells = [cell.strip() for cell in row if cell.strip()]
        if not cells or [cell.lower() for cell in cells] == ["wire", "segment"]:
            continue
        try:
            if len(cells) != 2:
                raise ValueError("expected a code, a comma and a segment")
            meaning = meaning_of(cells[1])
            if meanings.setdefault(tidy_code(cells[0]), meaning) != meaning:
                raise ValueError(f"the code {quoted(cells[0])} has another meaning further up")
        except ValueError as error:
            raise BoarddError(f"{path}, line {line}: {error}") from None
    if not meanings:
        raise BoarddError(f"the map {path} has no codes; write rows such as 0x61,T20")
    return meanings
