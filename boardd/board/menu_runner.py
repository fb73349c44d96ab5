"""Gives the menu, which has no clock and no disk, its timer and what it has to offer."""

import asyncio
import json
import logging
import sqlite3
import time
from collections.abc import Awaitable, Callable
from functools import partial
from typing import NamedTuple

from boardd.config.board_setup import BoardSetup
from boardd.engine.medley import MEDLEY
from boardd.engine.menu.board_menu import BETWEEN_GAMES, HOME, BoardMenu, Play, Signal
from boardd.engine.menu.catalogue import Catalogue, ListedGame
from boardd.engine.menu.up_next import calling
from boardd.engine.referee.referee import Referee
from boardd.engine.session.session import Session, Step
from boardd.journal.journal import Journal
from boardd.journal.store import Store
from boardd.plugins import GAMES, STARTABLE
from boardd.protocol.commands import CommandId, Player, Start
from boardd.protocol.events import FreeThrow, IgnoreReason, MenuChanged, UpNextChanged
from boardd.protocol.signals import Cue
from boardd.protocol.state import State, UpNext
from boardd.records.recent import Recent, recent_at

log = logging.getLogger(__name__)


class CalledMatch(NamedTuple):
    """A competition's match that waits at this board for its players."""

    shown: UpNext
    # This is called in the board's queue, and saves and announces its own steps. It is given
    # the id of the command that asked, if any.
    start: Callable[[CommandId | None], Awaitable[None]]


class MenuRunner:
    def __init__(
        self, board: str, session: Session, journal: Journal, on_due: Callable[[], None]
    ) -> None:
        """`on_due` is called when the menu should be told the time."""
        self.menu: BoardMenu | None = None
        self.called: CalledMatch | None = None
        self._notice: str | None = None  # says why a competition's match has left the board
        self._board = board
        self._session = session
        self._journal = journal
        self._on_due = on_due
        self._timer: asyncio.TimerHandle | None = None
        self._is_stopped = False

    def use(self, setup: BoardSetup, referee: Referee) -> None:
        """Start afresh. Without a referee, the hits may be a program's, so there is no menu."""
        has_menu = setup.driver.settings.takeout_seconds or setup.driver.is_always_thrown_at
        self.menu = BoardMenu(self._session, referee) if has_menu else None
        self.set_call(self.called, self._notice)

    def show_call(self, called: CalledMatch | None, notice: str | None = None) -> Step | None:
        """Call a match's players, or cease to. Return a step if that changes what is shown."""
        earlier, match = self.called and self.called.shown, called and called.shown
        is_same_notice = notice == self._notice
        self.set_call(called, notice)
        if match == earlier and is_same_notice:
            return None
        step = self.menu.close_for_a_call() if self.menu and match != earlier else None
        message = None if is_same_notice else notice
        event = UpNextChanged(match=match.match if match else None, message=message)
        return self._session.announce(event, step)

    def set_call(self, called: CalledMatch | None, notice: str | None = None) -> None:
        """Change the call with no event, which is enough while a game hides it."""
        self.called, self._notice = called, notice
        overlay = self._with_the_call if called else None
        if self.menu:
            self.menu.up_next = called.shown if called else None
            overlay = self.menu.shown_on
        self._session.overlay = partial(_with_notice, notice, overlay) if notice else overlay

    async def clear_what_was_shown(self, shown: State) -> Step | None:
        """Give the state a new `seq` if a restart or a new set-up has taken the menu off it.

        A new set-up may also give the board a menu, which changes the prompt between games.
        """
        if shown.phase in BETWEEN_GAMES and shown.prompt != self._session.state().prompt:
            return self._session.announce(MenuChanged(page=None), None)
        seq = self._session.state_seq
        events = await self._journal.call(Store.events, self._board, seq - 1, 1) if seq else []
        for event in (json.loads(text) for _, text in events):
            if event["type"] == "menu" and event["page"]:
                return self._session.announce(MenuChanged(page=None), None)
            if event["type"] == "free_throw" and event["darts"]:
                return self._session.announce(FreeThrow(darts=[], total=0), None)
            if event["type"] == "up_next" and event["match"] and not self.called:
                return self._session.announce(UpNextChanged(match=None), None)
        return None

    async def take_signal(
        self,
        signal: Signal,
        now: float,
        reason: IgnoreReason | None,
        play: Play,
        joined: State | None = None,
        room: str = HOME,
    ) -> Step | None:
        """`joined` is the state of another board's match in which this one plays."""
        if not (menu := self.menu):
            if self.called and signal is Cue.BUTTON and not (reason or joined or room):
                await self.called.start(None)
                return None
            return play()
        if not reason and not room and menu.may_open(signal, now):
            menu.catalogue = await self._catalogue(joined)
        step = menu.take_signal(signal, now, reason, play, room)
        if not step:
            self.set_timer()
        return step

    def join(self, state: State | None) -> None:
        if self.menu:
            self.menu.join(state, time.monotonic())
            self.set_timer()

    def set_timer(self) -> None:
        if self._timer:
            self._timer.cancel()
        menu = None if self._is_stopped else self.menu
        if menu and (seconds := menu.seconds_to_change(time.monotonic())) is not None:
            self._timer = asyncio.get_running_loop().call_later(seconds, self._on_due)

    def stop(self) -> None:
        self._is_stopped = True
        self.set_timer()

    def _with_the_call(self, state: State) -> State:
        is_shown = state.phase in BETWEEN_GAMES
        return calling(state, self.called.shown) if self.called and is_shown else state

    async def _catalogue(self, joined: State | None) -> Catalogue:
        # This imports every game, which takes a Pi a while the first time.
        games = await asyncio.to_thread(
            STARTABLE.map_working, lambda name, _: ListedGame.of(GAMES, name)
        )
        try:
            starts, people = await self._journal.call(recent_at, self._board)
        except sqlite3.Error as error:
            log.error("%s: cannot read the latest games for the menu: %s", self._board, error)
            starts, people = Recent([], [])
        if joined:
            starts = [_set_up_of(joined), *starts]
        return Catalogue.of(games.values(), starts, people)


def _with_notice(notice: str, overlay: Callable[[State], State] | None, state: State) -> State:
    state = overlay(state) if overlay else state
    if state.phase not in BETWEEN_GAMES or state.menu:
        return state
    return state.model_copy(update={"prompt": f"{notice} {state.prompt}"})


def _set_up_of(match: State) -> Start:
    """Return the set-up of another board's match, as far as its state tells."""
    players = [
        Player(
            name=name,
            team=side.name if len(side.players) > 1 else None,
            board=match.boards.get(name),
            bot=match.bots.get(name),
            guest=name in (match.guests or ()),
        )
        for side in match.sides
        for name in side.players
    ]
    if match.medley and match.medley.options:
        return Start(game=MEDLEY, players=players, options=match.medley.options)
    return Start(game=match.game or "", players=players, options=match.options)
