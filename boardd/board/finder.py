"""If no board is configured, this adopts the one Bluetooth board in range once it turns up."""

import asyncio
import logging

from boardd.board.board import Board
from boardd.config.board_setup import REMEMBERED, set_up_board, table_text
from boardd.config.config import Config
from boardd.drivers.discovery import Candidate
from boardd.drivers.discovery.bluetooth import BluetoothStuck, boards_advertising
from boardd.plugins import DRIVERS
from boardd.protocol.errors import BoarddError
from boardd.system.files import write_whole

log = logging.getLogger(__name__)

LOOK_AGAIN_SECONDS = 3
HEADING = "# boardd found this board. Delete the file, and it looks again when it next starts.\n"


async def adopt_a_lone_board(config: Config, board: Board) -> None:
    found = await _wait_for_one(board)
    setup = set_up_board(config, board.name, found.table)
    file = config.data_dir / REMEMBERED
    try:
        await asyncio.to_thread(write_whole, file, HEADING + table_text(board.name, found.table))
    except OSError as error:
        log.error("cannot remember the board in %s: %s", file, error)
    log.info("%s: found %s; delete %s to look for another", board.name, found.label, file)
    await board.use(setup)


async def _wait_for_one(board: Board) -> Candidate:
    said = None
    while True:
        advice = None
        try:
            found = await boards_advertising(DRIVERS)
            if len(found) == 1:
                return found[0]
            if found:
                advice = "several boards are in range; `boardd scan` prints a table for each"
            news = advice or "no Bluetooth board is in range"
        except BluetoothStuck as error:
            news = advice = str(error)
        except BoarddError as error:
            news = str(error)
        if news != said:
            log.info("%s: %s. Darts can be typed meanwhile", board.name, said := news)
            board.hardware.advice = advice
            board.report_status()
        await asyncio.sleep(LOOK_AGAIN_SECONDS)
