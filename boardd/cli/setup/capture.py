"""`boardd record` and `boardd playback`."""

import asyncio
import logging
import time
from pathlib import Path
from typing import Any, BinaryIO

from boardd.cli.play.typed import read_start
from boardd.cli.setup.hardware_lease import HardwareLease
from boardd.cli.setup.playback import Playback
from boardd.config.board_setup import set_up_board
from boardd.config.config import Config
from boardd.drivers.codes import meaning_of
from boardd.drivers.mapped import MappedDriver
from boardd.protocol.commands import Start, build_command
from boardd.protocol.errors import BoarddError, ConfigError
from boardd.setup.raw_supervisor import RawSupervisor
from boardd.setup.recording import heading_of, traffic_of
from boardd.setup.recording_format import Heading, Moment, line_of, read_recording


def run_record(config: Config, board: str | None, path: Path, game: list[str]) -> None:
    lease = HardwareLease(config, board)
    setup = lease.setup
    setup.read_map()
    heading = heading_of(setup, _start_of(game))
    playback = _playback(heading, heading.start)
    # The playback prints outages itself, so the log need not.
    logging.disable(logging.WARNING)
    try:
        with path.open("xb", buffering=0) as file:
            file.write(line_of(heading))
            print(f"Recording {setup.name} to {path}. Ctrl-C ends it.", flush=True)
            asyncio.run(_record(lease, file, playback))
    except OSError as error:
        raise BoarddError(f"cannot write {path}: {error.strerror}") from None
    playback.sum_up()


async def _record(lease: HardwareLease, file: BinaryIO, playback: Playback) -> None:
    setup, began = lease.setup, time.monotonic()
    moments: asyncio.Queue[Moment | None] = asyncio.Queue()
    last_outage: str | None = ""

    def note(**what: Any) -> None:
        moments.put_nowait(Moment(t=round(time.monotonic() - began, 4), **what))

    def on_link() -> None:
        nonlocal last_outage
        if supervisor.outage != last_outage:
            last_outage = supervisor.outage
            note(connected=not last_outage, reason=last_outage)

    traffic_of(setup).tap = lambda data: note(data=data)
    supervisor = RawSupervisor(setup, lambda _: None, on_link)
    async with lease.taken(supervisor, lambda: moments.put_nowait(None)):
        while moment := await moments.get():
            # It is written on a thread, so that a slow card does not delay later timestamps.
            await asyncio.to_thread(file.write, line_of(moment))
            playback.take(moment)
            if setup.driver.state is not playback.driver.state:
                setup.driver.show(playback.driver.state)


def run_playback(file: BinaryIO, game: list[str]) -> None:
    heading, moments = read_recording(file)
    playback = _playback(heading, _start_of(game) or heading.start)
    for moment in moments:
        playback.take(moment)
    playback.sum_up()


def _playback(heading: Heading, start: Start | None) -> Playback:
    """Return a playback on a driver that is made from the heading alone, and never run."""
    table = heading.settings | {"driver": heading.driver}
    try:
        driver = traffic_of(set_up_board(config := Config(), "recorded", table))
    except ConfigError as error:
        cause = str(error).removeprefix(f"{config.file}: ").replace("boards.recorded.", "")
        raise BoarddError(f"the recording's settings cannot be used: {cause}") from None
    try:
        if isinstance(driver, MappedDriver):
            driver.use_map({code: meaning_of(word) for code, word in heading.map.items()})
    except ValueError as error:
        raise BoarddError(f"the recording's map is damaged: {error}") from None
    return Playback(driver, start)


def _start_of(game: list[str]) -> Start | None:
    return Start.model_validate(build_command(read_start(game))) if game else None
