"""When a bot kicks, goes for two and calls a timeout."""

from typing import TYPE_CHECKING

from boardd.engine.games.football.actions import FieldGoal, Punt, Timeout, TwoPoint
from boardd.engine.games.football.outcomes import DOWNS, FULL_TIME, HALF_TIME

if TYPE_CHECKING:
    from boardd.engine.games.football.game import Football

# A bot goes for two at these leads, where the second point changes what the next score can do.
GO_FOR_TWO_AT = (-10, -5, -2, 1, 5)
# A kick on the last down pays only for a side that moves the ball with under this share of darts.
KICKS_BELOW_SHARE = 0.3
# Until a bot has thrown many darts, it guesses its share as if it had thrown these as well.
GUESSED_DARTS, GUESSED_GAINS = 6, {"standard": 3, "hard": 1}
# From further than this, a punt is worth more than a try at a field goal.
BEST_FIELD_GOAL_YARDS = 40


def bot_choice(game: "Football") -> Punt | FieldGoal | TwoPoint | Timeout | None:
    lead = game.points[game.offense] - game.points[1 - game.offense]
    is_late, to_go = game.round >= FULL_TIME, game.spot.to_go
    if lead < 0 and game.timeouts[game.offense] and not Timeout.why_not(game):
        return Timeout()
    if game.play == "pat":
        return TwoPoint() if lead in GO_FOR_TWO_AT else None
    # Late in the game, a side that is more than three points behind needs a touchdown.
    if game.play != "down" or (is_late and lead < -3):
        return None
    # On a half's last step a first down is too late, and at the very end three points may win.
    is_last_step = game.clock == 1 and (is_late or game.round == HALF_TIME)
    pays = to_go > game.reach or (is_late and lead > -3)
    if is_last_step and pays and not FieldGoal.why_not(game):
        return FieldGoal()
    if game.down < DOWNS or _share_of_gains(game) >= KICKS_BELOW_SHARE:
        return None
    return FieldGoal() if to_go <= BEST_FIELD_GOAL_YARDS else Punt()


def _share_of_gains(game: "Football") -> float:
    tally = game.tallies[game.offense]
    gains = tally["first_down"] + tally["touchdown"] + GUESSED_GAINS[game.options.layout]
    return gains / (tally["darts"] + GUESSED_DARTS)
