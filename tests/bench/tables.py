"""Markdown, for pasting into the docs."""

from statistics import median, quantiles


def row(*cells):
    print("|", " | ".join(f"{c:.2f}" if isinstance(c, float) else str(c) for c in cells), "|")


def table(*headings):
    print()
    row(*headings)
    row(*["---"] * len(headings))


def compare(label, ours, floor):
    ratio = f"{median(ours) / median(floor):.2f}x"
    p99 = [quantiles(times, n=100)[98] for times in (ours, floor)]
    row(label, median(ours), median(floor), ratio, *p99)


def side_by_side(headings, columns):
    """Print a table whose columns are each a figure for every label."""
    table(*headings)
    for label in columns[0]:
        row(label, *(column[label] for column in columns))
