"""Finds the bots' spreads, and checks their levels and the handicaps."""

import numpy as np

from boardd.engine.analysis.ratings import MPR, PPR, RATINGS, level_of, typical
from tests.bench.tables import row, table
from tests.rigs.bot_games import career, share_of_wins

DISCIPLINES = {
    "bull": ("x01", {}, "ppr", PPR),
    "treble": ("x01", {"bull": "split"}, "ppr", PPR),
    "cricket": ("cricket", {}, "mpr", MPR),
}


def find_spreads():
    tried = np.geomspace(6, 110, 22)
    for discipline, (game, options, average, bounds) in DISCIPLINES.items():
        figures = [
            career(game, 1, 250, spread=spread, **options)[f"{average}_80"] for spread in tried
        ]
        wanted = [typical(rating + 0.5, bounds) for rating in RATINGS]
        spreads = np.exp(np.interp(np.log(wanted), np.log(figures[::-1]), np.log(tried[::-1])))
        print(f'    "{discipline}": {tuple(spreads.round(1).tolist())},')


def levels_of(rating, games):
    """The levels that a bot plays at: by 80% statistics and by whole games, in each discipline."""
    for game, options, average, bounds in DISCIPLINES.values():
        stats = career(game, rating, games, **options)
        yield from (level_of(stats[key], bounds) for key in (f"{average}_80", average))


def bots():
    table("Level that a bot plays at: 80%; whole games", "X01, fat bull", "Split bull", "Cricket")
    for rating in (1, 3, 6, 9, 12, 15, 18):
        levels = [f"{level:.1f}" for level in levels_of(rating, games=500)]
        row(f"Rating {rating}", *map("; ".join, zip(levels[::2], levels[1::2], strict=True)))
    pairs = ((2, 5), (6, 9), (4, 13), (10, 16), (3, 17))
    table("Weaker side's wins, evened", *(f"{a} against {b}" for a, b in pairs))
    for game, options in (
        ("x01", {}),
        ("x01", {"start": 301, "in": "double", "out": "master"}),
        ("x01", {"out": "double", "bull": "split"}),
        ("cricket", {}),
    ):
        label = " ".join([game, *(f"{key}={value}" for key, value in options.items())])
        row(f"`{label}`", *(f"{share_of_wins(game, pair, 500, **options):.0%}" for pair in pairs))
