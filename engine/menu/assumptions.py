"""Every figure that the menu assumes about people. They are judgement, and times are in seconds."""

from boardd.engine.referee.assumptions import TAKE_BACK_GAPS

# For this long after a dart, a press may be the habitual one of somebody who is fetching it.
FETCHED_SECONDS = 60.0
# While a match is called, only a press this soon after a dart is doubted. A later one starts it.
CALLED_FETCHED_SECONDS = 15.0
# The menu then takes no choice for this long, which covers the pulls and a second press.
VISIT_SECONDS = 6.0
# The board must also have been left alone for this long, as it must before a game begins. It is
# longer than any gap between the presses that take back a dart.
QUIET_SECONDS = TAKE_BACK_GAPS[1] + 0.1
# A game that a thrown dart has chosen begins this much later, once that dart is pulled.
THROWN_START_SECONDS = 10.0
# A signal this soon after another is an accident: a double tap, or a hand that leans on the board.
SLIP_SECONDS = 0.4
# A press this soon after the menu has closed in a game is a double tap, and not a miss or a lock.
DOUBLE_TAP_SECONDS = 1.2
# The menu closes, and a free throw is cleared, after this long without a signal.
CLOSE_SECONDS = 45.0

# Somebody who throws to choose may miss this often in a row before the menu closes.
MISSES_ALLOWED = 5

# No gap in the way in is longer than this: when it is pressed by hand, and when it is thrown.
PRESSED_WAY_IN_SECONDS = 1.5
THROWN_WAY_IN_SECONDS = 20.0

HITS_KEPT = 12
# This many of the numbers that were hit last may each hold a dart.
NUMBERS_WITH_DARTS = 4
# A hand may also come to lean on the numbers beside this many of the latest hits, for this long.
DARTS_IN_HAND = 3
PULLED_SECONDS = 30.0
