"""Turns the sides' standings into places."""

from collections.abc import Sequence

# Standings compare as tuples do, so later numbers break ties. The higher one is better.
Standing = tuple[float, ...]


def rank(standings: Sequence[Standing]) -> list[int]:
    """Return each standing's place, from 1 for the highest. Equal standings share a place."""
    return [1 + sum(other > own for other in standings) for own in standings]


def sole_leader(ranks: Sequence[int | None]) -> int | None:
    """Return the side that is alone in first place, or None if there is no such side."""
    return ranks.index(1) if ranks.count(1) == 1 else None
