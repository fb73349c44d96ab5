"""Whether it pays in GG to aim at the rim, and let the free re-throws discard the wide darts."""

from random import Random
from statistics import mean

from boardd.protocol.geometry import EDGES, segment_at
from boardd.protocol.segments import MISS
from tests.bench.tables import row, table
from tests.rigs.play import Play

# Each aim is this many spreads outside the edge of the double 20.
AIMS = {"A spread inside the edge": -1, "On the edge": 0, "A spread outside": 1}


def rim_wins(spread, outside, games):
    """The rim's share of wins against an equal arm at the bull. Each starts half of the games."""
    wins = []
    for seed in range(games):
        play, random, rim = Play("gg", seed=seed, wall=101), Random(seed), seed % 2
        while play.phase != "finished":
            match = play.session.sheet.match
            has_missed = MISS in match.game.turn.segments
            if play.phase == "deciding" and not (has_missed and match.game.takes_dart()):
                play.act("lock")
                continue
            height = EDGES[-1] + outside * spread if match.due.side == rim else 0
            play.do("dart", segment=segment_at(*(random.gauss(mm, spread) for mm in (0, height))))
        wins.append(play.winner == rim)
    return mean(wins)


def rim():
    spreads = (12, 25, 45)
    table("GG: wins of an arm that aims at the rim", *(f"{spread} mm" for spread in spreads))
    for name, outside in AIMS.items():
        row(name, *(f"{rim_wins(spread, outside, games=100):.0%}" for spread in spreads))
