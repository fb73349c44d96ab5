"""What is best on football's last down, worked out for two equal arms that never run out of time.

A position's worth is the points by which its offense will outscore the other side, less the
average of a drive. It is found by iteration, over the game's own layout.
"""

from functools import cache

import numpy as np

from boardd.engine.analysis.aiming import BEDS, Face
from boardd.engine.games.football import layout
from boardd.engine.games.football.outcomes import DOWNS, FIELD, LONGEST_FIELD_GOAL, Spot
from boardd.protocol.geometry import aim_point
from tests.bench.tables import row, table

REACH = 20
YARDS = range(0, FIELD + 1, 10)
face = cache(Face)


def worth_of_choices(spread, beds="standard"):
    """For each number of yards to go on the last down, each legal choice's worth in points."""

    def aims(play, to_go):
        """For each target of the play, the chance of each outcome."""
        spot = Spot(FIELD - to_go, rightwards=True)
        for target in layout.targets_for(play, spot, REACH, beds):
            chances, by_bed = {}, face().chances(aim_point(target.segment), spread)
            for bed, chance in zip(BEDS, by_bed, strict=True):
                outcome = layout.outcome_of(bed, play, spot, REACH, beds)
                chances[outcome] = chances.get(outcome, 0) + chance
            yield chances

    aims = cache(lambda *key, aims=aims: list(aims(*key)))
    touchdown = 6 + aims("pat", 0)[0].get(("good", 0), 0)
    worth = {(to_go, down): 0.0 for to_go in YARDS for down in range(1, DOWNS + 1)}

    def after(play, outcome, to_go, down):
        (kind, yard), spot = outcome, Spot(FIELD - to_go, rightwards=True)
        restart = -worth[80, 1]
        if kind == "touchdown" or outcome == ("field", FIELD):
            return touchdown + restart
        if kind == "field":
            return worth[FIELD - yard, 1]
        if kind == "interception":
            return restart if yard == FIELD else -worth[yard, 1]
        if kind == "own_end_zone" and to_go == FIELD:
            return restart - 2
        if kind == "good":
            return restart + 3
        if kind == "punt":
            return -worth[spot.after_punt(yard), 1]
        return worth[to_go, down + 1] if play == "down" and down < DOWNS else -worth[spot.ball, 1]

    def choices(to_go, down):
        plays = (
            ["down"] + ["punt"] * (down == DOWNS) + ["field_goal"] * (to_go <= LONGEST_FIELD_GOAL)
        )
        return {
            play: max(
                sum(chance * after(play, outcome, to_go, down) for outcome, chance in aim.items())
                for aim in aims(play, to_go)
            )
            for play in plays
        }

    while True:
        best = {key: max(choices(*key).values()) for key in worth}
        if np.allclose(list(best.values()), list(worth.values()), atol=1e-3):
            return {to_go: choices(to_go, DOWNS) for to_go in YARDS[1:]}
        # Half steps keep the two sides' turns from making it swing.
        worth = {key: (worth[key] + best[key]) / 2 for key in worth}


def kicks():
    table("Best on the last down, by yards to go", *YARDS[1:-1])
    words = {"down": "throw", "punt": "punt", "field_goal": "kick"}
    for beds, spreads in (("standard", (15, 25, 35, 45, 60)), ("hard", (12, 25))):
        for spread in spreads:
            by_yards = worth_of_choices(spread, beds)
            best = (max(by_yards[to_go], key=by_yards[to_go].get) for to_go in YARDS[1:-1])
            row(f"{spread} mm, `{beds}`", *(words[play] for play in best))
