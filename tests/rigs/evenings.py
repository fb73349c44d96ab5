"""Evenings of darts at a board that may have dead beds, as the hits that it would report.

The aims come from whole games in the engine. Each evening throws at some of them afresh.
"""

from functools import cache
from random import Random

from boardd.drivers.runtime.bed_history import BedHistory
from boardd.protocol.geometry import segment_at, throw_at
from boardd.protocol.segments import DB, DOUBLE, MISS, SINGLE, TRIPLE
from tests.rigs.play import Play

DARTS_AN_EVENING = 500
# Each is a game, and the bed that its players score on if the game suggests none better.
PASTIMES = {
    "X01 at the 20": ("x01", TRIPLE[20]),
    "X01 at the 19": ("x01", TRIPLE[19]),
    "X01 at the bull": ("x01", DB),
    "Count-Up at the bull": ("count-up", DB),
    "Cricket": ("cricket", None),
    "Around the Clock": ("around-the-clock", None),
    "Bob's 27": (None, None),
}


@cache
def games_of(pastime, spread):
    game, favourite = PASTIMES[pastime]
    if not game:
        return [[aim for aim in (*DOUBLE.values(), DB) for _ in range(3)]]
    return [_aims(Play(game), favourite, spread, Random(seed)) for seed in range(12)]


def _aims(play, favourite, spread, random):
    aims = []
    while play.phase != "finished" and len(aims) < 150:
        if play.phase == "takeout":
            play.do("next")
            continue
        targets = play.session.sheet.match.game.targets()
        aim, purpose = next(((each.segment, each.purpose) for each in targets), (DB, "score"))
        aims.append(favourite if favourite and purpose == "score" else aim)
        play.throw(segment_at(*throw_at(aims[-1], spread, random)))
    return aims


class AgeingBoard:
    def __init__(self, seed, tells_singles_apart=True):
        self.history, self.dead, self.named = BedHistory(), set(), set()
        self.random = Random(seed)
        self._tells_singles_apart = tells_singles_apart

    def evening(self, pastime, spread):
        """Return the beds that are named by its end. `named` gathers all that ever were."""
        aims = []
        while len(aims) < DARTS_AN_EVENING:
            aims += self.random.choice(games_of(pastime, spread))
        for aim in aims[:DARTS_AN_EVENING]:
            bed = segment_at(*throw_at(aim, spread, self.random))
            if bed is not MISS and bed not in self.dead:
                is_merged = "single" in bed.ring and not self._tells_singles_apart
                self.history.note(SINGLE[bed.number] if is_merged else bed)
                self.named.update(self.history.silent)
        return self.history.silent
