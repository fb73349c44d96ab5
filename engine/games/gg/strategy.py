"""When a bot uses a power-up."""

from typing import TYPE_CHECKING

from boardd.engine.games.gg.actions import Use
from boardd.engine.games.gg.models import PowerUp

if TYPE_CHECKING:
    from boardd.engine.games.gg.game import GgDarts

# A bot saves Total Half until its total is this share of the wall.
HALVES_AT_SHARE = 0.8


def choose(game: "GgDarts") -> Use | None:
    usable, side = game.usable(), game.turn.side
    thrower = game.contestants[side]
    is_bad_round = (game.visit.length or 0) > game.stats(game.tallies[side])["average"]
    wanted: dict[PowerUp, bool] = {
        "total_half": thrower.total + (game.round_score() or 0) >= HALVES_AT_SHARE * game.wall,
        "remove": True,
        "round_half": is_bad_round,
        "rethrow": is_bad_round or thrower.free_rethrow,
    }
    choices = [each for each, is_wanted in wanted.items() if is_wanted and each in usable]
    if game.free_misses() or (game.misses() and "rethrow" in usable):
        return Use(power_up="rethrow")
    if len(choices) > 1 and "times_two" in usable:
        return Use(power_up="times_two")
    return Use(power_up=choices[0]) if choices else None
