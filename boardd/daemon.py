"""Starts the parts in order, and stops them in order."""

import asyncio
import logging
import sqlite3
from collections.abc import Callable, Coroutine
from contextlib import AsyncExitStack, suppress

from boardd.board.board import Board
from boardd.config.board_setup import known_boards, set_up_boards
from boardd.config.config import Config
from boardd.engine.session.storage import UnreadableEntry
from boardd.journal.database import FILE_NAME, damaged
from boardd.journal.journal import open_journal
from boardd.journal.store import Store
from boardd.mqtt.connector import Connector
from boardd.mqtt.daemon_name import daemon_name
from boardd.mqtt.gateway import Gateway
from boardd.mqtt.own_broker.supervisor import OwnBroker, with_a_port
from boardd.mqtt.records import RecordPublisher
from boardd.protocol.errors import BoarddError
from boardd.records.recorder import Recorder
from boardd.records.schema import create_tables
from boardd.system.service import report_to_systemd
from boardd.system.signals import handle_signals
from boardd.system.tasks import stop_all
from boardd.web.startup import serve_page

log = logging.getLogger(__name__)

WIND_DOWN_SECONDS = 8

Companion = Callable[[], Coroutine[None, None, None]]


def serve(config: Config, companion: Companion | None = None) -> None:
    """Run until SIGTERM or Ctrl-C, or until the companion ends."""
    with with_a_port(config) as placed, asyncio.Runner(loop_factory=_new_event_loop) as runner:
        runner.run(_serve(placed, companion))


def _new_event_loop() -> asyncio.AbstractEventLoop:
    try:
        import uvloop
    except Exception as error:
        # A 32-bit system has none, or one that was built for another machine.
        log.info("using asyncio's own event loop, which is a little slower: %s", error)
        return asyncio.new_event_loop()
    return uvloop.new_event_loop()


async def _serve(config: Config, companion: Companion | None) -> None:
    stopping = asyncio.Event()
    handle_signals(stopping.set)
    config = known_boards(config)
    setups = set_up_boards(config)
    connector = Connector(config.mqtt)
    async with AsyncExitStack() as stack:
        journal = await stack.enter_async_context(open_journal(config.data_dir))
        try:
            await journal.call(create_tables)
            name = await journal.call(daemon_name)
            boards = [await Board.restore(setup, journal, name) for setup in setups]
        except (sqlite3.Error, UnreadableEntry) as error:
            raise damaged(config.data_dir / FILE_NAME, error) from None
        if not config.mqtt.url:
            await stack.enter_async_context(OwnBroker(config.mqtt))
        log.info("serving %s from %s", ", ".join(board.name for board in boards), config.data_dir)
        beside = asyncio.create_task(companion() if companion else _idle())
        beside.add_done_callback(lambda _: stopping.set())
        recorder = Recorder(journal, config.data_dir)
        records = RecordPublisher(config.mqtt.prefix, journal, config.data_dir, recorder.filed)
        gateway = Gateway(config, connector, name, boards, records)
        await _play(config, boards, gateway, recorder, stopping, beside)
        for board in boards:
            # Without it, the next start only sends a few events twice.
            with suppress(sqlite3.Error):
                await journal.call(Store.save_delivered, board.name, board.writer.delivered_seq)
    if lost := [f"{board.unsaved} on {board.name}" for board in boards if board.unsaved]:
        raise BoarddError(
            f"stopped with darts or commands that were never saved: {', '.join(lost)}"
        )
    if not beside.cancelled():
        beside.result()


async def _play(
    config: Config,
    boards: list[Board],
    gateway: Gateway,
    recorder: Recorder,
    stopping: asyncio.Event,
    beside: asyncio.Task[None],
) -> None:
    async with asyncio.TaskGroup() as group:
        group.create_task(gateway.run())
        workers = [group.create_task(board.work()) for board in boards]
        for board in boards:
            board.hardware.start()
        helpers = [beside, group.create_task(report_to_systemd(lambda: _summary(boards, gateway)))]
        for board in boards:
            board.on_draft = recorder.wake
        helpers.append(group.create_task(recorder.run()))
        if config.web.enabled:
            helpers.append(group.create_task(serve_page(config, boards, gateway.has_tried)))
        if not config.boards:
            from boardd.board.finder import adopt_a_lone_board

            helpers.append(group.create_task(adopt_a_lone_board(config, boards[0])))
        await stopping.wait()
        await stop_all(helpers)
        await asyncio.gather(*(board.stop_hardware() for board in boards))
        with suppress(TimeoutError):
            async with asyncio.timeout(WIND_DOWN_SECONDS):
                await asyncio.gather(*(board.wind_down() for board in boards))
        await stop_all(workers)
        gateway.stop()


async def _idle() -> None:
    await asyncio.Event().wait()


def _summary(boards: list[Board], gateway: Gateway) -> str:
    connected = sum(board.status.connected for board in boards)
    playing = sum(board.state.phase not in ("idle", "finished") for board in boards)
    broker = "on the broker" if gateway.is_connected else "no broker"
    disk = ", cannot save" if any(board.writer.fault for board in boards) else ""
    return f"{connected} of {len(boards)} boards connected, {playing} in play, {broker}{disk}"
