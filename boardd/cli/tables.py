"""Prints a titled table, or nothing if it has no rows."""

from collections.abc import Sequence

from rich.table import Table

from boardd.cli.play.scoreboard import console


def print_table(title: str, headings: Sequence[str], rows: Sequence[Sequence[object]]) -> None:
    if rows:
        table = Table(*headings, box=None, pad_edge=False, header_style="dim")
        for row in rows:
            table.add_row(*("" if cell is None else str(cell) for cell in row))
        console.print(f"\n{title}", style="bold")
        console.print(table)
