"""`boardd doctor`. Each check says what it found, or raises `BoarddError` with the fix."""

import asyncio
import grp
import logging
import os
import pwd
import shutil
import socket
import tempfile
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path

import aiomqtt

from boardd.cli.remote import Remote
from boardd.config.board_setup import BoardSetup, set_up_boards
from boardd.config.config import Config
from boardd.config.merging import known_boards
from boardd.config.own_port import default_port, first_free_port
from boardd.drivers.link import BoardUnavailable
from boardd.drivers.runtime.supervisor import Supervisor
from boardd.drivers.transports.broker import LOOPBACK
from boardd.drivers.transports.radio import explain_failure, radio_of
from boardd.drivers.transports.scan import FAILURES
from boardd.journal.database import FILE_NAME, JournalError, locked
from boardd.journal.notices import dismiss_damage
from boardd.mqtt.connector import Connector
from boardd.mqtt.own_broker.programs import describe_own_broker
from boardd.protocol.errors import BoarddError
from boardd.protocol.status import warnings_of
from boardd.storage.diagnosis import check_copies, check_database, problem_of_game
from boardd.system import tokens
from boardd.system.tasks import stop_all

BOARD_SECONDS = 25
LEAST_FREE_MB = 100
# A board that has one of these settings needs that group to open its device.
GROUPS = {"port": "dialout", "device": "input"}
SERVICE_USER = "boardd"
HIDDEN_FROM_THE_SERVICE = ("/home", "/root")


def run_doctor(config_file: Path | None, dismiss: bool = False) -> bool:
    logging.disable(logging.WARNING)
    try:
        config = known_boards(Config.load(config_file))
        _become_the_daemons_user(config.data_dir)
        setups = set_up_boards(config)
    except BoarddError as error:
        print(f"FAIL  configuration: {error}\n\nPut that right, and run this again.")
        return False
    is_running = _is_running(config.data_dir)
    checks: dict[str, Callable[[], str]] = {
        "configuration": partial(_configuration, config, len(setups)),
        "permissions": partial(_permissions, config, setups),
        "disk": partial(_disk, config.data_dir),
        "database": partial(_database, config, dismiss),
        "backups": partial(check_copies, config),
        "broker": partial(_broker, config, is_running),
        "page": partial(_page, config, is_running),
    }
    if not config.boards or any(hasattr(each.driver, "profile") for each in setups):
        checks["adapter"] = partial(_adapter, is_needed=bool(config.boards))
    checks |= {f"board {each.name}": partial(_board, config, each, is_running) for each in setups}
    failures = 0
    for name, examine in checks.items():
        try:
            print(f"ok    {name}: {examine()}", flush=True)
        except (BoarddError, OSError) as error:
            print(f"FAIL  {name}: {error}", flush=True)
            failures += 1
    print(f"\n{failures} to put right." if failures else "\nAll is well.")
    return not failures


def _become_the_daemons_user(data_dir: Path) -> None:
    """Drop from root to the owner of `data_dir`, as root would pass every check of access."""
    with suppress(OSError, KeyError):
        if os.geteuid() == 0 and (user := pwd.getpwuid(data_dir.stat().st_uid)).pw_uid:
            os.initgroups(user.pw_name, user.pw_gid)
            os.setgid(user.pw_gid)
            os.setuid(user.pw_uid)


def _is_running(data_dir: Path) -> bool:
    try:
        if data_dir.exists():
            with locked(data_dir):
                pass
    except JournalError:
        return True
    except OSError:
        pass
    return False


def _configuration(config: Config, boards: int) -> str:
    source = config.file if os.path.lexists(config.file) else "no file, so the defaults"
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


def _database(config: Config, dismiss: bool) -> str:
    if dismiss:
        dismiss_damage(config.data_dir)
    return check_database(config)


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


def _page(config: Config, is_running: bool) -> str:
    web = config.web
    if web.enabled and (config.data_dir / tokens.FILE_NAME).exists():
        tokens.load_tokens(config.data_dir)
    if web.enabled and not is_running:
        _check_free(str(web.host), web.port, "change `listen` under [web]")
    return f"on {web.listen}; `boardd pair` prints its links" if web.enabled else "turned off"


def _adapter(is_needed: bool) -> str:
    async def scan() -> int:
        return len(await radio_of(asyncio.get_running_loop()).scan())

    try:
        return f"it scans, and sees {asyncio.run(scan())} devices"
    except FAILURES as error:
        if is_needed:
            raise BoardUnavailable(explain_failure(error)) from None
        return f"not in use, and no board can be found with it: {explain_failure(error)}"


def _board(config: Config, setup: BoardSetup, is_running: bool) -> str:
    troubles = [setup.read_map()]
    if is_running:
        if not (status := Remote(config.mqtt, setup.name).own_status(config.data_dir)):
            raise BoarddError("the daemon has not put it on the broker; fix that, or restart it")
        # The checks of the database and the backups report the damage.
        troubles += [status.reason, *warnings_of(status.health.model_copy(update={"damage": []}))]
    else:
        troubles += [asyncio.run(_outage_of(setup)), setup.left_to_learn()]
        troubles.append(problem_of_game(config, setup.name))
    if any(troubles):
        raise BoarddError("; ".join(dict.fromkeys(filter(None, troubles))))
    return f"{setup.family}, connected"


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
