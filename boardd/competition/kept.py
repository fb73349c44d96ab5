"""A competition as its own daemon holds it: the engine's fold, and what the boards have said."""

import json
import zlib
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from typing import NamedTuple

from boardd.competition.entrant_names import Names, with_present_names
from boardd.engine.competition.calling import OpenCall, open_calls
from boardd.engine.competition.competition import Competition
from boardd.engine.competition.parsing import parse_entry
from boardd.engine.competition.state import state_of
from boardd.journal.competition_store import SavedProgress
from boardd.protocol.competition import (
    Began,
    Called,
    CompetitionState,
    Created,
    Entry,
    GivenBack,
    MoveMatch,
    Reported,
    Result,
)
from boardd.protocol.competition_calls import (
    MAX_VOID_CALLS,
    BoardCall,
    CallReport,
    VoidCall,
)
from boardd.protocol.errors import Refusal
from boardd.protocol.models import name_key


class MadeCall(NamedTuple):
    token: str
    match: int
    board: str


class KeptCompetition:
    def __init__(self, entries: list[str], progress: Mapping[int, SavedProgress]) -> None:
        """Fold a log, or raise if today's rules would not have made it."""
        self.stored = Created.model_validate_json(entries[0])  # with ids in place of names
        self.competition = Competition(self.stored)
        self.id = self.stored.id
        self.entries = entries[:1]
        self.progress = dict(progress)  # by match
        self.unsaved_progress: set[int] = set()
        self._made: dict[int, MadeCall] = {}  # by the call's number
        self._results: dict[int, Result | None] = {}  # as each call's board last gave it
        self._state: CompetitionState | None = None
        for entry in entries[1:]:
            if not self.apply(parse_entry(json.loads(entry))):
                raise Refusal(f"entry {len(self.entries) + 1} no longer applies")
        self.saved = len(self.entries)

    @property
    def state(self) -> CompetitionState:
        self._state = self._state or state_of(self.competition)
        return self._state

    def use_names(self, names: Names) -> bool:
        """Return whether that changes anybody's."""
        if (created := with_present_names(self.stored, names)) == self.competition.created:
            return False
        self.competition.created, self._state = created, None
        return True

    def apply(self, entry: Entry) -> bool:
        """Return false if it changes nothing. It is in memory only, until the caller saves it."""
        if not self.competition.apply(entry):
            return False
        self.entries.append(entry.model_dump_json())
        self._state = None
        if isinstance(entry, Reported):
            self._results[entry.call] = entry.result
        elif isinstance(entry, Called | MoveMatch):
            for call in open_calls(self.competition):
                if call.number not in self._made:
                    token = _token_of(call, self.competition.bracket.fixtures[call.match].entrants)
                    self._made[call.number] = MadeCall(token, call.match, call.board)
        return True

    def take_reports(self, board: str, reports: Iterable[CallReport]) -> None:
        for report in reports:
            number = int(report.token.partition("-")[0])
            made = self._made.get(number)
            if made and (made.token, name_key(made.board)) == (report.token, name_key(board)):
                # A result that does not fit its match changes nothing.
                with suppress(Refusal):
                    self._take_report(number, report)

    def calls(self) -> list[BoardCall]:
        return [
            BoardCall(
                token=self._made[call.number].token,
                board=call.board,
                match=call.match,
                label=call.label,
                start=call.start,
                progress=self._progress_for(call),
            )
            for call in open_calls(self.competition)
        ]

    def void_calls(self) -> list[VoidCall]:
        """Return the calls that were closed by anything but their board's result."""
        latest = {made.match: number for number, made in self._made.items()}
        disputed = (latest.get(match.number) for match in self.state.matches if match.dispute)
        standing = {*disputed, *(call.number for call in open_calls(self.competition))}
        return [
            VoidCall(token=made.token, match=made.match, keeps_result=latest[made.match] == number)
            for number, made in self._made.items()
            if number not in standing and not self._results.get(number)
        ][-MAX_VOID_CALLS:]

    def calls_without_their_score(self) -> Iterator[OpenCall]:
        for call in open_calls(self.competition):
            if call.continues is not None and not call.begun and not self._progress_for(call):
                yield call

    def _take_report(self, number: int, report: CallReport) -> None:
        if report.result != self._results.get(number) and not report.is_given_back:
            revision, result = report.revision, report.result
            if self.apply(Reported(call=number, revision=revision, result=result)) and result:
                self._note_progress(self._made[number].match, None)
        if report.result or not (call := self._open_call(number)):
            return
        if report.is_given_back:
            self.apply(GivenBack(call=number))
            return
        if not call.begun:
            self.apply(Began(call=number))
        earlier = self.progress.get(call.match)
        if not earlier or earlier.token != report.token or earlier.revision < report.revision:
            latest = SavedProgress(report.token, report.revision, report.progress or "")
            self._note_progress(call.match, latest)

    def _open_call(self, number: int) -> OpenCall | None:
        return next((each for each in open_calls(self.competition) if each.number == number), None)

    def _note_progress(self, match: int, progress: SavedProgress | None) -> None:
        self.unsaved_progress.add(match)
        self.progress.pop(match, None)
        if progress:
            self.progress[match] = progress

    def _progress_for(self, call: OpenCall) -> str | None:
        saved = self.progress.get(call.match)
        if call.begun or call.continues is None or not saved:
            return None
        return (saved.token == self._made[call.continues].token and saved.progress) or None


def _token_of(call: OpenCall, entrants: tuple[int, ...]) -> str:
    """A log that is put back from a backup uses its numbers again, for other matches."""
    facts = json.dumps([call.match, call.board, call.start.game, entrants, call.continues])
    return f"{call.number}-{zlib.crc32(facts.encode()):08x}"
