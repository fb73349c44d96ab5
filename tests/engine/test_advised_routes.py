"""Every advised route is thrown in a real game of X01, which must end with its last dart."""

from functools import cache

import pytest

from boardd.engine.analysis.aiming import Face, finishes
from boardd.engine.game import Leg
from boardd.engine.games.x01 import X01, X01Options
from boardd.engine.match.sides import Side
from boardd.engine.match.turn import Thrown
from boardd.engine.scoring.checkout import checkout
from boardd.protocol.segments import MISS, SB

face = cache(Face)


@pytest.mark.parametrize("spread", [12, 60])
@pytest.mark.parametrize("bull", ["fat", "split"])
@pytest.mark.parametrize("out", ["straight", "double", "master"])
def test_every_route_wins_the_leg_and_in_one_turn_if_any_can(out, bull, spread):
    options = X01Options(out=out, bull=bull)
    advised = finishes(face(), options.scoring, spread)
    assert list(advised) == list(range(1 if out == "straight" else 2, 181))
    for score, (route, chance, turns) in advised.items():
        game = X01(options, (Side("Ann", ("Ann",)),), Leg(0, 0, 0), None)
        game.remaining = [[score]]
        for number, bed in enumerate(route, 1):
            if game.phase == "takeout":
                game.go_on()
            assert game.phase == "throwing", (score, route)
            game.play_dart(Thrown(number, bed, None, None))
            assert not game.turn.bust, (score, route)
        assert (game.phase, game.score(0)) == ("finished", 0), (score, route)
        is_possible = bool(checkout(options.scoring, score, 3, True))
        assert (len(route) <= 3, chance > 0) == (is_possible, is_possible), (score, route)
        assert turns >= 1
        assert MISS not in route
        assert bull == "split" or SB not in route
