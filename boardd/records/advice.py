"""Advice for one arm, or the reason why there is none."""

import json
from collections.abc import Mapping

from boardd.engine.scoring.checkout import Scoring
from boardd.engine.words import counted
from boardd.protocol.errors import BoarddError
from boardd.protocol.models import Json
from boardd.system.child import output_of

FEWEST_DARTS = 100
PROGRAM = "boardd.records.advice_program"


async def advice_for(hits: Mapping[str, int], scoring: Scoring) -> Json:
    """`hits` counts the beds of darts that were thrown to score."""
    darts = sum(hits.values())
    if darts < FEWEST_DARTS:
        needed = FEWEST_DARTS - darts
        what_to_do = (
            f"throw {counted(needed, 'more dart' if darts else 'dart')} in Count-Up or Cricket, or "
            "early in a leg of X01, to get advice. They count once the game is finished"
        )
        return {"darts": darts, "darts_needed": needed, "spread_mm": None, "reason": what_to_do}
    try:
        advice = json.loads(await output_of(PROGRAM, json.dumps([hits, scoring])))
    except BoarddError:
        # A NumPy that was built for another processor kills the program that imports it.
        advice = {"reason": "working it out with NumPy crashed, or took too long"}
    return {"darts": darts, "spread_mm": None, **advice}
