"""Works out who is in each match from the results so far.

A change to one contest goes on only to those that take entrants from it, and only if its order has
changed. Fixtures and standings are immutable, so a copy to try a change on is cheap.
"""

from collections.abc import Iterable, Sequence
from copy import copy
from typing import NamedTuple, Self

from boardd.engine.competition.fixture import Fixture, Score
from boardd.engine.competition.plan import Contest, Plan, Source
from boardd.engine.competition.tables import GroupResults, Order, match_order
from boardd.engine.games.count_up import CountUp


class Standing(NamedTuple):
    """How one contest stands."""

    # There is one for each source. It is None until the source is decided.
    entrants: tuple[int | None, ...] = ()
    # This is empty until all of the planned matches are over.
    order: Sequence[tuple[int, ...]] = ()
    is_decided: bool = False
    # These withdrew before it was decided, and come last. A later withdrawal leaves it as it is.
    absent: frozenset[int] = frozenset()
    tie_breaks: tuple[int, ...] = ()

    @property
    def positions(self) -> list[int]:
        """These are the entrants, the best first, once the contest is decided."""
        return [entrant for level in self.order for entrant in level] if self.is_decided else []


class Bracket:
    def __init__(self, plan: Plan, walkover_legs: int) -> None:
        self.plan = plan
        self.fixtures = {
            match.number: Fixture(match.number, match.contest, match.round, match.label)
            for match in plan.matches
        }
        self.on_boards: dict[int, Fixture] = {}
        self.standings = [Standing()] * len(plan.contests)
        self.withdrawn: frozenset[int] = frozenset()
        # These are the called or played matches that this copy's changes have wiped, as they were.
        self.upset: list[Fixture] = []
        self._walkover_legs = walkover_legs
        self._last_number = len(plan.matches)
        self._update(range(len(plan.contests)))

    def copy(self) -> Self:
        other = copy(self)
        other.fixtures, other.on_boards = self.fixtures.copy(), self.on_boards.copy()
        other.standings, other.upset = self.standings.copy(), []
        return other

    def put(self, fixture: Fixture) -> None:
        """Store a fixture whose result has not changed."""
        self.fixtures[fixture.number] = fixture
        self.on_boards.pop(fixture.number, None)
        if fixture.is_on_board:
            self.on_boards[fixture.number] = fixture

    def put_result(self, fixture: Fixture) -> None:
        """Store a fixture that has gained, changed or lost its result, with all that follows."""
        self.put(fixture)
        if not fixture.score:
            self._update([fixture.contest])
        elif self._rank(fixture.contest):
            self._update(self.plan.followers[fixture.contest])

    def set_withdrawn(self, withdrawn: frozenset[int]) -> None:
        changed, self.withdrawn = withdrawn ^ self.withdrawn, withdrawn
        self._update(n for n, each in enumerate(self.standings) if changed & {*each.entrants})

    def walkover(self, entrants: Sequence[int], winners: Sequence[int]) -> Score:
        ranks = tuple(1 if entrant in winners else 2 for entrant in entrants)
        legs = tuple(self._walkover_legs if rank == 1 else 0 for rank in ranks)
        return Score(ranks, legs if len(entrants) == 2 else ())

    def group_results(self, index: int) -> GroupResults:
        contest = self.plan.contests[index]
        fixtures = (self.fixtures[match.number] for match in contest.matches)
        return GroupResults((source.position for source in contest.sources), fixtures)

    def order_so_far(self, index: int, absent: frozenset[int]) -> Order:
        """Order a contest's entrants by its planned matches, without any tie-break."""
        contest, entrants = self.plan.contests[index], _known(self.standings[index].entrants)
        if contest.kind == "group":
            order = self.group_results(index).order(entrants)
        else:
            order = match_order(self.fixtures[contest.matches[0].number], entrants)
        present = (tuple(each for each in level if each not in absent) for level in order)
        last = ((each,) for level in order for each in level if each in absent)
        return [*filter(None, present), *last]

    def _update(self, contests: Iterable[int]) -> None:
        # A contest comes after all of its sources, so none is looked at twice.
        due = set(contests)
        while due:
            due.remove(index := min(due))
            before = self.standings[index]
            self._seat(index)
            self._rank(index)
            # The entrants count too, as a reset depends on which of the finalists was unbeaten.
            after = self.standings[index]
            if (after.entrants, after.positions) != (before.entrants, before.positions):
                due |= self.plan.followers[index]

    def _entrant_from(self, source: Source) -> int | None:
        if source.contest is None:
            return source.position
        positions = self.standings[source.contest].positions
        return positions[source.position] if positions else None

    def _seat(self, index: int) -> None:
        contest, standing = self.plan.contests[index], self.standings[index]
        entrants = tuple(map(self._entrant_from, contest.sources))
        is_decided = standing.is_decided and {*entrants} == {*standing.entrants}
        self.standings[index] = standing._replace(entrants=entrants, is_decided=is_decided)
        known = _known(entrants)
        for match in contest.matches:
            fixture = self.fixtures[match.number]
            if len(known) < len(entrants):
                self._wipe(fixture, fixture.afresh((), "waiting"))
            elif contest.kind == "reset" and self._is_unbeaten(contest.sources[0]):
                self._wipe(fixture, fixture.afresh(known, "unneeded"))
            else:
                advance = contest.advance if contest.kind == "heat" else 1
                self._fill(fixture, tuple(known[seat] for seat in match.seats), advance)

    def _is_unbeaten(self, finalist: Source) -> bool:
        assert finalist.contest is not None
        return self._entrant_from(finalist) == self.standings[finalist.contest].entrants[0]

    def _fill(self, fixture: Fixture, entrants: tuple[int, ...], advance: int) -> None:
        """Give a fixture its entrants, and keep what it has if they are the same people."""
        present = tuple(each for each in entrants if each not in self.withdrawn)
        is_same = {*present} <= {*fixture.entrants} <= {*entrants}
        if is_same and fixture.has_result:
            return
        if len(present) <= advance:
            score = self.walkover(entrants, present)
            self._wipe(fixture, fixture.afresh(entrants).decided(score, "withdrawal"))
        elif (
            not is_same
            or fixture.status in ("finished", "unneeded")
            or (len(present) < len(fixture.entrants) and not fixture.has_begun)
        ):
            self._wipe(fixture, fixture.afresh(present))

    def _wipe(self, fixture: Fixture, replacement: Fixture) -> None:
        if fixture.has_begun or fixture.is_on_board:
            self.upset.append(fixture)
        self.put(replacement)

    def _rank(self, index: int) -> bool:
        """Bring a contest's order and tie-breaks up to date, and say if its positions changed."""
        contest, before = self.plan.contests[index], self.standings[index]
        standing = Standing(before.entrants)
        # The last matches are the likeliest to be unplayed, so a large group stops here at once.
        statuses = (self.fixtures[match.number].status for match in reversed(contest.matches))
        if self.fixtures[contest.matches[0].number].status == "unneeded":
            first_final = self.standings[index - 1]
            standing = Standing(before.entrants, first_final.order, True, first_final.absent)
        elif all(status == "finished" for status in statuses):
            if before.is_decided:
                standing = self._ranked(index, before.absent & self.withdrawn)
            if not standing.is_decided:
                standing = self._ranked(index, self.withdrawn, adds_tie_breaks=True)
        for number in before.tie_breaks:
            if number not in standing.tie_breaks:
                self._wipe(self.fixtures[number], self.fixtures[number].afresh(()))
                del self.fixtures[number]
        self.standings[index] = standing
        return standing.positions != before.positions

    def _ranked(
        self, index: int, absent: frozenset[int], adds_tie_breaks: bool = False
    ) -> Standing:
        contest, standing = self.plan.contests[index], self.standings[index]
        pending = [(level, 1) for level in reversed(self.order_so_far(index, absent))]
        order: Order = []
        tie_breaks: dict[int, None] = {}
        is_decided = True
        while pending:
            level, attempt = pending.pop()
            if not contest.must_separate(sum(map(len, order)), len(level)):
                order.append(level)
            elif len(level) > CountUp.max_sides:
                most = CountUp.max_sides
                pending += [(level[most:], attempt), (level[:most], attempt)]
            else:
                fixture = self._tie_break(standing, level, attempt)
                if not fixture and adds_tie_breaks:
                    fixture = self._add_tie_break(contest, level, attempt)
                if fixture:
                    tie_breaks[fixture.number] = None
                if fixture and fixture.score:
                    pending += [(part, attempt + 1) for part in match_order(fixture, level)[::-1]]
                else:
                    order.append(level)
                    is_decided = False
        return Standing(standing.entrants, order, is_decided, absent, tuple(tie_breaks))

    def _tie_break(self, standing: Standing, level: Sequence[int], attempt: int) -> Fixture | None:
        """Find their Count-Up. One that has begun will do even if it has others in it too."""
        for number in standing.tie_breaks:
            fixture = self.fixtures[number]
            others = {*fixture.entrants} - {*level}
            is_theirs = {*level} <= {*fixture.entrants} and (fixture.has_begun or not others)
            if is_theirs and fixture.tie_break == attempt:
                return fixture
        return None

    def _add_tie_break(self, contest: Contest, level: tuple[int, ...], attempt: int) -> Fixture:
        self._last_number += 1
        last = contest.matches[-1]
        label = f"{contest.label}, tie-break"
        fixture = Fixture(
            self._last_number, last.contest, last.round, label, attempt, level, "ready"
        )
        self.put(fixture)
        return fixture


def _known(entrants: Iterable[int | None]) -> tuple[int, ...]:
    return tuple(entrant for entrant in entrants if entrant is not None)
