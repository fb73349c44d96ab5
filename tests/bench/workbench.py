"""boardd and the relay on one broker, each with a serial board and a display."""

import subprocess
import sys
import tempfile
from contextlib import ExitStack, contextmanager
from pathlib import Path

from tests.bench.display import Display
from tests.bench.scripts import ENDLESS
from tests.rigs.broker import Mosquitto
from tests.rigs.daemon import NO_FILTERS, ROOT, Daemon
from tests.rigs.serial_board import SerialBoard

# As the installer sets Mosquitto up.
NO_DELAY = "set_tcp_nodelay true"
LOG_PAGES = 1100
PYTHON = (sys.executable, "-m")


@contextmanager
def folder_on_disk():
    """The usual place for temporary files may be in RAM, where a sync is free."""
    with tempfile.TemporaryDirectory(prefix=".bench-", dir=ROOT) as folder:
        yield Path(folder)


class Workbench:
    def __init__(self, stack, home, broker_settings, channels, python, filters):
        self._home, self._python = home, python
        self.broker = stack.enter_context(
            Mosquitto(home, f"allow_anonymous true\n{broker_settings}")
        )
        self.cable, self._relay_cable = (SerialBoard(home / name).plug() for name in "ab")
        board = {"driver": "lines", "port": self.cable.path, **NO_FILTERS, **filters}
        self.daemon = Daemon(
            home, {"url": self.broker.url}, {"den": board}, (*python, "boardd")
        ).start()
        stack.callback(self.daemon.kill)
        self.daemon.logged("den: connected")
        self.start_relay()
        stack.callback(self.kill_relay)
        self.display = Display(self.broker.port, "den", channels)
        self.floor = Display(self.broker.port, "relay")

    def start_relay(self):
        arguments = self._relay_cable.path, str(self.broker.port), self._home / "relay.sqlite3"
        self.relay = subprocess.Popen([*self._python, "tests.bench.relay", *arguments])

    def kill_relay(self):
        self.relay.kill()
        self.relay.wait()

    def throw(self, word):
        try:
            return self.display.time(lambda: self.cable.say(word))
        except AssertionError as error:
            error.add_note(f"after {word}, at {self.display.state}\n{self.daemon.log}")
            raise

    def time_if_shown(self, word):
        """Return None for a signal that leaves the state as it is."""
        self.display.drain()
        return self.display.time(lambda: self.cable.say(word), pause=0.004, unless="/event")

    def relay_time(self, word, **more):
        return self.floor.time(lambda: self._relay_cable.say(word), **more)

    def warm_up(self, typed=False):
        """Until both write-ahead logs are overwritten, which syncs sooner than growing one."""
        self.display.command(ENDLESS)
        for _ in range(LOG_PAGES):
            if typed:
                self.display.command({"type": "dart", "segment": "S1"})
            else:
                self.display.time(lambda: self.cable.say("S1"), pause=0)
            self.relay_time("S1", pause=0)
        return self

    def race(self, commands):
        """Each dart goes to boardd and then to the relay, so that both meet the same machine."""
        ours, floor = [], []
        for command in commands:
            if word := command.get("segment"):
                ours.append(self.throw(word))
                floor.append(self.relay_time(word))
            else:
                self.display.command(command)
        return ours, floor


@contextmanager
def workbench(broker_settings="", channels=("state",), home=None, python=PYTHON, **filters):
    """`python` is the command that runs a module."""
    with ExitStack() as stack:
        home = home or stack.enter_context(folder_on_disk())
        yield Workbench(stack, home, broker_settings, channels, python, filters)
