"""Draws a trend in a line of text."""

from collections.abc import Sequence

BARS = "▁▂▃▄▅▆▇█"


def bars(figures: Sequence[float]) -> str:
    low, high = min(figures), max(figures)
    return "".join(
        BARS[int((len(BARS) - 1) * (each - low) / (high - low or 1))] for each in figures
    )
