"""The soft-tip awards, as the machines give them."""

from boardd.engine.match.turn import Turn
from boardd.protocol.segments import BULL, DB, TRIPLE

# Any game may give these. Each name has the title that people see.
STANDARD_AWARDS = {
    "low_ton": "Low ton",
    "high_ton": "High ton",
    "ton_80": "Ton 80",
    "hat_trick": "Hat trick",
    "three_in_the_black": "Three in the black",
    "three_in_a_bed": "Three in a bed",
    "white_horse": "White horse",
    "nine_marks": "Nine marks",
    "shanghai": "Shanghai",
}
LOW_TON, HIGH_TON = 100, 151


def for_points(turn: Turn) -> list[str]:
    """Return the turn's awards in a game where darts score their face value."""
    # Darts thrown before the `in` rule is met score nothing, so they earn no award for their beds.
    if turn.total < sum(bed.points for bed in turn.segments):
        return _tons(turn)
    if turn.segments == [TRIPLE[20]] * 3:
        return ["ton_80"]
    return for_bulls(turn) or _tons(turn) + _in_one_bed(turn)


def for_marks(turn: Turn) -> list[str]:
    """Return the turn's awards in Cricket."""
    if turn.marks == 9 and (beds := len(set(turn.segments))) > 1:
        return ["white_horse" if beds == 3 else "nine_marks"]
    return for_bulls(turn) + _in_one_bed(turn) if turn.marks else []


def _tons(turn: Turn) -> list[str]:
    return ["high_ton"] if turn.total >= HIGH_TON else ["low_ton"] if turn.total >= LOW_TON else []


def for_bulls(turn: Turn) -> list[str]:
    """Return the turn's award for three bulls, if it has earned one."""
    if [bed.number for bed in turn.segments] != [BULL] * 3:
        return []
    return ["three_in_the_black" if turn.segments == [DB] * 3 else "hat_trick"]


def _in_one_bed(turn: Turn) -> list[str]:
    beds = turn.segments
    return ["three_in_a_bed"] if beds[1:] == beds[:1] * 2 and beds[0].multiplier == 3 else []
