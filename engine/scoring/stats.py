"""Averages, as scoreboards print them."""

from collections import Counter


def average(total: float, count: int) -> float:
    return round(total / count, 2) if count else 0.0


def point_averages(tally: Counter[str]) -> dict[str, float]:
    points, darts = tally["points"], tally["darts"]
    return {"ppd": average(points, darts), "ppr": average(3 * points, darts)}
