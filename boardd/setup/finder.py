"""If no board is configured, this adopts the one Bluetooth board in range once it turns up."""

import asyncio
import logging

from boardd.board.board import Board
from boardd.drivers.discovery import Candidate
from boardd.drivers.discovery.bluetooth import BluetoothStuck, boards_advertising
from boardd.plugins import DRIVERS
from boardd.protocol.errors import BoarddError
from boardd.setup.boards import BoardManager

log = logging.getLogger(__name__)

LOOK_AGAIN_SECONDS = 3


async def adopt_a_lone_board(manager: BoardManager) -> None:
    [board] = manager.boards
    if found := await _wait_for_one(manager, board):
        log.info("%s: found %s", board.name, found.label)
        await manager.adopt(found.table)


async def _wait_for_one(manager: BoardManager, board: Board) -> Candidate | None:
    """Return None if the owner adds a board first."""
    said = None
    while manager.is_searching:
        advice = None
        try:
            found = await boards_advertising(DRIVERS)
            if len(found) == 1:
                return found[0]
            if found:
                advice = "several boards are in range; choose one in Set-up, or with `boardd scan`"
            news = advice or "no Bluetooth board is in range"
        except BluetoothStuck as error:
            news = advice = str(error)
        except BoarddError as error:
            news = str(error)
        if news != said and manager.is_searching:
            log.info("%s: %s. Darts can be typed meanwhile", board.name, said := news)
            board.hardware.advice = advice
            board.report_status()
        await asyncio.sleep(LOOK_AGAIN_SECONDS)
    return None
