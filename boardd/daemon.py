"""Starts the parts in order, and stops them in order."""

import asyncio
import logging
import sqlite3
from collections.abc import Callable, Coroutine
from contextlib import AsyncExitStack

from boardd.board.running import WIND_DOWN_SECONDS, RunningBoards
from boardd.config.board_setup import set_up_boards
from boardd.config.config import Config
from boardd.config.merging import known_boards
from boardd.engine.session.storage import UnreadableEntry
from boardd.journal.database import FILE_NAME, JournalDamaged, JournalError, is_damage
from boardd.journal.journal import open_journal
from boardd.journal.notices import ask_for_repair, report_damage
from boardd.lights.runner import run_lights
from boardd.mqtt.connector import Connector
from boardd.mqtt.daemon_name import daemon_name
from boardd.mqtt.gateway import Gateway
from boardd.mqtt.own_broker.supervisor import OwnBroker, with_a_port
from boardd.mqtt.records import RecordPublisher
from boardd.protocol.errors import BoarddError
from boardd.records.recorder import Recorder
from boardd.records.schema import create_tables
from boardd.setup.boards import BoardManager
from boardd.sharing.switch import SharingSwitch
from boardd.storage.repair import repair_if_damaged
from boardd.storage.restore import restore_if_due
from boardd.storage.watcher import Watcher
from boardd.system.service import SystemdReporter, is_a_service
from boardd.system.signals import handle_signals
from boardd.system.tasks import stop_all
from boardd.web.startup import serve_page

log = logging.getLogger(__name__)

# A write that has met damage will never succeed, and darts are missed until the repair is done.
HURRIED_SECONDS = 1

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
    """Start all the parts again after each repair of the journal, and each restore."""
    stopping, systemd = asyncio.Event(), SystemdReporter()
    handle_signals(stopping.set)
    while not stopping.is_set():
        try:
            await _serve_once(config, companion, stopping, systemd)
        except JournalDamaged as damage:
            # A large journal is not checked whole, so restoring its boards may find damage.
            ask_for_repair(config.data_dir, damage.cause)
            await _serve_once(config, companion, stopping, systemd)


async def _serve_once(
    config: Config, companion: Companion | None, stopping: asyncio.Event, systemd: SystemdReporter
) -> None:
    await asyncio.to_thread(restore_if_due, config.data_dir)
    config = known_boards(config)
    setups = set_up_boards(config)
    connector = Connector(config.mqtt)
    await asyncio.to_thread(repair_if_damaged, config)
    async with AsyncExitStack() as stack:
        journal = await stack.enter_async_context(open_journal(config.data_dir))
        try:
            await journal.call(create_tables)
            name = await journal.call(daemon_name)
            boards = await RunningBoards.restore(setups, journal, name)
        except (sqlite3.Error, UnreadableEntry) as error:
            path = config.data_dir / FILE_NAME
            if is_damage(error) or isinstance(error, UnreadableEntry):
                raise JournalDamaged(path, error) from None
            raise JournalError(f"cannot use {path}: {error}") from None
        watcher = Watcher(config, journal, boards)
        if not config.mqtt.url:
            await stack.enter_async_context(OwnBroker(config.mqtt))
        log.info("serving %s from %s", ", ".join(board.name for board in boards), config.data_dir)
        beside = asyncio.create_task(companion() if companion else _idle())
        beside.add_done_callback(lambda task: None if task.cancelled() else stopping.set())
        recorder = Recorder(journal, config.data_dir)
        records = RecordPublisher(config.mqtt.prefix, journal, config.data_dir, recorder.filed)
        gateway = Gateway(config, connector, name, boards, records)
        watcher.on_put_back = recorder.wake
        await _play(config, boards, gateway, recorder, watcher, stopping, beside, systemd)
        await watcher.look()
        for board in boards:
            await boards.note_delivered(board)
    if watcher.fault:
        raise BoarddError(watcher.fault)
    if lost := ", ".join(f"{board.unsaved} on {board.name}" for board in boards if board.unsaved):
        if stopping.is_set():
            raise BoarddError(f"stopped with darts or commands that were never saved: {lost}")
        report_damage(config.data_dir, f"Lost: darts or commands that met the damage: {lost}.")
    if watcher.repair_due and is_a_service() and not stopping.is_set():
        # Its watchdog would not wait for a long repair, as it does for a start.
        raise BoarddError("the journal is damaged; stopping, so that systemd starts its repair")
    if not beside.cancelled():
        beside.result()


async def _play(
    config: Config,
    boards: RunningBoards,
    gateway: Gateway,
    recorder: Recorder,
    watcher: Watcher,
    stopping: asyncio.Event,
    beside: asyncio.Task[None],
    systemd: SystemdReporter,
) -> None:
    async with asyncio.TaskGroup() as group:
        group.create_task(gateway.run())
        boards.run_for_each(run_lights)
        boards.start(group)
        systemd.report(lambda: _summary(boards, gateway))
        helpers = [beside]
        boards.follow(lambda board: setattr(board, "on_draft", recorder.wake))
        manager = BoardManager(config, boards)
        helpers.append(group.create_task(recorder.run()))
        helpers.append(group.create_task(gateway.competitions.run()))
        sharing = SharingSwitch(manager, recorder.wake)
        helpers.append(group.create_task(sharing.run(gateway.has_company)))
        if config.web.enabled:
            helpers.append(group.create_task(serve_page(config, manager, gateway)))
        if not config.boards:
            from boardd.setup.finder import adopt_a_lone_board

            helpers.append(group.create_task(adopt_a_lone_board(manager)))
        ends = [group.create_task(watcher.run()), group.create_task(_wait_for(stopping))]
        await asyncio.wait(ends, return_when=asyncio.FIRST_COMPLETED)
        if watcher.is_restore_due and not stopping.is_set():
            systemd.report(lambda: "Restoring a backup")
        else:
            systemd.stop()
        helpers += ends
        await stop_all(helpers)
        await boards.stop(HURRIED_SECONDS if watcher.repair_due else WIND_DOWN_SECONDS)
        gateway.stop()


async def _wait_for(event: asyncio.Event) -> None:
    await event.wait()


async def _idle() -> None:
    await asyncio.Event().wait()


def _summary(boards: RunningBoards, gateway: Gateway) -> str:
    connected = sum(board.status.connected for board in boards)
    playing = sum(board.state.phase not in ("idle", "finished") for board in boards)
    broker = "on the broker" if gateway.is_connected else "no broker"
    disk = ", cannot save" if any(board.writer.fault for board in boards) else ""
    return f"{connected} of {len(boards)} boards connected, {playing} in play, {broker}{disk}"
