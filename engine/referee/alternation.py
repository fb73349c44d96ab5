"""What a hypothesis expects between darts where the sides alternate dart by dart, as in Popdarts.

The turn passes by itself there. So a press may be the last thrower's "I have thrown" or the next
player's miss, and a dart that goes unseen puts all later ones out of step.
"""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from boardd.engine.match.judgements import Reading
from boardd.engine.referee import assumptions as assume
from boardd.engine.referee.expectation import MOST_RATE, Deed, Expectation, Hand, aim_of
from boardd.engine.referee.habits import Curve, Habits, Lesson, curve_of
from boardd.engine.referee.position import Position
from boardd.protocol.signals import Cue, Hit

if TYPE_CHECKING:
    from boardd.engine.referee.hypothesis import Hypothesis

HAND_OVER = Curve.of(*((share, *span) for share, span in assume.HAND_OVER))


def throws(account: "Hypothesis") -> Iterator[Expectation]:
    """Expect the dart of whoever is up or, if that went unseen, of the player after."""
    hand, habits, up = account.hand, account.habits, account.position
    quiet = 1 if hand.is_answered else 1 - _hands_over(account)
    yield _dart_of(up, account, quiet)
    if hand.left > 1 and up.after_a_miss.alternates:
        unpressed = 1 - habits.mean(assume.PRESSES_FOR_A_MISS)
        chance = quiet * habits.mean(assume.UNSEEN, up.player) * unpressed
        yield _dart_of(up.after_a_miss, account, chance, habits.usual(assume.SWAP, up.player))


def presses(account: "Hypothesis") -> Iterator[Expectation]:
    habits, player = account.habits, account.position.player
    if account.hand.is_answered:
        (chance, double_tap), further = assume.FURTHER_TAP, curve_of(assume.PRESSED_MISS)
        yield Expectation(Deed.HAND_OVER, Reading.IGNORED, chance, curve_of(double_tap))
        yield Expectation(Deed.THROW, Reading.COUNTS, assume.FURTHER_MISS, further)
        return
    yield hand_over(account, Deed.HAND_OVER, Reading.IGNORED)
    (walk, spread), (late, after_a_pause) = assume.MISS_IN_TURN, assume.MISS_AFTER_A_PAUSE
    due = habits.usual(assume.SWAP, player)
    curve = Curve.of((1 - late, due + walk, spread), (late, *after_a_pause))
    pressed_miss = habits.mean(assume.UNSEEN, player) * habits.mean(assume.PRESSES_FOR_A_MISS)
    yield Expectation(Deed.THROW, Reading.COUNTS, (1 - _hands_over(account)) * pressed_miss, curve)


def hand_over(account: "Hypothesis", deed: Deed, reading: Reading) -> Expectation:
    """Expect the last thrower's "I have thrown"."""
    return Expectation(deed, reading, _hands_over(account), HAND_OVER)


def after(account: "Hypothesis", expected: Expectation, signal: Hit | Cue) -> tuple[Hand, Habits]:
    """Learn from a signal between darts, and give the hand to whoever has now thrown last."""
    hand, habits, up = account.hand, account.habits, account.position
    is_hand_over = expected.deed is Deed.HAND_OVER
    if not hand.is_answered:
        habits = habits.after([(assume.HANDS_OVER, 1, is_hand_over)], hand.player)
    if is_hand_over:
        return hand._replace(is_answered=True, has_handed_over=True), habits
    lessons: list[Lesson] = []
    if isinstance(signal, Cue):
        lessons = [(assume.PRESSES_FOR_A_MISS, 1, 1), (assume.UNSEEN, 0, 1)]
    elif expected.unseen:
        lessons = [(assume.PRESSES_FOR_A_MISS, 1, 0)]
    thrower = up.after_a_miss if expected.unseen else up
    return hand._replace(player=thrower.player), habits.after(lessons, thrower.player)


def _dart_of(
    thrower: Position, account: "Hypothesis", chance: float, extra: float = 0
) -> Expectation:
    """`extra` is the time of an unseen dart before it, if there was one."""
    habits = account.habits
    reading, unseen = (Reading.FOLLOWS_MISS, 1) if extra else (Reading.COUNTS, 0)
    if account.hand.is_answered:
        gap, curve = None, curve_of(assume.BACK_TO_THE_LINE, round(extra))
    else:
        gap, curve = assume.SWAP, habits.curve(assume.SWAP, thrower.player, extra, unseen)
    chance *= 1 - habits.mean(assume.UNSEEN, thrower.player)
    aim = aim_of(thrower, habits)
    return Expectation(Deed.THROW, reading, chance, curve, gap, extra, unseen, *aim)


def _hands_over(account: "Hypothesis") -> float:
    rate = account.habits.mean(assume.HANDS_OVER, account.hand.player)
    return min(max(rate, assume.LEAST_HANDS_OVER), MOST_RATE)
