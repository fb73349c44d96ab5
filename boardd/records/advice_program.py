"""Works out advice. It runs as a program so that NumPy leaves with it, and imports little else."""

import json
import sys
from collections.abc import Mapping
from itertools import accumulate
from typing import Any

from boardd.engine.scoring.checkout import Scoring
from boardd.protocol.geometry import EDGES, segment_at
from boardd.protocol.segments import Segment

HEAT_MAP_MM = 7


def _work_out(hits: Mapping[str, int], scoring: Scoring) -> dict[str, Any]:
    try:
        import numpy as np
    except Exception as error:
        # NumPy's own message is a page long, and ends with the cause.
        cause = str(error).strip().rpartition("\n")[2]
        return {"reason": f"advice needs NumPy, which is missing or does not load: {cause}"}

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
