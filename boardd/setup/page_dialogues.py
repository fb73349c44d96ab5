"""One screen's calibration or test of a running daemon's board."""

import asyncio
from abc import ABC, abstractmethod
from collections.abc import Callable
from contextlib import suppress
from typing import Generic, TypeVar

from boardd.board.board import Board
from boardd.config.board_setup import BoardSetup
from boardd.config.stored import stored_map
from boardd.protocol.errors import BoarddError
from boardd.protocol.models import Json
from boardd.setup.bed_tester import BedTester
from boardd.setup.boards import BoardManager
from boardd.setup.calibrator import Action, Calibrator, driver_to_calibrate, saved_progress
from boardd.setup.dialogue import Dialogue
from boardd.setup.raw_supervisor import setup_to_borrow
from boardd.system.tasks import stop_all

# A phone that is put down with the page open keeps the board from play for no longer than this.
IDLE_SECONDS = 120

DialogueT = TypeVar("DialogueT", bound=Dialogue)


def why_not_calibrated(setup: BoardSetup) -> str | None:
    """Say why the page cannot calibrate a board, if it cannot."""
    if getattr(setup.driver.settings, "map", None):
        return "the configuration file names its `map`, and the file wins"
    try:
        driver_to_calibrate(setup)
    except BoarddError as error:
        return str(error)
    return None


class PageDialogue(ABC, Generic[DialogueT]):
    def __init__(self, manager: BoardManager, board: Board, show: Callable[[Json], None]) -> None:
        """`show` is given each view. The last one says why it has `ended`."""
        self._manager = manager
        self._board = board
        self._show = show
        self._dialogue: DialogueT | None = None
        self._is_left = False

    async def run(self) -> None:
        """Whatever ends it, the board is back in play when this returns."""
        try:
            self._check()
            async with self._manager.leases.taken(self._board, self.leave):
                ending = {"ended": "taken"} if self._is_left else await self._converse()
        except BoarddError as error:
            ending = {"ended": "failed", "problem": str(error)}
        except OSError as error:
            ending = {"ended": "failed", "problem": f"cannot use the data folder: {error.strerror}"}
        self._show(ending)

    def leave(self) -> None:
        self._is_left = True
        if self._dialogue:
            self._dialogue.leave()

    def act(self, action: Action) -> None:
        return None

    def _check(self) -> None:
        return None

    @abstractmethod
    async def _begin(self, setup: BoardSetup) -> DialogueT: ...

    @abstractmethod
    def _view(self, dialogue: DialogueT) -> Json: ...

    async def _finish(self, dialogue: DialogueT) -> None:
        return None

    async def _converse(self) -> Json:
        board = self._manager.board(self._board.name)
        setup = setup_to_borrow(self._manager.config, board.name, board.status)
        dialogue = self._dialogue = await self._begin(setup)
        if self._is_left:
            dialogue.leave()
        running = asyncio.create_task(dialogue.supervisor.run())
        try:
            await dialogue.converse(lambda: self._show(self._view(dialogue)), IDLE_SECONDS)
        finally:
            await stop_all([running])
            setup.driver.let_go()
        if dialogue.is_complete:
            await self._finish(dialogue)
            return {"ended": "done"}
        return {"ended": "taken" if dialogue.is_left else "idle"}


class PageCalibration(PageDialogue[Calibrator]):
    def act(self, action: Action) -> None:
        if self._dialogue:
            self._dialogue.act(action)

    def _check(self) -> None:
        if reason := why_not_calibrated(self._board.hardware.setup):
            raise BoarddError(reason)

    async def _begin(self, setup: BoardSetup) -> Calibrator:
        self._map_file = stored_map(self._manager.config.data_dir, setup.name, setup.family)
        setup, progress = setup._replace(map_file=self._map_file), None
        # Damaged answers only mean starting again.
        with suppress(BoarddError):
            progress = await asyncio.to_thread(saved_progress, setup)
        calibrator = Calibrator(setup, progress)
        await calibrator.save()
        return calibrator

    def _view(self, dialogue: Calibrator) -> Json:
        calibration = dialogue.calibration
        return {
            "request": dialogue.request,
            "marked": dialogue.marked,
            "news": dialogue.news,
            "learnt": list(calibration.learnt()),
            "done": len(calibration.progress.answers),
            "total": len(calibration.steps),
        }

    async def _finish(self, dialogue: Calibrator) -> None:
        await asyncio.to_thread(dialogue.write_map)
        hardware = self._board.hardware
        hardware.setup = hardware.setup._replace(map_file=self._map_file)


class PageBedTest(PageDialogue[BedTester]):
    async def _begin(self, setup: BoardSetup) -> BedTester:
        await asyncio.to_thread(setup.read_map)
        return BedTester(setup)

    async def _converse(self) -> Json:
        ending = await super()._converse()
        # A bed that answers its test is no longer silent.
        for bed in self._dialogue.seen if self._dialogue else ():
            self._board.hardware.on_contact(bed)
        return ending

    def _view(self, dialogue: BedTester) -> Json:
        return {
            "wait": dialogue.reason_to_wait,
            "latest": dialogue.latest,
            "seen": list(dialogue.seen),
            "taps": dialogue.taps,
        }
