"""A board's part in competitions: it calls the players, starts their match, and reports on it.

Each pass compares what the competitions want with what the journal holds. It runs in the board's
queue, so no dart or command comes between its steps.
"""

import asyncio
import logging
import sqlite3
import time
from collections.abc import Callable, Mapping
from functools import partial
from typing import NamedTuple

from boardd.board.board import Board
from boardd.board.commands import obey
from boardd.board.listener import BoardListener, SavedEvent
from boardd.board.menu_runner import CalledMatch
from boardd.competition import progress
from boardd.competition.call_reports import CallReporter
from boardd.competition.called_games import (
    GIVEN_BACK,
    CalledGame,
    called_games,
    command_id,
    finished_at,
)
from boardd.competition.departure import NOTICE_SECONDS, Departure
from boardd.engine.match.sides import form_sides
from boardd.engine.menu.board_menu import BETWEEN_GAMES
from boardd.engine.session.entries import TakeBackAll, Transfer
from boardd.engine.session.session import Step
from boardd.engine.session.transfer import entries_to_go_on_from
from boardd.journal.recovery import RulesChanged, restore_game
from boardd.protocol.commands import Abort, Command, CommandId, Discard, Resume
from boardd.protocol.competition_calls import BoardCall, BoardReport, Calls, VoidCall
from boardd.protocol.errors import Refusal
from boardd.protocol.events import UpNextChanged
from boardd.protocol.models import name_key
from boardd.protocol.state import UpNext
from boardd.protocol.status import Status

log = logging.getLogger(__name__)

# A win stays on the screen for this long before the board is called again.
WIN_SECONDS = 20
# A win among bots alone stays for this many of their darts.
BOTS_WIN_PACES = 4
# A dart's state and events go out first.
PASS_AFTER_SECONDS = 0.05
RETRY_SECONDS = 1
# A board that could not start a match is passed over for this long.
FAULT_SECONDS = 60


class Pending(NamedTuple):
    """A call that waits for its players."""

    competition: str
    call: BoardCall
    game_id: int | None  # of the match, if it was begun here and put aside

    @property
    def command_id(self) -> str:
        return command_id(self.competition, self.call.token)


def _must_go(game: CalledGame, call: VoidCall) -> bool:
    return not (game.is_finished and call.keeps_result)


class BoardRunner(BoardListener):
    def __init__(
        self,
        board: Board,
        wanted: Mapping[str, Calls],
        on_report: Callable[[str, str, BoardReport], None],
        has_lost_name: Callable[[str], bool],
    ) -> None:
        """`wanted` is by competition. `on_report` gets a competition, the board and any news."""
        self._reports: dict[str, BoardReport] = {}
        self._board = board
        self._wanted = wanted
        self._on_report = on_report
        self._has_lost_name = has_lost_name
        self._games: dict[str, dict[str, CalledGame]] = {}  # by competition and token
        self._reporter = CallReporter(board)
        self._faults: dict[str, str] = {}  # by competition
        self._shown: Pending | None = None
        self._departure: Departure | None = None
        self._seen = self._situation()
        self._is_playing_a_match = False
        self._held_until: float | None = None
        self._timer: asyncio.TimerHandle | None = None
        self._is_stopped = False
        board.add_listener(self)
        self.wake()

    def wake(self, seconds: float = PASS_AFTER_SECONDS) -> None:
        """Have a pass made within this time."""
        loop = asyncio.get_running_loop()
        if self._timer and self._timer.when() <= loop.time() + seconds:
            return
        if self._timer:
            self._timer.cancel()
        self._timer = loop.call_later(seconds, self._on_due)

    def stop(self) -> None:
        self._is_stopped = True

    def on_events(self, events: list[SavedEvent]) -> None:
        earlier, self._seen = self._seen, self._situation()
        if self._seen != earlier:
            self._reporter.forget_result()
            self._held_until = time.monotonic() + self._seconds_to_show_a_win()
            if self._board.session.phase not in BETWEEN_GAMES:
                # The game hides the call already. It must not come back with the next win.
                self._shown = self._departure = None
                self._board.parts.menus.set_call(None)
        if self._seen != earlier or self._is_playing_a_match:
            self.wake()

    def on_status(self, status: Status) -> None:
        self.wake()

    @property
    def _has_game_on(self) -> bool:
        return self._board.session.phase not in BETWEEN_GAMES or bool(self._board.guest.match)

    @property
    def _seconds_held(self) -> float:
        return max(0, (self._held_until or 0) - time.monotonic())

    def _situation(self) -> object:
        """This changes with the game on the board, and with each repair of a finished one."""
        sheet = self._board.session.sheet
        return sheet and (sheet.game_id, sheet.match.ranks and (sheet.changes, sheet.match.ranks))

    def _seconds_to_show_a_win(self) -> float:
        state = self._board.state
        if state.phase != "finished":
            return 0
        if all(name in state.bots for side in state.sides for name in side.players):
            return min(WIN_SECONDS, BOTS_WIN_PACES * self._board.hardware.setup.bot_seconds)
        return WIN_SECONDS

    def _on_due(self) -> None:
        self._timer = None
        self._board.enqueue(self._make_a_pass)

    async def _make_a_pass(self) -> None:
        if self._is_stopped:
            return
        wanted = dict(self._wanted)
        try:
            await self._hold_an_earlier_win()
            await self._read_games(wanted)
            departure = self._departure_in(wanted)
            has_deleted = await self._delete_void_games(wanted)
            if departure:
                self._departure = departure
                asyncio.get_running_loop().call_later(NOTICE_SECONDS, self.wake)
            if await self._answer_calls(wanted) or has_deleted:
                await self._read_games(wanted)
            await self._report(wanted)
        except sqlite3.Error as error:
            log.debug("%s: cannot follow the competitions: %s", self._board.name, error)
            self.wake(RETRY_SECONDS)
        if self._seconds_held:
            self.wake(self._seconds_held + PASS_AFTER_SECONDS)

    async def _hold_an_earlier_win(self) -> None:
        """Only the wall clock knows its age. If that is wrong, so is the length of one pause."""
        board, seconds = self._board, self._seconds_to_show_a_win()
        if self._held_until is None and seconds and (game_id := board.session.game_id):
            age = time.time() - await board.journal.call(finished_at, board.name, game_id)
            self._held_until = time.monotonic() + seconds - max(0, age)

    async def _read_games(self, wanted: Mapping[str, Calls]) -> None:
        board = self._board
        self._games = await board.journal.call(
            lambda store: {each: called_games(store, board.name, each) for each in wanted}
        )
        self._is_playing_a_match = board.session.phase not in BETWEEN_GAMES and any(
            game.game_id == board.session.game_id
            for games in self._games.values()
            for game in games.values()
        )

    def _departure_in(self, wanted: Mapping[str, Calls]) -> Departure | None:
        """Find out whether the match that is called here, or is on, has been taken back."""
        shown, in_hand = self._shown and self._shown.command_id, self._board.session.game_id
        for competition, calls in wanted.items():
            for void in calls.void:
                game = self._games[competition].get(void.token)
                is_on = in_hand and game and game.game_id == in_hand and _must_go(game, void)
                if is_on or shown == command_id(competition, void.token):
                    return Departure(competition, void.match, time.monotonic())
        return None

    async def _delete_void_games(self, wanted: Mapping[str, Calls]) -> bool:
        """Return whether there were any."""
        void = [
            game
            for competition, calls in wanted.items()
            for call in calls.void
            if (game := self._games[competition].get(call.token)) and _must_go(game, call)
        ]
        return any([await self._delete(game.game_id, game.is_finished) for game in void])

    async def _delete(self, game_id: int | None, is_finished: bool) -> bool:
        board, session = self._board, self._board.session
        if not game_id:
            return False
        if is_finished and game_id != session.game_id:
            # A record is withdrawn by reopening its game, and that takes the board for a moment.
            if self._has_game_on or self._seconds_held:
                return False
            try:
                sheet = await board.journal.call(restore_game, session.games, board.name, game_id)
            except RulesChanged:
                return False
            session.put_aside[game_id] = sheet
            await self._take(Resume(game_id=game_id))
        if is_finished:
            await self._take(TakeBackAll())
        if game_id == session.game_id:
            await self._take(Abort())
        await self._obey(Discard(game_id=game_id))
        log.info("%s: deleted game %d, which its competition has called off", board.name, game_id)
        return True

    async def _answer_calls(self, wanted: Mapping[str, Calls]) -> bool:
        """Show the first call that waits, and give back the rest. Return whether any is spent."""
        waiting = sorted(self._pending(wanted), key=self._precedence)
        first = None if self._has_game_on else next(iter(waiting), None)
        unwanted = [each for each in waiting if each is not first and not each.game_id]
        is_due = first and not self._seconds_held
        needs_nobody = first and all(player.bot for player in first.call.start.players)
        await self._show(first if is_due and not needs_nobody else None)
        for each in unwanted:
            await self._give_back(each)
        if first and is_due and needs_nobody:
            await self._start_or_give_back(first)
        return bool(unwanted or (is_due and needs_nobody))

    def _pending(self, wanted: Mapping[str, Calls]) -> list[Pending]:
        waiting = []
        for competition, calls in wanted.items():
            for call in filter(self._is_here, calls.calls):
                game = self._games[competition].get(call.token)
                is_put_aside = game and game.game_id not in (None, self._board.session.game_id)
                if not game or (is_put_aside and not game.is_finished):
                    waiting.append(Pending(competition, call, game.game_id if game else None))
        return waiting

    def _precedence(self, pending: Pending) -> tuple[bool, bool]:
        is_shown = self._shown and self._shown.command_id == pending.command_id
        return not pending.game_id, not is_shown

    def _is_here(self, call: BoardCall) -> bool:
        name = self._board.name
        return name_key(call.board) == name_key(name) and not self._has_lost_name(name)

    async def _show(self, pending: Pending | None, saved_as: CommandId | None = None) -> None:
        self._shown, called = pending, None
        if pending and (calls := self._wanted.get(pending.competition)):
            match = UpNext(
                competition=pending.competition,
                name=calls.name,
                match=pending.call.match,
                title=pending.call.label,
                sides=[side.name for side in form_sides(pending.call.start.players)],
                has_begun=bool(pending.game_id or pending.call.progress),
            )
            called = CalledMatch(match, partial(self._start_by_hand, pending))
        left = self._departure
        notice = left.notice(self._wanted, self._is_here, time.monotonic()) if left else None
        if step := self._board.parts.menus.show_call(called, notice):
            await self._board.publish(step, saved_as)

    async def _start_by_hand(self, pending: Pending, asked_as: CommandId | None) -> None:
        if asked_as is not None:
            # Without its id in the journal, a retry of that `next` would end the first turn.
            await self._show(None, asked_as)
        # Until somebody throws, an undo brings the last win back.
        self._board.session.keep_finished_game()
        if refusal := await self._start_or_give_back(pending):
            raise refusal

    async def _start_or_give_back(self, pending: Pending) -> Refusal | None:
        try:
            await self._start(pending)
        except Refusal as refusal:
            self._note_fault(pending, refusal)
            await self._show(None)
            await self._give_back(pending)
            return refusal
        return None

    async def _start(self, pending: Pending) -> None:
        if pending.game_id:
            await self._obey(Resume(game_id=pending.game_id))
        elif not pending.call.progress:
            await self._obey(pending.call.start.model_copy(update={"id": pending.command_id}))
        else:
            players = pending.call.start.players
            source = await asyncio.to_thread(progress.unpack, pending.call.progress, players)
            await self._obey(source.start)
            *first, last = entries_to_go_on_from(source)
            for entry in first:
                await self._take(entry)
            # A crash before this leaves a game that is not the match, so the call is given back.
            await self._take(last, pending.command_id)

    def _note_fault(self, pending: Pending, refusal: Refusal) -> None:
        fault = f"{self._board.name} could not start match {pending.call.match}: {refusal}"
        log.warning("%s", fault)
        self._faults[pending.competition] = fault[:400]
        asyncio.get_running_loop().call_later(FAULT_SECONDS, self._clear_fault, pending.competition)
        self.wake()

    def _clear_fault(self, competition: str) -> None:
        self._faults.pop(competition, None)
        self.wake()

    async def _give_back(self, pending: Pending) -> None:
        step = self._board.session.announce(UpNextChanged(match=self._up_next), None)
        await self._board.publish(step, pending.command_id + GIVEN_BACK)

    @property
    def _up_next(self) -> int | None:
        return self._shown.call.match if self._shown else None

    async def _obey(self, command: Command) -> None:
        step = await obey(command, self._board.parts, time.monotonic())
        assert isinstance(step, Step)
        await self._board.publish(step, command.id)

    async def _take(self, entry: Command | Transfer, saved_as: str | None = None) -> None:
        step = self._board.parts.referee.take_command(entry, time.monotonic())
        await self._board.publish(step, saved_as)

    async def _report(self, wanted: Mapping[str, Calls]) -> None:
        board, waiting = self._board, self._pending(wanted)
        is_free = not (self._has_game_on or self._seconds_held or waiting)
        earlier, reports = self._reports, {}
        for competition, calls in wanted.items():
            problem = self._faults.get(competition)
            is_usable = calls.wants_boards and not problem
            for each in waiting:
                if each.competition == competition and self._has_game_on:
                    problem = f"{board.name} has put match {each.call.match} aside for another game"
            reports[competition] = BoardReport(
                organizer=calls.organizer,
                is_free=is_free and is_usable,
                has_game_on=self._has_game_on and calls.wants_boards,
                problem=problem,
                calls=await self._reporter.reports_on(self._games[competition], calls),
            )
        self._reports = reports
        for competition, report in reports.items():
            if report != earlier.get(competition) and competition in self._wanted:
                self._on_report(competition, board.name, report)
