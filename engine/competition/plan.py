"""The shape of a competition, which is fixed at the draw.

Every format is a list of contests. A contest is a knock-out match, a heat or a whole group. It
puts its entrants in order, and later contests take their entrants from positions in that order.
"""

from collections import Counter
from collections.abc import Sequence
from typing import Literal, NamedTuple

from boardd.protocol.competition import Stage

# A reset is the second final, which is played only if the unbeaten side loses the first.
Kind = Literal["match", "reset", "heat", "group"]


class Source(NamedTuple):
    """A position, from 0, in a contest's order. With no contest, it is a position in the seeds."""

    contest: int | None
    position: int


class Round(NamedTuple):
    label: str
    stage: Stage
    week: int | None = None


class PlannedMatch(NamedTuple):
    number: int
    contest: int
    round: int
    label: str
    # Each is an index into the contest's sources.
    seats: tuple[int, ...]


class Contest(NamedTuple):
    kind: Kind
    label: str
    sources: Sequence[Source]
    advance: int
    matches: list[PlannedMatch]

    def must_separate(self, first: int, count: int) -> bool:
        """Say whether it matters that `count` entrants are level from position `first` down."""
        if self.kind == "heat":
            return first < self.advance < first + count
        # A group's order seeds the knock-out, so it matters among those who go through too.
        return count > 1 and first < self.advance


class Plan:
    """Rounds, contests and matches are each added in the order of play."""

    def __init__(self) -> None:
        self.rounds: list[Round] = []
        self.contests: list[Contest] = []
        self.matches: list[PlannedMatch] = []
        # For each contest, these are the later ones that take entrants from it.
        self.followers: list[set[int]] = []

    def add_contest(self, kind: Kind, label: str, sources: Sequence[Source], advance: int) -> int:
        index = len(self.contests)
        self.contests.append(Contest(kind, label, sources, advance, []))
        self.followers.append(set())
        for source in sources:
            if source.contest is not None:
                self.followers[source.contest].add(index)
        return index

    def add_match(self, contest: int, label: str, seats: Sequence[int]) -> None:
        """Add a match to the latest round."""
        number, in_round = len(self.matches) + 1, len(self.rounds) - 1
        match = PlannedMatch(number, contest, in_round, label, tuple(seats))
        self.matches.append(match)
        self.contests[contest].matches.append(match)

    def add_lone_match(
        self, kind: Kind, label: str, sources: Sequence[Source], advance: int = 1
    ) -> list[Source]:
        """Add a contest of one match to the latest round, and return its positions."""
        contest = self.add_contest(kind, label, sources, advance)
        self.add_match(contest, label, range(len(sources)))
        return [Source(contest, position) for position in range(len(sources))]

    def final_places(self) -> dict[Source, int]:
        """Return the final place that comes with each position from which nobody goes on."""
        taken = {source for contest in self.contests for source in contest.sources}
        # Those who go out in the same round, in the same position, share a place.
        tiers = {
            Source(index, position): (0 if kind == "group" else -1 - matches[0].round, position)
            for index, (kind, _, sources, _, matches) in enumerate(self.contests)
            for position in range(len(sources))
            if (index, position) not in taken
        }
        places, ahead = {}, 0
        for tier, count in sorted(Counter(tiers.values()).items()):
            places[tier] = ahead + 1
            ahead += count
        return {source: places[tier] for source, tier in tiers.items()}
