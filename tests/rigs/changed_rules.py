"""boardd with other plugins for three games, as a later release might have."""

from boardd.cli import main
from boardd.engine.games import cricket, fight, x01
from boardd.protocol.segments import TRIPLE


class Cricket(cricket.Cricket):
    """Of two sides that are level on points, the one with fewer marks wins."""

    def standing(self, side):
        points, marks = super().standing(side)
        return points, -marks


class Fight(fight.Fight):
    """Every dart strikes three times, so games end sooner."""

    def throw(self, segment):
        for _ in range(3):
            super().throw(segment)


class X01(x01.X01):
    """Every single counts as a treble, and there are other statistics."""

    def throw(self, segment):
        super().throw(TRIPLE.get(segment.number, segment))

    @classmethod
    def stats(cls, tally):
        return {"ppd": -1, "thrown": tally["darts"]}


if __name__ == "__main__":
    cricket.Cricket, fight.Fight, x01.X01 = Cricket, Fight, X01
    main()
