"""What codes stand for: the words that people write, and their map files."""

import csv
import re
from collections.abc import Callable, Iterator
from pathlib import Path

from boardd.protocol.errors import BoarddError, quoted
from boardd.protocol.segments import Segment
from boardd.protocol.signals import Cue, Hit

MAX_MAP_BYTES = 256 * 1024
COLUMNS = ["wire", "segment"]
DELIMITER = re.compile(r"[,;\t]")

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
        rows = list(_rows(path.read_text("utf-8-sig").splitlines()))
    except (OSError, ValueError, csv.Error) as error:
        raise BoarddError(f"cannot read the map {path}: {error}") from None
    meanings: dict[str, Meaning] = {}
    for line, code, word in rows:
        try:
            if not code or not word:
                raise ValueError("expected a code, a comma and a segment")
            meaning = meaning_of(word)
            if meanings.setdefault(tidy_code(code), meaning) != meaning:
                raise ValueError(f"the code {quoted(code)} has another meaning further up")
        except ValueError as error:
            raise BoarddError(f"{path}, line {line}: {error}") from None
    if not meanings:
        raise BoarddError(f"the map {path} has no codes; write rows such as 0x61,T20")
    return meanings


def _rows(lines: list[str]) -> Iterator[tuple[int, str, str]]:
    """A header, if there is one, says where the two columns are and what parts them."""
    skipped, delimiter, columns = 0, ",", COLUMNS
    for number, line in enumerate(lines, 1):
        names = [name.strip(' "') for name in DELIMITER.split(line.lower())]
        if {*COLUMNS} <= {*names}:
            skipped, delimiter, columns = number, DELIMITER.findall(line)[0], names
            break
    reader = csv.DictReader(
        lines[skipped:], columns, restval="", delimiter=delimiter, skipinitialspace=True
    )
    for row in reader:
        code, word = (row[column].strip() for column in COLUMNS)
        if code or word:
            yield skipped + reader.line_num, code, word
