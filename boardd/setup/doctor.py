"""The doctor's checks. Each says what it found, or raises `BoarddError` with the fix."""

import asyncio
import grp
import os
import pwd
import shutil
import socket
import tempfile
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import NamedTuple

import aiomqtt

from boardd.config.board_setup import BoardSetup, set_up_boards
from boardd.config.config import Config
from boardd.config.merging import load_stored, shares_records
from boardd.config.own_port import default_port, first_free_port
from boardd.drivers.link import BoardUnavailable
from boardd.drivers.runtime.supervisor import Supervisor
from boardd.drivers.transports.broker import LOOPBACK
from boardd.drivers.transports.radio import explain_failure, radio_of
from boardd.drivers.transports.scan import FAILURES
from boardd.journal.database import FILE_NAME
from boardd.mqtt.connector import Connector
from boardd.mqtt.own_broker.programs import describe_own_broker
from boardd.protocol.errors import BoarddError
from boardd.protocol.status import Sharing, Status, sharing_in_words, warnings_of
from boardd.sound.diagnosis import describe_sound
from boardd.storage.diagnosis import (
    RepairNeeded,
    check_copies,
    check_database,
    problem_of_beds,
    problem_of_game,
)
from boardd.system import tokens
from boardd.system.tasks import stop_all

BOARD_SECONDS = 25
LEAST_FREE_MB = 100
# A board that has one of these settings needs that group to open its device.
GROUPS = {"port": "dialout", "device": "input"}
SERVICE_USER = "boardd"
HIDDEN_FROM_THE_SERVICE = ("/home", "/root")

StatusOf = Callable[[str], Status | None]


class Finding(NamedTuple):
    check: str
    ok: bool
    text: str  # what was found, or what is wrong and its fix
    needs_repair: bool = False


def examine(config: Config, status_of: StatusOf | None) -> Iterator[Finding]:
    """Run each check. `status_of` asks the daemon about a board, and is None if none is running.

    The daemon must do this in another process, as `find_damage` would drop its journal's locks.
    """
    setups, is_running = set_up_boards(config), bool(status_of)
    checks: dict[str, Callable[[], str]] = {
        "configuration": partial(_configuration, config, len(setups)),
        "permissions": partial(_permissions, config, setups),
        "disk": partial(_disk, config.data_dir),
        "database": partial(check_database, config),
        "backups": partial(check_copies, config),
        "broker": partial(_broker, config, is_running),
        "sharing": partial(_sharing, config, setups[0].name, status_of),
        "page": partial(_page, config, is_running),
    }
    wireless = [each.name for each in setups if hasattr(each.driver, "profile")]
    if wireless or not config.boards:
        checks["adapter"] = partial(_adapter, wireless, status_of)
    checks |= {f"board {each.name}": partial(_board, config, each, status_of) for each in setups}
    lit = [each for each in setups if each.lights.address]
    checks |= {f"lights {each.name}": partial(_lights, each, status_of) for each in lit}
    checks |= {f"sound {each.name}": partial(_sound, each, status_of) for each in setups}
    for name, check in checks.items():
        try:
            yield Finding(name, True, check())
        except (BoarddError, OSError) as error:
            yield Finding(name, False, str(error), isinstance(error, RepairNeeded))


def examine_running(config: Config, statuses: dict[str, Status]) -> list[Finding]:
    """Run each check for a daemon that has given its own settings and its boards' statuses."""
    return list(examine(config, statuses.get))


def _configuration(config: Config, boards: int) -> str:
    source = config.file if os.path.lexists(config.file) else "no file, so the defaults"
    if os.access(config.file, os.R_OK):
        # A running daemon read it earlier, and a mistake made since would stop its next start.
        Config.load(config.file)
    if config.stored_faults:
        raise BoarddError("; ".join([*config.stored_faults, "set them again in Set-up"]))
    return f"{source}; {boards} board{'s' * (boards != 1)}"


def _permissions(config: Config, setups: list[BoardSetup]) -> str:
    user = pwd.getpwuid(os.geteuid()).pw_name
    folder = _nearest_existing(config.data_dir)
    if os.path.lexists(config.file) and not os.access(config.file, os.R_OK):
        raise BoarddError(
            f"{user} cannot read {config.file}; run `sudo chgrp {user} {config.file}`"
        )
    for map_file in (each.map_file for each in setups if user == SERVICE_USER):
        if any(map_file.resolve().is_relative_to(home) for home in HIDDEN_FROM_THE_SERVICE):
            raise BoarddError(f"the service cannot see {map_file}; copy it to {config.file.parent}")
    for path in (folder, *folder.glob(f"{FILE_NAME}*")):
        if not os.access(path, os.W_OK | os.R_OK):
            raise BoarddError(
                f"{user} cannot write {path}; run `sudo chown -R {user} {config.data_dir}`"
            )
    own = {grp.getgrgid(number).gr_name for number in (os.getegid(), *os.getgroups())}
    needed = {
        group
        for each in setups
        for key, group in GROUPS.items()
        if hasattr(each.driver.settings, key)
        and not os.access(getattr(each.driver.settings, key) or "", os.R_OK | os.W_OK)
    }
    if os.geteuid() and (missing := ",".join(sorted(needed - own))):
        raise BoarddError(f"run `sudo usermod -aG {missing} {user}`, and log in or restart again")
    return f"enough for {user}"


def _disk(data_dir: Path) -> str:
    folder = _nearest_existing(data_dir)
    if (free := shutil.disk_usage(folder).free // 1_000_000) < LEAST_FREE_MB:
        raise BoarddError(f"only {free} MB are free in {folder}; free some, or move `data_dir`")
    try:
        with tempfile.TemporaryFile(dir=folder, buffering=0) as probe:
            probe.write(bytes(4096))
            os.fsync(probe.fileno())
    except OSError as error:
        raise BoarddError(
            f"cannot write in {folder} ({error.strerror}); check the card, or move `data_dir`"
        ) from None
    return f"{free:,} MB free in {folder}"


def _broker(config: Config, is_running: bool) -> str:
    settings, connector = config.mqtt, Connector(config.mqtt)
    if settings.leaves_the_port_open and not is_running:
        port = first_free_port()
        why = "" if port == default_port() else f", as {default_port()} is taken"
        return f"the daemon will run its own on port {port}{why}; {describe_own_broker()}"
    if not settings.url and not is_running:
        fix = f'set url = "{connector.broker}" under [mqtt] to use that, or change `embedded_port`'
        _check_free(LOOPBACK, connector.broker.port, fix)
        return f"the daemon will run its own, and its port is free; {describe_own_broker()}"

    async def connect() -> None:
        async with connector.client():
            pass

    try:
        asyncio.run(connect())
    except aiomqtt.MqttCodeError as error:
        raise BoarddError(
            f"{connector.broker} refuses us ({error}); check `username` and `password` under [mqtt]"
        ) from None
    except aiomqtt.MqttError as error:
        raise BoarddError(
            f"none at {connector.broker} ({error}); start it, as with "
            "`sudo systemctl start mosquitto`, or check `url` under [mqtt]"
        ) from None
    return f"{connector.broker} answers" + ("" if settings.url else f"; {describe_own_broker()}")


def _sharing(config: Config, board: str, status_of: StatusOf | None) -> str:
    if not shares_records(config, load_stored(config)[0]):
        return sharing_in_words(Sharing(state="off"))
    if not (status := status_of and status_of(board)):
        return "on, for when the daemon meets another on the broker"
    if (sharing := status.health.sharing) and sharing.fault:
        raise BoarddError(sharing.fault)
    return sharing_in_words(sharing)


def _page(config: Config, is_running: bool) -> str:
    web = config.web
    if web.enabled and (config.data_dir / tokens.FILE_NAME).exists():
        tokens.load_tokens(config.data_dir)
    if web.enabled and not is_running:
        _check_free(str(web.host), web.port, "change `listen` under [web]")
    return (
        f"on {web.listen}; see its links in Set-up or with `boardd pair`"
        if web.enabled
        else "turned off"
    )


def _adapter(boards: list[str], status_of: StatusOf | None) -> str:
    async def scan() -> int:
        return len(await radio_of(asyncio.get_running_loop()).scan())

    # A scan would share the radio with a board that is in play.
    for board in boards:
        with suppress(BoarddError):
            if status_of and (status := status_of(board)) and status.connected:
                return f"{board} is connected through it"
    try:
        return f"it scans, and sees {asyncio.run(scan())} devices"
    except FAILURES as error:
        if boards:
            raise BoardUnavailable(explain_failure(error)) from None
        return f"not in use, and no board can be found with it: {explain_failure(error)}"


def _board(config: Config, setup: BoardSetup, status_of: StatusOf | None) -> str:
    troubles = [setup.read_map()]
    if status_of:
        if not (status := status_of(setup.name)):
            raise BoarddError("the daemon has not put it on the broker; fix that, or restart it")
        # The damage, the lamp and the speaker have checks of their own.
        health = status.health.model_copy(update={"damage": [], "lights": None, "sound": None})
        troubles += [status.reason, *warnings_of(health)]
    else:
        troubles += [asyncio.run(_outage_of(setup)), setup.left_to_learn()]
        troubles += [problem_of_game(config, setup.name), problem_of_beds(config, setup)]
    if any(troubles):
        raise BoarddError("; ".join(dict.fromkeys(filter(None, troubles))))
    return f"{setup.family}, connected"


def _lights(setup: BoardSetup, status_of: StatusOf | None) -> str:
    # It imports aiohttp, which takes a Pi seconds.
    from boardd.lights.lamp import fault_of

    # Only the daemon, which lights the lamp, can know that it ignores what it is sent.
    status = status_of(setup.name) if status_of else None
    if fault := (status and status.health.lights) or asyncio.run(fault_of(setup.lights)):
        raise BoarddError(fault)
    return f"WLED answers at {setup.lights.address}"


def _sound(setup: BoardSetup, status_of: StatusOf | None) -> str:
    return describe_sound(setup.sound, status_of(setup.name) if status_of else None)


async def _outage_of(setup: BoardSetup) -> str | None:
    tried = asyncio.Event()
    supervisor = Supervisor(setup.name, setup.driver, lambda *_: None, tried.set)
    running = asyncio.create_task(supervisor.run())
    try:
        await asyncio.wait_for(tried.wait(), BOARD_SECONDS)
        return supervisor.outage
    except TimeoutError:
        return "it does not answer; switch it off and on"
    finally:
        await stop_all([running])


def _check_free(host: str, port: int, fix: str) -> None:
    try:
        socket.create_server(
            (host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET
        ).close()
    except OSError as error:
        raise BoarddError(
            f"cannot listen on port {port} ({os.strerror(error.errno or 0)}); {fix}"
        ) from None


def _nearest_existing(folder: Path) -> Path:
    return next(each for each in (folder, *folder.absolute().parents) if os.path.lexists(each))
