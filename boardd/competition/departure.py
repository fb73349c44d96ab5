"""Tells the players what has become of a match that its competition has taken off their board."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from boardd.protocol.competition_calls import BoardCall, Calls

# The screen says it for this long, as the players may be at the bar.
NOTICE_SECONDS = 180


class Departure(NamedTuple):
    competition: str
    match: int
    left_at: float

    def notice(
        self, wanted: Mapping[str, Calls], is_here: Callable[[BoardCall], bool], now: float
    ) -> str | None:
        if now >= self.left_at + NOTICE_SECONDS or not (calls := wanted.get(self.competition)):
            return None
        again = next((call for call in calls.calls if call.match == self.match), None)
        if not again:
            return f"The organizer of {calls.name} has taken match {self.match} off this board."
        what = "is called here again" if is_here(again) else f"has moved to {again.board}"
        return f"Match {self.match} of {calls.name} {what}."
