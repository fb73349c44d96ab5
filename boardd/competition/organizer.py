"""Runs the competitions that were made on this daemon. Each change is saved, and then told."""

import asyncio
import logging
import sqlite3
import time
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress

from pydantic import ValidationError

from boardd.board.peers import Peers
from boardd.competition.creation import draw_up
from boardd.competition.entrant_names import present_names, with_ids
from boardd.competition.kept import KeptCompetition
from boardd.engine.competition.calling import calls_due
from boardd.engine.competition.state import all_matches
from boardd.journal import competition_store
from boardd.journal.journal import Journal
from boardd.journal.notices import report_damage
from boardd.journal.reader import read
from boardd.journal.store import Store
from boardd.protocol.competition import (
    CompetitionState,
    MoveMatch,
    OrganizerCommand,
    Setup,
    ShownMatch,
    UseBoards,
)
from boardd.protocol.competition_calls import BoardCall, BoardReport, Calls
from boardd.protocol.errors import Refusal, unknown
from boardd.protocol.models import name_key
from boardd.records.seats import players_mark

log = logging.getLogger(__name__)

MOST_KEPT = 32
MOST_BOARDS_HEARD = 256
RETRY_SECONDS = 1
# A write for each dart of every board would wear the card, and the broker retains the latest.
SAVE_PROGRESS_SECONDS = 10
# A command in another process may rename a player, so the journal is asked.
LOOK_AT_NAMES_SECONDS = 1

OnChange = Callable[[CompetitionState, Calls], None]


class Organizer:
    def __init__(
        self,
        journal: Journal,
        daemon: str,
        peers: Peers,
        calls_in_force: Callable[[], Mapping[str, Calls]],
        on_change: OnChange,
    ) -> None:
        """`calls_in_force` returns those of each competition whose daemon is in reach."""
        self.kept: dict[str, KeptCompetition] = {}
        self.reports: dict[str, dict[str, BoardReport]] = defaultdict(dict)  # then by board
        self._journal = journal
        self._daemon = daemon
        self._peers = peers
        self._calls_in_force = calls_in_force
        self._on_change = on_change
        self._due: set[str] = set()
        self._has_work = asyncio.Event()
        self._lock = asyncio.Lock()  # It is held while memory is ahead of the disk.
        self._save_progress_at: dict[str, float] = {}

    async def restore(self) -> None:
        folder = await self._journal.call(Store.folder)
        for competition in await self._journal.call(competition_store.competition_ids):
            saved = await self._journal.call(competition_store.open_log, competition)
            if not saved.entries:
                report_damage(folder, "Lost: a competition, whose draw was damaged.")
                await self._journal.call(competition_store.delete, competition)
                continue
            try:
                kept = await asyncio.to_thread(KeptCompetition, saved.entries, saved.progress)
            except (Refusal, ValidationError) as error:
                log.error("cannot open the competition %s, which is kept: %s", competition, error)
                continue
            await self._bring_names_up_to_date(kept)
            if not saved.is_whole:
                report_damage(folder, f"Lost: the latest results of {kept.state.name}.")
            self.kept[competition] = kept

    def tell_all(self) -> None:
        for kept in self.kept.values():
            self._tell(kept)

    def give_up(self, competition: str) -> None:
        """Leave it to another daemon until the next start. Its log stays in the journal."""
        del self.kept[competition]
        self.reports.pop(competition, None)

    async def run(self) -> None:
        following_names = asyncio.create_task(self._follow_names())
        try:
            while await self._has_work.wait():
                self._has_work.clear()
                while self._due:
                    await self._advance(self._due.pop())
        finally:
            following_names.cancel()
            for kept in self.kept.values():
                # The journal's thread finishes this before it closes.
                if kept.unsaved_progress and not self._lock.locked():
                    self._write(kept).add_done_callback(asyncio.Future.exception)

    def wake(self, competition: str | None = None) -> None:
        """Without a competition, a board's situation has changed, which only some care about."""
        running = (each.id for each in self.kept.values() if not each.competition.is_finished)
        self._due.update([competition] if competition else running)
        self._has_work.set()

    def take_report(self, competition: str, board: str, report: BoardReport) -> None:
        reports = self.reports[competition]
        if board in reports or len(reports) < MOST_BOARDS_HEARD:
            reports[board] = report
            self.wake(competition)

    async def create(self, setup: Setup) -> str:
        setup = setup.model_copy(update={"boards": await self._named(setup.boards, "boards")})
        folder = await self._journal.call(Store.folder)
        created = await read(folder, lambda store: draw_up(store, setup, self._daemon))
        async with self._lock:
            if len(self.kept) >= MOST_KEPT:
                raise Refusal(f"a daemon keeps at most {MOST_KEPT} competitions; delete one first")
            stored = await self._journal.call(with_ids, created)
            kept = await asyncio.to_thread(KeptCompetition, [stored.model_dump_json()], {})
            await self._bring_names_up_to_date(kept)
            kept.saved = 0
            await self._save(kept)
            self.kept[kept.id] = kept
            self._tell(kept)
        return kept.id

    async def obey(self, competition: str, command: OrganizerCommand) -> None:
        if isinstance(command, UseBoards):
            command = UseBoards(boards=await self._named(command.boards, "boards"))
        elif isinstance(command, MoveMatch) and command.board:
            [board] = await self._named([command.board], "board")
            command = MoveMatch(match=command.match, board=board)
        async with self._lock:
            kept = self._find(competition)
            # The command is judged by the latest that the boards have said.
            self._take_reports(kept)
            await self._commit(kept)
            if isinstance(command, MoveMatch) and command.board:
                self._refuse_a_busy_board(kept, command.board)
            kept.apply(command)
            self.wake(competition)
            await self._commit(kept)

    async def delete(self, competition: str) -> None:
        async with self._lock:
            await self._journal.call(competition_store.delete, self._find(competition).id)
            self.kept.pop(competition, None)

    async def matches(self, competition: str) -> list[ShownMatch]:
        async with self._lock:
            return all_matches(self._find(competition).competition)

    async def _follow_names(self) -> None:
        seen = None
        while True:
            await asyncio.sleep(LOOK_AT_NAMES_SECONDS)
            with suppress(sqlite3.Error):
                if self.kept and (mark := await self._journal.call(players_mark)) != seen:
                    async with self._lock:
                        for kept in list(self.kept.values()):
                            await self._bring_names_up_to_date(kept)
                    seen = mark

    async def _bring_names_up_to_date(self, kept: KeptCompetition) -> None:
        if kept.use_names(await self._journal.call(present_names, kept.stored)):
            self.wake(kept.id)

    def _find(self, competition: str) -> KeptCompetition:
        if competition not in self.kept:
            raise Refusal("that competition has been deleted")
        return self.kept[competition]

    async def _named(self, boards: list[str], field: str) -> list[str]:
        """Return the boards' names as the boards write them."""
        known = {name_key(name): name for name in await self._peers.board_names()}
        for board in boards:
            if name_key(board) not in known:
                raise Refusal(unknown("board", board, known.values()), "invalid", field=field)
        return [known[name_key(board)] for board in boards]

    def _refuse_a_busy_board(self, kept: KeptCompetition, board: str) -> None:
        """The engine knows which boards have this competition's matches."""
        report = self.reports[kept.id].get(board)
        has_a_match = any(call.board == board for call in kept.calls())
        is_busy = (report and report.has_game_on) or board in self._boards_of_others(kept)
        if fault := self._fault_of(board):
            raise Refusal(fault, field="board")
        if is_busy and not has_a_match:
            raise Refusal(f"{board} has another game on", field="board")

    async def _advance(self, competition: str) -> None:
        try:
            async with self._lock:
                if kept := self.kept.get(competition):
                    self._take_reports(kept)
                    self._call_matches(kept)
                    await self._commit(kept)
        except sqlite3.Error:
            # The boards report a failing disk. Their reports are taken again.
            await asyncio.sleep(RETRY_SECONDS)
            self.wake(competition)

    def _take_reports(self, kept: KeptCompetition) -> None:
        for board, report in self.reports[kept.id].items():
            kept.take_reports(board, report.calls)

    def _call_matches(self, kept: KeptCompetition) -> None:
        taken = self._boards_of_others(kept)
        free = [
            board
            for board, report in sorted(self.reports[kept.id].items())
            if report.is_free and board not in taken and not self._fault_of(board)
        ]
        if free:
            away = [
                each.name for call in self._calls_of_others(kept) for each in call.start.players
            ]
            for called in calls_due(kept.competition, free, away):
                kept.apply(called)

    def _calls_of_others(self, kept: KeptCompetition) -> Iterator[BoardCall]:
        for competition, calls in self._calls_in_force().items():
            if competition != kept.id:
                yield from calls.calls

    def _boards_of_others(self, kept: KeptCompetition) -> set[str]:
        return {call.board for call in self._calls_of_others(kept)}

    def _fault_of(self, board: str) -> str | None:
        if not (status := self._peers.status_of(board)):
            return f"{board} is out of reach"
        return None if status.takes_hits else f"{board} is not taking darts"

    async def _commit(self, kept: KeptCompetition) -> None:
        """If the save fails, the competition goes back to what the disk has."""
        if len(kept.entries) > kept.saved or self._is_progress_due(kept):
            try:
                await self._save(kept)
            except sqlite3.Error:
                saved = kept.entries[: kept.saved]
                again = await asyncio.to_thread(KeptCompetition, saved, kept.progress)
                again.competition.created = kept.competition.created
                again.unsaved_progress = kept.unsaved_progress
                if kept.id in self.kept:
                    self.kept[kept.id] = again
                raise
        if kept.id in self.kept:
            self._tell(kept)

    def _is_progress_due(self, kept: KeptCompetition) -> bool:
        if not kept.unsaved_progress:
            return False
        if kept.id not in self._save_progress_at:
            self._save_progress_at[kept.id] = time.monotonic() + SAVE_PROGRESS_SECONDS
            # A timer may fire a little early.
            asyncio.get_running_loop().call_later(SAVE_PROGRESS_SECONDS + 0.1, self.wake, kept.id)
        return time.monotonic() >= self._save_progress_at[kept.id]

    async def _save(self, kept: KeptCompetition) -> None:
        await self._write(kept)
        kept.saved, kept.unsaved_progress = len(kept.entries), set()
        self._save_progress_at.pop(kept.id, None)

    def _write(self, kept: KeptCompetition) -> asyncio.Future[None]:
        progress = {match: kept.progress.get(match) for match in kept.unsaved_progress}
        new = kept.entries[kept.saved :]
        return self._journal.call(competition_store.save, kept.id, kept.saved, new, progress)

    def _tell(self, kept: KeptCompetition) -> None:
        calls = kept.calls()
        told = Calls(
            organizer=self._daemon,
            name=kept.state.name,
            wants_boards=not kept.competition.is_finished,
            calls=calls,
            void=kept.void_calls(),
            problems=self._problems(kept, calls),
        )
        self._on_change(kept.state, told)

    def _problems(self, kept: KeptCompetition, calls: list[BoardCall]) -> dict[str, str]:
        reports = self.reports[kept.id].items()
        problems = {board: report.problem for board, report in reports if report.problem}
        for lost in kept.calls_without_their_score():
            problems[lost.board] = f"match {lost.match} starts afresh, as its score is not known"
        for call in calls:
            if fault := self._fault_of(call.board):
                problems[call.board] = f"{fault}; wait for it, or move match {call.match}"
        return problems
