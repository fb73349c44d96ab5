"""Gotcha: a race upwards, in which a rival can be sent back to the start."""

from collections import Counter
from functools import lru_cache
from typing import ClassVar

from pydantic import Field

from boardd.engine.analysis.ratings import Discipline
from boardd.engine.games.points import PointsGame
from boardd.engine.options import Bull, Count, RoundLimit, RoundOptions
from boardd.engine.scoring.awards import for_points
from boardd.engine.scoring.beds import BEDS, Meaning, zones_by
from boardd.engine.scoring.checkout import HIGHEST_DART, Scoring, checkout
from boardd.engine.scoring.stats import point_averages
from boardd.engine.words import for_worth, listed
from boardd.protocol.segments import DB, TRIPLE, Segment
from boardd.protocol.state import Target, Zone


class GotchaOptions(RoundOptions):
    round_limit: RoundLimit = 20
    goal: Count = Field(301, description="The score that you must reach exactly.")
    bull: Bull = "fat"

    @property
    def scoring(self) -> Scoring:
        return Scoring("straight", "straight", self.bull == "fat")


class Gotcha(PointsGame[GotchaOptions]):
    """Count up to exactly 301, and land on a rival's score to send them back to zero.

    Going past the goal is a bust, and the turn's points are lost. Any dart of a turn can catch a
    rival, who starts again from zero.
    """

    presets: ClassVar = {"301": {}, "501": {"goal": 501}}
    options_model = GotchaOptions

    def throw(self, segment: Segment) -> None:
        side, goal = self.turn.side, self.options.goal
        points = self.options.scoring.value(segment)
        if points > self._needs:
            self.points[side] -= int(self.turn.total)
            self.recap_dart(f" and bust, as that is past {goal}, and is back on {self.score(side)}")
            self.bust()
            return
        caught = [rival for rival, lead in self._leads().items() if lead == points]
        self.add_points(segment, points)
        if not self._needs:
            self.recap_dart(f" and reached {goal}")
            self.finish(winner=side)
        elif caught:
            self._send_back(caught)
            names = listed([self.sides[rival].name for rival in caught])
            made = f"{for_worth(segment, points)}, making {self.points[side]}"
            self.recap_dart(f"{made}, which sends {names} back to zero")

    def _send_back(self, rivals: list[int]) -> None:
        for rival in rivals:
            self.points[rival] = 0
        self.tallies[self.turn.side].update(gotchas=len(rivals))
        self.call("gotcha", self.turn.side)

    @property
    def _needs(self) -> int:
        return self.options.goal - self.points[self.turn.side]

    def _leads(self) -> dict[int, int]:
        """Return the lead of each rival who is ahead by no more than one dart can score."""
        leads = {side: self.points[side] - self.points[self.turn.side] for side in self.sides_in}
        return {side: lead for side, lead in leads.items() if 0 < lead <= HIGHEST_DART}

    def awards(self) -> list[str]:
        return for_points(self.turn)

    @classmethod
    def stats(cls, tally: Counter[str]) -> dict[str, float]:
        return {"ppr": point_averages(tally)["ppr"], "gotchas": tally["gotchas"]}

    def went_out(self) -> bool:
        return not self._needs

    def discipline(self) -> Discipline:
        return "bull" if self.options.bull == "fat" else "treble"

    def _route(self, points: int, darts: int) -> list[Segment] | None:
        return checkout(self.options.scoring, points, darts, opened=True)

    def _best_catch(self) -> tuple[int, list[Segment]] | None:
        """Return the highest rival whom one dart can catch, and that dart."""
        leads = self._leads()
        for rival in sorted(leads, key=self.score, reverse=True):
            if route := self._route(leads[rival], 1):
                return rival, route
        return None

    def prompt(self) -> str:
        task = f"{self.turn.player}, you need {self._needs} to reach {self.options.goal}"
        if not (catch := self._best_catch()):
            return f"{task}."
        rival, _ = catch
        return f"{task}, or {self._leads()[rival]} to send {self.sides[rival].name} back to zero."

    def zones(self) -> list[Zone] | None:
        needs, leads = min(self._needs, HIGHEST_DART + 1), frozenset(self._leads().values())
        if needs > HIGHEST_DART and not self._best_catch():
            return None
        return _zones(self.options.scoring, needs, leads)

    def hint(self) -> list[Segment] | None:
        return self._route(self._needs, self.turn.darts_left)

    def targets(self) -> list[Target]:
        """Win if this turn can. Otherwise catch a rival who has more than one dart could score."""
        if route := self.hint():
            return [Target(segment=route[0], purpose="set_up" if route[1:] else "finish")]
        if (catch := self._best_catch()) and self.points[catch[0]] > HIGHEST_DART:
            return [Target(segment=catch[1][0], purpose="catch")]
        if route := self._route(self._needs, self.darts_per_turn):
            return [Target(segment=route[0], purpose="set_up")]
        return [Target(segment=DB if self.options.bull == "fat" else TRIPLE[20], purpose="score")]


@lru_cache(maxsize=128)
def _zones(scoring: Scoring, needs: int, leads: frozenset[int]) -> list[Zone]:
    def meaning_of(bed: Segment) -> Meaning:
        points = scoring.value(bed)
        if points > needs:
            return "harm", "Bust"
        return "gain", "Finish" if points == needs else "Gotcha" if points in leads else "Scores"

    # Screens give the first zone the strongest colour.
    return sorted(zones_by(meaning_of, BEDS), key=lambda zone: (zone.effect, zone.label))
