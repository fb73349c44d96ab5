"""Computer opponents. A bot throws at the game's first target, with the spread of its rating."""

from random import Random

from boardd.engine.match.match import Match
from boardd.protocol.commands import Act, Dart, Next
from boardd.protocol.geometry import segment_at, throw_at
from boardd.protocol.segments import MISS


def next_move(match: Match, spread: float, random: Random) -> Dart | Act | Next:
    """Return the command that a bot gives when it is the thrower."""
    game = match.game
    if match.phase == "takeout":
        return Next()
    if action := game.bot_choice():
        return Act(name=action.name, **action.model_dump())
    if match.phase == "deciding":
        return Next()
    targets = game.targets()
    x, y = throw_at(targets[0].segment if targets else MISS, spread, random)
    return Dart(segment=segment_at(x, y), x=x, y=y)
