"""Finds the bots' spreads, and checks their levels and the handicaps."""

import numpy as np

from boardd.engine.ratings import MPR, PPR, RATINGS, level_of, typical
from tests.rigs.bot_games import career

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
