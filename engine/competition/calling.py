"""Chooses the matches to call, and says what each board is to play."""

from collections.abc import Collection, Iterable, Iterator
from itertools import groupby
from typing import NamedTuple

from boardd.engine.competition.competition import Competition
from boardd.engine.competition.fixture import Fixture
from boardd.engine.competition.formats import plan_for
from boardd.protocol.commands import Start
from boardd.protocol.competition import Called, Created
from boardd.protocol.models import name_key

TIE_BREAK_GAME = "count-up"


class OpenCall(NamedTuple):
    """A match that a board should be calling or playing."""

    number: int
    match: int
    board: str
    label: str
    start: Start
    begun: bool
    # A moved match goes on from the darts of this earlier call.
    continues: int | None


def calls_due(
    competition: Competition, free_boards: Iterable[str], away: Collection[str] = ()
) -> list[Called]:
    """Fill the free boards. Nobody named in `away` is called, as they are playing elsewhere."""
    on_boards = competition.bracket.on_boards.values()
    taken = {fixture.board for fixture in on_boards}
    boards = [b for b in dict.fromkeys(free_boards) if competition.may_use(b) and b not in taken]
    if competition.is_paused or not boards:
        return []
    busy = {entrant for fixture in on_boards for entrant in fixture.entrants}
    if keys := {name_key(name) for name in away}:
        for index, entrant in enumerate(competition.created.entrants):
            if any(name_key(player.name) in keys for player in entrant.players if not player.bot):
                busy.add(index)
    calls = []
    for fixture in queue(competition):
        if busy.isdisjoint(fixture.entrants) and (
            board := next((each for each in boards if each != fixture.avoided_board), None)
        ):
            calls.append(Called(match=fixture.number, board=board))
            busy.update(fixture.entrants)
            boards.remove(board)
        if not boards or len(busy) >= len(competition.last_played) - 1:
            break
    return calls


def queue(competition: Competition) -> Iterator[Fixture]:
    """Yield the matches that are ready, by round, and in a round those who have rested longest.

    Tie-breaks and moved matches go first, as others are waiting for them. Whoever has only just
    finished lets the next round's matches go ahead.
    """

    def last_played(fixture: Fixture) -> list[int]:
        return sorted((competition.last_played[each] for each in fixture.entrants), reverse=True)

    if competition.is_ended:
        return
    ready = [each for each in competition.bracket.fixtures.values() if each.status == "ready"]
    yield from (urgent := [f for f in ready if f.tie_break or f.continues or f.avoided_board])
    latest = max(competition.last_played) or None
    resting: list[Fixture] = []
    for _, fixtures in groupby(ready, lambda fixture: fixture.round):
        due = [f for f in fixtures if competition.is_in_open_week(f) and f not in urgent]
        due.sort(key=last_played)
        rested = [fixture for fixture in due if last_played(fixture)[0] != latest]
        yield from rested + resting
        resting = due[len(rested) :]
    yield from resting


def open_calls(competition: Competition) -> list[OpenCall]:
    return [
        OpenCall(
            fixture.call,
            fixture.number,
            fixture.board,
            fixture.label,
            _start(competition.created, fixture.entrants, bool(fixture.tie_break)),
            fixture.status == "playing",
            fixture.continues,
        )
        for fixture in competition.bracket.on_boards.values()
        if fixture.call and fixture.board
    ]


def trial_starts(created: Created) -> list[Start]:
    """Return starts to check the game against: every entrant, in a match of every planned size."""
    count = len(created.entrants)
    sizes = {len(match.seats) for match in plan_for(created.setup, count).matches}
    return [
        _start(created, ((first + seat) % count for seat in range(size)))
        for size in sorted(sizes, reverse=True)
        for first in range(0, count, size)
    ]


def _start(created: Created, entrants: Iterable[int], is_tie_break: bool = False) -> Start:
    players = [player for entrant in entrants for player in created.entrants[entrant].players]
    if is_tie_break:
        level = [player.model_copy(update={"handicap": None}) for player in players]
        return Start(game=TIE_BREAK_GAME, players=level)
    return Start(game=created.setup.game, players=players, options=created.setup.options)
