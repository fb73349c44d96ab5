"""Advice for one arm. This module works it out as a program, so that NumPy leaves with it."""

import json
import sys
from collections.abc import Mapping
from itertools import accumulate

from boardd.engine.scoring.checkout import Scoring
from boardd.engine.words import counted
from boardd.protocol.errors import BoarddError
from boardd.protocol.geometry import EDGES, segment_at
from boardd.protocol.models import Json
from boardd.protocol.segments import Segment
from boardd.system.child import output_of

FEWEST_DARTS = 100
HEAT_MAP_MM = 7


async def advice_for(hits: Mapping[str, int], scoring: Scoring) -> Json:
    """`hits` counts the beds of darts that were thrown to score."""
    darts = sum(hits.values())
    if darts < FEWEST_DARTS:
        needed = FEWEST_DARTS - darts
        what_to_do = (
            f"throw {counted(needed, 'more dart' if darts else 'dart')} in Count-Up or Cricket, or "
            "early in a leg of X01, to get advice. They count once the game is finished"
        )
        return {"darts": darts, "darts_needed": needed, **_no_advice(what_to_do)}
    try:
        advice = json.loads(await output_of(__name__, json.dumps([hits, scoring])))
    except BoarddError:
        # A NumPy that was built for another processor kills the program that imports it.
        advice = _no_advice("working it out with NumPy crashed, or took too long")
    return {"darts": darts, **advice}


def _no_advice(reason: str) -> Json:
    return {"spread_mm": None, "reason": reason}


def _work_out(hits: Mapping[str, int], scoring: Scoring) -> Json:
    try:
        import numpy as np
    except Exception as error:
        # NumPy's own message is a page long, and ends with the cause.
        cause = str(error).strip().rpartition("\n")[2]
        return _no_advice(f"advice needs NumPy, which is missing or does not load: {cause}")

    from boardd.engine.analysis.aiming import Face, estimate_spread, finishes

    face = Face()
    spread = estimate_spread(face, {Segment(bed): count for bed, count in hits.items()})
    aims = np.arange(-EDGES[-1], EDGES[-1] + 1)
    scores = face.expected_scores(scoring, spread, aims)
    row, column = np.unravel_index(scores.argmax(), scores.shape)
    x, y = float(aims[column]), float(aims[row])
    return {
        "spread_mm": round(spread, 1),
        "aim": {"segment": segment_at(x, y), "x": x, "y": y, "points": round(scores.max(), 1)},
        # Rows from the bottom of the board up.
        "heat": {
            "mm": HEAT_MAP_MM,
            "points": scores[::HEAT_MAP_MM, ::HEAT_MAP_MM].round(1).tolist(),
        },
        "finishes": {
            score: {
                "route": route,
                "leaves": [score - scored for scored in accumulate(map(scoring.value, route))],
                "chance": round(chance, 3),
                "turns": round(turns, 2),
            }
            for score, (route, chance, turns) in finishes(face, scoring, spread).items()
        },
    }


if __name__ == "__main__":
    given_hits, rules = json.loads(sys.argv[1])
    json.dump(_work_out(given_hits, Scoring(*rules)), sys.stdout)
