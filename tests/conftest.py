import os
import tempfile
from contextlib import ExitStack, closing
from pathlib import Path

import pytest
from hypothesis import settings

from tests.rigs.bluez import BlueZ
from tests.rigs.broker import Mosquitto
from tests.rigs.client import Client
from tests.rigs.daemon import NO_FILTERS, Daemon
from tests.rigs.processes import ForkServer, forked_by
from tests.rigs.serial_board import SerialBoard

# On a busy machine, NumPy's threads wait for each other, and small sums take ten times as long.
os.environ["OPENBLAS_NUM_THREADS"] = "1"

settings.register_profile("quick", derandomize=True, deadline=None, database=None)
settings.load_profile("quick")


@pytest.fixture(scope="session")
def fork_server():
    with closing(ForkServer()) as server:
        yield server


@pytest.fixture(autouse=True)
def forking(request, fork_server):
    with forked_by(None if request.node.get_closest_marker("cold_start") else fork_server):
        yield


@pytest.fixture
def cleanup():
    with ExitStack() as stack:
        yield stack


@pytest.fixture
def home(cleanup):
    """Short, as the paths of Unix sockets must be."""
    return Path(cleanup.enter_context(tempfile.TemporaryDirectory(prefix="boardd-")))


@pytest.fixture
def broker(home, cleanup):
    return cleanup.enter_context(Mosquitto(home))


@pytest.fixture
def connect(cleanup):
    def connect(port, **more):
        client = Client(port, **more)
        cleanup.callback(client.close)
        return client

    return connect


@pytest.fixture
def client(broker, connect):
    return connect(broker.port)


@pytest.fixture
def launch(request, home, cleanup):
    """Start a daemon, by default on the test's Mosquitto and with one manual board."""

    def launch(boards=None, mqtt=None, **more):
        mqtt = mqtt or {"url": request.getfixturevalue("broker").url}
        boards = {"den": {"driver": "manual"}} if boards is None else boards
        daemon = Daemon(home, mqtt, boards, **more)
        cleanup.callback(daemon.kill)
        return daemon.start()

    return launch


@pytest.fixture
def launch_another(home, broker, cleanup):
    """Another machine's daemon, on the same broker."""

    def launch_another(boards, url=broker.url, **more):
        daemon = Daemon(Path(tempfile.mkdtemp(dir=home)), {"url": url}, boards, **more)
        cleanup.callback(daemon.kill)
        return daemon.start()

    return launch_another


@pytest.fixture
def den(launch, client):
    """A manual board that is ready for commands, with its `daemon`."""
    board = client.board("den")
    board.daemon = launch()
    board.connected()
    return board


@pytest.fixture
def wired(launch, client, cable):
    """Gives the same, but on the `cable`. Its filters are off, but for those that are given."""

    def wired(launcher=None, **settings):
        board = client.board("den")
        table = {"driver": "lines", "port": cable.plug().path, **NO_FILTERS, **settings}
        board.daemon = launch({"den": table}, **launcher or {})
        board.connected()
        return board

    return wired


@pytest.fixture
def bluez(home, cleanup):
    """Not yet started, and with nothing in range."""
    bluez = BlueZ(home)
    cleanup.callback(bluez.close)
    return bluez


@pytest.fixture
def cable(home, cleanup):
    board = SerialBoard(home / "ttyBOARD")
    cleanup.callback(board.unplug)
    return board
