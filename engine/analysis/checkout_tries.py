"""Tells a dart that was thrown to finish from one that was thrown to set a finish up.

A board reports beds and not aims, so this goes by what players do on each score.
"""

from typing import NamedTuple

from boardd.engine.scoring.checkout import Scoring
from boardd.protocol.segments import BULL, DB, DOUBLE, MISS, SB, SINGLE, TRIPLE, Segment

BEDS = (*SINGLE.values(), *DOUBLE.values(), *TRIPLE.values(), SB, DB)


class CheckoutChance(NamedTuple):
    """This is where the thrower stands before a dart."""

    scoring: Scoring
    left: int
    darts_left: int
    opened: bool

    def is_tried_by(self, dart: Segment) -> bool:
        """Return whether a dart in this bed counts as a try at a checkout."""
        if self.left > TRIPLE[20].points:
            return False
        finishes = [bed for bed in BEDS if self._is_finished_by(bed)]
        if not finishes:
            return False
        if self._is_finished_by(dart) or self._is_usual_finish(self.left):
            return True
        if any(_is_near_miss(dart, bed) for bed in finishes):
            return True
        # The finish is a hard bed, such as the bull on 50, which players often decline.
        leaves = self.left - self.scoring.value(dart)
        return self.darts_left == 1 and not self._is_usual_finish(leaves)

    def _is_finished_by(self, bed: Segment) -> bool:
        scoring = self.scoring
        return (
            scoring.value(bed) == self.left
            and scoring.passes(scoring.way_out, bed)
            and (self.opened or scoring.passes(scoring.way_in, bed))
        )

    def _is_usual_finish(self, score: int) -> bool:
        """Return whether the easiest kind of bed that the out rule takes would finish the score."""
        return score in (range(1, 21) if self.scoring.way_out == "straight" else range(2, 41, 2))


def _is_near_miss(dart: Segment, finish: Segment) -> bool:
    """Return whether the dart is beside the finish, where no set-up dart would have landed."""
    if finish.number == BULL:
        return dart.number == BULL
    return finish.multiplier == 2 and dart is MISS
