import pytest

from tests.rigs.bluez import MODELS
from tests.rigs.broker import Mosquitto
from tests.rigs.daemon import boardd, configure
from tests.rigs.waiting import free_port


def doctor(home):
    result = boardd(home, "doctor", "-c", "boardd.toml")
    assert not result.stderr
    lines = [
        line[6:].split(": ", 1) for line in result.stdout.splitlines() if line.startswith("FAIL")
    ]
    assert result.returncode == bool(lines)
    return dict(lines)


def test_a_sound_machine_passes_with_or_without_the_daemon(launch, client, cable, bluez, home):
    bluez.in_range["AA:BB:CC:DD:EE:01"] = MODELS["sdb"]
    bluez.start()
    daemon = launch(
        {"den": {"driver": "lines", "port": cable.plug().path}, "hall": {"driver": "sdb"}}
    )
    client.board("hall").connected()
    assert doctor(home) == {}
    daemon.stop()
    assert doctor(home) == {}


def test_each_failure_comes_with_its_fix(home, bluez, cable, broker):
    bluez.start(powered=False)
    boards = {
        "den": {"driver": "granboard"},
        "shed": {"driver": "opendarts", "port": cable.plug().path},
    }
    configure(
        home,
        {"url": f"mqtt://127.0.0.1:{free_port()}"},
        boards,
        {"listen": f"127.0.0.1:{broker.port}"},
    )
    (home / "data").mkdir()
    (home / "data/boardd.sqlite3").write_text("not a database" * 100)
    fixes = {
        "database": "start or restart boardd",
        "broker": "systemctl start mosquitto",
        "page": "change `listen`",
        "adapter": "bluetoothctl power on",
        "board den": "bluetoothctl power on",
        "board shed": "boardd calibrate",
    }
    failures = doctor(home)
    assert failures.keys() == fixes.keys()
    assert all(fix in failures[name] for name, fix in fixes.items())


@pytest.mark.parametrize("is_embedded", [True, False])
def test_a_broker_in_the_way_or_one_that_refuses(home, cleanup, is_embedded):
    broker = cleanup.enter_context(Mosquitto(home, "allow_anonymous false"))
    configure(home, {"embedded_port": broker.port} if is_embedded else {"url": broker.url}, {})
    assert ("set url" if is_embedded else "`password`") in doctor(home)["broker"]


def test_a_bad_configuration_is_the_only_finding(home):
    configure(home, {}, {"den": {"driver": "manul"}})
    assert "did you mean 'manual'" in doctor(home)["configuration"]
