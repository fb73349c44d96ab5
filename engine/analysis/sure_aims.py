"""Finds the darts whose aim is beyond doubt. A board reports only where a dart landed."""

from typing import Any

from boardd.engine.game import Game
from boardd.protocol.segments import BULL, DOUBLE, Segment

# A double is named as its bed is, such as "D16", and a number in any ring as "16".
Aim = str


def sure_aim(game: Game[Any], first_target: Segment) -> Aim | None:
    """Return the double or the number that the next dart must be meant for, if there is one.

    The bull is left out, as its size sets it apart from the others.
    """
    if chance := game.checkout_chance():
        is_on_a_double = chance.scoring.way_out == "double" and chance.left in range(2, 41, 2)
        return str(DOUBLE[chance.left // 2]) if is_on_a_double else None
    gains = {bed for zone in game.zones() or () if zone.effect == "gain" for bed in zone.segments}
    if first_target.number == BULL or {bed.number for bed in gains} != {first_target.number}:
        return None
    if first_target.multiplier == 2:
        # Half of the darts that are aimed at a double leave the board, which says nothing of
        # its number.
        return str(first_target) if len(gains) == 1 else None
    return str(first_target.number) if len(gains) > 1 else None


def is_hit(aim: Aim, dart: Segment) -> bool:
    return aim in (str(dart), str(dart.number))
