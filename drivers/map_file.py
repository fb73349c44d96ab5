"""Map files: rows of `wire,segment`, as people and spreadsheets write them."""

import csv
import io
import re
from collections.abc import Callable, Iterator, Mapping
from pathlib import Path

from boardd.drivers.code_map import CodeMap, MapEntry, build_map
from boardd.drivers.codes import Meaning, meaning_of, word_for
from boardd.drivers.files import read_small
from boardd.protocol.errors import BoarddError

COLUMNS = ["wire", "segment"]
DELIMITER = re.compile(r"[,;\t]")
LAST_CELL = re.compile(r'([,;\t])[\w "]+$')
# Brackets keep a spreadsheet from taking `3,10` for a number, or `=A1` for a formula.
BRACKETED = re.compile(r"\[(.+)\]")


def read_map(path: Path, tidy_code: Callable[[str], str]) -> CodeMap:
    """Read a CSV map. `tidy_code` raises `ValueError` for a code that the board cannot send."""
    try:
        # Only notes hold anything but ASCII, so a spreadsheet's own code page does no harm.
        text = read_small(path, "replace")
        if "\0" in text:
            raise ValueError("it is not plain text; save it as CSV in UTF-8")
        rows = list(_rows(text.splitlines()))
    except (OSError, ValueError, csv.Error) as error:
        raise BoarddError(f"cannot read the map {path}: {error}") from None
    entries = []
    for line, code, word in rows:
        try:
            if not code or not word:
                raise ValueError("expected a code, a comma and a segment")
            meaning = meaning_of(word)
            bare = inner[1] if (inner := BRACKETED.fullmatch(code)) else code
            label = f"{word_for(meaning)} (line {line})"
            entries.append(MapEntry(tidy_code(bare), bare, meaning, label))
        except ValueError as error:
            raise BoarddError(f"{path}, line {line}: {error}") from None
    if not entries:
        raise BoarddError(f"the map {path} has no codes; write rows such as 0x61,T20")
    return build_map(path, entries)


def map_text(meanings: Mapping[str, Meaning]) -> str:
    text = io.StringIO()
    rows = [
        (code if code.startswith("0x") else f"[{code}]", word_for(meaning))
        for code, meaning in meanings.items()
    ]
    csv.writer(text, lineterminator="\n").writerows([COLUMNS, *rows])
    return text.getvalue()


def _rows(lines: list[str]) -> Iterator[tuple[int, str, str]]:
    """Yield each row's line number, code and meaning. A header sets columns and delimiter."""
    last_cell = LAST_CELL.search(next(filter(str.strip, lines), ""))
    skipped, delimiter, columns = 0, last_cell[1] if last_cell else ",", COLUMNS
    for number, line in enumerate(lines, 1):
        names = [name.strip(' "') for name in DELIMITER.split(line.lower())]
        if {*COLUMNS} <= {*names}:
            skipped, delimiter, columns = number, DELIMITER.findall(line)[0], names
            break
    reader = csv.DictReader(
        lines[skipped:], columns, "surplus", "", delimiter=delimiter, skipinitialspace=True
    )
    for row in reader:
        code, word = (row[column].strip() for column in COLUMNS)
        surplus = "".join(row.get("surplus", ())[:1]).strip()
        if columns == COLUMNS and surplus and word.rstrip("]").isdigit():
            # `4,7,S1` is a code with the delimiter in it, typed without quotes.
            code, word = f"{code}{delimiter}{word}", surplus
        if code or word:
            yield skipped + reader.line_num, code, word
