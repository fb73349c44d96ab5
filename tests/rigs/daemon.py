"""boardd as a process, in a home of its own."""

import json
import os
import re
import resource
import signal
import subprocess
from contextlib import contextmanager, suppress
from pathlib import Path

from tests.rigs.processes import BOARDD, Process
from tests.rigs.waiting import PATIENCE_SECONDS, free_port, frozen, until

ROOT = Path(__file__).parents[2]
NO_FILTERS = {"repeat_ms": 0, "settle_seconds": 0, "takeout_seconds": 0}


def environment(home, **more):
    """Cut off from the machine's own configuration and Bluetooth."""
    kept = {
        key: value for key, value in os.environ.items() if not key.startswith(("XDG", "BOARDD"))
    }
    bus = f"unix:path={home}/bus"  # where the test's own BlueZ is, if it has one
    return {**kept, "HOME": str(home), "DBUS_SYSTEM_BUS_ADDRESS": bus, "COLUMNS": "100", **more}


def boardd(home, *arguments, stdin="", program=(BOARDD,), **more):
    command = [*program, *map(str, arguments)]
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with Process(command, text=True, cwd=home, env=environment(home, **more), **pipes) as process:
        try:
            output = process.communicate(stdin, timeout=4 * PATIENCE_SECONDS)
        finally:
            process.kill()
    return subprocess.CompletedProcess(command, process.returncode, *output)


def process_figure(process, file, name):
    text = Path(f"/proc/{process.pid}/{file}").read_text()
    return int(re.search(rf"^{name}:\s*(\d+)", text, re.MULTILINE)[1])


def toml_table(name, table):
    lines = (f"{key} = {json.dumps(value, default=str)}\n" for key, value in table.items())
    return f"[{name}]\n{''.join(lines)}"


def configure(home, mqtt, boards, web=None):
    (home / "boardd.toml").write_text(
        'data_dir = "data"\n'
        + toml_table("mqtt", mqtt)
        + toml_table("web", web or {"listen": f"127.0.0.1:{free_port()}"})
        + "".join(toml_table(f'boards."{name}"', table) for name, table in boards.items())
    )
    return home / "boardd.toml"


class Daemon:
    def __init__(self, home, mqtt, boards, program=(BOARDD,), web=None, **env):
        self.home = home
        self.web_port = free_port()
        web = {"listen": f"127.0.0.1:{self.web_port}", **(web or {})}
        self.config = configure(home, mqtt, boards, web)
        self.database = home / "data" / "boardd.sqlite3"
        self._command = [*program, "run", "--config", self.config]
        self._env = environment(home, **env)
        self._log = home / "log"
        self.process = None

    def start(self):
        with self._log.open("a") as log:
            self.process = Process(
                self._command, stderr=log, env=self._env, cwd=self.home, start_new_session=True
            )
        return self

    def start_again(self):
        """After a stop or a kill. Returns once it is on the broker."""
        stays = self.log.count("on the broker")
        self.start().logged("on the broker", times=stays + 1)

    def stop(self, number=signal.SIGTERM):
        self.process.send_signal(number)
        return self.process.wait(PATIENCE_SECONDS)

    def kill(self):
        self.stop(signal.SIGKILL)

    @property
    def log(self):
        return self._log.read_text()

    def logged(self, text, times=1):
        until(lambda: self.log.count(text) >= times, lambda: f"{text!r} in:\n{self.log}")

    def links(self, *arguments):
        """The owner's link and the watch link."""
        control, _, watch = self.every_link(*arguments)
        return control, watch

    def every_link(self, *arguments):
        """The page's links: to control, to play and to watch."""
        self.logged("the page is on")
        return re.findall(
            r"http://\S+", boardd(self.home, "pair", "-c", self.config, *arguments).stdout
        )

    def frozen(self):
        return frozen(self.process)

    def running(self, *arguments):
        """Another command, with this daemon's configuration."""
        command = [BOARDD, *arguments, "--config", self.config]
        return Process(command, env=self._env, cwd=self.home)

    @contextmanager
    def full_disk(self):
        """As near as a test can come without being root: no file may grow."""
        limits = resource.prlimit(self.process.pid, resource.RLIMIT_FSIZE)
        resource.prlimit(self.process.pid, resource.RLIMIT_FSIZE, (4096, limits[1]))
        yield
        resource.prlimit(self.process.pid, resource.RLIMIT_FSIZE, limits)

    def open_sockets(self):
        """Count them once the page listens. SQLite and libuv open other files when they please."""
        self.logged("the page is on")
        count = 0
        for descriptor in Path(f"/proc/{self.process.pid}/fd").iterdir():
            with suppress(FileNotFoundError):
                count += str(descriptor.readlink()).startswith("socket:")
        return count

    def open_files(self):
        return len(list(Path(f"/proc/{self.process.pid}/fd").iterdir()))
