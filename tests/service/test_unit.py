import os
import re
import socket
import subprocess
from contextlib import suppress
from pathlib import Path

import pytest

from tests.rigs.daemon import BOARDD, ROOT, configure, environment
from tests.rigs.own_broker import broker_of
from tests.rigs.waiting import PATIENCE_SECONDS, free_port, until


@pytest.fixture
def unit(home):
    text = (ROOT / "systemd/boardd.service").read_text()
    (home / "boardd.service").write_text(text.replace("/opt/boardd/bin/boardd", BOARDD))
    return home / "boardd.service"


def analyze(*arguments):
    return subprocess.run(["systemd-analyze", *arguments], capture_output=True, text=True)


def test_systemd_finds_no_fault_in_the_unit(unit):
    result = analyze("verify", "--recursive-errors=no", unit)
    assert result.returncode == 0, result.stderr
    unit.write_text(unit.read_text().replace("ProtectHome", "ProtectHouse"))
    assert analyze("verify", "--recursive-errors=no", unit).returncode


def test_it_lets_advice_lower_its_priority(unit):
    report = analyze("security", "--offline=true", unit).stdout
    assert re.search(r"~@resources .*setpriority is allowed", report)


def test_its_exposure_is_2_or_lower(unit):
    report = analyze("security", "--offline=true", unit).stdout
    assert float(re.search(r"exposure level for \S+ ([\d.]+)", report)[1]) <= 2.0


def test_its_own_mosquitto_does_not_report_to_systemd(launch, home):
    daemon = launch(mqtt={"embedded_port": free_port()}, NOTIFY_SOCKET=f"{home}/notify")
    daemon.logged("running Mosquitto")
    assert b"NOTIFY_SOCKET" not in Path(f"/proc/{broker_of(daemon)}/environ").read_bytes()


@pytest.mark.parametrize("is_abstract", [False, True])
def test_ready_then_watchdog_then_stopping(launch, home, cleanup, is_abstract):
    address = f"@{home}" if is_abstract else f"{home}/notify"
    manager = cleanup.enter_context(socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM))
    manager.bind(address.replace("@", "\0"))
    manager.settimeout(PATIENCE_SECONDS)
    daemon = launch(NOTIFY_SOCKET=address, WATCHDOG_USEC="200000")
    assert manager.recv(999).startswith(b"READY=1\nSTATUS=")
    well = b"WATCHDOG=1\nSTATUS=1 of 1 boards connected, 0 in play, on the broker"
    until(lambda: manager.recv(999) == well)
    manager.setblocking(False)
    with suppress(BlockingIOError):
        while manager.recv(999):
            pass
    assert daemon.stop() == 0
    until(lambda: manager.recv(999).startswith(b"STOPPING=1"))


def test_under_journald_lines_have_a_priority_and_no_time(home):
    config = configure(
        home, {"url": f"mqtt://127.0.0.1:{free_port()}"}, {"den": {"driver": "manual"}}
    )
    with (home / "journal").open("w") as journal:
        stream = os.fstat(journal.fileno())
        env = environment(home, JOURNAL_STREAM=f"{stream.st_dev}:{stream.st_ino}")
        with subprocess.Popen([BOARDD, "run", "-c", config], stderr=journal, env=env) as daemon:
            try:
                until(lambda: "\n<4>no broker at" in (home / "journal").read_text())
            finally:
                daemon.terminate()
    assert (home / "journal").read_text().startswith("<6>serving den")
