"""Where people aim when they simply score or close. Advice reads this without loading any game."""

from boardd.protocol.segments import DB, TRIPLE

USUAL_AIMS = (DB, *(TRIPLE[number] for number in range(15, 21)))
