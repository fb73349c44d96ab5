"""A boardd command that goes on while a test watches and types."""

import subprocess

from tests.rigs.daemon import environment
from tests.rigs.machine import LAUNCHER
from tests.rigs.processes import Process
from tests.rigs.waiting import PATIENCE_SECONDS, until


class Conversation:
    def __init__(self, home, *arguments):
        self._file = home / "said"
        self._read = 0
        with self._file.open("w") as output:
            self.process = Process(
                [*LAUNCHER, *arguments, "--config", "boardd.toml"],
                stdin=subprocess.PIPE,
                stdout=output,
                stderr=subprocess.STDOUT,
                bufsize=0,
                cwd=home,
                env=environment(home),
            )

    @property
    def said(self):
        return self._file.read_text()

    def says(self, text):
        """Wait for the text, further on than what was last waited for."""
        until(lambda: text in self.said[self._read :], lambda: f"{text!r} in {self.said[-600:]}")
        self._read = self.said.index(text, self._read) + len(text)

    def type(self, keys):
        self.process.stdin.write(keys.encode())

    def end(self, signal=None):
        if signal:
            self.process.send_signal(signal)
        self.process.stdin.close()
        return self.process.wait(PATIENCE_SECONDS)
