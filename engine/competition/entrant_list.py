"""Reads a list of entrants as people type it, or paste it from a chat or a spreadsheet."""

import csv
import re

from boardd.protocol.errors import Refusal, quoted

# Whichever of these a list has most of divides its cells.
DELIMITERS = "\t;,|"
# Chat apps and editors leave these in copied text.
INVISIBLE = re.compile("[\ufeff\u200b\u2060]")
# These begin a comment, a chat's code block, and Excel's note of its delimiter.
NOT_NAMES = ("# ", "```", "sep=")
# A spreadsheet's cell with a line break in it would pass for two entrants.
OPEN_CELL = re.compile(f'(^|[{DELIMITERS}])"[^"]*$')
BULLET = re.compile(r"^(\d{1,3}[.)]\s*(?!\d)|[-*•\u2013]\s+)")
HEADING = re.compile(r"(name|player|partner|entrant|pair|team|no\.?|#)s? ?\d?:?", re.IGNORECASE)
NUMBER = re.compile(r"[\d.,]+")
BETWEEN_PARTNERS = re.compile(r"[&+/]|\sand\s")


def read_names(text: str, in_pairs: bool) -> list[str]:
    """Return the names, partners one after the other. Entrants have a line each, or share one."""
    numbered = enumerate(INVISIBLE.sub("", text).splitlines(), 1)
    lines = {n: line for n, line in numbered if not line.startswith(NOT_NAMES)}
    for number, line in lines.items():
        if OPEN_CELL.search(line):
            raise _refusal(f"line {number} has an unclosed quote; keep each name on one line")
    delimiter = max(DELIMITERS, key="".join(lines.values()).count)
    rows = {n: cells for n, line in lines.items() if (cells := _cells(line, delimiter))}
    entrants = list(_without_heading(rows).items())
    if len(entrants) == 1:
        entrants = [(n, [cell]) for n, cells in entrants for cell in cells]
    sides = [(n, _names(n, cells, in_pairs)) for n, cells in entrants]
    size = 2 if in_pairs and any(names[1:] for _, names in sides) else 1
    for number, names in sides:
        if len(names) != size:
            wanted = "one pair" if size == 2 else "one name"
            found = quoted(", ".join(names))
            raise _refusal(f"line {number} has {found}; put just {wanted} on each line")
    return [name for _, names in sides for name in names]


def _cells(line: str, delimiter: str) -> list[str]:
    # A name such as "Big" Al keeps its quotes, which are not a spreadsheet's.
    try:
        [cells] = csv.reader([line], delimiter=delimiter, skipinitialspace=True, strict=True)
    except csv.Error:
        cells = line.split(delimiter)
    return [name for cell in cells if (name := BULLET.sub("", cell.strip()))]


def _without_heading(rows: dict[int, list[str]]) -> dict[int, list[str]]:
    # "Player 1" may be somebody's name, unless it stands beside "Player 2" over other names.
    alike = [n for n, cells in rows.items() if all(map(HEADING.fullmatch, cells))]
    if len(alike) != 1 or (len(cells := rows[alike[0]]) == 1 and cells[0][-1].isdigit()):
        return rows
    if alike[0] != min(rows):
        raise _refusal(f"line {alike[0]} looks like a heading; take it out, and any title above it")
    return {number: cells for number, cells in rows.items() if number != alike[0]} or rows


def _names(line: int, cells: list[str], in_pairs: bool) -> list[str]:
    if cells[1:] and cells[0].isdecimal():
        cells = cells[1:]
    if cells[1:] and (number := next(filter(NUMBER.fullmatch, cells), None)):
        raise _refusal(f"line {line} has the number {quoted(number)}; list only names")
    if in_pairs and not cells[1:]:
        return [name for part in BETWEEN_PARTNERS.split(cells[0]) if (name := part.strip())]
    return cells


def _refusal(message: str) -> Refusal:
    return Refusal(message, "invalid", field="players")
