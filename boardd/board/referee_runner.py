"""Gives the referee, which has no clock and no disk, its timers and its stored habits."""

import asyncio
import math
import time
from collections.abc import Callable

from boardd.board.guest import Guest
from boardd.board.habits_store import HabitsStore
from boardd.board.seating import takes_darts_for
from boardd.config.board_setup import BoardSetup, takeout_settings_of
from boardd.engine.referee.referee import Referee
from boardd.engine.session.session import Session
from boardd.journal.journal import Journal
from boardd.protocol.status import Status

# The referee's thinking waits this long, so that it does not take the processor from the broker.
THINK_AFTER_SECONDS = 0.003


class RefereeRunner:
    def __init__(
        self,
        setup: BoardSetup,
        session: Session,
        journal: Journal,
        guest: Guest,
        on_due: Callable[[], None],
    ) -> None:
        """`on_due` is called when `ready` may have changed. It should call `Referee.take_time`."""
        self._session = session
        self._habits = HabitsStore(setup.name, journal)
        self._guest = guest
        self._on_due = on_due
        self._timer: asyncio.TimerHandle | None = None
        self._is_stopped = False
        self.use(setup)

    def use(self, setup: BoardSetup) -> None:
        """Start afresh, for a board that is not connected yet."""
        settings = setup.driver.settings
        self.referee = Referee(self._session, setup.name, takeout_settings_of(settings))
        self.referee.takes_darts_at = lambda at: takes_darts_for(
            setup.name, self._session.game_id, at, self._guest.peers
        )
        self._settle_seconds = settings.settle_seconds
        self._takes_hits = False
        if settings.settle_seconds or settings.takeout_seconds:
            self.referee.hits_count_at = math.inf

    @property
    def is_settling(self) -> bool:
        """The board's hits do not count yet."""
        return time.monotonic() < (self.referee.hits_count_at or -math.inf)

    async def restore(self) -> None:
        await self._habits.restore(self.referee, self._session)

    def on_status(self, status: Status) -> None:
        takes_hits = status.takes_hits
        was_taking, self._takes_hits = self._takes_hits, takes_hits
        if takes_hits == was_taking or self._is_stopped or self.referee.hits_count_at is None:
            return
        started_up = time.monotonic() + self._settle_seconds
        self.referee.hits_count_at = started_up if takes_hits else math.inf
        self._on_due()

    def check_ready(self) -> None:
        if not self._is_stopped:
            self._on_due()

    def after_step(self) -> None:
        self.set_timer()
        self._habits.note_step(self.referee.home)
        if self.referee.has_thinking_to_do:
            asyncio.get_running_loop().call_later(THINK_AFTER_SECONDS, self.referee.think)

    def set_timer(self) -> None:
        if self._timer:
            self._timer.cancel()
        seconds = None if self._is_stopped else self.referee.seconds_to_ready(time.monotonic())
        if seconds is not None:
            self._timer = asyncio.get_running_loop().call_later(seconds, self._on_due)

    def stop(self) -> None:
        """Make no more steps, as the daemon is stopping."""
        self._is_stopped = True
        self.set_timer()

    def save_habits(self) -> None:
        self._habits.save(self.referee.home)
