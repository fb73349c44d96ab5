"""Folds a competition's log, one entry at a time."""

from collections.abc import Iterable, Sequence

from boardd.engine.competition.bracket import Bracket
from boardd.engine.competition.fixture import Fixture, Score
from boardd.engine.competition.formats import plan_for
from boardd.engine.words import counted, listed
from boardd.protocol.competition import (
    Amending,
    Began,
    Called,
    CorrectResult,
    Created,
    Dispute,
    End,
    Entry,
    GivenBack,
    MoveMatch,
    OpenWeek,
    Pause,
    Postpone,
    Reinstate,
    Reported,
    ResumePlay,
    UseBoards,
    Walkover,
    Withdraw,
)
from boardd.protocol.errors import Offer, Refusal

MOST_UPSETS_NAMED = 6


class Competition:
    """Each handler checks first and changes last, so that a refusal changes nothing."""

    def __init__(self, created: Created) -> None:
        self.created = created
        self.plan = plan_for(created.setup, len(created.entrants))
        self.bracket = Bracket(self.plan, created.walkover_legs)
        self.seq = 1
        self.boards = created.setup.boards
        self.is_paused = False
        self.is_ended = False
        self.weeks = self.plan.rounds[-1].week
        self.week = 1 if self.weeks else None
        # For each entrant, this is the entry at which they last finished a match on a board.
        self.last_played = [0] * len(created.entrants)
        self._match_of_call: dict[int, int] = {}

    @property
    def is_finished(self) -> bool:
        return self.is_ended or self.bracket.standings[-1].is_decided

    def apply(self, entry: Entry) -> bool:
        """Take an entry, and say whether it changed anything and so belongs in the log."""
        has_changed = self._handle(entry)
        self.seq += has_changed
        return has_changed

    def is_in_open_week(self, fixture: Fixture) -> bool:
        return not self.week or (self.plan.rounds[fixture.round].week or 0) <= self.week

    def may_use(self, board: str) -> bool:
        return not self.boards or board in self.boards

    def names(self, entrants: Iterable[int]) -> list[str]:
        return [self.created.entrants[entrant].name for entrant in entrants]

    def _handle(self, entry: Entry) -> bool:
        match entry:
            case Called():
                return self._call(self._unfinished(entry.match), entry.board)
            case Began():
                return self._begin(entry)
            case GivenBack():
                return self._take_back(entry)
            case Reported():
                return self._report(entry)
            case MoveMatch():
                return self._move(entry)
            case Postpone():
                return self._put([self._unfinished(entry.match).off_board("postponed")])
            case Walkover():
                return self._award(entry)
            case CorrectResult():
                return self._correct(entry)
            case Withdraw():
                return self._withdraw(entry)
            case Reinstate():
                return self._reinstate(entry)
            case Pause():
                return self._pause()
            case End():
                return self._end()
            case ResumePlay():
                return self._resume()
            case OpenWeek():
                return self._open_week(entry.week)
            case UseBoards():
                return self._use_boards(entry.boards)

    def _call(self, fixture: Fixture, board: str) -> bool:
        if fixture.status == "called" and fixture.board == board:
            return False
        for other in self._in_the_way(fixture, board):
            if other.board == board:
                raise Refusal(f"{board} has match {other.number}; move or postpone that first")
            [name, *_] = self.names({*other.entrants} & {*fixture.entrants})
            raise Refusal(f"match {other.number} on {other.board} has {name} in it")
        call = self.seq + 1
        self._match_of_call[call] = fixture.number
        return self._put([fixture.off_board("called")._replace(board=board, call=call)])

    def _in_the_way(self, fixture: Fixture, board: str | None) -> list[Fixture]:
        """Return the other matches that have this board, or any of these entrants on a board."""
        entrants = {*fixture.entrants}
        return [
            other
            for other in self.bracket.on_boards.values()
            if other.number != fixture.number
            and (other.board == board or not entrants.isdisjoint(other.entrants))
        ]

    def _move(self, move: MoveMatch) -> bool:
        fixture = self._unfinished(move.match)
        if move.board:
            return self._call(fixture, move.board)
        avoided = fixture.board or fixture.avoided_board
        return self._put([fixture.off_board()._replace(avoided_board=avoided)])

    def _begin(self, began: Began) -> bool:
        fixture = self._called_as(began.call)
        if not fixture or fixture.status != "called":
            return False
        return self._put([fixture._replace(status="playing")])

    def _take_back(self, given_back: GivenBack) -> bool:
        """Unlike a move, this lets the same board have the match once it is free."""
        fixture = self._called_as(given_back.call)
        return self._put([fixture.off_board()] if fixture and not fixture.score else [])

    def _report(self, report: Reported) -> bool:
        fixture = self._called_as(report.call)
        if not fixture or report.revision <= fixture.revision:
            return False
        score = Score.of(report.result, len(fixture.entrants)) if report.result else None
        fixture = fixture._replace(revision=report.revision, dispute=None)
        if not fixture.score and not score:
            return self._put([fixture._replace(status="playing")])
        draft, now = self.bracket.copy(), self.seq + 1
        if score:
            at = fixture.decided_at or now
            draft.put_result(
                fixture._replace(status="finished", score=score, decided_by="play", decided_at=at)
            )
        if fixture.score:
            is_possible = bool(score) or self._reopen(fixture, draft)
            if not is_possible or any(each.has_begun for each in draft.upset):
                return self._put([fixture._replace(dispute=Dispute(result=report.result))])
        else:
            for entrant in fixture.entrants:
                self.last_played[entrant] = now
        self.bracket = draft
        return True

    def _reopen(self, fixture: Fixture, draft: Bracket) -> bool:
        """Put a finished match back on its board, unless begun play or the end is in the way."""
        in_the_way = self._in_the_way(fixture, fixture.board)
        if self.is_ended or any(other.status == "playing" for other in in_the_way):
            return False
        for other in in_the_way:
            draft.put(other.off_board())
        draft.put_result(
            fixture._replace(status="playing", score=None, decided_by=None, decided_at=0)
        )
        return True

    def _award(self, walkover: Walkover) -> bool:
        fixture = self._with_sides(walkover.match)
        [name] = self.names([self._entrant(walkover.winner, "winner")])
        if len(fixture.entrants) > 2:
            message = f"match {fixture.number} has more than two sides; enter its result instead"
            raise Refusal(message, field="match")
        if walkover.winner not in fixture.entrants:
            raise Refusal(f"match {fixture.number} does not have {name} in it", field="winner")
        score = self.bracket.walkover(fixture.entrants, [walkover.winner])
        return self._overrule(walkover, fixture.decided(score, "walkover", self.seq + 1))

    def _correct(self, correction: CorrectResult) -> bool:
        fixture = self._with_sides(correction.match)
        if correction.result:
            score = Score.of(correction.result, len(fixture.entrants))
            return self._overrule(correction, fixture.decided(score, "organizer", self.seq + 1))
        return self._overrule(correction, fixture.afresh(fixture.entrants))

    def _overrule(self, command: Amending, fixture: Fixture) -> bool:
        before = self.bracket.fixtures[fixture.number]
        if before._replace(decided_at=fixture.decided_at) == fixture:
            return False
        # A group's match may have been played before the withdrawal. Elsewhere it would not count.
        is_in_table = self.plan.contests[fixture.contest].kind == "group"
        if before.decided_by == "withdrawal" and not (is_in_table and fixture.score):
            gone = listed(self.names(self.bracket.withdrawn.intersection(fixture.entrants)))
            raise Refusal(f"a withdrawal decided match {fixture.number}; reinstate {gone} first")
        draft = self.bracket.copy()
        draft.put_result(fixture)
        # A tie-break can be made needless by its own correction, which needs no warning.
        draft.upset = [each for each in draft.upset if each.number != fixture.number]
        return self._adopt(draft, command)

    def _withdraw(self, withdrawal: Withdraw) -> bool:
        withdrawn = self.bracket.withdrawn
        if self._entrant(withdrawal.entrant) in withdrawn:
            return False
        self._check_is_unfinished()
        self.bracket.set_withdrawn(withdrawn | {withdrawal.entrant})
        return True

    def _reinstate(self, command: Reinstate) -> bool:
        if self._entrant(command.entrant) not in self.bracket.withdrawn:
            return False
        draft = self.bracket.copy()
        draft.set_withdrawn(draft.withdrawn - {command.entrant})
        return self._adopt(draft, command)

    def _adopt(self, draft: Bracket, command: Amending) -> bool:
        """Keep a change, unless it upsets a match that the organizer has not been told of."""
        upset = sorted(draft.upset, key=lambda fixture: fixture.number)
        numbers = [fixture.number for fixture in upset]
        if {*numbers} <= {*command.confirm}:
            self.bracket = draft
            return True
        named = [self._described(fixture) for fixture in upset[:MOST_UPSETS_NAMED]]
        if others := numbers[MOST_UPSETS_NAMED:]:
            named.append(f"{'matches' if others[1:] else 'match'} {', '.join(map(str, others))}")
        refusal = Refusal(f"that would undo {listed(named)}; confirm it to go ahead", "conflict")
        label = f"Go ahead, and undo {counted(len(upset), 'later match', 'later matches')}"
        refusal.offers = [Offer(label, command.model_dump(mode="json") | {"confirm": numbers})]
        raise refusal

    def _described(self, fixture: Fixture) -> str:
        how = "finished" if fixture.score else "begun" if fixture.has_begun else "called"
        return f"match {fixture.number} ({' v '.join(self.names(fixture.entrants))}, {how})"

    def _pause(self) -> bool:
        self._check_is_unfinished()
        was_paused, self.is_paused = self.is_paused, True
        return self._put([each.off_board() for each in self._only_called()]) or not was_paused

    def _end(self) -> bool:
        if self.is_finished:
            return False
        self.is_ended = True
        self._put([each.off_board() for each in self.bracket.on_boards.values()])
        return True

    def _resume(self) -> bool:
        was_stopped = self.is_paused or self.is_ended
        self.is_paused = self.is_ended = False
        fixtures = self.bracket.fixtures.values()
        held = [each for each in fixtures if each.status == "postponed" or each.avoided_board]
        return self._put([each.off_board() for each in held]) or was_stopped

    def _open_week(self, week: int) -> bool:
        if not (self.week and self.weeks):
            raise Refusal("only a league has weeks")
        if week > self.weeks:
            raise Refusal(f"this league has {counted(self.weeks, 'week')}", field="week")
        if week < self.week:
            raise Refusal(f"week {self.week} is already open", field="week")
        before, self.week = self.week, week
        return self._resume() or week != before

    def _use_boards(self, boards: list[str]) -> bool:
        if boards == self.boards:
            return False
        self.boards = boards
        called = self._only_called()
        self._put([each.off_board() for each in called if not self.may_use(each.board or "")])
        return True

    def _only_called(self) -> list[Fixture]:
        return [each for each in self.bracket.on_boards.values() if each.status == "called"]

    def _put(self, fixtures: Sequence[Fixture]) -> bool:
        has_changed = any(self.bracket.fixtures[each.number] != each for each in fixtures)
        for fixture in fixtures:
            self.bracket.put(fixture)
        return has_changed

    def _called_as(self, call: int) -> Fixture | None:
        fixture = self.bracket.fixtures.get(self._match_of_call.get(call, 0))
        return fixture if fixture and fixture.call == call else None

    def _with_sides(self, number: int) -> Fixture:
        if not (fixture := self.bracket.fixtures.get(number)):
            raise Refusal(f"there is no match {number}", "invalid", field="match")
        if fixture.status == "waiting":
            raise Refusal(f"it is not yet known who plays in match {number}", field="match")
        if fixture.status == "unneeded":
            raise Refusal(f"match {number} is not needed", field="match")
        return fixture

    def _unfinished(self, number: int) -> Fixture:
        if (fixture := self._with_sides(number)).score:
            raise Refusal(f"match {number} is already over", field="match")
        self._check_is_unfinished()
        return fixture

    def _entrant(self, entrant: int, field: str = "entrant") -> int:
        if entrant >= len(self.created.entrants):
            raise Refusal(f"there is no entrant {entrant}", "invalid", field=field)
        return entrant

    def _check_is_unfinished(self) -> None:
        if self.is_finished:
            raise Refusal("the competition is over")
