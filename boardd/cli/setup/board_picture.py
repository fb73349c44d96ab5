"""Draws a dartboard in a terminal."""

import math
from collections.abc import Container

from rich.text import Text

from boardd.protocol.geometry import CLOCKWISE, WEDGE, ring_from_bull, segment_at
from boardd.protocol.segments import MISS

ROWS = 20
# A character is twice as tall as wide, so it holds two square dots.
COLUMNS = 2 * ROWS + 2
MM_A_DOT = 11
NUMBERS_RADIUS = 214


def board_picture(marked: str | None, done: Container[str]) -> Text:
    cells = [[_cell(row, column, marked, done) for column in range(COLUMNS)] for row in range(ROWS)]
    for position, number in enumerate(CLOCKWISE):
        x, y = (NUMBERS_RADIUS * f(position * WEDGE) / MM_A_DOT for f in (math.sin, math.cos))
        row, first = int((ROWS - y) / 2), round((COLUMNS - len(str(number))) / 2 + x)
        for column, digit in enumerate(str(number), first):
            cells[row][column] = (digit, "bold")
    return Text("\n").join(Text.assemble(*row) for row in cells)


def _cell(row: int, column: int, marked: str | None, done: Container[str]) -> tuple[str, str]:
    x = (column + 0.5 - COLUMNS / 2) * MM_A_DOT
    upper, lower = (segment_at(x, (ROWS - 2 * row - half) * MM_A_DOT) for half in (0.5, 1.5))
    if marked in (upper, lower):
        return "█" if upper is lower else "▀" if upper == marked else "▄", "bold bright_yellow"
    # The narrow rings win a shared cell, or they would have gaps.
    bed = max(upper, lower, key=lambda bed: bed.multiplier)
    if bed is MISS:
        return " ", ""
    wedge = CLOCKWISE.index(bed.number) if bed.number in CLOCKWISE else ring_from_bull(bed)
    glyph = "o" if bed.multiplier > 1 else ":" if wedge % 2 else "."
    return glyph, "green" if bed in done else "grey50"
